import { refuse, requireAllFinite, requireInteger } from "../../lib/arguments.ts";
import type { Random } from "../../lib/random/random.ts";
import type { Evidence } from "./options.ts";
import type { Interval } from "./target.ts";

/** The evidence of one check, handed out in batches. A bad draw throws. */
export interface Draws {
  /** Whether the sample was made beforehand. */
  readonly isFixed: boolean;
  /** The size of a fixed sample, or the cap that the claim put on a sampler. */
  readonly limit?: number;
  /** Fills `batch` with the next draws. */
  fill(batch: Float64Array): void;
}

const ACTION = "check a claim";

/** The limits of the draws, if the claim declares or implies any. */
export function rangeOf({ range, trial, sample }: Evidence): Interval | undefined {
  if (!range) return trial || typeof sample?.[0] === "boolean" ? [0, 1] : undefined;
  requireAllFinite(ACTION, "range", range);
  if (!(range[0] < range[1])) refuse(ACTION, "range", "[least, most] with least < most", range);
  return range;
}

export function drawsFrom(evidence: Evidence, rng: Random): Draws {
  const { draw, trial, sample, maxDraws } = evidence;
  if ([draw, trial, sample].filter((source) => source !== undefined).length !== 1) {
    throw new TypeError(`Cannot ${ACTION}: give exactly one of "draw", "trial" and "sample"`);
  }
  if (maxDraws !== undefined) requireInteger(ACTION, "maxDraws", maxDraws, 1);
  if (sample) requireInteger(ACTION, "sample.length", sample.length, 1);
  const range = rangeOf(evidence);
  const [least, most] = range ?? [-Number.MAX_VALUE, Number.MAX_VALUE];
  // A sequential test would read a sorted sample as a drift.
  const shuffled = sample && rng.shuffle(Array.from<number | boolean>(sample));
  let used = 0;
  const next: (rng: Random) => unknown = draw ?? trial ?? (() => shuffled![used]);

  function fill(batch: Float64Array): void {
    for (let i = 0; i < batch.length; i++, used++) {
      const drawn = next(rng);
      const value = typeof drawn === "number"
        ? drawn
        : range && typeof drawn === "boolean"
        ? +drawn
        : NaN;
      if (!(value >= least && value <= most)) refuseDraw(drawn, range);
      batch[i] = value;
    }
  }

  return { isFixed: sample !== undefined, limit: sample?.length ?? maxDraws, fill };
}

function refuseDraw(drawn: unknown, range: Interval | undefined): never {
  if (drawn instanceof Promise) {
    throw new TypeError(
      `Cannot ${ACTION}: a draw is a promise, which no claim awaits. Await the draws first and pass them as "sample"`,
    );
  }
  refuse(ACTION, "each draw", range ? `within [${range.join(", ")}]` : "a finite number", drawn);
}
