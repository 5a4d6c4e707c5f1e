import { refuse, requireNonNegative } from "../../lib/arguments.ts";
import type { StoredNumber } from "./result.ts";

/** How finely a number is pinned. */
export interface Precision {
  /** Significant digits, from 1 to 10; 6 by default. Whole numbers are kept whole. */
  readonly digits?: number;
  /** Anything smaller counts as zero. Set it where a number is rounding noise; 0 by default. */
  readonly floor?: number;
}

/** Rounds so that noise in the last bits cannot change the answer. */
export function round(value: number, { digits = 6, floor = 0 }: Precision = {}): number {
  if (!(Number.isInteger(digits) && digits >= 1 && digits <= 10)) {
    refuse("round", "digits", "an integer from 1 to 10", digits);
  }
  requireNonNegative("round", "floor", floor);
  if (value === 0 || Math.abs(value) < floor) return 0;
  const whole = Math.round(value), size = Math.abs(value);
  // From 1e12 on, a good share of all doubles are within a few ulps of a whole number.
  const slack = size < 1e12 ? 4 * Number.EPSILON * size : 0;
  if (Number.isSafeInteger(whole) && Math.abs(value - whole) <= slack) return whole;
  // A first, finer rounding puts a near tie such as 0.14062499999999997 back on the tie.
  const settled = Number(value.toPrecision(Math.max(11, digits + 3)));
  const isWhole = Number.isInteger(settled) && Math.abs(settled) < 1e8;
  return isWhole ? settled : Number(settled.toPrecision(digits));
}

/** Rounds, and spells out what JSON cannot hold. `Number(stored)` reads it back. */
export function store(value: number, precision?: Precision): StoredNumber {
  return Number.isFinite(value) ? round(value, precision) : String(value) as StoredNumber;
}
