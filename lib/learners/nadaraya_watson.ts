import { refuse, requireAllFinite, requirePositive } from "../arguments.ts";
import { type Dataset, requireDataset } from "../datasets/dataset.ts";
import type { Matrix } from "../linalg/matrix.ts";
import type { Learner } from "./learner.ts";

/** Kernel regression: the average of the targets, weighted by a Gaussian of the distance. */
export function nadarayaWatson({ bandwidth }: { bandwidth: number }): Learner {
  requirePositive("set up kernel regression", "bandwidth", bandwidth);

  function predict({ x, y }: Dataset, queries: Matrix): Float64Array {
    const { columns } = x, squares = new Float64Array(y.length);
    if (queries.columns !== columns) {
      refuse("predict", "x.columns", `${columns}, as in training`, queries.columns);
    }
    requireAllFinite("predict", "x.data", queries.data);
    return new Float64Array(queries.rows).map((_, query) => {
      let nearest = Infinity, weights = 0, total = 0;
      for (let i = 0; i < y.length; i++) {
        let square = 0;
        for (let j = 0; j < columns; j++) {
          square += (queries.data[query * columns + j] - x.data[i * columns + j]) ** 2;
        }
        nearest = Math.min(nearest, squares[i] = square);
      }
      for (let i = 0; i < y.length; i++) {
        // Relative to the nearest point's weight, so that they cannot all underflow.
        const weight = Math.exp((nearest - squares[i]) / (2 * bandwidth * bandwidth));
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
