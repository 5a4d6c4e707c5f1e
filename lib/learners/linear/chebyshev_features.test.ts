import assert from "node:assert/strict";
import { Matrix, SVD } from "ml-matrix";
import { assertClose } from "../../../tests/support/assert_close.ts";
import { matrix, zeros } from "../../linalg/matrix.ts";
import { Random } from "../../random/random.ts";
import { range } from "../../statistics/sequences.ts";
import { chebyshevFeatures, polynomialDimension } from "./chebyshev_features.ts";

Deno.test("the features at (cos a, cos b) are cos(ia) cos(jb), by rising degree", () => {
  const expected = range(1, 7).flatMap((degree) =>
    range(0, degree).map((j) => Math.cos((degree - j) * 0.4) * Math.cos(j * 2.1))
  );
  assertClose(chebyshevFeatures(matrix([[Math.cos(0.4), Math.cos(2.1)]]), 7).data, expected, 1e-13);
});

Deno.test("the features are well conditioned by ml-matrix's SVD, in one to four variables", () => {
  const rng = new Random(1);
  for (const [columns, degree, count] of [[1, 12, 13], [2, 10, 66], [3, 4, 35], [4, 2, 15]]) {
    const data = rng.sample(1000 * columns, () => rng.uniform(-1, 1));
    const features = chebyshevFeatures({ rows: 1000, columns, data }, degree);
    assert.equal(polynomialDimension(degree, columns), count);
    assert.ok(new SVD(Matrix.from1DArray(1000, count - 1, features.data)).condition < 30);
  }
});

Deno.test("chebyshevFeatures has no columns at degree 0, and refuses an absurd degree at once", () => {
  assert.equal(chebyshevFeatures(zeros(3, 2), 0).columns, 0);
  assert.throws(() => chebyshevFeatures(zeros(3, 2), 1.5), /"degree" must be an integer/);
  assert.throws(() => chebyshevFeatures(zeros(3, 50), 50), /"degree" must be low enough/);
});
