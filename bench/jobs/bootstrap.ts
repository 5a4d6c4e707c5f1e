import { bootstrap, dataset, leastSquares, mean, row, squaredLoss, sum } from "@assay/assay";
import type { Job } from "../job.ts";

/** 50 regressions of 30 features, with 200 resamples each. The value is the mean .632 estimate. */
export const bootstrapJob: Job = {
  name: "bootstrap",
  shape({ scale, features }) {
    // A resample must determine every coefficient, or the peer's solver fails.
    const rows = Math.max(10, Math.round(100 * scale));
    if (features) return { rows: Math.max(rows, 3 * features + 10), features };
    return { rows, features: Math.max(1, Math.min(30, Math.floor((rows - 10) / 3))) };
  },
  agreement: 0.2,
  run({ rng, rows, features: columns }) {
    return mean(rng.sample(50, () => {
      const x = { rows, columns, data: rng.sample(rows * columns, () => rng.normal()) };
      const y = Float64Array.from(
        { length: rows },
        (_, i) => rng.normal(sum(row(x, i).slice(0, 5))),
      );
      const data = dataset(x, y);
      return bootstrap(leastSquares(), { data, loss: squaredLoss, resamples: 200, rng }).point632;
    }));
  },
};
