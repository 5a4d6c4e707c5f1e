import { requireProbability } from "../arguments.ts";
import type { Random } from "../random/random.ts";
import { normalQuantile } from "./standard_normal.ts";

/**
 * A law on the real line. Each tail keeps its digits however small it is: the relative error is
 * under 1e-9 for shapes up to 1e5, and under 1e-5 for larger ones. At NaN, each tail is NaN.
 */
export interface Distribution {
  /** P(X <= x). */
  cdf(x: number): number;
  /** P(X > x). */
  survival(x: number): number;
  /** The least x whose `cdf` is at least `level`. Levels 0 and 1 give the ends of the support. */
  quantile(level: number): number;
}

/** A law with a density. */
export interface ContinuousLaw extends Distribution {
  /** The slope of the `cdf`. */
  density(x: number): number;
  /** One draw. */
  draw(rng: Random): number;
}

/** A law on the whole numbers. */
export interface DiscreteLaw extends Distribution {
  /** P(X = count). */
  mass(count: number): number;
  /** One draw. */
  draw(rng: Random): number;
}

/** The largest shape, count or mean of a law. Past it, doubles are too coarse for its spread. */
export const MOST_SHAPE = 1e15;

/** Where a law lives. Its `centre` and `spread` are rough, and only start the search for a quantile. */
interface Layout {
  readonly least: number;
  readonly most: number;
  readonly centre: number;
  readonly spread: number;
  readonly isDiscrete?: boolean;
}

/** Builds a distribution from a function that gives either tail on its support. */
export function fromTails(
  tail: (x: number, upper: boolean) => number,
  layout: Layout,
): Distribution {
  const { least, most, isDiscrete = false } = layout;
  function everywhere(x: number, upper: boolean): number {
    if (x >= most) return Number(!upper);
    if (x > least || (isDiscrete && x === least)) return tail(x, upper);
    return x <= least ? Number(upper) : NaN;
  }

  function quantile(level: number): number {
    requireProbability("take a quantile", "level", level);
    if (level === 0 || level === 1) return level === 0 ? least : most;
    // The digits are in the smaller tail, but only the cdf itself can tell a step's exact height.
    const upper = level > 0.5 && !isDiscrete, wanted = upper ? 1 - level : level;
    const score = normalQuantile(wanted), direction = upper ? -1 : 1;
    // As a normal score, a tail is nearly straight. Its rounding must not decide the sign.
    function surplus(x: number): number {
      const found = everywhere(x, upper);
      if (!isDiscrete && Math.abs(found / wanted - 1) < 2e-15) return 0;
      return direction * Math.sign(found - wanted) *
        Math.max(Math.abs(normalQuantile(found) - score), 1e-17);
    }
    const guess = layout.centre + direction * score * layout.spread;
    return crossing(surplus, least === 0 ? Math.max(guess, layout.centre / 4) : guess, layout);
  }

  return { cdf: (x) => everywhere(x, false), survival: (x) => everywhere(x, true), quantile };
}

/** The least x at which a rising function reaches 0, by the Illinois form of false position. */
function crossing(rising: (x: number) => number, guess: number, layout: Layout): number {
  const { isDiscrete } = layout, snap = (x: number): number => isDiscrete ? Math.floor(x) : x;
  const least = Math.max(layout.least, -Number.MAX_VALUE);
  const most = Math.min(layout.most, Number.MAX_VALUE);
  let below = snap(Math.min(most, Math.max(least, guess))), above = below;
  let low = rising(below), high = low;
  const firstStep = Math.max(layout.spread, isDiscrete ? 1 : Number.MIN_VALUE);
  for (let step = firstStep; low > 0 || (isDiscrete && low === 0); step *= 4) {
    if (below === least) return layout.least;
    above = below, high = low;
    // A jump all the way to 0 would leave 300 powers of ten to search.
    const floor = least === 0 && !isDiscrete ? below * 4 ** (-step / firstStep) : least;
    low = rising(below = snap(Math.max(floor, below - step)));
  }
  for (let step = firstStep; high < 0; step *= 4) {
    if (above === most) return layout.most;
    below = above, low = high;
    high = rising(above = snap(Math.min(most, above + step)));
  }
  for (let turn = 1, lastMoved = 0;; turn++) {
    if (!isDiscrete && (low === 0 || high === 0)) return low === 0 ? below : above;
    // A bracket that spans many powers of ten is halved in the exponent.
    const isWide = !isDiscrete && below >= 0 && above > 16 * below;
    const middle = isWide
      ? Math.sqrt(Math.max(below, Number.MIN_VALUE)) * Math.sqrt(above)
      : snap(below + (above / 2 - below / 2));
    if (!(below < middle && middle < above)) return above;
    const grain = isDiscrete ? 1 : Math.abs(middle) * Number.EPSILON;
    const secant = snap(below + (above - below) * (low / (low - high)));
    const inside = Math.min(above - grain, Math.max(below + grain, secant));
    const trustsSecant = turn % 8 !== 0 && !isWide && Number.isFinite(high - low);
    const x = trustsSecant && below < inside && inside < above ? inside : middle;
    const value = rising(x), moved = value < 0 ? -1 : 1;
    // An end that stays put twice counts for half, so that the next step lands on its side.
    if (moved < 0) below = x, low = value, high /= lastMoved < 0 ? 2 : 1;
    else above = x, high = value, low /= lastMoved > 0 ? 2 : 1;
    lastMoved = moved;
  }
}
