import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { LIVE_STYLE, LIVE_STYLE_PATH, renderControls, scriptPath } from "../live/controls.ts";
import { bookOf, Links, reuseDrawings } from "../report/book.ts";
import { specPage } from "../report/pages.ts";
import { renderReport } from "../report/render_report.ts";
import type { Result } from "../result/result.ts";
import { assets } from "./assets.ts";
import type { Files } from "./write_folder.ts";
import { inBookOrder, RESULTS_FILE, resultsText } from "./stored_results.ts";

/** Every file of the report on these results. `scripts` are those that make its pages live. */
export function reportFiles(
  results: readonly Result[],
  scripts: ReadonlyMap<string, string> = new Map(),
): Files {
  const ordered = results.toSorted((a, b) => inBookOrder(a.id, b.id));
  const stored = ordered.map((result) =>
    [`${result.id}/${RESULTS_FILE}`, resultsText(result)] as const
  );
  const pages = renderReport(ordered, {
    live: ({ result }, links) => renderControls(result, links, scripts.get(scriptPath(result.id))),
  });
  return new Map([...assets(), [LIVE_STYLE_PATH, LIVE_STYLE], ...pages, ...scripts, ...stored]);
}

/** The scripts that go with results already in a report. Their specs may have changed since. */
export function storedScripts(folder: string, results: readonly Result[]): [string, string][] {
  return results.map(({ id }) => scriptPath(id)).filter((path) => existsSync(join(folder, path)))
    .map((path) => [path, readSource(join(folder, path))]);
}

/**
 * Does most of the work on a report's other pages while some specs are tested: it takes their
 * figures from the folder, and typesets their text, which the renderer remembers.
 */
export async function prepareStored(folder: string, results: readonly Result[]): Promise<void> {
  const book = bookOf(results),
    read = (path: string): string | undefined =>
      existsSync(join(folder, path)) ? readSource(join(folder, path)) : undefined;
  for (const section of book.sections) {
    await setImmediate();
    reuseDrawings(section.result, read);
    specPage(section, book, new Links(section.path));
  }
}

/** The result with the text of its spec's file, for the page to show. */
export function withCode(result: Result, path: string): Result {
  return { ...result, code: readSource(path) };
}

function readSource(path: string): string {
  return readFileSync(path, "utf8").replaceAll("\r\n", "\n");
}
