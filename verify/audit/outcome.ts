import type { Check, ClaimBlock, Result, StoredNumber, Verdict } from "../result/result.ts";
import { round } from "../result/round.ts";
import { AS_PRINTED, claimsOf, isStatistical, skippedChecks } from "../result/verdicts.ts";
import type { Trial } from "./plan.ts";

/** What an audit keeps of one claim in one run. */
export interface ClaimOutcome {
  readonly statement: string;
  /** With the theory moved, "confirmed" means that some check let the wrong theory pass. */
  readonly verdict: Verdict;
  readonly alpha: number;
  readonly draws: number;
  /** The widest of its two-sided checks: resolution plus tolerance, over the theory if it is not 0. */
  readonly looseness?: number;
  /** Whether `looseness` is absolute, since the theory is 0. */
  readonly isAbsolute?: boolean;
  /** For a bound: how far the mean could move and still pass, over the size of the two. */
  readonly slack?: number;
  /** Why it, or some cases of its grid, were skipped. */
  readonly skips?: readonly string[];
}

/** What an audit keeps of one run. */
export interface Outcome extends Trial {
  readonly replay: string;
  readonly errors: readonly string[];
  readonly claims: readonly ClaimOutcome[];
}

export function outcomeOf(result: Result, { path, seed, shift, params }: Trial): Outcome {
  const errors = [
    result.error,
    ...result.parts.map(({ id, error }) => error && `(${id}) ${error}`),
  ];
  const claims = result.parts.flatMap(claimsOf).flatMap(shift === 0 ? asStated : withTheoryMoved);
  return {
    path,
    seed,
    shift,
    params,
    replay: result.replay,
    errors: errors.filter((error) => error !== undefined),
    claims,
  };
}

/** Each reason for which a claim was skipped, after the cases that it applies to. */
export function describeSkips(claim: ClaimBlock): string[] {
  return [...Map.groupBy(skippedChecks(claim), ({ reason }) => reason)].map(([reason, checks]) => {
    const labels = checks.flatMap(({ label }) => label ?? []).join("; ");
    return `${labels && `at ${labels}: `}${reason}`;
  });
}

function asStated(claim: ClaimBlock): ClaimOutcome[] {
  const { statement, verdict, alpha } = claim;
  const twoSided = statisticalChecks(claim, true), oneSided = statisticalChecks(claim, false);
  const relative = twoSided.filter(({ theory }) => theory !== 0),
    isAbsolute = relative.length === 0;
  const widths = (isAbsolute ? twoSided : relative).map((check) =>
    blindSpot(check) / Math.abs(Number(check.theory) || 1)
  );
  const brief = (value: number): number | undefined =>
    Number.isFinite(value) ? round(value, { digits: 3 }) : undefined;
  const skips = describeSkips(claim);
  const figures = {
    skips: skips.length > 0 ? skips : undefined,
    looseness: brief(Math.max(...widths)),
    isAbsolute: widths.length > 0 && isAbsolute || undefined,
    slack: brief(Math.min(...oneSided.map(slackOf))),
  };
  return [{ statement, verdict, alpha, draws: drawsOf(claim.checks), ...figures }];
}

function withTheoryMoved(claim: ClaimBlock): ClaimOutcome[] {
  const checks = statisticalChecks(claim, true);
  if (checks.length === 0) return [];
  const verdict = checks.some((check) => check.verdict === "confirmed") ? "confirmed" : "refuted";
  return [{ statement: claim.statement, verdict, alpha: claim.alpha, draws: drawsOf(checks) }];
}

function statisticalChecks({ checks }: ClaimBlock, isTwoSided: boolean): Check<StoredNumber>[] {
  return checks.filter((check) =>
    isStatistical(check) && !check.label?.startsWith(AS_PRINTED) &&
    (check.relation === "equals") === isTwoSided
  );
}

function blindSpot({ resolution, tolerance = 0 }: Check<StoredNumber>): number {
  return Number(resolution) + Number(tolerance);
}

function slackOf(check: Check<StoredNumber>): number {
  const bound = Number(check.theory), estimate = Number(check.estimate);
  const room = (check.relation === "at most" ? bound - estimate : estimate - bound) +
    blindSpot(check);
  return room / Math.max(Math.abs(bound), Math.abs(estimate), blindSpot(check));
}

function drawsOf(checks: readonly Check<StoredNumber>[]): number {
  return checks.reduce((total, { draws = 0 }) => total + draws, 0);
}
