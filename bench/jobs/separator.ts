import { drawCorners, labelBySide, maximumMargin, meanLoss, sum, zeroOneLoss } from "@assay/assay";
import type { Job } from "../job.ts";

/**
 * Separates 20 samples of corners of the cube. The value is the number of training errors left.
 * The peer may stop at any separator, where we go on to the one of widest margin.
 */
export const separatorJob: Job = {
  name: "separator",
  shape: ({ scale, features = 50 }) => ({ rows: Math.max(1, Math.round(1000 * scale)), features }),
  agreement: 0,
  run({ rng, rows, features: dimension }) {
    return sum(rng.sample(20, () => {
      const normal = rng.sample(dimension, () => rng.normal());
      const data = labelBySide(drawCorners(rng, { rows, dimension }), normal);
      const separator = maximumMargin({ intercept: false }).fit(data);
      return rows * meanLoss(separator, { data, loss: zeroOneLoss });
    }));
  },
};
