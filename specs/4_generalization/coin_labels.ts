// Fast scores and exact laws for learning from labels that are coin flips.
import { binomial, type Random, range, sum } from "@assay/assay";

/** One example. The binary digits of `x` are its features, and `y` is 0 or 1. */
export interface Example {
  readonly x: number;
  readonly y: number;
}

/** All that matters of a sample: for each input, its count of 0 labels less its count of 1 labels. */
export function votesOf(sample: readonly Example[], inputs: number): Int32Array {
  const votes = new Int32Array(inputs);
  for (const { x, y } of sample) votes[x] += 1 - 2 * y;
  return votes;
}

/** The votes of a new sample of `n`, without making its examples. */
export function drawVotes(rng: Random, n: number, inputs: number): Int32Array {
  const votes = new Int32Array(inputs);
  for (let i = 0; i < n; i++) {
    const bits = rng.bits();
    votes[bits & (inputs - 1)] += (bits >> 31) | 1;
  }
  return votes;
}

/** The optimism of the first parity of one feature, of the best parity and of the majority vote. */
export function optimismsOf(votes: Int32Array, n: number): Optimisms {
  // The Walsh-Hadamard transform turns the votes into every parity's hits less its misses.
  const scores = votes.slice();
  for (let bit = 1; bit < scores.length; bit *= 2) {
    for (let low = 0; low < scores.length; low = (low + bit + 1) & ~bit) {
      const without = scores[low], within = scores[low + bit];
      scores[low] = without + within;
      scores[low + bit] = without - within;
    }
  }
  let best = -n, majority = 0;
  for (let j = 0; j < scores.length; j++) {
    best = Math.max(best, scores[j]);
    majority += Math.abs(votes[j]);
  }
  return { fixed: scores[1] / (2 * n), winner: best / (2 * n), majority: majority / (2 * n) };
}

/** What {@linkcode optimismsOf} finds on one sample. */
export interface Optimisms {
  readonly fixed: number;
  readonly winner: number;
  readonly majority: number;
}

/** The mean optimism of the best of some independent guessers: E min is the sum of P(min > k). */
export function bestGuesserOptimism(n: number, guessers: number): number {
  const errors = binomial(n, 1 / 2);
  return 1 / 2 - sum(range(0, n).map((k) => errors.survival(k) ** guessers)) / n;
}

/** The exact mean optimism of the majority vote. */
export function majorityOptimism(n: number, inputs: number): number {
  // E min(B, K - B) is K/2 times the chance that 2⌊K/2⌋ flips do not split evenly.
  const minority = (k: number): number =>
    k / 2 * (1 - binomial(k - k % 2, 1 / 2).mass(Math.floor(k / 2)));
  const visits = binomial(n, 1 / inputs);
  return 1 / 2 - inputs / n * sum(range(0, n).map((k) => visits.mass(k) * minority(k)));
}
