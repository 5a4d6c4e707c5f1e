// Learning methods, and the losses that judge them.
export type { Learner, Loss, Model, Refitter } from "./learner.ts";
export { hingeLoss, logisticLoss, meanLoss, squaredLoss, zeroOneLoss } from "./losses.ts";
export { nadarayaWatson } from "./regression/nadaraya_watson.ts";
export { featureRanges, fitScaling, scaled, type ScaledModel } from "./scaled.ts";
export {
  leastSquares,
  leverages,
  type LinearFit,
  type RegressionOptions,
  ridge,
} from "./regression/least_squares.ts";
export { nearestNeighbours } from "./regression/nearest_neighbours.ts";
export {
  type PolynomialFit,
  polynomialRegression,
  powers,
} from "./regression/polynomial_regression.ts";
export { chebyshevFeatures, polynomialDimension } from "./linear/chebyshev_features.ts";
export { type HingeFit, hingeMinimiser } from "./linear/hinge_minimiser.ts";
export type { LinearClassifier, LinearClassifierOptions } from "./linear/linear_classifier.ts";
export { type LogisticFit, logisticRegression } from "./linear/logistic_regression.ts";
export { maximumMargin, type Separator } from "./linear/maximum_margin.ts";
export { zeroOneMinimiser } from "./linear/zero_one_minimiser.ts";
export {
  gaussianKernel,
  type Kernel,
  linearKernel,
  polynomialKernel,
  type PolynomialKernelOptions,
} from "./svm/kernels.ts";
export { svm, type SvmModel, type SvmOptions } from "./svm/svm.ts";
export {
  type GaussianSearch,
  gaussianSearch,
  type GaussianSearchOptions,
} from "./svm/gaussian_search.ts";
