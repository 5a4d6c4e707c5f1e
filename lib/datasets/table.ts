/** What every file format is read into, before a label and features are chosen. */
export interface Table {
  /** A name for each column. */
  readonly names: readonly string[];
  /** How many rows it has. */
  readonly rows: number;
  /** The cell's number, or its text where it holds no number. */
  cell(row: number, column: number): number | string;
  /** Where a user finds the row in their file, such as "line 7". */
  place(row: number): string;
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const MISSING = /^(|\?|na|#?n\/a|nan|null)$/i;

/** The number that the text spells with a decimal point, or else the text itself. */
export function numberOrText(text: string): number | string {
  const plain = text.replaceAll("\u2212", "-");
  return NUMBER.test(plain) ? Number(plain) : text;
}

/** Whether the cell is one of the usual ways to say that there is no value. */
export function isMissing(cell: number | string): boolean {
  return typeof cell === "string" ? MISSING.test(cell) : Number.isNaN(cell);
}

/** A user's text as it appears in a message: quoted, on one line and short. */
export function quoted(text: number | string): string {
  const whole = String(text);
  const shown = whole.length > 40 ? `${whole.slice(0, 40)}…` : whole;
  return typeof text === "string" ? JSON.stringify(shown) : shown;
}

/** The first few items, for a message. */
export function listed(items: readonly string[]): string {
  return items.slice(0, 12).join(", ") + (items.length > 12 ? ", …" : "");
}

/** Names a cell for a message: `line 7, column "weight"`. */
export function cellPlace(table: Table, row: number, column: number): string {
  return `${table.place(row)}, column ${quoted(table.names[column])}`;
}
