import { refuse, requireAllFinite } from "../arguments.ts";
import { type Matrix, matrix, type MatrixLike, zeros } from "../linalg/matrix.ts";

/** Examples to learn from: one row of `x` and one entry of `y` each. */
export interface Dataset {
  /** The inputs. */
  readonly x: Matrix;
  /** The targets. The two classes of a classification problem are -1 and +1. */
  readonly y: Float64Array;
}

/**
 * A checked data set from inputs (rows, or the numbers of one feature) and targets.
 *
 * @example
 * ```ts
 * import { dataset } from "@assay/assay";
 *
 * const data = dataset([[0, 1], [1, 0], [1, 1]], [-1, -1, 1]);
 * console.log(data.x.rows); // 3
 * ```
 */
export function dataset(x: MatrixLike, y: ArrayLike<number>): Dataset {
  const data = { x: matrix(x), y: y instanceof Float64Array ? y : Float64Array.from(y) };
  requireDataset("build a data set", data);
  return data;
}

/** Refuses a data set that is empty, ragged or not finite. */
export function requireDataset(action: string, { x, y }: Dataset): void {
  if (x.rows < 1) refuse(action, "x.rows", "at least 1", x.rows);
  if (y.length !== x.rows) refuse(action, "y.length", `${x.rows}, one for each row of x`, y.length);
  if (x.data.length !== x.rows * x.columns) {
    refuse(action, "x.data.length", `${x.rows} rows times ${x.columns} columns`, x.data.length);
  }
  requireAllFinite(action, "x.data", x.data);
  requireAllFinite(action, "y", y);
}

/** A copy of the chosen rows, in the order given. A row may be chosen more than once. */
export function selectRows({ x, y }: Dataset, rows: ArrayLike<number>): Dataset {
  const { columns, data: source } = x;
  const chosen = { x: zeros(rows.length, columns), y: new Float64Array(rows.length) };
  const target = chosen.x.data;
  for (let i = 0, next = 0; i < rows.length; i++) {
    const index = rows[i];
    if (y[index] === undefined) {
      refuse("select rows", `rows[${i}]`, `a row below ${y.length}`, index);
    }
    chosen.y[i] = y[index];
    for (let j = index * columns, end = j + columns; j < end; j++) target[next++] = source[j];
  }
  return chosen;
}
