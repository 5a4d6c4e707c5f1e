import assert from "node:assert/strict";
import { leverages, matrix, powers, sum } from "@assay/assay";
import { assertClose } from "../../../tests/support/assert_close.ts";

Deno.test("a line's leverage is 1/n plus the squared distance over the sum of squares", () => {
  assertClose(leverages(matrix([1, 2, 3]), matrix([2, 5])), [1 / 3, 1 / 3 + 9 / 2]);
});

Deno.test("the leverages of the training rows add up to the number of coefficients", () => {
  assertClose(sum(leverages(powers([0, 1, 3, 4, 7, 9], 3))), 4);
  assert.throws(() => leverages(matrix([[1, 2], [2, 4], [3, 6]])), /"x" must be of full rank/);
});
