import { affineMap } from "../../linalg/affine_map.ts";
import { column, type Matrix, zeros } from "../../linalg/matrix.ts";
import { combineRows, dot } from "./products.ts";

/** A column that the others explain to within this share of its length repeats them. */
const REPEATED = 1e-13;

/**
 * Weight vectors, one a row, that can produce any scores that x can, and whose own scores are
 * orthonormal once the rows of x are brought to one size. Their number is the rank of x.
 * Columns that have had `offsets` taken off still carry the rounding error of their former size.
 */
export function independentDirections(x: Matrix, offsets?: readonly number[]): Matrix {
  const { rows, columns } = x, sizes = rowSizes(x), most = Math.min(rows, columns);
  const scores = zeros(most, rows), directions = zeros(most, columns);
  const shares = new Float64Array(most);
  let rank = 0;

  function subtractShares(from: Float64Array, earlier: Matrix): void {
    const explained = new Float64Array(from.length);
    combineRows(earlier, shares, explained, 0, rank);
    for (let i = 0; i < from.length; i++) from[i] -= explained[i];
  }

  for (let j = 0; j < columns && rank < most; j++) {
    const entries = column(x, j), offset = Math.abs(offsets?.[j] ?? 0);
    const former = entries.map((entry, i) => (Math.abs(entry) + offset) / sizes[i]);
    // In units of its largest entry, a column's squares can neither overflow nor all vanish.
    const unit = former.reduce((a, b) => Math.max(a, b)) || 1;
    const before = Math.sqrt(former.reduce((total, entry) => total + (entry / unit) ** 2, 0));
    const score = entries.map((entry, i) => entry / sizes[i] / unit);
    const direction = new Float64Array(columns);
    direction[j] = 1 / unit;
    // Gram-Schmidt leaves rounding error along the earlier columns, and a second pass removes it.
    for (let pass = 0; pass < 2; pass++) {
      affineMap({ ...scores, rows: rank }, score, 0, shares);
      subtractShares(score, scores);
      subtractShares(direction, directions);
    }
    const after = Math.sqrt(dot(score, score));
    if (!(after > REPEATED * before)) continue;
    scores.data.set(score.map((entry) => entry / after), rank * rows);
    directions.data.set(direction.map((entry) => entry / after), rank * columns);
    rank++;
  }
  return { ...directions, rows: rank };
}

/** Each row's largest entry, in units of its column's median. One huge row must not hide the rest. */
function rowSizes(x: Matrix): Float64Array {
  const sizes = new Float64Array(x.rows);
  for (let j = 0; j < x.columns; j++) {
    const entries = column(x, j).map(Math.abs);
    const sorted = entries.filter((entry) => entry > 0).sort();
    const median = sorted[sorted.length >> 1] ?? 1;
    for (let i = 0; i < x.rows; i++) sizes[i] = Math.max(sizes[i], entries[i] / median);
  }
  return sizes.map((size) => size || 1);
}
