import assert from "node:assert/strict";
import fc from "fast-check";
import { resultsText } from "./stored_results.ts";

Deno.test("the compact layout changes no value", () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: fc.constantFrom(...'[]{}\n ",n1') }), (value) => {
      assert.equal(JSON.stringify(JSON.parse(resultsText(value))), JSON.stringify(value));
    }),
    { seed: 1, numRuns: 500 },
  );
  assert.equal(
    resultsText({ rows: [[1, null], ["a", -2]] }),
    '{\n "rows": [\n  [1,null],\n  ["a",-2]\n ]\n}\n',
  );
});
