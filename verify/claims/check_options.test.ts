import assert from "node:assert/strict";
import { claim, claimWith } from "../../claims.ts";
import { decide, recordOf } from "../../tests/support/decide.ts";

const trial = (rng) => rng.bernoulli(0.55), draw = (rng) => rng.uniform();
const half = { theory: 0.5, resolution: 0.05, range: [0, 1], draw };

Deno.test("an option that a kind does not take is an error, with the right name", () => {
  const grid = claim.over({ n: [1] });
  const calls = [
    [() => claim.mean("A", { ...half, rnage: [0, 1] }), /"rnage"\. Did you mean "range"/],
    [() => grid.mean("A", () => ({ ...half, alpha: 0.1 })), /claimWith\(\{ alpha \}\).*n = 1/],
    [() => claim.inequality("A", { ascending: [1, 1], strictly: true }), /mean "strict"/],
    [() => claim.below("A", { bound: 0.5, margin: 0.01, tolerance: 0.2, trial }), /"tolerance"/],
    [() => claim.equals("A", { actual: 1, expected: 1 }), /It takes actual, theory/],
    [() => claim.erratum.mean("A", { ...half, printed: { theroy: 0.6 } }), /mean "theory"/],
    [() => claim.mean("A", { ...half, printed: { theory: 0.6 } }), /claim\.erratum/],
    [() => claim.mean("A", { ...half, skip: "no", toString: 1 }), /"toString"\. It takes/],
    [() => claimWith({ sead: 2 }), /mean "seed"/],
  ];
  for (const [call, pattern] of calls) assert.throws(call, pattern);
});

Deno.test("a value that a claim cannot use is an error", () => {
  const calls = [
    [() => claim.probability("A", { theory: 0.5, resolution: 0.05, trial: draw }), /true or false/],
    [() => claim.probability("A", { theory: 0.5, resolution: 0.05, draw }), /true or false/],
    [() => claim.atMost("A", { bound: 0.5, resolution: 0.05, trial: draw }), /true or false/],
    [() => claim.mean("A", { ...half, theory: "0.5" }), /"theory"/],
    [() => claim.mean("A", { ...half, resolution: undefined }), /needs "resolution"/],
    [() => claim.mean("A", { ...half, range: [0, 1, 2] }), /"range"/],
    [() => claim.mean("A", { ...half, draw: 0.5 }), /"draw" must be a function/],
    [() => claim.mean("A", { ...half, skip: true }), /a reason/],
    [() => claim.mean("A", { ...half, skip: () => false }), /a reason/],
    [() => claim.mean("A", { ...half, chain: "no" }), /true or false/],
    [() => claim.mean("A", { ...half, chain: true, sdAtMost: 1 }), /nothing of a chain/],
    [() => claim.mean("A", { ...half, rivals: [0.7] }), /by name/],
    [() => claim.mean(half), /"statement"/],
    [() => claim.inequality("A", { ascending: [1, 1], strict: "no" }), /true or false/],
    [() => claim.equals("A", { actual: null, theory: 0 }), /finite number/],
    [() => claim.forAll("A", { given: 5, holds: () => true }), /"given"/],
    [() => claim.erratum.mean("A", { ...half, printed: {} }), /"printed"/],
    [() => claim.erratum.mean("A", { ...half, printed: { skip: "no" } }), /"printed"/],
    [() => claim.over({}).mean("A", () => half), /"axes"/],
    [() => claim.over({ n: 3 }).mean("A", () => half), /a list of values/],
    [() => claim.over({ n: [3] }).mean("A", half), /a function of the grid/],
    [() => claimWith({ seed: NaN }), /"seed"/],
  ];
  for (const [call, pattern] of calls) assert.throws(call, pattern);
});

Deno.test("an Estimate stands for its number", () => {
  const near = (estimate) => ({ estimate, standardError: 0.001 });
  const check = decide("mean", { ...half, theory: near(0.5), rivals: { other: near(0.7) } });
  assert.deepEqual([check.verdict, check.theory, check.rivals], ["confirmed", 0.5, { other: 0.7 }]);
  assert.match(check.notes[0], /standard error 0\.001/);
  claim.equals("A", { actual: [near(1), 1], theory: near(1) });
  claim.inequality("A", { ascending: [near(1), [2, near(3)]] });
});

Deno.test("close grid values keep labels of their own, and tiny figures their digits", () => {
  const { checks } = recordOf((claim) =>
    claim.over({ x: [1 + 1e-9, 1 + 2e-9] }).inequality("A", ({ x }) => ({ ascending: [3e-20, x] }))
  );
  assert.deepEqual(checks.map(({ label }) => label), ["x = 1.000000001", "x = 1.000000002"]);
  assert.equal(checks[0].estimate, 3e-20);
});
