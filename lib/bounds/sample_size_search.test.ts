import assert from "node:assert/strict";
import { Random } from "../random/random.ts";
import { mean, variance } from "../statistics/summaries.ts";
import { searchSampleSize } from "./sample_size_search.ts";

const options = { failureRate: 0.1, trials: 400, start: 30 };

Deno.test("searchSampleSize finds a known size, with an honest standard error", () => {
  const rng = new Random(1), truth = Math.log(0.1) / Math.log(0.95);
  const scores = rng.sample(300, () => {
    const found = searchSampleSize((size) => rng.bernoulli(0.95 ** size), options);
    return (found.estimate - truth) / found.standardError;
  });
  assert.ok(Math.abs(mean(scores)) < 0.3, `mean z-score ${mean(scores)}`);
  assert.ok(Math.abs(Math.sqrt(variance(scores)) - 1) < 0.25, `variance ${variance(scores)}`);
});

Deno.test("searchSampleSize copes with outcomes that are certain", () => {
  assert.deepEqual(searchSampleSize(() => false, options), { estimate: 1, standardError: 0 });
  assert.equal(Math.ceil(searchSampleSize((size) => size < 20, options).estimate), 20);
  assert.throws(() => searchSampleSize(() => true, options), /have not settled/);
});
