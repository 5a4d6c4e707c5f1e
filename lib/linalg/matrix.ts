import { refuse } from "../arguments.ts";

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
  return { rows, columns, data: new Float64Array(rows * columns) };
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
  const first = entries[0];
  if (typeof first !== "object") {
    const data = entries instanceof Float64Array
      ? entries
      : Float64Array.from(entries as ArrayLike<number>);
    return { rows: data.length, columns: 1, data };
  }
  const result = zeros(entries.length, first.length);
  (entries as readonly ArrayLike<number>[]).forEach((row, i) => {
    if (row.length !== first.length) {
      refuse("build a matrix", `entries[${i}].length`, `${first.length}, as in row 0`, row.length);
    }
    result.data.set(row, i * first.length);
  });
  return result;
}

/** A view of one row. Writing to it changes the matrix. */
export function row({ data, columns }: Matrix, index: number): Float64Array {
  return data.subarray(index * columns, (index + 1) * columns);
}

/** A copy of one column. */
export function column({ data, rows, columns }: Matrix, index: number): Float64Array {
  const entries = new Float64Array(rows);
  for (let i = 0; i < rows; i++) entries[i] = data[i * columns + index];
  return entries;
}
