import { styleText } from "node:util";
import type { Result } from "../result/result.ts";
import { claimsOf, partPassed, passed } from "../result/verdicts.ts";
import { describePart } from "../spec/deno_adapter.ts";

/** How a spec fared, followed by what was decided about its data and each failure. */
export function outcomeLine(result: Result): string {
  const counts = [...Map.groupBy(result.parts.flatMap(claimsOf), ({ verdict }) => verdict)]
    .map(([verdict, claims]) => `${claims.length} ${verdict}`);
  const status = passed(result) ? styleText("green", "ok    ") : styleText("red", "FAILED");
  const failures = result.parts.filter((part) => !partPassed(part))
    .map((part) => `(${part.id}) ${part.title}\n${describePart(part, result)}`);
  const details = [result.dataNotes ?? [], result.error ?? [], failures].flat()
    .map((text) => text.replace(/^/gm, "    "));
  return [`${status} ${result.id}  ${counts.join(", ")}`, ...details].join("\n");
}
