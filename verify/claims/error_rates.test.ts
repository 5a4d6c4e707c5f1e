// The two promises, measured: at alpha = 0.01, more than 38 errors in 2,000 runs has chance 1e-4.
import assert from "node:assert/strict";
import { beta, chiSquare, normal } from "../../lib/distributions/continuous.ts";
import { Random } from "../../lib/random/random.ts";
import { METHODS } from "./methods.ts";

const RUNS = 2000, MOST_ERRORS = 38;

function count(verdict, kind, options, name) {
  const root = new Random("error rates").split(name);
  let hits = 0;
  for (let run = 0; run < RUNS; run++) {
    const rng = root.split(run);
    const given = typeof options === "function" ? options(rng.split("sample")) : options;
    const verdicts = [METHODS[kind](given, { rng, alpha: 0.01, shift: 0 })].flat().map((check) =>
      check.verdict
    );
    hits += Number(
      verdict === "confirmed"
        ? verdicts.every((each) => each === verdict)
        : verdicts.some((each) => each !== "confirmed"),
    );
  }
  return hits;
}

const coin = (p) => (rng) => rng.bernoulli(p);
const exponential = (rng) => -Math.log(1 - rng.uniform());
const skewed = (rng) => rng.uniform() ** 9; // mean 0.1
const step = (x) => x < 0 ? 0 : x < 1 ? 0.7 : 1;

// Each case: the kind, the options of a true claim, and changes that put it off by the resolution.
const CASES = {
  "a fair coin": ["probability", { theory: 0.5, resolution: 0.1, trial: coin(0.5) }, {
    trial: coin(0.4),
  }, { trial: coin(0.6) }],
  "a rare event": ["probability", { theory: 0.001, resolution: 0.001, trial: coin(0.001) }, {
    trial: coin(0.002),
  }, { theory: 0.002 }],
  "a skewed bounded mean": [
    "mean",
    { theory: 0.1, resolution: 0.04, range: [0, 1], draw: skewed },
    { theory: 0.14 },
    { theory: 0.06 },
  ],
  "the edge of a tolerance": [
    "probability",
    { theory: 0.3, tolerance: 0.1, resolution: 0.1, trial: coin(0.4) },
    { trial: coin(0.5) },
    { trial: coin(0.1) },
  ],
  "a skewed unbounded mean": [
    "mean",
    { theory: 1, resolution: 0.15, firstLook: 500, draw: exponential },
    { theory: 1.15 },
    { theory: 0.85 },
  ],
  "a variance": [
    "variance",
    {
      theory: 4,
      resolution: 0.6,
      firstLook: 1000,
      draw: (rng) => rng.normal(5, 2),
    },
    { theory: 4.6 },
    { theory: 3.4 },
  ],
  "a skewed quantile": [
    "quantile",
    { level: 0.9, theory: Math.LN10, resolution: 0.6, firstLook: 250, draw: exponential },
    { theory: Math.LN10 + 0.6 },
    { theory: Math.LN10 - 0.6 },
  ],
  "a continuous law": [
    "distribution",
    {
      cdf: (x) => x,
      resolution: 0.15,
      draw: (rng) => rng.uniform(),
    },
    { draw: (rng) => rng.uniform(0, 0.85) },
    { draw: (rng) => rng.uniform(0.15, 1) },
  ],
  "a law with atoms": ["distribution", { cdf: step, resolution: 0.15, trial: coin(0.3) }, {
    trial: coin(0.45),
  }, { trial: coin(0.15) }],
  "an upper bound on a rare event": ["atMost", {
    bound: 0.001,
    resolution: 0.002,
    trial: coin(0.001),
  }, { trial: coin(0.003) }],
  "a lower bound on a skewed mean": ["atLeast", {
    bound: 1,
    resolution: 0.15,
    firstLook: 500,
    draw: exponential,
  }, { bound: 1.15 }],
  "a margin below": ["below", { bound: 0.14, margin: 0.04, range: [0, 1], draw: skewed }, {
    bound: 0.1,
  }],
  "a margin above": ["above", { bound: 0.85, margin: 0.15, firstLook: 500, draw: exponential }, {
    bound: 1,
  }],
  "an ordering": [
    "ordering",
    {
      margin: 0.2,
      firstLook: 250,
      draw: (rng) => ({ a: rng.normal(), b: rng.normal(0.2), c: rng.normal(0.4) }),
    },
    { draw: (rng) => ({ a: rng.normal(), b: rng.normal(0.2), c: rng.normal(0.2) }) },
  ],
};

for (const [name, [kind, truth, ...faults]] of Object.entries(CASES)) {
  Deno.test(`both error rates hold for ${name}`, () => {
    const alarms = count("failed", kind, truth, name);
    assert.ok(alarms <= MOST_ERRORS, `${alarms} false alarms`);
    for (const fault of faults) {
      const misses = count("confirmed", kind, { ...truth, ...fault }, name);
      assert.ok(misses <= MOST_ERRORS, `${misses} misses`);
    }
  });
}

Deno.test("both error rates hold for a fixed sample, even a sorted one", () => {
  const claimOf = (theory) => (rng) => ({
    theory,
    resolution: 0.04,
    range: [0, 1],
    sample: rng.sample(1500, skewed).sort(),
  });
  assert.ok(count("failed", "mean", claimOf(0.1), "fixed") <= MOST_ERRORS);
  assert.ok(count("confirmed", "mean", claimOf(0.14), "fixed") <= MOST_ERRORS);
});

Deno.test("wrong laws with the right mean and variance are refuted", () => {
  const context = { rng: new Random(1), alpha: 1e-6, shift: 0 };
  const verdict = (law, draw) =>
    METHODS.distribution({ cdf: law.cdf, resolution: 0.02, draw }, context).verdict;
  assert.equal(verdict(normal(), (rng) => rng.normal()), "confirmed");
  assert.equal(verdict(normal(), (rng) => rng.uniform(-Math.sqrt(3), Math.sqrt(3))), "refuted");
  assert.equal(verdict(chiSquare(2), (rng) => rng.normal(2, 2)), "refuted");
  assert.equal(verdict(beta(1, 1), (rng) => rng.normal(0.5, Math.sqrt(1 / 12))), "refuted");
});
