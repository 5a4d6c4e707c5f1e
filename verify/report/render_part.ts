import type { Block, PartResult, ProseBlock, ValueBlock } from "../result/result.ts";
import { partPassed } from "../result/verdicts.ts";
import { blocksOf, pathOf, type Section } from "./book.ts";
import type { Links } from "./links.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { estimateHtml, numberHtml } from "./numbers.ts";
import { renderClaim } from "./render_claim.ts";
import { renderProse } from "./render_prose.ts";
import { renderTable } from "./render_table.ts";
import { verdictBadge } from "./verdict_badge.ts";

/** Where a block is shown. */
export interface Place {
  readonly section: Section;
  readonly part: PartResult;
  readonly links: Links;
}

/** The body of a part: question, derivation, evidence and conclusion. */
export function renderPart(place: Place): Markup {
  const announced = new Set<string>();
  const stages = runsOf(place.part.blocks).map((run) => {
    const [first] = run, stage = first.kind === "prose" ? first.role : "evidence";
    // Prose that follows the evidence discusses it, and is not announced as a derivation.
    const isNew = !announced.has(stage) && !(stage === "derivation" && announced.has("evidence"));
    announced.add(stage);
    const warning = stage === "conclusion" && !partPassed(place.part) &&
      [" ", verdictBadge("refuted", "not borne out by this run")];
    const label = (isNew || stage === "erratum") && stage !== "setting" &&
      markup`<p class="label">${stage}${warning}</p>`;
    const blocks = run.map((block) => renderBlock(block, place));
    const body = first.kind === "value" ? markup`<dl class="values">${blocks}</dl>` : blocks;
    return markup`<div class="${stage}">${label}${body}</div>\n`;
  });
  return markup`${stages}${renderError(place.part.error)}`;
}

/** One block, with its anchor. */
function renderBlock(block: Block, place: Place): Markup {
  const { section, part, links } = place, id = links.anchor(section, part, block);
  if (block.kind === "prose") return renderPassage(block, section, part);
  if (block.kind === "claim") return renderClaim(block, { id, isPrint: links.isPrint });
  if (block.kind === "value") {
    const headline = block.headline && markup` class="headline"`;
    return markup`<div id="${id}"${headline}><dt>${block.name}</dt><dd>${
      renderValue(block)
    }</dd></div>`;
  }
  if (block.kind === "listing" || block.kind === "sheetData") {
    return markup`<p id="${id}">${block.caption}</p>`;
  }
  const [noun, extension] = block.kind === "figure" ? ["Figure", "svg"] : ["Table", "csv"];
  const number = blocksOf([section], block.kind).findIndex((found) => found.block === block) + 1;
  const file = links.file(pathOf(section.result, `${block.name}.${extension}`));
  const download = !links.isPrint &&
    markup` <a class="file" href="${file}">${extension.toUpperCase()}</a>`;
  const caption =
    markup`<figcaption><b>${noun} ${number}.</b> ${block.caption}${download}</figcaption>`;
  return block.kind === "figure"
    ? markup`<figure id="${id}" class="chart">${links.image(section, block)}${caption}</figure>`
    : markup`<figure id="${id}" class="table">${caption}${renderTable(block, links)}</figure>`;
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
export function renderError(error: string | undefined): Content {
  return error !== undefined &&
    markup`<div class="alarm"><p class="label">Stopped by an error</p><pre>${error}</pre></div>`;
}

/**
 * Groups neighbours of one kind and role. A spec computes a value before the prose that uses it,
 * but a reader wants the prose first, so values wait for the next evidence or conclusion.
 */
function runsOf(blocks: readonly Block[]): Block[][] {
  const typeOf = (block: Block): string => block.kind === "prose" ? block.role : block.kind;
  const ordered = blocks.filter((block) => typeOf(block) === "question"), waiting: Block[] = [];
  for (const block of blocks) {
    if (block.kind === "value") waiting.push(block);
    else if (block.kind === "prose" && block.role !== "conclusion") {
      if (block.role !== "question") ordered.push(block);
    } else ordered.push(...waiting.splice(0), block);
  }
  const runs: Block[][] = [];
  for (const block of [...ordered, ...waiting]) {
    const last = runs.at(-1);
    if (last && typeOf(last[0]) === typeOf(block)) last.push(block);
    else runs.push([block]);
  }
  return runs;
}
