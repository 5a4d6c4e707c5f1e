import { InputError } from "../input_error.ts";
import { type DataFile, MAX_CELLS, MAX_COLUMNS, occurrences, requireWithin } from "./data_file.ts";
import {
  blankColumns,
  type Column,
  counted,
  listed,
  numberIn,
  quoted,
  readDecimal,
  type Say,
  setCell,
  type Table,
} from "./table.ts";
import { findHeader, isComment, type Layout } from "./find_header.ts";
import {
  eachLine,
  filledWidth,
  findSeparator,
  firstLines,
  isNumeric,
  type Line,
  withoutPadding,
} from "./split_lines.ts";

/** Reads text whose cells are separated by commas, semicolons, tabs, bars or white space. */
export function delimitedTable(raw: string, choice: DataFile["header"], say: Say): Table {
  const separator = findSeparator(raw), text = withoutPadding(raw, separator);
  // The parser of quotes cannot be stopped within a line.
  if (text.includes('"')) {
    requireWithin("the file", occurrences(text, separator), MAX_CELLS, "cells");
  }
  const head = firstLines(text, separator, 200 + (typeof choice === "number" ? choice : 0));
  for (const line of head) requireSound(line);
  const layout = findHeader(head, choice), { header, start, width } = layout;
  const headings = headingsOf(layout, head, text.includes('\n"'));
  const mostRows = Math.min(occurrences(text, "\n") + 1, Math.ceil(text.length / width) + 1);
  // Some of those lines may be blank, but counting the cells takes time.
  if (mostRows * width > MAX_CELLS) {
    requireWithin(
      "the file",
      occurrences(text, separator) * width / (width - 1),
      MAX_CELLS,
      "cells",
    );
  }
  const columns = blankColumns(headings, mostRows);
  const mark = decimalMark(text, separator, start), separatorCode = separator.charCodeAt(0);
  const least = headings.findLastIndex(({ kind }) => kind !== "nameless") + 1 ||
    Math.max(
      ...head.filter(({ number, cells }) => number >= start && cells.length === width).map(
        filledWidth,
      ),
    );

  const lines: number[] = [], passedOver: number[] = [], footer: Line[] = [];
  let last: Line | undefined;
  const ragged = (line: Line) =>
    new InputError(
      `line ${line.number} has ${filledWidth(line)} cells where the table has ${least} columns` +
        (last ? "" : ": if it or a later line is the header, name that with --header"),
    );
  // Where the first column holds words, `#ff0000` or `#tag` may be one of them.
  const startsWithWord = !head.some(({ number, cells }) => number >= start && isNumeric(cells[0]));
  const isTagged = ({ cells }: Line) =>
    startsWithWord && cells.length === width && /^\s*#[^\s#]/.test(cells[0]);
  function take(line: Line): void {
    const { number, cells } = line;
    requireSound(line);
    if (number < start) {
      if (!header.some((level) => level.number === number)) passedOver.push(number);
    } else if (
      isComment(line, width) && !isTagged(line) || repeats(line, header) || !last && isRuler(line)
    ) {
      passedOver.push(number);
    } else if (last && isNote(line, width) && (footer.length > 0 || isSetApart(line, last))) {
      footer.push(line);
    } else {
      if (footer.length > 0) throw ragged(footer[0]);
      if (cells.length < least || filledWidth(line) > columns.length) throw ragged(line);
      if (line.breaks > 0) refuseSwallowedRows(line, separator);
      for (let j = 0; j < columns.length; j++) {
        setCell(columns[j], lines.length, cells[j] ?? "", mark);
      }
      lines.push(number);
      last = line;
    }
  }
  // A line of nothing but numbers can only be a row. Not splitting it halves the time for a file.
  function takeNumbers(from: number, to: number, number: number): boolean {
    if (!last || footer.length > 0 || mark === separator) return false;
    for (let j = 0, row = lines.length; j < columns.length; j++) {
      const end = readDecimal(text, from, mark, columns[j].numbers, row);
      if (
        j === columns.length - 1 ? end !== to : end < 0 || text.charCodeAt(end) !== separatorCode
      ) return false;
      from = end + 1;
    }
    lines.push(number);
    last = { number, breaks: 0, cells: [], hasBadQuote: false };
    return true;
  }
  eachLine(text, separator, take, takeNumbers);
  if (!last) throw new InputError("no rows were found");
  refuseTotals(last, head);

  const headerLines = listed(header.map(({ number }) => number));
  if (choice === undefined) {
    say(
      header.length === 0
        ? `The file has no header: line ${lines[0]} is the first row.`
        : `The names of the columns are read from line${
          header.length > 1 ? "s" : ""
        } ${headerLines}.`,
    );
  }
  const others = [...passedOver, ...footer.map(({ number }) => number)];
  if (others.length > 0) {
    say(
      `Passed over as a title, comment or note: ${counted(others.length, "line")} (${
        listed(others)
      }).`,
    );
  }
  if (mark === "," && separator !== ";") say("The comma in a number is read as its decimal mark.");
  return {
    // A table that does not start in a spreadsheet's corner is saved with empty columns beside it.
    columns: columns.filter(({ name, texts }) =>
      name !== "" || texts.length < lines.length || texts.some((text) => text !== "")
    ).map((column, j) => ({
      ...column,
      name: column.name || (column.kind === "row names" ? "row" : `x${j + 1}`),
      numbers: column.numbers.subarray(0, lines.length),
    })),
    place: (row) => `line ${lines[row]}`,
    firstRowAdvice: `If line ${lines[0]} names the columns, say so with --header ${lines[0]}`,
  };
}

/** The name and kind of each column. A column without a name has an empty one. */
function headingsOf(
  { header, start, width }: Layout,
  head: Line[],
  quotesFirstCells: boolean,
): Pick<Column, "name" | "kind">[] {
  if (header.length === 0) return new Array(width).fill({ name: "", kind: "nameless" });
  const rows = head.filter((line) => line.number >= start && line.cells.length === width);
  const most = Math.max(...rows.map(filledWidth)), [top] = header;
  let levels = header.map(({ cells }) => cells);
  if (top.cells.length < most || filledWidth(top) > width) {
    // R's write.table leaves the column of row names out of the header.
    const firsts = rows.map(({ cells }) => cells[0]);
    const areRowNames = top.cells.length === most - 1 && new Set(firsts).size === firsts.length &&
      (!firsts.some(isNumeric) ||
        firsts.every((cell, i) =>
          /^\d+(\.1)?$/.test(cell) &&
          (quotesFirstCells || rows.length >= 10 || i === 0 || +cell > +firsts[i - 1])
        ));
    if (!areRowNames) {
      throw new InputError(
        `line ${top.number} has ${filledWidth(top)} cells where the table has ${most} columns: ` +
          "give each column a name, or name the header's line with --header",
      );
    }
    levels = [["", ...top.cells]];
  }
  // Under a MultiIndex, a line of its own names the index.
  const namesIndex = levels.length > 2 && filledWidth(header.at(-1)!) < most - 1;
  const indexWidth = namesIndex ? filledWidth(header.at(-1)!) : 0;
  // pandas reads an empty name back as "Unnamed: 0", and R's readr as "...1".
  const nameAt = (j: number, from: string[][]) =>
    from.map((cells) => cells[j] ?? "").filter((cell) =>
      !/^(Unnamed: \d.*|\.\.\.\d+)?$/.test(cell)
    );
  const lowest = Array.from({ length: width }, (_, j) => nameAt(j, levels).at(-1) ?? "");
  const isClear = levels.length === 1 || new Set(lowest).size === width;
  const firstNamed = Math.max(indexWidth, lowest.findIndex((name) => name !== ""));
  return lowest.map((name, j) => ({
    name: isClear ? name : nameAt(j, levels).join(" "),
    kind: j < firstNamed ? "row names" : name === "" ? "nameless" : undefined,
  }));
}

/** 1,234 and 1.234 are each a thousand times larger in one country than in another. */
const COULD_BE_THOUSANDS = /^\s*[+\-\u2212]?[1-9]\d{0,2}[.,]\d{3}\s*$/;

/** The mark of the first number that leaves no doubt, or else the one that suits the separator. */
function decimalMark(text: string, separator: string, start: number): string {
  let mark = separator === ";" ? "," : ".";
  const other = separator === ";" ? /\.\d/ : separator === "," ? /\d,\d+"/ : /,\d/;
  if (separator === "," && !text.includes('"') || !other.test(text)) return mark;
  eachLine(text, separator, ({ number, cells }) => {
    const witness = number >= start && cells[0][0] !== "#" &&
      cells.find((cell) => /[.,]/.test(cell) && isNumeric(cell) && !COULD_BE_THOUSANDS.test(cell));
    if (witness) mark = Number.isNaN(numberIn(witness)) ? "," : ".";
    return Boolean(witness);
  });
  return mark;
}

function requireSound({ number, cells, hasBadQuote }: Line): void {
  if (hasBadQuote) throw new InputError(`line ${number} has a quote that is not closed properly`);
  if (cells.length > MAX_COLUMNS) {
    requireWithin(`line ${number}`, cells.length, MAX_COLUMNS, "columns");
  }
}

/** Files that were joined end to end have their header more than once. */
function repeats({ cells }: Line, [header]: readonly Line[]): boolean {
  return header?.cells.every((name, j) => name === cells[j]?.trim()) && !cells.every(isNumeric);
}

function isRuler({ cells }: Line): boolean {
  return cells.every((cell) => /^\s*([-=:+]{2,})?\s*$/.test(cell));
}

function isNote(line: Line, width: number): boolean {
  return (line.cells.length < width || filledWidth(line) === 1) && !line.cells.some(isNumeric);
}

function isSetApart(line: Line, before: Line): boolean {
  return line.number > before.number + before.breaks + 1;
}

/** Two stray quotes in one column make a single cell of all the rows between them. */
function refuseSwallowedRows({ number, cells }: Line, separator: string): void {
  const numeric = cells.map(isNumeric);
  const isRow = (line: string) => {
    const parts = line.split(separator);
    return parts.length === cells.length &&
      parts.every((part, j) => !numeric[j] || isNumeric(part));
  };
  if (numeric.includes(true) && cells.join(separator).split("\n").filter(Boolean).every(isRow)) {
    throw new InputError(`line ${number} has a quote that runs on over the rows below it`);
  }
}

function refuseTotals({ number, cells }: Line, head: Line[]): void {
  const j = cells.findIndex((cell) => /^\s*((grand )?totals?|sum):?\s*$/i.test(cell));
  if (j !== 0 || head.some((line) => line.number < number && line.cells[0] === cells[0])) return;
  throw new InputError(
    `line ${number} starts with ${quoted(cells[0])}, so it is no example: remove it`,
  );
}
