import assert from "node:assert/strict";
import { column, matrix, row, zeros } from "./matrix.ts";

Deno.test("a gap among the entries is refused, and not taken for 0", () => {
  assert.throws(() => matrix([[1, 2], [3, null]]), /"entries\[1\]\[1\]" must be a number/);
  assert.throws(() => matrix([1, ""]), /"entries\[1\]" must be a number/);
  assert.throws(() => matrix([1, [2]]), /"entries\[1\]" must be a number/);
  assert.throws(() => matrix([[1, 2], [3]]), /"entries\[1\].length" must be 2/);
});

Deno.test("a shape or an index that does not exist is refused", () => {
  assert.throws(() => zeros(1.5, 2), /"rows"/);
  for (const index of [-1, 0.5, 2]) {
    for (const take of [row, column]) assert.throws(() => take(zeros(2, 2), index), /"index"/);
  }
});
