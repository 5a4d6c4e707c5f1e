import { requireInteger, requireNonNegative, requirePositive } from "../../arguments.ts";

/** A positive semi-definite similarity of two points, as a function of one number about them. */
export interface Kernel {
  /** Which number: their squared distance or their inner product. */
  readonly of: "distance" | "product";
  /** Replaces each such number by the kernel's value. */
  apply(values: Float64Array): void;
}

/** The kernel x · z, whose boundaries are hyperplanes. */
export function linearKernel(): Kernel {
  return { of: "product", apply() {} };
}

/** The shape of a polynomial kernel. */
export interface PolynomialKernelOptions {
  /** The factor on the inner product: 1 by default. */
  readonly gamma?: number;
  /** What is added to it: 1 by default. With 0, only terms of the full degree remain. */
  readonly constant?: number;
}

/** The kernel (gamma x · z + constant)^degree. */
export function polynomialKernel(degree: number, options: PolynomialKernelOptions = {}): Kernel {
  const { gamma = 1, constant = 1 } = options, action = "make a polynomial kernel";
  requireInteger(action, "degree", degree, 1);
  requirePositive(action, "gamma", gamma);
  requireNonNegative(action, "constant", constant);
  return {
    of: "product",
    apply(values) {
      for (let i = 0; i < values.length; i++) {
        let power = 1, square = gamma * values[i] + constant;
        for (let left = degree; left > 0; left = Math.floor(left / 2), square *= square) {
          if (left & 1) power *= square;
        }
        values[i] = power;
      }
    },
  };
}

/** The kernel exp(-gamma |x - z|²). Values below 1e-16, lost beside its peak of 1, count as 0. */
export function gaussianKernel(gamma: number): Kernel {
  requirePositive("make a Gaussian kernel", "gamma", gamma);
  return { of: "distance", apply: (values) => decay(values, gamma) };
}

const CUTOFF = 37, STEPS = 64;
const DECAYS = new Float64Array(CUTOFF * STEPS + 1).map((_, k) => Math.exp(-k / STEPS));

/** A table and a short series give exp to 15 digits, three times as fast as `Math.exp`. */
function decay(values: Float64Array, gamma: number): void {
  const table = DECAYS;
  for (let i = 0; i < values.length; i++) {
    const exponent = gamma * values[i];
    if (exponent < CUTOFF) {
      const k = (exponent * STEPS + 0.5) | 0, r = k * (1 / STEPS) - exponent, r2 = r * r;
      values[i] = table[k] * (1 + r + r2 * (1 / 2 + r * (1 / 6) + r2 * (1 / 24 + r * (1 / 120))));
    } else values[i] = exponent > 0 ? 0 : NaN;
  }
}
