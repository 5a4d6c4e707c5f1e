import { requireInteger } from "../../lib/arguments.ts";
import type { Guarantee } from "../result/result.ts";
import type { Draws } from "./draws.ts";
import {
  confirms,
  type Finding,
  type Interval,
  refutes,
  type Target,
  tooFewDraws,
} from "./target.ts";

const MOST_DRAWS = 2_048_000;

/** What one look at the sample so far shows. Without an interval it gives no verdict. */
export interface Look {
  readonly estimate: number;
  readonly standardError?: number;
  readonly interval?: Interval;
  /** Why there is no interval. */
  readonly reason?: string;
  /** Whether more draws would be wasted. */
  readonly isFinal?: boolean;
}

/** A fixed-sample confidence interval, and when to compute it. */
export interface Schedule {
  readonly guarantee: Guarantee;
  readonly alpha: number;
  readonly firstLook: number;
  readonly lastLook?: number;
  /** The interval at level `alpha`. It may reorder the sample. */
  look(sample: Float64Array, alpha: number): Look;
}

/** Doubles the sample until an interval decides the claim. The looks share alpha equally. */
export function lookRepeatedly(draws: Draws, target: Target, schedule: Schedule): Finding {
  const { guarantee, alpha, firstLook, lastLook = Infinity } = schedule;
  requireInteger("check a claim", "firstLook", firstLook, 1);
  const limit = draws.isFixed ? draws.limit! : Math.min(draws.limit ?? MOST_DRAWS, lastLook);
  const sizes = [draws.isFixed ? limit : Math.min(firstLook, limit)];
  while (sizes.at(-1)! < limit) sizes.push(Math.min(2 * sizes.at(-1)!, limit));

  let sample = new Float64Array();
  for (let index = 0;; index++) {
    const earlier = sample;
    sample = new Float64Array(sizes[index]);
    sample.set(earlier);
    draws.fill(sample.subarray(earlier.length));
    const { isFinal, reason, ...look } = schedule.look(sample, alpha / sizes.length);
    const figures = { guarantee, ...look, draws: sample.length };
    if (look.interval && confirms(target, look.interval)) {
      return { verdict: "confirmed", ...figures };
    }
    if (look.interval && refutes(target, look.interval)) return { verdict: "refuted", ...figures };
    if (isFinal || sample.length === limit) {
      // An interval shrinks as 1 / sqrt(n), and one narrower than the resolution always decides.
      const excess = look.interval ? (look.interval[1] - look.interval[0]) / target.resolution : 1;
      return {
        verdict: "inconclusive",
        ...figures,
        reason: reason ?? tooFewDraws(limit, limit * excess * excess),
      };
    }
  }
}
