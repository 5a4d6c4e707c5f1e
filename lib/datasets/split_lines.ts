// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { MAX_COLUMNS, occurrences } from "./data_file.ts";
import { numberIn } from "./table.ts";

/** One row of delimited text that is not blank. */
export interface Line {
  /** Where it starts in the file, counting from 1. */
  readonly number: number;
  /** How many line breaks its quoted cells hold. */
  readonly breaks: number;
  /** Its cells, without quotes. */
  readonly cells: string[];
  /** Whether a quote in it is not closed properly. */
  readonly hasBadQuote: boolean;
}

/** A comma comes late because it may be a decimal mark. A space stands for any white space. */
const SEPARATORS = ["\t", ";", "|", ",", " "];

/** The separator that splits most of the first lines into cells that look like data. */
export function findSeparator(text: string): string {
  const start = text.trimStart().slice(0, 2_000_000).replace(/^#+( .*)?\n/gm, "")
    .split("\n", 400).join("\n");
  const holdsSeveral = (cell: string) => /\s/.test(cell) && cell.split(/\s+/).every(isNumeric);
  const splits = SEPARATORS.map((separator) =>
    firstLines(withoutPadding(start, separator), separator, 200).filter(({ cells }) =>
      cells.length > 1 && (separator === ";" || !cells.some(holdsSeveral)) &&
      (separator === "," || !cells.some((cell) => cell.includes(',"')))
    )
  );
  const withNumbers = splits.map((lines) => lines.filter(({ cells }) => cells.some(isNumeric)));
  // Free text has spaces and stray numbers, but no two of its lines have as many words.
  const alike = (lines: Line[]) => {
    const width = commonest(lines.map(filledWidth));
    return lines.filter((line) => filledWidth(line) === width).length;
  };
  const count = (lines: Line[], k: number) => SEPARATORS[k] === " " ? alike(lines) : lines.length;
  const [numeric, any] = [withNumbers.map(count), splits.map(alike)];
  const shares = 3 * Math.max(...numeric) >= Math.max(...any) ? numeric : any;
  const most = Math.max(...shares);
  return most > 0 ? SEPARATORS[shares.findIndex((share) => share > most / 2)] : ",";
}

/** The parser wants one character between cells, and a quote as the first character of its cell. */
export function withoutPadding(text: string, separator: string): string {
  if (separator === " ") return text.replace(/[^\S\n]{2,}|[^\S\n ]/g, " ").replace(/^ | $/gm, "");
  return text.includes('"') ? text.replace(/(^|[,;|\t])[ \u00a0]+(?=")/gm, "$1") : text;
}

/**
 * Visits the lines that are not blank, one at a time, until `visit` returns true. A line below the
 * last quote is first offered to `takeWhole`, by its span in the text, and not split if taken.
 */
export function eachLine(
  text: string,
  separator: string,
  visit: (line: Line) => boolean | void,
  takeWhole?: (from: number, to: number, number: number) => boolean,
): void {
  const endOfLine = (from: number) => (text.indexOf("\n", from) + 1 || text.length + 1) - 1;
  let number = 1, from = 0, isDone = false;
  function offer(cells: string[], breaks: number, hasBadQuote: boolean): void {
    const line = { number, breaks, cells, hasBadQuote };
    isDone = (hasBadQuote || filledWidth(line) > 0) && Boolean(visit(line));
  }
  if (text.includes('"')) {
    from = endOfLine(text.lastIndexOf('"')) + 1;
    Papa.parse<string[]>(text.slice(0, from - 1), {
      delimiter: separator,
      newline: "\n",
      // R's write.table puts a backslash before a quote, where CSV doubles it.
      escapeChar: /\s/.test(separator) && /\\"[^\s"]/.test(text) ? "\\" : '"',
      step({ data: cells, errors }, parser) {
        const breaks = cells.reduce((sum, cell) => sum + occurrences(cell, "\n"), 0);
        offer(cells, breaks, errors.length > 0);
        number += breaks + 1;
        if (isDone) parser.abort();
      },
    });
  }
  for (; !isDone && from < text.length; number++) {
    const to = endOfLine(from);
    if (!takeWhole?.(from, to, number)) {
      offer(text.slice(from, to).split(separator, MAX_COLUMNS + 1), 0, false);
    }
    from = to + 1;
  }
}

/** The first lines that are not blank, with their cells trimmed: fewer, if they are very long. */
export function firstLines(text: string, separator: string, count: number): Line[] {
  const lines: Line[] = [];
  let cells = 0;
  eachLine(text, separator, (line) => {
    lines.push({ ...line, cells: line.cells.map((cell) => cell.trim()) });
    cells += line.cells.length;
    // A long block of comments must not hide the rows.
    if (/^#+( |$)/.test(line.cells[0]) && cells <= 50_000) count++;
    return lines.length >= (cells > 50_000 ? Math.min(count, 8) : count);
  });
  return lines;
}

/** The count of cells without the empty ones at the end, which spreadsheets add freely. */
export function filledWidth({ cells }: Pick<Line, "cells">): number {
  let width = cells.length;
  while (width > 0 && cells[width - 1].trim() === "") width--;
  return width;
}

/** Whether the text is a number, with either decimal mark. */
export function isNumeric(text: string): boolean {
  return !Number.isNaN(numberIn(text)) ||
    !(text.endsWith(",") || Number.isNaN(numberIn(text, ",")));
}

/** Ties go to the value that reached the count first. */
export function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  let best = values[0];
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! > counts.get(best)!) best = value;
  }
  return best;
}
