import { refuse } from "../../lib/arguments.ts";
import { type Asking, type Draws, keeping } from "./draws.ts";
import { doubling, type Look, lookRepeatedly } from "./looks.ts";
import { type Finding, percent, type Target } from "./target.ts";

type Cdf = (x: number) => number;

/** What a check of a law is run with. The power audit adds `offset` to the expected function. */
export interface Settings {
  readonly alpha: number;
  readonly offset: number;
  readonly firstLook?: number;
}

/** The widest gap between an observed and an expected distribution function. */
export interface Gap {
  readonly size: number;
  readonly at: number;
  /** Whether the chances are those of lying below `at`, or of lying at or below it. */
  readonly sign: "<" | "≤";
  readonly observed: number;
  readonly expected: number;
}

export const NO_GAP: Gap = { size: 0, at: NaN, sign: "≤", observed: 0, expected: 0 };
export const FIRST_LOOK = 1000;

/**
 * By the Dvoretzky-Kiefer-Wolfowitz inequality, a sample's distribution function is this close to
 * the true one everywhere at once, whatever the law.
 */
export function band(size: number, alpha: number): number {
  return Math.sqrt(Math.log(2 / alpha) / (2 * size));
}

/** Decides whether the draws follow `given`. */
export function compareWithLaw(
  draws: Draws,
  target: Target,
  { alpha, offset, firstLook = FIRST_LOOK, cdf: given }: Settings & { cdf: Cdf },
): Asking<Finding> {
  const cdf: Cdf = offset === 0 ? given : (x) => Math.min(1, Math.max(0, given(x) + offset));
  // At twice this size the band is narrower than the resolution, and so must decide.
  const first = Math.ceil((Math.floor((2 * band(1, alpha / 2) / target.resolution) ** 2) + 1) / 2);
  const sizes = doubling(draws, { first, enough: 2 * first }), earlySizes: number[] = [];
  for (let size = firstLook; !draws.isFixed && 2 * size < sizes[0]; size *= 4) {
    earlySizes.push(size);
  }
  const firstOf = keeping(draws);

  function* look(size: number): Asking<Look> {
    const sorted = (yield* firstOf(size))[0].sort(), gap = gapToLaw(sorted, cdf);
    return {
      estimate: gap.size,
      standardError: 0.5 / Math.sqrt(size),
      interval: (level) => [
        Math.max(0, gap.size - band(size, level)),
        Math.min(1, gap.size + band(size, level)),
      ],
      explain: () => describeGap(gap, "X", "expected") + describePile(gap, sorted, cdf),
    };
  }
  return lookRepeatedly(target, { guarantee: "finite-sample", alpha, sizes, earlySizes, look });
}

/** A draw stands for the numbers that round to it, so each is given this much room either way. */
export function lastBit(x: number): number {
  return Math.max(Math.abs(x) * Number.EPSILON * 0.75, Number.MIN_VALUE);
}

/** Both functions only rise, so most stretches are ruled out with no call to a costly `cdf`. */
function gapToLaw(sorted: Float64Array, cdf: Cdf): Gap {
  const size = sorted.length;
  let widest = NO_GAP;

  function between(x: number, floor: number, ceiling: number): number {
    const value = cdf(x);
    if (typeof value === "number" && value >= floor - 1e-7 && value <= ceiling + 1e-7) return value;
    const rule = Number.isFinite(value)
      ? `on a curve that rises from 0 to 1, so from ${floor} to ${ceiling}`
      : "a chance, as at every x, whole or not";
    refuse("check a distribution", `cdf(${x})`, rule, value);
  }

  function search(first: number, last: number, floor: number, ceiling: number): void {
    const most = Math.max(ceiling - first / size, (last + 1) / size - floor);
    if (first > last || most <= widest.size) return;
    let start = (first + last) >> 1, end = start;
    const at = sorted[start], value = between(at, floor, ceiling);
    while (sorted[start - 1] === at) start--;
    while (sorted[end + 1] === at) end++;
    const [below, upTo] = [start / size, (end + 1) / size];
    if (Math.max(value - below, upTo - value) > widest.size) {
      const room = Math.min(
        at - (sorted[start - 1] ?? -Infinity),
        (sorted[end + 1] ?? Infinity) - at,
      );
      const jump = start < end && jumpNear(at, 1e-6 * Math.min(room, Math.abs(at) || 1), cdf);
      const [before, after] = (jump || [at - lastBit(at), at + lastBit(at)])
        .map((x) => between(x, 0, 1));
      if (before - below > widest.size) {
        widest = { size: before - below, at, sign: "<", observed: below, expected: before };
      }
      if (upTo - after > widest.size) {
        widest = { size: upTo - after, at, sign: "≤", observed: upTo, expected: after };
      }
    }
    search(first, start - 1, floor, value);
    search(end + 1, last, value, ceiling);
  }

  search(0, size - 1, 0, 1);
  return widest;
}

/** The two sides of a true jump close to `x`, where rounding inside `cdf` may have moved it. */
function jumpNear(x: number, reach: number, cdf: Cdf): [number, number] | false {
  let left = x - reach, right = x + reach, low = cdf(left), high = cdf(right);
  const rise = high - low;
  for (let halvings = 0; halvings < 60; halvings++) {
    // A steep but smooth curve loses half of its rise with each halving, and a jump keeps it.
    if (!(high - low > 0.99 * rise)) return false;
    const middle = left + (right - left) / 2;
    if (middle === left || middle === right) break;
    const value = cdf(middle);
    if (value - low > high - value) [right, high] = [middle, value];
    else [left, low] = [middle, value];
  }
  return [left, right];
}

export function describeGap(
  { at, sign, observed, expected }: Gap,
  name: string,
  other: string,
): string {
  return `the gap is largest at ${name} = ${at}: P(${name} ${sign} ${at}) is ` +
    `${percent(observed)} observed and ${percent(expected)} ${other}`;
}

/** Says so if the gap is at a value that many draws share, and the law does not single out. */
function describePile({ at, size }: Gap, sorted: Float64Array, cdf: Cdf): string {
  const share = (sorted.lastIndexOf(at) + 1 - sorted.indexOf(at)) / sorted.length;
  const within = (reach: number): number => cdf(at + reach) - cdf(at - reach);
  if (share - within(lastBit(at)) < size / 2) return "";
  const pile = `. ${percent(share)} of the draws are exactly ${at}`;
  const reach = 1e-7 * (Math.abs(at) || sorted.at(-1)! - sorted[0]), nearby = within(reach);
  return nearby >= share - size / 2 && nearby < 0.99
    ? `${pile}, and the law puts ${percent(nearby)} within ${
      Number(reach.toPrecision(1))
    } of it: ` +
      `rounding to ${at} explains the gap`
    : pile;
}
