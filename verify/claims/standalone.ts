import { AssertionError } from "node:assert";
import { refuse } from "../../lib/arguments.ts";
import { Random } from "../../lib/random/random.ts";
import { isFailure } from "../result/verdicts.ts";
import type { Claims } from "./claims.ts";
import { createClaims } from "./create_claims.ts";
import { describeFailure } from "./describe_failure.ts";

export const DEFAULT_SEED = 1;
export const DEFAULT_ALPHA = 1e-6;

/** The luck and the error rate that claims run with. */
export interface ClaimSettings {
  /** The seed that every stream derives from; 1 by default. */
  readonly seed?: number;
  /** Each claim's chance of a false alarm, and of a miss; 1e-6 by default. */
  readonly alpha?: number;
}

export function requireAlpha(alpha: number): void {
  if (!(alpha > 0 && alpha < 0.5)) refuse("check claims", "alpha", "above 0 and below 0.5", alpha);
}

/** Claims for any test, like {@linkcode claim}, with another seed or error rate. */
export function claimWith({ seed = DEFAULT_SEED, alpha = DEFAULT_ALPHA }: ClaimSettings): Claims {
  requireAlpha(alpha);
  return createClaims({
    open: (statement) => ({ rng: new Random(seed).split(statement), alpha, shift: 0 }),
    record(decided): void {
      if (decided.verdict === "skipped") {
        console.warn(`SKIPPED: ${decided.statement} (${decided.reason})`);
      }
      if (!isFailure(decided.verdict)) return;
      const replay =
        `Seed ${seed}: the same test gives the same draws. For others, use claimWith({ seed }).`;
      throw new AssertionError({ message: `${describeFailure(decided)}\n${replay}` });
    },
  });
}

/**
 * Claims for any test. A true one throws with probability at most 1e-6, and one that is off by its
 * resolution passes with probability at most 1e-6. The draws are seeded by the statement.
 *
 * @example
 * ```ts
 * import { claim } from "@assay/assay";
 *
 * claim.probability("A die shows six one time in six", {
 *   theory: 1 / 6,
 *   resolution: 0.01,
 *   trial: (rng) => rng.integer(6) === 5,
 * });
 * ```
 */
export const claim: Claims = claimWith({});
