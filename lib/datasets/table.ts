import { InputError } from "../input_error.ts";

/** A cell's number, or its text where it holds no number. */
export type Cell = number | string;

/** One column of a file. */
export interface Column {
  /** What the file calls it, or `x1`, `x2` and so on. */
  readonly name: string;
  /** What the format says of it, beyond its name. */
  readonly kind?: "nameless" | "row names" | "nominal";
  /** A number for each row: NaN where the cell holds text. */
  readonly numbers: Float64Array;
  /** The cells that hold text, in the order of their rows. */
  readonly texts: string[];
}

/** What every file format is read into, before a label and features are chosen. */
export interface Table {
  /** Its columns, all of one length. */
  readonly columns: readonly Column[];
  /** The label column, where the format says which it is. */
  readonly label?: Column;
  /** What to try if the first row is at fault. */
  readonly firstRowAdvice?: string;
  /** Where a user finds the row in their file, such as "line 7". */
  place(row: number): string;
}

/** Tells the user, in a sentence, of something decided for them. */
export type Say = (sentence: string) => void;

/** Columns of zeros with these names. */
export function blankColumns(
  headings: readonly Pick<Column, "name" | "kind">[],
  rows: number,
): Column[] {
  const all = new Float64Array(headings.length * rows);
  return headings.map(({ name, kind }, j) => (
    { name, kind, numbers: all.subarray(j * rows, (j + 1) * rows), texts: [] }
  ));
}

/** Fills in a cell. The rows of a column must be written in order, each at most once. */
export function setCell(column: Column, row: number, text: string, mark = "."): void {
  if (readDecimal(text, 0, mark, column.numbers, row) === text.length) return;
  const number = column.numbers[row] = numberIn(text, mark);
  if (Number.isNaN(number)) column.texts.push(text.trim());
}

/** The cells of a column, row by row. */
export function cellsOf({ numbers, texts }: Column): Cell[] {
  const cells = new Array<Cell>(numbers.length);
  for (let row = 0, next = 0; row < numbers.length; row++) {
    cells[row] = Number.isNaN(numbers[row]) ? texts[next++] ?? NaN : numbers[row];
  }
  return cells;
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** Thousands are beyond doubt only beside a decimal mark. */
const GROUPED = /^[+-]?[1-9]\d{0,2}([,' \u00a0\u202f\u2019]\d{3})+\.\d+$/;

/** The number that the text spells with this decimal mark, or else NaN. */
export function numberIn(text: string, mark = "."): number {
  let plain = text.trim();
  if (plain[0] === "\u2212") plain = `-${plain.slice(1)}`;
  if (mark === ",") plain = plain.replace(/[.,]/g, (each) => each === "," ? "." : ",");
  if (NUMBER.test(plain)) return Number(plain);
  return GROUPED.test(plain) ? Number(plain.replace(/[^\d.-]/g, "")) : NaN;
}

/**
 * Stores the plain decimal that starts at `from` in `into[index]`, and returns where it ends, or -1
 * if none starts there. Reading in place is three times as fast as `numberIn` on a slice.
 */
export function readDecimal(
  text: string,
  from: number,
  mark: string,
  into: Float64Array,
  index: number,
): number {
  const isNegative = text.charCodeAt(from) === 45, markCode = mark.charCodeAt(0);
  let whole = 0, scale = 0, digits = 0, at = isNegative ? from + 1 : from;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) {
      whole = 10 * whole + (code - 48);
      scale *= 10;
      digits++;
    } else if (code === markCode && scale === 0) scale = 1;
    else break;
  }
  // Up to 15 digits and their power of ten are exact as doubles, so one division rounds correctly.
  if (digits <= 15) into[index] = (isNegative ? -whole : whole) / (scale || 1);
  else {into[index] = mark === "."
      ? Number(text.slice(from, at))
      : numberIn(text.slice(from, at), mark);}
  return digits > 0 ? at : -1;
}

const MISSING = /^(|\?|\.|na|<na>|#?n\/a|-?nan|null)$/i;

/** Whether the cell is one of the usual ways to say that there is no value. */
export function isMissing(cell: Cell): boolean {
  return typeof cell === "string" ? MISSING.test(cell) : Number.isNaN(cell);
}

const DRESSED_NUMBER = /^[<>≤≥=~$€£(+\-\u2212\s]*[.,]?\d[\d.,'\u2019\s]*(e[+-]?\d+)?[%$€£)*-]?$/i;
const FAILED_NUMBER = /^([+-]?(inf|infinity|∞)|#[a-z][a-z/0]*[!?]|#n\/a|#{4,}|err:\d+)$/i;
const DATE = /^\d{1,4}\.\d\d?\.\d{2,4}$/;

/** Whether the text stands where a number was meant, as `<0.1`, `12%`, `inf` and `#DIV/0!` do. */
export function standsForNumber(text: string): boolean {
  return text.length < 50 &&
    (DRESSED_NUMBER.test(text) && !DATE.test(text) || FAILED_NUMBER.test(text));
}

/** The place of the name, whose letter case matters only to tell two apart, or else -1. */
export function findName(names: readonly string[], wanted: string): number {
  const name = wanted.trim(), fold = (text: string) => text.toLowerCase().normalize();
  const same = names.includes(name)
    ? (other: string) => other === name
    : (other: string) => fold(other) === fold(name);
  const place = names.findIndex(same);
  if (place === names.findLastIndex(same)) return place;
  throw new InputError(`several columns are called ${quoted(name)}: choose one by its number`);
}

/** The columns that a user means by a name, a number from 1, or a range such as `3-32`. */
export function findColumns({ columns }: Table, wanted: string): Column[] {
  const names = columns.map(({ name }) => name), named = findName(names, wanted);
  if (named >= 0) return [columns[named]];
  const [, first, last = first] = /^(\d+)(?: ?[-–:] ?(\d+))?$/.exec(wanted.trim()) ?? [];
  if (1 <= +first && +first <= +last && +last <= names.length) {
    return columns.slice(+first - 1, +last);
  }
  throw new InputError(
    `there is no column ${quoted(wanted)}: give a number from 1 to ${names.length}, ` +
      `or one of ${listed(names.map(quoted))}`,
  );
}

/** A user's text as it appears in a message: quoted, on one line and short. */
export function quoted(text: Cell): string {
  const whole = String(text);
  const shown = whole.length > 40 ? `${whole.slice(0, 40)}…` : whole;
  return typeof text === "string" ? JSON.stringify(shown) : shown;
}

/** The first few items, for a message. */
export function listed(items: readonly Cell[]): string {
  return items.slice(0, 12).join(", ") + (items.length > 12 ? ", …" : "");
}

/** The first few names of columns, for a message. */
export function namesOf(columns: readonly Column[]): string {
  return listed(columns.slice(0, 13).map(({ name }) => quoted(name)));
}

/** `1 row`, `2,000 rows`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}
