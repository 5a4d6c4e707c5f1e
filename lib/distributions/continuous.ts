import { requireFinite, requirePositive } from "../arguments.ts";
import { type Distribution, fromTails } from "./distribution.ts";
import defer * as special from "./special_functions.ts";

/** Either tail of a symmetric law at `x`, from the chance of being farther out than `x`. */
function symmetricTail(x: number, upper: boolean, fartherOut: number): number {
  return x > 0 === upper ? fartherOut / 2 : 1 - fartherOut / 2;
}

/**
 * The normal law with the given mean and standard deviation.
 *
 * @example
 * ```ts
 * import { normal } from "@assay/assay";
 *
 * console.log(normal().cdf(-9)); // 1.1286e-19
 * ```
 */
export function normal(mean = 0, sd = 1): Distribution & { density(x: number): number } {
  requireFinite("build a normal law", "mean", mean);
  requirePositive("build a normal law", "sd", sd);
  const halfSquare = (x: number): number => (x - mean) * (x - mean) / (2 * sd * sd);
  const law = fromTails(
    (x, upper) => symmetricTail(x - mean, upper, special.incompleteGamma(halfSquare(x), 0.5, true)),
    [-Infinity, Infinity],
  );
  return { ...law, density: (x) => Math.exp(-halfSquare(x)) / (sd * Math.sqrt(2 * Math.PI)) };
}

/** Student's t law with the given degrees of freedom. */
export function studentT(degrees: number): Distribution {
  requirePositive("build a t law", "degrees", degrees);
  // Pass whichever of the two complementary shares is small: the other has lost digits.
  const fartherOut = (square: number): number =>
    square < degrees
      ? special.incompleteBeta(square / (degrees + square), 0.5, degrees / 2, true)
      : special.incompleteBeta(degrees / (degrees + square), degrees / 2, 0.5, false);
  return fromTails((x, upper) => symmetricTail(x, upper, fartherOut(x * x)), [-Infinity, Infinity]);
}

/** The chi-square law with the given degrees of freedom. */
export function chiSquare(degrees: number): Distribution {
  requirePositive("build a chi-square law", "degrees", degrees);
  return fromTails((x, upper) => special.incompleteGamma(x / 2, degrees / 2, upper), [0, Infinity]);
}

/** The beta law with shapes `a` and `b`. */
export function beta(a: number, b: number): Distribution {
  requirePositive("build a beta law", "a", a);
  requirePositive("build a beta law", "b", b);
  return fromTails((x, upper) => special.incompleteBeta(x, a, b, upper), [0, 1]);
}
