import assert from "node:assert/strict";
import fc from "fast-check";
import { claim } from "../../verify/claims/standalone.ts";
import { normal } from "../distributions/continuous.ts";
import { multivariateNormal } from "../distributions/multivariate_normal.ts";
import { Random } from "./random.ts";

const firstBits = (rng) => [rng.bits(), rng.bits(), rng.bits()].join();

Deno.test("a stream depends on its seed and names, and not on past draws", () => {
  fc.assert(
    fc.property(fc.nat(), fc.string(), fc.string(), (seed, name, other) => {
      const used = new Random(seed);
      used.normal();
      assert.equal(firstBits(used.split(name)), firstBits(new Random(seed).split(name)));
      assert.notEqual(
        firstBits(used.split(name).split(other)),
        firstBits(used.split(`${name}/${other}`)),
      );
      assert.notEqual(firstBits(used.split(name)), firstBits(new Random(seed + 1).split(name)));
    }),
    { seed: 1 },
  );
});

Deno.test("a seed gives the draws that it gave in 0.1.0, as a plain function too", () => {
  const rng = new Random(1).split("a");
  const draws = [rng.source()(), rng.uniform(-1, 2), rng.normal(), rng.integer(1000)];
  assert.deepEqual(draws, [0.472978465620835, -0.42474975287012817, 0.5536688841299781, 464]);
});

Deno.test("a draw stays in its range, and impossible arguments are refused", () => {
  const rng = new Random(1);
  assert.ok(rng.sample(100, () => rng.uniform(1e16, 1e16 + 4)).every((x) => x < 1e16 + 4));
  assert.equal(rng.uniform(3, 3), 3);
  for (const [low, high] of [[1, 0], [0, Infinity], [-Infinity, 0], [NaN, 1], [-1e308, 1e308]]) {
    assert.throws(() => rng.uniform(low, high), /"high - low"/);
  }
  assert.throws(() => rng.normal(0, -1), /"sd"/);
  assert.throws(() => rng.bernoulli(NaN), /"probability"/);
  assert.throws(() => rng.sample(2.5, () => 0), /"length"/);
});

Deno.test("the first draws of neighbouring streams are uniform and uncorrelated", () => {
  let index = 0;
  const first = () => new Random(1).split(index++).uniform();
  claim.distribution("uniform", { cdf: (x) => x, resolution: 0.02, draw: first });
  claim.mean("uncorrelated", {
    theory: 0.25,
    resolution: 0.01,
    range: [0, 1],
    draw: () => first() * first(),
  });
});

Deno.test("normal draws are right in the body and in the tail", () => {
  claim.distribution("body", {
    cdf: normal(1, 2).cdf,
    resolution: 0.005,
    draw: (rng) => rng.normal(1, 2),
  });
  claim.variance("spread", { theory: 1, resolution: 0.01, draw: (rng) => rng.normal() });
  const tail = 2 * normal().survival(3.8);
  claim.probability("tail", {
    theory: tail,
    resolution: tail / 2,
    trial: (rng) => Math.abs(rng.normal()) > 3.8,
  });
});

Deno.test("integers and shuffles favour no outcome", () => {
  for (const count of [3, 3 * 2 ** 29]) {
    claim.distribution("integer", {
      cdf: (x) => Math.floor(x + 1) / count,
      resolution: 0.01,
      draw: (rng) => rng.integer(count),
    });
  }
  claim.over({ order: ["012", "120", "210"] }).probability("shuffle", ({ order }) => ({
    theory: 1 / 6,
    resolution: 0.01,
    trial: (rng) => rng.shuffle([0, 1, 2]).join("") === order,
  }));
  assert.throws(() => new Random(1).integer(0), /"count"/);
});

Deno.test("a multivariate normal has its covariance, and SciPy's density", () => {
  const mean = [1, 2, 3],
    covariance = [[2, 1, 0], [1, 2, -1], [0, -1, 3]],
    law = multivariateNormal(mean, covariance);
  claim.over({ i: [0, 1, 2], j: [1, 2] }).mean("covariance", ({ i, j }) => ({
    theory: covariance[i][j],
    resolution: 0.1,
    draw(rng) {
      const point = law.draw(rng);
      return (point[i] - mean[i]) * (point[j] - mean[j]);
    },
  }));
  claim.equals("density", { actual: law.logDensity([0, 0, 0]), theory: -8.1583421027131 });
  assert.throws(() => multivariateNormal([0, 0], [[1, 2], [2, 1]]), /positive definite/);
  assert.throws(() => multivariateNormal([0, 0], [[1, 0.5], [0, 1]]), /symmetric/);
});

Deno.test("integer() refuses two ends, which other libraries take", () => {
  assert.throws(() => new Random(1).integer(1, 7), /1 \+ integer\(6\)/);
});
