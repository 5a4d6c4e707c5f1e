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

Deno.test("sizes match a scan in whole numbers, at tiny failure rates too", () => {
  for (const [percent, digits] of [[10, 1], [25, 20], [30, 40], [49, 3]]) {
    let first = 0, always = 1;
    for (let size = 1; size < 700; size++) {
      let ways = 1n, total = 0n;
      for (let count = 0; 100 * count <= size * (50 - percent); count++) {
        total += ways;
        ways = ways * BigInt(size - count) / BigInt(count + 1);
      }
      if (2n * total * 10n ** BigInt(digits) > 2n ** BigInt(size)) always = size + 1;
      else first ||= size;
    }
    const found = holdoutSize({ precision: percent / 100, failureRate: 10 ** -digits });
    assert.deepEqual(found, { first, always });
  }
  assert.throws(() => holdoutSize({ precision: 0.1, rule: "atLeast" }), /"rule"/);
});
