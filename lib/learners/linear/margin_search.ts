import type { Dataset } from "../../datasets/dataset.ts";
import { affineMap } from "../../linalg/affine_map.ts";
import type { Matrix } from "../../linalg/matrix.ts";

/** The rows that a weight vector serves worst. Without an intercept they are one and the same. */
export type Pair = readonly [number, number];

/**
 * Finds the least margin, among all rows or among a short list of those that were lowest at the
 * last full look. Few rows ever matter, so most of a solver's steps need only the list.
 */
export class MarginSearch {
  /** The least margin found by the last look, under the best intercept. */
  margin = 0;
  /** That intercept, which gives the worst row of each class the same margin. */
  intercept = 0;
  /** The rows that have that margin. */
  worst: Pair = [0, 0];
  readonly #data: Dataset;
  readonly #hasIntercept: boolean;
  readonly #scores: Float64Array;
  readonly #list: Int32Array;
  readonly #length: number;
  readonly #copies: Float64Array;
  #listed: Matrix;

  constructor(data: Dataset, hasIntercept: boolean) {
    const { rows, columns } = data.x;
    this.#data = data;
    this.#hasIntercept = hasIntercept;
    this.#scores = new Float64Array(rows);
    this.#list = new Int32Array(rows);
    this.#length = 10 + 2 * columns;
    this.#copies = new Float64Array(rows > 2 * this.#length ? (2 * this.#length + 2) * columns : 0);
    this.#listed = data.x;
  }

  /** Looks at every row, and lists the lowest unless the rows are few anyway. */
  lookAtAll(weights: Float64Array): void {
    const { x, y } = this.#data, list = this.#list, scores = this.#scores, copies = this.#copies;
    for (let i = 0; i < y.length; i++) list[i] = i;
    this.#listed = x;
    this.lookAtList(weights);
    if (copies.length === 0) return;
    const { intercept, worst } = this, { columns, data } = x;
    for (let i = 0; i < y.length; i++) scores[i] = y[i] * (scores[i] + intercept);
    const cutOff = roughlySmallest(scores, this.#length);
    let rows = 0;
    for (let i = 0; i < y.length; i++) {
      if (scores[i] < cutOff && rows < 2 * this.#length || i === worst[0] || i === worst[1]) {
        for (let j = 0; j < columns; j++) copies[rows * columns + j] = data[i * columns + j];
        list[rows++] = i;
      }
    }
    this.#listed = { rows, columns, data: copies };
  }

  /** Looks at the listed rows only. */
  lookAtList(weights: Float64Array): void {
    const { y } = this.#data, list = this.#list, scores = this.#scores;
    affineMap(this.#listed, weights, 0, scores);
    let positive = Infinity, negative = Infinity, positiveRow = 0, negativeRow = 0;
    for (let k = 0; k < this.#listed.rows; k++) {
      const label = y[list[k]], margin = label * scores[k];
      if (margin < positive && label > 0) {
        positive = margin;
        positiveRow = list[k];
      }
      if (margin < negative && label < 0) {
        negative = margin;
        negativeRow = list[k];
      }
    }
    if (this.#hasIntercept) {
      this.margin = (positive + negative) / 2;
      this.intercept = (negative - positive) / 2;
      this.worst = [positiveRow, negativeRow];
    } else {
      const row = positive < negative ? positiveRow : negativeRow;
      this.margin = Math.min(positive, negative);
      this.worst = [row, row];
    }
  }
}

/** A value with about `rank` others below it, read from an evenly spaced sample. */
function roughlySmallest(values: Float64Array, rank: number): number {
  const stride = Math.ceil(rank / 12), sample = new Float64Array(values.length / stride | 0);
  for (let k = 0; k < sample.length; k++) sample[k] = values[k * stride];
  return sample.sort()[Math.floor(rank / stride)];
}
