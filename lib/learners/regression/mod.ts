// Learners that predict a number.
export { leastSquares, type RegressionOptions, ridge } from "./least_squares.ts";
export type { LinearFit } from "./linear_fit.ts";
export { nearestNeighbours } from "./nearest_neighbours.ts";
export { type PolynomialFit, polynomialRegression } from "./polynomial_regression.ts";
export { powers } from "./powers.ts";
export { leverages } from "./leverages.ts";
export { type NoisyParabola, noisyParabola } from "./noisy_parabola.ts";
