// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { InputError } from "../../input_error.ts";
import { MAX_CELLS, occurrences, requireWithin } from "../limits.ts";
import { isNumeric } from "./number_reader.ts";

/** One row of delimited text that is not blank. */
export interface Line {
  /** Where it starts in the file, counting from 1. */
  readonly number: number;
  /** Its cells, without padding or quotes. */
  readonly cells: string[];
}

/** A comma comes late because it may be a decimal mark. A space stands for any white space. */
const SEPARATORS = ["\t", ";", "|", ",", " "];

/** Finds the separator, and splits the text at it. Blank rows and `#` comments are dropped. */
export function splitLines(text: string): { separator: string; lines: Line[] } {
  const sample = text.trimStart().slice(0, 1_000_000).split("\n", 200).join("\n");
  const shares = SEPARATORS.map((separator) => shareExplained(sample, separator));
  const most = Math.max(...shares);
  const separator = most > 0 ? SEPARATORS[shares.findIndex((share) => share > most / 2)] : ",";
  const { lines, badQuote } = split(text, separator);
  if (badQuote) throw new InputError(`line ${badQuote} has a quote that is not closed properly`);
  return { separator, lines };
}

/** How many lines of the sample the separator splits into cells that look like data. */
function shareExplained(sample: string, separator: string): number {
  const holdsSeveral = (cell: string) => /\s/.test(cell) && cell.split(/\s+/).every(isNumeric);
  return split(sample, separator).lines.filter(({ cells }) =>
    cells.length > 1 && cells.some(isNumeric) && (separator === ";" || !cells.some(holdsSeveral))
  ).length;
}

function split(text: string, separator: string): { lines: Line[]; badQuote?: number } {
  const tidy = withoutPadding(text, separator).trimEnd();
  const cells = occurrences(tidy, separator) + occurrences(tidy, "\n") + 1;
  requireWithin("the file", cells, MAX_CELLS, "cells");
  const lines: Line[] = [];
  let number = 1, badQuote: number | undefined;
  Papa.parse<string[]>(tidy, {
    delimiter: separator,
    newline: "\n",
    step({ data, errors }) {
      if (errors.length > 0) badQuote ??= number;
      const cells = data.map((cell) => cell.trim());
      const isComment = /^#( |$)/.test(cells[0]) && !cells.some(isNumeric) && lines.length > 0 &&
        lines.at(-1)!.cells.some(isNumeric);
      if (cells.some((cell) => cell !== "") && !isComment) lines.push({ number, cells });
      number += data.reduce((breaks, cell) => breaks + occurrences(cell, "\n"), 1);
    },
  });
  return { lines, badQuote };
}

/** The parser wants one character between cells, and a quote as the first character of its cell. */
function withoutPadding(text: string, separator: string): string {
  if (separator !== " ") return text.replace(/(^|[,;|\t])[ \u00a0]+(?=")/gm, "$1");
  return text.replace(/[^\S\n]{2,}|[^\S\n ]/g, " ").replace(/^ | $/gm, "");
}
