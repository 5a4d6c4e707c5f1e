import { InputError } from "../../input_error.ts";
import { MAX_COLUMNS, requireWithin } from "../limits.ts";
import { cellPlace, type Table } from "../table.ts";
import { filledWidth, findHeader } from "./find_header.ts";
import { numberReader } from "./number_reader.ts";
import { splitLines } from "./split_lines.ts";

/** Reads text whose cells are separated by commas, semicolons, tabs, bars or white space. */
export function delimitedTable(text: string): Table {
  const { separator, lines } = splitLines(text);
  for (const { number, cells } of lines) {
    requireWithin(`line ${number}`, cells.length, MAX_COLUMNS, "columns");
  }
  const { header, rows, width } = findHeader(lines);
  for (const line of header ? [header, ...rows] : rows) {
    if (line.cells.length >= width && filledWidth(line) <= width) continue;
    throw new InputError(
      `line ${line.number} has ${filledWidth(line)} cells where the table has ${width} columns`,
    );
  }
  // A table that does not start in a spreadsheet's first column is saved with empty ones before it.
  const kept = Array.from({ length: width }, (_, j) => j)
    .filter((j) => header?.cells[j] || rows.some(({ cells }) => cells[j] !== ""));
  const read = numberReader(rows, separator);
  const table: Table = {
    names: kept.map((j, k) => header?.cells[j] || (header && k === 0 ? "row" : `x${k + 1}`)),
    rows: rows.length,
    cell: (row, column) => read(rows[row].cells[kept[column]], () => cellPlace(table, row, column)),
    place: (row) => `line ${rows[row].number}`,
  };
  return table;
}
