import assert from "node:assert/strict";
import { holdoutSize } from "./holdout_size.ts";

Deno.test("sizes match a scan with SciPy's binomial law", () => {
  const sizes = (precision) =>
    ["beyond", "whole count", "at least"].flatMap((rule) =>
      Object.values(holdoutSize({ precision, rule }))
    );
  assert.deepEqual(sizes(0.1), [90, 99, 110, 119, 92, 106]);
  assert.deepEqual(sizes(0.005), [38301, 38599, 38701, 38999, 38301, 38601]);
  assert.throws(() => holdoutSize({ precision: 0 }), /"precision"/);
});
