import type { Matrix } from "../../linalg/matrix.ts";
import { combineRows } from "../../linalg/products.ts";
import { NewtonSystem } from "./newton_system.ts";

/** How to go about it. */
export interface Tactics {
  /** Bold steps make the hinge job 1.4 times as fast, but only safe ones can be relied on. */
  readonly bold: boolean;
  /** Where every surplus starts. It is best not far below the largest margin of the solution. */
  readonly start: number;
}

/** Where a round has got to. */
interface Progress {
  /** The primal solution so far. */
  readonly coefficients: Float64Array;
  /** The mean over rows of the two products, which is the duality gap once the dual is feasible. */
  readonly gap: number;
  /** The least margin under `coefficients`. */
  readonly leastMargin: number;
  /** Multipliers that make the rows cancel, or else zeros. No mean loss is below their mean. */
  certificate(): Float64Array;
}

/** Terms cancel if their sum is below this share of their sizes. */
const CANCELLED = 1e-12;
/** A safe step goes this share of the way to the nearest bound. */
const STRIDE = 0.9995;
/** A bold step is this many safe ones. Rows that it would overrun keep a share of their room. */
const BOLDNESS = 4, KEPT = 0.3;

/**
 * Hinge-loss minimisation as a pair of linear programs, for Mehrotra's interior-point method.
 *
 *     primal: minimise Σ shortfall, with margin + shortfall - surplus = 1 and both ≥ 0
 *     dual:   maximise Σ multiplier, with Σ multiplier · row = 0 and 0 ≤ multiplier ≤ 1
 *
 * At the optimum multiplier · surplus and (1 - multiplier) · shortfall are zero in every row.
 * Each round takes a Newton step that shrinks all of these products together, until one fails to.
 */
export function* hingeProgram(rows: Matrix, { bold, start }: Tactics): Generator<Progress> {
  const perRow = (value: number) => new Float64Array(rows.rows).fill(value);
  // `room` is 1 - multiplier, stored because the subtraction would lose its digits.
  const multipliers = perRow(0.5), room = perRow(0.5);
  const surplus = perRow(start), shortfall = perRow(start + 1);
  const multiplierStep = perRow(0), surplusStep = perRow(0), shortfallStep = perRow(0);
  const system = new NewtonSystem(rows), { weights, pulls, change } = system;
  const coefficients = new Float64Array(rows.columns);

  for (let before = aimAtZero(); system.factor(); before = aimAtZero()) {
    // How far a trial step gets towards products of zero sets the aim of the real step.
    const ratio = Math.min(1, productsAfter(...direction(1)) / before);
    const shrink = ratio * ratio * ratio;
    aimAt(shrink * before / (2 * room.length));
    if (bold) {
      const [primal, dual] = direction(1), kept = Math.min(KEPT, 1 - Math.min(primal, dual));
      const progress = move(Math.min(1, BOLDNESS * primal), Math.min(1, BOLDNESS * dual), kept);
      if (!(progress.gap < 2 * before / room.length)) return;
      yield progress;
    } else {
      // Where the minimisers are unbounded, the coefficients grow like the products over the dual's
      // imbalance. Shrinking both at one rate keeps them in range.
      const length = Math.min(...direction(1 - shrink));
      if (!(length > 0)) return;
      yield move(length, length, 0);
    }
  }

  /** Weighs the rows, sets the steps that would zero the products, and returns their total. */
  function aimAtZero(): number {
    let products = 0;
    for (let i = 0; i < room.length; i++) {
      weights[i] = 1 / (shortfall[i] / room[i] + surplus[i] / multipliers[i]);
      products += multipliers[i] * surplus[i] + room[i] * shortfall[i];
      surplusStep[i] = -surplus[i];
      shortfallStep[i] = -shortfall[i];
    }
    return products;
  }

  /** Sets the steps that would make each product `aim`, allowing for the trial step's curvature. */
  function aimAt(aim: number): void {
    for (let i = 0; i < room.length; i++) {
      const rise = multiplierStep[i];
      surplusStep[i] = (aim - rise * surplusStep[i]) / multipliers[i] - surplus[i];
      shortfallStep[i] = (aim + rise * shortfallStep[i]) / room[i] - shortfall[i];
    }
  }

  /** Completes the steps so that they repair a share of the dual's imbalance. Gives safe lengths. */
  function direction(repair: number): [primal: number, dual: number] {
    for (let i = 0; i < room.length; i++) {
      pulls[i] = repair * multipliers[i] + weights[i] * (surplusStep[i] - shortfallStep[i]);
    }
    system.solve();
    let primal = 1 / STRIDE, dual = 1 / STRIDE;
    for (let i = 0; i < room.length; i++) {
      const rise = multiplierStep[i] = weights[i] * (surplusStep[i] - shortfallStep[i] - change[i]);
      surplusStep[i] -= rise * surplus[i] / multipliers[i];
      shortfallStep[i] += rise * shortfall[i] / room[i];
      if (surplus[i] + primal * surplusStep[i] < 0) primal = -surplus[i] / surplusStep[i];
      if (shortfall[i] + primal * shortfallStep[i] < 0) primal = -shortfall[i] / shortfallStep[i];
      if (multipliers[i] + dual * rise < 0) dual = -multipliers[i] / rise;
      if (room[i] - dual * rise < 0) dual = room[i] / rise;
    }
    return [STRIDE * primal, STRIDE * dual];
  }

  function productsAfter(primal: number, dual: number): number {
    let products = 0;
    for (let i = 0; i < room.length; i++) {
      const rise = dual * multiplierStep[i];
      products += (multipliers[i] + rise) * (surplus[i] + primal * surplusStep[i]) +
        (room[i] - rise) * (shortfall[i] + primal * shortfallStep[i]);
    }
    return products;
  }

  // Lifting surplus and shortfall together keeps the primal feasible. Holding a multiplier back
  // unbalances the dual, which the next Newton step repairs.
  function move(primal: number, dual: number, kept: number): Progress {
    let products = 0, least = Infinity;
    for (let i = 0; i < room.length; i++) {
      const wanted = dual * multiplierStep[i];
      const rise = Math.min(Math.max(wanted, (kept - 1) * multipliers[i]), (1 - kept) * room[i]);
      const above = surplus[i] + primal * surplusStep[i];
      const below = shortfall[i] + primal * shortfallStep[i];
      const lift = Math.max(0, kept * surplus[i] - above, kept * shortfall[i] - below);
      products += (multipliers[i] += rise) * (surplus[i] = above + lift) +
        (room[i] -= rise) * (shortfall[i] = below + lift);
      if (above - below < least) least = above - below;
    }
    system.step.forEach((step, j) => coefficients[j] += primal * step);
    return { coefficients, gap: products / room.length, leastMargin: 1 + least, certificate };
  }

  // For multipliers a in [0, 1], hinge(margin) ≥ a (1 - margin). If the rows times a cancel, so do
  // the margins, and the mean loss is at least the mean of a whatever the weights.
  function certificate(): Float64Array {
    const imbalance = new Float64Array(rows.columns);
    pulls.set(multipliers);
    change.fill(0);
    for (let pass = 0; pass < 6; pass++) {
      for (let i = 0; i < pulls.length; i++) {
        // A row well beyond the margin has no say at the optimum.
        const corrected = surplus[i] - shortfall[i] > 0.01 ? 0 : pulls[i] - weights[i] * change[i];
        pulls[i] = Math.min(1, Math.max(0, corrected));
      }
      combineRows(rows, pulls, imbalance);
      if (imbalance.every((entry, j) => Math.abs(entry) <= CANCELLED * termSize(rows, pulls, j))) {
        return pulls.slice();
      }
      system.solve();
    }
    return perRow(0);
  }
}

function termSize({ rows, columns, data }: Matrix, multipliers: Float64Array, j: number): number {
  let size = 0;
  for (let i = 0; i < rows; i++) size += multipliers[i] * Math.abs(data[i * columns + j]);
  return size;
}
