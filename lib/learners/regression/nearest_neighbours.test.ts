import assert from "node:assert/strict";
import fc from "fast-check";
import { dataset, matrix, mean, nearestNeighbours, Random, range } from "@assay/assay";
import { assertClose } from "../../../tests/support/assert_close.ts";

const rows = [[0, 1], [1, 3], [2, 2], [3, 7], [4, 4], [6, 5], [7, 9]];
const data = dataset(rows, [1, 2, 2, 6, 3, 7, 8]);

Deno.test("predictions match scikit-learn's KNeighborsRegressor", () => {
  assertClose(nearestNeighbours(3).fit(data).predict(matrix([[1, 1], [5, 6.5]])), [5 / 3, 16 / 3]);
});

Deno.test("of rows at one distance, the earlier is the nearer", () => {
  const tied = dataset([1, -1, 1, 0], [10, 20, 40, 0]);
  const predictions = [1, 2, 3].map((k) => nearestNeighbours(k).fit(tied).predict(matrix([0]))[0]);
  assert.deepEqual(predictions, [0, 5, 10]);
});

Deno.test("impossible requests name the argument and its value", () => {
  assert.throws(() => nearestNeighbours(0), /"k" .* is 0/);
  assert.throws(() => nearestNeighbours(8).fit(data), /"k" must be at most the 7 .* is 8/);
  assert.throws(() => nearestNeighbours().fit(data).predict(matrix([[1, NaN]])), /is NaN/);
});

Deno.test("the tree finds what sorting every row finds, with ties and in any units", () => {
  const shape = fc.record({
    rows: fc.integer({ min: 1, max: 400 }),
    columns: fc.constantFrom(0, 1, 2, 3, 11, 30),
    levels: fc.constantFrom(1, 2, 5, 1e6),
    unit: fc.constantFrom(1, 2 ** -900, 2 ** 900),
    seed: fc.integer(),
  });
  fc.assert(
    fc.property(shape, ({ rows, columns, levels, unit, seed }) => {
      const rng = new Random(seed), k = 1 + rng.integer(Math.min(rows, 40));
      const draw = (count) =>
        range(1, count).map(() => rng.sample(columns, () => rng.integer(levels) / 10));
      const inUnits = (points) => matrix(points.map((point) => point.map((v) => v * unit)));
      const x = draw(rows), y = rng.sample(rows, () => rng.normal()), queries = draw(8);
      const expected = queries.map((query) => {
        const far = x.map((row) => row.reduce((s, v, j) => s + (v - query[j]) * (v - query[j]), 0));
        return mean([...y.keys()].sort((a, b) => far[a] - far[b]).slice(0, k).map((i) => y[i]));
      });
      const model = nearestNeighbours(k).fit(dataset(inUnits(x), y));
      assertClose(model.predict(inUnits(queries)), expected, 1e-12);
    }),
    { seed: 1, numRuns: 200 },
  );
});
