import type { Dataset } from "../../datasets/dataset.ts";
import { backSolve, cholesky, choleskySolve, forwardSolve } from "../../linalg/cholesky.ts";
import { column, type Matrix, row, transpose, zeros } from "../../linalg/matrix.ts";
import { affineMap, combineRows, norm, weightedGram } from "../../linalg/products.ts";
import { spanOf } from "../../linalg/qr.ts";
import { type LinearClassifier, linearClassifier, recentre } from "./linear_classifier.ts";

/** A data set in the form that solvers want: the margins are `rows` times the coefficients. */
export interface SignedRows {
  /** Each row times its label, in a basis whose columns are far from dependent. */
  readonly rows: Matrix;
  /** Their Gram matrix, if it is at hand. */
  readonly gram?: Matrix;
  /** The classifier that has these coefficients in that basis. */
  classifier(coefficients: Float64Array): LinearClassifier;
}

/** Columns are used as they come if the earlier ones leave this share of each unexplained. */
const DISTINCT = 1e-4;
/** A column that the others explain to within this share of its length repeats them. */
const REPEATED = 1e-13;

/** Folds the labels and the intercept into the rows, and changes basis if that is needed. */
export function signedRows(data: Dataset, hasIntercept: boolean): SignedRows {
  const centred = hasIntercept ? recentre(data.x) : undefined;
  const { x } = centred ?? data, { y } = data;
  const width = Number(hasIntercept) + x.columns;
  const signed = zeros(x.rows, width);
  for (let i = 0, from = 0, to = 0; i < x.rows; i++) {
    if (hasIntercept) signed.data[to++] = y[i];
    for (let j = 0; j < x.columns; j++) signed.data[to++] = y[i] * x.data[from++];
  }
  const classifier = (all: Float64Array) =>
    centred?.classifier(all.slice(1), all[0]) ?? linearClassifier(all.slice(), 0);

  const gram = weightedGram(signed);
  if (factorOf(gram, { damping: 0, share: DISTINCT, least: 1e-200 })) {
    return { rows: signed, gram, classifier };
  }

  // One huge row must not hide the rest, so the basis is orthonormal for rows of one size.
  const vectors = transpose(signed), sizes = rowSizes(signed);
  const lengths = Array.from({ length: width }, (_, j) => {
    // A column still carries the rounding error of its size before it was centred.
    const entries = row(vectors, j), offset = Math.abs(centred?.origin[j - 1] ?? 0);
    const length = norm(entries.map((entry, i) => (Math.abs(entry) + offset) / sizes[i]));
    for (let i = 0; i < x.rows; i++) entries[i] /= sizes[i];
    return length;
  });
  const { chosen, triangle } = spanOf(vectors, REPEATED, lengths);
  const rows = zeros(x.rows, chosen.length);
  for (let i = 0; i < x.rows; i++) {
    const entries = row(rows, i);
    chosen.forEach((j, k) => entries[k] = signed.data[i * width + j]);
    forwardSolve(triangle, entries);
  }
  return {
    rows,
    classifier(coefficients: Float64Array): LinearClassifier {
      const all = new Float64Array(width), solved = coefficients.slice();
      backSolve(triangle, solved);
      chosen.forEach((j, k) => all[j] = solved[k]);
      return classifier(all);
    },
  };
}

/** Each row's largest entry, in units of its column's median. */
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
  factor(gram: Matrix = weightedGram(this.rows, { weights: this.weights })): boolean {
    const { rows, weights } = this;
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
    combineRows(this.#rebased, pulls, step);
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
  { damping, share, least = 0 }: { damping: number; share: number; least?: number },
): Matrix | undefined {
  const factor = { rows, columns, data: data.slice() }, floors = new Float64Array(rows);
  for (let j = 0; j < rows; j++) {
    floors[j] = least + share * (factor.data[j * columns + j] *= 1 + damping);
  }
  return cholesky(factor, rows, floors) ? factor : undefined;
}
