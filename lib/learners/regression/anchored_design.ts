import { affineMap } from "../../linalg/affine_map.ts";
import { cholesky, choleskySolve } from "../../linalg/cholesky.ts";
import { type Matrix, row, zeros } from "../../linalg/matrix.ts";
import { weightedGram } from "../../linalg/weighted_gram.ts";
import { LEAST_PIVOT } from "./normal_equations.ts";

/**
 * Least squares in another basis: the unknowns are the misses at p chosen rows, the anchors. Those
 * rows become unit vectors, so they add to a Gram matrix on its diagonal alone. With 100 rows and
 * 31 coefficients that saves a third of every refit's largest cost.
 */
export class AnchoredDesign {
  /** After `solve`: one coefficient for each column of the design. */
  readonly coefficients: Float64Array;
  /** After `solve`: each row's prediction less its target. */
  readonly misses: Float64Array;
  /** The design, where each anchor's row has given way to the one that yields a coefficient. */
  readonly #rebased: Matrix;
  readonly #anchors: Int32Array;
  readonly #others: Int32Array;
  readonly #gram: Matrix;
  readonly #floors: Float64Array;
  /** The last entry stays -1, which subtracts the targets. */
  readonly #unknowns: Float64Array;

  /** The last column holds the targets, and the others must be of full rank. */
  constructor({ rows, columns, data }: Matrix) {
    // Unit rows below the design keep track of how its columns are combined.
    const size = columns - 1, stack = zeros(rows + size, columns);
    stack.data.set(data);
    for (let j = 0; j < size; j++) stack.data[(rows + j) * columns + j] = 1;
    this.#anchors = new Int32Array(size).map((_, j) => eliminate(stack, j, rows));
    this.#anchors.forEach((anchor, j) => stack.data.set(row(stack, rows + j), anchor * columns));
    this.#rebased = { rows, columns, data: stack.data.subarray(0, rows * columns) };
    const anchors = new Set(this.#anchors);
    this.#others = new Int32Array(rows).map((_, i) => i).filter((i) => !anchors.has(i));
    this.#gram = zeros(columns, columns);
    this.#floors = new Float64Array(size);
    this.#unknowns = new Float64Array(columns).fill(-1);
    this.coefficients = new Float64Array(size);
    this.misses = new Float64Array(rows);
  }

  /** Fits with row i counted `counts[i]` times. False if the answer cannot be trusted. */
  solve(counts: Float64Array): boolean {
    const { coefficients, misses } = this, anchors = this.#anchors, unknowns = this.#unknowns;
    const gram = this.#gram, { columns, data } = gram, size = columns - 1;
    weightedGram(this.#rebased, { weights: counts, rows: this.#others, into: gram });
    for (let j = 0; j < size; j++) {
      // Entries are of order 1 here, so a far smaller column is rounding error.
      this.#floors[j] = LEAST_PIVOT * (1 + (data[j * columns + j] += counts[anchors[j]]));
      unknowns[j] = data[size * columns + j];
    }
    if (!cholesky(gram, size, this.#floors)) return false;
    choleskySolve(gram, unknowns, size);
    affineMap(this.#rebased, unknowns, 0, misses);
    for (let j = 0; j < size; j++) {
      coefficients[j] = misses[anchors[j]];
      misses[anchors[j]] = unknowns[j];
    }
    return true;
  }
}

/** Picks the row with the largest entry in column j, and combines columns to make it a unit row. */
function eliminate({ columns, data }: Matrix, j: number, candidates: number): number {
  let anchor = 0;
  for (let i = 1; i < candidates; i++) {
    if (Math.abs(data[i * columns + j]) > Math.abs(data[anchor * columns + j])) anchor = i;
  }
  const pivotRow = data.slice(anchor * columns, (anchor + 1) * columns);
  for (let start = 0; start < data.length; start += columns) {
    const share = data[start + j] / pivotRow[j];
    if (share === 0) continue;
    for (let k = 0; k < columns; k++) data[start + k | 0] -= share * pivotRow[k];
    data[start + j] = share;
  }
  return anchor;
}
