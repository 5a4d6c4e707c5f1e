import type { Task } from "../../mod.ts";
import biasVariance from "./bias_variance.ts";
import crossValidate from "./cross_validate.ts";
import folds from "./folds.ts";
import holdoutSize from "./holdout_size.ts";
import kernelRegression from "./kernel_regression.ts";
import point632 from "./point632.ts";
import resample from "./resample.ts";
import ridge from "./ridge.ts";

/** The tasks that `assay check` knows by name. */
export const TASKS: readonly Task[] = [
  ridge,
  kernelRegression,
  holdoutSize,
  folds,
  crossValidate,
  resample,
  point632,
  biasVariance,
];
