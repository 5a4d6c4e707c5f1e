// Estimators of risk that work with any learner.
export { customSplits, type Splits } from "./splits.ts";
export { holdout, type HoldoutOptions } from "./holdout.ts";
export { kFold, type KFoldOptions } from "./k_fold.ts";
export { leaveOneOut } from "./leave_one_out.ts";
export { type MonteCarloOptions, monteCarloSplits } from "./monte_carlo_splits.ts";
export {
  crossValidate,
  type CrossValidation,
  type CrossValidationOptions,
} from "./cross_validate.ts";
export { type GridOptions, type GridSelection, selectByGrid } from "./select_by_grid.ts";
export { percentileInterval, resample } from "./resample.ts";
export { type Bootstrap, bootstrap, type BootstrapOptions } from "./bootstrap.ts";
export { biasVariance, type BiasVarianceOptions } from "./bias_variance.ts";
export { biasVarianceByDegree } from "./bias_variance_by_degree.ts";
export type { BiasVariance, Decomposition } from "./decomposition.ts";
