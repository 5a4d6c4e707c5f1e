import type { Job } from "../job.ts";
import { biasVarianceJob } from "./bias_variance.ts";
import { bootstrapJob } from "./bootstrap.ts";
import { hingeJob } from "./hinge.ts";
import { mccvJob } from "./mccv.ts";
import { separatorJob } from "./separator.ts";
import { svmCvJob } from "./svm_cv.ts";

/** Every job, in the order of the table. */
export const JOBS: readonly Job[] = [
  biasVarianceJob,
  mccvJob,
  bootstrapJob,
  hingeJob,
  separatorJob,
  svmCvJob,
];
