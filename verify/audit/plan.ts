import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { InputError } from "../../lib/input_error.ts";
import type { Values } from "../spec/definition.ts";
import { runChild, withChildren } from "../workers/child.ts";

/** What an audit runs. All its shards, and a resumed run, share one plan. */
export interface Plan {
  readonly specs: readonly string[];
  readonly firstSeed: number;
  readonly seeds: number;
  readonly alpha: number;
  readonly power: boolean;
  /** A digest of the specs and of all that they import. */
  readonly code: string;
  /** With `--vary`: the parameter values to try, by spec. Each gets `seeds` seeds of its own. */
  readonly settings?: Readonly<Record<string, readonly Values[]>>;
}

export type Shard = readonly [index: number, count: number];

/** One run of the plan. */
export interface Trial {
  readonly path: string;
  readonly seed: number;
  readonly shift: -1 | 0 | 1;
  readonly params?: Values;
}

export function keyOf({ path, seed, shift }: Trial): string {
  return `${seed} ${shift} ${path}`;
}

/** The runs of one shard, seed by seed, so that an interrupted audit has seen every spec. */
export function trialsOf(
  { specs, firstSeed, seeds, power, settings }: Plan,
  [index, count]: Shard = [1, 1],
): Trial[] {
  const shifts: Trial["shift"][] = power ? [0, -1, 1] : [0];
  const columns = shifts.flatMap((shift) =>
    specs.map((path) => ({ path, shift, own: settings?.[path] ?? [undefined] }))
  );
  const rows = seeds * Math.max(...columns.map(({ own }) => own.length));
  // Dealt along diagonals, so that no shard is left with the one costly spec.
  return Array.from({ length: rows }, (_, row) =>
    columns
      .filter(({ own }, column) => row < seeds * own.length && (row + column) % count === index - 1)
      .map(({ path, shift, own }) => ({
        path,
        shift,
        seed: firstSeed + row,
        params: own[row % own.length],
      }))).flat();
}

/** The first thing that two plans disagree on, in words. */
export function firstDifference(a: Plan, b: Plan): string | undefined {
  const field = (Object.keys({ ...a, ...b }) as (keyof Plan)[]).find((name) =>
    JSON.stringify(a[name]) !== JSON.stringify(b[name])
  );
  if (field === "code" || field === "specs" || field === "settings") return `the ${field}`;
  return field && `${field} (${a[field]} against ${b[field]})`;
}

/** A digest of the files' module graph that is the same in any checkout of the same code. */
export async function codeDigest(files: readonly string[]): Promise<string> {
  const imports = files.map((file) => `import ${JSON.stringify(pathToFileURL(file).href)};`).join(
    "",
  );
  const entry = `data:text/javascript,${encodeURIComponent(imports)}`;
  const { success, out, err } = await withChildren((signal) =>
    runChild([Deno.execPath(), "info", "--json", entry], { signal })
  );
  if (!success) throw new InputError(`Cannot list what the specs import: ${err}`);
  const modules: { local?: string; npmPackage?: string }[] = JSON.parse(out).modules;
  const digests = modules.flatMap(({ local, npmPackage }) =>
    local ? hash("sha256", readFileSync(local, "utf8").replaceAll("\r\n", "\n")) : npmPackage ?? []
  );
  return hash("sha256", digests.sort().join()).slice(0, 16);
}
