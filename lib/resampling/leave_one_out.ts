import { requireInteger } from "../arguments.ts";
import type { Splits } from "./splits.ts";

/** One split a row, which holds out that row alone. */
export function leaveOneOut(rows: number): Splits {
  requireInteger("leave one out", "rows", rows, 2);
  return {
    rows,
    count: rows,
    forEach(visit) {
      const heldOut = new Int32Array(1);
      for (let row = 0; row < rows; row++) {
        heldOut[0] = row;
        visit(heldOut, row);
      }
    },
  };
}
