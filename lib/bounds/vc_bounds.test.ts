import assert from "node:assert/strict";
import { blumerSize, growthFunctionSize, scenarioSize, vcDeviation } from "./vc_bounds.ts";

Deno.test("the sample sizes match a scan with SciPy", () => {
  const goals = [1, 10, 50].map((dimension) => ({ dimension, risk: 0.05, failureRate: 0.1 }));
  assert.deepEqual(goals.map(blumerSize), [1284, 12836, 64179]);
  assert.deepEqual(goals.map(growthFunctionSize), [644, 4701, 22714]);
  assert.deepEqual(goals.map(scenarioSize), [45, 282, 1180]);
});

Deno.test("a goal that no sample can meet is refused", () => {
  for (const size of [blumerSize, growthFunctionSize, scenarioSize]) {
    assert.throws(() => size({ dimension: 2, risk: 0, failureRate: 0.1 }), /"risk".* is 0/);
    assert.throws(() => size({ dimension: 2, risk: 1e-300, failureRate: 0.1 }), /at least 2e-12/);
    assert.throws(() => size({ dimension: 2, risk: 0.1, failureRate: NaN }), /"failureRate"/);
  }
});

Deno.test("vcDeviation matches the formula evaluated with NumPy", () => {
  assert.equal(vcDeviation({ size: 100, dimension: 3 }).toFixed(5), "1.26431");
  assert.equal(vcDeviation({ size: 350, dimension: 15 }).toFixed(5), "1.32689");
});

Deno.test("vcDeviation stays vacuous when the dimension dwarfs the sample", () => {
  assert.ok(vcDeviation({ size: 10, dimension: 1000 }) > 1);
  assert.throws(() => vcDeviation({ size: 9, dimension: 3, failureRate: 0 }), /"failureRate"/);
});
