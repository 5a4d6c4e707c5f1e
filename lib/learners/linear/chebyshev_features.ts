import { refuse, requireInteger } from "../../arguments.ts";
import { type Matrix, requireMatrix, zeros } from "../../linalg/matrix.ts";
import { norm } from "../../linalg/products.ts";

const ACTION = "build Chebyshev features";
const MOST_CELLS = 1e8;

/** The dimension of the polynomials of at most this total degree, constants included. */
export function polynomialDimension(degree: number, variables: number): number {
  requireInteger("count polynomials", "degree", degree, 0);
  requireInteger("count polynomials", "variables", variables, 1);
  let count = 1;
  for (let k = 1; k <= Math.min(degree, variables) && count < Infinity; k++) {
    count = count * (Math.max(degree, variables) + k) / k;
  }
  return count;
}

/**
 * Features that, with an intercept, span the polynomials of at most the given total degree in the
 * columns of x. They are the products T_i(x₁) T_j(x₂) … of Chebyshev polynomials, by rising degree.
 * On inputs scaled to [-1, 1] they stay far from collinear, where plain powers do not.
 *
 * @example
 * ```ts
 * import { chebyshevFeatures, matrix } from "@assay/assay";
 *
 * const { data } = chebyshevFeatures(matrix([[0.5, -1]]), 2);
 * console.log(data); // u, v, 2u² - 1, uv, 2v² - 1 = 0.5, -1, -0.5, -0.5, 1
 * ```
 */
export function chebyshevFeatures(x: Matrix, degree: number): Matrix {
  requireMatrix(ACTION, x);
  const width = polynomialDimension(degree, x.columns) - 1;
  if (width * Math.max(x.rows, x.columns) > MOST_CELLS) {
    refuse(ACTION, "degree", `low enough for at most ${MOST_CELLS} cells`, degree);
  }
  const features = zeros(x.rows, width), { data } = features;
  const terms = listTerms(degree, x.columns);
  for (let i = 0; i < x.rows; i++) {
    const start = i * width;
    for (let k = 0; k < width; k++) {
      const { variable, lower, lowest } = terms[k];
      const product = x.data[i * x.columns + variable] * (lower < 0 ? 1 : data[start + lower]);
      data[start + k] = lowest === undefined
        ? product
        : 2 * product - (lowest < 0 ? 1 : data[start + lowest]);
    }
  }
  if (!Number.isFinite(norm(data))) refuse(ACTION, "x", "scaled to about [-1, 1]", "far outside");
  return features;
}

/** A term by the recurrence T_(n+1) = 2x T_n - T_(n-1) in its last variable. -1 is the constant. */
interface Term {
  readonly variable: number;
  readonly lower: number;
  readonly lowest?: number;
}

function listTerms(degree: number, variables: number): Term[] {
  const terms: Term[] = [];
  const below = degree > 0 ? polynomialDimension(degree - 1, variables) - 1 : -1;
  for (let lower = -1; lower < below; lower++) {
    const last: Term | undefined = terms[lower];
    for (let variable = last?.variable ?? 0; variable < variables; variable++) {
      terms.push({ variable, lower, lowest: variable === last?.variable ? last.lower : undefined });
    }
  }
  return terms;
}
