import {
  biasVarianceByDegree,
  bootstrap,
  chebyshevFeatures,
  crossValidate,
  dataset,
  drawCorners,
  gaussianKernel,
  hingeMinimiser,
  kFold,
  labelBySide,
  leastSquares,
  linspace,
  matrix,
  maximumMargin,
  mean,
  meanLoss,
  monteCarloSplits,
  noisyParabola,
  range,
  row,
  selectByGrid,
  squaredLoss,
  standIn,
  sum,
  svm,
  zeroOneLoss,
} from "@assay/assay";
import type { Job } from "./measure.ts";

const cubic = (x: number): number => ((3 - x) * x - 2) * x + 1;

/** Degrees 0 to 5 on 10,000 training sets, at 201 points. The value is the variance at degree 3. */
const biasVarianceJob: Job = {
  name: "bias-variance",
  // With fewer points the variance is too heavy-tailed for two estimates to agree.
  shape: ({ scale }) => ({ rows: Math.max(20, Math.round(30 * scale)), features: 1 }),
  agreement: 0.1,
  run({ rng, rows }) {
    const grid = linspace(0, 2, { count: 201 });
    const noiseVariance = 0.1, noiseSd = Math.sqrt(noiseVariance);
    const x = new Float64Array(rows), y = new Float64Array(rows), sample = dataset(x, y);
    const byDegree = biasVarianceByDegree(5, {
      draw(rng) {
        for (let i = 0; i < rows; i++) y[i] = rng.normal(cubic(x[i] = rng.uniform(0, 2)), noiseSd);
        return sample;
      },
      truth: dataset(grid, grid.map(cubic)),
      noiseVariance,
      repeats: 10_000,
      rng,
    });
    return byDegree[3].average.variance.estimate;
  },
};

/** A line on 1,000 noisy parabolas, with 1,000 random 9:1 splits each. The value is the mean error. */
const mccvJob: Job = {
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

/** 50 regressions of 30 features, with 200 resamples each. The value is the mean .632 estimate. */
const bootstrapJob: Job = {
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

/** The least hinge loss of polynomials of degrees 1 to 10 in the plane. The value is the last. */
const hingeJob: Job = {
  name: "hinge",
  shape: ({ scale }) => ({ rows: Math.max(10, Math.round(2000 * scale)), features: 2 }),
  input: { file: "dataset2.csv", standIn: (rng, { rows }) => standIn("dataset2").draw(rng, rows) },
  agreement: 1e-6,
  run({ data }) {
    const { x, y } = data!, points = { ...x, data: x.data.map((entry) => 2 * entry - 1) };
    const fits = range(1, 10).map((degree) =>
      hingeMinimiser().fit({ x: chebyshevFeatures(points, degree), y })
    );
    return fits.at(-1)!.loss;
  },
};

/**
 * Separates 20 samples of corners of the cube. The value is the number of training errors left.
 * The peer may stop at any separator, where we go on to the one of widest margin.
 */
const separatorJob: Job = {
  name: "separator",
  shape: ({ scale, features = 50 }) => ({ rows: Math.max(1, Math.round(1000 * scale)), features }),
  agreement: 0,
  run({ rng, rows, features: dimension }) {
    return sum(rng.sample(20, () => {
      const normal = rng.sample(dimension, () => rng.normal());
      const data = labelBySide(drawCorners(rng, { rows, dimension }), normal);
      const separator = maximumMargin({ intercept: false }).fit(data);
      return rows * meanLoss(separator, { data, loss: zeroOneLoss });
    }));
  },
};

/** A Gaussian SVM at five widths, on ten folds in file order. The value is the least error. */
const svmCvJob: Job = {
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

/** The six, in the order of the table. */
export const HEAVY_JOBS: readonly Job[] = [
  biasVarianceJob,
  mccvJob,
  bootstrapJob,
  hingeJob,
  separatorJob,
  svmCvJob,
];
