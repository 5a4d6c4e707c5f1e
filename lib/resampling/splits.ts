import { refuse, requireInteger } from "../arguments.ts";

/** Ways to part the rows of a data set into those held out for testing and those trained on. */
export interface Splits {
  /** How many rows the data set must have. */
  readonly rows: number;
  /** How many splits there are. */
  readonly count: number;
  /**
   * Visits each split's held-out rows: the same splits on every call. The array is only lent, so
   * copy it to keep or change it.
   */
  forEach(visit: (heldOut: Int32Array, index: number) => void): void;
}

/** Splits of your own: one list of held-out rows each, numbered from 0. */
export function customSplits(rows: number, heldOut: readonly ArrayLike<number>[]): Splits {
  const action = "build splits";
  requireInteger(action, "rows", rows, 2);
  requireInteger(action, "heldOut.length", heldOut.length, 1);
  const lastSeenIn = new Int32Array(rows).fill(-1);
  const lists = heldOut.map((list, index) => {
    requireTestRows(action, `heldOut[${index}].length`, list.length, rows);
    for (let k = 0; k < list.length; k++) {
      if (!(lastSeenIn[list[k]] < index)) {
        refuse(action, `heldOut[${index}][${k}]`, `a row below ${rows}, listed once`, list[k]);
      }
      lastSeenIn[list[k]] = index;
    }
    return new Int32Array(list);
  });
  return {
    rows,
    count: lists.length,
    forEach: (visit) => lists.forEach((list, index) => visit(list, index)),
  };
}

/** Refuses a test set that is empty, or that leaves nothing to train on. */
export function requireTestRows(action: string, name: string, size: number, rows: number): void {
  if (!(Number.isInteger(size) && size >= 1 && size < rows)) {
    refuse(action, name, `an integer from 1 to ${rows - 1}`, size);
  }
}

/** The row numbers 0, 1, …, rows - 1. */
export function allRows(rows: number): Int32Array {
  const order = new Int32Array(rows);
  for (let i = 0; i < rows; i++) order[i] = i;
  return order;
}
