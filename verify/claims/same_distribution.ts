import { refuse, requireInteger } from "../../lib/arguments.ts";
import type { Random } from "../../lib/random/random.ts";
import { mean } from "../../lib/statistics/summaries.ts";
import { isList } from "./check_options.ts";
import {
  band,
  describeGap,
  FIRST_LOOK,
  type Gap,
  lastBit,
  NO_GAP,
  type Settings,
} from "./distribution.ts";
import {
  type Asking,
  CHECKING,
  type Columns,
  type Draws,
  keeping,
  numberReader,
  type Reader,
} from "./draws.ts";
import { doubling, type Look, lookRepeatedly } from "./looks.ts";
import type { Finding, Target } from "./target.ts";

const MOST_COORDINATES = 256;
const SEEDED_DIRECTIONS = 8;
/** Up to this many coordinates every pair has its two diagonals. Beyond it, neighbours do. */
const MOST_WITH_ALL_PAIRS = 5;
const PILOT = 200;

/** Reads numbers, or vectors of the length of the first. */
export function pointReader(): Reader {
  const read = numberReader(undefined, "each draw or coordinate");
  let dimension: number | undefined;
  return (drawn) => {
    const length = isList(drawn) ? drawn.length : 1;
    if (dimension === undefined) {
      requireInteger(CHECKING, "a draw's length", dimension = length, 1, MOST_COORDINATES);
    }
    if (length !== dimension) {
      refuse(CHECKING, "a draw's length", `${dimension}, as that of the first`, length);
    }
    if (!isList(drawn)) return read(drawn);
    for (let j = 0; j < length; j++) read(drawn[j]);
    return drawn as ArrayLike<number>;
  };
}

/** A way to see a vector as a number. */
interface Direction {
  readonly name: string;
  project(columns: Columns): Float64Array;
}

/** Decides whether two populations follow one law, along each of several directions. */
export function* compareSamples(
  [draws, reference]: readonly [Draws, Draws],
  target: Target,
  { alpha, offset, firstLook = FIRST_LOOK, rng }: Settings & { rng: Random },
): Asking<Finding> {
  const firstOf = [keeping(draws), keeping(reference)];
  // The directions must not depend on the draws that they judge, so a pilot is set aside.
  const pilot = yield* firstOf[1](Math.min(PILOT, Math.ceil((reference.limit ?? Infinity) / 10)));
  const skipped = pilot.length > 1 ? pilot[0].length : 0, directions = directionsFor(pilot, rng);
  const limits = [draws.limit ?? Infinity, (reference.limit ?? Infinity) - skipped];
  if (limits[1] < 1) refuse(CHECKING, "reference", "more than one vector", reference.limit);
  const fixed = limits.filter((_, side) => [draws, reference][side].isFixed);
  const free = limits.filter((_, side) => ![draws, reference][side].isFixed);
  const most = Math.min(...free),
    bandsAt = (n: number, m: number, level: number): number =>
      band(n, level / 2 / directions.length) + band(m, level / 2 / directions.length);
  // The widest true gap lies at one fixed place, so Hoeffding's bound alone limits it from above.
  const errorAt = (n: number, m: number, level: number): number =>
    Math.sqrt(-Math.log(level) * (1 / n + 1 / m) / 2);
  const decisive = ((bandsAt(1, 1, alpha / 16) + errorAt(1, 1, alpha / 16)) / target.resolution) **
    2;
  const sizes = fixed.length === 2 ? [Math.min(...fixed)] : doubling(
    { isFixed: false, limit: most < Infinity ? most : undefined },
    // Against a fixed sample, many times its size in fresh draws adds next to nothing.
    { first: firstLook, enough: Math.min(decisive, 16 * Math.min(...fixed)) },
  );

  function* look(size: number): Asking<Look> {
    const [n, m] = [draws, reference].map(({ isFixed }, side) => isFixed ? limits[side] : size);
    const ours = yield* firstOf[0](n);
    const theirs = (yield* firstOf[1](skipped + m)).map((column) => column.subarray(skipped));
    const [gap, name] = directions
      .map(({ project, name }) =>
        [gapBetween(project(ours).sort(), project(theirs).sort(), offset), name] as const
      )
      .reduce((widest, next) => next[0].size > widest[0].size ? next : widest);
    return {
      estimate: gap.size,
      standardError: Math.sqrt(1 / n + 1 / m) / 2,
      interval: (level) => [
        Math.max(0, gap.size - bandsAt(n, m, level)),
        Math.min(1, gap.size + errorAt(n, m, level)),
      ],
      explain: () =>
        name.includes(" ")
          ? `${describeGap(gap, "Z", "expected from the reference")}, where Z is ${name}`
          : describeGap(gap, name, "expected from the reference"),
    };
  }
  return yield* lookRepeatedly(target, { guarantee: "finite-sample", alpha, sizes, look });
}

/** The axes, the diagonals, and some seeded directions, with each coordinate in its own units. */
function directionsFor(pilot: Columns, rng: Random): Direction[] {
  const dimension = pilot.length;
  if (dimension === 1) return [{ name: "X", project: ([values]) => values }];
  const centres = pilot.map((column) => column.toSorted()[column.length >> 1]);
  const scales = pilot.map((column, j) => mean(column.map((x) => Math.abs(x - centres[j]))) || 1);

  function along(weights: readonly (readonly [coordinate: number, weight: number])[]): Direction {
    const terms = weights.slice(0, 6).map(([j, weight]) =>
      `${weight < 0 ? "-" : "+"} ${Math.abs(weight) === 1 ? "" : `${Math.abs(weight)} `}X[${j}]`
    );
    const sum = terms.join(" ").replace(/^\+ /, "") + (weights.length > 6 ? " + …" : "");
    return {
      name: `${sum}, with each coordinate centred and scaled`,
      project(columns) {
        const totals = new Float64Array(columns[0].length);
        for (const [j, weight] of weights) {
          const column = columns[j], centre = centres[j], factor = weight / scales[j];
          for (let i = 0; i < totals.length; i++) totals[i] += factor * (column[i] - centre);
        }
        // Coordinates that are tied to each other leave only rounding noise, which has no law.
        return totals.map((total) => Math.round(total * 2 ** 30) / 2 ** 30);
      },
    };
  }

  const all = [...pilot.keys()];
  const pairs = all.flatMap((i) =>
    all.slice(i + 1, dimension <= MOST_WITH_ALL_PAIRS ? dimension : i + 2).map((j) => [i, j])
  );
  return [
    ...all.map((j): Direction => ({ name: `X[${j}]`, project: (columns) => columns[j].slice() })),
    ...pairs.flatMap(([i, j]) => [along([[i, 1], [j, 1]]), along([[i, 1], [j, -1]])]),
    ...dimension > 2 ? [along(all.map((j) => [j, 1]))] : [],
    ...Array.from(
      { length: SEEDED_DIRECTIONS },
      () => along(all.map((j) => [j, Number(rng.normal().toFixed(2))])),
    ),
  ];
}

function gapBetween(ours: Float64Array, theirs: Float64Array, offset: number): Gap {
  let widest = NO_GAP;
  for (const [ahead, behind, side] of [[ours, theirs, 1], [theirs, ours, -1]] as const) {
    const [lead, i, j] = largestLead(ahead, behind);
    const size = Math.min(1, lead - side * offset);
    if (size <= widest.size) continue;
    const shares = [(i + 1) / ahead.length, j / behind.length];
    const [observed, expected] = side === 1 ? shares : shares.reverse();
    widest = { size, at: ahead[i], sign: "≤", observed, expected };
  }
  return widest;
}

/** How far the first sample's distribution function gets above the second's, and where. */
function largestLead(ahead: Float64Array, behind: Float64Array): [number, number, number] {
  let lead = 0, bestI = ahead.length - 1, bestJ = behind.length;
  for (let i = 0, j = 0; i < ahead.length; i++) {
    const x = ahead[i] + lastBit(ahead[i]);
    while (j < behind.length && behind[j] <= x) j++;
    const here = (i + 1) / ahead.length - j / behind.length;
    if (here <= lead) continue;
    lead = here;
    bestI = i;
    bestJ = j;
  }
  return [lead, bestI, bestJ];
}
