import assert from "node:assert/strict";
import { Random } from "../../lib/random/random.ts";
import { mean } from "../../lib/statistics/summaries.ts";
import { decide } from "../../tests/support/decide.ts";

// What tfp.distributions' min_num_samples_for_dkwm_mean_test asks for to resolve 0.01 on [0, 1].
const DKWM_DRAWS = 290_174;

function averageDraws(theory, draw) {
  return mean(new Random("frugality").sample(500, (rng) => {
    const check = decide("mean", { theory, resolution: 0.01, range: [0, 1], draw }, {
      rng,
      alpha: 1e-6,
      shift: 0,
    });
    assert.equal(check.verdict, "confirmed");
    return check.draws;
  }));
}

Deno.test("a fair coin takes under a third of the DKWM bound's draws", () => {
  const draws = averageDraws(0.5, (rng) => rng.bits() & 1);
  assert.ok(draws <= DKWM_DRAWS / 3, `${draws} draws`);
});

Deno.test("Beta(2, 8) takes under a thirtieth", () => {
  // The second smallest of nine uniforms.
  const draws = averageDraws(0.2, (rng) => 1 - rng.uniform() ** (1 / 9) * rng.uniform() ** (1 / 8));
  assert.ok(draws <= DKWM_DRAWS / 30, `${draws} draws`);
});
