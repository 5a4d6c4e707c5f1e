import { join } from "shlex";
import { DEFAULT_ALPHA } from "../claims/standalone.ts";
import type { Definition, RunOptions } from "./definition.ts";

/** The shell command that repeats a run. It names only what differs from the defaults. */
export function replayCommand(
  { path, params: declared }: Pick<Definition, "path" | "params">,
  { seed, alpha, params = {}, data }: RunOptions & { seed: number; alpha: number },
): string {
  const changed = Object.entries(params).filter(([name, value]) =>
    `${value}` !== `${declared[name].default}`
  );
  const flags = {
    "--alpha": alpha === DEFAULT_ALPHA ? undefined : `${alpha}`,
    "--data": data && (data.path ?? data.name),
    "--label": data?.label,
    "--features": data?.features?.join(","),
    "--header": data?.header?.toString(),
    "--classes": data?.classes?.join(","),
  };
  return join([
    ...["deno", "task", "assay", "run", path, "--seed", `${seed}`],
    ...changed.flatMap(([name, value]) => ["--set", `${name}=${value}`]),
    ...Object.entries(flags).flatMap(([flag, value]) => value === undefined ? [] : [flag, value]),
    ...data?.dropMissing ? ["--drop-missing"] : [],
    ...["--out", "replay"],
  ]);
}
