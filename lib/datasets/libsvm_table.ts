import { InputError } from "../input_error.ts";
import { MAX_CELLS, MAX_COLUMNS, occurrences, requireWithin } from "./data_file.ts";
import {
  blankColumns,
  numberIn,
  quoted,
  readDecimal,
  type Say,
  setCell,
  type Table,
} from "./table.ts";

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
export function libsvmTable(text: string, say: Say): Table {
  const mostPairs = occurrences(text, ":");
  requireWithin("the file", mostPairs, MAX_CELLS, "cells");
  const rows: { label: string; line: number; end: number }[] = [];
  const indices = new Int32Array(mostPairs), values = new Float64Array(mostPairs);
  const lastSeenOn = new Int32Array(MAX_COLUMNS + 1);
  let first = 1, last = 0, end = 0, hasQueries = false;
  text.split("\n").forEach((content, i) => {
    const [label, ...pairs] = fieldsOf(content), line = i + 1;
    if (label === "") return;
    if (label.includes(":")) throw new InputError(`line ${line} has no label before its pairs`);
    for (const pair of pairs) {
      if (pair.startsWith("qid:")) {
        hasQueries = true;
        continue;
      }
      const colon = pair.indexOf(":");
      const isPair = readDecimal(pair, 0, ".", values, end) === colon && colon > 0 &&
        Number.isInteger(values[end]) && values[end] >= 0;
      const index = values[end];
      if (readDecimal(pair, colon + 1, ".", values, end) !== pair.length) {
        values[end] = numberIn(pair.slice(colon + 1));
      }
      if (!isPair || Number.isNaN(values[end]) && !/^[^:]*:nan$/i.test(pair)) {
        throw new InputError(
          `line ${line} holds ${quoted(pair)} where a pair such as 3:0.5 should be`,
        );
      }
      if (index > last) requireWithin(`line ${line}`, last = index, MAX_COLUMNS, "columns");
      if (lastSeenOn[index] === line) {
        throw new InputError(`line ${line} gives feature ${index} twice`);
      }
      lastSeenOn[index] = line;
      // scikit-learn writes indices from 0, LIBSVM from 1.
      if (index === 0) first = 0;
      indices[end++] = index;
    }
    const cells = rows.push({ label, line, end }) * (last - first + 2);
    requireWithin(`by line ${line} the table, with its zeros,`, cells, MAX_CELLS, "cells");
  });
  if (hasQueries) say("The query IDs (qid) are left out.");

  const features = Array.from({ length: last - first + 1 }, (_, j) => `x${j + first}`);
  const columns = blankColumns(
    [...features.map((name) => ({ name, kind: "nameless" as const })), { name: "label" }],
    rows.length,
  );
  const label = columns.at(-1)!;
  for (let row = 0, k = 0; row < rows.length; row++) {
    setCell(label, row, rows[row].label);
    for (; k < rows[row].end; k++) columns[indices[k] - first].numbers[row] = values[k];
  }
  return { columns, label, place: (row) => `line ${rows[row].line}` };
}

function fieldsOf(line: string): string[] {
  return line.split("#", 1)[0].trim().split(/\s+/);
}
