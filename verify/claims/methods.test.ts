import assert from "node:assert/strict";
import { beta, binomial, claim, fc, normal, Random } from "../../claims.ts";
import { decide, normalChain, recordOf } from "../../tests/support/decide.ts";
import { describeFailure } from "./describe_failure.ts";

const seeded = (seed) => ({ rng: new Random(seed) });

/**
 * Each kind of claim about draws of mean 1/2 on [0, 1], wrong by `error`. Places go through `at`,
 * and lengths are multiplied by `unit`.
 */
function everyKind({ at, unit, back, error }) {
  const draw = (rng) => at(rng.uniform()), range = [at(0), at(1)], resolution = 0.05 * unit;
  const mean = { theory: at(0.5 + error), resolution, draw };
  const variance = { theory: (1 / 12 + error / 5) * unit ** 2, resolution: 0.01 * unit ** 2, draw };
  const pair = (rng) => ({
    a: at(rng.uniform(0, 0.8)),
    b: at(rng.uniform(0.2 - 2 * error, 1 - 2 * error) / 2 + 0.3),
  });
  return [
    ["mean", mean],
    ["mean", { ...mean, range }],
    ["mean", { ...mean, sdAtMost: 0.3 * unit }],
    ["mean", { ...mean, chain: true }],
    ["variance", variance],
    ["variance", { ...variance, range }],
    ["variance", { ...variance, chain: true }],
    ["quantile", { ...mean, level: 0.5 }],
    ["atMost", { bound: at(0.5 - error), resolution, draw }],
    ["atLeast", { bound: at(0.5 + error), resolution, draw, range }],
    ["below", { bound: at(0.6 - error), margin: resolution, draw, range }],
    ["above", { bound: at(0.4 + error), margin: resolution, draw }],
    ["ordering", { margin: resolution, draw: pair }],
    ["ordering", { margin: resolution, draw: pair, range }],
    ["distribution", {
      cdf: (x) => Math.min(1, Math.max(0, back(x) - error)),
      resolution: 0.1,
      draw,
    }],
    ["frequencies", {
      theory: new Map([[at(0), 0.5 + error], [at(1), 0.5 - error]]),
      resolution: 0.05,
      draw: (rng) => at(rng.integer(2)),
    }],
    ["sameDistribution", { draw, reference: (rng) => at(rng.uniform() + error), resolution: 0.1 }],
    ["sameDistribution", {
      draw: (rng) => [draw(rng), draw(rng)],
      reference: (rng) => [draw(rng), at(rng.uniform() + error)],
      resolution: 0.15,
    }],
    ["independent", {
      draw: (rng) => ((x) => [x, rng.bernoulli(error) ? x : draw(rng)])(draw(rng)),
      resolution: 0.1,
    }],
  ];
}

Deno.test("shifting and scaling the draws and the theory together changes no verdict", () => {
  const power = fc.integer({ min: -12, max: 12 });
  const moves = fc.tuple(power, power, fc.constantFrom(-1, 0, 1), fc.constantFrom(0, 0.2))
    // Doubles must still tell a few thousand values apart.
    .filter(([scale, shift]) => shift - scale <= 12);
  const examples = [[0, 12, 1], [-12, 0, -1], [12, 12, 0], [-12, -12, 0]]
    .flatMap((move) => [[[...move, 0]], [[...move, 0.2]]]);
  fc.assert(
    fc.property(moves, ([scale, shift, sign, error]) => {
      const unit = 10 ** scale, origin = sign * 10 ** shift;
      const at = (x) => origin + unit * x, back = (x) => (x - origin) / unit;
      for (const [kind, options] of everyKind({ at, unit, back, error })) {
        const { verdict } = decide(kind, options);
        assert.equal(verdict, error ? "refuted" : "confirmed", `${kind}: ${Object.keys(options)}`);
      }
    }),
    { seed: 1, numRuns: 30, examples },
  );
});

Deno.test("the power audit's shift is never confirmed, in any kind", () => {
  const same = (x) => x;
  for (const [kind, options] of everyKind({ at: same, back: same, unit: 1, error: 0 })) {
    if (decide(kind, options).relation !== "equals") continue;
    for (const shift of [-1, 1]) {
      assert.notEqual(decide(kind, options, { shift }).verdict, "confirmed", kind);
    }
  }
});

Deno.test("a constant is no normal law, however narrow", () => {
  for (const [centre, sd] of [[1e6, 0.1], [1e9, 1e-3], [0, 1e-12], [1, 1e-13]]) {
    const options = { cdf: normal(centre, sd).cdf, resolution: 0.05, draw: () => centre };
    assert.equal(decide("distribution", options).verdict, "refuted");
  }
});

Deno.test("a jump that rounding has moved is still a jump", () => {
  const law = binomial(100, 0.57), cdf = (x) => law.cdf(Math.floor(100 * x));
  claim.distribution("Shares", { cdf, resolution: 0.02, draw: (rng) => law.draw(rng) / 100 });
});

Deno.test("draws that pile up at an end get a verdict, which blames rounding if it can", () => {
  const law = beta(0.05, 0.05), options = { cdf: law.cdf, resolution: 0.01 };
  assert.equal(decide("distribution", { ...options, draw: law.draw }).verdict, "confirmed");
  const single = decide("distribution", { ...options, draw: (rng) => Math.fround(law.draw(rng)) });
  assert.match(single.reason, /rounding to 1 explains the gap/);
});

Deno.test("a large offset costs no digits, in the verdict or in the message", () => {
  const options = { resolution: 2e-5, draw: (rng) => rng.normal(1e9 + 0.003, 1e-3) };
  assert.equal(decide("mean", { ...options, theory: 1e9 + 0.003 }).verdict, "confirmed");
  assert.throws(
    () => claim.mean("Off", { ...options, theory: 1e9 + 0.004 }),
    /theory +1000000000\.004\n +estimate +1000000000\.00(29|30)/,
  );
  assert.throws(() => claim.mean("Fine", { ...options, theory: 1e16 }), /wider than the rounding/);
  assert.throws(
    () => claim.equals("Last", { actual: 1 + 1e-13, theory: 1, relative: 0 }),
    /computed +1\.0000000000001/,
  );
});

Deno.test("the variance of a sign is confirmed", () => {
  for (let seed = 0; seed < 50; seed++) {
    const options = { theory: 1, resolution: seed ? 0.05 : 1e-4, draw: (rng) => rng.sign() };
    assert.equal(decide("variance", options, seeded(seed)).verdict, "confirmed");
  }
});

Deno.test("a range or a spread keeps a rare spike from passing", () => {
  const draw = (rng) => rng.bernoulli(1e-5) ? 1000 : rng.uniform();
  for (let seed = 0; seed < 5; seed++) {
    const options = { theory: 1 / 12, resolution: 0.01, range: [0, 1000], maxDraws: 1e6, draw };
    const { verdict, guarantee } = decide("variance", options, seeded(seed));
    assert.deepEqual([verdict === "confirmed", guarantee], [false, "finite-sample"]);
    const mean = { theory: 0.5, resolution: 0.01, sdAtMost: 3.2, maxDraws: 2e5, draw };
    assert.notEqual(decide("mean", mean, seeded(seed)).verdict, "confirmed");
  }
  const { notes } = decide("mean", { theory: 0.5, resolution: 0.1, draw: (rng) => rng.uniform() });
  assert.match(notes[0], /missed an event rarer than 1 in 580/);
});

Deno.test("a range is enforced by every kind that takes one, and so is a spread", () => {
  const far = (rng) => 100 + rng.uniform(), range = [0, 1], sharp = { resolution: 0.01, range };
  const claims = {
    mean: { ...sharp, theory: 0.5, draw: far },
    variance: { ...sharp, theory: 1 / 12, draw: far },
    quantile: { ...sharp, level: 0.5, theory: 0.5, draw: far },
    distribution: { ...sharp, cdf: (x) => x - 100, draw: far },
    probability: { ...sharp, range: [0, 0.5], theory: 0.5, trial: (rng) => rng.bernoulli() },
    ordering: { range, margin: 0.1, draw: (rng) => ({ a: far(rng), b: far(rng) / 2 + 51 }) },
  };
  for (const [kind, options] of Object.entries(claims)) {
    assert.throws(() => decide(kind, options), /must be within \[0, /, kind);
    assert.throws(() => decide(kind, { ...options, chain: true }), /must be within \[0, /, kind);
  }
  const wide = { theory: 0, resolution: 0.05, sdAtMost: 1, draw: (rng) => rng.normal(0, 2) };
  assert.throws(() => decide("mean", wide), /"sdAtMost" allows .* 1, but .* about (1\.9|2)/);
});

Deno.test("a rival that equals the theory is dropped, with a note", () => {
  const options = { theory: 0.3, resolution: 0.05, trial: (rng) => rng.bernoulli(0.3) };
  const check = decide("probability", { ...options, rivals: { same: 0.1 + 0.2, other: 0.5 } });
  assert.deepEqual([check.verdict, check.rivals], ["confirmed", { other: 0.5 }]);
  assert.match(check.notes[0], /"same" equals the theory/);
  const erratum = recordOf((claim) =>
    claim.erratum.probability("Same", { ...options, printed: { theory: 0.3 } })
  );
  assert.deepEqual([erratum.verdict, erratum.checks.length], ["skipped", 2]);
});

Deno.test("frequencies take names, numbers and lists, and name the rival law that fits", () => {
  const coins = (rng) => [rng.integer(2), rng.integer(2)], resolution = 0.05;
  const quarters = { "0,0": 0.25, "0,1": 0.25, "1,0": 0.25, "1,1": 0.25 };
  claim.frequencies("Lists", { theory: quarters, resolution, draw: coins });
  claim.frequencies("Sorted", {
    theory: { heads: 0.5, tails: 0.5 },
    resolution,
    sample: Array.from({ length: 9000 }, (_, i) => i < 4500 ? "tails" : "heads"),
  });
  const heads = { resolution, draw: (rng) => rng.integer(2) + rng.integer(2) };
  const rivals = { "two coins": [0.25, 0.5, 0.25], "its mirror": [5 / 12, 1 / 6, 5 / 12] };
  const failed = recordOf((claim) =>
    claim.frequencies("Thirds", { ...heads, theory: [1 / 3, 1 / 3, 1 / 3], rivals })
  );
  assert.match(describeFailure(failed), /most over: 1 [^]*fit two coins/);
  assert.equal(decide("frequencies", { ...heads, theory: [1, 0, 0] }).draws < 20, true);
  assert.throws(() => decide("frequencies", { ...heads, theory: [0.33, 0.33, 0.33] }), /sum/);
  assert.throws(() => decide("frequencies", { ...heads, theory: 0.5 }), /chance of each outcome/);
});

Deno.test("two laws can be given as samples, and differ only off the axes", () => {
  const rng = new Random(1), normals = (n) => rng.sample(n, () => rng.normal());
  const resolution = 0.05, draw = (rng) => rng.normal();
  claim.sameDistribution("Samples", {
    draw: normals(40_000),
    reference: normals(30_000),
    resolution,
  });
  claim.sameDistribution("One", { draw, reference: normals(30_000).sort(), resolution });
  const few = decide("sameDistribution", { draw, reference: normals(100), resolution });
  assert.equal(few.verdict, "inconclusive");
  const reference = (rng) => [rng.normal(), 1e6 * rng.normal()];
  const mirrored = (rng) => ((x) => [x, 1e6 * x * rng.sign()])(rng.normal());
  const { reason } = decide("sameDistribution", { draw: mirrored, reference, resolution });
  assert.match(reason, /Z is .*X\[0\] [+-] .*X\[1\]/);
  assert.throws(() => decide("sameDistribution", { draw, reference, resolution }), /length/);
});

Deno.test("correlated draws stop every kind, which then takes them as a chain", () => {
  const beside = (draw) => (rng) => [draw(rng), rng.normal()];
  const kinds = {
    mean: (draw) => ({ theory: 0, resolution: 0.1, draw }),
    variance: (draw) => ({ theory: 1, resolution: 0.1, draw }),
    probability: (draw) => ({ theory: 0.5, resolution: 0.05, trial: (rng) => draw(rng) > 0 }),
    quantile: (draw) => ({ level: 0.5, theory: 0, resolution: 0.2, draw }),
    distribution: (draw) => ({ cdf: normal().cdf, resolution: 0.1, draw }),
    frequencies: (draw) => ({ theory: [0.5, 0.5], resolution: 0.1, draw: (r) => +(draw(r) > 0) }),
    sameDistribution: (draw) => ({ draw, reference: (rng) => rng.normal(), resolution: 0.1 }),
    independent: (draw) => ({ draw: beside(draw), resolution: 0.2 }),
    ordering: (draw) => ({ margin: 0.1, draw: (rng) => ({ a: draw(rng), b: 0.2 }) }),
  };
  for (const [kind, optionsOf] of Object.entries(kinds)) {
    for (const rho of [0.5, 0.99]) {
      assert.throws(() => decide(kind, optionsOf(normalChain(rho))), /"chain: true"/, kind);
      const { verdict, guarantee } = decide(kind, { ...optionsOf(normalChain(rho)), chain: true });
      assert.deepEqual([verdict, guarantee], ["confirmed", "asymptotic"], kind);
    }
  }
});

Deno.test("a Metropolis chain is confirmed from far away, and a wrong one refuted", () => {
  const metropolis = (power, x = 30) => (rng) => {
    const next = x + rng.uniform(-0.5, 0.5);
    return x = rng.bernoulli(Math.min(1, Math.exp(power * (x * x - next * next)))) ? next : x;
  };
  const options = { theory: 1, resolution: 0.2, chain: true };
  for (let seed = 0; seed < 10; seed++) {
    const verdictOf = (power) =>
      decide("variance", { ...options, draw: metropolis(power) }, seeded(seed)).verdict;
    assert.deepEqual([verdictOf(0.5), verdictOf(1)], ["confirmed", "refuted"]);
  }
  const sample = new Random(1).sample(400_000, metropolis(0.5, 0));
  assert.throws(() => decide("mean", { theory: 0, resolution: 0.2, sample }), /"chain: true"/);
  claim.mean("Stored", { theory: 0, resolution: 0.2, sample, chain: true });
  claim.distribution("Stored", { cdf: normal().cdf, resolution: 0.2, sample, chain: true });
  const stuck = { theory: 0, resolution: 0.1, chain: true, maxDraws: 1e5, draw: () => 0 };
  assert.equal(decide("mean", stuck).verdict, "inconclusive");
});
