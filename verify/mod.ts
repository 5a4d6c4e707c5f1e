// The harness's public face. The renderers and the command line stay out, so that tests load fast.
export type * from "./claims/claims.ts";
export type * from "./claims/options.ts";
export { claim, type ClaimSettings, claimWith } from "./claims/standalone.ts";
export * from "./figures/mod.ts";
export type * from "./result/result.ts";
export type { Precision } from "./result/round.ts";
export { assertNumericSnapshot } from "./snapshot/assert_numeric_snapshot.ts";
export type { SnapshotContext } from "./snapshot/stored_snapshot.ts";
export type { Definition, RunOptions, SpecHeader, Values } from "./spec/definition.ts";
export { type Experiment, lazy } from "./spec/experiment.ts";
export type * from "./spec/page.ts";
export { parameter } from "./spec/parameter.ts";
export { run } from "./spec/run.ts";
export { spec } from "./spec/spec.ts";
export { fc } from "./claims/fc.ts";
export type * from "./spec/submission.ts";
export { type Task, task, type TaskHeader } from "./spec/task.ts";
