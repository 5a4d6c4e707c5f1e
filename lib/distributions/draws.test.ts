import assert from "node:assert/strict";
import fc from "fast-check";
import { Random } from "../random/random.ts";
import * as laws from "./mod.ts";

const LEVELS = [0.001, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 0.999];

/** A right sampler fails at any one level with a chance of at most 2e-9. */
function assertFollows(law, draw, count) {
  const draws = new Random(1).sample(count, draw);
  for (const x of LEVELS.map(law.quantile)) {
    let below = 0;
    for (let i = 0; i < count; i++) below += Number(draws[i] <= x);
    const counts = laws.binomial(count, law.cdf(x));
    const chance = Math.min(counts.cdf(below), counts.survival(below - 1));
    assert.ok(
      chance > 1e-9,
      `${below} of ${count} draws are at most ${x}, where F is ${law.cdf(x)}`,
    );
  }
}

Deno.test("each law's draws follow its CDF, in every regime of its sampler", () => {
  const cases = {
    normal: [[3, 2]],
    uniform: [[-1, 3]],
    exponential: [[4]],
    gamma: [[0.02, 3], [0.7], [1], [6, 1e-9], [1e15]],
    beta: [[0.02, 3], [0.5, 0.5], [2, 8], [1e12, 3e12]],
    studentT: [[0.1], [1], [5], [1e12]],
    poisson: [[1e-3], [9.9], [10], [300], [1e15]],
    binomial: [[20, 0.3], [129, 0.07], [129, 0.08], [1e4, 0.9999], [1e15, 1e-15], [1e15, 0.6]],
  };
  for (const [name, list] of Object.entries(cases)) {
    for (const parameters of list) {
      const law = laws[name](...parameters);
      assertFollows(law, law.draw, 200_000);
    }
  }
});

Deno.test("a binomial draw has the law of running every trial", () => {
  const chances = fc.integer({ min: 0, max: 100 }).map((k) => k / 100);
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 400 }), chances, (trials, p) => {
      const law = laws.binomial(trials, p);
      const plain = (rng) => rng.sample(trials, () => rng.bernoulli(p)).reduce((a, b) => a + b, 0);
      if (trials <= 128) assert.equal(law.draw(new Random(2)), plain(new Random(2)));
      assertFollows(law, plain, 500);
      assertFollows(law, law.draw, 30_000);
    }),
    { seed: 1, numRuns: 40 },
  );
});
