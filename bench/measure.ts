import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { cpuUsage } from "node:process";
import { fileURLToPath } from "node:url";
import { type Dataset, Random, readDataset } from "@assay/assay";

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
  /** The same as a file, for a job that has `encode`. */
  readonly bytes?: Uint8Array;
}

/** One timed task, written against the public interface alone. */
export interface Job {
  /** Its name, which is also its key in peers.py. */
  readonly name: string;
  /** Its usual shape times `--scale`, with `--features` if it has a choice of them. */
  shape(request: { scale: number; features?: number }): Shape;
  /** For a job on a fixed data set: any file under `--data`, and what stands in for it otherwise. */
  readonly input?: {
    readonly file?: string;
    standIn(rng: Random, shape: Shape): Dataset;
  };
  /** For a job that reads a file: its input, written as one. */
  encode?(data: Dataset): Uint8Array;
  /** The share of the peer's value by which ours may differ. Each side draws its own numbers. */
  readonly agreement: number;
  /** Does all the work, drawing included, and returns a figure that the peer must reproduce. */
  run(workload: Workload): number;
}

/** The command line's choices. */
export interface Settings {
  readonly scale: number;
  readonly features?: number;
  readonly data?: string;
  readonly runs: number;
  readonly cpu?: boolean;
}

/** The best time of several runs, and the figure that they computed. */
export interface Timing {
  readonly seconds: number;
  readonly value: number;
}

/** What both sides of a comparison work on. */
export type Input = Omit<Workload, "rng">;

/** Reads or generates a job's data, outside the timed part. */
export function prepare({ name, shape, input, encode }: Job, settings: Settings): Input {
  if (!input) return shape(settings);
  const data = settings.data === undefined || input.file === undefined
    ? input.standIn(new Random(input.file ?? name), shape(settings))
    : readDataset({ name: input.file, bytes: Deno.readFileSync(`${settings.data}/${input.file}`) });
  return { rows: data.x.rows, features: data.x.columns, data, bytes: encode?.(data) };
}

/** Times our side of a job. */
export function measure(job: Job, input: Input, { runs, cpu }: Settings): Timing {
  const clock = cpu ? processorSeconds : () => performance.now() / 1000;
  let seconds = Infinity, value = NaN;
  for (let run = 0; run < runs; run++) {
    const start = clock();
    value = job.run({ ...input, rng: new Random(1) });
    seconds = Math.min(seconds, clock() - start);
  }
  return { seconds, value };
}

function processorSeconds(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1e6;
}

const SCRIPT = fileURLToPath(new URL("peers.py", import.meta.url));

/** Times the same job in peers.py, on one thread, and says which tool did the work. */
export function measurePeer(
  { name }: Job,
  { rows, features, data, bytes }: Input,
  { runs, cpu, peers }: Settings & { peers: string },
): Timing & { peer: string } {
  const request = JSON.stringify({ job: name, rows, features, runs, cpu: !!cpu, text: !!bytes });
  const arrays = data ? [data.x.data, data.y] : [];
  const body = bytes ? [bytes] : arrays.map((array) => new Uint8Array(array.slice().buffer));
  const input = Buffer.concat([Buffer.from(`${request}\n`), ...body]);
  return JSON.parse(execFileSync(peers, [SCRIPT], { input, encoding: "utf8" }));
}
