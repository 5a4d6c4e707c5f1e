import { refuse, requireInteger } from "../../arguments.ts";
import { type Dataset, requireDataset } from "../../datasets/dataset.ts";
import { type Matrix, requireMatrix } from "../../linalg/matrix.ts";
import { sum } from "../../statistics/summaries.ts";
import type { Learner, Model } from "../learner.ts";
import { withRefitter } from "../refitter.ts";

/**
 * Predicts the mean target of the `k` training rows nearest in Euclidean distance. With labels -1
 * and +1 its sign is their majority vote. Of rows at the same distance, the earlier is the nearer.
 *
 * @example
 * ```ts
 * import { dataset, matrix, nearestNeighbours } from "@assay/assay";
 *
 * const model = nearestNeighbours(2).fit(dataset([0, 1, 5], [10, 20, 90]));
 * console.log(model.predict(matrix([2]))[0]); // 15
 * ```
 */
export function nearestNeighbours(k = 1): Learner {
  requireInteger("set up nearest neighbours", "k", k, 1);
  function refitter(data: Dataset) {
    const kept = new Float64Array(data.y.length).fill(1), search = new Search(data, k);
    return {
      refit(counts: Float64Array, predictions: Float64Array): Model {
        const model = search.model(counts.slice());
        predictions.set(model.predict(data.x));
        return model;
      },
      predictHeldOut(heldOut: Int32Array, predictions: Float64Array): void {
        search.requireRows(kept.length - heldOut.length);
        for (let i = 0; i < heldOut.length; i++) kept[heldOut[i]] = 0;
        for (let i = 0; i < heldOut.length; i++) {
          predictions[i] = search.average(data.x, heldOut[i], kept);
        }
        for (let i = 0; i < heldOut.length; i++) kept[heldOut[i]] = 1;
      },
    };
  }
  function fit(data: Dataset): Model {
    requireDataset("fit nearest neighbours", data);
    return new Search(data, k).model(new Float64Array(data.y.length).fill(1));
  }
  return withRefitter(fit, refitter);
}

/** Scans the training rows, keeping the k nearest so far in order of distance. */
class Search {
  readonly #data: Dataset;
  readonly #distances: Float64Array;
  readonly #targets: Float64Array;

  constructor(data: Dataset, k: number) {
    this.#data = data;
    this.#distances = new Float64Array(k);
    this.#targets = new Float64Array(k);
  }

  requireRows(rows: number): void {
    const k = this.#targets.length;
    if (k > rows) refuse("fit nearest neighbours", "k", `at most the ${rows} training rows`, k);
  }

  model(counts: Float64Array): Model {
    this.requireRows(sum(counts));
    const { columns } = this.#data.x;
    return {
      predict: (x) => {
        requireMatrix("predict", x, columns);
        const predictions = new Float64Array(x.rows);
        for (let i = 0; i < x.rows; i++) predictions[i] = this.average(x, i, counts);
        return predictions;
      },
    };
  }

  average(queries: Matrix, query: number, counts: Float64Array): number {
    const { x: { rows, columns, data }, y } = this.#data, point = queries.data;
    const distances = this.#distances, targets = this.#targets, last = targets.length - 1;
    for (let place = 0; place <= last; place++) distances[place] = Infinity, targets[place] = NaN;
    let farthest = Infinity;
    const start = query * columns, first = point[start];
    for (let row = 0; row < rows; row++) {
      // The first coordinate alone rules out most rows.
      const firstGap = data[row * columns] - first;
      if (firstGap * firstGap >= farthest) continue;
      let distance = 0;
      for (let j = 0; j < columns; j++) {
        const gap = data[row * columns + j] - point[start + j];
        distance += gap * gap;
      }
      for (let copy = 0; distance < farthest && copy < counts[row]; copy++) {
        let place = last;
        for (; place > 0 && distance < distances[place - 1]; place--) {
          distances[place] = distances[place - 1], targets[place] = targets[place - 1];
        }
        distances[place] = distance, targets[place] = y[row];
        farthest = distances[last];
      }
    }
    return sum(targets) / targets.length;
  }
}
