import assert from "node:assert/strict";
import fc from "fast-check";
import { gamma, normal, studentT } from "../distributions/mod.ts";
import { sum } from "../statistics/summaries.ts";
import { gaussLegendre } from "./gauss_legendre.ts";
import { integrate } from "./integrate.ts";

Deno.test("known integrals, with infinite ends, a kink and a singularity", () => {
  const cases = [
    [(x) => Math.exp(-x * x), -Infinity, Infinity, Math.sqrt(Math.PI)],
    [(x) => 1 / (1 + x * x), -Infinity, 0, Math.PI / 2],
    [(x) => Math.abs(x - 0.3), 0, 1, 0.29],
    [Math.log, 0, 1, -1],
    [Math.sin, -1, 1, 0],
  ];
  for (const [f, from, to, expected] of cases) {
    assert.ok(Math.abs(integrate(f, { from, to }) - expected) < 1e-9, `${f}`);
  }
});

const LINE = { from: -Infinity, to: Infinity }, UNIT = { from: 0, to: 1 };
const near = (actual, expected) =>
  assert.ok(Math.abs(actual / expected - 1) < 1e-9, `${actual} is not ${expected}`);

Deno.test("peaks are found far from 0, at any scale, and on both sides of a break", () => {
  near(integrate(normal(100, 1).density, LINE), 1);
  near(integrate(normal(1e4, 1).density, LINE), 1);
  near(integrate(normal(1e4, 1).density, { from: 0, to: Infinity, breaks: [1e4] }), 1);
  near(integrate(normal().density, { from: -1e300, to: 1e9 }), 1);
  near(integrate(normal(0.3, 1e-4).density, UNIT), 1);
  near(integrate((x) => normal().density(x) + normal(100, 1).density(x), LINE), 2);
  near(integrate((x) => 1 + normal(0.3, 1e-6).density(x), { ...UNIT, breaks: [0.3] }), 2);
  for (const sd of [1e-20, 1e-6, 1e6, 1e50]) {
    near(integrate((x) => x * x * normal(0, sd).density(x), LINE), sd * sd);
  }
});

Deno.test("a lone bump gives its area or a refusal, wherever it is", () => {
  const power = fc.integer({ min: -80, max: 80 }).map((k) => 10 ** (k / 10));
  fc.assert(
    fc.property(power, power, (centre, sd) => {
      let area = 1;
      try {
        area = integrate(normal(centre, sd).density, LINE);
      } catch (error) {
        assert.match(error.message, /Cannot integrate/);
        assert.ok(centre > 1000 * sd || sd < 1e-4, error.message);
      }
      near(area, 1);
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("a jump or a kink needs no break", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 999 }), (thousandths) => {
      const edge = thousandths / 1000;
      near(integrate((x) => Number(x > edge), UNIT), 1 - edge);
      near(integrate((x) => Math.abs(x - edge), UNIT), (edge ** 2 + (1 - edge) ** 2) / 2);
    }),
    { seed: 1 },
  );
});

Deno.test("slow tails, poles, and formulas that fail at the very ends", () => {
  near(integrate((x) => x ** -1.5, { from: 1, to: Infinity }), 2);
  near(integrate((x) => x ** -1.1, { from: 1, to: Infinity }), 10);
  near(integrate((x) => x ** -2, { from: 1e30, to: Infinity }), 1e-30);
  near(integrate(gamma(0.1).density, { from: 0, to: Infinity }), 1);
  near(integrate((x) => Math.exp(x) * normal().density(x), LINE), Math.exp(0.5));
  near(integrate((x) => (1 - Math.cos(x)) / (x * x), UNIT), 0.486385376235322732);
  near(integrate((x) => Math.sin(x) / x, { from: -1, to: 1 }), 1.892166140734366);
  assert.equal(integrate(() => 0, UNIT), 0);
});

Deno.test("integrals nest, though the inner one is 0 far out", () => {
  const { density } = normal();
  const inner = (x) => integrate((y) => y * y * density(x) * density(y - x), LINE);
  near(integrate(inner, LINE), 2);
});

Deno.test("a divergent integral, or a search that finds nothing, is an error", () => {
  assert.throws(() => integrate((x) => 1 / x, UNIT), /Cannot integrate/);
  assert.throws(() => integrate(() => NaN, UNIT), /"f" must be finite/);
  assert.throws(() => integrate(Math.sin, { ...UNIT, breaks: [NaN] }), /"breaks\[0\]"/);
  assert.throws(() => integrate(normal(1e9, 1).density, LINE), /"breaks"/);
  const moment = (x) => x ** 4 * studentT(4).density(x);
  for (const f of [() => 1, Math.sin, (x) => x / (1 + x * x), moment]) {
    assert.throws(() => integrate(f, LINE), /Cannot integrate/, `${f}`);
  }
});

Deno.test("a rule with n nodes is exact up to degree 2n - 1", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 60 }), (count) => {
      const { nodes, weights } = gaussLegendre(count, [0, 1]);
      assert.ok(
        Math.abs(2 * count * sum(nodes.map((x, i) => weights[i] * x ** (2 * count - 1))) - 1) <
          1e-11,
      );
    }),
    { seed: 1 },
  );
});
