import { affineMap } from "../../linalg/affine_map.ts";
import { backSolve, cholesky, choleskySolve, forwardSolve } from "../../linalg/cholesky.ts";
import { type Matrix, row } from "../../linalg/matrix.ts";
import { weightedGram } from "../../linalg/weighted_gram.ts";
import { combineRows } from "./products.ts";

/** One factor is accurate enough while each pivot keeps this share of its diagonal entry. */
const SOUND = 1e-6;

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
  /** Z in the basis that `#factor` belongs to, and the factor that leads there, if any. */
  #rebased: Matrix;
  #first?: Matrix;
  #factor?: Matrix;

  constructor(rows: Matrix) {
    this.rows = this.#rebased = rows;
    this.weights = new Float64Array(rows.rows);
    this.pulls = new Float64Array(rows.rows);
    this.step = new Float64Array(rows.columns);
    this.change = new Float64Array(rows.rows);
  }

  /** Factors the system for new weights. False if they have overflowed. */
  factor(): boolean {
    const { rows, weights } = this, gram = weightedGram(rows, { weights });
    this.#rebased = rows;
    this.#first = undefined;
    this.#factor = factorOf(gram, { damping: 0, share: SOUND });
    if (this.#factor) return true;
    // Forming Z'WZ has squared a large condition number. Its rough factor still gives a basis in
    // which the rows are well conditioned, so a second factor there recovers the lost digits.
    const first = this.#first = dampedFactor(gram);
    if (!first) return false;
    this.#rebased = { ...rows, data: rows.data.slice() };
    for (let i = 0; i < rows.rows; i++) forwardSolve(first, row(this.#rebased, i));
    this.#factor = dampedFactor(weightedGram(this.#rebased, { weights }));
    return this.#factor !== undefined;
  }

  /** Fills `step` and `change`. */
  solve(): void {
    const { pulls, step } = this;
    combineRows(this.#rebased, pulls, step, 0, pulls.length);
    choleskySolve(this.#factor!, step);
    affineMap(this.#rebased, step, 0, this.change);
    if (this.#first) backSolve(this.#first, step);
  }
}

/** The factor of the matrix with its diagonal made just heavy enough to have one. */
function dampedFactor(gram: Matrix): Matrix | undefined {
  for (let damping = 1e-15; damping < 1; damping *= 30) {
    const factor = factorOf(gram, { damping, share: 0 });
    if (factor) return factor;
  }
}

function factorOf(
  { rows, columns, data }: Matrix,
  { damping, share }: { damping: number; share: number },
): Matrix | undefined {
  const factor = { rows, columns, data: data.slice() }, floors = new Float64Array(rows);
  for (let j = 0; j < rows; j++) floors[j] = share * (factor.data[j * columns + j] *= 1 + damping);
  return cholesky(factor, rows, floors) ? factor : undefined;
}
