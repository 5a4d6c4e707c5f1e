import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { InputError } from "../../lib/input_error.ts";

/** What an audit runs. All its shards, and a resumed run, share one plan. */
export interface Plan {
  readonly specs: readonly string[];
  readonly firstSeed: number;
  readonly seeds: number;
  readonly alpha: number;
  readonly power: boolean;
  /** A digest of the specs and of all that they import. */
  readonly code: string;
}

export type Shard = readonly [index: number, count: number];

/** One run of the plan. */
export interface Trial {
  readonly path: string;
  readonly seed: number;
  readonly shift: -1 | 0 | 1;
}

export function keyOf({ path, seed, shift }: Trial): string {
  return `${seed} ${shift} ${path}`;
}

/** The runs of one shard, seed by seed, so that an interrupted audit has seen every spec. */
export function trialsOf(
  { specs, firstSeed, seeds, power }: Plan,
  [index, count]: Shard = [1, 1],
): Trial[] {
  const shifts: Trial["shift"][] = power ? [0, -1, 1] : [0];
  const runs = shifts.flatMap((shift) => specs.map((path) => ({ path, shift })));
  // Dealt along diagonals, so that no shard is left with the one costly spec.
  return Array.from(
    { length: seeds },
    (_, row) =>
      runs.filter((_, column) => (row + column) % count === index - 1).map((run) => ({
        ...run,
        seed: firstSeed + row,
      })),
  ).flat();
}

/** The first thing that two plans disagree on, in words. */
export function firstDifference(a: Plan, b: Plan): string | undefined {
  const field = (Object.keys(a) as (keyof Plan)[]).find((name) =>
    JSON.stringify(a[name]) !== JSON.stringify(b[name])
  );
  if (field === "code" || field === "specs") return `the ${field}`;
  return field && `${field} (${a[field]} against ${b[field]})`;
}

/** A digest of the files' module graph that is the same in any checkout of the same code. */
export async function codeDigest(files: readonly string[]): Promise<string> {
  const imports = files.map((file) => `import ${JSON.stringify(pathToFileURL(file).href)};`).join(
    "",
  );
  const args = ["info", "--json", `data:text/javascript,${encodeURIComponent(imports)}`];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  if (!success) {
    throw new InputError(`Cannot list what the specs import: ${new TextDecoder().decode(stderr)}`);
  }
  const modules: { specifier: string; local?: string; npmPackage?: string }[] =
    JSON.parse(new TextDecoder().decode(stdout)).modules;
  const digests = modules.flatMap(({ local, npmPackage }) =>
    local ? hash("sha256", readFileSync(local, "utf8").replaceAll("\r\n", "\n")) : npmPackage ?? []
  );
  return hash("sha256", digests.sort().join()).slice(0, 16);
}
