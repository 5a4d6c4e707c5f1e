import { squaredLoss, zeroOneLoss } from "../learners/losses.ts";
import { assertClose } from "../../tests/support/assert_close.ts";
import { noInformationError, point632, point632Plus } from "./point_632.ts";

// The expected values are worked by hand from Efron and Tibshirani's definitions.
Deno.test(".632+ runs from the .632 estimate to the out-of-bag error", () => {
  assertClose(point632(1, 2), 1.632);
  assertClose(point632Plus(0, 0.5, 0.5), 0.5);
  assertClose(point632Plus(0, 0.25, 0.5), 0.25 * 0.632 / (1 - 0.368 / 2));
});

Deno.test("the overfitting rate is kept within [0, 1]", () => {
  assertClose(point632Plus(0.4, 0.7, 0.5), 0.6264);
  assertClose(point632Plus(0.4, 0.3, 0.5), point632(0.4, 0.3));
  assertClose(point632Plus(0.5, 0.7, 0.5), point632(0.5, 0.7));
});

Deno.test("the no-information error averages over all pairs", () => {
  const labels = Float64Array.of(-1, -1, -1, 1), scores = Float64Array.of(3, 0, 1, 2);
  assertClose(noInformationError(labels, labels, zeroOneLoss), 0.375);
  assertClose(noInformationError(scores, labels, squaredLoss), 6);
  assertClose(noInformationError(scores, labels, (a, b) => squaredLoss(a, b)), 6);
});
