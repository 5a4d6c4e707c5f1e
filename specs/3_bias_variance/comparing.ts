// Words and bounds that the pages of this chapter share.
import { type Estimate, leastBy } from "@assay/assay";

/** How a simulated value moves. Within three standard errors, it is not said to have moved. */
export function trend(from: Estimate, to: Estimate): "rises" | "falls" | "stays level" {
  const change = to.estimate - from.estimate;
  if (Math.abs(change) <= 3 * Math.hypot(from.standardError, to.standardError)) {
    return "stays level";
  }
  return change > 0 ? "rises" : "falls";
}

/** The choice with the least value, followed by those that cannot be told from it. */
export function leaders(choices: number[], valueOf: (choice: number) => Estimate): number[] {
  const best = leastBy(choices, (choice) => valueOf(choice).estimate);
  const isLevel = (choice: number): boolean =>
    trend(valueOf(best), valueOf(choice)) === "stays level";
  return [best, ...choices.filter((choice) => choice !== best && isLevel(choice))];
}

/** "a, b and c". */
export function inWords(items: readonly (string | number)[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : `${items[0]}`;
}

/** "3", or "3 (too close to call against 1)". */
export function nameLeaders([best, ...level]: number[]): string {
  return level.length > 0 ? `${best} (too close to call against ${inWords(level)})` : `${best}`;
}

/**
 * The standard deviation of Z², for a normal Z. It is an upper bound for any Z that is symmetric about
 * its mean and has a kurtosis of at most 3.
 */
export function sdOfSquare(mean: number, variance: number): number {
  return Math.sqrt(2 * variance ** 2 + 4 * mean ** 2 * variance);
}
