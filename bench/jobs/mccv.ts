import {
  crossValidate,
  dataset,
  leastSquares,
  mean,
  monteCarloSplits,
  squaredLoss,
} from "@assay/assay";
import type { Job } from "../job.ts";

/** A line on 1,000 noisy parabolas, with 1,000 random 9:1 splits each. The value is the mean error. */
export const mccvJob: Job = {
  name: "mccv",
  shape: ({ scale }) => ({ rows: Math.max(10, Math.round(100 * scale)), features: 1 }),
  agreement: 0.1,
  run({ rng, rows }) {
    const testRows = Math.ceil(rows / 10);
    return mean(rng.sample(1000, () => {
      const x = rng.sample(rows, () => rng.uniform());
      const data = dataset(x, x.map((value) => rng.normal(value * value, 0.1)));
      const splits = monteCarloSplits(rows, { repeats: 1000, testRows, rng });
      return crossValidate(leastSquares(), { data, splits, loss: squaredLoss }).error;
    }));
  },
};
