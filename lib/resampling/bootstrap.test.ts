import assert from "node:assert/strict";
import * as assay from "@assay/assay";
import { assertClose } from "../../tests/support/assert_close.ts";
import { squaredLoss, zeroOneLoss } from "../learners/losses.ts";
import { noInformationError, point632, point632Plus } from "./bootstrap.ts";

const { bootstrap, dataset, leastSquares, mean, meanLoss, Random, range, resample } = assay;
const loss = assay.squaredLoss, x = range(0, 11), data = dataset(x, x.map(Math.sin));

Deno.test("each estimate equals its definition, computed on copied resamples", () => {
  const rng = new Random(1), samples = range(1, 40).map(() => resample(data, rng));
  const fits = samples.map((sample) => leastSquares().fit(sample));
  const errors = fits.map((fit) => meanLoss(fit, { data, loss }));
  const own = mean(fits.map((fit, b) => meanLoss(fit, { data: samples[b], loss })));
  const training = meanLoss(leastSquares().fit(data), { data, loss });
  const outOfBag = mean(x.map((row) => {
    const missed = fits.filter((_, b) => !samples[b].x.data.includes(row));
    return mean(missed.map((fit) => loss(fit.predict(data.x)[row], data.y[row])));
  }));
  for (const learner of [leastSquares(), { fit: leastSquares().fit }]) {
    const found = bootstrap(learner, { data, loss, resamples: 40, rng: new Random(1) });
    assertClose(found.errors, errors);
    assertClose(
      [found.trainingError, found.optimism, found.outOfBagError, found.point632],
      [training, mean(errors) - own, outOfBag, 0.368 * training + 0.632 * outOfBag],
    );
  }
});

Deno.test("percentile intervals match NumPy's percentile", () => {
  assertClose(assay.percentileInterval(range(0, 200)), [5, 195]);
  assertClose(assay.percentileInterval([4, 1, 2], { level: 0.5 }), [1.5, 3]);
  assert.throws(() => assay.percentileInterval([1], { level: 95 }), /"level" .* is 95/);
});

Deno.test("a bootstrap that can miss no row is refused", () => {
  const options = { data: dataset([1], [1]), loss, resamples: 5, rng: new Random(1) };
  assert.throws(() => bootstrap(leastSquares(), options), /"resamples" must be enough .* is 5/);
  assert.throws(() => bootstrap(leastSquares(), { ...options, resamples: 0 }), /is 0/);
});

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

Deno.test("the arrays that a visitor gets can be kept", () => {
  const fits = [], options = { data, loss, resamples: 9, rng: new Random(1) };
  const { errors } = bootstrap(leastSquares(), { ...options, visit: (fit) => fits.push(fit) });
  assertClose(fits.map(({ losses }) => mean(losses)), errors);
  assert.equal(new Set(fits.map(({ counts }) => counts.join())).size, 9);
});
