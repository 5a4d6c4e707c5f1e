import { InputError } from "../input_error.ts";
import { MAX_CELLS, MAX_COLUMNS, occurrences, requireWithin } from "./limits.ts";
import { numberOrText, quoted, type Table } from "./table.ts";

/** Whether at least half of the first lines with several fields are `label index:value …`. */
export function isLibsvmText(text: string): boolean {
  const lines = text.trimStart().slice(0, 1_000_000).split("\n", 50)
    .map(fieldsOf).filter((fields) => fields.length > 1);
  // Both ends are looked at, since a table's row may well start with a date and a time of day.
  const isPair = (field: string) => /^(\d+|qid):[^,;|:]*$/.test(field);
  const sparse = lines.filter((fields) =>
    !/[,;|]/.test(fields[0]) && isPair(fields[1]) && isPair(fields.at(-1)!)
  );
  return sparse.length > 0 && 2 * sparse.length >= lines.length;
}

/** Reads LIBSVM's sparse text, `label index:value …`. The label becomes the last column. */
export function libsvmTable(text: string): Table {
  requireWithin("the file", occurrences(text, ":"), MAX_CELLS, "cells");
  const labels: (number | string)[] = [], lineNumbers: number[] = [];
  const entries = { rows: [] as number[], indices: [] as number[], values: [] as number[] };
  let first = 1, last = 0;
  for (let start = 0, number = 1; start < text.length; number++) {
    const end = (text.indexOf("\n", start) + 1) || text.length;
    const [label, ...pairs] = fieldsOf(text.slice(start, end));
    start = end;
    if (label === "") continue;
    if (label.includes(":")) throw new InputError(`line ${number} has no label before its pairs`);
    requireWithin(`line ${number}`, pairs.length, MAX_COLUMNS, "columns");
    const seen = new Set<number>();
    for (const pair of pairs) {
      const [index, value] = readPair(pair, number);
      if (seen.has(index)) throw new InputError(`line ${number} gives feature ${index} twice`);
      seen.add(index);
      // scikit-learn writes indices from 0, LIBSVM from 1.
      first = Math.min(first, index);
      last = Math.max(last, index);
      entries.rows.push(labels.length);
      entries.indices.push(index);
      entries.values.push(value);
    }
    labels.push(numberOrText(label));
    lineNumbers.push(number);
    requireWithin(`line ${number}`, last, MAX_COLUMNS, "columns");
    const cells = labels.length * (last - first + 2);
    requireWithin(`by line ${number} the table, with its zeros,`, cells, MAX_CELLS, "cells");
  }
  const width = last - first + 1;
  const cells = new Float64Array(labels.length * width);
  entries.values.forEach((value, k) => {
    cells[entries.rows[k] * width + entries.indices[k] - first] = value;
  });
  return {
    names: [...Array.from({ length: width }, (_, j) => `x${j + first}`), "label"],
    rows: labels.length,
    cell: (row, column) => column < width ? cells[row * width + column] : labels[row],
    place: (row) => `line ${lineNumbers[row]}`,
  };
}

function fieldsOf(line: string): string[] {
  return line.split("#", 1)[0].trim().split(/\s+/, MAX_COLUMNS + 2);
}

function readPair(pair: string, line: number): [index: number, value: number] {
  const [, index, text = ""] = /^(\d+):(.*)$/.exec(pair) ?? [];
  const value = numberOrText(text);
  if (typeof value === "number") return [Number(index), value];
  throw new InputError(`line ${line} holds ${quoted(pair)} where a pair such as 3:0.5 should be`);
}
