import { join } from "node:path";
import { InputError } from "../../lib/input_error.ts";
import { compareReports } from "../diff/compare_reports.ts";
import { diffPage, diffText } from "../diff/show_changes.ts";
import { readResults, requireResults } from "../folder/stored_results.ts";
import { withLock, writeFolder } from "../folder/write_folder.ts";
import { requireOutFolder } from "./out_folder.ts";

/** `assay diff`: what moved between two reports. True if nothing did. */
export async function diffCommand(
  before: string,
  after: string,
  { out }: { out: string },
): Promise<boolean> {
  const changes = compareReports(requireResults(before), requireResults(after));
  requireOutFolder(out);
  if (readResults(out).results.length > 0) {
    throw new InputError(
      `${out} holds a report, which the diff would replace. Choose another --out.`,
    );
  }
  await withLock(
    out,
    () => writeFolder(out, new Map([["index.html", diffPage(changes, { before, after })]])),
  );
  console.log(`${diffText(changes)}\nPage: ${join(out, "index.html")}`);
  return changes.length === 0;
}
