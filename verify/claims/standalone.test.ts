import assert from "node:assert/strict";
import { fc } from "./fc.ts";
import { claim, claimWith } from "./standalone.ts";

const uniform = (rng) => rng.uniform();
const half = { theory: 0.5, resolution: 0.05 };

Deno.test("a failure gives the figures, the seed, and the rival that fits", () => {
  const wrong = {
    theory: 0.4,
    resolution: 0.05,
    rivals: { "a fair coin": 0.5 },
    trial: (rng) => rng.bernoulli(),
  };
  assert.throws(
    () => claimWith({ seed: 7 }).probability("Heads", wrong),
    /REFUTED: Heads\n +theory +0\.4\n +estimate +0\.\d+[^]*interval +\[[^]*draws +\d+[^]*fit a fair coin[^]*Seed 7/,
  );
});

Deno.test("bad evidence never passes", () => {
  const cases = [
    [{ draw: () => NaN }, /finite number, but is NaN/],
    [{ draw: () => Infinity }, /Infinity/],
    [{ draw: () => {} }, /undefined/],
    [{ draw: () => Promise.resolve(0.5) }, /promise/],
    [{ sample: [] }, /sample\.length/],
    [{ draw: (rng) => rng.normal(0.5), range: [0, 1] }, /within \[0, 1\]/],
    [{ draw: uniform, sample: [1] }, /exactly one/],
    [{ draw: uniform, theory: NaN }, /"theory"/],
    [{ draw: uniform, resolution: 0 }, /"resolution"/],
    [{ draw: uniform, resolution: Infinity }, /"resolution"/],
    [{ draw: uniform, range: [0, 1], resolution: 0.6 }, /can fail/],
    [{ draw: uniform, rivals: { folklore: 0.52 } }, /tell 0\.5 from folklore/],
    [{ draw: () => 0.5 }, /INCONCLUSIVE[^]*all 8000 draws are equal/],
    [{ sample: [0.49, 0.5, 0.51] }, /INCONCLUSIVE[^]*at least 50/],
  ];
  for (const [options, pattern] of cases) {
    assert.throws(() => claim.mean("Half", { ...half, ...options }), pattern);
  }
});

Deno.test("a sample that is too small says how many draws will do", () => {
  for (const range of [undefined, [0, 1]]) {
    const ofSize = (length) =>
      claim.mean("Half", {
        ...half,
        range,
        sample: Array.from({ length }, (_, i) => (i + 0.5) / length),
      });
    let needed;
    assert.throws(
      () => ofSize(100),
      ({ message }) =>
        (needed = Number(message.match(/INCONCLUSIVE[^]*needs about (\d+)/)[1])) > 100,
    );
    ofSize(needed);
  }
});

Deno.test("a tolerance admits a small error, and a bound admits a tie where a margin does not", () => {
  claim.mean("Near", { theory: 0.52, tolerance: 0.03, resolution: 0.01, draw: uniform });
  assert.throws(
    () => claim.mean("Far", { theory: 0.55, tolerance: 0.03, resolution: 0.01, draw: uniform }),
    /REFUTED/,
  );
  claim.atMost("Tie", { bound: 0.5, resolution: 0.01, draw: uniform });
  assert.throws(() => claim.below("Tie", { bound: 0.5, margin: 0.01, draw: uniform }), /REFUTED/);
});

Deno.test("exact claims compare every entry, down to tiny values", () => {
  claim.equals("Sum", { actual: [0.1 + 0.2, 0.3], theory: 0.3 });
  claim.inequality("Chain", { ascending: [0, [1, 2], [1, 3]] });
  assert.throws(() => claim.equals("Tiny", { actual: 1e-30, theory: 1e-28 }), /REFUTED/);
  assert.throws(
    () => claim.equals("Last", { actual: [1, 2], theory: [1, 3] }),
    /comparison 2 of 2/,
  );
  assert.throws(() => claim.equals("Short", { actual: [1], theory: [1, 1] }), /length/);
  assert.throws(() => claim.equals("Empty", { actual: [], theory: 1 }), /length/);
  assert.throws(() => claim.equals("Infinite", { actual: Infinity, theory: Infinity }), /finite/);
  assert.throws(() => claim.inequality("NaN", { ascending: [NaN, 1] }), /NaN/);
  assert.throws(() => claim.inequality("Tie", { ascending: [1, 1], strict: true }), /REFUTED/);
});

Deno.test("forAll shrinks its counterexample, and takes only true for true", () => {
  assert.throws(
    () => claim.forAll("Small", { given: fc.nat(), holds: (n) => n < 100 }),
    /counterexample: 100\b/,
  );
  assert.throws(
    () => claim.forAll("Small", { given: [1, 200], holds: (n) => n < 100 }),
    /counterexample: 200/,
  );
  assert.throws(() => claim.forAll("None", { given: [], holds: () => true }), /count of cases/);
  for (const given of [fc.nat(), [1]]) {
    for (const holds of [() => {}, () => Promise.resolve(false)]) {
      assert.throws(() => claim.forAll("Lazy", { given, holds }), /true or false|only claim.async/);
    }
  }
});

Deno.test("a grid names its failing point, and an erratum needs both halves", () => {
  assert.throws(
    () =>
      claim.over({ a: [1, 2], b: [3] }).equals(
        "Grid",
        ({ a, b }) => ({ actual: a + b, theory: 4 }),
      ),
    /a = 2, b = 3: refuted/,
  );
  assert.throws(
    () => claim.over({ a: [] }).equals("Empty", () => ({ actual: 1, theory: 2 })),
    /a\.length/,
  );
  claim.erratum.mean("Right", { ...half, draw: uniform, printed: { theory: 0.6 } });
  assert.throws(
    () =>
      claim.erratum.mean("Both wrong", {
        ...half,
        theory: 0.4,
        draw: uniform,
        printed: { theory: 0.6 },
      }),
    /corrected: refuted/,
  );
  assert.throws(
    () => claim.erratum.equals("Both right", { actual: 1, theory: 1, printed: { actual: 1 } }),
    /as printed: confirmed/,
  );
});

Deno.test("a failure promises the same draws only if they came from its stream", () => {
  const wrong = { theory: 0.9, resolution: 0.05, range: [0, 1] };
  assert.throws(() => claim.mean("Own", { ...wrong, draw: uniform }), /Seed 1/);
  assert.throws(
    () => claim.mean("Foreign", { ...wrong, draw: Math.random }),
    ({ message }) => /do not use the stream/.test(message) && !/Seed/.test(message),
  );
});

Deno.test("a skipped case of a grid is named", () => {
  const { warn } = console, lines = [];
  console.warn = (line) => lines.push(line);
  try {
    claim.over({ n: [1, 2] }).equals(
      "Grid",
      ({ n }) => ({ actual: n, theory: 1, skip: n > 1 && "big" }),
    );
  } finally {
    console.warn = warn;
  }
  assert.deepEqual(lines, ["SKIPPED: Grid, n = 2 (big)"]);
});
