import type { Dataset } from "../../datasets/dataset.ts";
import { SolverError } from "../../solver_error.ts";
import { KernelCache } from "./kernel_cache.ts";
import { type Kernel, kernelDiagonal } from "./kernels.ts";
import { type Dual, emptyDual, ROUNDING, smo, steepest } from "./smo.ts";

/** What the solver is to solve, and how well. */
export interface SolverSettings {
  readonly kernel: Kernel;
  readonly C: number;
  readonly tolerance: number;
  readonly cacheBytes: number;
}

/** A dual problem, and what improves it. */
interface Solver {
  readonly dual: Dual;
  /** Finds the best weights when row i counts `counts[i]` times, and returns the offset. */
  solve(counts: Float64Array): number;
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
export function dualSolver({ x, y }: Dataset, settings: SolverSettings): Solver {
  const { kernel, C, tolerance, cacheBytes } = settings, { rows } = x, dual = emptyDual(rows);
  const { weights, slopes, lower, upper, diagonal } = dual;
  const cache = new KernelCache(kernel, x, cacheBytes), rounds = roundsFor(dual, cache, tolerance);
  slopes.set(y);
  diagonal.set(kernelDiagonal(kernel, x));

  function solve(counts: Float64Array): number {
    setBounds(counts);
    const yields = rounds.map(() => Infinity);
    // Tens to thousands of times what well-scaled problems need.
    let workLeft = 5e6 * Math.min(rows, 1000) + 100 * rows * rows;
    for (let record = Infinity, stalled = 0;; stalled++) {
      const rising = steepest(dual, 1), falling = steepest(dual, -1);
      // With one class nothing can move in one of the directions, and the other sets the offset.
      const top = slopes[rising] ?? slopes[falling], bottom = slopes[falling] ?? top;
      if (!(top - bottom > tolerance)) {
        requireAccuracy();
        return (top + bottom) / 2;
      }
      if (top - bottom < record / 2) [record, stalled] = [top - bottom, 0];
      const choice = stalled < PATIENCE ? 0 : yields.indexOf(Math.max(...yields));
      const { gain, work } = rounds[choice]({ rising, falling });
      workLeft -= work;
      if (!(gain > 0 && workLeft > 0)) giveUp("it does not converge");
      yields[choice] = gain / work;
    }
  }

  /** Cuts the weights down to new bounds, and restores their zero sum where that costs least. */
  function setBounds(counts: Float64Array): void {
    const changes: [row: number, amount: number][] = [];
    let excess = 0, largest = 0;
    const move = (row: number, to: number) => {
      if (to === weights[row]) return;
      changes.push([row, to - weights[row]]);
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
      const row = steepest(dual, -Math.sign(excess));
      if (row < 0) break;
      const bound = excess > 0 ? lower[row] : upper[row];
      const fits = Math.abs(bound - weights[row]) - Math.abs(excess) > ROUNDING * largest;
      move(row, fits ? weights[row] - excess : bound);
    }
    for (const [row, amount] of changes) cache.subtract(row, amount, slopes);
  }

  /** Slopes are differences of sums, and mean nothing once those round by over the tolerance. */
  function requireAccuracy(): void {
    let magnitude = 0;
    for (let i = 0; i < weights.length; i++) {
      magnitude += Math.abs(weights[i]) * diagonal[i] + Math.abs(slopes[i]) / weights.length;
    }
    if (!(Number.EPSILON * magnitude <= tolerance)) {
      giveUp("rounding errors exceed the tolerance");
    }
  }

  function giveUp(reason: string): never {
    throw new SolverError(
      `Cannot fit an SVM to ${rows} rows with C = ${C} and tolerance ${tolerance}: ` +
        `${reason}. Scale the features to about [-1, 1], or lower C`,
    );
  }

  return { dual, solve };
}

/**
 * Improves the weights, given the steepest rows, and says by how much. Work is counted in visits
 * to a row and not by a clock, so that a fit always takes the same path.
 */
type Round = (steepest: { rising: number; falling: number }) => {
  gain: number;
  work: number;
};

/** Shrinking makes the svm-cv job 1.4 times as fast. */
const ACTIVE_SIZES = [256, 768, 2048];

/** A shrunk problem is left at this share of the violation: by then other rows matter more. */
const ENOUGH = 0.3;

/**
 * The ways to improve a dual problem, smallest first: SMO on shrunk problems, then on all rows.
 * Only the last can pair a mislabelled point with a close neighbour whose own slope is dull.
 */
function roundsFor(dual: Dual, cache: KernelCache, tolerance: number): Round[] {
  const rows = cache.size, sizes = ACTIVE_SIZES.filter((size) => size < rows);

  function whole() {
    const { steps, gain } = smo(dual, cache, { tolerance, limit: sizes.length > 0 ? 64 : 10_000 });
    return { gain, work: (steps + 2) * rows };
  }

  return [...sizes.map((count) => shrunkRound(dual, cache, count, tolerance)), whole];
}

/** SMO on the `count` most promising rows, with every other weight held still. */
function shrunkRound(whole: Dual, cache: KernelCache, count: number, tolerance: number): Round {
  const part = emptyDual(count), buffers: Float64Array[] = [], grades = new Uint8Array(cache.size);
  // Each row's place in the part. The others share a spare one, which saves a branch.
  const places = new Int32Array(cache.size).fill(count);
  return ({ rising, falling }) => {
    const rows = mostPromising(whole, grades, { count, rising, falling }), size = rows.length;
    for (let k = 0; k < size; k++) {
      const row = rows[k];
      places[row] = k;
      part.weights[k] = whole.weights[row], part.slopes[k] = whole.slopes[row];
      part.lower[k] = whole.lower[row], part.upper[k] = whole.upper[row];
      part.diagonal[k] = whole.diagonal[row];
    }
    const gathered = new Array<Float64Array | undefined>(size).fill(undefined);
    let used = 0, moved = 0;
    function gather(index: number): Float64Array {
      const { values, columns } = cache.row(rows[index]);
      const row = buffers[used++] ??= new Float64Array(count + 1);
      if (columns) {
        row.fill(0, 0, size);
        for (let k = 0; k < columns.length; k++) row[places[columns[k]]] = values[k];
      } else for (let k = 0; k < size; k++) row[k] = values[rows[k]];
      return row;
    }
    const { steps, gain } = smo(part, { size, wholeRow: (k) => gathered[k] ??= gather(k) }, {
      tolerance: Math.max(tolerance, ENOUGH * (whole.slopes[rising] - whole.slopes[falling])),
      limit: 10 * count,
    });
    for (let k = 0; k < size; k++) {
      const row = rows[k], change = part.weights[k] - whole.weights[row];
      places[row] = count;
      if (change === 0) continue;
      whole.weights[row] = part.weights[k];
      cache.subtract(row, change, whole.slopes);
      moved++;
    }
    return { gain, work: (steps + moved) * size + (4 + moved / 6) * cache.size };
  };
}

/** Rows are graded by how far their slope is from the steepest, in steps of a violation / 32. */
const GRADES = 64, GRADES_A_VIOLATION = 32;

/**
 * At most `count` rows, in ascending order: the steepest pair, then equal numbers of those that
 * gain most by rising and by falling. The rest, chiefly rows pressed against a bound, can wait.
 * Grading and counting finds them in two passes, with no sort.
 */
function mostPromising(
  { weights, slopes, lower, upper }: Dual,
  grades: Uint8Array,
  { count, rising, falling }: { count: number; rising: number; falling: number },
): Int32Array {
  const rows = weights.length, top = slopes[rising], bottom = slopes[falling];
  const scale = GRADES_A_VIOLATION / (top - bottom), room = new Int32Array(2 * GRADES + 1);
  // Rising rows get grades from 0, falling ones from GRADES, and hopeless ones the last.
  for (let row = 0; row < rows; row++) {
    // Comparisons are used as numbers, since a branch on them would be a coin toss.
    const below = (top - slopes[row]) * scale, above = (slopes[row] - bottom) * scale;
    const canRise = +(weights[row] < upper[row]), canFall = +(weights[row] > lower[row]);
    const falls = canFall & ((1 - canRise) | +(above < below));
    const distance = falls * above + (1 - falls) * below;
    const isNear = (canRise | canFall) & +(distance < GRADES);
    room[grades[row] = 2 * GRADES + (-isNear & ((distance | 0) + (falls - 2) * GRADES))]++;
  }
  for (const side of [0, GRADES]) {
    for (let grade = side, left = count / 2 - 1; grade < side + GRADES; grade++) {
      left -= room[grade] = Math.min(room[grade], left);
    }
  }
  room[2 * GRADES] = 0;
  const chosen = new Int32Array(count);
  let size = 0;
  for (let row = 0; row < rows; row++) {
    if (room[grades[row]] > 0) room[grades[row]]--;
    else if (row !== rising && row !== falling) continue;
    chosen[size++] = row;
  }
  return chosen.subarray(0, size);
}
