import fc from "fast-check";
import { refuse, requireAllFinite, requireInteger } from "../../lib/arguments.ts";
import type { Check } from "../result/result.ts";
import { round } from "../result/round.ts";
import { isList, numberOf } from "./check_options.ts";
import type { Asking } from "./draws.ts";
import type {
  Allowance,
  EqualsOptions,
  ForAllOptions,
  InequalityOptions,
  Numbers,
} from "./options.ts";
import type { Context } from "./target.ts";

const ACTION = "compare numbers";

/** Two numbers that should agree or be in order, and the rounding error that is forgiven. */
interface Pair {
  readonly estimate: number;
  readonly theory: number;
  readonly tolerance: number;
}

export function checkEquals(options: EqualsOptions): Check {
  const pairs = pairUp({ actual: options.actual, theory: options.theory }, options);
  const failing = pairs.findIndex(({ estimate, theory, tolerance }) =>
    Math.abs(estimate - theory) > tolerance
  );
  // Which entry is the worst among good ones is noise, so the largest stands for them all.
  const interest = ({ theory }: Pair): number => Math.abs(theory);
  return report(pairs, { ...options, relation: "equals", failing, interest });
}

export function checkInequality(options: InequalityOptions): Check {
  const { ascending, strict = false } = options;
  const pairs = Array.from(ascending).slice(1).flatMap((larger, i) =>
    pairUp({ [`ascending[${i}]`]: ascending[i], [`ascending[${i + 1}]`]: larger }, options)
  );
  const failing = pairs.findIndex(({ estimate, theory, tolerance }) =>
    strict ? estimate >= theory - tolerance : estimate > theory + tolerance
  );
  const closeness = ({ estimate, theory, tolerance }: Pair): number =>
    theory - estimate <= tolerance
      ? 0
      : (estimate - theory) / (Math.abs(estimate) + Math.abs(theory));
  return report(pairs, { ...options, relation: "at most", failing, interest: closeness });
}

/** Pairs two lists entry by entry. A lone number is paired with every entry of the other. */
function pairUp(
  sides: Record<string, Numbers>,
  { relative = 1e-9, absolute = 0 }: Allowance,
): Pair[] {
  const length = Object.values<unknown>(sides).find(isList)?.length ?? 1;
  const [estimates, theories] = Object.entries(sides).map(([name, side]) => {
    const list = isList(side) ? Array.from(side, numberOf) : new Array(length).fill(numberOf(side));
    requireInteger(ACTION, `${name}.length`, list.length, 1);
    if (list.length !== length) {
      refuse(ACTION, `${name}.length`, `${length}, as on the other side`, list.length);
    }
    requireAllFinite(ACTION, name, list);
    return list;
  });
  return Array.from(theories, (theory, i) => ({
    estimate: estimates[i],
    theory,
    tolerance: absolute + relative * Math.abs(theory),
  }));
}

/** Shows the first failing pair, or else the one of most interest. */
function report(
  pairs: readonly Pair[],
  { relation, failing, interest, absolute = 0 }: Allowance & {
    relation: Check["relation"];
    failing: number;
    interest: (pair: Pair) => number;
  },
): Check {
  const common = { guarantee: "deterministic", relation, draws: pairs.length } as const;
  if (failing >= 0) {
    const { estimate, theory } = pairs[failing];
    const reason = [
      pairs.length > 1 && `comparison ${failing + 1} of ${pairs.length} is the first to fail`,
      theory === 0 && absolute === 0 && estimate !== 0 && Math.abs(estimate) < 1e-9 &&
      'to forgive rounding near 0, give "absolute"',
    ].filter(Boolean).join("; ") || undefined;
    return { verdict: "refuted", ...common, ...pairs[failing], reason };
  }
  const scores = pairs.map((pair) => round(interest(pair), { digits: 4, floor: 0 }));
  const { estimate, theory, tolerance } =
    pairs[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))];
  // By giving `absolute`, the author has said that anything smaller is rounding noise.
  const shown = (value: number): number => Math.abs(value) < absolute ? 0 : value;
  return {
    verdict: "confirmed",
    ...common,
    estimate: shown(estimate),
    theory: shown(theory),
    tolerance,
  };
}

/** Goes through a list of cases, or searches an arbitrary and shrinks what it finds. */
export function* checkForAll<Case>(
  { given, holds, explain, runs = 200 }: ForAllOptions<Case>,
  { rng, isAsync }: Context & { isAsync?: boolean },
): Asking<Check[]> {
  function* answerOf<Answer>(draw: () => Answer): Asking<Awaited<Answer>> {
    let answer: unknown;
    yield { count: 1, rng, draw, keep: (drawn) => answer = drawn };
    return answer as Awaited<Answer>;
  }
  const counterexample = (example: Case): string =>
    explain?.(example) ?? `counterexample: ${fc.stringify(example)}`;

  if (Symbol.iterator in given) {
    let draws = 0;
    for (const example of given) {
      draws++;
      if (truthOf(yield* answerOf(() => holds(example)))) continue;
      const reason = counterexample(example);
      return [{ verdict: "refuted", guarantee: "deterministic", draws, reason }];
    }
    requireInteger("check every case", "the count of cases", draws, 1);
    return [{ verdict: "confirmed", guarantee: "deterministic", draws }];
  }

  const arbitrary = given as fc.Arbitrary<Case>, settings = { seed: rng.bits(), numRuns: runs };
  const property: fc.IRawProperty<[Case]> = isAsync
    ? fc.asyncProperty(arbitrary, async (example) => truthOf(await holds(example)))
    : fc.property(arbitrary, (example) => truthOf(holds(example)));
  const search = yield* answerOf(() => fc.check(property, settings));
  const figures = { guarantee: "search", draws: search.numRuns } as const;
  if (!search.failed) return [{ verdict: "confirmed", ...figures }];
  if (!search.counterexample) {
    return [{ verdict: "inconclusive", ...figures, reason: "too few cases met the precondition" }];
  }
  const cause = search.errorInstance instanceof Error ? ` (${search.errorInstance.message})` : "";
  const reason = counterexample(search.counterexample[0]) + cause;
  return [{ verdict: "refuted", ...figures, reason }];
}

/** A forgotten `return` or an async predicate must not pass for true. */
function truthOf(answer: unknown): boolean {
  if (typeof answer === "boolean") return answer;
  const advice = answer instanceof Promise ? ", which only claim.async awaits" : "";
  throw new TypeError(`"holds" must return true or false, but returned ${answer}${advice}`);
}
