import assert from "node:assert/strict";
import fc from "fast-check";
import { allows, parameter } from "../spec/parameter.ts";
import { readChoices, readField, scaleOf } from "./fields.ts";

Deno.test("a box is read as the command line would read it", () => {
  const rho = parameter.number(0.5, { above: -1, below: 1 });
  assert.equal(readField("rho", rho, " −2e-1 "), -0.2);
  assert.deepEqual(readField("g", parameter.list([1]), "1, 10"), [1, 10]);
  for (const text of ["", " ", "1", "0,5", "half", "NaN", "Infinity"]) {
    assert.throws(() => readField("rho", rho, text), /rho must be a number, above -1 and below 1/);
  }
  assert.throws(() => readField("seed", parameter.integer(1), "1e20"), /seed must be/);
  assert.throws(() => readChoices((flag) => flag === "header" ? "0" : ""), /line number/);
});

Deno.test("every stop of a slider is a value that its parameter allows", () => {
  const size = fc.tuple(fc.integer({ min: -999, max: 999 }), fc.integer({ min: -8, max: 5 }))
    .map(([digits, power]) => Number(`${digits}e${power}`));
  const limits = fc.tuple(
    fc.constantFrom("above", "atLeast", "x"),
    fc.constantFrom("below", "atMost", "y"),
  );
  const three = fc.uniqueArray(size, { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(three, limits, fc.boolean(), (numbers, [lower, upper], isWhole) => {
      const [low, start, high] = numbers.map((x) => isWhole ? Math.round(x) : x).sort((a, b) =>
        a - b
      );
      const rule = parameter[isWhole ? "integer" : "number"](start, {
        [lower]: low,
        [upper]: high,
      });
      fc.pre(allows(rule, start));
      const { min, max, step, valueAt } = scaleOf(rule);
      assert.ok(min <= max && step > 0);
      for (const position of [min, Math.min(max, min + step), max]) {
        assert.ok(allows(rule, valueAt(position)), `${JSON.stringify(rule)} at ${position}`);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
