import { readFileSync } from "node:fs";
import { renderReport } from "../report/render_report.ts";
import type { Result } from "../result/result.ts";
import { assets } from "./assets.ts";
import type { Files } from "./write_folder.ts";
import { inBookOrder, RESULTS_FILE, resultsText } from "./stored_results.ts";

/** Every file of the report on these results. */
export function reportFiles(results: readonly Result[]): Files {
  const ordered = results.toSorted((a, b) => inBookOrder(a.id, b.id));
  const stored = ordered.map((result) =>
    [`${result.id}/${RESULTS_FILE}`, resultsText(result)] as const
  );
  return new Map([...assets(), ...renderReport(ordered), ...stored]);
}

/** The result with the text of its spec's file, for the page to show. */
export function withCode(result: Result, path: string): Result {
  return { ...result, code: readFileSync(path, "utf8").replaceAll("\r\n", "\n") };
}
