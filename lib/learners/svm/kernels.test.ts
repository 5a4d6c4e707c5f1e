import assert from "node:assert/strict";
import { gaussianKernel, polynomialKernel } from "./kernels.ts";

Deno.test("the Gaussian kernel agrees with Math.exp", () => {
  const distances = Float64Array.from({ length: 5000 }, (_, k) => k / 317);
  const values = distances.slice();
  gaussianKernel(3).apply(values);
  values.forEach((value, k) => {
    const exact = Math.exp(-3 * distances[k]);
    assert.ok(Math.abs(value - exact) <= (exact > 1e-16 ? 2e-15 * exact : 1e-16), `at ${k}`);
  });
});

Deno.test("the polynomial kernel raises to its degree", () => {
  const values = Float64Array.of(-2, 0, 1);
  polynomialKernel(5, { gamma: 2 }).apply(values);
  assert.deepEqual([...values], [-243, 1, 243]);
});

Deno.test("shapes that are not kernels are refused", () => {
  assert.throws(() => gaussianKernel(0), /"gamma" must be a number above 0/);
  assert.throws(() => polynomialKernel(1.5), /"degree"/);
  assert.throws(() => polynomialKernel(2, { constant: -1 }), /"constant"/);
});
