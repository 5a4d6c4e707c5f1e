import type { Dataset, Random } from "@assay/assay";

/** The size of one of a job's data sets. */
export interface Shape {
  readonly rows: number;
  readonly features: number;
}

/** What one run of a job is given. Its peer gets the same shape and data. */
export interface Workload extends Shape {
  /** A fresh stream, the same on every run. */
  readonly rng: Random;
  /** The job's `input`. Undefined for a job that draws its own data. */
  readonly data?: Dataset;
}

/** One timed task, written against the public interface alone. */
export interface Job {
  /** Its name, which is also its key in peers.py. */
  readonly name: string;
  /** Its usual shape times `--scale`, with `--features` if it has a choice of them. */
  shape(request: { scale: number; features?: number }): Shape;
  /** For a job on a fixed data set: its file under `--data`, and what stands in for it otherwise. */
  readonly input?: {
    readonly file: string;
    standIn(rng: Random, shape: Shape): Dataset;
  };
  /** The share of the peer's value by which ours may differ. Each side draws its own numbers. */
  readonly agreement: number;
  /** Does all the work, drawing included, and returns a figure that the peer must reproduce. */
  run(workload: Workload): number;
}
