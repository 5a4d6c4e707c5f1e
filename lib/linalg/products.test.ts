import assert from "node:assert/strict";
import fc from "fast-check";
import { Matrix } from "ml-matrix";
import { Random } from "../random/random.ts";
import { weightedGram } from "./products.ts";

Deno.test("weightedGram equals ml-matrix's X'WX at every shape", () => {
  const shape = [fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 70 })] as const;
  fc.assert(
    fc.property(...shape, fc.integer(), (rows, columns, seed) => {
      const rng = new Random(seed), data = rng.sample(rows * columns, () => rng.normal());
      const weights = rng.sample(rows, () => rng.integer(3));
      const x = Matrix.from1DArray(rows, columns, data);
      const expected = x.transpose().mulRowVector([...weights]).mmul(x).to1DArray();
      const gram = weightedGram({ rows, columns, data }, { weights });
      const isUpper = (k) => k % columns > k / columns;
      assert.ok(expected.every((entry, k) => isUpper(k) || Math.abs(entry - gram.data[k]) < 1e-10));
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("weightedGram sums the chosen rows, unharmed by an earlier NaN", () => {
  weightedGram({ rows: 2, columns: 4, data: new Float64Array(8).fill(NaN) });
  const x = { rows: 3, columns: 2, data: Float64Array.of(1, 2, 3, 4, 5, 6) };
  const [first, , ...second] = weightedGram(x, { rows: Int32Array.of(2, 0) }).data;
  assert.deepEqual([first, second], [26, [32, 40]]);
});
