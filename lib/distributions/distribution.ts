import { requireProbability } from "../arguments.ts";

/** A law on the real line. Each tail is computed directly, so both keep their digits. */
export interface Distribution {
  /** P(X <= x). */
  cdf(x: number): number;
  /** P(X > x). */
  survival(x: number): number;
  /** The least x whose `cdf` is at least `level`. */
  quantile(level: number): number;
}

/** Builds a distribution from a function that gives either tail on its support. */
export function fromTails(
  tail: (x: number, upper: boolean) => number,
  [least, most]: readonly [number, number],
): Distribution {
  const everywhere = (x: number, upper: boolean): number =>
    x < least || x === -Infinity ? Number(upper) : x >= most ? Number(!upper) : tail(x, upper);

  function quantile(level: number): number {
    requireProbability("take a quantile", "level", level);
    // Compare in the smaller tail, where the digits are.
    const reaches = (x: number): boolean =>
      level > 0.5 ? everywhere(x, true) <= 1 - level : everywhere(x, false) >= level;
    if (level === 1) return most;
    if (reaches(least)) return least;
    let below = Math.max(least, -1), above = Math.min(most, 1);
    while (reaches(below)) below *= 2;
    while (!reaches(above)) above *= 2;
    for (;;) {
      const middle = below / 2 + above / 2;
      if (middle <= below || middle >= above) return above;
      if (reaches(middle)) above = middle;
      else below = middle;
    }
  }

  return { cdf: (x) => everywhere(x, false), survival: (x) => everywhere(x, true), quantile };
}
