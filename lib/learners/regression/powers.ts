import { refuse, requireInteger } from "../../arguments.ts";
import { type Matrix, matrix, type MatrixLike } from "../../linalg/matrix.ts";
import { workspace } from "../../linalg/workspace.ts";

/** The polynomial features x, x², …, x^degree of one variable. The constant is left to the intercept. */
export function powers(x: MatrixLike, degree: number): Matrix {
  requireInteger("take powers", "degree", degree, 0);
  const features = scaledPowers(matrix(x), degree, UNSCALED);
  return { ...features, data: features.data.slice() };
}

/** The change of variable t = (x - centre) / radius. */
export interface Scaling {
  readonly centre: number;
  readonly radius: number;
}

export const UNSCALED: Scaling = { centre: 0, radius: 1 };

/** The scaling that maps the values onto [-1, 1], where powers are far from collinear. */
export function scalingOf(values: Float64Array): Scaling {
  let low = Infinity, high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return { centre: (low + high) / 2, radius: (high - low) / 2 || 1 };
}

/** The powers 1 to `degree` of the scaled variable. */
export function scaledPowers(x: Matrix, degree: number, { centre, radius }: Scaling): Matrix {
  requireOneVariable("take powers", x);
  const data = workspace(x.rows * degree);
  for (let i = 0, next = 0; i < x.rows; i++) {
    const t = (x.data[i] - centre) / radius;
    for (let k = 0, power = 1; k < degree; k++) data[next++] = power *= t;
  }
  return { rows: x.rows, columns: degree, data };
}

/** Refuses a matrix of more than one column. */
export function requireOneVariable(action: string, { columns }: Matrix): void {
  if (columns !== 1) refuse(action, "x.columns", "1, for a polynomial in one variable", columns);
}

/** c[0] + c[1] t + c[2] t² + …, by Horner's rule. */
export function evaluatePolynomial(coefficients: Float64Array, t: number): number {
  let total = 0;
  for (let k = coefficients.length - 1; k >= 0; k--) total = total * t + coefficients[k];
  return total;
}
