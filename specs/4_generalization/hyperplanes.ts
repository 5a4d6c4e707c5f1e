// Test sets, exact small cases, a certificate and curve fitting for the sample-complexity page.
import {
  column,
  type Dataset,
  dataset,
  type Estimate,
  leastSquares,
  type Matrix,
  matrix,
  maximumMargin,
  type Random,
  range,
  sum,
} from "@assay/assay";

/** Corners of a cube, eight coordinates to a byte. A set bit stands for -1. */
export interface Corners {
  readonly rows: number;
  readonly dimension: number;
  readonly bytes: Uint8Array;
}

export function randomCorners(rng: Random, rows: number, dimension: number): Corners {
  const bytes = new Uint8Array(rows * Math.ceil(dimension / 8));
  for (let k = 0; k < bytes.length; k++) bytes[k] = rng.bits();
  return { rows, dimension, bytes };
}

/** Opposite corners share their fate, so up to d = 13 half the cube gives the exact error. */
export function testInputs(rng: Random, dimension: number): Corners {
  if (dimension > 13) return randomCorners(rng, 4096, dimension);
  const rows = 2 ** (dimension - 1);
  const bytes = range(0, rows - 1).flatMap((k) => dimension > 8 ? [k & 255, k >> 8] : [k]);
  return { rows, dimension, bytes: Uint8Array.from(bytes) };
}

/** The same corners as rows of -1 and +1. */
export function unpack({ rows, dimension, bytes }: Corners): Matrix {
  const width = bytes.length / rows;
  return matrix(
    range(0, rows - 1).map((i) =>
      range(0, dimension - 1).map((j) => 1 - 2 * (bytes[i * width + (j >> 3)] >> (j & 7) & 1))
    ),
  );
}

/** For each byte of a corner and each value of it, its share of the products with two vectors. */
const SHARES = new Float64Array(2 * 256 * 13);

/** The share of the corners that `weights` do not put strictly on the teacher's side. */
export function errorRate(weights: Float64Array, teacher: Float64Array, test: Corners): number {
  const { rows, dimension, bytes } = test, width = bytes.length / rows;
  for (let byte = 0; byte < width; byte++) {
    const start = 512 * byte, bits = Math.min(8, dimension - 8 * byte);
    SHARES[start] = SHARES[start + 1] = 0;
    for (let bit = 0, size = 2; bit < bits; bit++, size *= 2) {
      const own = weights[8 * byte + bit], right = teacher[8 * byte + bit];
      for (let k = start; k < start + size; k += 2) {
        SHARES[k + size] = SHARES[k] - own, SHARES[k + size + 1] = SHARES[k + 1] - right;
        SHARES[k] += own, SHARES[k + 1] += right;
      }
    }
  }
  const lastMask = 255 >> (8 * width - dimension);
  let errors = 0;
  for (let i = 0, next = 0; i < rows; i++) {
    let own = 0, right = 0;
    for (let byte = 0; byte < width; byte++) {
      const k = 512 * byte + 2 * (bytes[next++] & (byte === width - 1 ? lastMask : 255));
      own += SHARES[k], right += SHARES[k + 1];
    }
    // The examples score at least 1, so a score this small is a tie but for rounding.
    errors += Number(own * (2 * Number(right > 0) - 1) < 1e-9);
  }
  return errors / rows;
}

/** The chance that a teacher in three dimensions takes a majority vote. */
export const VOTERS: number = (3 * Math.acos(1 / 3) - Math.PI) / (Math.PI / 2);

/** The chance that m examples leave any error at all, for d = 1, 2 or 3. */
export function exactFailure(d: number, m: number): number {
  const copier = 4 * (2 ** -m - 4 ** -m), voter = 3 * (0.75 ** m - 2 ** -m);
  return [0, 2 ** (1 - m), (1 - VOTERS) * copier + VOTERS * voter][d - 1];
}

/** Whether the fit to `data` is the widest separator, and rests on at most d examples. */
export function hasWidestFit({ x, y }: Dataset): boolean {
  // Duality: no w is shorter if this one is Σ a y x, with a ≥ 0, Σ a = |w|² and margins ≥ 1.
  const { predict, weights, multipliers } = maximumMargin({ intercept: false }).fit({ x, y });
  const squaredNorm = sum(weights.map((weight) => weight * weight));
  const rebuilt = (j: number) => sum(column(x, j).map((xj, i) => multipliers[i] * y[i] * xj));
  return weights.every((weight, j) => Math.abs(weight - rebuilt(j)) < 1e-8 * squaredNorm) &&
    predict(x).every((score, i) => score * y[i] > 1 - 1e-8 && multipliers[i] >= 0) &&
    Math.abs(sum(multipliers) / squaredNorm - 1) < 1e-8 &&
    multipliers.filter((multiplier) => multiplier > 0).length <= x.columns;
}

/** A curve a f(d) + b, or a f(d), fitted to measured sizes. */
export interface GrowthModel {
  readonly name: string;
  readonly a: Estimate;
  /** Zero for a model with no offset. */
  readonly b: Estimate;
  /** The root mean square of the relative deviations, with one count off for each coefficient. */
  readonly misfit: number;

  at(d: number): number;
}

const SHAPES: Readonly<Record<string, (d: number) => number[]>> = {
  "a d + b": (d) => [d, 1],
  "a d": (d) => [d],
  "a d ln d": (d) => [d * Math.log(d)],
  "a d ln d + b": (d) => [d * Math.log(d), 1],
  "a d² + b": (d) => [d * d, 1],
};

/** Five models, the straight line first, each fitted by least squares on relative deviations. */
export function fitGrowthModels(
  dimensions: readonly number[],
  sizeAt: (d: number) => number,
): GrowthModel[] {
  return Object.entries(SHAPES).map(([name, terms]) => {
    const x = dimensions.map((d) => terms(d).map((term) => term / sizeAt(d)));
    const fit = leastSquares({ intercept: false }).fit(dataset(x, dimensions.map(() => 1)));
    const [a, b = 0] = fit.slopes, at = (d: number): number => a * terms(d)[0] + b;
    const squares = sum(dimensions.map((d) => (at(d) / sizeAt(d) - 1) ** 2));
    const misfit = Math.sqrt(squares / (dimensions.length - fit.rank));
    // A coefficient's standard error is the misfit over what the other column leaves of its own.
    const dot = (i: number, j: number): number => sum(x.map((row) => row[i] * row[j]));
    const errorOf = (i: number): number =>
      misfit / Math.sqrt(dot(i, i) - (fit.rank > 1 ? dot(0, 1) ** 2 / dot(1 - i, 1 - i) : 0));
    return {
      name,
      at,
      misfit,
      a: { estimate: a, standardError: errorOf(0) },
      b: { estimate: b, standardError: fit.rank > 1 ? errorOf(1) : 0 },
    };
  });
}
