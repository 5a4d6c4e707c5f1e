import { existsSync } from "node:fs";
import * as assay from "@assay/assay";
import { assertClose } from "../support/assert_close.ts";

const path = new URL("../../../shared/data/Auto.csv", import.meta.url);
const readable = Deno.permissions.querySync({ name: "read", path }).state === "granted";

Deno.test({
  name: "leave-one-out on the Auto data gives the textbook figures",
  ignore: !readable || !existsSync(path),
  fn() {
    const file = { name: "Auto.csv", bytes: Deno.readFileSync(path) };
    const data = assay.readRegressionDataset({ ...file, label: "mpg", features: ["horsepower"] });
    const { scores } = assay.selectByGrid([1, 2, 3, 4, 5], {
      learner: (degree) => assay.polynomialRegression(degree),
      data,
      splits: assay.leaveOneOut(data.y.length),
      loss: assay.squaredLoss,
    });
    // James, Witten, Hastie, Tibshirani and Taylor, An Introduction to Statistical Learning.
    const expected = [24.23151, 19.24821, 19.33498, 19.42443, 19.03321];
    assertClose(scores.map(({ error }) => error), expected, 3e-7);
  },
});
