// Linear classifiers, and the features and data that they are tried on.
export { drawCorners, labelBySide } from "./cube_corners.ts";
export { chebyshevFeatures, polynomialDimension } from "./chebyshev_features.ts";
export { type HingeFit, hingeMinimiser } from "./hinge_minimiser.ts";
export type { LinearClassifier, LinearClassifierOptions } from "./linear_classifier.ts";
export { type LogisticFit, logisticRegression } from "./logistic_regression.ts";
export { maximumMargin, type Separator } from "./maximum_margin.ts";
export { zeroOneMinimiser } from "./zero_one_minimiser.ts";
