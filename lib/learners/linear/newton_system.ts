import { affineMap } from "../../linalg/affine_map.ts";
import { cholesky, choleskySolve } from "../../linalg/cholesky.ts";
import { type Matrix, zeros } from "../../linalg/matrix.ts";
import { weightedGram } from "../../linalg/weighted_gram.ts";
import { combineRows } from "./products.ts";

/** The equations Z'WZ step = Z' pulls, which a Newton method meets with new weights each round. */
export class NewtonSystem {
  /** Z. */
  readonly rows: Matrix;
  /** The diagonal of W, to be set before `factor`. */
  readonly weights: Float64Array;
  /** One a row, to be set before `solve`. */
  readonly pulls: Float64Array;
  /** The last solution. */
  readonly step: Float64Array;
  /** What that step does to each margin. */
  readonly change: Float64Array;
  readonly #gram: Matrix;
  readonly #factor: Matrix;

  constructor(rows: Matrix) {
    this.weights = new Float64Array(rows.rows);
    this.pulls = new Float64Array(rows.rows);
    this.step = new Float64Array(rows.columns);
    this.change = new Float64Array(rows.rows);
    this.rows = rows;
    this.#gram = zeros(rows.columns, rows.columns);
    this.#factor = zeros(rows.columns, rows.columns);
  }

  /** Factors the system for new weights. False if they have overflowed. */
  factor(): boolean {
    const gram = weightedGram(this.rows, { weights: this.weights, into: this.#gram });
    const { data, columns } = this.#factor;
    // Near the end the weights span many powers of ten. If rounding then breaks the factorisation,
    // a slightly heavier diagonal damps the directions that were lost and leaves the rest alone.
    for (let damping = 1e-16; damping < 1; damping *= 30) {
      data.set(gram.data);
      for (let j = 0; j < columns; j++) data[j * columns + j] *= 1 + damping;
      if (cholesky(this.#factor)) return true;
    }
    return false;
  }

  /** Fills `step` and `change`. */
  solve(): void {
    const { pulls } = this;
    combineRows(this.rows, pulls, this.step, 0, pulls.length);
    choleskySolve(this.#factor, this.step);
    affineMap(this.rows, this.step, 0, this.change);
  }
}
