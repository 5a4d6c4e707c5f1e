import { requireInteger } from "../arguments.ts";
import { Random } from "../random/random.ts";
import { allRows, requireTestRows, type Splits } from "./splits.ts";

/** How many random splits to make, and of what size. */
export interface MonteCarloOptions {
  /** How many splits. */
  readonly repeats: number;
  /** How many rows each holds out. */
  readonly testRows: number;
  /** The source of the choices. */
  readonly rng: Random;
}

/** Independent random splits. They are drawn as they are visited, so their number costs no memory. */
export function monteCarloSplits(rows: number, options: MonteCarloOptions): Splits {
  const { repeats, testRows, rng } = options, action = `split ${rows} rows at random`;
  requireInteger(action, "rows", rows, 2);
  requireInteger(action, "repeats", repeats, 1);
  requireTestRows(action, "testRows", testRows, rows);
  const seed = `${rng.bits()} ${rng.bits()}`;
  return {
    rows,
    count: repeats,
    forEach(visit) {
      const choices = new Random(seed), order = allRows(rows), heldOut = new Int32Array(testRows);
      for (let index = 0; index < repeats; index++) {
        // The first steps of a shuffle give a uniform subset, whatever order they start from.
        for (let k = 0; k < testRows; k++) {
          const chosen = k + choices.integer(rows - k), row = order[chosen];
          order[chosen] = order[k];
          heldOut[k] = order[k] = row;
        }
        visit(heldOut, index);
      }
    },
  };
}
