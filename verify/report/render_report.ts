import type { Result } from "../result/result.ts";
import { assets } from "./assets.ts";
import { blocksOf, bookOf, pathOf } from "./book.ts";
import { Links } from "./links.ts";
import { type PageContent, PAGES, reportPage } from "./page.ts";
import { answersPage } from "./pages/answers_page.ts";
import { claimsPage } from "./pages/claims_page.ts";
import { errataPage } from "./pages/errata_page.ts";
import { frontPage } from "./pages/front_page.ts";
import { printPage } from "./pages/print_page.ts";
import { questionsPage } from "./pages/questions_page.ts";
import { specPage } from "./pages/spec_page.ts";
import { tableCsv } from "./table_csv.ts";

/**
 * Every file of a report but its results.json, by relative path. The same results give the same
 * bytes, in whatever order they come. Throws an InputError if a spec's maths cannot be typeset.
 */
export function renderReport(results: readonly Result[]): Map<string, string | Uint8Array> {
  const book = bookOf(results), files = assets();
  const addPage = (path: string, content: (links: Links) => PageContent): void => {
    const links = new Links(path, { isPrint: path === PAGES.print.path });
    files.set(path, reportPage(content(links), { book, links }));
  };
  for (const section of book.sections) {
    addPage(section.path, (links) => specPage(section, { book, links }));
    for (const [{ name }, svg] of section.drawings) {
      files.set(pathOf(section.result, `${name}.svg`), svg);
    }
    for (const { block } of blocksOf([section], "table")) {
      files.set(pathOf(section.result, `${block.name}.csv`), tableCsv(block));
    }
  }
  addPage(PAGES.contents.path, (links) => frontPage(book, links));
  addPage(PAGES.questions.path, (links) => questionsPage(book, links));
  addPage(PAGES.answers.path, (links) => answersPage(book, links));
  addPage(PAGES.errata.path, (links) => errataPage(book, links));
  addPage(PAGES.claims.path, claimsPage);
  addPage(PAGES.print.path, (links) => printPage(book, links));
  return files;
}
