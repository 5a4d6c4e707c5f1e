import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import {
  LIVE_STYLE,
  LIVE_STYLE_PATH,
  renderControls,
  scriptPath,
  SHARED_SCRIPTS,
} from "../live/controls.ts";
import { bookOf, Links, reuseDrawings } from "../report/book.ts";
import { renderReport } from "../report/render_report.ts";
import { renderArticle } from "../report/section.ts";
import { PAGES } from "../report/shell.ts";
import type { Result } from "../result/result.ts";
import { assets } from "./assets.ts";
import type { Files } from "./write_folder.ts";
import { inBookOrder, RESULTS_FILE, resultsText } from "./stored_results.ts";

/**
 * Every file of the report on these results. `scripts` are those that make its pages live. A spec's
 * page in `folder` is kept if it was made from the same things, as its last line tells.
 */
export function reportFiles(
  results: readonly Result[],
  scripts: ReadonlyMap<string, string> = new Map(),
  folder?: string,
): Files {
  const ordered = results.toSorted((a, b) => inBookOrder(a.id, b.id));
  const stored = new Map(
    ordered.map((result) => [`${result.id}/${RESULTS_FILE}`, resultsText(result)]),
  );
  // The painter's script holds the renderer, so a change to that shows too.
  const painter = scripts.get(SHARED_SCRIPTS.painter);
  const shared = digest(
    painter,
    ...ordered.flatMap(({ id, title, chapter }) => [id, title, chapter]),
  );
  const stampOf = (id: string, page: string): string =>
    `<!-- ${
      digest(shared, stored.get(`${id}/${RESULTS_FILE}`), scripts.get(scriptPath(id)), page)
    } -->\n`;
  const pages = renderReport(ordered, {
    live: ({ result }, links) => renderControls(result, links, scripts.get(scriptPath(result.id))),
    ready({ result: { id }, path }): string | undefined {
      if (!folder || !painter || !existsSync(join(folder, path))) return;
      const text = readSource(join(folder, path)), page = text.slice(0, text.lastIndexOf("<!-- "));
      return text === page + stampOf(id, page) ? page : undefined;
    },
  });
  for (const { result: { id }, path } of bookOf(ordered).sections) {
    pages.set(path, pages.get(path) + stampOf(id, pages.get(path)!));
  }
  return new Map([...assets(), [LIVE_STYLE_PATH, LIVE_STYLE], ...pages, ...scripts, ...stored]);
}

function digest(...texts: (string | undefined)[]): string {
  return hash("sha256", texts.join("\0")).slice(0, 16);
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
    renderArticle(section, new Links(PAGES.print.path, { isPrint: true }));
  }
}

/** The result with the text of its spec's file, for the page to show. */
export function withCode(result: Result, path: string): Result {
  return { ...result, code: readSource(path) };
}

function readSource(path: string): string {
  return readFileSync(path, "utf8").replaceAll("\r\n", "\n");
}
