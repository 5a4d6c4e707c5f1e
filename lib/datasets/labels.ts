import { InputError } from "../input_error.ts";
import type { DataFile } from "./data_file.ts";
import { hasIdName } from "./identifiers.ts";
import {
  type Cell,
  cellsOf,
  type Column,
  counted,
  findColumns,
  isMissing,
  listed,
  namesOf,
  numberIn,
  quoted,
  type Say,
  type Table,
} from "./table.ts";

/** A column with more values than this holds measurements or free text, and not classes. */
const MOST_CLASSES = 30;
const LABEL_NAME = /^(class|label|target|outcome)(es|s)?$/i;

/** The label column that the user or the format names, if either does. */
export function givenLabel(table: Table, { label }: DataFile): Column | undefined {
  if (label === undefined) return table.label;
  const columns = findColumns(table, label);
  if (columns.length > 1) throw new InputError(`--label takes one column, not ${quoted(label)}`);
  return columns[0];
}

/** Takes the last column for the label, and says so. */
export function sayLast(table: Table, say: Say): Column {
  const last = lastColumn(table), butId = last === table.columns.at(-1) ? "" : " that is no ID";
  say(`The label is the last column${butId}, ${quoted(last.name)}.`);
  return last;
}

function lastColumn({ columns }: Table): Column {
  return columns.at(columns.length > 2 && hasIdName(columns.at(-1)!) ? -2 : -1)!;
}

/** The last column, unless it is plain that another one holds the classes. */
export function findClassColumn(
  table: Table,
  { classes, chosen, say }: Pick<DataFile, "classes"> & { chosen: Set<Column>; say: Say },
): Column {
  const last = lastColumn(table), isNamedSo = ({ name }: Column) => LABEL_NAME.test(name);
  const suits = (column: Column) => {
    if (chosen.has(column) || column.kind === "row names") return false;
    const found = classesIn(column, classes ? MOST_CLASSES : 2);
    return classes
      ? found.size <= MOST_CLASSES && classes.every((name) => found.has(keyOfName(name)))
      : found.size === 2;
  };
  const named = isNamedSo(last) ? [] : table.columns.filter(isNamedSo).filter(suits);
  const lastSuits = suits(last);
  if (lastSuits && named.length > 0) {
    throw new InputError(`the label could be ${namesOf([...named, last])}: name it with --label`);
  }
  // A last column of three classes, or of two and a slip, must not hand over to a binary feature.
  const keepsLast = lastSuits || isNamedSo(last) ||
    !classes && !chosen.has(last) && holdsClasses(last);
  const others = named.length > 0 || keepsLast ? named : table.columns.filter(suits);
  if (others.length > 1) {
    throw new InputError(`the label could be ${namesOf(others)}: name it with --label`);
  }
  if (others.length === 0) return sayLast(table, say);
  const reason = named.length > 0 ? "by its name" : "as the only column with the two classes";
  say(`The label is ${quoted(others[0].name)}, ${reason}.`);
  return others[0];
}

/** The rows of the two classes that the user chose. Rows without a label stay, to be dealt with. */
export function rowsOfClasses(
  label: Column,
  classes: NonNullable<DataFile["classes"]>,
  say: Say,
): number[] {
  const keys = classes.map(keyOfName), found = classesIn(label, Infinity);
  const names = (wanted: (key: Cell) => boolean) =>
    listed([...found].filter(([key]) => wanted(key)).map(([, { cell }]) => quoted(cell)));
  if (keys.length !== 2 || keys[0] === keys[1] || !keys.every((key) => found.has(key))) {
    throw new InputError(
      `--classes takes two of the values in column ${quoted(label.name)}, which are ` +
        `${names(() => true)}, and not ${listed(classes.map(quoted))}`,
    );
  }
  const cells = cellsOf(label);
  const rows = [...cells.keys()].filter((row) =>
    isMissing(cells[row]) || keys.includes(keyOf(cells[row]))
  );
  if (rows.length < cells.length) {
    const others = names((key) => !keys.includes(key));
    say(`Left out ${counted(cells.length - rows.length, "row")} of other classes (${others}).`);
  }
  return rows;
}

/** Why the labels of these rows are not two classes, if they are not. */
export function classFault(table: Table, label: Column, rows: number[]): string | undefined {
  const found = [...classesIn(label, MOST_CLASSES, rows).values()];
  if (found.length === 2 || found.length === 0) return;
  const seen = found.slice(0, 13).map(({ cell, row }) => `${quoted(cell)} (${table.place(row)})`);
  const others = table.columns.filter((column) => column !== label && holdsClasses(column));
  const isOddFirst = found.length === 3 &&
    classesIn(label, 2, rows.slice(1)).size === 2 && table.firstRowAdvice;
  return `the label column ${quoted(label.name)} has ` +
    `${found.length < 2 ? "only one class" : "more than two classes"}: ${listed(seen)}. ` +
    (found.length > 2 ? "Choose two with --classes A,B, or name" : "Name") +
    " another column with --label" +
    (others.length > 0 ? ` (few values are in ${namesOf(others)})` : "") +
    (isOddFirst ? `. ${table.firstRowAdvice}` : "");
}

/**
 * The labels of these rows as -1 and +1. Unless the user gave the order, the smaller number or the
 * word that comes first in the alphabet is -1: the order of the rows has no say.
 */
export function twoClasses(
  label: Column,
  rows: number[],
  classes: DataFile["classes"],
): { y: Float64Array; classNames: [string, string] } {
  const found = classesIn(label, 2, rows), cells = cellsOf(label);
  const [negative, positive] = classes?.map(keyOfName) ?? [...found.keys()].sort(byValue);
  const nameOf = (key: Cell) => String(found.get(key)!.cell);
  return {
    y: new Float64Array(rows.map((row) => keyOf(cells[row]) === positive ? 1 : -1)),
    classNames: [nameOf(negative), nameOf(positive)],
  };
}

/** Numbers in their order, then words in theirs. */
export function byValue(a: Cell, b: Cell): number {
  return (typeof a === typeof b ? a < b : typeof a === "number") ? -1 : 1;
}

/** Whether it has a few words or whole numbers, which come again and again. */
function holdsClasses(column: Column): boolean {
  const keys = [...classesIn(column, MOST_CLASSES).keys()];
  return keys.length > 1 &&
    keys.length <= Math.min(MOST_CLASSES, Math.max(3, column.numbers.length / 3)) &&
    keys.every((key) => typeof key === "string" || Number.isInteger(key));
}

/** Each value of the column with its first row. It stops once there are more than `most`. */
function classesIn(column: Column, most: number, rows?: number[]) {
  const found = new Map<Cell, { cell: Cell; row: number }>();
  const cells = column.texts.length > 0 ? cellsOf(column) : column.numbers;
  for (const row of rows ?? cells.keys()) {
    const cell = cells[row];
    if (found.has(cell) || found.has(keyOf(cell)) || isMissing(cell)) continue;
    if (found.set(keyOf(cell), { cell, row }).size > most) break;
  }
  return found;
}

function keyOf(cell: Cell): Cell {
  return typeof cell === "string" ? cell.toLowerCase().normalize() : cell;
}

function keyOfName(name: string): Cell {
  return Number.isNaN(numberIn(name)) ? keyOf(name.trim()) : numberIn(name);
}
