/**
 * Machine-learning theory that you can run: statistical claims with stated error rates,
 * literate specs, and the mathematics that they test.
 *
 * @module
 */
export * from "./verify/mod.ts";
export * from "./lib/mod.ts";
