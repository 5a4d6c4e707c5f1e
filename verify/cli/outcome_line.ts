import { styleText } from "node:util";
import { describeSkips } from "../audit/outcome.ts";
import type { Result } from "../result/result.ts";
import { claimsOf, partPassed, passed, skippedCases } from "../result/verdicts.ts";
import { describePart } from "../spec/deno_adapter.ts";

/** How a spec fared, followed by all that it skipped and the account of each failure. */
export function outcomeLine(result: Result): string {
  const claims = result.parts.flatMap(claimsOf);
  const cases = claims.flatMap(skippedCases).length;
  const counts = [...Map.groupBy(claims, ({ verdict }) => verdict)]
    .map(([verdict, claims]) => `${claims.length} ${verdict}`);
  if (cases > 0) counts.push(`${cases} ${cases === 1 ? "case" : "cases"} skipped`);
  const skips = claims.flatMap((claim) =>
    describeSkips(claim).map((reason) => `skipped: ${claim.statement}: ${reason}`)
  );
  const failures = result.parts.filter((part) => !partPassed(part))
    .map((part) => `(${part.id}) ${part.title}\n${describePart(part, result)}`);
  return statusLine(passed(result), `${result.id}  ${counts.join(", ")}`, [
    ...skips,
    ...result.error === undefined ? failures : [result.error, ...failures],
  ]);
}

/** "ok" or "FAILED" before a heading, with the details set in below. */
export function statusLine(isWell: boolean, heading: string, details: readonly string[]): string {
  const status = isWell ? styleText("green", "ok    ") : styleText("red", "FAILED");
  return [`${status} ${heading}`, ...details.map((text) => text.replace(/^/gm, "    "))].join("\n");
}
