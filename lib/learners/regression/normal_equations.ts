import type { Dataset } from "../../datasets/dataset.ts";
import { cholesky, choleskySolve } from "../../linalg/cholesky.ts";
import type { Matrix } from "../../linalg/matrix.ts";
import { weightedGram } from "../../linalg/weighted_gram.ts";
import { workspace } from "../../linalg/workspace.ts";
import { type LinearFit, linearFit, type LinearProblem } from "./linear_fit.ts";

/** The least share of a column that earlier ones may leave unexplained: six digits lost of 16. */
export const LEAST_PIVOT = 1e-6;
/** A column whose variance is a smaller share of its squared mean may be all rounding error. */
const LEAST_SPREAD = 1e-22;

/**
 * The fast route to least squares and ridge: centre, form the Gram matrix, and factor it. That
 * squares the condition number, so each method declines when the answer would lose too many digits.
 */
export class NormalEquations {
  /** One row an example: 1 if there is an intercept, then the centred x, then the centred y. */
  readonly design: Matrix;
  /** What was subtracted from each column of the design. */
  readonly centres: Float64Array;
  readonly #lambda: number;
  readonly #firstSlope: number;
  readonly #gram: Matrix;
  readonly #floors: Float64Array;
  readonly #solution: Float64Array;
  #wholeGram?: Float64Array;

  constructor({ x, y }: Dataset, { lambda, intercept }: LinearProblem) {
    const { rows, columns, data } = x, first = intercept ? 1 : 0, last = first + columns;
    this.#lambda = lambda;
    this.#firstSlope = first;
    const width = last + 1, design = workspace(rows * width);
    this.#gram = { rows: width, columns: width, data: workspace(width * width) };
    this.design = { rows, columns: width, data: design };
    this.#floors = new Float64Array(last);
    this.#solution = new Float64Array(last);
    const centres = this.centres = new Float64Array(width);
    if (intercept) {
      for (let i = 0; i < rows; i++) {
        for (let j = 0; j < columns; j++) centres[1 + j] += data[i * columns + j];
        centres[last] += y[i];
      }
      for (let j = 1; j <= last; j++) centres[j] /= rows;
    }
    for (let i = 0, next = 0; i < rows; i++) {
      if (intercept) design[next++] = 1;
      for (let j = 0; j < columns; j++) design[next++] = data[i * columns + j] - centres[first + j];
      design[next++] = y[i] - centres[last];
    }
  }

  /** The Gram matrix of all rows. */
  get wholeGram(): Float64Array {
    const into = this.#gram;
    return this.#wholeGram ??=
      weightedGram(this.design, { into: { ...into, data: workspace(into.data.length) } }).data;
  }

  /** The fit with row i counted `counts[i]` times, or undefined if it cannot be trusted. */
  fit(counts?: Float64Array): LinearFit | undefined {
    weightedGram(this.design, { weights: counts, into: this.#gram });
    return this.#solve(this.#gram.data) ? this.uncentre(this.#solution) : undefined;
  }

  /** The fit whose coefficients for the columns of the design are `solution`. */
  uncentre(solution: Float64Array): LinearFit {
    const { centres } = this, first = this.#firstSlope;
    let intercept = first ? solution[0] + centres[solution.length] : 0;
    const slopes = new Float64Array(solution.length - first);
    for (let j = first; j < solution.length; j++) {
      intercept -= (slopes[j - first] = solution[j]) * centres[j];
    }
    return linearFit(intercept, slopes, solution.length);
  }

  /** Predicts some rows from the others, by taking them out of the Gram matrix. False if declined. */
  predictHeldOut(heldOut: Int32Array, predictions: Float64Array): boolean {
    const { columns, data } = this.design, solution = this.#solution;
    const whole = this.wholeGram;
    const gram = weightedGram(this.design, { rows: heldOut, into: this.#gram }).data;
    for (let k = 0; k < gram.length; k++) gram[k] = whole[k] - gram[k];
    // The subtraction's rounding error is at the scale of the whole, however little is left.
    if (!this.#solve(whole)) return false;
    for (let k = 0; k < heldOut.length; k++) {
      let sum = this.centres[columns - 1];
      for (let j = 0; j < columns - 1; j++) sum += data[heldOut[k] * columns + j] * solution[j];
      predictions[k] = sum;
    }
    return true;
  }

  /** The least squared pivot to trust for a column, given its sum of squares. */
  floor(column: number, squares: number): number {
    const centre = this.centres[column];
    return LEAST_PIVOT * squares + LEAST_SPREAD * this.design.rows * centre * centre;
  }

  #solve(scale: Float64Array): boolean {
    const { columns, data } = this.#gram, size = columns - 1, solution = this.#solution;
    for (let j = 0; j < size; j++) {
      this.#floors[j] = this.floor(j, scale[j * columns + j]);
      if (j >= this.#firstSlope) data[j * columns + j] += this.#lambda;
      solution[j] = data[size * columns + j];
    }
    if (!cholesky(this.#gram, size, this.#floors)) return false;
    choleskySolve(this.#gram, solution);
    return true;
  }
}
