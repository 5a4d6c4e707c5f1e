import highlighter from "highlight.js/lib/core";
import typescript from "highlight.js/lib/languages/typescript";
import type { Book, Section } from "../book.ts";
import type { Links } from "../links.ts";
import { type Content, Markup, markup } from "../markup.ts";
import { counted } from "../numbers.ts";
import type { PageContent } from "../page.ts";
import { runDetails, sectionBody, sectionHeader } from "../render_section.ts";
import { renderExceptions } from "../verdict_summary.ts";

highlighter.registerLanguage("typescript", typescript);

/** The page of one spec. */
export function specPage(
  section: Section,
  { book, links }: { book: Book; links: Links },
): PageContent {
  const { chapter, parts, code } = section.result;
  const contents = parts.map((part) =>
    markup`<li><a href="${
      links.to(section, part)
    }"><span>(${part.id})</span> ${part.title}</a></li>`
  );
  const neighbour = (step: number, relation: string, label: string): Content => {
    const other = book.sections[book.sections.indexOf(section) + step];
    return other &&
      markup`<a rel="${relation}" href="${
        links.to(other)
      }"><span>${label}</span> ${other.heading}</a>`;
  };
  const body = markup`${chapter && markup`<p class="label">${chapter}</p>`}
    ${sectionHeader(section, links)}
    <div class="margin"><nav class="parts" aria-label="On this page"><p class="label">On this page</p>
    <ul>${contents}<li><a href="#rerun">Run it yourself</a></li></ul></nav></div>
    ${renderExceptions([section], links)}
    ${sectionBody(section, links)}
    <section class="part" id="rerun"><h2>Run it yourself</h2>
    ${runDetails(section)}${code && sourceListing(code)}</section>
    <nav class="turn" aria-label="Previous and next">${neighbour(-1, "prev", "Previous")}${
    neighbour(1, "next", "Next")
  }</nav>`;
  return { title: section.heading, body };
}

function sourceListing(code: string): Markup {
  const { value } = highlighter.highlight(code, { language: "typescript" });
  return markup`<details class="source">
    <summary>The spec behind this page (${
    counted(code.trimEnd().split("\n").length, "line")
  })</summary>
    <pre tabindex="0"><code>${new Markup(value)}</code></pre></details>`;
}
