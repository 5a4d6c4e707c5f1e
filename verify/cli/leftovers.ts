import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { filesBelow } from "../folder/files.ts";
import { RESULTS_FILE } from "../folder/stored_results.ts";
import type { Result } from "../result/result.ts";
import { SPECS } from "../workers/find_specs.ts";

/** Where Deno keeps the snapshot of a spec. */
export function snapshotOf(spec: string): string {
  return join(dirname(spec), "__snapshots__", `${basename(spec)}.snap`);
}

/** Snapshots whose spec is gone. */
export function orphanedSnapshots(): string[] {
  return filesBelow(SPECS).map((file) => `${SPECS}/${file}`).filter((path) => {
    const [, folder, spec] = path.match(/^(.*)\/__snapshots__\/([^/]+)\.snap$/) ?? [];
    return spec !== undefined && !existsSync(join(folder, spec));
  });
}

/** The files that a stored result stands for in its report. */
export function filesOf({ id, parts }: Result): string[] {
  const attached = parts.flatMap(({ blocks }) => blocks).flatMap((block) =>
    block.kind === "table" || block.kind === "sheetData"
      ? `${block.name}.csv`
      : block.kind === "figure"
      ? `${block.name}.svg`
      : []
  );
  return [RESULTS_FILE, "index.html", "spec.js", ...attached].map((name) => `${id}/${name}`);
}
