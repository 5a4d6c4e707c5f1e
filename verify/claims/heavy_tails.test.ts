import assert from "node:assert/strict";
import { dataset, gaussLegendre, matrix, polynomialRegression, Random, sum } from "@assay/assay";
import { estimateMean } from "../../lib/statistics/summaries.ts";
import { decide } from "../../tests/support/decide.ts";

// The mean variance of a degree-5 fit to 30 points, from SciPy with the tails integrated out.
const THEORY = 0.063816, EXPERIMENTS = 300;
const { nodes, weights } = gaussLegendre(6, [0, 2]), grid = matrix(nodes);

// The fit is unbiased, so its miss is its fit to the noise alone.
function squaredMiss(rng) {
  const x = rng.sample(30, () => rng.uniform(0, 2));
  const noise = rng.sample(30, () => rng.normal(0, Math.sqrt(0.1)));
  const misses = polynomialRegression(5).fit(dataset(x, noise)).predict(grid);
  return sum(misses.map((miss, i) => weights[i] * miss * miss)) / 2;
}

Deno.test("heavy tails that fool a z-test leave a mean claim inconclusive", () => {
  const rng = new Random(1), counts = { alarms: 0, confirmed: 0, refuted: 0, inconclusive: 0 };
  for (let run = 0; run < EXPERIMENTS; run++) {
    const sample = rng.sample(1000, squaredMiss),
      { estimate, standardError } = estimateMean(sample);
    counts.alarms += Number(Math.abs(estimate - THEORY) > 3.29 * standardError);
    const options = { theory: THEORY, resolution: THEORY / 10, sample };
    counts[decide("mean", options, { rng, alpha: 0.001, shift: 0 }).verdict]++;
  }
  assert.ok(counts.alarms > 0.08 * EXPERIMENTS, "the z-test should alarm about 16% of the time");
  assert.ok(counts.inconclusive >= 0.99 * EXPERIMENTS, JSON.stringify(counts));
});
