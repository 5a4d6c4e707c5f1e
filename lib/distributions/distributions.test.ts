import assert from "node:assert/strict";
import fc from "fast-check";
import { erfc } from "jstat";
import rows from "../../tests/fixtures/laws/mpmath.json" with { type: "json" };
import * as laws from "./mod.ts";

const { beta, binomial, chiSquare, exponential, gamma, normal, poisson, studentT, uniform } = laws;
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

Deno.test("tails, densities and masses match mpmath from shape 1e-4 to 1e15", () => {
  assert.ok(rows.length > 700);
  for (const [name, parameters, x, ...expected] of rows) {
    const law = laws[name](...parameters), allowed = Math.max(...parameters) > 1e5 ? 1e-6 : 1e-9;
    [law.cdf(x), law.survival(x), (law.density ?? law.mass)(x)].forEach((found, i) => {
      const error = Math.abs(found / expected[i] - 1);
      assert.ok(error < allowed, `${name}(${parameters}) at ${x}: ${found}, not ${expected[i]}`);
    });
  }
});

Deno.test("the middle of a large law, and the edge of a step", () => {
  near(chiSquare(19000).cdf(19000), 0.501364354609);
  near(chiSquare(2000).cdf(2001), 0.510510710923);
  near(binomial(1e9, 0.5).cdf(5e8), 0.500012615663);
  assert.equal(binomial(10, 0.3).quantile(binomial(10, 0.3).cdf(4)), 4);
  assert.equal(binomial(5, 0.5).quantile(0.5), 2);
});

Deno.test("the uniform and exponential laws, and the ends of a support", () => {
  const flat = uniform(2, 6), wait = exponential(4);
  assert.deepEqual([flat.cdf(3), flat.survival(3), flat.density(3)], [0.25, 0.75, 0.25]);
  assert.deepEqual([0, 0.75, 1].map(flat.quantile), [2, 5, 6]);
  near(wait.cdf(1e-30), 4e-30);
  near(wait.survival(50), gamma(1, 0.25).survival(50));
  near(wait.quantile(0.5), Math.LN2 / 4);
  assert.deepEqual([0, 1].map(normal().quantile), [-Infinity, Infinity]);
  assert.deepEqual([0.5, 1, 2].map((shape) => gamma(shape).density(0)), [Infinity, 1, 0]);
  assert.deepEqual([binomial(9, 1).quantile(0.1), poisson(0).quantile(0.9)], [9, 0]);
  for (const law of [flat, wait, normal(), studentT(3), beta(2, 3), poisson(2), binomial(9, 0.1)]) {
    assert.deepEqual([-Infinity, NaN, Infinity].map(law.cdf), [0, NaN, 1]);
  }
});

const power = (least, most) =>
  fc.integer({ min: 100 * least, max: 100 * most }).map((k) => 10 ** (k / 100));
const shape = fc.oneof(power(-3, 6), power(6, 15));
const chance = fc.oneof(power(-1, 0), power(-300, 0), power(-16, 0).map((p) => 1 - p));
const anyLaw = fc.oneof(
  fc.tuple(fc.constant("gamma"), shape, power(-200, 200)),
  fc.tuple(fc.constant("beta"), shape, shape),
  fc.tuple(fc.constant("binomial"), shape.map(Math.ceil), chance),
  fc.tuple(fc.constantFrom("studentT", "poisson", "exponential"), shape),
);

Deno.test("each CDF rises, and its two tails add up to 1", () => {
  const steps = [-40, -5, -1, -1e-3, -2e-5, -1e-5, -5e-6, 0, 5e-6, 1e-5, 2e-5, 1e-3, 1, 5, 40];
  fc.assert(
    fc.property(anyLaw, ([name, ...parameters]) => {
      const law = laws[name](...parameters), middle = law.quantile(0.5);
      const spread = Math.min(law.quantile(0.8) - middle, 1e300);
      const places = [-1e308, 0, 5e-324, 1e-300, 1e-17, 0.5, 1, 1e17, 1e200, 1e308];
      let last = 0;
      for (const x of Float64Array.of(...places, ...steps.map((k) => middle + k * spread)).sort()) {
        assert.ok(law.cdf(x) >= last * (1 - 1e-13) && law.cdf(x) <= 1, `at ${x}`);
        last = law.cdf(x);
        assert.ok(Math.abs(last + law.survival(x) - 1) < 1e-12, `at ${x}`);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("each quantile undoes its CDF, as far as doubles can tell", () => {
  const levels = fc.oneof(power(-100, -1), power(-15, -1).map((p) => 1 - p), power(-1, -0.25));
  fc.assert(
    fc.property(anyLaw, levels, ([name, ...parameters], level) => {
      const law = laws[name](...parameters), x = law.quantile(level);
      fc.pre(Number.isFinite(x));
      if (law.mass) {
        assert.ok(law.cdf(x - 1) < level && level <= law.cdf(x));
        if (law.cdf(x) < 1) assert.equal(law.quantile(law.cdf(x)), x);
        return;
      }
      const grain = Math.max(Math.abs(x) * 5e-16, Number.MIN_VALUE);
      const [tail, wanted] = level > 0.5 ? [law.survival, 1 - level] : [law.cdf, level];
      const ratios = [tail(x - grain) / wanted, tail(x + grain) / wanted];
      assert.ok(Math.min(...ratios) < 1 + 1e-9 && Math.max(...ratios) > 1 - 1e-9, `${ratios}`);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

Deno.test("the normal CDF equals the incomplete gamma, and its quantile equals bisection", () => {
  const { cdf, survival, quantile } = normal();
  fc.assert(
    fc.property(fc.oneof(power(-8, 0), power(0, 1.56)), chance, (z, level) => {
      near(cdf(-z), chiSquare(1).survival(z * z) / 2, 1e-12);
      near(survival(-z), erfc(-z / Math.SQRT2) / 2, 1e-14);
      fc.pre(level > 0 && level < 1);
      let low = -40, high = 40;
      while (high - low > 1e-14) {
        const middle = (low + high) / 2;
        if (level > 0.5 ? survival(middle) > 1 - level : cdf(middle) < level) low = middle;
        else high = middle;
      }
      assert.ok(Math.abs(quantile(level) - high) < 5e-14);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("impossible laws name the argument", () => {
  assert.throws(() => binomial(2.5, 0.5), /"trials".*2\.5/);
  assert.throws(() => binomial(2, 1.5), /"probability".*1\.5/);
  assert.throws(() => binomial(1e16, 0.5), /"trials" must be at most 1e\+15/);
  assert.throws(() => gamma(1e-9), /"shape"/);
  assert.throws(() => normal(0, -1), /"sd".*-1/);
  assert.throws(() => normal().quantile(NaN), /"level".*NaN/);
});
