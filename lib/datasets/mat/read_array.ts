import { InputError } from "../../input_error.ts";
import { type Matrix, zeros } from "../../linalg/matrix.ts";
import { MAX_CELLS, requireWithin } from "../limits.ts";
import { quoted } from "../table.ts";
import { type Element, elementsOf, type Numbers, numbersOf } from "./elements.ts";

const SPARSE_CLASS = 5, LAST_NUMERIC_CLASS = 15, COMPLEX_FLAG = 0x800, LOGICAL_FLAG = 0x200;
const UINT8 = 2;

/**
 * One variable of a MAT file, or nothing if it is not a real matrix with entries.
 * `cellsSoFar` counts the variables before it towards the limit.
 */
export function readArray(
  array: Element,
  { place, cellsSoFar }: { place: string; cellsSoFar: number },
): [name: string, value: Matrix] | undefined {
  const parts = elementsOf(array, place);
  const next = () => numbersOf(parts.next().value, place);
  const damaged = (fault: string) => new InputError(`${place} is damaged: ${fault}`);

  const flags = next();
  if (flags.length === 0) throw damaged("it has no class");
  const kind = flags.at(0) & 0xff;
  if (kind < SPARSE_CLASS || kind > LAST_NUMERIC_CLASS || flags.at(0) & COMPLEX_FLAG) return;
  const shape = next();
  if (shape.length !== 2) return;
  const name = new TextDecoder().decode(parts.next().value?.bytes.subarray(0, 4096));
  const rows = shape.at(0), columns = shape.at(1);
  place = `variable ${quoted(name)}`;
  if (![rows, columns].every((size) => Number.isInteger(size) && size >= 0)) {
    throw damaged(`its size is ${rows} by ${columns}`);
  }
  // MATLAB keeps its own bookkeeping in a variable with no name.
  if (name === "" || rows * columns === 0) return;
  requireWithin(`with ${place} the file`, cellsSoFar + rows * columns, MAX_CELLS, "cells");

  let value: Matrix | undefined;
  if (kind === SPARSE_CLASS) {
    const rowOf = next(), starts = next(), stored = parts.next().value;
    let values = numbersOf(stored, place);
    // MATLAB tags the values of a sparse logical as doubles, but gives each one byte.
    if (
      flags.at(0) & LOGICAL_FLAG && starts.length > columns && values.length < starts.at(columns)
    ) {
      values = numbersOf({ ...stored!, type: UINT8 }, place);
    }
    value = fromSparse(rows, columns, { rowOf, starts, values });
  } else value = fromColumns(rows, columns, next());
  if (!value) throw damaged(`its entries do not fit its size, ${rows} by ${columns}`);
  return [name, value];
}

function fromColumns(rows: number, columns: number, values: Numbers): Matrix | undefined {
  if (values.length !== rows * columns) return;
  const result = zeros(rows, columns);
  for (let j = 0; j < columns; j++) {
    for (let i = 0; i < rows; i++) result.data[i * columns + j] = values.at(j * rows + i);
  }
  return result;
}

/** Column j holds the entries from `starts[j]` up to `starts[j + 1]`. */
function fromSparse(
  rows: number,
  columns: number,
  { rowOf, starts, values }: Record<"rowOf" | "starts" | "values", Numbers>,
): Matrix | undefined {
  if (starts.length !== columns + 1 || starts.at(0) !== 0) return;
  const result = zeros(rows, columns);
  for (let j = 0, k = 0; j < columns; j++) {
    const end = starts.at(j + 1);
    if (!(end >= k && end <= Math.min(rowOf.length, values.length))) return;
    for (; k < end; k++) {
      const i = rowOf.at(k);
      if (!(Number.isInteger(i) && i >= 0 && i < rows)) return;
      result.data[i * columns + j] = values.at(k);
    }
  }
  return result;
}
