import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { InputError } from "../../lib/input_error.ts";
import type { Result } from "../result/result.ts";
import { inParallel, type Lane } from "./in_parallel.ts";
import { type Message, type Task, WORKER_URL } from "./spec_worker.ts";

/** A spec threw outside any run, so there is no result to report. */
export class SpecCrash extends Error {
  readonly exitCode = 1;
}

interface PoolOptions<Work> {
  /** How many workers to use; one for each core by default. */
  readonly jobs?: number;
  /** Receives each result as it comes. A line that it returns is printed. */
  readonly onResult: (result: Result, task: Work) => string | void;
  /** Receives what kept a run from giving a result. Without it, that is thrown. */
  readonly onError?: (error: Error, task: Work) => void;
}

const WIND_DOWN_MS = 30_000;

/** Runs the tasks on all cores. Shows the progress, and what was decided about the user's data. */
export async function runInWorkers<Work extends Task>(
  tasks: readonly Work[],
  { jobs, onResult, onError }: PoolOptions<Work>,
): Promise<void> {
  const workers = new Map<Lane, Worker>(), printed = new Set<string>();

  async function perform(task: Work, lane: Lane): Promise<void> {
    const { path, options } = task;
    const worker = workers.get(lane) ?? new Worker(new URL(WORKER_URL));
    workers.set(lane, worker);
    lane.show(path);
    const outcome = await new Promise<Result | Error>((resolve) => {
      const crash = (cause: string): void => resolve(new SpecCrash(`${path}: ${cause}`));
      worker.removeAllListeners()
        .on("error", (error: Error) => crash(error.message))
        .on("exit", () => crash("It ended its thread before it gave a result"))
        .on("message", (message: Message) => {
          if ("activity" in message) lane.show(message.activity);
          else if ("note" in message) {
            if (!printed.has(message.note)) lane.print(`note: ${message.note}`);
            printed.add(message.note);
          } else if ("result" in message) resolve(message.result);
          else if (message.name === "InputError") resolve(new InputError(message.message));
          else crash(message.message);
        })
        .postMessage({ path, options });
    });
    if (outcome instanceof Error) {
      if (!onError) throw outcome;
      onError(outcome, task);
      // Whatever the spec left behind must not reach the next run.
      worker.terminate();
      workers.delete(lane);
      return;
    }
    const line = onResult(outcome, task);
    if (line) lane.print(line);
  }

  /** A claim that waits on input or output can throw even after its spec gave a result. */
  async function windDown(lane: Lane): Promise<void> {
    const worker = workers.get(lane);
    if (!worker) return;
    worker.postMessage(null);
    await once(worker, "exit", { signal: AbortSignal.timeout(WIND_DOWN_MS) }).catch((error) => {
      throw new SpecCrash(`A spec left work running: ${error.message}`);
    });
  }

  try {
    await inParallel(tasks, jobs, perform, windDown);
  } finally {
    for (const worker of workers.values()) worker.terminate();
  }
}
