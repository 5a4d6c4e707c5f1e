import { refuse, requireAllFinite } from "../arguments.ts";
import { cholesky, forwardSolve } from "../linalg/cholesky.ts";
import { matrix, type MatrixLike } from "../linalg/matrix.ts";
import type { Random } from "../random/random.ts";

/** A normal law in several dimensions. */
export interface MultivariateNormal {
  /** One random point. */
  draw(rng: Random): number[];
  /** The logarithm of the density, which does not underflow far from the mean. */
  logDensity(point: ArrayLike<number>): number;
}

/**
 * The normal law with the given mean and positive definite covariance.
 *
 * @example
 * ```ts
 * import { multivariateNormal, Random } from "@assay/assay";
 *
 * const law = multivariateNormal([0, 0], [[1, 0.75], [0.75, 1]]);
 * console.log(law.draw(new Random(1)));
 * ```
 */
export function multivariateNormal(
  mean: ArrayLike<number>,
  covariance: MatrixLike,
): MultivariateNormal {
  const action = "build a normal law", size = mean.length, given = matrix(covariance);
  requireAllFinite(action, "mean", mean);
  requireAllFinite(action, "covariance", given.data);
  if (given.rows !== size || given.columns !== size) {
    refuse(
      action,
      "covariance",
      `${size} by ${size}, to fit the mean`,
      `${given.rows} by ${given.columns}`,
    );
  }
  const entry = (i: number, j: number): number => given.data[i * size + j];
  const isSymmetric = given.data.every((value, k) => {
    const i = Math.floor(k / size), j = k % size;
    return Math.abs(value - entry(j, i)) <= 1e-10 * Math.sqrt(entry(i, i)) * Math.sqrt(entry(j, j));
  });
  const factor = { ...given, data: given.data.slice() }, lower = factor.data;
  if (!isSymmetric || !cholesky(factor)) {
    refuse(action, "covariance", "symmetric and positive definite", given.data);
  }
  let logPeak = -size / 2 * Math.log(2 * Math.PI);
  for (let i = 0; i < size; i++) logPeak -= Math.log(lower[i * size + i]);
  const centre = Float64Array.from(mean), white = new Float64Array(size);

  return {
    draw(rng: Random): number[] {
      const point = new Array<number>(size);
      for (let i = 0; i < size; i++) {
        white[i] = rng.normal();
        let coordinate = centre[i];
        for (let j = 0; j <= i; j++) coordinate += lower[i * size + j] * white[j];
        point[i] = coordinate;
      }
      return point;
    },
    logDensity(point: ArrayLike<number>): number {
      if (point.length !== size) {
        refuse("evaluate a density", "point.length", `${size}`, point.length);
      }
      for (let i = 0; i < size; i++) white[i] = point[i] - centre[i];
      forwardSolve(factor, white);
      return white.reduce((total, z) => total - z * z / 2, logPeak);
    },
  };
}
