// Learning methods, and the losses that judge them.
export type { Learner, Loss, Model, Refitter } from "./learner.ts";
export { hingeLoss, logisticLoss, squaredLoss, zeroOneLoss } from "./losses.ts";
export { meanLoss } from "./mean_loss.ts";
export { nadarayaWatson } from "./nadaraya_watson.ts";
export { featureRanges, fitScaling, scaled, type ScaledModel } from "./scaled.ts";
export { leastSquares, type RegressionOptions, ridge } from "./regression/least_squares.ts";
export type { LinearFit } from "./regression/linear_fit.ts";
export { nearestNeighbours } from "./regression/nearest_neighbours.ts";
export { type PolynomialFit, polynomialRegression } from "./regression/polynomial_regression.ts";
export { powers } from "./regression/powers.ts";
export { leverages } from "./regression/leverages.ts";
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
export { svm, type SvmOptions } from "./svm/svm.ts";
export type { SvmModel } from "./svm/svm_model.ts";
export {
  type GaussianSearch,
  gaussianSearch,
  type GaussianSearchOptions,
} from "./svm/gaussian_search.ts";
