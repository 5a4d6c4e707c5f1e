import {
  refuse,
  requireBetween,
  requireInteger,
  requirePositive,
  requireRate,
} from "../arguments.ts";
import { dataset } from "../datasets/dataset.ts";
import { logisticRegression } from "../learners/linear/logistic_regression.ts";
import { type Estimate, sum } from "../statistics/summaries.ts";

/** How to search for a sample size. */
export interface SizeSearchOptions {
  /** The share of failures to aim at. */
  readonly failureRate: number;
  /** How many trials to run. Up to ten times as many are run if they leave the answer open. */
  readonly trials: number;
  /** A first guess. */
  readonly start: number;
  /** The step in log size. Best near the span over which failures go from common to rare. */
  readonly step?: number;
  /** The largest size to try; a million by default. */
  readonly most?: number;
}

const ACTION = "search for a sample size";

/**
 * Estimates the sample size at which an experiment fails at a given rate. The size goes up after
 * each failure and down after each success, by steps that balance at that rate. A logistic curve
 * through all the outcomes then gives the size, not rounded, and its large-sample standard error.
 * With only ten failures among the trials, that error is about a tenth too small.
 *
 * @example
 * ```ts
 * import { Random, searchSampleSize } from "@assay/assay";
 *
 * const rng = new Random(1);
 * const noSix = (throws: number) => rng.sample(throws, () => rng.integer(6)).every((k) => k < 5);
 * console.log(searchSampleSize(noSix, { failureRate: 0.1, trials: 2000, start: 5 })); // 12.6
 * ```
 */
export function searchSampleSize(
  fails: (size: number) => boolean,
  { failureRate, trials, start, step = 0.3, most = 1e6 }: SizeSearchOptions,
): Estimate {
  requireRate(ACTION, "failureRate", failureRate);
  requireInteger(ACTION, "trials", trials, 10);
  requirePositive(ACTION, "start", start);
  requirePositive(ACTION, "step", step);
  requireBetween(ACTION, "most", most, start, Infinity);
  const sizes: number[] = [], outcomes: number[] = [];
  for (let level = start; sizes.length < 10 * trials && level <= most;) {
    const size = Math.max(1, Math.round(level)), failed = fails(size);
    if (typeof failed !== "boolean") refuse(ACTION, `fails(${size})`, "true or false", failed);
    sizes.push(size);
    outcomes.push(failed ? 1 : -1);
    level = Math.max(1, level * Math.exp(step * (Number(failed) - failureRate)));
    const answer = sizes.length % trials === 0 && readOff(sizes, outcomes, failureRate);
    if (answer) return answer;
  }
  throw new RangeError(
    `Cannot ${ACTION}: after ${sizes.length} trials, the last of size ${sizes.at(-1) ?? start}, ` +
      `the failures have not settled at a rate of ${failureRate}`,
  );
}

/** Where the fitted curve crosses the rate, if that is among the sizes tried. */
function readOff(sizes: number[], outcomes: number[], failureRate: number): Estimate | undefined {
  const least = sizes.reduce((a, b) => Math.min(a, b));
  const most = sizes.reduce((a, b) => Math.max(a, b));
  if (!outcomes.includes(1)) return least === 1 ? { estimate: 1, standardError: 0 } : undefined;
  const data = dataset(sizes, outcomes), curve = logisticRegression().fit(data);
  const slope = curve.weights[0];
  const estimate = (Math.log(failureRate / (1 - failureRate)) - curve.intercept) / slope;
  if (!(slope < 0)) return undefined;
  if (estimate < 1 && least === 1) return { estimate: 1, standardError: 0 };
  if (!(estimate >= least && estimate <= most)) return undefined;
  // Outcomes that switch at one size place the answer to within a whole number.
  if (curve.separation !== "none") return { estimate, standardError: 0.5 };

  const information = curve.predict(data.x).map((logOdds) => 1 / (2 + 2 * Math.cosh(logOdds)));
  const total = sum(information), centre = sum(information.map((w, i) => w * sizes[i])) / total;
  const spread = sum(information.map((w, i) => w * (sizes[i] - centre) ** 2));
  const logOddsVariance = 1 / total + (estimate - centre) ** 2 / spread;
  return { estimate, standardError: Math.sqrt(logOddsVariance) / -slope };
}
