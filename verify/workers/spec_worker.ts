import { isMainThread, parentPort } from "node:worker_threads";
import type { Result } from "../result/result.ts";
import { runGuarded } from "../spec/deno_adapter.ts";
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
  | { activity: string }
  | { note: string }
  | { result: Result }
  | { name: string; message: string };

async function perform({ path, options }: Task): Promise<void> {
  const post = (message: Message): void => parentPort!.postMessage(message);
  try {
    const definition = await loadSpec(path), { id } = definition;
    post({ activity: `${id}, ${options.data ? "reading the data and " : ""}setting up` });
    // Told at once, since a wrong guess about the file or a warning of long work should not wait.
    const data = options.data && { ...options.data, onDecision: (note: string) => post({ note }) };
    const { result } = await runGuarded(definition, { ...options, data }, (part) => {
      post({ activity: `${id}, part ${part.id}: ${part.title}` });
      part.run();
    });
    post({ result });
  } catch (error) {
    post({ name: (error as Error).name, message: (error as Error).message });
  }
}

// With no more tasks, the worker ends once nothing that a spec started is left to happen.
if (!isMainThread) parentPort!.on("message", (task) => task ? perform(task) : parentPort!.unref());
