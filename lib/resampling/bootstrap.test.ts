import assert from "node:assert/strict";
import * as assay from "@assay/assay";
import { assertClose } from "../../tests/support/assert_close.ts";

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
