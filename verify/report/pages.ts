// The pages that show a book: one for each spec, the front page and the indexes.
import {
  blocksOf,
  type Book,
  type Chapter,
  compareNaturally,
  type Links,
  partLabel,
  type Section,
} from "./book.ts";
import { renderClaim } from "./claim.ts";
import { type Content, joined, type Markup, markup } from "./markup.ts";
import { counted } from "./numbers.ts";
import { renderPassage, runRegions } from "./section.ts";
import { type PageContent, PAGES, SHEET_PATH } from "./shell.ts";
import { renderSource } from "./source.ts";
import { renderExceptions, renderScore, renderTally } from "./summary.ts";

/** The page of one spec. */
export function specPage(section: Section, book: Book, links: Links): PageContent {
  const { chapter, code } = section.result;
  const neighbour = (step: number, relation: string, label: string): Content => {
    const other = book.sections[book.sections.indexOf(section) + step];
    return other &&
      markup`<a rel="${relation}" href="${
        links.to(other)
      }"><span>${label}</span> ${other.heading}</a>`;
  };
  const body = markup`${chapter && markup`<p class="label">${chapter}</p>`}
    ${joined([...runRegions(section, links).values()], "\n")}
    ${code && renderSource(code)}
    <nav class="turn" aria-label="Previous and next">${neighbour(-1, "prev", "Previous")}${
    neighbour(1, "next", "Next")
  }</nav>`;
  return { title: section.heading, body };
}

const TITLE = "Machine-learning theory, checked by running it";

/** What was run, and how its claims came out. */
export function overview({ sections }: Book, links: Links): Markup {
  const distinct = (items: unknown[]): string =>
    [...new Set(items)].filter((item) => item !== undefined).join(", ");
  const files = distinct(sections.map(({ result }) => result.dataFile));
  const parts = sections.flatMap(({ result }) => result.parts);
  return markup`<p class="byline">${counted(sections.length, "question")} in
    ${counted(parts.length, "part")},
    run with seed ${distinct(sections.map(({ result }) => result.seed))}${
    files && markup` on <code>${files}</code>`
  }.</p>
    ${renderScore(sections)}${renderExceptions(sections, links)}`;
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
  const body = markup`<div class="opening"><h1>${TITLE}</h1>
    <p class="lead">Each section states a question, works out the answer, and then puts that answer
    to the test by simulation or exact computation. One program made the numbers, the figures and
    the verdicts on its page, and you can run it again with other parameters or another seed.</p>
    ${overview(book, links)}</div>
    <p><a href="${links.file(PAGES.claims.path)}">How to read a claim</a> explains the verdicts.</p>
    ${chapters}`;
  return { title: TITLE, body, style: "wide" };
}

/** The index by course and question number. */
export function questionsPage({ sections }: Book, links: Links): PageContent {
  const questionOf = ({ result }: Section): string => result.source?.question ?? "";
  const courses = [...Map.groupBy(sections, ({ result }) => result.source?.course ?? "")]
    .sort(([a], [b]) => Number(!a) - Number(!b) || compareNaturally(a, b));
  const tables = courses.map(([course, members]) => {
    const rows = members.toSorted((a, b) => compareNaturally(questionOf(a), questionOf(b)))
      .map((section) => {
        const parts = section.result.parts
          .map((part) =>
            markup`<a href="${links.to(section, part)}">${partLabel(part) || "whole"}</a>`
          );
        return markup`<tr>${course && markup`<td>${questionOf(section)}</td>`}
          <td><a href="${links.to(section)}">${section.heading}</a></td>
          <td>${joined(parts, " ")}</td></tr>`;
      });
    const head = [...course ? ["Question"] : [], "Answered in", "Parts"]
      .map((name) => markup`<th scope="col">${name}</th>`);
    return markup`<h2>${course || "Not from a course"}</h2>
      <table class="index"><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`;
  });
  const title = "Questions by course";
  const body = markup`<h1>${title}</h1><p>Find a question by its number on the original sheet. The
    <a href="${
    links.file(SHEET_PATH)
  }">question sheet</a> has them all, without their answers.</p>${tables}`;
  return { title, body };
}

/** Every correction to a handout, with its evidence. */
export function errataPage({ sections }: Book, links: Links): PageContent {
  const entries = sections.flatMap((section) => {
    const { source, setting, parts } = section.result;
    const items = [undefined, ...parts].flatMap((part) => {
      const blocks = (part?.blocks ?? setting).flatMap((block) => {
        if (block.kind === "claim" && block.erratum) return [renderClaim(block)];
        if (block.kind !== "prose" || block.role !== "erratum") return [];
        return [markup`<div class="erratum">${renderPassage(block, section, part)}</div>`];
      });
      const place = part ? `${partLabel(part)} ${part.title}` : "The setting";
      const heading = markup`<h3><a href="${links.to(section, part)}">${place}</a></h3>`;
      return blocks.length > 0 ? [markup`${heading}${blocks}`] : [];
    });
    const byline = source &&
      markup`<p class="byline">${source.course}, question ${source.question}</p>`;
    return items.length > 0 ? [markup`<h2>${section.heading}</h2>${byline}${items}`] : [];
  });
  const lead = entries.length === 0
    ? "No question in this report needed a correction."
    : "Where a question is wrong as printed, its page answers the one that was meant. " +
      "If the slip changes a number, one claim tests both versions: it holds when the printed " +
      "one is refuted and the corrected one confirmed.";
  const { title } = PAGES.errata;
  return { title, body: markup`<h1>${title}</h1><p>${lead}</p>${entries}` };
}
