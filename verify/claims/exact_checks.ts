import {
  refuse,
  requireAllFinite,
  requireInteger,
  requireNonNegative,
} from "../../lib/arguments.ts";
import type { Check } from "../result/result.ts";
import { round } from "../result/round.ts";
import type { Allowance, EqualsOptions, InequalityOptions, Numbers } from "./options.ts";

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
  return report(pairs, { relation: "equals", failing, interest: ({ theory }) => Math.abs(theory) });
}

export function checkInequality(options: InequalityOptions): Check {
  const { ascending, strict = false } = options;
  requireInteger(ACTION, "ascending.length", ascending.length, 2);
  const pairs = ascending.slice(1).flatMap((larger, i) =>
    pairUp({ [`ascending[${i}]`]: ascending[i], [`ascending[${i + 1}]`]: larger }, options)
  );
  const failing = pairs.findIndex(({ estimate, theory, tolerance }) =>
    strict ? estimate >= theory - tolerance : estimate > theory + tolerance
  );
  const closeness = ({ estimate, theory, tolerance }: Pair): number =>
    theory - estimate <= tolerance
      ? 0
      : (estimate - theory) / (Math.abs(estimate) + Math.abs(theory));
  return report(pairs, { relation: "at most", failing, interest: closeness });
}

/** Pairs two lists entry by entry. A lone number is paired with every entry of the other. */
function pairUp(
  sides: Record<string, Numbers>,
  { relative = 1e-9, absolute = 0 }: Allowance,
): Pair[] {
  requireNonNegative(ACTION, "absolute", absolute);
  if (!(relative >= 0 && relative < 1)) refuse(ACTION, "relative", "from 0 to below 1", relative);
  const [length = 1] = Object.values(sides).flatMap((side) =>
    typeof side === "object" ? [side.length] : []
  );
  const [estimates, theories] = Object.entries(sides).map(([name, side]) => {
    const list = typeof side === "object" ? side : new Array<number>(length).fill(side);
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
  { relation, failing, interest }: {
    relation: Check["relation"];
    failing: number;
    interest: (pair: Pair) => number;
  },
): Check {
  const common = { guarantee: "deterministic", relation, draws: pairs.length } as const;
  if (failing >= 0) {
    const reason = pairs.length > 1
      ? `comparison ${failing + 1} of ${pairs.length} is the first to fail`
      : undefined;
    return { verdict: "refuted", ...common, ...pairs[failing], reason };
  }
  const scores = pairs.map((pair) => round(interest(pair), { digits: 4, floor: 0 }));
  return {
    verdict: "confirmed",
    ...common,
    ...pairs[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))],
  };
}
