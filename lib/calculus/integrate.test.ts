import assert from "node:assert/strict";
import fc from "fast-check";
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

Deno.test("a divergent integral is an error", () => {
  assert.throws(() => integrate((x) => 1 / x, { from: 0, to: 1 }), /Cannot integrate/);
  assert.throws(() => integrate(() => NaN, { from: 0, to: 1 }), /"f" must be finite/);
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
