import assert from "node:assert/strict";
import fc from "fast-check";
import * as assay from "@assay/assay";

const { customSplits, holdout, kFold, leaveOneOut, monteCarloSplits, Random, range } = assay;

function listed(splits: assay.Splits) {
  const lists: number[][] = [];
  splits.forEach((heldOut, index) => lists[index] = [...heldOut]);
  assert.equal(lists.length, splits.count);
  return lists;
}

Deno.test("ordered splits match scikit-learn's KFold, LeaveOneOut and train_test_split", () => {
  assert.deepEqual(listed(kFold(7, { folds: 3 })), [[0, 1, 2], [3, 4], [5, 6]]);
  assert.deepEqual(listed(leaveOneOut(3)), [[0], [1], [2]]);
  assert.deepEqual(listed(holdout(5, { testRows: 2 })), [[3, 4]]);
});

Deno.test("every kind of k-fold holds out each row once, and keeps its own promise", () => {
  const labels = fc.array(fc.integer({ min: 0, max: 6 }), { minLength: 4, maxLength: 60 });
  const spread = (sizes: number[]) => Math.max(...sizes) - Math.min(...sizes);
  fc.assert(
    fc.property(labels, fc.integer({ min: 2, max: 4 }), fc.integer(), (keys, folds, seed) => {
      fc.pre(new Set(keys).size >= folds);
      const [plain, stratified, grouped] = [{}, { strata: keys }, { groups: keys }].map((kind) =>
        listed(kFold(keys.length, { folds, rng: new Random(seed), ...kind }))
      );
      for (const lists of [plain, stratified, grouped]) {
        assert.deepEqual(lists.flat().sort((a, b) => a - b), range(0, keys.length - 1));
      }
      for (const lists of [plain, stratified]) assert.ok(spread(lists.map((l) => l.length)) <= 1);
      for (const key of keys) {
        const shares = (lists: number[][]) =>
          lists.map((list) => list.filter((row) => keys[row] === key).length);
        assert.ok(spread(shares(stratified)) <= 1);
        assert.equal(shares(grouped).filter(Boolean).length, 1);
      }
    }),
    { seed: 1 },
  );
});

Deno.test("a stream shuffles the rows", () => {
  const rng = new Random(1);
  assert.notDeepEqual(listed(kFold(30, { folds: 2, rng })).flat(), range(0, 29));
  assert.notDeepEqual(listed(holdout(30, { testRows: 10, rng }))[0], range(20, 29));
});

Deno.test("Monte Carlo splits replay, and each pair of successive subsets is as likely", () => {
  const splits = monteCarloSplits(4, { repeats: 36_001, testRows: 2, rng: new Random(1) });
  assert.deepEqual(listed(splits), listed(splits));
  const subsets = listed(splits).map((list) => list.sort().join());
  const pairs = Map.groupBy(subsets.slice(1), (subset, i) => `${subsets[i]} ${subset}`);
  assert.equal(pairs.size, 36);
  const statistic = assay.sum([...pairs.values()].map(({ length }) => (length - 1000) ** 2 / 1000));
  assert.ok(assay.chiSquare(35).survival(statistic) > 1e-6);
});

Deno.test("impossible splits name the argument and its value", () => {
  const rng = new Random(1);
  assert.throws(() => kFold(3, { folds: 5 }), /3 rows into 5 folds: "folds" must be at most 3/);
  assert.throws(() => kFold(3, { folds: 3, groups: [1, 1, 2] }), /at most the 2 groups, but is 3/);
  assert.throws(() => kFold(3, { folds: 2, strata: [1, 2] }), /"strata.length" .* is 2/);
  assert.throws(() => kFold(2, { folds: 2, groups: [1, NaN] }), /"groups\[1\]" .* is NaN/);
  assert.throws(() => holdout(3, { testRows: 3 }), /"testRows" .* 1 to 2, but is 3/);
  assert.throws(() => monteCarloSplits(3, { repeats: 0, testRows: 1, rng }), /"repeats" .* is 0/);
  assert.throws(() => leaveOneOut(1), /"rows" .* is 1/);
  assert.throws(() => customSplits(4, [[1, 1]]), /"heldOut\[0\]\[1\]" .* listed once, but is 1/);
  assert.throws(() => customSplits(4, [[4]]), /a row below 4/);
});

Deno.test("shuffled folds over groups of different sizes vary", () => {
  const groups = range(10, 29).flatMap((size) => Array(size).fill(size));
  const partitions = range(1, 200).map((seed) =>
    listed(kFold(groups.length, { folds: 5, groups, rng: new Random(seed) }))
      .map((fold) => [...new Set(fold.map((row) => groups[row]))].sort().join()).sort().join(" ")
  );
  assert.equal(new Set(partitions).size, 200);
});

Deno.test("the arrays that splits hand out can be kept and changed", () => {
  const random = monteCarloSplits(9, { repeats: 3, testRows: 2, rng: new Random(1) });
  for (const splits of [random, leaveOneOut(3), kFold(6, { folds: 3 })]) {
    const expected = listed(splits), kept: Int32Array[] = [];
    splits.forEach((heldOut) => kept.push(heldOut));
    assert.deepEqual(kept.map((list) => [...list]), expected);
    splits.forEach((heldOut) => heldOut.fill(0));
    assert.deepEqual(listed(splits), expected);
  }
});
