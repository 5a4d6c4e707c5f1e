import assert from "node:assert/strict";
import { gaussianKernel, polynomialKernel } from "./kernels.ts";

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
