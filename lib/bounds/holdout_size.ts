import { refuse } from "../arguments.ts";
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
  /** What "rare" means; 0.05 by default. */
  readonly failureRate?: number;
  /** The reading; `at least` by default. */
  readonly rule?: HoldoutRule;
}

/** The highest error count in the lower tail, from the count at exactly the precision. */
const TAIL_END: Record<HoldoutRule, (edge: number) => number> = {
  // The nudges keep a whole edge, such as 20 * (0.5 - 0.1), whole.
  "beyond": (edge) => Math.ceil(edge - 1e-7) - 1,
  "at least": (edge) => Math.floor(edge + 1e-7),
  "whole count": (edge) => Math.ceil(edge - 1e-7),
};

/**
 * The exact test-set sizes that estimate a risk of 1/2 to a given precision: the `first` size that
 * works, and the size from which they `always` do. The tail is a saw-tooth in n, so bisection
 * would be wrong: this scans every size until Hoeffding's inequality takes over.
 */
export function holdoutSize(options: HoldoutSizeOptions): { first: number; always: number } {
  const { precision, failureRate = 0.05, rule = "at least" } = options;
  if (!(precision >= 1e-4 && precision < 0.5)) {
    refuse("size a holdout set", "precision", "from 0.0001 to below 0.5", precision);
  }
  // Rounding the edge up costs under 1/n of the precision, which 2/precision more points repay.
  const last = hoeffdingSize({ deviation: precision, failureRate }) + 2 / precision + 1;
  const tailEnd = TAIL_END[rule];
  let first = 0, always = 1;
  // P(Y = count) and P(Y <= count) for Y ~ Binomial(size, 1/2), carried along as both grow.
  let count = 0, mass = 1, tail = 1;
  for (let size = 1; size <= last; size++) {
    tail -= mass / 2;
    mass *= size / (2 * (size - count));
    for (const end = tailEnd(size * (0.5 - precision)); count < end; count++) {
      mass *= (size - count) / (count + 1);
      tail += mass;
    }
    if (tail > failureRate / 2) always = size + 1;
    else first ||= size;
  }
  return { first, always };
}
