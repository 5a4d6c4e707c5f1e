import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

/** `path` as seen from `folder`, with forward slashes on every system. */
export function portablePath(path: string, folder = "."): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Every file below `folder`, relative to it and sorted. Links are not followed. */
export function filesBelow(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => portablePath(join(entry.parentPath, entry.name), folder))
    .sort();
}

/** A file's text, without the byte-order mark that some editors add. */
export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}
