// A spec's code on its page: numbered lines, excerpts, and the lines that make each claim.
import highlighter from "highlight.js/lib/core";
import typescript from "highlight.js/lib/languages/typescript";
import { declarationOf } from "../result/listing.ts";
import type { ListingBlock } from "../result/result.ts";
import { type Content, Markup, markup, remembering } from "./markup.ts";
import { counted } from "./numbers.ts";

highlighter.registerLanguage("typescript", typescript);

/** The whole file, folded. Line 12 has the id "L12", and the text of its `code` is the file. */
export function renderSource(code: string): Markup {
  const length = counted(code.trimEnd().split("\n").length, "line");
  return markup`<details class="source" id="source">
    <summary>The spec behind this page (${length})</summary>
    <pre class="code" tabindex="0"><code>${numbered(code, 1, true)}</code></pre></details>`;
}

/** The functions that a listing names, as they stand in the code. */
export function renderExcerpts({ functions }: ListingBlock, code: string): Markup {
  const excerpts = functions.map((name, i) => {
    const { firstLine, text } = declarationOf(name, code);
    return markup`${i > 0 && "\n"}${numbered(`${text}\n`, firstLine, false)}`;
  });
  return markup`<pre class="code" tabindex="0"><code>${excerpts}</code></pre>`;
}

/** A link to the lines that make a claim or, if a support module makes it, to those of its part. */
export function linesLink(statement: string, partId: string, code: string): Content {
  const { lines, literals } = literalsOf(code);
  const part = literals.find(({ line, pieces }) =>
    pieces.join() === partId && /\bpart\(/.test(lines[line] + (lines[line - 1] ?? ""))
  );
  const partLines = part && statementAt(lines, part.line, /\bpart\(/);
  const isInPart = (line: number): number =>
    Number(!!partLines && line >= partLines[0] && line <= partLines[1]);
  const isInClaim = (line: number): number =>
    Number(/\bclaim\b/.test(lines[statementAt(lines, line, /\bclaim\b/)[0]]));
  // Of the texts that fit: one in a claim's call, then the longest, then one within its part.
  const [title] = literals.filter(({ pieces }) => fits(statement, pieces))
    .sort((a, b) =>
      isInClaim(b.line) - isInClaim(a.line) ||
      b.pieces.join("").length - a.pieces.join("").length || isInPart(b.line) - isInPart(a.line)
    );
  const range = title ? statementAt(lines, title.line, /\bclaim\b/) : partLines;
  if (!range) return false;
  const [first, last] = range.map((line) => line + 1);
  return markup`<a class="lines" href="#L${first}" data-last="${last}">${
    first === last ? `line ${first}` : `lines ${first}–${last}`
  }</a>`;
}

const numbered = remembering((code: string, firstLine: number, hasIds: boolean): Markup => {
  const open: string[] = [];
  // A comment or a template can span lines, so each line closes its colours and the next reopens them.
  const lines = highlighter.highlight(code, { language: "typescript" }).value.split(/(?<=\n)/)
    .map((line, i) => {
      const reopened = open.join(""), id = hasIds ? ` id="L${firstLine + i}"` : "";
      for (const [tag] of line.matchAll(/<[^>]*>/g)) {
        tag === "</span>" ? open.pop() : open.push(tag);
      }
      return `<span${id} data-line="${firstLine + i}">${reopened}${line}${
        "</span>".repeat(open.length + 1)
      }`;
    });
  return new Markup(lines.join(""));
});

/** Each quoted text that fits on a line, cut at its interpolations, with that line's index. */
const literalsOf = remembering((code: string) => {
  const lines = code.split("\n");
  const literals = lines.flatMap((text, line) =>
    [...text.matchAll(/"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|`((?:\\.|[^`\\])*)(`|$)/g)]
      .map(({ 1: double, 2: single, 3: template, 0: whole, index }) => {
        const pieces = template?.split(/\$\{(?:[^{}]|\{[^{}]*\})*(?:\}|$)/) ?? [double ?? single];
        const goesOn = /^\s*\+/.test(text.slice(index + whole.length));
        return {
          line,
          pieces: [...pieces, ...goesOn ? [""] : []].map((piece) => piece.replace(/\\(.)/g, "$1")),
        };
      })
  );
  return { lines, literals };
});

/** Whether a text could come from a template with these pieces, of which there is enough to tell. */
function fits(text: string, pieces: readonly string[]): boolean {
  if (pieces.length === 1) return text === pieces[0];
  const ends = text.startsWith(pieces[0]) && text.endsWith(pieces[pieces.length - 1]);
  return ends && pieces.join("").length >= 8 && pieces.every((piece) => text.includes(piece));
}

/** The first and last line of the call that `line` is in, going by the indentation. */
function statementAt(lines: readonly string[], line: number, opening: RegExp): [number, number] {
  const depthOf = (index: number): number => lines[index].search(/\S/);
  let first = line;
  for (let above = line, depth = Infinity; above >= 0 && above > line - 12; above--) {
    if (depthOf(above) < 0 || depthOf(above) >= depth) continue;
    // "}).mean(" goes on from a line at its own depth.
    depth = depthOf(above) + Number(/^\s*[)\]}]/.test(lines[above]));
    if (!opening.test(lines[above].replace(/(["'`]).*?\1/g, ""))) continue;
    first = above;
    break;
  }
  let last = line;
  for (let below = line + 1; below < lines.length; below++) {
    if (depthOf(below) < 0) continue;
    const closes = depthOf(below) === depthOf(first) && /^\s*[)\]}]/.test(lines[below]);
    if (depthOf(below) <= depthOf(first) && !closes) break;
    last = below;
  }
  return [first, last];
}
