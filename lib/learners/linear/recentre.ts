import { type Matrix, zeros } from "../../linalg/matrix.ts";
import { type LinearClassifier, linearClassifier } from "./linear_classifier.ts";
import { dot } from "./products.ts";

/** Rows measured from a new origin, which a free intercept makes up for. */
export interface Recentred {
  /** The new origin. */
  readonly origin: Float64Array;
  /** The rows less that origin. */
  readonly x: Matrix;
  /** The classifier of the original rows that has these weights and this score at the origin. */
  classifier(weights: Float64Array, score: number): LinearClassifier;
}

/**
 * Removes the common offset of each column, which would otherwise swamp the margins. The origin is
 * the median of a few rows: unlike a mean it ignores outliers and keeps whole numbers whole.
 */
export function recentre({ rows, columns, data }: Matrix): Recentred {
  const sample = new Float64Array(Math.min(rows, 15)), stride = Math.floor(rows / sample.length);
  const origin = new Float64Array(columns), x = zeros(rows, columns);
  for (let j = 0; j < columns; j++) {
    for (let k = 0; k < sample.length; k++) sample[k] = data[k * stride * columns + j];
    origin[j] = sample.sort()[sample.length >> 1];
  }
  for (let start = 0; start < data.length; start += columns) {
    for (let j = 0; j < columns; j++) x.data[start + j] = data[start + j] - origin[j];
  }
  return {
    origin,
    x,
    classifier: (weights, score) => linearClassifier(weights, score - dot(weights, origin)),
  };
}
