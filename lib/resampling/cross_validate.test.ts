import assert from "node:assert/strict";
import { crossValidate, dataset, kFold, ridge, squaredLoss, zeroOneLoss } from "@assay/assay";
import { assertClose } from "../../tests/support/assert_close.ts";

const rows = [[0, 1], [1, 3], [2, 2], [3, 7], [4, 4], [6, 5], [7, 9]];
const data = dataset(rows, [1, 2, 2, 6, 3, 7, 8]);
const options = { data, splits: kFold(7, { folds: 3 }), loss: squaredLoss };

Deno.test("every route matches scikit-learn's cross_validate", () => {
  const tested = [0.21488560422825367, 2.0896497597174637, 4.197916962148567];
  const trained = [0.940629938188659, 0.17425265270913104, 0.14599329790255164];
  const { fit, refitter } = ridge(2.5);
  const refitOnly = { fit, refitter: () => ({ refit: refitter!(data).refit }) };
  for (const learner of [{ fit, refitter }, { fit }, refitOnly]) {
    const quick = crossValidate(learner, options);
    assertClose([...quick.splitErrors, quick.error], [...tested, 2.16748410869809]);
    assert.equal(quick.trainingError, undefined);
    const full = crossValidate(learner, { ...options, trainingError: true });
    assertClose([...full.splitErrors, ...full.splitTrainingErrors!], [...tested, ...trained]);
    assertClose(full.trainingError!, 0.42029196293345);
  }
});

Deno.test("a broken learner or mismatched splits are refused", () => {
  const giving = (predict: (rows: number) => Float64Array) => ({
    fit: () => ({ predict: (x: { rows: number }) => predict(x.rows) }),
  });
  const broken = giving((rows) => new Float64Array(rows).fill(NaN));
  assert.throws(() => crossValidate(broken, { ...options, loss: zeroOneLoss }), /is NaN/);
  const short = giving(() => new Float64Array(1));
  assert.throws(() => crossValidate(short, options), /"predictions.length" must be 3.* is 1/);
  const splits = kFold(6, { folds: 2 });
  assert.throws(() => crossValidate(ridge(1), { ...options, splits }), /"splits.rows" .* is 6/);
});
