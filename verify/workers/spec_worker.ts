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

export type Message = { part: string } | { result: Result } | { name: string; message: string };

async function perform({ path, options }: Task): Promise<void> {
  const post = (message: Message): void => parentPort!.postMessage(message);
  try {
    const { result, pending } = startRun(await loadSpec(path), options);
    for (const part of pending) {
      post({ part: part.id });
      part.run();
    }
    // A claim that was never awaited throws about now, and must do so before the result counts.
    await setImmediate();
    post({ result });
  } catch (error) {
    post({ name: (error as Error).name, message: (error as Error).message });
  }
}

if (!isMainThread) parentPort!.on("message", perform);
