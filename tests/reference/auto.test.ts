import * as assay from "@assay/assay";
import { assertClose } from "../support/assert_close.ts";
import { referenceFile, referenceTest } from "./reference_data.ts";

referenceTest("leave-one-out on the Auto data gives the textbook figures", () => {
  const choice = { label: "mpg", features: ["horsepower"] };
  const data = assay.readRegressionDataset({ ...referenceFile("Auto.csv"), ...choice });
  const { scores } = assay.selectByGrid([1, 2, 3, 4, 5], {
    learner: (degree) => assay.polynomialRegression(degree),
    data,
    splits: assay.leaveOneOut(data.y.length),
    loss: assay.squaredLoss,
  });
  // James, Witten, Hastie, Tibshirani and Taylor, An Introduction to Statistical Learning.
  const expected = [24.23151, 19.24821, 19.33498, 19.42443, 19.03321];
  assertClose(scores.map(({ error }) => error), expected, 3e-7);
});
