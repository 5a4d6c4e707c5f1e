// One spec on a page. The build and the reader's browser both render it from here.
import type {
  Block,
  PartResult,
  ProseBlock,
  SheetDataBlock,
  ValueBlock,
} from "../result/result.ts";
import { partPassed } from "../result/verdicts.ts";
import { blocksOf, type Links, partLabel, pathOf, type Section } from "./book.ts";
import { renderClaim, verdictBadge } from "./claim.ts";
import { type Content, joined, type Markup, markup } from "./markup.ts";
import { counted, estimateHtml, numberHtml } from "./numbers.ts";
import { renderProse } from "./prose.ts";
import { linesLink, renderExcerpts } from "./source.ts";
import { renderExceptions, renderTally } from "./summary.ts";
import { renderTable } from "./table.ts";

/** Where a block is shown. */
interface Place {
  readonly section: Section;
  readonly part: PartResult;
  readonly links: Links;
}

const NOUNS = { figure: "Figure", table: "Table", listing: "Listing" };

/**
 * All of a spec's page that depends on the run, in order, as whole elements by their ids.
 * The result may still be growing: its later parts may be absent, and its claims pending.
 */
export function runRegions(section: Section, links: Links): Map<string, Markup> {
  const { parts } = section.result;
  const contents = parts.map((part) =>
    markup`<li><a href="${links.to(section, part)}">${
      partLabel(part) && markup`<span>${partLabel(part)}</span> `
    }${part.title}</a></li>`
  );
  return new Map([
    [links.anchor(section), sectionHeader(section, links)],
    [
      "on-this-page",
      markup`<div class="margin" id="on-this-page"><nav class="parts" aria-label="On this page">
      <p class="label">On this page</p>
      <ul>${contents}<li><a href="#rerun">Run it yourself</a></li></ul></nav></div>`,
    ],
    ["exceptions", markup`<div id="exceptions">${renderExceptions([section], links)}</div>`],
    ["the-setting", markup`<div id="the-setting">${renderSetting(section)}</div>`],
    ...parts.map((part) =>
      [links.anchor(section, part), renderPart({ section, part, links })] as const
    ),
    [
      "rerun",
      markup`<section class="part" id="rerun"><h2>Run it yourself</h2>
      ${runDetails(section)}</section>`,
    ],
  ]);
}

/** A spec as an article of the one-page book. */
export function renderArticle(section: Section, links: Links): Markup {
  const parts = section.result.parts.map((part) => renderPart({ section, part, links }));
  return markup`<article>${sectionHeader(section, links)}${renderSetting(section)}${parts}
    <footer>${runDetails(section)}</footer></article>\n`;
}

/** A spec's heading, with its source and its verdicts. */
function sectionHeader(section: Section, links: Links): Markup {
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

function renderSetting(section: Section): Markup {
  const { setting, error, dataNotes = [] } = section.result;
  const notes = dataNotes.length > 0 &&
    markup`<div class="notice"><p class="label">How the data were read</p>
      <ul>${dataNotes.map((note) => markup`<li>${note}</li>`)}</ul></div>`;
  const passages = setting.map((block) => renderPassage(block, section));
  return markup`${renderError(error)}${notes}<div class="setting">${passages}</div>\n`;
}

/** What the run was given, and the command that repeats it. */
function runDetails(section: Section): Markup {
  const { seed, alpha, params, replay } = section.result;
  const settings = Object.entries(params)
    .map(([name, value]) => markup`<code>${name}=${String(value)}</code>`);
  const isStatistical = blocksOf([section], "claim").some(({ block }) => block.alpha > 0);
  const facts: Content[] = [
    `This run used seed ${seed}`,
    settings.length > 0 && [" and ", joined(settings, ", ")],
    isStatistical && markup`, with error rates of ${numberHtml(alpha)} a claim`,
  ];
  return markup`<p>${facts}. To repeat it:</p>
    <div class="copyable"><pre class="command">${replay}</pre>\
<button type="button" class="copy" aria-label="Copy the command"></button></div>`;
}

/** A part: its heading, question, derivation, evidence and conclusion. */
function renderPart(place: Place): Markup {
  const { section, part, links } = place, level = links.isPrint ? 3 : 2;
  const announced = new Set<string>();
  const stages = runsOf(part.blocks).map((run) => {
    const [first] = run, stage = stageOf(first);
    // Prose that follows the evidence discusses it, and is not announced as a derivation.
    const isNew = !announced.has(stage) && !(stage === "derivation" && announced.has("evidence"));
    announced.add(stage);
    const warning = (stage === "answer" || stage === "conclusion") && !partPassed(part) &&
      [" ", verdictBadge("refuted", "not borne out by this run")];
    const label = (isNew || stage === "erratum") && stage !== "setting" && stage !== "listing" &&
      markup`<p class="label">${stage}${warning}</p>`;
    const blocks = run.map((block) => renderBlock(block, place));
    const body = first.kind === "value" ? markup`<dl class="values">${blocks}</dl>` : blocks;
    return markup`<div class="${stage}">${label}${body}</div>\n`;
  });
  const number = partLabel(part) &&
    markup`<a class="number" href="${links.to(section, part)}">${partLabel(part)}</a> `;
  return markup`<section class="part" id="${links.anchor(section, part)}">
    <h${level}>${number}${part.title}</h${level}>
    ${stages}${renderError(part.error)}</section>`;
}

/** One block, with its anchor. */
function renderBlock(block: Block, place: Place): Markup {
  const { section, part, links } = place, id = links.anchor(section, part, block);
  const { isPrint } = links, { code } = section.result;
  const fileOf = (name: string): string => links.file(pathOf(section.result, name));
  switch (block.kind) {
    case "prose":
      return renderPassage(block, section, part);
    case "claim": {
      const link = !isPrint && code && linesLink(block.statement, part.id, code);
      return renderClaim(block, { id, isPrint, link });
    }
    case "value":
      return markup`<div id="${id}"${
        block.headline && markup` class="headline"`
      }><dt>${block.name}</dt><dd>${renderValue(block)}</dd></div>`;
    case "sheetData": {
      const name = `${block.name}.csv`;
      return renderSheetData(block, { name, address: links.from && fileOf(name) });
    }
  }
  const number = blocksOf([section], block.kind).findIndex((found) => found.block === block) + 1;
  const name = block.kind !== "listing" &&
    `${block.name}.${block.kind === "table" ? "csv" : "svg"}`;
  const download = !isPrint && name &&
    markup` <a class="file" href="${fileOf(name)}" download="${name}">${
      name.slice(-3).toUpperCase()
    }</a>`;
  const caption = markup`<figcaption><b>${
    NOUNS[block.kind]
  } ${number}.</b> ${block.caption}${download}</figcaption>`;
  if (block.kind === "figure") {
    return markup`<figure id="${id}" class="chart">${
      links.image(section, block)
    }${caption}</figure>`;
  }
  const body = block.kind === "table"
    ? renderTable(block, links)
    : code && renderExcerpts(block, code);
  return markup`<figure id="${id}" class="${block.kind}">${caption}${body}</figure>`;
}

/** The line that offers a question's data, in the file called `name`. */
export function renderSheetData(
  { caption, columns, rows }: SheetDataBlock,
  { name, address }: { name: string; address?: string },
): Markup {
  const file = address ? markup`<a href="${address}" download="${name}">${name}</a>` : name;
  const shown = columns.length > 8 ? [...columns.slice(0, 3), "…", ...columns.slice(-3)] : columns;
  return markup`<p class="data"><b>Data:</b> <code>${file}</code>. ${caption}
    <span class="error">(${counted(rows.length, "row")} of ${shown.join(", ")})</span></p>`;
}

/** A passage of a part, or of the setting. */
export function renderPassage(block: ProseBlock, { result }: Section, part?: PartResult): Markup {
  return renderProse(block, `${result.id}, ${part ? `part ${part.id}` : "the setting"}`);
}

/** A value to all its stored digits, or as far as its standard error warrants. */
export function renderValue({ value, standardError = 0 }: ValueBlock): Content {
  if (value === "Infinity" || value === "-Infinity") return numberHtml(value);
  return typeof value === "string" ? value : estimateHtml(value, standardError, { digits: 10 });
}

/** What stopped a part or a spec, if anything did. */
function renderError(error: string | undefined): Content {
  return error !== undefined &&
    markup`<div class="alarm"><p class="label">Stopped by an error</p><pre>${error}</pre></div>`;
}

function stageOf(block: Block): string {
  if (block.kind === "prose") return block.role;
  if (block.kind === "value" && block.headline) return "answer";
  return block.kind === "sheetData"
    ? "question"
    : block.kind === "listing"
    ? "listing"
    : "evidence";
}

/**
 * Groups neighbours of one kind and role. The question comes first, and then its headline answers.
 * A spec computes any other value before the prose that uses it, but a reader wants the prose
 * first, so those wait for the next evidence or conclusion.
 */
function runsOf(blocks: readonly Block[]): Block[][] {
  const typeOf = (block: Block): string =>
    stageOf(block) === "evidence" ? block.kind : stageOf(block);
  const ordered = blocks.filter((block) => typeOf(block) === "question")
    .sort((a, b) => Number(a.kind === "sheetData") - Number(b.kind === "sheetData"));
  ordered.push(...blocks.filter((block) => typeOf(block) === "answer"));
  const waiting: Block[] = [];
  for (const block of blocks.filter((block) => !ordered.includes(block))) {
    if (block.kind === "value") waiting.push(block);
    else if (stageOf(block) === "evidence" || stageOf(block) === "conclusion") {
      ordered.push(...waiting.splice(0), block);
    } else ordered.push(block);
  }
  const runs: Block[][] = [];
  for (const block of [...ordered, ...waiting]) {
    const last = runs.at(-1);
    if (last && typeOf(last[0]) === typeOf(block)) last.push(block);
    else runs.push([block]);
  }
  return runs;
}
