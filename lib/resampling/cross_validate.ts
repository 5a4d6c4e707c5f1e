import { refuse, requireAllFinite, requireInteger } from "../arguments.ts";
import { type Dataset, requireDataset } from "../datasets/dataset.ts";
import type { Learner, Loss } from "../learners/learner.ts";
import { checkedLoss } from "../learners/losses.ts";
import { heldOutCheck, refitterFor } from "../learners/refitter.ts";
import { mean } from "../statistics/summaries.ts";
import type { Splits } from "./splits.ts";

/** What to cross-validate on. */
export interface CrossValidationOptions {
  /** The examples. */
  readonly data: Dataset;
  /** Which rows each fit must do without. */
  readonly splits: Splits;
  /** The price of a prediction. */
  readonly loss: Loss;
  /** Also scores each fit on its own training rows, which costs a prediction for every row. */
  readonly trainingError?: boolean;
}

/**
 * The outcome of cross-validation. It has no standard error: the splits share their data, so the
 * spread of their errors does not measure the uncertainty of the average.
 */
export interface CrossValidation {
  /** The average of `splitErrors`, in which every split counts alike. */
  readonly error: number;
  /** The mean loss on the held-out rows of each split. */
  readonly splitErrors: Float64Array;
  /** The average of `splitTrainingErrors`, if asked for. */
  readonly trainingError?: number;
  /** The mean loss on the training rows of each split, if asked for. */
  readonly splitTrainingErrors?: Float64Array;
}

/**
 * Fits the learner without each split's held-out rows, and scores it on them. For independent rows
 * the error is unbiased for the expected risk at the splits' training size.
 *
 * @example
 * ```ts
 * import { crossValidate, dataset, leaveOneOut, mean, squaredLoss } from "@assay/assay";
 * import type { Learner } from "@assay/assay";
 *
 * const average: Learner = {
 *   fit: ({ y }) => ({ predict: (x) => new Float64Array(x.rows).fill(mean(y)) }),
 * };
 * const data = dataset([0, 1, 2], [1, 2, 3]);
 * const { error } = crossValidate(average, { data, splits: leaveOneOut(3), loss: squaredLoss });
 * console.log(error); // 1.5
 * ```
 */
export function crossValidate(learner: Learner, options: CrossValidationOptions): CrossValidation {
  const { data, splits, loss, trainingError = false } = options, { y } = data, rows = y.length;
  const action = "cross-validate";
  requireDataset(action, data);
  if (splits.rows !== rows) refuse(action, "splits.rows", `${rows}, as in the data`, splits.rows);

  const refitter = refitterFor(learner, data), predictions = new Float64Array(rows);
  const splitErrors = new Float64Array(splits.count).fill(NaN);
  const summarise = () => {
    requireAllFinite(action, "splitErrors", splitErrors);
    return { error: mean(splitErrors), splitErrors };
  };

  if (refitter.predictHeldOut && !trainingError) {
    splits.forEach((heldOut, split) => {
      refitter.predictHeldOut!(heldOut, predictions);
      let total = 0;
      for (let k = 0; k < heldOut.length; k++) {
        total += checkedLoss(loss, predictions[k], y[heldOut[k]]);
      }
      splitErrors[split] = total / heldOut.length;
    }, { lend: true });
    return summarise();
  }

  const counts = new Float64Array(rows), splitTrainingErrors = new Float64Array(splits.count);
  const requireHeldOut = heldOutCheck(action, rows);
  splits.forEach((heldOut, split) => {
    requireHeldOut(heldOut);
    counts.fill(1);
    for (const row of heldOut) counts[row] = 0;
    refitter.refit(counts, predictions);
    let tested = 0, trained = 0;
    for (let row = 0; row < rows; row++) {
      if (counts[row] === 0) tested += checkedLoss(loss, predictions[row], y[row]);
      else trained += checkedLoss(loss, predictions[row], y[row]);
    }
    splitErrors[split] = tested / heldOut.length;
    splitTrainingErrors[split] = trained / (rows - heldOut.length);
  });
  if (!trainingError) return summarise();
  return { ...summarise(), trainingError: mean(splitTrainingErrors), splitTrainingErrors };
}

/** How to judge the candidates of a grid. All of them meet the same splits. */
export interface GridOptions<Candidate> extends CrossValidationOptions {
  /** The learner that a candidate stands for. */
  readonly learner: (candidate: Candidate) => Learner;
}

/** The winner of a grid, and how every candidate fared. */
export interface GridSelection<Candidate> {
  /** The candidate with the least error. */
  readonly best: Candidate;
  /** Its error. This is optimistic, because the same figure chose it. */
  readonly error: number;
  /** Each candidate's cross-validation, in the order given. */
  readonly scores: readonly (CrossValidation & { readonly candidate: Candidate })[];
}

/** Equal error counts, summed in another order, differ in their last bits. */
const TIE = 1e-10;

/**
 * Cross-validates every candidate and picks the one with the least error. Errors that agree to ten
 * digits are tied, and the earliest candidate wins a tie: list the simplest first.
 */
export function selectByGrid<Candidate>(
  candidates: readonly Candidate[],
  options: GridOptions<Candidate>,
): GridSelection<Candidate> {
  requireInteger("select from a grid", "candidates.length", candidates.length, 1);
  const scores = candidates.map((candidate) => ({
    candidate,
    ...crossValidate(options.learner(candidate), options),
  }));
  const least = scores.reduce((low, { error }) => Math.min(low, error), Infinity);
  const { candidate, error } = scores.find(({ error }) => error - least <= TIE * Math.abs(least))!;
  return { best: candidate, error, scores };
}
