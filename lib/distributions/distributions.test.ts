import assert from "node:assert/strict";
import fc from "fast-check";
import { binomial } from "./discrete.ts";
import { beta, chiSquare, normal, studentT } from "./continuous.ts";

const near = (actual, expected, relative = 1e-10) =>
  assert.ok(Math.abs(actual / expected - 1) < relative, `${actual} is not ${expected}`);

Deno.test("far tails and large parameters match mpmath", () => {
  near(binomial(100, 0.5).cdf(10), 1.53164508771899e-17);
  near(binomial(283, 16785 / 32768).survival(232), 8.56598819856986e-28);
  near(beta(1e6, 1e6).cdf(0.5), 0.5);
  near(binomial(10000, 0.5).mass(5000), 0.00797864613938215);
  near(normal().cdf(-9), 1.12858840595e-19);
  near(normal(3, 2).survival(21), 1.12858840595e-19);
});

Deno.test("tails and quantiles match SciPy", () => {
  near(studentT(7999).quantile(5e-8), -5.331617984571548);
  near(studentT(2047999).quantile(5e-8), -5.32674298644337);
  near(studentT(3).survival(1e4), 1.102657751147905e-12);
  near(studentT(30).cdf(0.3), 0.6168769473578236);
  near(chiSquare(1).survival(200), 2.0884875837625688e-45);
  near(chiSquare(1000).cdf(700), 2.8903599395611956e-14);
  near(chiSquare(10).quantile(0.95), 18.307038053275146);
  near(normal().quantile(0.975), 1.959963984540054);
  near(normal().cdf(0.3), 0.6179114221889526);
  near(normal().cdf(-30), 4.906713927147908e-198);
  near(normal(1, 2).density(0), 0.17603266338214976);
  near(beta(2, 8).quantile(0.001), 0.005336529438935403);
  near(binomial(960000, 0.5).cdf(479040), 0.025081485865503624);
  near(binomial(5000, 0.001).mass(40), 6.668799353588614e-23);
  assert.equal(binomial(20, 0.5).quantile(0.025), 6);
});

Deno.test("binomial masses add up to the tails", () => {
  const probability = fc.integer({ min: 0, max: 1000 }).map((k) => k / 1000);
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 80 }), probability, (trials, p) => {
      const law = binomial(trials, p);
      for (let count = 0, total = 0; count <= trials; count++) {
        total += law.mass(count);
        assert.ok(Math.abs(law.cdf(count + 0.5) - total) < 1e-12);
        assert.ok(Math.abs(law.survival(count) + total - 1) < 1e-12);
      }
    }),
    { seed: 1 },
  );
});

Deno.test("a quantile inverts its distribution function", () => {
  const laws = [normal(-5, 0.1), studentT(2), chiSquare(7), beta(2, 8)];
  fc.assert(
    fc.property(fc.constantFrom(...laws), fc.integer({ min: 1, max: 999 }), (law, level) => {
      near(law.cdf(law.quantile(level / 1000)), level / 1000);
    }),
    { seed: 1 },
  );
});

Deno.test("impossible laws name the argument", () => {
  assert.throws(() => binomial(2.5, 0.5), /"trials".*2\.5/);
  assert.throws(() => binomial(2, 1.5), /"probability".*1\.5/);
  assert.throws(() => normal(0, -1), /"sd".*-1/);
  assert.throws(() => normal().quantile(NaN), /"level".*NaN/);
});
