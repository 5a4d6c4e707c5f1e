import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { InputError } from "../../lib/input_error.ts";
import type { Result } from "../result/result.ts";
import { Progress } from "./progress.ts";
import { type Message, type Task, WORKER_URL } from "./spec_worker.ts";

/** A spec threw outside any run, so there is no result to report. */
export class SpecCrash extends Error {}

interface PoolOptions<Work> {
  /** How many workers to use; one for each core by default. */
  readonly jobs?: number;
  /** Receives each result as it comes. A line that it returns is printed. */
  readonly onResult: (result: Result, task: Work) => string | void;
}

/** Runs the tasks on all cores, and shows the progress. */
export async function runInWorkers<Work extends Task>(
  tasks: readonly Work[],
  options: PoolOptions<Work>,
): Promise<void> {
  const { jobs = availableParallelism(), onResult } = options;
  const queue = tasks.values(), progress = new Progress(tasks.length);
  const workers = Array.from(
    { length: Math.min(jobs, tasks.length) },
    () => new Worker(new URL(WORKER_URL)),
  );

  function perform(worker: Worker, { path, options }: Task): Promise<Result> {
    const show = (activity: string): void => progress.show(worker, activity);
    return new Promise((resolve, reject) => {
      worker.removeAllListeners("message").on("message", (message: Message) => {
        if ("part" in message) show(`${path} (${message.part})`);
        else if ("result" in message) resolve(message.result);
        else {reject(
            message.name === "InputError"
              ? new InputError(message.message)
              : new SpecCrash(`${path}: ${message.message}`),
          );}
      });
      worker.removeAllListeners("error").on(
        "error",
        (error: Error) => reject(new SpecCrash(`${path}: ${error.message}`)),
      );
      show(path);
      worker.postMessage({ path, options });
    });
  }

  try {
    await Promise.all(workers.map(async (worker) => {
      for (const task of queue) {
        progress.finish(worker, onResult(await perform(worker, task), task));
      }
    }));
  } finally {
    progress.stop();
    for (const worker of workers) worker.terminate();
  }
}
