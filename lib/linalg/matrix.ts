import { refuse, requireAllFinite, requireInteger } from "../arguments.ts";

/** A dense matrix, row after row: entry (i, j) is `data[i * columns + j]`. */
export interface Matrix {
  /** How many rows it has. */
  readonly rows: number;
  /** How many columns it has. */
  readonly columns: number;
  /** The entries, in one flat array. */
  readonly data: Float64Array;
}

/** A list of rows, or a list of numbers that stands for a single column. */
export type MatrixLike = Matrix | ArrayLike<number> | readonly ArrayLike<number>[];

/** A matrix of zeros. */
export function zeros(rows: number, columns: number): Matrix {
  requireInteger("make a matrix", "rows", rows, 0);
  requireInteger("make a matrix", "columns", columns, 0);
  return { rows, columns, data: new Float64Array(rows * columns) };
}

/** Gives an array of some length, with any contents, which its next call may take back. */
export type Workspace = (length: number) => Float64Array;

/** The workspace that takes nothing back. */
export const fresh: Workspace = (length) => new Float64Array(length);

/** Keeps its last array, if that is small: allocating one costs as much as a tiny fit does. */
export function workspace(): Workspace {
  let kept: Float64Array | undefined;
  return (length) => {
    if (length > 16_384) return fresh(length);
    return kept?.length === length ? kept : kept = fresh(length);
  };
}

/**
 * A matrix from a list of rows, or a single column from a list of numbers.
 * A `Matrix` or a `Float64Array` is shared, not copied.
 *
 * @example
 * ```ts
 * import { matrix } from "@assay/assay";
 *
 * const { rows, columns } = matrix([[1, 2], [3, 4], [5, 6]]);
 * console.log(rows, columns); // 3 2
 * ```
 */
export function matrix(entries: MatrixLike): Matrix {
  if ("columns" in entries) return entries;
  if (entries instanceof Float64Array) return { rows: entries.length, columns: 1, data: entries };
  const action = "build a matrix", first = entries[0], isList = typeof first === "object" && first;
  const result = zeros(entries.length, isList ? first.length : 1), { rows, columns, data } = result;
  for (let i = 0; i < rows; i++) {
    const row = entries[i] as ArrayLike<number>;
    if (isList && row?.length !== columns) {
      refuse(action, `entries[${i}].length`, `${columns}, as in row 0`, row?.length);
    }
    for (let j = 0; j < columns; j++) {
      // A typed array would take null or "" for 0.
      const entry = isList ? row[j] : row;
      if (typeof entry !== "number" && typeof entry !== "boolean") {
        refuse(action, `entries[${i}]${isList ? `[${j}]` : ""}`, "a number", entry);
      }
      data[i * columns + j] = entry;
    }
  }
  return result;
}

/** A view of one row. Writing to it changes the matrix. */
export function row({ data, rows, columns }: Matrix, index: number): Float64Array {
  requireIndex("take a row", index, rows);
  return data.subarray(index * columns, (index + 1) * columns);
}

/** A copy of one column. */
export function column({ data, rows, columns }: Matrix, index: number): Float64Array {
  requireIndex("take a column", index, columns);
  const entries = new Float64Array(rows);
  for (let i = 0; i < rows; i++) entries[i] = data[i * columns + index];
  return entries;
}

/** Columns `first` to `end - 1`, each as a row. */
export function transpose({ data, rows, columns }: Matrix, first = 0, end = columns): Matrix {
  const result = zeros(end - first, rows), entries = result.data;
  // In bands of rows, so that what is read and written stays in the cache.
  for (let band = 0; band < rows; band += 32) {
    for (let j = first, stop = Math.min(rows, band + 32); j < end; j++) {
      const to = (j - first) * rows | 0;
      for (let i = band; i < stop; i++) entries[to + i | 0] = data[i * columns + j | 0];
    }
  }
  return result;
}

/** Refuses a matrix that is malformed, not finite, or of another width than a model was fitted to. */
export function requireMatrix(action: string, x: Matrix, columns = x.columns): void {
  requireShape(action, x, columns);
  requireAllFinite(action, "x.data", x.data);
}

/** The same, without a look at the entries. */
export function requireShape(action: string, x: Matrix, columns: number): void {
  if (!x.data) refuse(action, "x", "a Matrix, as matrix(rows) gives", typeof x);
  if (x.columns !== columns) refuse(action, "x.columns", `${columns}, as in training`, x.columns);
  if (x.data.length !== x.rows * columns) {
    refuse(action, "x.data.length", `${x.rows} rows times ${columns} columns`, x.data.length);
  }
}

function requireIndex(action: string, index: number, count: number): void {
  if (!(Number.isInteger(index) && index >= 0 && index < count)) {
    refuse(action, "index", `an integer from 0 to ${count - 1}`, index);
  }
}
