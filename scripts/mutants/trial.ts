// The process that tries one mutant: it runs some specs up to the first part that fails.
import process from "node:process";
import { pathToFileURL } from "node:url";
import type { Result } from "../../verify/result/result.ts";

/** What the process is given, as JSON. */
export interface Order {
  /** Each with the processor time that it may take. */
  readonly specs: readonly { readonly path: string; readonly seconds: number }[];
  readonly seed?: number;
  readonly probes?: number;
}

/** What it prints, as its last line. */
export interface Reply {
  readonly results: Result[];
  /** The probes that were set. */
  readonly reached: number[];
  readonly seconds: number;
}

// Processor time, unlike the clock, does not depend on what else the machine is doing.
const WATCHDOG = `
  import process from "node:process";
  let limit = Infinity;
  self.onmessage = ({ data }) => limit = data;
  setInterval(() => {
    if (process.cpuUsage().user / 1e6 < limit) return;
    console.error("out of time");
    process.kill(process.pid, "SIGKILL");
  }, 200);`;

const { specs, seed, probes = 0 }: Order = JSON.parse(Deno.args[0]);
const reached = new Uint8Array(probes), results: Result[] = [];
Object.assign(globalThis, { reached });
const used = (): number => process.cpuUsage().user / 1e6;
const watchdog = new Worker(`data:text/javascript,${encodeURIComponent(WATCHDOG)}`, {
  type: "module",
});

for (const { path, seconds } of specs) {
  watchdog.postMessage(used() + seconds);
  // Only now, since a mutant may hang or set a probe while the library loads.
  const { startRun } = await import("../../verify/spec/run.ts");
  const { passed } = await import("../../verify/result/verdicts.ts");
  const { result, pending } = startRun((await import(pathToFileURL(path).href)).default, { seed });
  for (const part of pending) if (passed(result)) part.run();
  results.push(result);
  if (!passed(result)) break;
}
const reply: Reply = {
  results,
  reached: [...reached.keys()].filter((id) => reached[id]),
  seconds: used(),
};
console.log(`\n${JSON.stringify(reply)}`);
watchdog.terminate();
