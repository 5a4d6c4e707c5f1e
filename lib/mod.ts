// The library's public face.
export { InputError } from "./input_error.ts";
export { SolverError } from "./solver_error.ts";
export { Random } from "./random/random.ts";
export { column, type Matrix, matrix, type MatrixLike, row, zeros } from "./linalg/matrix.ts";
export { type Dataset, dataset, selectRows } from "./datasets/dataset.ts";
export type { DataFile } from "./datasets/data_file.ts";
export {
  type Estimate,
  estimateMean,
  estimateVariance,
  mean,
  quantiles,
  skewness,
  sum,
  variance,
} from "./statistics/summaries.ts";
export { leastBy, linspace, range } from "./statistics/sequences.ts";
export * from "./distributions/mod.ts";
export { gaussLegendre, type QuadratureRule } from "./calculus/gauss_legendre.ts";
export { integrate, type IntegrateOptions } from "./calculus/integrate.ts";
export {
  chebyshevBound,
  chernoffBound,
  hoeffdingBound,
  hoeffdingSize,
  markovBound,
} from "./bounds/concentration.ts";
export { type HoldoutRule, holdoutSize, type HoldoutSizeOptions } from "./bounds/holdout_size.ts";
export {
  blumerSize,
  growthFunctionSize,
  type LearningGoal,
  scenarioSize,
  vcDeviation,
  type VcDeviationOptions,
} from "./bounds/vc_bounds.ts";
export { searchSampleSize, type SizeSearchOptions } from "./bounds/sample_size_search.ts";
export * from "./resampling/mod.ts";
export * from "./datasets/mod.ts";
export * from "./learners/mod.ts";
export * from "./problems/mod.ts";
