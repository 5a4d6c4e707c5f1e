import type { Dataset } from "../../datasets/dataset.ts";
import { dot } from "../../linalg/products.ts";
import { sum } from "../../statistics/summaries.ts";
import type { Learner } from "../learner.ts";
import { logisticLoss, meanLoss } from "../losses.ts";
import {
  giveUp,
  type LinearClassifier,
  linearClassifier,
  type LinearClassifierOptions,
  requireLabelled,
} from "./linear_classifier.ts";
import { separate } from "./maximum_margin.ts";
import { NewtonSystem, signedRows } from "./newton_system.ts";

/** A linear classifier whose scores are log-odds. */
export interface LogisticFit extends LinearClassifier {
  /** Its mean logistic loss on the training data. */
  readonly loss: number;
  /**
   * Only with `none` does a minimiser exist. With `complete` a hyperplane separates the classes,
   * and with `partial` one does so but for rows that lie on it. The loss then falls for ever as
   * the weights grow, and the fit is a point where it is within 1e-9 of its infimum.
   */
  readonly separation: "none" | "partial" | "complete";
}

const ACTION = "minimise the logistic loss";
const MOST_ROUNDS = 200, STALE = 0.03;
/** At this margin a row's loss is below 1e-10. */
const SURE = 24;

/**
 * Minimises the mean logistic loss with no penalty, by Newton's method, to within 1e-9. It detects
 * separable data, where no minimiser exists, and returns a multiple of the maximum-margin
 * separator. It takes up to 1,000 features, which may repeat one another.
 *
 * @example
 * ```ts
 * import { dataset, logisticRegression } from "@assay/assay";
 *
 * const learner = logisticRegression();
 * console.log(learner.fit(dataset([0, 1, 2, 3], [-1, 1, -1, 1])).weights[0]); // 0.908
 * console.log(learner.fit(dataset([0, 1, 2, 3], [-1, -1, 1, 1])).separation); // "complete"
 * ```
 */
export function logisticRegression(
  { intercept = true }: LinearClassifierOptions = {},
): Learner<LogisticFit> {
  function fit(data: Dataset): LogisticFit {
    requireLabelled(ACTION, data);
    const { model, separation } = descend(data, intercept);
    return { ...model, loss: meanLoss(model, { data, loss: logisticLoss }), separation };
  }
  return { fit };
}

function descend(
  data: Dataset,
  hasIntercept: boolean,
): { model: LinearClassifier; separation: LogisticFit["separation"] } {
  const { rows, gram, classifier } = signedRows(data, hasIntercept);
  const system = new NewtonSystem(rows), { weights, pulls, step, change } = system;
  const coefficients = new Float64Array(rows.columns), margins = new Float64Array(rows.rows);
  // A row's weight changes no faster than its margin, so a factor serves until those have moved.
  let drift = Infinity, error = Infinity;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (margins.every((margin) => margin > 0.5)) {
      const separator = separate(data, hasIntercept) ?? giveUp(ACTION);
      const stretched = separator.weights.map((weight) => SURE * weight);
      const model = linearClassifier(stretched, SURE * separator.intercept);
      return { model, separation: "complete" };
    }
    for (let i = 0; i < margins.length; i++) {
      const odds = Math.exp(-Math.abs(margins[i])), larger = 1 / (1 + odds);
      pulls[i] = margins[i] > 0 ? odds * larger : larger;
      weights[i] = odds * larger * larger;
    }
    // A fit that takes long is badly conditioned, and needs every digit.
    const isExact = round >= 12;
    if (drift > STALE || isExact) {
      const known = round === 0 && gram && { ...gram, data: gram.data.map((entry) => entry / 4) };
      if (!system.factor(known || undefined)) break;
      drift = 0;
    }
    system.solve();
    let largest = 0;
    for (let i = 0; i < change.length; i++) largest = Math.max(largest, Math.abs(change[i]));
    // For the same reason, a step that moves no margin by more than 1 always lowers the loss.
    const fall = dot(pulls, change),
      length = largest <= 1 ? 1 : stepLength(margins, change, fall, round === 0);
    step.forEach((entry, j) => coefficients[j] += length * entry);
    for (let i = 0; i < change.length; i++) margins[i] += length * change[i];
    drift += length * largest;
    if (!(fall < 1e-10 * rows.rows)) continue;
    // Near a minimiser the steps vanish. On the way to infinity they go on lifting some margins
    // by about 1, and lower none.
    const moves = (entry: number, i: number): boolean =>
      Math.abs(entry) > 1e-6 * (1 + Math.abs(margins[i]));
    // A step leaves an error of at most its own size times the drift.
    error = change.some(moves) ? Infinity : Math.min(error, largest) * Math.min(drift, STALE);
    if (error < (isExact ? Infinity : 1e-12)) {
      return { model: classifier(coefficients), separation: "none" };
    }
    if (change.every((entry) => entry > -1e-10) && change.some((entry) => entry > 0.5)) {
      return { model: classifier(coefficients), separation: "partial" };
    }
  }
  return giveUp(ACTION);
}

/** Halves a step until the loss falls by a fair part of what its slope promises. */
function stepLength(
  margins: Float64Array,
  change: Float64Array,
  fall: number,
  isFirst: boolean,
): number {
  function lossAt(length: number): number {
    const losses = new Float64Array(margins.length);
    for (let i = 0; i < losses.length; i++) {
      losses[i] = logisticLoss(margins[i] + length * change[i], 1);
    }
    return sum(losses);
  }
  const allowed = lossAt(0) * (1 + 1e-12);
  let length = 1, loss = lossAt(1);
  while (length > 1e-12 && !(loss <= allowed - length * fall / 10)) loss = lossAt(length /= 2);
  // From zero, where the loss curves most, Newton's step is always too short.
  while (isFirst && length < 4 && loss > (loss = lossAt(1.2 * length))) length *= 1.2;
  return length;
}
