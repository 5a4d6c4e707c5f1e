import assert from "node:assert/strict";
import fc from "fast-check";
import { claim } from "../../verify/claims/standalone.ts";
import { Random } from "../random/random.ts";
import { leastBy, linspace, range } from "./sequences.ts";
import { estimateMean, mean, quantiles, skewness, sum, variance } from "./summaries.ts";

Deno.test("summaries match NumPy and SciPy, far from the origin too", () => {
  for (const offset of [0, 1e9]) {
    const values = [10, 1, 4, 2, 3].map((value) => value + offset);
    claim.equals("summaries", {
      actual: [
        mean(values) - offset,
        variance(values),
        skewness(values),
        estimateMean(values).standardError,
        quantiles(values, [0.875])[0] - offset,
      ],
      theory: [4, 12.5, 1.1384199576606164, 1.5811388300841895, 7],
    });
  }
  assert.throws(() => mean([]), /length/);
  assert.throws(() => quantiles([1, NaN], [0]), /NaN/);
});

Deno.test("moments keep their digits at any offset and scale", () => {
  assert.equal(variance(Array(10).fill(6715266981.538051)), 0);
  assert.equal(sum([1e100, 1, -1e100]), 1);
  assert.equal(mean([1.5e308, 0.5e308]), 1e308);
  const far = new Random(1).sample(1e6, (rng) => rng.normal(1e9, 1e-3));
  assert.ok(Math.abs(variance(far) / variance(far.map((x) => x - 1e9)) - 1) < 1e-9);
  assert.ok(Math.abs(variance(far) / 1e-6 - 1) < 0.01);
  const lists = fc.uniqueArray(fc.integer({ min: -99, max: 99 }), { minLength: 2 });
  const offsets = fc.integer({ min: 0, max: 52 }), scales = fc.integer({ min: -900, max: 900 });
  fc.assert(
    fc.property(lists, offsets, scales, (values, offset, scale) => {
      const moved = values.map((value) => (value + 2 ** offset) * 2 ** scale);
      const ratio = estimateMean(moved).standardError / estimateMean(values).standardError;
      assert.ok(Math.abs(ratio / 2 ** scale - 1) < 1e-12);
      assert.ok(Math.abs(skewness(moved) - skewness(values)) < 1e-12);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("quantiles equal those of a full sort, with ties and infinities", () => {
  assert.deepEqual(quantiles([-Infinity, -Infinity, 3, 4], [0.5, 1]), [-Infinity, 4]);
  assert.deepEqual(quantiles([-1e308, 1e308], [0.5]), [0]);
  const counts = fc.integer({ min: 1, max: 3000 });
  const levels = fc.array(fc.integer({ min: 0, max: 1000 }).map((k) => k / 1000));
  fc.assert(
    fc.property(counts, counts, levels, (length, kinds, levels) => {
      const values = new Random(length).sample(
        length,
        (rng) => rng.integer(kinds) % 2 ** (kinds % 13),
      );
      const sorted = values.toSorted();
      const plain = levels.map((level) => level * (length - 1)).map((at) =>
        sorted[Math.floor(at)] + at % 1 * (sorted[Math.ceil(at)] - sorted[Math.floor(at)])
      );
      assert.deepEqual(quantiles(values, levels), plain);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("sequences include both ends, and ties go to the first", () => {
  assert.deepEqual(range(0, 0.3, { step: 0.1 }), [0, 0.1, 0.2, 0.3]);
  assert.equal(range(1e9, 1e9 + 0.3, { step: 0.1 }).length, 4);
  assert.equal(linspace(0.1, 1, { count: 4 })[0], 0.1);
  assert.throws(() => range(0, 1e12), /"step"/);
  assert.throws(() => linspace(0, Infinity), /"last"/);
  assert.deepEqual(linspace(-1, 1, { count: 3 }), [-1, 0, 1]);
  assert.equal(leastBy([2, -1, 1], Math.abs), -1);
});
