// Every law. The light entry point loads this, so it imports no learner and no reader.
export type { ContinuousLaw, DiscreteLaw, Distribution } from "./distribution.ts";
export { beta, chiSquare, exponential, gamma, normal, studentT, uniform } from "./continuous.ts";
export { type Binomial, binomial, poisson } from "./discrete.ts";
export { type MultivariateNormal, multivariateNormal } from "./multivariate_normal.ts";
export { nearestNeighbourCdf } from "./nearest_neighbour_cdf.ts";
