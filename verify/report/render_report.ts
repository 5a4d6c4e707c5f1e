import type { Result } from "../result/result.ts";
import { bookOf, Links, type Section, sectionFiles } from "./book.ts";
import { claimsPage } from "./claims_page.ts";
import type { Content } from "./markup.ts";
import { errataPage, frontPage, questionsPage, specPage } from "./pages.ts";
import { SEARCH_INDEX_PATH, searchIndex } from "./search.ts";
import { answersPage, keyWithSolutions, sheetPage } from "./sheet_and_key.ts";
import { type PageContent, PAGES, reportPage, SHEET_PATH } from "./shell.ts";

/**
 * The pages, figures, tables and search index of a report, by relative path. The same results give
 * the same bytes, in whatever order they come. `live` adds markup before the text of a spec's page.
 * Throws an InputError if a spec's maths cannot be typeset.
 */
export function renderReport(
  results: readonly Result[],
  { live, ready }: {
    live?: (section: Section, links: Links) => Content;
    /** A spec's page, if it need not be made again. */
    ready?: (section: Section) => string | undefined;
  } = {},
): Map<string, string> {
  const book = bookOf(results), files = new Map<string, string>();
  for (const section of book.sections) {
    const links = new Links(section.path);
    const page = ready?.(section) ??
      reportPage(specPage(section, book, links), { book, links, live: live?.(section, links) });
    files.set(section.path, page);
    for (const [path, make] of sectionFiles(section)) files.set(path, make());
  }
  const others: Record<string, (whole: typeof book, links: Links) => PageContent> = {
    [PAGES.contents.path]: frontPage,
    [PAGES.questions.path]: questionsPage,
    [SHEET_PATH]: sheetPage,
    [PAGES.answers.path]: answersPage,
    [PAGES.errata.path]: errataPage,
    [PAGES.claims.path]: claimsPage,
    [PAGES.print.path]: keyWithSolutions,
  };
  for (const [path, page] of Object.entries(others)) {
    const links = new Links(path, { isPrint: path === PAGES.print.path });
    files.set(path, reportPage(page(book, links), { book, links }));
  }
  return files.set(SEARCH_INDEX_PATH, searchIndex(book));
}
