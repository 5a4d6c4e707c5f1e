import { refuse, requireInteger, requireRate } from "../arguments.ts";
import { binomial } from "../distributions/discrete.ts";

/** A sample, a class of rules, and how sure to be. */
export interface VcDeviationOptions {
  /** The number of independent examples. */
  readonly size: number;
  /** The VC dimension of the class. */
  readonly dimension: number;
  /** The chance that the bound may fail; 0.05 by default. */
  readonly failureRate?: number;
}

/**
 * The bound of Vapnik and Chervonenkis. Except with probability δ, the training error of every rule
 * in the class is within sqrt(8 ln(4 Π(2m) / δ) / m) of its risk, where Π is Sauer's bound on the
 * number of labellings. A result of 1 or more says nothing.
 *
 * @example
 * ```ts
 * import { vcDeviation } from "@assay/assay";
 *
 * console.log(vcDeviation({ size: 350, dimension: 3 })); // 0.7366
 * ```
 */
export function vcDeviation({ size, dimension, failureRate = 0.05 }: VcDeviationOptions): number {
  const action = "apply the VC bound";
  requireInteger(action, "size", size, 1, 1e300);
  requireInteger(action, "dimension", dimension, 1);
  requireRate(action, "failureRate", failureRate);
  const surprise = Math.log(4) - Math.log(failureRate);
  return Math.sqrt(8 * (logLabellings(2 * size, dimension) + surprise) / size);
}

/** The log of Sauer's bound (e n / d)^d on the labellings of n > d points, and else of 2^n. */
function logLabellings(points: number, dimension: number): number {
  return points > dimension ? dimension * (1 + Math.log(points / dimension)) : points * Math.LN2;
}

/** What to learn, in a class that holds a rule with no error. */
export interface LearningGoal {
  /** The VC dimension of the class, or for `scenarioSize` the number of weights. */
  readonly dimension: number;
  /** The risk to reach, ε. */
  readonly risk: number;
  /** The chance of missing it, δ. */
  readonly failureRate: number;
}

const ACTION = "bound a sample size";

/**
 * A sample size at which every rule with no training error meets the goal, from Blumer,
 * Ehrenfeucht, Haussler and Warmuth (1989): max(4/ε log₂(2/δ), 8d/ε log₂(13/ε)).
 */
export function blumerSize(goal: LearningGoal): number {
  const { dimension, risk, failureRate } = checked(goal);
  return Math.ceil(
    Math.max(4 * (1 - Math.log2(failureRate)), 8 * dimension * Math.log2(13 / risk)) / risk,
  );
}

/** The least m with 2 (2em/d)^d 2^(-εm/2) ≤ δ, which is the inequality behind `blumerSize`. */
export function growthFunctionSize(goal: LearningGoal): number {
  const { dimension, risk, failureRate } = checked(goal);
  const logFailure = (size: number): number =>
    logLabellings(2 * size, dimension) + (1 - risk * size / 2) * Math.LN2;
  return leastSize((size) => logFailure(size) <= Math.log(failureRate));
}

/**
 * The least m with P(Binomial(m, ε) < d) ≤ δ. By the theorem of Campi and Garatti (2008), the
 * unique solution of a convex program in d variables with m random constraints then violates a
 * new one with probability at most ε, except with probability δ. The maximum-margin separator
 * through the origin is such a solution.
 *
 * @example
 * ```ts
 * import { scenarioSize } from "@assay/assay";
 *
 * console.log(scenarioSize({ dimension: 10, risk: 0.05, failureRate: 0.1 })); // 282
 * ```
 */
export function scenarioSize(goal: LearningGoal): number {
  const { dimension, risk, failureRate } = checked(goal);
  return leastSize((size) => binomial(size, risk).cdf(dimension - 1) <= failureRate);
}

function checked(goal: LearningGoal): LearningGoal {
  requireInteger(ACTION, "dimension", goal.dimension, 1);
  requireRate(ACTION, "risk", goal.risk);
  requireRate(ACTION, "failureRate", goal.failureRate);
  // Beyond this the sizes are no longer exact as doubles.
  const least = goal.dimension * 1e-12;
  if (goal.risk < least) refuse(ACTION, "risk", `at least ${least}`, goal.risk);
  return goal;
}

/** The least size that is enough, where every larger one is enough too. */
function leastSize(isEnough: (size: number) => boolean): number {
  let tooFew = 0, enough = 1;
  while (!isEnough(enough)) [tooFew, enough] = [enough, 2 * enough];
  while (enough - tooFew > 1) {
    const middle = tooFew + Math.floor((enough - tooFew) / 2);
    if (isEnough(middle)) enough = middle;
    else tooFew = middle;
  }
  return enough;
}
