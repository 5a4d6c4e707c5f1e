import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError } from "../../lib/input_error.ts";
import { refuseForeignFiles } from "../folder/write_folder.ts";

/** The baseline report, which only `report` and `update` write. */
export const ARTIFACTS = "artifacts";

/** Refuses, before any long run, a folder that a variant's pages must not go to. */
export function requireOutFolder(folder: string): void {
  if (`${realPath(folder)}${sep}`.startsWith(`${realPath(ARTIFACTS)}${sep}`)) {
    throw new InputError(
      `--out cannot be in ${ARTIFACTS}/, which holds the baseline. Choose another folder.`,
    );
  }
  refuseForeignFiles(folder, ["index.html"]);
}

/** Where a path leads through any links, even if its last steps do not exist yet. */
export function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) ? realpathSync(whole) : join(realPath(dirname(whole)), basename(whole));
}
