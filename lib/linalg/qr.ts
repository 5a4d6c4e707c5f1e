import { backSolve } from "./cholesky.ts";
import { type Matrix, row, zeros } from "./matrix.ts";
import { affineMap, combineRows, dot, norm } from "./products.ts";

/** The span of a list of vectors. */
export interface Span {
  /** Independent vectors that span the rest, by their place in the list. */
  readonly chosen: readonly number[];
  /** Orthonormal rows, one for each of those. */
  readonly basis: Matrix;
  /** Row j holds the coordinates of vector j in the basis. */
  readonly coordinates: Matrix;
  /** The coordinates of the chosen vectors, which form a lower triangle. */
  readonly triangle: Matrix;
}

/**
 * The QR factors of the rows of `vectors`, by Gram-Schmidt with pivoting. What is left of vector j
 * counts as rounding error once it is below `noise` times `sizes[j]`, so units never affect the rank.
 */
export function spanOf(vectors: Matrix, noise = 0, sizes?: ArrayLike<number>): Span {
  const { rows: count, columns: length } = vectors, most = Math.min(count, length);
  const basis = zeros(most, length), shares = zeros(count, most), chosen: number[] = [];
  const scaled = { ...vectors, data: vectors.data.slice() };
  const rests = Array.from({ length: count }, (_, j) => row(scaled, j));
  const units = rests.map((rest, j) => (sizes?.[j] ?? norm(rest)) || 1);
  rests.forEach((rest, j) => {
    for (let i = 0; i < length; i++) rest[i] /= units[j];
  });
  const whole = rests.map(norm), left = whole.slice();

  function takeOut(k: number, direction: Float64Array, j: number): void {
    const rest = rests[j], share = dot(direction, rest);
    shares.data[j * most + k] += share * units[j];
    let squares = 0;
    for (let i = 0; i < length; i++) squares += (rest[i] -= share * direction[i]) * rest[i];
    left[j] = Math.sqrt(squares);
  }

  const directions: Float64Array[] = [];
  while (chosen.length < most) {
    const next = left.reduce((best, value, j) => value > left[best] ? j : best, 0);
    // Cancellation leaves rounding error along the earlier directions, which a new pass removes.
    for (let before = whole[next]; left[next] > noise && left[next] < before / 2;) {
      before = left[next];
      directions.forEach((direction, k) => takeOut(k, direction, next));
    }
    if (!(left[next] > noise)) break;
    const k = chosen.push(next) - 1, direction = directions[k] = row(basis, k);
    for (let i = 0; i < length; i++) direction[i] = rests[next][i] / left[next];
    shares.data[next * most + k] = left[next] * units[next];
    left[next] = -1;
    for (let j = 0; j < count; j++) if (left[j] > 0) takeOut(k, direction, j);
  }
  const rank = chosen.length, coordinates = zeros(count, rank), triangle = zeros(rank, rank);
  for (let j = 0; j < count; j++) coordinates.data.set(row(shares, j).subarray(0, rank), j * rank);
  chosen.forEach((j, k) => triangle.data.set(row(coordinates, j), k * rank));
  return { chosen, basis: { ...basis, rows: rank }, coordinates, triangle };
}

/**
 * The shortest w among those that minimise |A w - b|² + lambda |w|², and the rank of A. The columns
 * of A are the rows of `vectors`, and `noise` and `sizes` are as for `spanOf`.
 */
export function leastNorm(
  vectors: Matrix,
  b: Float64Array,
  { lambda, noise, sizes }: { lambda: number; noise: number; sizes: Float64Array },
): { solution: Float64Array; rank: number } {
  const { chosen, basis, coordinates, triangle } = spanOf(vectors, noise, sizes);
  const count = vectors.rows, rank = chosen.length;
  // Write each column in terms of the chosen ones. The shortest w lies in the span of the rows.
  const recipes = zeros(rank, count);
  for (let j = 0; j < count; j++) {
    const rest = row(coordinates, j).slice();
    for (let k = rank - 1; k >= 0; k--) {
      // A share that is only rounding error would tie in a column of quite other units.
      if (Math.abs(rest[k]) <= noise * sizes[j]) continue;
      const share = recipes.data[k * count + j] = rest[k] / triangle.data[k * rank + k];
      for (let m = 0; m < k; m++) rest[m] -= share * triangle.data[k * rank + m];
    }
  }
  const directions = spanOf(recipes).basis;
  // Along those the problem has full rank. The penalty is one more row each, which asks for zero.
  const reduced = zeros(rank, 2 * rank), targets = new Float64Array(2 * rank);
  affineMap(basis, b, 0, targets);
  for (let k = 0; k < directions.rows; k++) {
    combineRows(coordinates, row(directions, k), row(reduced, k));
    row(reduced, k)[rank + k] = Math.sqrt(lambda);
  }
  const last = spanOf(reduced), along = new Float64Array(rank), steps = along.slice();
  affineMap(last.basis, targets, 0, along);
  backSolve(last.triangle, along);
  last.chosen.forEach((k, place) => steps[k] = along[place]);
  const solution = new Float64Array(count);
  combineRows(directions, steps, solution);
  return { solution, rank };
}
