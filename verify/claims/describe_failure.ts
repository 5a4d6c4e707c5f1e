import type { Check, ClaimBlock, StoredNumber } from "../result/result.ts";
import { AS_PRINTED, fittingRival, isFailure } from "../result/verdicts.ts";

const MOST_SHOWN = 5;

/** What went wrong with a claim, for the terminal. */
export function describeFailure(claim: ClaimBlock): string {
  const failed = claim.erratum
    ? claim.checks
    : claim.checks.filter(({ verdict }) => isFailure(verdict));
  const lines = failed.slice(0, MOST_SHOWN).flatMap(describeCheck);
  if (failed.length > MOST_SHOWN) {
    lines.push(`and ${failed.length - MOST_SHOWN} more of its ${claim.checks.length} checks`);
  }
  if (claim.alpha > 0 && claim.verdict === "refuted") {
    const isExact = failed.every(({ guarantee }) => guarantee !== "asymptotic");
    lines.push(
      `Bad luck does this to a true claim with probability ${
        isExact ? "at most" : "about"
      } ${claim.alpha},`,
      "so look for a fault in the formula for the theory or in the code that makes the draws.",
    );
  }
  return [`${claim.verdict.toUpperCase()}: ${claim.statement}`, ...lines.map((line) => `  ${line}`)]
    .join("\n");
}

function describeCheck(check: Check<StoredNumber>): string[] {
  const { label, relation, theory, estimate, interval, quantity } = check;
  const rival = fittingRival(check);
  const fields = {
    measured: check.measures,
    theory: relation === "equals" || theory === undefined ? theory : `${relation} ${theory}`,
    [quantity ? "estimate" : "computed"]: quantity && estimate !== undefined
      ? `${estimate} (${quantity})`
      : estimate,
    interval: interval && `[${interval.join(", ")}]`,
    resolution: check.resolution,
    tolerance: check.tolerance,
    draws: quantity && check.draws,
    cause: check.reason,
    hint: rival && `the draws fit ${rival[0]} (${rival[1]}) instead`,
    note: check.notes?.join(" "),
  };
  const lines = Object.entries(fields).filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name.padEnd(11)}${value}`);
  if (!label) return lines;
  const expected = label.startsWith(AS_PRINTED) ? ", and should be refuted" : "";
  return [`${label}: ${check.verdict}${expected}`, ...lines.map((line) => `  ${line}`)];
}
