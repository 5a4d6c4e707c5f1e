import assert from "node:assert/strict";
import { blumerSize, growthFunctionSize, scenarioSize } from "./sample_size.ts";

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
