/**
 * Machine-learning theory that you can run: statistical claims with stated error rates,
 * literate specs, and the mathematics that they test.
 *
 * @module
 */
export * from "./verify/mod.ts";
export * from "./lib/mod.ts";
export * from "./lib/resampling/mod.ts";
export * from "./lib/datasets/mod.ts";
export * from "./lib/learners/regression/mod.ts";
export * from "./lib/learners/linear/mod.ts";
export * from "./lib/learners/svm/mod.ts";
