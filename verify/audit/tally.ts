import { binomial } from "../../lib/distributions/discrete.ts";
import { sum } from "../../lib/statistics/summaries.ts";
import { isFailure } from "../result/verdicts.ts";
import type { ClaimOutcome, Outcome } from "./outcome.ts";

/** The chance that an audit fails although every claim keeps its promise. */
const AUDIT_ALPHA = 1e-3;

/** One claim over all the seeds. */
export interface Tally {
  readonly path: string;
  readonly statement: string;
  readonly runs: readonly (ClaimOutcome & { readonly outcome: Outcome })[];
  /** The runs in which the claim broke its promise. */
  readonly failures: Tally["runs"];
  /** How many of those chance can explain. */
  readonly allowed: number;
}

/** How the claims fared: as stated, or else with their theory moved. */
export interface Tallies {
  readonly claims: readonly Tally[];
  /** How many seeds had any failure, and how many chance can explain. */
  readonly seeds: { readonly failed: number; readonly allowed: number };
  readonly holds: boolean;
}

/**
 * Seeds are independent, so a claim's failures are at most binomial. Half of the audit's own error
 * rate is shared among the claims. The other half is for many claims that each fail only rarely.
 * When parameters vary, a claim may be false at one setting alone, so no failure is excused.
 */
export function tally(outcomes: readonly Outcome[]): Tallies {
  const isVaried = outcomes.some(({ params }) => params);
  const runs = outcomes.flatMap((outcome) =>
    outcome.claims.map((claim) => ({ ...claim, outcome }))
  );
  const groups = [
    ...Map.groupBy(runs, ({ outcome, statement }) => `${outcome.path}\n${statement}`).values(),
  ];
  const claims = groups.map((runs) => ({
    path: runs[0].outcome.path,
    statement: runs[0].statement,
    runs,
    failures: runs.filter(breaksPromise),
    allowed: isVaried ? 0 : mostFailures(runs, AUDIT_ALPHA / 2 / groups.length),
  }));
  const bySeed = [...Map.groupBy(runs, ({ outcome }) => outcome.seed).values()];
  const seeds = {
    failed: bySeed.filter((runs) => runs.some(breaksPromise)).length,
    allowed: isVaried ? 0 : mostFailures(
      bySeed.map((runs) => ({ alpha: Math.min(1, sum(runs.map(({ alpha }) => alpha))) })),
      AUDIT_ALPHA / 2,
    ),
  };
  const holds = seeds.failed <= seeds.allowed &&
    claims.every(({ failures, allowed }) => failures.length <= allowed);
  return { claims, seeds, holds };
}

function breaksPromise({ verdict, outcome }: Tally["runs"][number]): boolean {
  return outcome.shift === 0 ? isFailure(verdict) : verdict === "confirmed";
}

function mostFailures(chances: readonly { alpha: number }[], level: number): number {
  const rate = chances.reduce((most, { alpha }) => Math.max(most, alpha), 0);
  return binomial(chances.length, rate).quantile(1 - level);
}
