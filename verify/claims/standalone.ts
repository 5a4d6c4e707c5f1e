import { refuse } from "../../lib/arguments.ts";
import { Random } from "../../lib/random/random.ts";
import type { ClaimBlock } from "../result/result.ts";
import { isFailure, skippedChecks, weakestNotes } from "../result/verdicts.ts";
import { IGNORED_STREAM } from "./bench.ts";
import { requireKnownNames } from "./check_options.ts";
import type { StandaloneClaims } from "./claims.ts";
import { createClaims } from "./create_claims.ts";
import { describeFailure } from "./describe_failure.ts";
import { mustBeAwaited } from "./must_be_awaited.ts";

export const DEFAULT_SEED = 1;
export const DEFAULT_ALPHA = 1e-6;

/** The luck and the error rate that claims run with. */
export interface ClaimSettings {
  /** The seed that every stream derives from; 1 by default. */
  readonly seed?: number;
  /** Each claim's chance of a false alarm, and of a miss; 1e-6 by default. */
  readonly alpha?: number;
}

/** What a failed claim throws. Test runners know an assertion by its name and code. */
class AssertionError extends Error {
  override readonly name = "AssertionError";
  readonly code = "ERR_ASSERTION";
}

export function requireAlpha(alpha: number): void {
  if (!(typeof alpha === "number" && alpha > 0 && alpha < 0.5)) {
    refuse("check claims", "alpha", "above 0 and below 0.5", alpha);
  }
}

/** Claims for any test, like {@linkcode claim}, with another seed or error rate. */
export function claimWith(settings: ClaimSettings): StandaloneClaims {
  requireKnownNames("claimWith", settings as unknown, ["seed", "alpha"]);
  const { seed = DEFAULT_SEED, alpha = DEFAULT_ALPHA } = settings;
  requireAlpha(alpha);
  if (typeof seed !== "string" && !Number.isFinite(seed)) {
    refuse("check claims", "seed", "a finite number", seed);
  }
  return createClaims({
    open: (statement) => ({ rng: new Random(seed).split(statement), alpha, shift: 0 }),
    follow: mustBeAwaited,
    record(decided): void {
      if (!isFailure(decided.verdict)) return tellCaveats(decided);
      const isSeeded = decided.checks.some(({ guarantee }) => guarantee !== "deterministic") &&
        !decided.checks.some(({ notes }) => notes?.includes(IGNORED_STREAM));
      const replay = `\nSeed ${seed}: the claim's stream is the same in every run. ` +
        "For another, use claimWith({ seed }).";
      throw new AssertionError(describeFailure(decided) + (isSeeded ? replay : ""));
    },
  });
}

/** The statements whose notes have been printed, so that a loop over seeds says them once. */
const noted = new Set<string>();

/** A passing test has no page, so what was skipped or assumed goes to the console. */
function tellCaveats(decided: ClaimBlock): void {
  const { statement, verdict, reason, checks } = decided;
  if (verdict === "skipped") return console.warn(`SKIPPED: ${statement} (${reason})`);
  for (const check of skippedChecks(decided)) {
    console.warn(`SKIPPED: ${statement}, ${check.label} (${check.reason})`);
  }
  const notes = weakestNotes(checks);
  if (notes.length === 0 || noted.has(statement)) return;
  noted.add(statement);
  console.warn(`CONFIRMED: ${statement}. ${notes.join(" ")}`);
}

/**
 * Claims for any test. A true one throws with probability at most 1e-6, and one that is off by its
 * resolution passes with probability at most 1e-6. The draws must be independent, and are
 * seeded by the statement.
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
export const claim: StandaloneClaims = claimWith({});
