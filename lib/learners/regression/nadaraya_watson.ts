import { refuse, requirePositive } from "../../arguments.ts";
import { type Dataset, requireDataset } from "../../datasets/dataset.ts";
import { type Matrix, matrix, requireMatrix } from "../../linalg/matrix.ts";
import type { Learner } from "../learner.ts";
import { distanceScale } from "../scaled.ts";

/** Kernel regression: the average of the targets, weighted by a Gaussian of the distance. */
export function nadarayaWatson({ bandwidth }: { bandwidth: number }): Learner {
  requirePositive("set up kernel regression", "bandwidth", bandwidth);

  function predict({ x, y }: Dataset, queries: Matrix): Float64Array {
    requireMatrix("predict", queries, x.columns);
    const { columns } = x, squares = new Float64Array(y.length);
    // Data huddled at 0 must not blow up a query that is only a few bandwidths away.
    const scale = Math.min(distanceScale(x), distanceScale(matrix([bandwidth])));
    const width = Math.max(scale * bandwidth, Number.MIN_VALUE);
    return new Float64Array(queries.rows).map((_, query) => {
      let nearest = Infinity, weights = 0, total = 0;
      for (let i = 0; i < y.length; i++) {
        let square = 0;
        for (let j = 0; j < columns; j++) {
          const gap = scale * queries.data[query * columns + j] - scale * x.data[i * columns + j];
          square += gap * gap;
        }
        nearest = Math.min(nearest, squares[i] = square);
      }
      if (nearest === Infinity) refuse("predict", `row ${query}`, "nearer the data", "too far");
      for (let i = 0; i < y.length; i++) {
        // Relative to the nearest point's weight, so that they cannot all underflow.
        const weight = Math.exp((nearest - squares[i]) / width / width / 2);
        weights += weight;
        total += weight * y[i];
      }
      return total / weights;
    });
  }

  return {
    fit(data) {
      requireDataset("fit kernel regression", data);
      return { predict: (queries) => predict(data, queries) };
    },
  };
}
