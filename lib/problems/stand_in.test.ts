import assert from "node:assert/strict";
import { assertClose } from "../../tests/support/assert_close.ts";
import { meanLoss, zeroOneLoss } from "../learners/losses.ts";
import { Random } from "../random/random.ts";
import { mean } from "../statistics/summaries.ts";
import { standIn } from "./stand_in.ts";

Deno.test("a stand-in has balanced classes and its stated Bayes error", () => {
  for (const law of [standIn("artificial"), standIn("dataset2")]) {
    const data = law.draw(new Random(1), 50_000),
      fiveErrors = 5 * Math.sqrt(law.bayesError / 50_000);
    assertClose(meanLoss(law.bayesRule, { data, loss: zeroOneLoss }), law.bayesError, fiveErrors);
    assert.ok(Math.abs(mean(data.y)) < 0.15);
  }
});
