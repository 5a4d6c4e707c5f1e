import assert from "node:assert/strict";
import { assertClose } from "../../tests/support/assert_close.ts";
import { gaussianKernel } from "./svm/kernels.ts";
import { svm } from "./svm/svm.ts";
import { hingeLoss } from "./losses.ts";
import { matrix } from "../linalg/matrix.ts";
import { Random } from "../random/random.ts";
import { crossValidate } from "../resampling/cross_validate.ts";
import { kFold } from "../resampling/splits.ts";
import { fitScaling, scaled } from "./scaled.ts";
import { standIn } from "../problems/stand_in.ts";

Deno.test("new rows are scaled by the training ranges, and a constant column is dropped", () => {
  const scale = fitScaling(matrix([[10, 7], [30, 7]]));
  assert.deepEqual([...scale(matrix([[10, 7], [25, 9], [50, 0]])).data], [-1, 0, 0.5, 0, 3, 0]);
  assert.throws(() => scale(matrix([1])), /"x.columns" must be 2/);
});

Deno.test("shared folds equal plain fits, also where a fold holds an outlier", () => {
  const data = standIn("artificial").draw(new Random(1), 80);
  data.x.data[0] = 40;
  const learner = scaled(svm(gaussianKernel(5), { tolerance: 1e-9 }));
  const options = { data, splits: kFold(80, { folds: 10 }), loss: hingeLoss };
  assertClose(
    crossValidate(learner, options).splitErrors,
    crossValidate({ fit: learner.fit }, options).splitErrors,
    1e-6,
  );
});
