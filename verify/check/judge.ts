// A spec is synchronous and a process is not. So the task runs in a worker, which sleeps at each
// call while the main thread talks to the submission. This file is both ends.
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { InputError } from "../../lib/input_error.ts";
import type { Result } from "../result/result.ts";
import { run } from "../spec/run.ts";
import type { Connection } from "../spec/submission.ts";
import { Misbehaviour, type Task } from "../spec/task.ts";
import { TASKS } from "../tasks/mod.ts";
import { LONGEST_REPLY, startAdapter } from "./adapter_process.ts";
import { languageOf } from "./languages.ts";

const MOST_CALLBACKS = 100_000;

/** What the worker is started with. */
interface Assignment {
  readonly task: string;
  readonly file: string;
  readonly link?: string;
  /** A reply's length, once there is one, and then its text. */
  readonly mailbox: SharedArrayBuffer;
}

/** One of Assay's tasks by name, or the task that a file exports. */
export async function loadTask(given: string): Promise<Task> {
  const known = TASKS.find(({ name }) => name === given.toLowerCase().replaceAll("-", "_"));
  if (known) return known;
  if (!/\.[jt]s$/.test(given) || !existsSync(given)) {
    const names = TASKS.map(({ name }) => name).join(", ");
    throw new InputError(`There is no task ${given}. Give a task's file, or one of: ${names}`);
  }
  const module = await import(pathToFileURL(given).href).catch((error: Error) => {
    throw new InputError(`${given} does not load: ${error.message}`);
  });
  if (typeof module.default?.specFor === "function") return module.default;
  throw new InputError(`${given} is not a task: it needs \`export default task(import.meta, …)\``);
}

/** Runs a task on one file. A missing interpreter is an InputError. */
export async function judge(
  assignment: Omit<Assignment, "mailbox">,
  settings: Parameters<typeof startAdapter>[1],
): Promise<Result> {
  using adapter = startAdapter(assignment.file, settings);
  // A character takes at most three bytes.
  const mailbox = new SharedArrayBuffer(4 + 4 * LONGEST_REPLY);
  const worker = new Worker(new URL(import.meta.url), { workerData: { ...assignment, mailbox } });
  async function relay(line?: string): Promise<void> {
    const reply = await adapter.exchange(line), length = new Int32Array(mailbox, 0, 1);
    const { written } = new TextEncoder().encodeInto(reply, new Uint8Array(mailbox, 4));
    Atomics.store(length, 0, written || -1);
    Atomics.notify(length, 0);
  }
  try {
    return await new Promise<Result>((resolve, reject) => {
      worker.on("error", reject).on("message", (message: { line?: string; result?: Result }) => {
        if (message.result) resolve(message.result);
        else relay(message.line).catch(reject);
      });
    });
  } finally {
    worker.terminate();
  }
}

function connect(name: string, { file, mailbox }: Assignment): Connection {
  const length = new Int32Array(mailbox, 0, 1);
  let fatal: string | undefined, isLoaded = false;

  function exchange(request?: unknown): [kind: string, content: unknown, passed: unknown[]] {
    Atomics.store(length, 0, 0);
    parentPort!.postMessage({ line: JSON.stringify(request) });
    // The notice of the last reply may come late, and wake this wait before its own reply is in.
    while (Atomics.load(length, 0) === 0) Atomics.wait(length, 0, 0);
    const bytes = new Uint8Array(mailbox, 4, Math.max(0, Atomics.load(length, 0))).slice();
    try {
      return JSON.parse(new TextDecoder().decode(bytes));
    } catch {
      return ["gone", "gave an answer that cannot be read", []];
    }
  }
  const printable = (text: unknown): string =>
    `${text}`.replace(/[\s\p{Cc}]+/gu, " ").slice(0, 500);

  function load(): void {
    const [kind, content] = exchange();
    isLoaded = true;
    if (kind !== "ready") {
      fatal = `was never called, as the file does not load: ${printable(content)}`;
    } else if (!content) {
      const verb = languageOf(file).extensions.includes(".ts") ? "exports" : "defines";
      fatal = `was never called, as the file ${verb} no function named ${name}`;
    }
  }

  const send: Connection["send"] = (times, given) => {
    if (!isLoaded) load();
    if (fatal) throw new Misbehaviour(fatal);
    const sent = given.map(([type, value], i) => [type, type === "function" ? i : value]);
    let [kind, content, passed] = exchange([times, sent]);
    // Unless the call comes to its end, the two sides are out of step for good.
    fatal = `called back more than ${MOST_CALLBACKS} times`;
    for (let count = 0; kind === "callback"; count++) {
      if (count === MOST_CALLBACKS) throw new Misbehaviour(fatal);
      const callback = given[content as number][1] as (...passed: unknown[]) => number[];
      [kind, content, passed] = exchange(callback(...passed));
    }
    fatal = kind === "gone" ? printable(content) : undefined;
    if (kind === "return") return content as unknown[];
    throw new Misbehaviour(fatal ?? `threw an error: ${printable(content)}`);
  };
  return { firstRow: languageOf(file).firstRow, send };
}

if (!isMainThread && workerData?.mailbox) {
  const assignment: Assignment = workerData;
  loadTask(assignment.task).then((task) => {
    const result = run(task.specFor(connect(task.name, assignment), assignment.link));
    parentPort!.postMessage({ result });
  });
}
