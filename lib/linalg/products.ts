import { requireAllFinite } from "../arguments.ts";
import { type Matrix, requireShape, zeros } from "./matrix.ts";

// These loops take four rows at once, so that each load serves several products and the sums
// overlap in time. `| 0` spares the overflow check on an index.

/** Writes the sum of rows `first` to `end - 1` of x, each times its coefficient. */
export function combineRows(
  { data, rows, columns }: Matrix,
  coefficients: Float64Array,
  total: Float64Array,
  first = 0,
  end = rows,
): void {
  total.fill(0);
  let i = first;
  for (; i + 4 <= end; i += 4) {
    const a = coefficients[i], b = coefficients[i + 1];
    const c = coefficients[i + 2], d = coefficients[i + 3];
    const row0 = i * columns, row1 = row0 + columns, row2 = row1 + columns, row3 = row2 + columns;
    for (let j = 0; j < columns; j++) {
      total[j] += a * data[row0 + j | 0] + b * data[row1 + j | 0] +
        (c * data[row2 + j | 0] + d * data[row3 + j | 0]);
    }
  }
  for (; i < end; i++) {
    const a = coefficients[i], start = i * columns;
    for (let j = 0; j < columns; j++) total[j] += a * data[start + j | 0];
  }
}

/** The inner product of two vectors. */
export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let j = 0; j < a.length; j++) total += a[j] * b[j];
  return total;
}

/** The length of a vector, even where its square would overflow or vanish. */
export function norm(vector: Float64Array): number {
  const squares = dot(vector, vector);
  if (squares > 1e-200 && squares < Infinity) return Math.sqrt(squares);
  return vector.reduce((length, entry) => Math.hypot(length, entry), 0);
}

/** Writes offset + row · weights for every row of x. */
export function affineMap(
  x: Matrix,
  weights: Float64Array,
  offset: number,
  into: Float64Array,
): void {
  const { columns, data } = x, last = x.rows - 1;
  // A short group repeats the last row.
  for (let i = 0; i <= last; i += 4) {
    const second = Math.min(i + 1, last), third = Math.min(i + 2, last);
    const fourth = Math.min(i + 3, last);
    const a = i * columns, b = second * columns, c = third * columns, d = fourth * columns;
    let sumA = offset, sumB = offset, sumC = offset, sumD = offset;
    for (let j = 0; j < columns; j++) {
      const weight = weights[j];
      sumA += data[a + j | 0] * weight, sumB += data[b + j | 0] * weight;
      sumC += data[c + j | 0] * weight, sumD += data[d + j | 0] * weight;
    }
    into[i] = sumA, into[second] = sumB, into[third] = sumC, into[fourth] = sumD;
  }
}

/** Offset + row · weights for every row of a user's matrix, which is refused unless all are finite. */
export function linearScores(
  action: string,
  x: Matrix,
  weights: Float64Array,
  offset: number,
): Float64Array {
  requireShape(action, x, weights.length);
  const scores = new Float64Array(x.rows);
  affineMap(x, weights, offset, scores);
  // A bad entry spoils its score, and the scores are far fewer to check.
  if (!Number.isFinite(dot(scores, scores))) {
    requireAllFinite(action, "x.data", x.data);
    requireAllFinite(action, "scores", scores);
  }
  return scores;
}

/** Which rows enter a Gram matrix, how heavily, and where it goes. */
export interface GramOptions {
  /** One weight of at least 0 for each row of the matrix. All 1 by default. */
  readonly weights?: Float64Array;
  /** The rows to sum over. All of them by default. */
  readonly rows?: Int32Array;
  /** A square matrix to overwrite, which saves allocating one. */
  readonly into?: Matrix;
}

/**
 * The lower triangle of X'WX: the sum, over the rows x, of weight times x x'. Entries above the
 * diagonal mean nothing. Rows of weight 0 cost nothing.
 */
export function weightedGram(x: Matrix, { weights, rows, into }: GramOptions = {}): Matrix {
  const gram = into ?? zeros(x.columns, x.columns), sums = gram.data.fill(0);
  let a = -1, b = -1, c = -1;
  for (let k = 0, count = rows ? rows.length : x.rows; k < count; k++) {
    const d = rows ? rows[k] : k;
    if (weights && weights[d] === 0) continue;
    if (a < 0) a = b, b = c, c = d;
    else {
      addFourRows(x, sums, weights, a, b, c, d);
      a = b = c = -1;
    }
  }
  if (c >= 0) addFourRows(x, sums, weights, -1, a, b, c);
  return gram;
}

/** Adds rows a to d, of which the first three may be -1 for none, to two rows of sums at a time. */
function addFourRows(
  { data, columns }: Matrix,
  sums: Float64Array,
  weights: Float64Array | undefined,
  a: number,
  b: number,
  c: number,
  d: number,
): void {
  const wa = a < 0 ? 0 : weights ? weights[a] : 1, wb = b < 0 ? 0 : weights ? weights[b] : 1;
  const wc = c < 0 ? 0 : weights ? weights[c] : 1, wd = weights ? weights[d] : 1;
  a = (a < 0 ? d : a) * columns | 0, b = (b < 0 ? d : b) * columns | 0;
  c = (c < 0 ? d : c) * columns | 0, d = d * columns | 0;
  if (columns & 1) {
    sums[0] += wa * data[a] * data[a] + wb * data[b] * data[b] + wc * data[c] * data[c] +
      wd * data[d] * data[d];
  }
  for (let i = columns & 1; i < columns; i += 2) {
    const a0 = wa * data[a + i], b0 = wb * data[b + i];
    const c0 = wc * data[c + i], d0 = wd * data[d + i];
    const a1 = wa * data[a + i + 1], b1 = wb * data[b + i + 1];
    const c1 = wc * data[c + i + 1], d1 = wd * data[d + i + 1];
    const row0 = i * columns, row1 = row0 + columns;
    for (let j = 0, end = i + 2; j < end; j++) {
      const aj = data[a + j | 0], bj = data[b + j | 0], cj = data[c + j | 0], dj = data[d + j | 0];
      sums[row0 + j | 0] += (a0 * aj + b0 * bj) + (c0 * cj + d0 * dj);
      sums[row1 + j | 0] += (a1 * aj + b1 * bj) + (c1 * cj + d1 * dj);
    }
  }
}
