import { type Matrix, zeros } from "./matrix.ts";

/** Which rows enter a Gram matrix, how heavily, and where it goes. */
export interface GramOptions {
  /** One weight of at least 0 for each row of the matrix. All 1 by default. */
  readonly weights?: Float64Array;
  /** The rows to sum over. All of them by default. */
  readonly rows?: Int32Array;
  /** A square matrix to overwrite, which saves allocating one. */
  readonly into?: Matrix;
}

const TILE = 4;
/** Rows are copied here a few at a time, so that the passes over them stay in the cache. */
let panel = new Float64Array(4096);
let totals = new Float64Array(0);

/** X'WX: the sum, over the rows x, of weight times x x'. Rows of weight 0 cost nothing. */
export function weightedGram(x: Matrix, { weights, rows, into }: GramOptions = {}): Matrix {
  const { columns, data } = x;
  const width = Math.ceil(columns / TILE) * TILE;
  if (panel.length < 64 * width) panel = new Float64Array(64 * width);
  if (totals.length < width * width) totals = new Float64Array(width * width);
  const packed = panel, sums = totals.fill(0, 0, width * width);
  let end = 0;
  for (let k = 0, count = rows ? rows.length : x.rows; k < count; k++) {
    const row = rows ? rows[k] : k;
    const root = weights ? Math.sqrt(weights[row]) : 1;
    if (root === 0) continue;
    if (end + width > packed.length) {
      addPanel(packed, end, width, sums);
      end = 0;
    }
    for (let j = 0, start = row * columns; j < columns; j++) {
      packed[end + j] = root * data[start + j];
    }
    end += width;
  }
  addPanel(packed, end, width, sums);
  const gram = into ?? zeros(columns, columns), entries = gram.data;
  for (let i = 0; i < columns; i++) {
    for (let j = 0; j <= i; j++) {
      entries[i * columns + j] = entries[j * columns + i] = sums[i * width + j];
    }
  }
  return gram;
}

/** Adds the panel's lower triangle, in tiles of 2 by 4 whose sums stay in registers. */
function addPanel(packed: Float64Array, end: number, width: number, sums: Float64Array): void {
  for (let i = 0; i < width; i += 2) {
    for (let j = 0; j <= i; j += TILE) {
      let s00 = 0, s01 = 0, s02 = 0, s03 = 0, s10 = 0, s11 = 0, s12 = 0, s13 = 0;
      for (let a = i, b = j; a < end; a += width, b += width) {
        const a0 = packed[a], a1 = packed[a + 1];
        const b0 = packed[b], b1 = packed[b + 1], b2 = packed[b + 2], b3 = packed[b + 3];
        s00 += a0 * b0, s01 += a0 * b1, s02 += a0 * b2, s03 += a0 * b3;
        s10 += a1 * b0, s11 += a1 * b1, s12 += a1 * b2, s13 += a1 * b3;
      }
      const top = i * width + j, low = top + width;
      sums[top] += s00, sums[top + 1] += s01, sums[top + 2] += s02, sums[top + 3] += s03;
      sums[low] += s10, sums[low + 1] += s11, sums[low + 2] += s12, sums[low + 3] += s13;
    }
  }
}
