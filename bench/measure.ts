import { cpuUsage } from "node:process";
import { Random, readDataset } from "@assay/assay";
import type { Job, Workload } from "./job.ts";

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
export function prepare({ shape, input }: Job, settings: Settings): Input {
  if (!input) return shape(settings);
  const data = settings.data === undefined
    ? input.standIn(new Random(input.file), shape(settings))
    : readDataset({ name: input.file, bytes: Deno.readFileSync(`${settings.data}/${input.file}`) });
  return { rows: data.x.rows, features: data.x.columns, data };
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
