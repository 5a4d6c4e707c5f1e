import type { Check, ClaimBlock, PartResult, Result, StoredNumber, Verdict } from "./result.ts";

/** The label of the half of an erratum that should be refuted. */
export const AS_PRINTED = "as printed";

/** Whether a check's verdict is open to chance. */
export function isStatistical({ guarantee }: Check<unknown>): boolean {
  return guarantee === "finite-sample" || guarantee === "asymptotic";
}

/** Refuted and inconclusive claims fail their test. */
export function isFailure(verdict: Verdict): boolean {
  return verdict === "refuted" || verdict === "inconclusive";
}

/** The claims of a part, in order. */
export function claimsOf(part: PartResult): ClaimBlock[] {
  return part.blocks.filter((block) => block.kind === "claim");
}

/** Whether a part ran to its end with no failed claim. */
export function partPassed(part: PartResult): boolean {
  return part.error === undefined && !claimsOf(part).some(({ verdict }) => isFailure(verdict));
}

/** Whether a spec ran to its end with no failed claim. */
export function passed(result: Result): boolean {
  return result.error === undefined && result.parts.every(partPassed);
}

/** The checks of a claim that were skipped: all of them, or some cases of its grid. */
export function skippedChecks({ checks }: ClaimBlock): ClaimBlock["checks"] {
  return checks.filter(({ verdict }) => verdict === "skipped");
}

/** The skipped cases of a claim that was not skipped as a whole. */
export function skippedCases(claim: ClaimBlock): ClaimBlock["checks"] {
  return claim.verdict === "skipped" ? [] : skippedChecks(claim);
}

/** The notes of some checks. Of those that differ only in numbers, that of the fewest draws stays. */
export function weakestNotes(checks: ClaimBlock["checks"]): string[] {
  const notes = checks.toSorted((a, b) => (b.draws ?? 0) - (a.draws ?? 0))
    .flatMap((check) => check.notes ?? []);
  return [...new Map(notes.map((note) => [note.replace(/[\d,]/g, ""), note])).values()];
}

/** The rival that the draws of a refuted check agree with best, if any does. */
export function fittingRival(check: Check<StoredNumber>): [string, StoredNumber] | undefined {
  const { verdict, interval, estimate, rivals = {} } = check;
  if (verdict !== "refuted" || !interval) return undefined;
  const [lower, upper] = interval.map(Number);
  const miss = (value: StoredNumber): number => Math.abs(Number(value) - Number(estimate));
  return Object.entries(rivals)
    .filter(([, value]) => lower <= Number(value) && Number(value) <= upper)
    .sort(([, a], [, b]) => miss(a) - miss(b))[0];
}
