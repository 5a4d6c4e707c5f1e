import { refuse, requireInteger } from "../arguments.ts";

/** A sample, a class of rules, and how sure to be. */
export interface VcDeviationOptions {
  /** The number of independent examples. */
  readonly size: number;
  /** The VC dimension of the class. */
  readonly dimension: number;
  /** The chance that the bound may fail; 0.05 by default. */
  readonly failureRate?: number;
}

/**
 * The bound of Vapnik and Chervonenkis. Except with probability δ, the training error of every rule
 * in the class is within sqrt(8 ln(4 Π(2m) / δ) / m) of its risk, where Π is Sauer's bound on the
 * number of labellings. A result of 1 or more says nothing.
 *
 * @example
 * ```ts
 * import { vcDeviation } from "@assay/assay";
 *
 * console.log(vcDeviation({ size: 350, dimension: 3 })); // 0.7366
 * ```
 */
export function vcDeviation({ size, dimension, failureRate = 0.05 }: VcDeviationOptions): number {
  const action = "apply the VC bound";
  requireInteger(action, "size", size, 1);
  requireInteger(action, "dimension", dimension, 1);
  requireRate(action, "failureRate", failureRate);
  return Math.sqrt(8 * (logLabellings(2 * size, dimension) + Math.log(4 / failureRate)) / size);
}

/** The log of Sauer's bound (e n / d)^d on the labellings of n > d points, and else of 2^n. */
export function logLabellings(points: number, dimension: number): number {
  return points > dimension ? dimension * (1 + Math.log(points / dimension)) : points * Math.LN2;
}

/** Refuses anything but a number strictly between 0 and 1. */
export function requireRate(action: string, name: string, value: number): void {
  if (!(value > 0 && value < 1)) refuse(action, name, "above 0 and below 1", value);
}
