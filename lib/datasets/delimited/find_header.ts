import { InputError } from "../../input_error.ts";
import { isMissing } from "../table.ts";
import { isNumeric } from "./number_reader.ts";
import type { Line } from "./split_lines.ts";

/**
 * Tells the title, the header and the rows apart. A faulty first row must not pass for a title or
 * a header and vanish, so whatever has a number where the rows have theirs stays a row.
 */
export function findHeader(lines: Line[]): { header?: Line; rows: Line[]; width: number } {
  const sample = lines.slice(0, 200).filter(({ cells }) => cells.some(isNumeric));
  if (sample.length === 0) throw new InputError("no rows of numbers were found");
  const width = commonest(sample.map(filledWidth));
  const paddedWidth = commonest(sample.map(({ cells }) => cells.length));
  const numeric = Array.from(
    { length: width },
    (_, j) => 2 * sample.filter(({ cells }) => isNumeric(cells[j] ?? "")).length > sample.length,
  );
  const hasNumber = ({ cells }: Line) => cells.some((cell, j) => numeric[j] && isNumeric(cell));
  const isRow = ({ cells }: Line) => numeric.every((is, j) => !is || isNumeric(cells[j] ?? ""));
  const hasWord = ({ cells }: Line) => cells.some((cell, j) => numeric[j] && isWord(cell));
  const fits = (line: Line) => filledWidth(line) >= width && filledWidth(line) <= paddedWidth;

  const above = lines.slice(0, Math.max(0, lines.findIndex(isRow))).map(withoutCommentMark);
  const at = above.findLastIndex((line) => fits(line) && hasWord(line) && !hasNumber(line));
  if (at >= 0) {
    const rows = lines.slice(at + 1);
    const start = rows.findIndex(({ cells }) => !cells.every((cell) => /^[-=:+]*$/.test(cell)));
    return { header: above[at], rows: rows.slice(start), width: filledWidth(above[at]) };
  }
  const isTitle = (line: Line) => !fits(line) && hasWord(line) && !isNumeric(line.cells[0]);
  const titles = above.findIndex((line) => !isTitle(line));
  const start = titles < 0 ? above.length : titles;
  // A header that is one name short or long is more likely than a title of just that many cells.
  const last = above[start - 1];
  const isRaggedHeader = last && filledWidth(last) > 1 && !hasNumber(last) &&
    Math.abs(filledWidth(last) - width) === 1;
  return { header: isRaggedHeader ? last : undefined, rows: lines.slice(start), width };
}

/** The count of cells without the empty ones at the end, which spreadsheets add freely. */
export function filledWidth({ cells }: Line): number {
  return cells.findLastIndex((cell) => cell !== "") + 1;
}

function isWord(cell: string): boolean {
  return !isMissing(cell) && !isNumeric(cell);
}

/** NumPy writes its header as a comment. */
function withoutCommentMark({ number, cells: [first, ...rest] }: Line): Line {
  return { number, cells: [first.replace(/^#\s+/, ""), ...rest] };
}

/** Ties go to the value that reached the count first. */
function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  let best = values[0];
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! > counts.get(best)!) best = value;
  }
  return best;
}
