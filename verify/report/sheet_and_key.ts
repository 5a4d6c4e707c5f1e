// What a lecturer prints: the question sheet, and the key that answers it.
import type { Block, PartResult, Result, SheetDataBlock } from "../result/result.ts";
import { claimsOf, partPassed, skippedCases } from "../result/verdicts.ts";
import {
  blocksOf,
  type Book,
  bookOf,
  compareNaturally,
  Links,
  partLabel,
  pathOf,
  type Section,
} from "./book.ts";
import { claimBadge, verdictBadge } from "./claim.ts";
import { claimsPage } from "./claims_page.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { counted } from "./numbers.ts";
import { chapterContents, overview } from "./pages.ts";
import { renderArticle, renderPassage, renderSheetData, renderValue } from "./section.ts";
import { type PageContent, PAGES, SHEET_PATH } from "./shell.ts";
import { tableCsv } from "./table.ts";

/** A name such as "Variant 2028-5F3A": the seed, and a digest of the parameters and the data. */
export function variantName(results: readonly Result[]): string {
  const runs = results.toSorted((a, b) => compareNaturally(a.id, b.id))
    .map(({ id, seed, params, dataFile }) => [id, seed, params, dataFile]);
  // FNV-1a. It only has to tell one year's sheet from another's.
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(runs))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  const digest = ((hash >>> 16) ^ (hash & 0xffff)).toString(16).toUpperCase().padStart(4, "0");
  return `Variant ${runs[0]?.[1] ?? 0}-${digest}`;
}

/** What {@linkcode printable} takes. */
export interface PrintChoices {
  /** The sheet, in place of the key. */
  readonly questionsOnly?: boolean;
  /** The name that both carry. By default, that of the printed results. */
  readonly variant?: string;
  /** What the names of the sheet's data files start with. */
  readonly stem: string;
  /** Whether the page itself is handed out. A PDF only names its files: a link would hold a path. */
  readonly hasLinks?: boolean;
}

/** The sheet or the key as a page that stands alone, and the data files that belong beside it. */
export function printable(
  results: readonly Result[],
  { questionsOnly, variant = variantName(results), stem, hasLinks }: PrintChoices,
): { page: PageContent; files: Map<string, string> } {
  const book = bookOf(results), files = new Map<string, string>();
  if (!questionsOnly) {
    return {
      page: keyWithSolutions(book, new Links(undefined, { isPrint: true }), variant),
      files,
    };
  }
  const page = sheet(book, variant, (section, block) => {
    // Two specs can have one number, if their folders do.
    let name = `${stem}-${numberOf(section, book)}-${block.name}.csv`;
    for (let copy = 2; files.has(name); copy++) {
      name = name.replace(/(~\d+)?\.csv$/, `~${copy}.csv`);
    }
    files.set(name, tableCsv(block));
    return { name, address: hasLinks ? encodeURIComponent(name) : undefined };
  });
  return { page, files };
}

/** The sheet as a page of the report. */
export function sheetPage(book: Book, links: Links): PageContent {
  return sheet(book, variantOf(book), ({ result }, block) => {
    const name = `${block.name}.csv`;
    return { name, address: links.file(pathOf(result, name)) };
  });
}

/** The key as a page of the report. */
export function answersPage(book: Book, links: Links): PageContent {
  const { title } = PAGES.answers;
  const body = markup`<h1>${title}</h1><p class="byline">${variantOf(book)}, to go with the
    <a href="${links.file(SHEET_PATH)}">question sheet</a> of that name</p>${answers(book, links)}`;
  return { title, body };
}

/** The key, and then the whole report as its worked solutions, set for paper. */
export function keyWithSolutions(
  book: Book,
  links: Links,
  variant: string = variantOf(book),
): PageContent {
  const chapters = book.chapters.map(({ number, title, sections }) =>
    markup`<section class="leaf"><h1>${
      number && markup`<span class="number">${number}</span> `
    }${title}</h1>${sections.map((section) => renderArticle(section, links))}</section>\n`
  );
  const title = "Answer key and worked solutions";
  const contents = book.sections.length > 3 &&
    markup`<nav class="contents" aria-label="Contents">${
      book.chapters.map((chapter) => markup`<div>${chapterContents(chapter, links)}</div>`)
    }</nav>`;
  const body = markup`<h1>${title}</h1>
    <p class="lead">${variant}. This is the key to the question sheet of that name.</p>
    ${overview(book, links)}${contents}
    <section class="leaf"><h1>The answers in brief</h1>${answers(book, links)}</section>
    ${chapters}<section class="leaf">${claimsPage().body}</section>`;
  return { title, body, style: "print", footer: `Answer key · ${variant}` };
}

/** The settings and questions alone. Even titles are left out, since a title can tell the answer. */
function sheet(
  book: Book,
  variant: string,
  fileOf: (section: Section, block: SheetDataBlock) => { name: string; address?: string },
): PageContent {
  const articles = book.sections.filter(isOnSheet).map((section) => {
    const passages = (blocks: readonly Block[], part?: PartResult): Markup[] =>
      blocks.filter((block) => block.kind === "prose")
        .filter(({ role }) => role === "setting" || role === "question")
        .map((block) => renderPassage(block, section, part));
    const data = (isWanted: (part: PartResult) => boolean): Markup[] =>
      blocksOf([section], "sheetData").filter(({ part }) => isWanted(part))
        .map(({ block }) => renderSheetData(block, fileOf(section, block)));
    const { setting, parts, source } = section.result;
    const questions = parts.filter(isAsked).map((part) =>
      labelled(partLabel(part), [passages(part.blocks, part), data((other) => other === part)])
    );
    return markup`<article><header><h2>Question ${numberOf(section, book)}</h2>
      ${
      source && markup`<p class="byline">After ${source.course}, question ${source.question}</p>`
    }</header>
      ${passages(setting)}${data((part) => !isAsked(part))}${questions}</article>\n`;
  });
  const body = markup`<h1>Questions</h1><p class="lead">${variant}</p>${articles}`;
  return { title: "Questions", body, style: "print questions", footer: variant };
}

/** An answer to each part that the sheet asks: its headline values, and its conclusion. */
function answers(book: Book, links: Links): Markup {
  const entries = book.sections.flatMap((section) => {
    const { parts, error } = section.result;
    // On screen, a spec that sets no question still has its headlines gathered.
    const answered = isOnSheet(section) || links.isPrint
      ? parts.filter(isAsked)
      : parts.filter(({ blocks }) => blocks.some((block) => "headline" in block && block.headline));
    if (answered.length === 0) return [];
    const items = answered.map((part) => {
      const label = partLabel(part) &&
        markup`<a href="${links.to(section, part)}">${partLabel(part)}</a>`;
      return labelled(label, answerTo(part, section, error !== undefined));
    });
    return markup`<section class="key"><h2 class="minor"><span class="number">${
      isOnSheet(section) ? `Question ${numberOf(section, book)}` : section.number
    }</span> <a href="${links.to(section)}">${section.result.title}</a></h2>${items}</section>\n`;
  });
  const lead = entries.length === 0
    ? "No part of this report asks a question."
    : "A simulated result is followed by ± its standard error, and moves by about that much with " +
      "the seed.";
  return markup`<p>${lead}</p>${entries}`;
}

function answerTo(part: PartResult, section: Section, hasStopped: boolean): Content {
  const values = part.blocks.filter((block) => block.kind === "value"), claims = claimsOf(part);
  const headlines = values.filter(({ headline }) => headline);
  const conclusions = part.blocks.filter((block) => block.kind === "prose")
    .filter(({ role }) => role === "conclusion");
  // Where the author marked no answer, all that the part found stands for one.
  const isMarked = headlines.length + conclusions.length > 0;
  const rows = (isMarked ? headlines : values).map((block) =>
    markup`<div class="headline"><dt>${block.name}</dt><dd>${renderValue(block)}</dd></div>`
  );
  const skipped = claims.filter(({ verdict }) => verdict === "skipped").length;
  const cases = claims.flatMap(skippedCases).length;
  const warnings = [
    (hasStopped || !partPassed(part)) && verdictBadge("refuted", "part failed: not verified"),
    skipped > 0 && verdictBadge("skipped", `${counted(skipped, "claim")} skipped`),
    cases > 0 && verdictBadge("skipped", `${counted(cases, "case")} skipped`),
  ];
  return [
    warnings.some(Boolean) && markup`<p>${warnings}</p>`,
    conclusions.map((block) => renderPassage(block, section, part)),
    rows.length > 0 && markup`<dl class="values">${rows}</dl>`,
    !isMarked && claims.map((claim) => markup`<p>${claimBadge(claim)} ${claim.statement}</p>`),
  ];
}

function labelled(label: Content, body: Content): Markup {
  return markup`<div class="item">${
    label && markup`<span>${label}</span>`
  }<div>${body}</div></div>\n`;
}

function isAsked({ blocks }: PartResult): boolean {
  return blocks.some((block) => block.kind === "prose" && block.role === "question");
}

function isOnSheet({ result }: Section): boolean {
  return result.parts.some(isAsked);
}

function numberOf(section: Section, { sections }: Book): string {
  return section.number || String(sections.filter(isOnSheet).indexOf(section) + 1);
}

function variantOf({ sections }: Book): string {
  return variantName(sections.map(({ result }) => result));
}
