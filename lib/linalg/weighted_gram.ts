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

const TILE = 2;
/** The rows that wait to be added: where each starts, and its weight. */
const starts = new Int32Array(4), factors = new Float64Array(4);

/**
 * The lower triangle of X'WX: the sum, over the rows x, of weight times x x'. Entries above the
 * diagonal mean nothing. Rows of weight 0 cost nothing.
 */
export function weightedGram(x: Matrix, { weights, rows, into }: GramOptions = {}): Matrix {
  const { columns } = x, gram = into ?? zeros(columns, columns), sums = gram.data.fill(0);
  let waiting = 0;
  for (let k = 0, count = rows ? rows.length : x.rows; k < count; k++) {
    const row = rows ? rows[k] : k;
    starts[waiting] = row * columns;
    factors[waiting] = weights ? weights[row] : 1;
    if (factors[waiting] !== 0 && ++waiting === 4) {
      addFourRows(x, sums);
      waiting = 0;
    }
  }
  if (waiting > 0) {
    for (; waiting < 4; waiting++) starts[waiting] = starts[0], factors[waiting] = 0;
    addFourRows(x, sums);
  }
  return gram;
}

/**
 * Adds rows a, b, c and d to the lower triangle, a tile of its rows at a time, so that each load
 * serves several products. The sums stay in memory: V8 spills any that a loop carries, and waits.
 * `| 0` spares the overflow check on an index.
 */
function addFourRows({ data, columns }: Matrix, sums: Float64Array): void {
  const a = starts[0], b = starts[1], c = starts[2], d = starts[3];
  const wa = factors[0], wb = factors[1], wc = factors[2], wd = factors[3];
  let i = 0;
  for (; i < columns % TILE; i++) {
    const a0 = wa * data[a + i],
      b0 = wb * data[b + i],
      c0 = wc * data[c + i],
      d0 = wd * data[d + i];
    for (let j = 0; j <= i; j++) {
      sums[i * columns + j] += a0 * data[a + j] + b0 * data[b + j] + c0 * data[c + j] +
        d0 * data[d + j];
    }
  }
  for (; i < columns; i += TILE) {
    const a0 = wa * data[a + i], b0 = wb * data[b + i];
    const c0 = wc * data[c + i], d0 = wd * data[d + i];
    const a1 = wa * data[a + i + 1], b1 = wb * data[b + i + 1];
    const c1 = wc * data[c + i + 1], d1 = wd * data[d + i + 1];
    const row0 = i * columns, row1 = row0 + columns;
    for (let j = 0, end = i + TILE; j < end; j++) {
      const aj = data[a + j | 0], bj = data[b + j | 0], cj = data[c + j | 0], dj = data[d + j | 0];
      sums[row0 + j | 0] += (a0 * aj + b0 * bj) + (c0 * cj + d0 * dj);
      sums[row1 + j | 0] += (a1 * aj + b1 * bj) + (c1 * cj + d1 * dj);
    }
  }
}
