import { refuse } from "../../lib/arguments.ts";
import type { Look } from "./look_repeatedly.ts";

type Cdf = (x: number) => number;

/** The sample size at which the band is narrower than the resolution, and so must decide. */
export function decisiveSize(resolution: number, alpha: number): number {
  return Math.floor(2 * Math.log(2 / alpha) / (resolution * resolution)) + 1;
}

/**
 * An interval for the largest gap between the true distribution function and `cdf`. By the
 * Dvoretzky-Kiefer-Wolfowitz inequality, the sample's own function is close to the true one
 * everywhere at once, whatever the law.
 */
export function dkwBand(sample: Float64Array, { cdf, alpha }: { cdf: Cdf; alpha: number }): Look {
  const gap = largestGap(sample.sort(), cdf);
  const band = Math.sqrt(Math.log(2 / alpha) / (2 * sample.length));
  const standardError = 0.5 / Math.sqrt(sample.length);
  return {
    estimate: gap,
    standardError,
    interval: [Math.max(0, gap - band), Math.min(1, gap + band)],
  };
}

/** Both functions only rise, so most stretches are ruled out with no call to a costly `cdf`. */
function largestGap(sorted: Float64Array, cdf: Cdf): number {
  const size = sorted.length;
  let largest = 0;

  function search(first: number, last: number, floor: number, ceiling: number): void {
    if (first > last || Math.max(ceiling - first / size, (last + 1) / size - floor) <= largest) {
      return;
    }
    let start = (first + last) >> 1, end = start;
    const x = sorted[start];
    while (sorted[start - 1] === x) start--;
    while (sorted[end + 1] === x) end++;
    // An atom is probed from clearly either side, since rounding inside `cdf` may move its jump.
    const room = Math.min(
      x - (sorted[start - 1] ?? -Infinity),
      (sorted[end + 1] ?? Infinity) - x,
      Math.abs(x) || 1,
    );
    const step = start < end ? room * 1e-6 : 0;
    const before = cdf(x - Math.max(step, Math.abs(x) * Number.EPSILON, Number.MIN_VALUE)),
      at = cdf(x + step);
    for (const value of [before, at]) {
      if (!(value >= floor - 1e-7 && value <= ceiling + 1e-7)) {
        refuse("check a distribution", `cdf(${x})`, "on a curve that rises from 0 to 1", value);
      }
    }
    largest = Math.max(largest, Math.abs(before - start / size), Math.abs((end + 1) / size - at));
    search(first, start - 1, floor, before);
    search(end + 1, last, at, ceiling);
  }

  search(0, size - 1, 0, 1);
  return largest;
}
