import assert from "node:assert/strict";
import fc from "fast-check";
import { binomial } from "../distributions/discrete.ts";
import {
  chebyshevBound,
  chernoffBound,
  hoeffdingBound,
  hoeffdingSize,
  markovBound,
} from "./concentration.ts";

const near = (actual, expected) =>
  assert.ok(Math.abs(actual / expected - 1) < 1e-12, `${actual} is not ${expected}`);
const hundredths = fc.integer({ min: 1, max: 99 }).map((k) => k / 100);
const sizes = fc.integer({ min: 1, max: 300 });

Deno.test("the bounds match mpmath, at extreme arguments too", () => {
  near(markovBound({ mean: 20, threshold: 50 }), 0.4);
  near(chebyshevBound({ variance: 16, deviation: 30 }), 16 / 900);
  near(chebyshevBound({ variance: 1e300, deviation: 1e200 }), 1e-100);
  near(hoeffdingBound({ size: 100, deviation: 0.3 }), 3.0459959489425257e-8);
  near(hoeffdingBound({ size: 1e308, deviation: 0 }), 2);
  near(chernoffBound({ size: 100, mean: 0.2, threshold: 0.5 }), 0.8 ** 100);
  near(chernoffBound({ size: 2 ** 60, mean: 0.5, threshold: 0.5 + 2 ** -30 }), Math.exp(-2));
  near(chernoffBound({ size: 3, mean: 0.5, threshold: 1 }), 1 / 8);
  assert.equal(chernoffBound({ size: 3, mean: 0, threshold: 0.1 }), 0);
  assert.equal(chernoffBound({ size: 3, mean: 0, threshold: 0 }), 1);
});

Deno.test("no bound is below the binomial tail, and Chernoff's is the sharpest", () => {
  fc.assert(
    fc.property(sizes, hundredths, hundredths, (size, mean, share) => {
      const count = Math.floor(size * (mean + share * (1 - mean))) + 1, threshold = count / size;
      const deviation = threshold - mean, chernoff = chernoffBound({ size, mean, threshold });
      assert.ok(binomial(size, mean).survival(count - 1) <= chernoff * (1 + 1e-9) + 1e-300);
      assert.ok(chernoff <= hoeffdingBound({ size, deviation }) / 2);
      const tail = binomial(size, mean).survival(count - 1) * (1 - 1e-9);
      assert.ok(tail <= markovBound({ mean, threshold }));
      assert.ok(tail <= chebyshevBound({ variance: mean * (1 - mean) / size, deviation }));
    }),
    { seed: 1 },
  );
});

Deno.test("hoeffdingSize undoes hoeffdingBound", () => {
  fc.assert(
    fc.property(sizes, hundredths, (size, deviation) => {
      const failureRate = hoeffdingBound({ size, deviation });
      fc.pre(failureRate < 1);
      assert.equal(hoeffdingSize({ deviation, failureRate }), size);
      assert.equal(hoeffdingSize({ deviation, failureRate: failureRate * (1 - 1e-12) }), size + 1);
    }),
    { seed: 1 },
  );
  assert.equal(hoeffdingSize({ deviation: 1e200, failureRate: 0.05 }), 1);
});

Deno.test("a bound outside its assumptions is refused", () => {
  assert.throws(() => markovBound({ mean: -1, threshold: 1 }), /"mean"/);
  assert.throws(() => chebyshevBound({ variance: 1, deviation: 0 }), /"deviation"/);
  assert.throws(() => hoeffdingSize({ deviation: 0.1, failureRate: 0 }), /"failureRate"/);
  assert.throws(() => chernoffBound({ size: 9, mean: 0.5, threshold: 0.4 }), /"threshold"/);
});
