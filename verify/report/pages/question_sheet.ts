import type { Block, PartResult } from "../../result/result.ts";
import type { Book } from "../book.ts";
import { type Markup, markup } from "../markup.ts";
import type { PageContent } from "../page.ts";
import { renderPassage } from "../render_part.ts";

/** The settings and questions alone. Even titles are left out, since a title can tell the answer. */
export function questionSheet({ sections }: Book): PageContent {
  const articles = sections.map((section, i) => {
    const passages = (blocks: readonly Block[], part?: PartResult): Markup[] =>
      blocks.filter((block) => block.kind === "prose")
        .filter(({ role }) => role === "setting" || role === "question")
        .map((block) => renderPassage(block, section, part));
    const { setting, parts, source } = section.result;
    const questions = parts.map((part) => {
      const asked = passages(part.blocks, part);
      return asked.length > 0 && markup`<dt>(${part.id})</dt><dd>${asked}</dd>`;
    });
    return markup`<article><header><h2>Question ${section.number || i + 1}</h2>
      ${
      source && markup`<p class="byline">After ${source.course}, question ${source.question}</p>`
    }</header>
      ${passages(setting)}<dl class="asked">${questions}</dl></article>\n`;
  });
  return { title: "Questions", body: markup`<h1>Questions</h1>${articles}`, style: "print" };
}
