import assert from "node:assert/strict";
import { dataset } from "../../datasets/dataset.ts";
import { standIn } from "../../problems/stand_in.ts";
import { Random } from "../../random/random.ts";
import { kFold } from "../../resampling/splits.ts";
import { selectByGrid } from "../../resampling/cross_validate.ts";
import { range } from "../../statistics/sequences.ts";
import { zeroOneLoss } from "../losses.ts";
import { gaussianSearch } from "./gaussian_search.ts";

Deno.test("data that fill the unit square in random order are left alone", () => {
  const data = standIn("artificial").draw(new Random(1), 500);
  const search = gaussianSearch(data, { gammas: [10, 1], rng: new Random(1) });
  assert.equal(search.data, data);
  assert.equal(search.scale(data.x), data.x);
  assert.deepEqual(search.gammas, [1, 10]);
});

Deno.test("sorted, unscaled data with many features still get an honest error", () => {
  const rng = new Random(1), labels = range(1, 100).map((i) => i > 90 ? 1 : -1);
  const rows = labels.map((label) => rng.sample(30, () => 1000 * rng.normal(label)));
  const search = gaussianSearch(dataset(rows, labels), { gammas: [10, 100], rng });
  const splits = kFold(100, { folds: 10 });
  assert.ok(selectByGrid(search.gammas, { ...search, splits, loss: zeroOneLoss }).error < 0.02);
  assert.match(search.precautions, /shuffled.*\[-1, 1\].*extended/);
});
