import { InputError } from "../input_error.ts";
import type { DataFile } from "./data_file.ts";
import { isMissing, standsForNumber } from "./table.ts";
import { commonest, filledWidth, isNumeric, type Line } from "./split_lines.ts";

/** How a table of delimited text begins. */
export interface Layout {
  /** The lines that name the columns: none, one, or one for each level of a pandas MultiIndex. */
  readonly header: readonly Line[];
  /** The first line that is neither a title nor the header. */
  readonly start: number;
  /** How many cells a row has. */
  readonly width: number;
}

/** Whether the line is a `#` comment, and not a row that starts with `#DIV/0!` or `#12`. */
export function isComment({ cells }: Line, width: number): boolean {
  return cells[0].trimStart()[0] === "#" && !standsForNumber(cells[0]) &&
    (/^\s*#+(\s|$)/.test(cells[0]) || cells.length !== width || !cells.some(isNumeric));
}

/**
 * Tells the titles, the header and the rows apart, from the first lines of a file. A faulty first
 * row must not pass for a title or a header and vanish, so whatever resembles the rows stays one.
 */
export function findHeader(lines: Line[], choice: DataFile["header"]): Layout {
  const given = lines.find(({ number }) => number === choice);
  if (typeof choice === "number" && !given) {
    throw new InputError(`--header names line ${choice}, which is blank or not in the file`);
  }
  const shape = shapeOfRows(lines.filter(({ number }) => number > (given?.number ?? 0)));
  const { width, fits, isRow, resemblesRow } = shape;
  const layout = (header: Line[], start = header.at(-1)!.number + 1) => ({ header, start, width });
  if (given) return layout([uncommented(given, width)]);

  const firstRow = lines.findIndex((line) => isRow(line) && !isComment(line, width));
  const above = lines.slice(0, firstRow < 0 ? 1 : firstRow);
  if (choice !== "none") {
    const header = wordedHeader(above, shape);
    if (header.length > 0) return layout(header);
  }
  const isSetApart = ({ number }: Line) => !lines.some((next) => next.number === number + 1);
  const isTitle = (line: Line) =>
    !resemblesRow(line) && (choice !== "none" && !fits(line) ||
      filledWidth(line) === 1 && (choice === "none" || shape.numeric[0] || isSetApart(line)));
  const first = lines.find((line) =>
    !isComment(line, width) && !(above.includes(line) && isTitle(line))
  );
  if (!first) throw new InputError("no rows were found");
  if (choice === "none") return layout([], first.number);
  if (isNumberedHeader(first, shape)) return layout([first]);

  // A header that is one name short or long is more likely than a title of just that many cells.
  const last = lines[lines.indexOf(first) - 1];
  const isRagged = last && !isComment(last, width) && filledWidth(last) > 1 &&
    Math.abs(filledWidth(last) - shape.filled) === 1;
  return isRagged ? layout([last]) : layout([], first.number);
}

type Shape = ReturnType<typeof shapeOfRows>;

/** What most lines have in common, and tests of one line against it. */
function shapeOfRows(lines: Line[]) {
  const plain = lines.filter(({ cells }) => !/^#+(\s|$)/.test(cells[0]));
  const withNumbers = plain.filter(({ cells }) => cells.some(standsForNumber));
  const sample = 4 * withNumbers.length >= plain.length ? withNumbers : plain;
  if (sample.length === 0) throw new InputError("no rows were found");
  const width = commonest(sample.map(({ cells }) => cells.length).reverse());
  const rows = sample.filter(({ cells }) => cells.length === width);
  const filled = commonest(rows.map(filledWidth).reverse());
  const isWord = (cell = "") => !isMissing(cell) && !standsForNumber(cell);
  const numeric = Array.from({ length: width }, (_, j) => {
    const present = rows.map(({ cells }) => cells[j]).filter((cell) => !isMissing(cell));
    return 2 * present.filter(isWord).length < present.length;
  });
  const hasNumbers = numeric.includes(true);
  const inNumeric = ({ cells }: Line) => cells.filter((_, j) => numeric[j]);
  const fits = (line: Line) => filledWidth(line) <= width && line.cells.length >= filled;

  /** How many of its words come again in their columns. A repeated header does not count. */
  function recurring({ cells }: Line): number {
    const others = rows.filter((row) => row.cells.some((cell, j) => cell !== cells[j]));
    return cells.filter((cell, j) =>
      isWord(cell) && others.some((row) => row.cells[j]?.toLowerCase() === cell.toLowerCase())
    ).length;
  }
  const mostlyRecurs = (line: Line) => 2 * recurring(line) > filledWidth(line);
  const isRow = (line: Line) =>
    fits(line) &&
    (hasNumbers
      ? inNumeric(line).some(standsForNumber) && !inNumeric(line).some(isWord)
      : mostlyRecurs(line));
  function resemblesRow(line: Line): boolean {
    if (inNumeric(line).some(standsForNumber) || mostlyRecurs(line)) return true;
    // One name may well be a value too, as in a column "spam" of spam and ham.
    const names = new Set(inNumeric(line).filter(isWord)).size;
    if (names < 2 && recurring(line) > 0) return true;
    return hasNumbers && names === 0 && filledWidth(line) >= filled && filledWidth(line) > 1;
  }
  return { width, filled, rows, numeric, fits, isRow, recurring, resemblesRow };
}

/** The header among the lines above the first sound row, if there is one in words. */
function wordedHeader(above: Line[], shape: Shape): Line[] {
  const { width, filled, fits, recurring, resemblesRow } = shape;
  const couldName = (line: Line) => fits(line) && !resemblesRow(line);
  const namesAll = (line: Line) => couldName(line) && filledWidth(line) >= filled;
  const lines = above.filter((line) => !isComment(line, width));
  const follows = (k: number) => lines[k]?.number === lines[k - 1]?.number + 1;

  let at = lines.findIndex(namesAll);
  // A title may be as wide as the table, if a blank line sets it apart.
  for (let k = at + 1; at >= 0 && k < lines.length; k++) {
    if (!follows(k) && namesAll(lines[k]) && recurring(lines[k]) === 0) at = k;
  }
  const lacksLastName = (line: Line) =>
    couldName(line) && filledWidth(line) === filled - 1 && filled > 2;
  if (at < 0) at = lines.findLastIndex(lacksLastName);
  if (at < 0) {
    // NumPy writes its header as a comment, and a first column may be called "#".
    const comments = above.filter((line) => isComment(line, width));
    return comments.map((line) => uncommented(line, width)).filter(namesAll).slice(-1);
  }
  const isAfterRow = follows(at) && filledWidth(lines[at - 1]) >= filled && fits(lines[at - 1]);
  if (isAfterRow) return [];

  // An upper level of a MultiIndex repeats its names, or leaves the corner empty like the next.
  const header = [lines[at]];
  const hasLevelBelow = ({ cells }: Line, next: Line) =>
    cells.some((cell, j) => j > 0 && cell === cells[j - 1] && cell !== "") ||
    cells[0] === "" && next.cells[0] === "";
  for (let k = at + 1; follows(k) && couldName(lines[k]) && recurring(lines[k]) === 0; k++) {
    const namesIndex = header.length > 1 && filledWidth(lines[k]) < filled;
    if (!namesIndex && !hasLevelBelow(lines[k - 1], lines[k])) break;
    header.push(lines[k]);
  }
  return header;
}

/**
 * Whether the first line names the columns by number, as pandas does with 0, 1, 2.
 *
 * @throws {InputError} If it could as well be a row.
 */
function isNumberedHeader(line: Line, { rows, numeric, recurring }: Shape): boolean {
  const cells = line.cells.slice(0, filledWidth(line)), others = rows.filter((row) => row !== line);
  const numbers = cells.filter(isNumeric).map(Number), step = numbers[1] - numbers[0];
  const isRun = numbers.every((number, k) => number === numbers[0] + k * step);
  // Frames that were set side by side each count from 0.
  const isJoined = step === 1 &&
    numbers.every((number, k) => number === 0 || number === numbers[k - 1] + 1);
  const areWhole = cells.every((cell) => /^\d*$/.test(cell) || !standsForNumber(cell));
  if (!(step > 0 && areWhole && (isRun || isJoined))) return false;
  if (recurring(line) > 0 || others.length < 2) return false;

  const column = (j: number) => others.map((row) => row.cells[j]).filter((cell) => cell !== "");
  const amongDecimals = cells.some((cell, j) =>
    numeric[j] && isNumeric(cell) && column(j).every((other) => /[.,]/.test(other))
  );
  const hasName = cells.some((cell, j) =>
    !isNumeric(cell) &&
    (isMissing(cell)
      ? j === 0 && cell === ""
      : numeric[j] || 2 * new Set(column(j)).size <= others.length)
  );
  const isThirdClass = others.length >= 4 && cells.some((cell, j) => {
    const values = new Set(column(j).map(Number));
    return numeric[j] && +cell > 1 && values.size <= 2 && !values.has(+cell);
  });
  const fromZero = numbers[0] === 0 && step === 1, isLong = numbers.length > (isRun ? 2 : 3);
  const standsOut = amongDecimals && others.length > 2;
  if (fromZero && isRun && (hasName || standsOut || isThirdClass)) return true;
  if (step === 1 && isLong && standsOut && (hasName || numbers.includes(3) && fromZero)) {
    return true;
  }
  const isDoubtful = !isRun
    ? standsOut
    : fromZero
    ? numbers.length === cells.length
    : (amongDecimals || hasName) && (isLong || step === 1 && numbers[0] > 999);
  if (!isDoubtful) return false;
  throw new InputError(
    `line ${line.number} could be a row, or a header that numbers the columns: ` +
      `say which with --header ${line.number} or --header none`,
  );
}

function uncommented(line: Line, width: number): Line {
  const [first, ...rest] = line.cells;
  if (first === "#") return rest.length < width ? line : { ...line, cells: rest };
  return { ...line, cells: [first.replace(/^#+\s*/, ""), ...rest] };
}
