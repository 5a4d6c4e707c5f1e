import { affineMap } from "../../linalg/affine_map.ts";
import { cholesky, choleskySolve } from "../../linalg/cholesky.ts";
import { type Matrix, zeros } from "../../linalg/matrix.ts";
import { weightedGram } from "../../linalg/weighted_gram.ts";
import { LEAST_PIVOT } from "./normal_equations.ts";

/**
 * Least squares in another basis: the unknowns are the misses at p chosen rows, the anchors. Those
 * rows become unit vectors, so they add to a Gram matrix on its diagonal alone. With 100 rows and
 * 31 coefficients that saves a third of every refit's largest cost.
 */
export class AnchoredDesign {
  /** The design with its targets last, above p unit rows, which keep track of the coefficients. */
  readonly #stack: Matrix;
  readonly #anchors: Int32Array;
  readonly #others: Int32Array;
  readonly #gram: Matrix;
  readonly #floors: Float64Array;
  readonly #unknowns: Float64Array;
  readonly #image: Float64Array;
  /** After `solve`: each row's prediction less its target. */
  readonly misses: Float64Array;
  /** After `solve`: one coefficient for each column of the design. */
  readonly coefficients: Float64Array;

  /** The last column holds the targets, and the others must be of full rank. */
  constructor({ rows, columns, data }: Matrix) {
    const size = columns - 1, stack = this.#stack = zeros(rows + size, columns);
    stack.data.set(data);
    for (let j = 0; j < size; j++) stack.data[(rows + j) * columns + j] = 1;
    this.#anchors = new Int32Array(size).map((_, j) => eliminate(stack, j, rows));
    const isAnchor = new Set(this.#anchors);
    this.#others = new Int32Array(rows).map((_, i) => i).filter((i) => !isAnchor.has(i));
    this.#gram = zeros(columns, columns);
    this.#floors = new Float64Array(size);
    this.#unknowns = new Float64Array(columns).fill(-1);
    this.#image = new Float64Array(rows + size);
    this.misses = this.#image.subarray(0, rows);
    this.coefficients = this.#image.subarray(rows);
  }

  /** Fits with row i counted `counts[i]` times. False if the answer cannot be trusted. */
  solve(counts: Float64Array): boolean {
    const gram = weightedGram(this.#stack, {
      weights: counts,
      rows: this.#others,
      into: this.#gram,
    });
    const { columns, data } = gram, size = columns - 1, unknowns = this.#unknowns;
    for (let j = 0; j < size; j++) {
      // Entries are of order 1 here, so a far smaller column is rounding error.
      this.#floors[j] = LEAST_PIVOT * (1 + (data[j * columns + j] += counts[this.#anchors[j]]));
      unknowns[j] = data[size * columns + j];
    }
    if (!cholesky(gram, size, this.#floors)) return false;
    choleskySolve(gram, unknowns, size);
    affineMap(this.#stack, unknowns, 0, this.#image);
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
