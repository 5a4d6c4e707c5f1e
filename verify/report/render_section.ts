import { blocksOf, type Section } from "./book.ts";
import type { Links } from "./links.ts";
import { type Content, joined, type Markup, markup } from "./markup.ts";
import { numberHtml } from "./numbers.ts";
import { renderError, renderPart, renderPassage } from "./render_part.ts";
import { renderTally } from "./verdict_summary.ts";

/** A spec's heading, with its source and its verdicts. */
export function sectionHeader(section: Section, links: Links): Markup {
  const { result: { title, source, dataFile }, number } = section, level = links.isPrint ? 2 : 1;
  const facts = [
    source && `${source.course}, question ${source.question}`,
    dataFile && markup`Data: <code>${dataFile}</code>`,
    renderTally([section]),
  ];
  return markup`<header id="${links.anchor(section)}">
    <h${level}>${number && markup`<span class="number">${number}</span> `}${title}</h${level}>
    <p class="byline">${joined(facts, markup`<br>`)}</p></header>`;
}

/** A spec's setting and parts. */
export function sectionBody(section: Section, links: Links): Markup {
  const { setting, parts, error } = section.result, level = links.isPrint ? 3 : 2;
  const bodies = parts.map((part) =>
    markup`<section class="part" id="${links.anchor(section, part)}">
      <h${level}><a class="number" href="${
      links.to(section, part)
    }">(${part.id})</a> ${part.title}</h${level}>
      ${renderPart({ section, part, links })}</section>\n`
  );
  const passages = setting.map((block) => renderPassage(block, section));
  return markup`${renderError(error)}<div class="setting">${passages}</div>\n${bodies}`;
}

/** What the run was given, and the command that repeats it. */
export function runDetails(section: Section): Markup {
  const { seed, alpha, params, replay } = section.result;
  const settings = Object.entries(params)
    .map(([name, value]) => markup`<code>${name}=${String(value)}</code>`);
  const isStatistical = blocksOf([section], "claim").some(({ block }) => block.alpha > 0);
  const facts: Content[] = [
    `This run used seed ${seed}`,
    settings.length > 0 && [" and ", joined(settings, ", ")],
    isStatistical && markup`, with error rates of ${numberHtml(alpha)} a claim`,
  ];
  return markup`<p>${facts}. To repeat it:</p><pre class="command">${replay}</pre>`;
}
