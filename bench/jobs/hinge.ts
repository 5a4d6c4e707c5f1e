import { chebyshevFeatures, hingeMinimiser, range, standIn } from "@assay/assay";
import type { Job } from "../job.ts";

/** The least hinge loss of polynomials of degrees 1 to 10 in the plane. The value is the last. */
export const hingeJob: Job = {
  name: "hinge",
  shape: ({ scale }) => ({ rows: Math.max(10, Math.round(2000 * scale)), features: 2 }),
  input: { file: "dataset2.csv", standIn: (rng, { rows }) => standIn("dataset2").draw(rng, rows) },
  agreement: 1e-6,
  run({ data }) {
    const { x, y } = data!, points = { ...x, data: x.data.map((entry) => 2 * entry - 1) };
    const fits = range(1, 10).map((degree) =>
      hingeMinimiser().fit({ x: chebyshevFeatures(points, degree), y })
    );
    return fits.at(-1)!.loss;
  },
};
