/**
 * Statistical claims for any test runner, with the random streams and the laws that they need.
 * It loads none of the specs, charts or learners.
 *
 * @module
 */
export * from "./lib/distributions/mod.ts";
export { Random } from "./lib/random/random.ts";
export type { Estimate } from "./lib/statistics/summaries.ts";
export type * from "./verify/claims/claims.ts";
export { fc } from "./verify/claims/fc.ts";
export type * from "./verify/claims/options.ts";
export { claim, type ClaimSettings, claimWith } from "./verify/claims/standalone.ts";
