import { chebyshevFeatures, hingeMinimiser, readPopulation } from "@assay/assay";
import assert from "node:assert/strict";
import { referenceFile, referenceTest } from "./reference_data.ts";

// The least mean hinge loss at degrees 1, 2, 3, 5 and 8, from HiGHS.
const LEAST = {
  all: [0.421315, 0.417529, 0.318514, 0.270911, 0.244281],
  100: [0.37376, 0.341605, 0.279732, 0, 0],
  350: [0.466451, 0.452598, 0.365344, 0.296985, 0.235393],
};

referenceTest("prob2_layout: least hinge losses of the population and both samples", () => {
  const population = readPopulation(referenceFile("prob2_layout.mat"));
  for (const [name, losses] of Object.entries(LEAST)) {
    const { x, y } = name === "all" ? population : population.samples.get(Number(name));
    [1, 2, 3, 5, 8].forEach((degree, k) => {
      const { loss } = hingeMinimiser().fit({ x: chebyshevFeatures(x, degree), y });
      assert.ok(Math.abs(loss - losses[k]) < 1e-6, `${name}, degree ${degree}: ${loss}`);
    });
  }
});
