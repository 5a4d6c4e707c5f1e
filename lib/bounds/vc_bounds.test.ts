import assert from "node:assert/strict";
import { vcDeviation } from "./vc_bounds.ts";

Deno.test("vcDeviation matches the formula evaluated with NumPy", () => {
  assert.equal(vcDeviation({ size: 100, dimension: 3 }).toFixed(5), "1.26431");
  assert.equal(vcDeviation({ size: 350, dimension: 15 }).toFixed(5), "1.32689");
});

Deno.test("vcDeviation stays vacuous when the dimension dwarfs the sample", () => {
  assert.ok(vcDeviation({ size: 10, dimension: 1000 }) > 1);
  assert.throws(() => vcDeviation({ size: 9, dimension: 3, failureRate: 0 }), /"failureRate"/);
});
