import type { Book } from "../book.ts";
import type { Links } from "../links.ts";
import { markup } from "../markup.ts";
import type { PageContent } from "../page.ts";
import { runDetails, sectionBody, sectionHeader } from "../render_section.ts";
import { answersPage } from "./answers_page.ts";
import { claimsPage } from "./claims_page.ts";
import { chapterContents, opening, TITLE } from "./front_page.ts";

/** The whole report on one page, set for paper. */
export function printPage(book: Book, links: Links): PageContent {
  const chapters = book.chapters.map(({ number, title, sections }) => {
    const articles = sections.map((section) =>
      markup`<article>${sectionHeader(section, links)}${sectionBody(section, links)}
        <footer>${runDetails(section)}</footer></article>\n`
    );
    const heading = markup`<h1>${
      number && markup`<span class="number">${number}</span> `
    }${title}</h1>`;
    return markup`<section class="leaf">${heading}${articles}</section>\n`;
  });
  const appendices = [answersPage(book, links), claimsPage()]
    .map(({ body }) => markup`<section class="leaf">${body}</section>`);
  const body = markup`${opening(book, links)}
    <nav class="contents" aria-label="Contents">${
    book.chapters.map((chapter) => markup`<div>${chapterContents(chapter, links)}</div>`)
  }</nav>
    ${chapters}${appendices}`;
  return { title: TITLE, body, style: "print" };
}
