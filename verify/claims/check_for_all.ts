import fc from "fast-check";
import { requireInteger } from "../../lib/arguments.ts";
import type { Check } from "../result/result.ts";
import type { ForAllOptions } from "./options.ts";
import type { Context } from "./target.ts";

/** Goes through a list of cases, or searches an arbitrary and shrinks what it finds. */
export function checkForAll<Case>(
  { given, holds, runs = 200 }: ForAllOptions<Case>,
  { rng }: Context,
): Check {
  // A forgotten `return` or an async predicate must not pass for true.
  function verdictOn(example: Case): boolean {
    const answer: unknown = holds(example);
    if (typeof answer === "boolean") return answer;
    throw new TypeError(
      `"holds" must return true or false, and is never awaited, but returned ${answer}`,
    );
  }
  const counterexample = (example: unknown): string => `counterexample: ${fc.stringify(example)}`;

  if (Symbol.iterator in given) {
    let draws = 0;
    for (const example of given) {
      draws++;
      if (verdictOn(example)) continue;
      return {
        verdict: "refuted",
        guarantee: "deterministic",
        draws,
        reason: counterexample(example),
      };
    }
    requireInteger("check every case", "the count of cases", draws, 1);
    return { verdict: "confirmed", guarantee: "deterministic", draws };
  }

  requireInteger("search for a counterexample", "runs", runs, 1);
  const search = fc.check(fc.property(given as fc.Arbitrary<Case>, verdictOn), {
    seed: rng.bits(),
    numRuns: runs,
  });
  const figures = { guarantee: "search", draws: search.numRuns } as const;
  if (!search.failed) return { verdict: "confirmed", ...figures };
  if (!search.counterexample) {
    return { verdict: "inconclusive", ...figures, reason: "too few cases met the precondition" };
  }
  const cause = search.errorInstance instanceof Error ? ` (${search.errorInstance.message})` : "";
  return {
    verdict: "refuted",
    ...figures,
    reason: counterexample(search.counterexample[0]) + cause,
  };
}
