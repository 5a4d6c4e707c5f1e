import type { Matrix } from "../../linalg/matrix.ts";
import { mean } from "../../statistics/summaries.ts";
import type { NewtonSystem } from "./newton_system.ts";
import { combineRows } from "./products.ts";

/** Evidence that no weights have a mean hinge loss below `bound`. */
export interface Certificate {
  /** One a row, in [0, 1]. They weigh the signed rows so that these cancel. */
  readonly multipliers: Float64Array;
  /** Their mean. */
  readonly bound: number;
}

/** Terms cancel if their sum is below this share of their sizes. */
const CANCELLED = 1e-12;

/**
 * For multipliers a in [0, 1], hinge(margin) ≥ a (1 - margin). If the rows times a cancel, so do
 * the margins, and the mean loss is at least the mean of a whatever the weights. This corrects a
 * solver's multipliers until they do cancel. Where it cannot, the bound is zero.
 */
export function hingeCertificate(
  system: NewtonSystem,
  { multipliers, margins }: { multipliers: Float64Array; margins: Float64Array },
): Certificate {
  const { rows, weights, pulls, change } = system, imbalance = new Float64Array(rows.columns);
  pulls.set(multipliers);
  change.fill(0);
  for (let pass = 0; pass < 6; pass++) {
    for (let i = 0; i < pulls.length; i++) {
      // A row well beyond the margin has no say at the optimum.
      const corrected = margins[i] > 1.01 ? 0 : pulls[i] - weights[i] * change[i];
      pulls[i] = Math.min(1, Math.max(0, corrected));
    }
    combineRows(rows, pulls, imbalance, 0, rows.rows);
    if (imbalance.every((entry, j) => Math.abs(entry) <= CANCELLED * termSize(rows, pulls, j))) {
      return { multipliers: pulls.slice(), bound: mean(pulls) };
    }
    system.solve();
  }
  return { multipliers: new Float64Array(rows.rows), bound: 0 };
}

function termSize({ rows, columns, data }: Matrix, multipliers: Float64Array, j: number): number {
  let size = 0;
  for (let i = 0; i < rows; i++) size += multipliers[i] * Math.abs(data[i * columns + j]);
  return size;
}
