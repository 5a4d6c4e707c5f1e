import { refuse, requireInteger } from "../arguments.ts";
import type { TwoClassDataset } from "../datasets/read_dataset.ts";
import type { Model } from "../learners/learner.ts";
import { type Matrix, requireMatrix } from "../linalg/matrix.ts";
import { Random } from "../random/random.ts";

/** A law of labelled points whose best rule is known. */
export interface StandIn {
  /** The rule that no other beats. */
  readonly bayesRule: Model;
  /** How often that rule errs. */
  readonly bayesError: number;
  /** Independent examples: 2,000 by default, as in the course's files. */
  draw(rng: Random, rows?: number): TwoClassDataset;
}

/** Frequencies are in radians per unit, set so that a Gaussian SVM errs as on the originals. */
const DESIGNS = {
  artificial: { waves: 16, lowest: 6, highest: 42, noise: 0.01 },
  dataset2: { waves: 16, lowest: 6, highest: 42, noise: 0.02 },
};

/**
 * A generated stand-in for one of the two data sets of CMU 10-701 (2013), homework 3. Points are
 * uniform in the unit square. The sign of a fixed sum of plane waves cuts it into patches of the
 * two classes, and each label is then flipped with a small probability: the Bayes error.
 *
 * @example
 * ```ts
 * import { meanLoss, Random, standIn, zeroOneLoss } from "@assay/assay";
 *
 * const law = standIn("artificial");
 * const data = law.draw(new Random(1));
 * console.log(meanLoss(law.bayesRule, { data, loss: zeroOneLoss }), law.bayesError);
 * ```
 */
export function standIn(name: "artificial" | "dataset2"): StandIn {
  if (!Object.hasOwn(DESIGNS, name)) {
    refuse("make a stand-in", "name", `"artificial" or "dataset2"`, name);
  }
  const { waves: count, lowest, highest, noise } = DESIGNS[name];
  const layout = new Random(name);
  const waves = Array.from({ length: count }, (_, k) => {
    const frequency = lowest + (highest - lowest) * k / (count - 1);
    const direction = layout.uniform(0, Math.PI);
    return {
      across: frequency * Math.cos(direction),
      up: frequency * Math.sin(direction),
      phase: layout.uniform(0, 2 * Math.PI),
      height: 1 / Math.sqrt(frequency),
    };
  });

  function predict(x: Matrix): Float64Array {
    requireMatrix("apply the Bayes rule", x, 2);
    const { rows, data } = x, scores = new Float64Array(rows);
    for (const { across, up, phase, height } of waves) {
      for (let i = 0; i < rows; i++) {
        scores[i] += height * Math.sin(across * data[2 * i] + up * data[2 * i + 1] + phase);
      }
    }
    return scores;
  }

  function draw(rng: Random, rows = 2000): TwoClassDataset {
    requireInteger("draw a stand-in", "rows", rows, 1);
    const x = { rows, columns: 2, data: rng.sample(2 * rows, () => rng.uniform()) };
    const y = predict(x).map((score) => (score > 0 ? 1 : -1) * (rng.bernoulli(noise) ? -1 : 1));
    return { x, y, featureNames: ["x1", "x2"], labelName: "label", classNames: ["0", "1"] };
  }

  return { bayesRule: { predict }, bayesError: noise, draw };
}
