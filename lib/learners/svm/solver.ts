import type { Dataset } from "../../datasets/dataset.ts";
import { SolverError } from "../../solver_error.ts";
import { type Dual, emptyDual, ROUNDING, steepest } from "./dual.ts";
import { kernelDiagonal } from "./kernel_against.ts";
import { KernelCache } from "./kernel_cache.ts";
import type { Kernel } from "./kernels.ts";
import { type Round, roundsFor } from "./rounds.ts";
import { type Changes, subtractRows } from "./subtract_rows.ts";

/** What the solver is to solve, and how well. */
export interface SolverSettings {
  readonly kernel: Kernel;
  readonly C: number;
  readonly tolerance: number;
  readonly cacheBytes: number;
}

/** The rounds for which the violation may fail to halve before other sizes of round are tried. */
const PATIENCE = 8;

/**
 * Solves the dual problem for one data set under any weighting of its rows, each time from the
 * weights that it finds in `dual`.
 *
 * It works in rounds, after each of which every slope is up to date, so convergence is always
 * judged on the whole problem. Small rounds are the cheapest. When they stall, each next round is
 * of the size that last gained most for its work.
 */
export class Solver {
  readonly dual: Dual;
  readonly #y: Float64Array;
  readonly #settings: SolverSettings;
  readonly #cache: KernelCache;
  readonly #rounds: Round[];

  constructor({ x, y }: Dataset, settings: SolverSettings) {
    this.dual = emptyDual(x.rows);
    this.dual.slopes.set(y);
    this.dual.diagonal.set(kernelDiagonal(settings.kernel, x));
    this.#y = y;
    this.#settings = settings;
    this.#cache = new KernelCache(settings.kernel, x, settings.cacheBytes);
    this.#rounds = roundsFor(this.dual, this.#cache, settings.tolerance);
  }

  /** Finds the best weights when row i counts `counts[i]` times, and returns the offset. */
  solve(counts: Float64Array): number {
    const { dual } = this, { slopes } = dual, rows = slopes.length;
    this.#setBounds(counts);
    const yields = this.#rounds.map(() => Infinity);
    // Tens to thousands of times what well-scaled problems need.
    let workLeft = 5e6 * Math.min(rows, 1000) + 100 * rows * rows;
    for (let record = Infinity, stalled = 0;; stalled++) {
      const rising = steepest(dual, 1), falling = steepest(dual, -1);
      // With one class nothing can move in one of the directions, and the other sets the offset.
      const top = slopes[rising] ?? slopes[falling], bottom = slopes[falling] ?? top;
      if (!(top - bottom > this.#settings.tolerance)) {
        this.#requireAccuracy();
        return (top + bottom) / 2;
      }
      if (top - bottom < record / 2) [record, stalled] = [top - bottom, 0];
      const choice = stalled < PATIENCE ? 0 : yields.indexOf(Math.max(...yields));
      const { gain, work } = this.#rounds[choice]({ rising, falling });
      workLeft -= work;
      if (!(gain > 0 && workLeft > 0)) this.#giveUp("it does not converge");
      yields[choice] = gain / work;
    }
  }

  /** Cuts the weights down to new bounds, and restores their zero sum where that costs least. */
  #setBounds(counts: Float64Array): void {
    const { weights, slopes, lower, upper } = this.dual, y = this.#y, { C } = this.#settings;
    const changes: Changes = { rows: [], amounts: [] };
    let excess = 0, largest = 0;
    const move = (row: number, to: number) => {
      if (to === weights[row]) return;
      changes.rows.push(row);
      changes.amounts.push(to - weights[row]);
      excess += to - weights[row];
      weights[row] = to;
    };
    for (let row = 0; row < y.length; row++) {
      lower[row] = y[row] < 0 ? -C * counts[row] : 0;
      upper[row] = y[row] > 0 ? C * counts[row] : 0;
      largest = Math.max(largest, Math.abs(weights[row]));
      move(row, Math.min(upper[row], Math.max(lower[row], weights[row])));
    }
    while (Math.abs(excess) > ROUNDING * largest) {
      const row = steepest(this.dual, -Math.sign(excess));
      if (row < 0) break;
      const bound = excess > 0 ? lower[row] : upper[row];
      const fits = Math.abs(bound - weights[row]) - Math.abs(excess) > ROUNDING * largest;
      move(row, fits ? weights[row] - excess : bound);
    }
    subtractRows(slopes, this.#cache, changes);
  }

  /** Slopes are differences of sums, and mean nothing once those round by over the tolerance. */
  #requireAccuracy(): void {
    const { weights, slopes, diagonal } = this.dual;
    let magnitude = 0;
    for (let i = 0; i < weights.length; i++) {
      magnitude += Math.abs(weights[i]) * diagonal[i] + Math.abs(slopes[i]) / weights.length;
    }
    if (!(Number.EPSILON * magnitude <= this.#settings.tolerance)) {
      this.#giveUp("rounding errors exceed the tolerance");
    }
  }

  #giveUp(reason: string): never {
    const { C, tolerance } = this.#settings;
    throw new SolverError(
      `Cannot fit an SVM to ${this.#y.length} rows with C = ${C} and tolerance ${tolerance}: ` +
        `${reason}. Scale the features to about [-1, 1], or lower C`,
    );
  }
}
