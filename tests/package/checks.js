// What a user of another test runner would write. scripts/check_package.sh runs it under each.
import assert from "node:assert/strict";
import { env } from "node:process";
import { assertNumericSnapshot, kFold, run, spec } from "@assay/assay";
import { claim, normal, Random } from "@assay/assay/claims";

/** Set FAULT to the name of a check, and that one must fail. */
const fault = (name, size) => env.FAULT === name ? size : 0;

export const checks = {
  probability() {
    claim.probability("A die shows six one time in six", {
      theory: 1 / 6 + fault("probability", 0.02),
      resolution: 0.02,
      trial: (rng) => rng.integer(6) === 5,
    });
  },

  distribution() {
    claim.distribution("The draws are normal", {
      cdf: normal(fault("distribution", 0.2), 1).cdf,
      resolution: 0.05,
      draw: (rng) => rng.normal(),
    });
  },

  async awaited() {
    await claim.async.probability("A slow coin is fair", {
      theory: 0.5 + fault("awaited", 0.1),
      resolution: 0.1,
      trial: (rng) => Promise.resolve(rng.bernoulli()),
    });
  },

  root() {
    const coin = spec({ url: "file:///specs/coin.test.js" }, { title: "A coin" }, (page) => {
      page.part("a", "A", () => page.claim.equals("One", { actual: 1, theory: 1 }));
    });
    assert.equal(run(coin).parts[0].blocks[0].verdict, "confirmed");
    assert.equal(typeof kFold, "function");
    assert.equal(new Random(1).uniform(), new Random(1).uniform());
  },

  async snapshot(test) {
    const slope = Math.SQRT2 + fault("snapshot", 0.01);
    // Once it is stored, the keys change places and a number moves by an ulp.
    const value = env.STORE ? { slope, n: 2 ** 50 + 1 } : { n: 2 ** 50 + 1.25, slope };
    await assertNumericSnapshot(test, value);
  },
};
