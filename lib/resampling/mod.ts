// Estimators of risk that work with any learner.
export {
  customSplits,
  holdout,
  type HoldoutOptions,
  kFold,
  type KFoldOptions,
  leaveOneOut,
  type MonteCarloOptions,
  monteCarloSplits,
  type Splits,
} from "./splits.ts";
export {
  crossValidate,
  type CrossValidation,
  type CrossValidationOptions,
  type GridOptions,
  type GridSelection,
  selectByGrid,
} from "./cross_validate.ts";
export {
  type Bootstrap,
  bootstrap,
  type BootstrapOptions,
  percentileInterval,
  resample,
} from "./bootstrap.ts";
export {
  type BiasVariance,
  biasVariance,
  type BiasVarianceOptions,
  type Decomposition,
} from "./bias_variance.ts";
export { biasVarianceByDegree } from "./bias_variance_by_degree.ts";
