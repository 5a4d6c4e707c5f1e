import { ActiveSet } from "./active_set.ts";
import type { Dual } from "./dual.ts";
import type { KernelCache } from "./kernel_cache.ts";
import { mostPromising } from "./most_promising.ts";
import { smo } from "./smo.ts";
import { subtractRows } from "./subtract_rows.ts";

/**
 * Improves the weights, given the steepest rows, and says by how much. Work is counted in visits
 * to a row and not by a clock, so that a fit always takes the same path.
 */
export type Round = (steepest: { rising: number; falling: number }) => {
  gain: number;
  work: number;
};

const ACTIVE_SIZES = [256, 768, 2048];

/** A shrunk problem is left at this share of the violation: by then other rows matter more. */
const ENOUGH = 0.3;

/**
 * The ways to improve a dual problem, smallest first: SMO on shrunk problems, then on all rows.
 * Only the last can pair a mislabelled point with a close neighbour whose own slope is dull.
 */
export function roundsFor(dual: Dual, cache: KernelCache, tolerance: number): Round[] {
  const rows = cache.size, sizes = ACTIVE_SIZES.filter((size) => size < rows);

  function shrunkTo(count: number): Round {
    let active: ActiveSet | undefined;
    return ({ rising, falling }) => {
      active ??= new ActiveSet(dual, cache, count);
      active.load(mostPromising(dual, { count, rising, falling }));
      const { steps, gain } = smo(active.dual, active, {
        tolerance: Math.max(tolerance, ENOUGH * (dual.slopes[rising] - dual.slopes[falling])),
        limit: 10 * count,
      });
      const changes = active.store(), moved = changes.rows.length;
      subtractRows(dual.slopes, cache, changes);
      return { gain, work: (steps + moved) * active.size + (4 + moved / 6) * rows };
    };
  }

  function whole() {
    const { steps, gain } = smo(dual, cache, { tolerance, limit: sizes.length > 0 ? 64 : 10_000 });
    return { gain, work: (steps + 2) * rows };
  }

  return [...sizes.map(shrunkTo), whole];
}
