import assert from "node:assert/strict";
import { claim } from "../../verify/claims/standalone.ts";
import { leastBy, linspace, range } from "./sequences.ts";
import { estimateMean, mean, quantiles, skewness, variance } from "./summaries.ts";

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

Deno.test("sequences include both ends, and ties go to the first", () => {
  assert.equal(range(0, 0.3, { step: 0.1 }).length, 4);
  assert.deepEqual(linspace(-1, 1, { count: 3 }), [-1, 0, 1]);
  assert.equal(leastBy([2, -1, 1], Math.abs), -1);
});
