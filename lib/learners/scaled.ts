import { requireInteger } from "../arguments.ts";
import { type Dataset, requireDataset } from "../datasets/dataset.ts";
import { column, type Matrix, requireMatrix, zeros } from "../linalg/matrix.ts";
import type { Learner, Model, Refitter } from "./learner.ts";
import { repeatRows, withRefitter } from "./refitter.ts";

/** A model that was fitted to scaled features, and takes them unscaled. */
export interface ScaledModel<Fitted extends Model> extends Model {
  /** The model itself, which works in scaled units. */
  readonly inner: Fitted;
}

/** The least and the greatest value of each column. */
export function featureRanges({ rows, columns, data }: Matrix): [low: number, high: number][] {
  return Array.from({ length: columns }, (_, j) => {
    let low = Infinity, high = -Infinity;
    for (let i = 0; i < rows; i++) {
      low = Math.min(low, data[i * columns + j]);
      high = Math.max(high, data[i * columns + j]);
    }
    return [low, high];
  });
}

/**
 * A power of two that takes the largest entry to about 1e90. Scaled by it, which is exact, the
 * squared distances between rows neither overflow nor vanish.
 */
export function distanceScale({ data }: Matrix): number {
  let largest = 0;
  for (let k = 0; k < data.length; k++) largest = Math.max(largest, Math.abs(data[k]));
  return 2 ** Math.min(1000, 300 - Math.ceil(Math.log2(largest || 1)));
}

/** The map that takes each column of `training` onto [-1, 1], and a constant one to 0. */
export function fitScaling(training: Matrix): (x: Matrix) => Matrix {
  requireMatrix("scale features", training);
  requireInteger("scale features", "x.rows", training.rows, 1);
  const ranges = featureRanges(training);
  return (x) => {
    requireMatrix("scale features", x, ranges.length);
    const { rows, columns, data } = x, result = zeros(rows, columns);
    ranges.forEach(([low, high], j) => {
      if (low === high) return;
      // Halving first keeps the widest ranges from overflowing.
      const middle = low / 2 + high / 2, radius = high / 2 - low / 2;
      for (let k = j; k < data.length; k += columns) result.data[k] = (data[k] - middle) / radius;
    });
    return result;
  };
}

/**
 * The learner that first scales each feature to [-1, 1]. The scaling is part of the fit, so under
 * cross-validation it never sees a held-out row.
 *
 * @example
 * ```ts
 * import { dataset, type Learner, matrix, scaled } from "@assay/assay";
 *
 * const echo: Learner = { fit: () => ({ predict: (x) => x.data }) };
 * const model = scaled(echo).fit(dataset([100, 300], [-1, 1]));
 * console.log(model.predict(matrix([200, 400]))); // [0, 2]
 * ```
 */
export function scaled<Fitted extends Model>(
  learner: Learner<Fitted>,
): Learner<ScaledModel<Fitted>> {
  const wrap = (inner: Fitted, scale: (x: Matrix) => Matrix) => ({
    inner,
    predict: (x: Matrix) => inner.predict(scale(x)),
  });

  function fit(data: Dataset): ScaledModel<Fitted> {
    requireDataset("scale features", data);
    const scale = fitScaling(data.x);
    return wrap(learner.fit({ x: scale(data.x), y: data.y }), scale);
  }

  // Most folds keep every extreme. Their scaling is that of all rows, so they can share work.
  return !learner.refitter ? { fit } : withRefitter(fit, (data, plain) => {
    const scale = fitScaling(data.x), ranges = featureRanges(data.x).flat();
    let inner: Refitter<Fitted> | undefined;
    const shared = () => inner ??= learner.refitter!({ x: scale(data.x), y: data.y });
    const holders = new Set(ranges.map((end, k) => column(data.x, k >> 1).indexOf(end)));
    function refit(counts: Float64Array, predictions: Float64Array): ScaledModel<Fitted> {
      const kept = featureRanges(repeatRows(data, counts).x).flat();
      if (kept.some((end, k) => end !== ranges[k])) return plain.refit(counts, predictions);
      return wrap(shared().refit(counts, predictions), scale);
    }
    function predictHeldOut(heldOut: Int32Array, predictions: Float64Array): void {
      if (!heldOut.some((row) => holders.has(row)) && shared().predictHeldOut) {
        return shared().predictHeldOut!(heldOut, predictions);
      }
      const counts = data.y.map(() => 1), all = counts.slice();
      for (const row of heldOut) counts[row] = 0;
      refit(counts, all);
      heldOut.forEach((row, k) => predictions[k] = all[row]);
    }
    return { refit, predictHeldOut };
  });
}
