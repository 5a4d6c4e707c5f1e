import {
  crossValidate,
  leastSquares,
  mean,
  monteCarloSplits,
  noisyParabola,
  squaredLoss,
} from "@assay/assay";
import type { Job } from "../job.ts";

/** A line on 1,000 noisy parabolas, with 1,000 random 9:1 splits each. The value is the mean error. */
export const mccvJob: Job = {
  name: "mccv",
  shape: ({ scale }) => ({ rows: Math.max(10, Math.round(100 * scale)), features: 1 }),
  agreement: 0.1,
  run({ rng, rows }) {
    const testRows = Math.ceil(rows / 10), parabola = noisyParabola(0.1);
    return mean(rng.sample(1000, () => {
      const data = parabola.draw(rng, rows);
      const splits = monteCarloSplits(rows, { repeats: 1000, testRows, rng });
      return crossValidate(leastSquares(), { data, splits, loss: squaredLoss }).error;
    }));
  },
};
