import { blocksOf, type Book, type Chapter } from "../book.ts";
import type { Links } from "../links.ts";
import { type Markup, markup } from "../markup.ts";
import { counted } from "../numbers.ts";
import { type PageContent, PAGES } from "../page.ts";
import { renderExceptions, renderScore, renderTally } from "../verdict_summary.ts";

/** The title of a report. */
export const TITLE = "Machine-learning theory, checked by running it";

/** What the report is and how its claims came out. The printed book opens with it too. */
export function opening({ sections }: Book, links: Links): Markup {
  const distinct = (items: unknown[]): string =>
    [...new Set(items)].filter((item) => item !== undefined).join(", ");
  const files = distinct(sections.map(({ result }) => result.dataFile));
  const parts = sections.flatMap(({ result }) => result.parts);
  return markup`<header class="opening"><h1>${TITLE}</h1>
    <p class="lead">Each section states a question, works out the answer, and then puts that answer
    to the test by simulation or exact computation. One program made the numbers, the figures and
    the verdicts on its page, and you can run it again with other parameters or another seed.</p>
    <p class="byline">${counted(sections.length, "question")} in ${counted(parts.length, "part")},
    run with seed ${distinct(sections.map(({ result }) => result.seed))}${
    files && markup` on <code>${files}</code>`
  }.</p>
    ${renderScore(sections)}</header>
    ${renderExceptions(sections, links)}`;
}

/** A chapter's heading and its sections, as a table of contents lists them. */
export function chapterContents({ number, title, sections }: Chapter, links: Links): Markup {
  const items = sections.map((section) =>
    markup`<li><a href="${links.to(section)}">${
      section.number && markup`<span>${section.number}</span> `
    }${section.result.title}</a></li>`
  );
  return markup`<h2>${number && markup`<span class="number">${number}</span> `}${title}</h2>
    <ul class="sections">${items}</ul>`;
}

/** The first page: the verdicts, and each chapter with a figure that stands for it. */
export function frontPage(book: Book, links: Links): PageContent {
  const chapters = book.chapters.map((chapter) => {
    const figures = blocksOf(chapter.sections, "figure");
    const key = figures.find(({ block }) => block.key) ?? figures.at(0);
    const picture = key && markup`<figure class="chart">${links.image(key.section, key.block)}
      <figcaption>${key.block.caption} From ${
      links.cite(key.section, key.part, key.block)
    }.</figcaption></figure>`;
    return markup`<section class="chapter"><div>${chapterContents(chapter, links)}
      <p class="byline">${renderTally(chapter.sections)}</p></div>${picture}</section>\n`;
  });
  const body = markup`${opening(book, links)}
    <p><a href="${links.file(PAGES.claims.path)}">How to read a claim</a> explains the verdicts.</p>
    ${chapters}`;
  return { title: TITLE, body, style: "wide" };
}
