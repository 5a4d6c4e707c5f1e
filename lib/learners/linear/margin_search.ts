import type { Dataset } from "../../datasets/dataset.ts";
import { multiplyRows } from "./products.ts";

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
  #listed = 0;

  constructor(data: Dataset, hasIntercept: boolean) {
    this.#data = data;
    this.#hasIntercept = hasIntercept;
    this.#scores = new Float64Array(data.x.rows);
    this.#list = new Int32Array(data.x.rows);
  }

  /** Looks at every row, and lists about `length` of the lowest. */
  lookAtAll(weights: Float64Array, length: number): void {
    const { y } = this.#data, list = this.#list, scores = this.#scores;
    for (let i = 0; i < y.length; i++) list[i] = i;
    this.#listed = y.length;
    this.lookAtList(weights);
    if (y.length <= 2 * length) return;
    // The cut-off is read from an evenly spaced sample, which is far cheaper than a full sort.
    const stride = Math.ceil(length / 12), { intercept, worst } = this;
    const sample = new Float64Array(Math.floor(y.length / stride));
    for (let k = 0; k < sample.length; k++) {
      sample[k] = y[k * stride] * (scores[k * stride] + intercept);
    }
    const cutOff = sample.sort()[Math.floor(length / stride)];
    let listed = 0;
    for (let i = 0; i < y.length; i++) {
      const low = y[i] * (scores[i] + intercept) < cutOff;
      if (low || i === worst[0] || i === worst[1]) list[listed++] = i;
    }
    this.#listed = listed;
  }

  /** Looks at the listed rows only. */
  lookAtList(weights: Float64Array): void {
    const { x, y } = this.#data, list = this.#list, scores = this.#scores;
    multiplyRows(x, weights, scores, this.#listed, list);
    let positive = Infinity, negative = Infinity, positiveRow = 0, negativeRow = 0;
    for (let k = 0; k < this.#listed; k++) {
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
