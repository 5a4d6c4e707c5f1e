import { requireInteger } from "../arguments.ts";
import type { Random } from "../random/random.ts";
import { allRows, customSplits, requireTestRows, type Splits } from "./splits.ts";

/** The size of a holdout set, and how it is chosen. */
export interface HoldoutOptions {
  /** How many rows are held out. */
  readonly testRows: number;
  /** Chooses them at random. Without it they are the last rows. */
  readonly rng?: Random;
}

/** One split into a training set and a test set. */
export function holdout(rows: number, { testRows, rng }: HoldoutOptions): Splits {
  requireInteger("hold out rows", "rows", rows, 2);
  requireTestRows(`hold out some of ${rows} rows`, "testRows", testRows, rows);
  const order = allRows(rows);
  rng?.shuffle(order);
  return customSplits(rows, [order.slice(rows - testRows)]);
}
