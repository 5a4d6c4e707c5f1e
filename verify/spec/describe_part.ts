import { describeFailure } from "../claims/describe_failure.ts";
import type { PartResult, Result } from "../result/result.ts";
import { claimsOf, isFailure } from "../result/verdicts.ts";

/** Why a part failed, and how to see it again. */
export function describePart(part: PartResult, { seed, replay }: Result): string {
  const failures = claimsOf(part).filter(({ verdict }) => isFailure(verdict)).map(describeFailure);
  return [...failures, part.error, `Seed ${seed}. To see it again, on a page: ${replay}`].filter(
    Boolean,
  ).join("\n");
}
