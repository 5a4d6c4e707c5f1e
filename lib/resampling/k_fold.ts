import { refuse, requireInteger } from "../arguments.ts";
import type { Random } from "../random/random.ts";
import { leastBy } from "../statistics/sequences.ts";
import { allRows, customSplits, type Splits } from "./splits.ts";

/** How rows are dealt into folds. */
export interface KFoldOptions {
  /** How many folds. */
  readonly folds: number;
  /** Shuffles the rows first. Without it they keep their order, which misleads on sorted data. */
  readonly rng?: Random;
  /** A class for each row. Every fold gets its share of every class, to within one row. */
  readonly strata?: ArrayLike<number | string>;
  /** A group for each row, such as its subject. No group is split between folds. */
  readonly groups?: ArrayLike<number | string>;
}

/**
 * Splits that hold out each row exactly once. Plain folds are runs of consecutive rows with the
 * longer ones first, as in scikit-learn.
 *
 * @example
 * ```ts
 * import { kFold } from "@assay/assay";
 *
 * kFold(5, { folds: 2 }).forEach((heldOut) => console.log(...heldOut)); // 0 1 2, then 3 4
 * ```
 */
export function kFold(rows: number, { folds, rng, strata, groups }: KFoldOptions): Splits {
  const action = `split ${rows} rows into ${folds} folds`;
  requireInteger(action, "rows", rows, 2);
  requireInteger(action, "folds", folds, 2);
  if (folds > rows) refuse(action, "folds", `at most ${rows}`, folds);
  if (strata && groups) refuse(action, "strata", 'left out when "groups" is given', "given");
  const order = allRows(rows);
  rng?.shuffle(order);

  const keys = strata ?? groups;
  if (!keys) return customSplits(rows, runs(order, folds));
  const name = strata ? "strata" : "groups";
  if (keys.length !== rows) refuse(action, `${name}.length`, `${rows}, one a row`, keys.length);
  const missing = order.find((row) => Number.isNaN(keys[row] ?? NaN));
  if (missing !== undefined) refuse(action, `${name}[${missing}]`, "a label", keys[missing]);

  const alike = [...Map.groupBy(order, (row) => keys[row]).values()];
  const heldOut = Array.from({ length: folds }, (): number[] => []);
  if (strata) {
    alike.flat().forEach((row, place) => heldOut[place % folds].push(row));
  } else {
    if (folds > alike.length) refuse(action, "folds", `at most the ${alike.length} groups`, folds);
    // Largest first into the emptiest fold keeps the folds near one size.
    for (const group of alike.sort((a, b) => b.length - a.length)) {
      const emptiest = leastBy(heldOut, (fold) => fold.length);
      for (const row of group) emptiest.push(row);
    }
  }
  return customSplits(rows, heldOut);
}

function runs(order: Int32Array, folds: number): Int32Array[] {
  const size = Math.floor(order.length / folds), longer = order.length % folds;
  const start = (fold: number) => fold * size + Math.min(fold, longer);
  return Array.from({ length: folds }, (_, fold) => order.subarray(start(fold), start(fold + 1)));
}
