import { studentT } from "../../lib/distributions/continuous.ts";
import {
  type Estimate,
  estimateMean,
  mean,
  skewness,
  squaredDeviations,
} from "../../lib/statistics/summaries.ts";
import type { Guarantee } from "../result/result.ts";
import type { Asking, Draws } from "./draws.ts";
import {
  confirms,
  type Finding,
  type Interval,
  refutes,
  SHARE_OF_ALPHA,
  type Target,
  tooFewDraws,
} from "./target.ts";

/** Where a method that keeps every draw gives up. */
export const MOST_KEPT = 2_048_000;
/** The skewness of the sample mean beyond which the normal approximation is not trusted. */
const MOST_SKEW = 0.1;
/** Below this, a sample says too little about its own skewness. */
const FEWEST_DRAWS = 50;

/** What one look at the sample so far shows. Without an interval it gives no verdict. */
export interface Look {
  readonly estimate: number;
  readonly standardError?: number;
  /** The confidence interval that misses with chance at most `alpha`. */
  readonly interval?: (alpha: number) => Interval;
  /** Why there is no interval, or no finite one. */
  readonly reason?: string;
  /** Whether more draws would be wasted. */
  readonly isFinal?: boolean;
  /** Where the draws depart from the theory, if they refute it. */
  readonly explain?: () => string;
}

/** A fixed-sample confidence interval, and when to compute it. */
export interface Schedule {
  readonly guarantee: Guarantee;
  readonly alpha: number;
  readonly sizes: readonly number[];
  /** Sizes before those, too small to confirm, at which a plain fault is refuted. */
  readonly earlySizes?: readonly number[];
  look(size: number): Asking<Look>;
}

/** Sizes that double from `first`, up to what the claim allows and no further than `enough`. */
export function doubling(
  draws: Pick<Draws, "isFixed" | "limit">,
  { first, enough = Infinity, most = MOST_KEPT }: { first: number; enough?: number; most?: number },
): number[] {
  if (draws.isFixed) return [draws.limit!];
  const last = Math.min(draws.limit ?? most, Math.ceil(enough)), sizes = [Math.min(first, last)];
  while (sizes.at(-1)! < last) sizes.push(Math.min(2 * sizes.at(-1)!, last));
  return sizes;
}

/** Looks at a growing sample until an interval decides the claim. The looks share alpha. */
export function* lookRepeatedly(target: Target, schedule: Schedule): Asking<Finding> {
  const { guarantee, alpha, sizes, earlySizes = [] } = schedule;
  const all = [...earlySizes, ...sizes], forAlarms = SHARE_OF_ALPHA.refuting * alpha;
  // The last look confirms and refutes by one interval, so a narrow one is sure to decide.
  const level = Math.min(alpha / sizes.length, forAlarms);
  for (let index = 0;; index++) {
    const size = all[index], isLast = index === all.length - 1;
    const { isFinal, reason, interval, explain, ...look } = yield* schedule.look(size);
    const figures = { guarantee, ...look, draws: size };
    const confirming = index >= earlySizes.length ? interval?.(level) : undefined;
    if (confirming && confirms(target, confirming)) {
      return { verdict: "confirmed", ...figures, interval: confirming };
    }
    const refuting = isLast ? confirming : interval?.((forAlarms - level) / (all.length - 1));
    if (refuting && refutes(target, refuting)) {
      return { verdict: "refuted", ...figures, interval: refuting, reason: explain?.() };
    }
    if (!isFinal && !isLast) continue;
    // An interval shrinks as 1 / sqrt(n), and one narrower than the resolution always decides.
    const excess = refuting ? (refuting[1] - refuting[0]) / target.resolution : 1;
    return {
      verdict: "inconclusive",
      ...figures,
      interval: refuting,
      reason: reason ?? tooFewDraws(size, size * excess * excess),
    };
  }
}

export function lookAtMean(sample: Float64Array): Look {
  return tooPlain(sample, mean(sample)) ?? guardedT(estimateMean(sample), { of: sample });
}

export function lookAtVariance(sample: Float64Array): Look {
  if (sample.length < 2) return tooPlain(sample, 0)!;
  const squares = squaredDeviations(sample), variance = estimateMean(squares);
  return tooPlain(sample, variance.estimate) ??
    guardedT(variance, { of: squares, varianceOfCentre: variance.estimate / sample.length });
}

function tooPlain(sample: Float64Array, estimate: number): Look | undefined {
  const size = sample.length;
  if (size < FEWEST_DRAWS) {
    const reason =
      `${size} draws are too few to judge their own tails: it needs at least ${FEWEST_DRAWS}`;
    return { estimate, reason };
  }
  if (sample.every((value) => value === sample[0])) {
    const reason =
      `all ${size} draws are equal, which says nothing of rarer values: declare a range, or use claim.equals`;
    return { estimate, reason, isFinal: true };
  }
}

/** The values whose mean a t interval is for. */
interface Averaged {
  readonly of: Float64Array;
  /** How many draws went into them, and the degrees of freedom, if they are not single draws. */
  readonly draws?: number;
  readonly degrees?: number;
  /** Squares taken about the sample's own mean miss the square of that mean's error. */
  readonly varianceOfCentre?: number;
}

/**
 * The t interval for a mean, stretched on its skewed side by the first Edgeworth term, and
 * withheld while the sample is too skewed. Heavy tails therefore give no verdict, not a wrong one.
 */
export function guardedT(
  { estimate, standardError }: Estimate,
  { of: values, draws = values.length, degrees = draws - 1, varianceOfCentre = 0 }: Averaged,
): Look {
  if (!Number.isFinite(estimate + standardError)) {
    return { estimate, reason: "the draws are too large to square: scale them", isFinal: true };
  }
  const skew = skewness(values) / Math.sqrt(values.length);
  if (!(Math.abs(skew) <= MOST_SKEW)) {
    const reason = `the draws are too skewed for a t interval. ${
      tooFewDraws(draws, draws * (skew / MOST_SKEW) ** 2)
    }, or a declared range`;
    return { estimate, standardError, reason };
  }
  function interval(alpha: number): Interval {
    const critical = -studentT(degrees).quantile(alpha / 2);
    const stretch = skew * (2 * critical * critical + 1) / 3;
    const missed = (critical * critical + 1) * varianceOfCentre;
    return [
      estimate - (critical - Math.min(stretch, 0)) * standardError - missed,
      estimate + (critical + Math.max(stretch, 0)) * standardError + missed,
    ];
  }
  return { estimate, standardError, interval };
}

/** A distribution-free interval for the quantile at `level`, between two order statistics. */
export function lookAtQuantile(sample: Float64Array, level: number, alpha: number): Look {
  const size = sample.sort().length, rank = size * level;
  // The count of draws below the quantile is binomial, and Bernstein's inequality bounds its spread.
  function spreadAt(alpha: number): number {
    const surprise = Math.log(2 / alpha);
    return surprise / 3 + Math.sqrt(surprise * surprise / 9 + 2 * surprise * rank * (1 - level));
  }
  const interval = (alpha: number): Interval => [
    sample[Math.floor(rank - spreadAt(alpha)) - 1] ?? -Infinity,
    sample[Math.ceil(rank + spreadAt(alpha)) - 1] ?? Infinity,
  ];
  const [lower, upper] = interval(alpha);
  const standardError = (upper - lower) / (2 * spreadAt(alpha)) * Math.sqrt(rank * (1 - level));
  const fewest = Math.ceil(3 * Math.log(2 / alpha) / Math.min(level, 1 - level));
  const isInGap = upper > lower && sample.lastIndexOf(lower) + 1 === sample.indexOf(upper);
  const reason = isInGap
    ? `no draw lies between ${lower} and ${upper}, and the quantile may be any value there: ` +
      "claim the probability of lying below it instead"
    : Number.isFinite(upper - lower)
    ? undefined
    : `${size} draws are too few to bracket this quantile: it needs at least ${fewest}`;
  return { estimate: sample[Math.ceil(rank) - 1], standardError, interval, reason };
}
