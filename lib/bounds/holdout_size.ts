import { refuse, requireBetween } from "../arguments.ts";
import { binomial } from "../distributions/discrete.ts";
import { hoeffdingSize } from "./concentration.ts";

/**
 * When n test points count as enough. Errors come in whole numbers, so the readings differ:
 * - `beyond`: a deviation of more than the precision is rare;
 * - `at least`: a deviation of the precision or more is rare;
 * - `whole count`: the largest error count that is rarely reached lies within the precision.
 */
export type HoldoutRule = "beyond" | "at least" | "whole count";

/** The precision wanted of a holdout error. */
export interface HoldoutSizeOptions {
  /** The deviation from the true risk to rule out, from 0.0001 to below 1/2. */
  readonly precision: number;
  /** What "rare" means, from 1e-300 to 1; 0.05 by default. */
  readonly failureRate?: number;
  /** The reading; `at least` by default. */
  readonly rule?: HoldoutRule;
}

/** The highest error count in the lower tail, from the count at exactly the precision. */
const TAIL_END: Record<HoldoutRule, (edge: number, nudge: number) => number> = {
  // The nudges keep a whole edge, such as 20 * (0.5 - 0.1), whole.
  "beyond": (edge, nudge) => Math.ceil(edge - nudge) - 1,
  "at least": (edge, nudge) => Math.floor(edge + nudge),
  "whole count": (edge, nudge) => Math.ceil(edge - nudge),
};

/**
 * The exact test-set sizes that estimate a risk of 1/2 to a given precision: the `first` size that
 * works, and the size from which they `always` do. The tail is a saw-tooth in n, so bisection
 * would be wrong: this settles every size until Hoeffding's inequality takes over.
 */
export function holdoutSize(options: HoldoutSizeOptions): { first: number; always: number } {
  const { precision, failureRate = 0.05, rule = "at least" } = options;
  const action = "size a holdout set";
  if (!(precision >= 1e-4 && precision < 0.5)) {
    refuse(action, "precision", "from 0.0001 to below 0.5", precision);
  }
  requireBetween(action, "failureRate", failureRate, 1e-300, 1);
  if (!Object.hasOwn(TAIL_END, rule)) {
    refuse(action, "rule", `"beyond", "at least" or "whole count"`, rule);
  }
  const tailEnd = (size: number): number =>
    Math.max(0, TAIL_END[rule](size * (0.5 - precision), size * 1e-15));
  const isRare = (size: number, count: number): boolean =>
    binomial(size, 0.5).cdf(count) <= failureRate / 2;
  let first = 0, always = 1;
  // The tail falls with the size and rises with the count, which bounds it over a run of sizes.
  function settle(low: number, high: number): void {
    if (!isRare(high, tailEnd(low))) always = high + 1;
    else if (isRare(low, tailEnd(high))) first ||= low;
    else {
      const middle = Math.floor((low + high) / 2);
      settle(low, middle);
      settle(middle + 1, high);
    }
  }
  // Rounding the edge up costs under 1/n of the precision, which 2/precision more points repay.
  settle(1, hoeffdingSize({ deviation: precision, failureRate }) + Math.ceil(2 / precision) + 1);
  return { first, always };
}
