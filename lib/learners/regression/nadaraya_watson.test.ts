import { dataset, matrix, nadarayaWatson } from "@assay/assay";
import { assertClose } from "../../../tests/support/assert_close.ts";

const predict = (unit: number, bandwidth: number) =>
  nadarayaWatson({ bandwidth }).fit(dataset([0, 3 * unit], [0, 1])).predict(matrix([unit]));

Deno.test("the weights are Gaussian, in any units", () => {
  for (const unit of [1, 1e-200, 1e200]) {
    assertClose(predict(unit, unit), [1 / (1 + Math.exp(1.5))]);
  }
});

Deno.test("a vanishing bandwidth gives the nearest target, and a vast one the mean", () => {
  assertClose([...predict(1e200, 1e-300), ...predict(1, 1e300)], [0, 0.5]);
});
