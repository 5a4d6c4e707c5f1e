// These packages take 150 ms to load, so import this module with `import defer`.
import gammainc from "@stdlib/math-base-special-gammainc";
import kernelBetainc from "@stdlib/math-base-special-kernel-betainc";

/** The regularised incomplete beta function, or its complement computed directly. */
export function incompleteBeta(x: number, a: number, b: number, upper: boolean): number {
  return kernelBetainc(x, a, b, true, upper)[0];
}

/** The derivative of the regularised incomplete beta function, for x inside (0, 1). */
export function incompleteBetaSlope(x: number, a: number, b: number): number {
  return kernelBetainc(x, a, b, true, false)[1];
}

/** The regularised incomplete gamma function, or its complement computed directly. */
export function incompleteGamma(x: number, shape: number, upper: boolean): number {
  return x === Infinity ? Number(!upper) : gammainc(x, shape, true, upper);
}
