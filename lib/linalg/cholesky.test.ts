import assert from "node:assert/strict";
import fc from "fast-check";
import { Matrix, solve } from "ml-matrix";
import { Random } from "../random/random.ts";
import { cholesky, choleskySolve } from "./cholesky.ts";
import { matrix } from "./matrix.ts";

Deno.test("choleskySolve agrees with ml-matrix's LU solver", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20 }), fc.integer(), (size, seed) => {
      const rng = new Random(seed), b = rng.sample(size, () => rng.normal());
      const x = Matrix.rand(size + 5, size, { random: () => rng.normal() });
      const gram = x.transpose().mmul(x), factor = matrix(gram.to2DArray());
      const expected = solve(gram, Matrix.columnVector([...b])).to1DArray();
      assert.ok(cholesky(factor));
      choleskySolve(factor, b);
      assert.ok(expected.every((entry, k) => Math.abs(entry - b[k]) < 1e-10));
    }),
    { seed: 1, numRuns: 50 },
  );
});

Deno.test("cholesky declines an indefinite matrix, NaN, and a pivot under its floor", () => {
  assert.equal(cholesky(matrix([[1, 2], [2, 1]])), false);
  assert.equal(cholesky(matrix([[NaN]])), false);
  assert.equal(cholesky(matrix([[1, 1], [1, 1.001]]), 2, Float64Array.of(0, 0.01)), false);
  assert.equal(cholesky(matrix([[1, 1], [1, 1.1]]), 2, Float64Array.of(0, 0.01)), true);
});
