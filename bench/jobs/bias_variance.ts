import { biasVarianceByDegree, dataset, linspace } from "@assay/assay";
import type { Job } from "../job.ts";

const cubic = (x: number): number => ((3 - x) * x - 2) * x + 1;

/** Degrees 0 to 5 on 10,000 training sets, at 201 points. The value is the variance at degree 3. */
export const biasVarianceJob: Job = {
  name: "bias-variance",
  // With fewer points the variance is too heavy-tailed for two estimates to agree.
  shape: ({ scale }) => ({ rows: Math.max(20, Math.round(30 * scale)), features: 1 }),
  agreement: 0.1,
  run({ rng, rows }) {
    const grid = linspace(0, 2, { count: 201 });
    const noiseVariance = 0.1, noiseSd = Math.sqrt(noiseVariance);
    const x = new Float64Array(rows), y = new Float64Array(rows), sample = dataset(x, y);
    const byDegree = biasVarianceByDegree(5, {
      draw(rng) {
        for (let i = 0; i < rows; i++) y[i] = rng.normal(cubic(x[i] = rng.uniform(0, 2)), noiseSd);
        return sample;
      },
      truth: dataset(grid, grid.map(cubic)),
      noiseVariance,
      repeats: 10_000,
      rng,
    });
    return byDegree[3].average.variance.estimate;
  },
};
