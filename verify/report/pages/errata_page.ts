import type { Book } from "../book.ts";
import type { Links } from "../links.ts";
import { markup } from "../markup.ts";
import { type PageContent, PAGES } from "../page.ts";
import { renderClaim } from "../render_claim.ts";
import { renderPassage } from "../render_part.ts";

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
      const place = part ? `(${part.id}) ${part.title}` : "The setting";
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
