import assert from "node:assert/strict";
import { dataset, matrix, polynomialRegression, powers, range } from "@assay/assay";
import { assertClose } from "../../../tests/support/assert_close.ts";

const data = dataset([0, 1, 2, 3, 4, 6, 7], [1, 2, 2, 6, 3, 7, 8]);

Deno.test("the coefficients match NumPy's polyfit", () => {
  assertClose(
    polynomialRegression(3).fit(data).coefficients,
    [0.8748451053283763, 1.3941848114710604, -0.2095061072756251, 0.02261462205700131],
  );
  assertClose(polynomialRegression(0).fit(data).predict(matrix([9])), [29 / 7]);
});

Deno.test("with lambda they match scikit-learn's Ridge on raw powers", () => {
  assertClose(
    polynomialRegression(3, { lambda: 0.5 }).fit(data).coefficients,
    [1.2048584671979539, 0.7426328769140891, 0.019018025017351576, 0.0019701998233609234],
  );
});

Deno.test("inputs far from zero lose no accuracy", () => {
  const x = range(0, 19).map((i) => 404.26 + 0.011 * i), y = x.map((t) => 100 * (t - 404.36) ** 2);
  assertClose(polynomialRegression(2).fit(dataset(x, y)).coefficients[2], 100);
  for (const degree of [2, 8, 15]) {
    assertClose(polynomialRegression(degree).fit(dataset(x, y)).predict(matrix(x)), y, 1e-9);
  }
});

Deno.test("too few distinct inputs are interpolated, with a lower rank", () => {
  const fit = polynomialRegression(4).fit(dataset([1, 1, 2], [0, 2, 5]));
  assertClose([...fit.predict(matrix([1, 2])), fit.rank], [1, 5, 2]);
});

Deno.test("powers leaves out the constant, and takes one variable only", () => {
  assert.deepEqual(powers([2, 3], 3), matrix([[2, 4, 8], [3, 9, 27]]));
  assert.throws(() => powers([[1, 2]], 2), /"x.columns" must be 1.* is 2/);
  assert.throws(() => polynomialRegression(1.5), /"degree" .* is 1.5/);
});
