// The two promises, measured: at alpha = 0.01, more than 38 errors in 2,000 runs has chance 1e-4.
import assert from "node:assert/strict";
import { beta, chiSquare, normal } from "../../lib/distributions/continuous.ts";
import { Random } from "../../lib/random/random.ts";
import { decide, normalChain } from "../../tests/support/decide.ts";

const RUNS = 2000, MOST_ERRORS = 38;

function count(verdict, kind, options, name) {
  const root = new Random("error rates").split(name);
  let hits = 0;
  for (let run = 0; run < RUNS; run++) {
    const rng = root.split(run);
    const given = typeof options === "function" ? options(rng.split("sample")) : options;
    hits += Number(isConfirmed(kind, given, rng) === (verdict === "confirmed"));
  }
  return hits;
}

/** An alarm about the draws' correlation or spread counts like any other. */
function isConfirmed(kind, options, rng) {
  try {
    return decide(kind, options, { rng, alpha: 0.01 }).verdict === "confirmed";
  } catch (error) {
    if (/are correlated|"sdAtMost" allows/.test(error.message)) return false;
    throw error;
  }
}

const coin = (p) => (rng) => rng.bernoulli(p);
const exponential = (rng) => -Math.log(1 - rng.uniform());
const skewed = (rng) => rng.uniform() ** 9; // mean 0.1
const step = (x) => x < 0 ? 0 : x < 1 ? 0.7 : 1;
const pick = (...chances) => (rng) => {
  let left = rng.uniform();
  return Math.max(0, chances.findIndex((chance) => (left -= chance) < 0));
};
// Pareto's law of shape 2.5, with mean 5/3, standard deviation 1.49 and no third moment.
const pareto = (rng) => (1 - rng.uniform()) ** -0.4;
// Uniform margins, with the quarters of y following those of x for a share of the draws.
const linked = (share) => (rng) => {
  const quarter = rng.integer(4);
  return [
    quarter + rng.uniform(),
    (rng.bernoulli(share) ? quarter : rng.integer(4)) + rng.uniform(),
  ];
};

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
  "a bounded variance": [
    "variance",
    { theory: 0.21, resolution: 0.05, trial: coin(0.3) },
    { theory: 0.26 },
    { theory: 0.16 },
  ],
  "a variance of two values": [
    "variance",
    { theory: 1, resolution: 0.05, firstLook: 250, draw: (rng) => rng.sign() },
    { theory: 1.05 },
    { theory: 0.95 },
  ],
  "a heavy tail with a known spread": [
    "mean",
    { theory: 5 / 3, resolution: 0.3, sdAtMost: 1.4908, draw: pareto },
    { theory: 5 / 3 + 0.3 },
    { theory: 5 / 3 - 0.3 },
  ],
  "a rare spike with a known spread": [
    "mean",
    { theory: 0.2, resolution: 0.2, sdAtMost: 2, draw: (rng) => rng.bernoulli(0.01) ? 20 : 0 },
    { theory: 0 },
    { theory: 0.4 },
  ],
  "frequencies": [
    "frequencies",
    { theory: [0.5, 0.3, 0.2], resolution: 0.1, firstLook: 250, draw: pick(0.5, 0.3, 0.2) },
    { draw: pick(0.4, 0.35, 0.25) },
    { draw: pick(0.5, 0.4, 0.1) },
  ],
  "frequencies with a rare outcome": [
    "frequencies",
    { theory: [0.899, 0.1, 0.001], resolution: 0.1, firstLook: 250, draw: pick(0.899, 0.1, 0.001) },
    { draw: pick(0.799, 0.1, 0.101) },
    { draw: pick(0.999, 0, 0.001) },
  ],
  "frequencies at the edge of a tolerance": [
    "frequencies",
    { theory: [0.5, 0.5], tolerance: 0.1, resolution: 0.1, firstLook: 250, draw: pick(0.6, 0.4) },
    { draw: pick(0.7, 0.3) },
  ],
  "two samplers": [
    "sameDistribution",
    {
      resolution: 0.2,
      firstLook: 200,
      reference: (rng) => rng.uniform(),
      draw: (rng) => rng.uniform(),
    },
    { draw: (rng) => rng.uniform(0.2, 1.2) },
  ],
  "two samplers with ties": [
    "sameDistribution",
    {
      resolution: 0.2,
      firstLook: 200,
      reference: pick(0.3, 0.699, 0.001),
      draw: pick(0.3, 0.699, 0.001),
    },
    { draw: pick(0.5, 0.499, 0.001) },
  ],
  "two samplers of vectors": [
    "sameDistribution",
    { resolution: 0.4, firstLook: 60, reference: linked(0), draw: linked(0) },
    { draw: (rng) => [rng.uniform(0, 4), rng.uniform(1.6, 5.6)] },
  ],
  "independence": [
    "independent",
    { resolution: 0.3, draw: linked(0) },
    { draw: linked(0.4) },
  ],
  "independence with ties and a rare value": [
    "independent",
    { resolution: 0.2, draw: (rng) => [pick(0.5, 0.499, 0.001)(rng), rng.bernoulli()] },
    {
      draw(rng) {
        const x = pick(0.5, 0.499, 0.001)(rng);
        return [x, rng.bernoulli(x === 0 ? 0.7 : 0.3)];
      },
    },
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

Deno.test("both error rates hold for a chain with lag-one correlation 0.99", () => {
  const claimOf = (theory) => () => ({
    theory,
    resolution: 0.4,
    chain: true,
    draw: normalChain(0.99),
  });
  const alarms = count("failed", "mean", claimOf(0), "chain");
  const misses = count("confirmed", "mean", claimOf(0.4), "chain");
  assert.ok(alarms <= MOST_ERRORS && misses <= MOST_ERRORS, `${alarms} alarms, ${misses} misses`);
});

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
    decide("distribution", { cdf: law.cdf, resolution: 0.02, draw }, context).verdict;
  assert.equal(verdict(normal(), (rng) => rng.normal()), "confirmed");
  assert.equal(verdict(normal(), (rng) => rng.uniform(-Math.sqrt(3), Math.sqrt(3))), "refuted");
  assert.equal(verdict(chiSquare(2), (rng) => rng.normal(2, 2)), "refuted");
  assert.equal(verdict(beta(1, 1), (rng) => rng.normal(0.5, Math.sqrt(1 / 12))), "refuted");
});
