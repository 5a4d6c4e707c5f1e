import assert from "node:assert/strict";
import * as assay from "@assay/assay";
import { assertClose } from "../../tests/support/assert_close.ts";

const { biasVariance, biasVarianceByDegree, dataset, polynomialRegression, Random } = assay;
const figures = ({ points, average }: assay.BiasVariance) =>
  [...points, average].flatMap((point) => Object.values(point).flatMap(Object.values));

function experiment(offset: number, rows = 20) {
  return {
    draw(rng: assay.Random) {
      const x = rng.sample(rows, () => rng.uniform());
      return dataset(x.map((t) => t + offset), x.map((t) => rng.normal(offset + t * t)));
    },
    truth: dataset([offset, offset + 0.5], [offset, offset + 0.25]),
    weights: [1, 3],
    noiseVariance: 1,
    repeats: 50,
    rng: new Random(1),
  };
}

Deno.test("the estimates are the unbiased ones, worked by hand, however far from zero", () => {
  const targets = [1, 2, 6].map((y) => 1e9 + y);
  const { points, average } = biasVariance(polynomialRegression(0), {
    ...experiment(0),
    draw: () => dataset([0], [targets.shift()!]),
    truth: dataset([0, 1], [1e9, 1e9 + 3]),
    repeats: 3,
  });
  const { squaredBias, variance, error } = points[0];
  assertClose([squaredBias, variance, error].map((e) => e.estimate), [9 - 7 / 3, 7, 1 + 41 / 3]);
  assertClose(average.squaredBias.estimate, 9 / 4 - 7 / 3);
});

Deno.test("standard errors match the spread over repeated experiments", () => {
  const options = experiment(0), learner = polynomialRegression(0);
  const runs = assay.range(1, 400).map(() => biasVariance(learner, options).points[0]);
  for (const part of ["squaredBias", "variance", "error"] as const) {
    const stated = assay.mean(runs.map((run) => run[part].standardError ** 2));
    const ratio = stated / assay.variance(runs.map((run) => run[part].estimate));
    assert.ok(ratio > 0.7 && ratio < 1.4, `${part}: ${ratio}`);
  }
});

Deno.test("all degrees at once equal each degree alone, ill-conditioned samples included", () => {
  for (const [offset, rows, maxDegree] of [[0, 20, 5], [1000, 20, 5], [0, 9, 7]]) {
    biasVarianceByDegree(maxDegree, experiment(offset, rows)).forEach((together, degree) => {
      const alone = biasVariance(polynomialRegression(degree), experiment(offset, rows));
      assertClose(figures(together), figures(alone), 1e-3);
    });
  }
});

Deno.test("impossible experiments name the argument and its value", () => {
  const run = (change: object) => () => biasVarianceByDegree(3, { ...experiment(0), ...change });
  assert.throws(run({ repeats: 2 }), /"repeats" .* is 2/);
  assert.throws(run({ noiseVariance: -1 }), /"noiseVariance" .* is -1/);
  assert.throws(run({ weights: [1] }), /"weights.length" must be 2.* is 1/);
  assert.throws(run(experiment(0, 3)), /"maxDegree" must be at most 2.* is 3/);
});
