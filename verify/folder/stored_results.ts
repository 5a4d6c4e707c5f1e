import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../lib/input_error.ts";
import type { Result } from "../result/result.ts";
import { filesBelow } from "./files.ts";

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

/** The results that a report folder holds, in the book's order, and the ones it cannot read. */
export function readResults(folder: string): { results: Result[]; damaged: string[] } {
  const results: Result[] = [], damaged: string[] = [];
  for (const file of filesBelow(folder).filter((file) => file.endsWith(`/${RESULTS_FILE}`))) {
    const path = join(folder, file), stored = parseOrNothing(readFileSync(path, "utf8"));
    if (stored?.format > 1) {
      throw new InputError(
        `${path} has format ${stored.format}, which needs a newer version of Assay`,
      );
    }
    if (stored?.format !== 1 || !Array.isArray(stored.parts)) damaged.push(path);
    // A report that sits inside this one is not part of it.
    else if (file === `${stored.id}/${RESULTS_FILE}`) results.push(stored);
  }
  return { results: results.sort((a, b) => inBookOrder(a.id, b.id)), damaged };
}

/** The results of a folder that must be a whole report. */
export function requireResults(folder: string): Result[] {
  const { results, damaged } = readResults(folder);
  if (damaged.length > 0) {
    throw new InputError(`${damaged[0]} is damaged: it does not hold a spec's results`);
  }
  if (results.length === 0) {
    throw new InputError(`${folder} is not a report folder: no spec's ${RESULTS_FILE} is in it`);
  }
  return results;
}

/** The value of some JSON, or undefined if it is cut short or is not JSON. */
export function parseOrNothing(text: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
