import process from "node:process";
import { setImmediate } from "node:timers/promises";
import { isMainThread, parentPort } from "node:worker_threads";
import type { Result } from "../result/result.ts";
import { startRun } from "../spec/run.ts";
import type { RunOptions } from "../spec/definition.ts";
import { loadSpec } from "./find_specs.ts";

/** This file is also the worker's entry, under whatever name the package gives it. */
export const WORKER_URL: string = import.meta.url;

/** One run of one spec. */
export interface Task {
  readonly path: string;
  readonly options: RunOptions;
}

export type Message =
  | { activity: string; notes?: readonly string[] }
  | { result: Result }
  | { name: string; message: string };

async function perform({ path, options }: Task): Promise<void> {
  const post = (message: Message): void => parentPort!.postMessage(message);
  try {
    const definition = await loadSpec(path), { id } = definition;
    post({ activity: `${id}, ${options.data ? "reading the data" : "setting up"}` });
    const { result, pending } = startRun(definition, options);
    for (const part of pending) {
      post({ activity: `${id}, part ${part.id}: ${part.title}`, notes: result.dataNotes });
      part.run();
    }
    // A claim that was never awaited throws about now, and must do so before the result counts.
    await setImmediate();
    if (process.getActiveResourcesInfo().includes("Timeout")) {
      throw new Error("It left a timer running, which is never awaited. Parts are synchronous.");
    }
    post({ result });
  } catch (error) {
    post({ name: (error as Error).name, message: (error as Error).message });
  }
}

// With no more tasks, the worker ends once nothing that a spec started is left to happen.
if (!isMainThread) parentPort!.on("message", (task) => task ? perform(task) : parentPort!.unref());
