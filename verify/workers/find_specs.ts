import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../lib/input_error.ts";
import { filesBelow, portablePath } from "../folder/files.ts";
import { inBookOrder } from "../folder/stored_results.ts";
import { type Definition, specId } from "../spec/definition.ts";
import { forbidExit } from "../spec/deno_adapter.ts";

export const SPECS = "specs";
const TEST_FILE = /[._]test\.[jt]s$/;

/** The spec files at or below the paths, or all of specs/. A path with none is an error. */
export function findSpecs(paths: readonly string[]): string[] {
  const files = (paths.length > 0 ? paths : [SPECS]).flatMap((path) => {
    if (!existsSync(path)) {
      throw new InputError(`No spec matches ${path}: there is no such file or folder here`);
    }
    const below = statSync(path).isDirectory()
      ? filesBelow(path).map((file) => join(path, file))
      : [path];
    const found = below.filter((file) => TEST_FILE.test(file));
    if (found.length === 0) {
      throw new InputError(`No spec matches ${path}: a spec's file name ends in .test.ts`);
    }
    return found.map((file) => portablePath(file));
  });
  const sorted = [...new Set(files)].sort(inBookOrder);
  refuseSharedPages(sorted.map((path) => ({ path, id: specId(path) })));
  return sorted;
}

/** The spec that a file exports, with its path as seen from here. */
export async function loadSpec(path: string): Promise<Definition> {
  forbidExit();
  const module = await import(pathToFileURL(path).href).catch((error: Error) => {
    throw new InputError(`${path} does not load: ${error.message}`);
  });
  if (typeof module.default?.write !== "function") {
    throw new InputError(`${path} is not a spec: it needs \`export default spec(import.meta, …)\``);
  }
  return { ...module.default, path };
}

/** The specs at or below the paths, in the book's order. */
export async function loadSpecs(paths: readonly string[]): Promise<Definition[]> {
  const specs = await Promise.all(findSpecs(paths).map(loadSpec));
  refuseSharedPages(specs);
  return specs;
}

/** Letter case is ignored, as it is on the disks of macOS and Windows. */
function refuseSharedPages(specs: readonly { id: string; path: string }[]): void {
  for (const [first, second] of Map.groupBy(specs, ({ id }) => id.toLowerCase()).values()) {
    if (second) {
      throw new InputError(
        `Duplicate name: ${first.path} and ${second.path} would both write the page ${first.id}`,
      );
    }
  }
}
