import { partPassed } from "../../result/verdicts.ts";
import { blocksOf, type Book } from "../book.ts";
import type { Links } from "../links.ts";
import { markup } from "../markup.ts";
import { type PageContent, PAGES } from "../page.ts";
import { renderValue } from "../render_part.ts";
import { verdictBadge } from "../verdict_badge.ts";

/** The headline values of every spec. */
export function answersPage({ sections }: Book, links: Links): PageContent {
  const headlines = blocksOf(sections, "value").filter(({ block }) => block.headline);
  const lists = [...Map.groupBy(headlines, ({ section }) => section)].map(([section, values]) => {
    const rows = values.map(({ part, block }) =>
      markup`<div><dt><a href="${links.to(section, part, block)}">(${part.id})</a> ${block.name}${
        !partPassed(part) && [" ", verdictBadge("refuted", "part failed")]
      }</dt><dd>${renderValue(block)}</dd></div>\n`
    );
    return markup`<h2 class="minor">${section.heading}</h2><dl class="values key">${rows}</dl>`;
  });
  const lead = headlines.length === 0
    ? "No value in this report is marked as a headline."
    : "The main results of each question. A simulated one is followed by ± its standard error, " +
      "and moves by about that much with the seed.";
  const { title } = PAGES.answers;
  return { title, body: markup`<h1>${title}</h1><p>${lead}</p>${lists}` };
}
