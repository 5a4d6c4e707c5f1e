// Kinds of bug that random libraries have shipped. Each fails one natural claim whose message
// shows the cause, and its mended form passes the same claim.
import assert from "node:assert/strict";
import { binomial, claim, gamma, normal, poisson, uniform } from "../../claims.ts";

const evenly = (outcomes) => new Map(outcomes.map((outcome) => [outcome, 1 / outcomes.length]));
const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const orders = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((first) =>
      orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest])
    );

function shuffleWith(partnerOf) {
  return (rng) => {
    const cards = upTo(4);
    for (let i = 0; i < 4; i++) {
      const j = partnerOf(rng, i);
      [cards[i], cards[j]] = [cards[j], cards[i]];
    }
    return cards;
  };
}
const fairShuffle = shuffleWith((rng, i) => rng.integer(i + 1));
const everyOrder = ["frequencies", { theory: evenly(orders(upTo(4))), resolution: 0.02 }];

function boxMuller(rng) {
  const radius = Math.sqrt(-2 * Math.log(1 - rng.uniform())), angle = 2 * Math.PI * rng.uniform();
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
}
const onCircle = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];
function inDisc(rng) {
  const point = [rng.uniform(-1, 1), rng.uniform(-1, 1)];
  return Math.hypot(...point) < 1 ? point : inDisc(rng);
}
function byteBelow(rng, limit) {
  const byte = rng.integer(256);
  return byte < limit ? byte : byteBelow(rng, limit);
}

const BUGS = {
  "the naive shuffle swaps with any card": {
    claim: everyOrder,
    wrong: shuffleWith((rng) => rng.integer(4)),
    mended: fairShuffle,
    shows: /most over: 1,0,3,2 \([56]\.?\d*% observed, 4\.17% expected\).*Most under: 3,/,
  },
  "a shuffle never leaves a card in place": {
    claim: everyOrder,
    wrong: shuffleWith((rng, i) => i && rng.integer(i)),
    mended: fairShuffle,
    shows: /Most under: 0,1,2,3 \(0% observed/,
  },
  "a byte modulo 100 favours the first 56 values": {
    claim: ["frequencies", { theory: evenly(upTo(100)), resolution: 0.05 }],
    wrong: (rng) => rng.integer(256) % 100,
    mended: (rng) => byteBelow(rng, 200) % 100,
    shows: /most over: ([0-4]?\d|5[0-5]) .*Most under: (5[6-9]|[6-9]\d) /,
  },
  "a rounded die halves the chances of its ends": {
    claim: ["frequencies", { theory: evenly([1, 2, 3, 4, 5, 6]), resolution: 0.02 }],
    wrong: (rng) => Math.round(rng.uniform(1, 6)),
    mended: (rng) => Math.floor(rng.uniform(1, 7)),
    shows: /Most under: [16] \(.*?\); [16] \(/,
  },
  "an index can fall one past the end": {
    claim: ["frequencies", { theory: evenly(["a", "b", "c"]), resolution: 0.02 }],
    wrong: (rng) => "abcd"[rng.bernoulli(1e-3) ? 3 : rng.integer(3)],
    mended: (rng) => "abcd"[rng.integer(3)],
    shows: /is d, which has chance 0/,
  },
  "the second normal of a pair is the first with a random sign": {
    claim: ["independent", { resolution: 0.05 }],
    wrong(rng) {
      const [x] = boxMuller(rng);
      return [x, rng.sign() * x];
    },
    mended: boxMuller,
    shows: /most over: .*x.* with .*y.* \([67]\.?\d*% observed.*Most under: .* \(0% observed/,
  },
  "a binomial is drawn as a Poisson": {
    claim: ["distribution", { cdf: binomial(40, 0.2).cdf, resolution: 0.01 }],
    wrong: poisson(8).draw,
    mended: binomial(40, 0.2).draw,
    shows: /largest at X = \d+: P\(X [<≤] \d+\) is [\d.]+% observed and [\d.]+% expected/,
  },
  "a normal takes its variance for its standard deviation": {
    claim: ["variance", { theory: 4, resolution: 0.5, rivals: { "the variance squared": 16 } }],
    wrong: (rng) => rng.normal(0, 4),
    mended: (rng) => rng.normal(0, Math.sqrt(4)),
    shows: /the draws fit the variance squared/,
  },
  "an exponential takes its rate for its scale": {
    claim: ["mean", { theory: 0.5, resolution: 0.05, sdAtMost: 2, rivals: { "the rate": 2 } }],
    wrong: (rng) => -2 * Math.log(1 - rng.uniform()),
    mended: (rng) => -Math.log(1 - rng.uniform()) / 2,
    shows: /the draws fit the rate/,
  },
  "a point in a disc has a uniform radius": {
    claim: ["sameDistribution", { reference: inDisc, resolution: 0.03 }],
    wrong: (rng) => onCircle(rng.uniform(), rng.uniform(0, 2 * Math.PI)),
    mended: (rng) => onCircle(Math.sqrt(rng.uniform()), rng.uniform(0, 2 * Math.PI)),
    shows: /gap is largest at .* observed and .* expected from the reference/,
  },
  "a truncated normal is clamped, not redrawn": {
    claim: ["distribution", { cdf: (x) => Math.max(0, 2 * normal().cdf(x) - 1), resolution: 0.02 }],
    wrong: (rng) => Math.max(0, rng.normal()),
    mended: (rng) => Math.abs(rng.normal()),
    shows: /(4[5-9]|5[0-5])\.?\d*% of the draws are exactly 0/,
  },
  "a gamma of shape below 1 forgets to shrink its draw": {
    claim: ["distribution", { cdf: gamma(0.5).cdf, resolution: 0.02 }],
    wrong: gamma(1.5).draw,
    mended: (rng) => gamma(1.5).draw(rng) * rng.uniform() ** 2,
    shows: /largest at X = 0\.\d+/,
  },
  "a cached draw is handed out twice": {
    claim: ["distribution", { cdf: uniform().cdf, resolution: 0.02 }],
    wrong: ((calls, cached) => (rng) => calls++ % 2 ? cached : cached = rng.uniform())(0),
    mended: (rng) => rng.uniform(),
    shows: /must be independent, but are correlated/,
  },
};

for (const [bug, { claim: [kind, options], wrong, mended, shows }] of Object.entries(BUGS)) {
  Deno.test(`a claim catches it when ${bug}`, () => {
    assert.throws(() => claim[kind](bug, { ...options, draw: wrong }), shows);
    claim[kind](bug, { ...options, draw: mended });
  });
}

Deno.test("a fair shuffle of four is confirmed to 0.02 within 300,000 draws", () => {
  let calls = 0;
  claim.frequencies("Fair", { ...everyOrder[1], draw: (rng) => (calls++, fairShuffle(rng)) });
  assert.ok(calls <= 300_000, `${calls} draws`);
});

Deno.test("a gap of 0.08 is refuted within 20,000 draws, at a resolution of 0.005", () => {
  let calls = 0;
  const draw = (rng) => (calls++, rng.normal(0.2));
  const options = { cdf: normal().cdf, resolution: 0.005, draw };
  assert.throws(() => claim.distribution("Gap", options), /REFUTED/);
  assert.ok(calls <= 20_000, `${calls} draws`);
});
