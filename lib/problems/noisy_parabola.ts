import { refuse, requireInteger, requireNonNegative } from "../arguments.ts";
import type { Dataset } from "../datasets/dataset.ts";
import { type LinearFit, linearFit } from "../learners/regression/least_squares.ts";
import type { Random } from "../random/random.ts";

/** A regression problem that no straight line solves, but on which any line's risk is known. */
export interface NoisyParabola {
  /** The line of least risk, x - 1/6. */
  readonly bestLine: LinearFit;
  /** Its risk: 1/180 plus the noise variance. */
  readonly leastRisk: number;
  /** The variance of its squared loss on one example. */
  readonly lossVariance: number;
  /** The limit of n times the expected excess risk of least squares on n examples. */
  readonly excessRate: number;
  /** Independent examples. */
  draw(rng: Random, rows: number): Dataset;
  /** A line's expected squared loss. */
  risk(line: Pick<LinearFit, "intercept" | "slopes">): number;
}

/** x is uniform on [0, 1], and y is x² plus normal noise with the given standard deviation. */
export function noisyParabola(noiseSd: number): NoisyParabola {
  requireNonNegative("make a noisy parabola", "noiseSd", noiseSd);
  const noise = noiseSd * noiseSd, leastRisk = 1 / 180 + noise;
  return {
    bestLine: linearFit(-1 / 6, Float64Array.of(1), 2),
    leastRisk,
    lossVariance: 1 / 15120 + 6 * noise / 180 + 3 * noise * noise - leastRisk * leastRisk,
    excessRate: 2 * noise + 1 / 70,
    draw(rng, rows) {
      requireInteger("draw a noisy parabola", "rows", rows, 1);
      const x = new Float64Array(rows), y = new Float64Array(rows);
      for (let i = 0; i < rows; i++) y[i] = rng.normal((x[i] = rng.uniform()) * x[i], noiseSd);
      return { x: { rows, columns: 1, data: x }, y };
    },
    risk({ intercept, slopes }) {
      if (slopes.length !== 1) refuse("find a line's risk", "slopes.length", "1", slopes.length);
      const tilt = slopes[0] - 1, shift = slopes[0] / 2 + intercept - 1 / 3;
      return leastRisk + tilt * tilt / 12 + shift * shift;
    },
  };
}
