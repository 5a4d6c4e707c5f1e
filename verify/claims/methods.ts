import { refuse, requireInteger } from "../../lib/arguments.ts";
import type { Check } from "../result/result.ts";
import { type Bench, type Method, statistical } from "./bench.ts";
import { bet } from "./betting.ts";
import { byCatoni } from "./catoni.ts";
import { byBatchMeans } from "./chains.ts";
import { type Checked, isRecord, type Kind } from "./check_options.ts";
import { compareWithLaw } from "./distribution.ts";
import {
  type Asking,
  type Draws,
  keeping,
  numberReader,
  rangeOf,
  type Reader,
  trialReader,
} from "./draws.ts";
import { checkEquals, checkForAll, checkInequality } from "./exact_checks.ts";
import { checkFrequencies } from "./frequencies.ts";
import { checkIndependence } from "./independence.ts";
import {
  doubling,
  type Look,
  lookAtMean,
  lookAtQuantile,
  lookAtVariance,
  lookRepeatedly,
  type Schedule,
} from "./looks.ts";
import type * as Options from "./options.ts";
import { compareSamples, pointReader } from "./same_distribution.ts";
import { aim, aimAtNoDistance, type Finding, type Interval, type Target } from "./target.ts";

type MeanOptions = Checked<Options.MeanOptions>;
type Side = "at most" | "at least";

const FIRST_LOOK = 8000;
const GAP = "largest gap between distribution functions";

/** How each kind of claim is decided. */
export const METHODS: Readonly<Record<Kind, Method>> = {
  probability: statistical((options: MeanOptions, bench) =>
    checkMean(options, bench, { relation: "equals", isChance: true })
  ),
  mean: statistical((options: MeanOptions, bench) =>
    checkMean(options, bench, { relation: "equals" })
  ),
  variance: statistical(checkVariance),
  quantile: statistical(checkQuantile),
  distribution: statistical(checkDistribution),
  frequencies: statistical((options: Options.FrequenciesOptions, bench) =>
    checkFrequencies(options, bench, bench.openIndependent)
  ),
  sameDistribution: statistical(checkSameDistribution),
  independent: statistical((options: Options.IndependentOptions, bench) =>
    checkIndependence(options, bench, bench.openIndependent)
  ),
  atMost: bounded("at most"),
  atLeast: bounded("at least"),
  below: clearOfBound("at most"),
  above: clearOfBound("at least"),
  ordering: statistical(checkOrdering),
  equals: deterministic(checkEquals),
  inequality: deterministic(checkInequality),
  forAll: checkForAll,
};

function deterministic(check: (options: never) => Check): Method {
  // deno-lint-ignore require-yield
  return function* (options) {
    return [check(options)];
  };
}

function readerFor(options: Options.Evidence, isChance = false): Reader {
  return isChance || options.trial ? trialReader(options.range) : numberReader(rangeOf(options));
}

function bounded(relation: Side): Method {
  return statistical((options: Checked<Options.BoundOptions>, bench) =>
    checkMean({ ...options, theory: options.bound }, bench, { relation })
  );
}

/** Clear of the bound by the margin, which is also the resolution: so a tie is never confirmed. */
function clearOfBound(relation: Side): Method {
  return statistical(function* (options: Checked<Options.MarginOptions>, bench) {
    const { bound, margin } = options;
    const theory = relation === "at most" ? bound - margin : bound + margin;
    const claimed = { ...options, theory, resolution: margin };
    return { ...yield* checkMean(claimed, bench, { relation }), bound };
  });
}

function* checkMean(
  options: MeanOptions,
  bench: Bench,
  { relation, isChance }: { relation: Target["relation"]; isChance?: true },
): Asking<Check> {
  const range: Interval | undefined = isChance ? [0, 1] : rangeOf(options);
  const target = aim({ ...options, relation }, { ...bench, range });
  const draws = bench.open(readerFor(options, isChance));
  const finding = yield* decideMean(draws, target, { ...options, range, alpha: bench.alpha });
  return { quantity: isChance || options.trial ? "probability" : "mean", ...target, ...finding };
}

/** Takes the method with the strongest guarantee that what is known of the draws allows. */
function decideMean(
  draws: Draws,
  target: Target,
  known: Options.Sampling & Options.Spread & { alpha: number; range?: Interval },
): Asking<Finding> {
  const { alpha, range, sdAtMost: sd } = known;
  if (known.chain) return byBatchMeans(draws, target, known);
  // Betting pays for the width of the range, which may be far more than the spread.
  if (sd && !(range && 2 * (sd / target.resolution) * sd > range[1] - range[0])) {
    return byCatoni(draws, target, { alpha, sd });
  }
  if (range) return bet(draws, target, { alpha, range });
  return byLooks(draws, target, { ...known, guarantee: "asymptotic", look: lookAtMean });
}

function* checkVariance(options: MeanOptions, bench: Bench): Asking<Check> {
  const range = rangeOf(options), { alpha } = bench;
  const variances: Interval | undefined = range && [0, (range[1] - range[0]) ** 2 / 4];
  const target = aim({ ...options, relation: "equals" }, { ...bench, range: variances });
  const draws = bench.open(readerFor(options));
  const finding = yield* options.chain
    ? byBatchMeans(draws, target, { ...options, alpha, isVariance: true })
    : range
    ? bet(draws, target, { alpha, range, isVariance: true })
    : byLooks(draws, target, { ...options, alpha, guarantee: "asymptotic", look: lookAtVariance });
  return { quantity: "variance", ...target, ...finding };
}

function* checkQuantile(options: Checked<Options.QuantileOptions>, bench: Bench): Asking<Check> {
  const { level } = options, { alpha } = bench;
  const target = aim({ ...options, relation: "equals" }, { ...bench, range: rangeOf(options) });
  const finding = yield* byLooks(yield* bench.openIndependent(readerFor(options)), target, {
    ...options,
    alpha,
    guarantee: "finite-sample",
    look: (sample) => lookAtQuantile(sample, level, alpha),
  });
  return { quantity: `quantile at ${level}`, ...target, ...finding };
}

function* checkDistribution(options: Options.DistributionOptions, bench: Bench): Asking<Check> {
  const { target, offset } = aimAtNoDistance(options, bench);
  const draws = yield* bench.openIndependent(readerFor(options));
  const finding = yield* compareWithLaw(draws, target, { ...options, ...bench, offset });
  return { quantity: GAP, ...target, ...finding };
}

function* checkSameDistribution(
  options: Options.SameDistributionOptions,
  bench: Bench,
): Asking<Check> {
  if (typeof options.draw !== "function" && options.draw === options.reference) {
    throw new TypeError('Cannot state a claim: "draw" and "reference" are the very same list');
  }
  const { target, offset } = aimAtNoDistance(options, bench), read = pointReader();
  const draws = yield* bench.openIndependent(read);
  const reference = yield* bench.openIndependent(read, "reference");
  const settings = { ...options, alpha: bench.alpha, offset, rng: bench.rng.split("directions") };
  return {
    quantity: GAP,
    ...target,
    ...yield* compareSamples([draws, reference], target, settings),
  };
}

function byLooks(
  draws: Draws,
  target: Target,
  { guarantee, alpha, firstLook = FIRST_LOOK, look }: Pick<Schedule, "guarantee" | "alpha"> & {
    firstLook?: number;
    look: (sample: Float64Array) => Look;
  },
): Asking<Finding> {
  const firstOf = keeping(draws), sizes = doubling(draws, { first: firstLook });
  return lookRepeatedly(target, {
    guarantee,
    alpha,
    sizes,
    *look(size) {
      return look((yield* firstOf(size))[0]);
    },
  });
}

/** One check for each neighbouring pair, on the paired differences of shared draws. */
function* checkOrdering(options: Options.OrderingOptions, bench: Bench): Asking<Check[]> {
  const { margin, range, sdAtMost } = options;
  let names: string[] = [], readers: ((drawn: unknown) => number)[] = [];
  const joint = bench.open((drawn) => {
    if (!isRecord(drawn)) refuse("order means", "each draw", "quantities by name", drawn);
    if (names.length === 0) {
      names = orderedNames(drawn);
      readers = names.map((name) => numberReader(range, name));
    }
    const values = names.map((name, i) => readers[i](drawn[name]));
    return values.slice(1).map((value, i) => value - values[i]);
  });
  const firstOf = keeping(joint), checks: Check[] = [];
  const steps = (yield* firstOf(1)).length, width = range && range[1] - range[0];
  const known = {
    ...options,
    range: width === undefined ? undefined : [-width, width] as const,
    sdAtMost: sdAtMost && 2 * sdAtMost,
    alpha: bench.alpha / steps,
  };
  const claimed = { relation: "at least", theory: margin, resolution: margin } as const;
  const target = aim(claimed, { ...bench, range: known.range });
  for (let step = 0; step < steps; step++) {
    let used = 0;
    const differences: Draws = {
      isFixed: false,
      // The later steps need the draws of the earlier ones, so even a chain's are kept.
      limit: joint.limit ?? (options.chain ? 2 ** 24 : undefined),
      *next(count) {
        return [(yield* firstOf(used += count))[step].subarray(used - count)];
      },
    };
    const finding = yield* decideMean(differences, target, known);
    const label = `${names[step]} < ${names[step + 1]}`;
    checks.push({ label, quantity: "mean difference", bound: 0, ...target, ...finding });
  }
  return checks;
}

function orderedNames(joint: object): string[] {
  const names = Object.keys(joint);
  requireInteger("order means", "the count of named quantities", names.length, 2);
  // JavaScript lists such keys in numeric order, whatever order they were written in.
  if (names.some((name) => /^\d+$/.test(name))) {
    throw new TypeError(
      `Cannot order means named by bare numbers (${names.join(", ")}): use names such as "n = 10"`,
    );
  }
  return names;
}
