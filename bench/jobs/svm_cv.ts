import {
  gaussianKernel,
  kFold,
  matrix,
  range,
  row,
  selectByGrid,
  standIn,
  svm,
  zeroOneLoss,
} from "@assay/assay";
import type { Job } from "../job.ts";

/** A Gaussian SVM at five widths, on ten folds in file order. The value is the least error. */
export const svmCvJob: Job = {
  name: "svm-cv",
  shape: ({ scale, features = 2 }) => ({
    rows: Math.max(20, Math.round(2000 * scale)),
    features: Math.max(2, features),
  }),
  input: {
    file: "artificial.csv",
    standIn(rng, { rows, features }) {
      const { x, y } = standIn("artificial").draw(rng, rows);
      // Further features are faint noise, so that the same widths still suit the data.
      const noise = () =>
        rng.sample(features - 2, () => rng.uniform(0, 0.05 / Math.sqrt(features)));
      return { x: matrix(range(0, rows - 1).map((i) => [...row(x, i), ...noise()])), y };
    },
  },
  agreement: 0.03,
  run: ({ data, rows }) =>
    selectByGrid([1, 10, 100, 1000, 10000], {
      learner: (gamma) => svm(gaussianKernel(gamma)),
      data: data!,
      splits: kFold(rows, { folds: 10 }),
      loss: zeroOneLoss,
    }).error,
};
