import { dirname, join } from "node:path";
import { InputError } from "../../lib/input_error.ts";
import type { Result } from "../result/result.ts";
import { filesBelow, readText } from "./files.ts";
import { parseStored, RESULT } from "./formats.ts";
import { listedFiles } from "./write_folder.ts";

export const RESULTS_FILE = "results.json";

/** Orders ids and paths as people count: chapter 2 comes before chapter 10. */
export const inBookOrder: (a: string, b: string) => number =
  new Intl.Collator("en", { numeric: true }).compare;

/** Indented JSON in which each list of plain values takes one line, so that it diffs well. */
export function resultsText(result: Result): string {
  return `${
    JSON.stringify(result, null, 1).replace(
      /\[\n[^\n[{]*(?:\n *[-\d"n][^\n[{]*)*\n *\]/g,
      joinLines,
    )
  }\n`;
}

function joinLines(list: string): string {
  return list.replace(/\n */g, "");
}

/** What a report folder holds. */
export interface StoredResults {
  /** In the book's order. */
  readonly results: Result[];
  /** What is wrong with each results.json that cannot be read, by the id of its spec. */
  readonly damaged: Map<string, string>;
}

export function readResults(folder: string): StoredResults {
  const results: Result[] = [], damaged = new Map<string, string>();
  const present = filesBelow(folder), listed = listedFiles(folder);
  for (const file of new Set([...present, ...listed])) {
    if (!file.endsWith(`/${RESULTS_FILE}`)) continue;
    const id = dirname(file), path = join(folder, file);
    if (!present.includes(file)) {
      if (present.includes(`${id}/index.html`)) damaged.set(id, `${path} is missing`);
      continue;
    }
    const { value, fault } = parseStored(readText(path), RESULT, path);
    if (!value) damaged.set(id, `${path} is damaged: ${fault}`);
    else if (value.id === id) results.push(value as unknown as Result);
    // Otherwise it belongs to a report that sits inside this one.
    else if (listed.includes(file)) damaged.set(id, `${path} holds the results of ${value.id}`);
  }
  return { results: results.sort((a, b) => inBookOrder(a.id, b.id)), damaged };
}

/** The results of a folder that must be a whole report. */
export function requireResults(folder: string): Result[] {
  const { results, damaged } = readResults(folder);
  if (damaged.size > 0) throw new InputError([...damaged.values()].join("\n"));
  if (results.length === 0) {
    throw new InputError(`${folder} is not a report folder: no spec's ${RESULTS_FILE} is in it`);
  }
  return results;
}
