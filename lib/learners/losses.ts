import { refuse, requireAllFinite, requireFinite, requireInteger } from "../arguments.ts";
import type { Dataset } from "../datasets/dataset.ts";
import type { Loss, Model } from "./learner.ts";
import { predictEveryRow } from "./refitter.ts";

/** The squared difference between a prediction and its target. */
export function squaredLoss(prediction: number, target: number): number {
  return (prediction - target) * (prediction - target);
}

/** 1 unless the score has the sign of the label (-1 or +1). A score of zero is an error. */
export function zeroOneLoss(score: number, label: number): number {
  return Number.isNaN(score) ? NaN : marginOf(score, label) > 0 ? 0 : 1;
}

/** How far the margin, score times label, falls short of 1. */
export function hingeLoss(score: number, label: number): number {
  return Math.max(0, 1 - marginOf(score, label));
}

/** ln(1 + exp(-margin)), without overflow at any margin. */
export function logisticLoss(score: number, label: number): number {
  const margin = marginOf(score, label);
  return Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)));
}

/** A label of 0 would make every score wrong, and the error look plausible. */
function marginOf(score: number, label: number): number {
  if (!label) refuse("score a classifier", "label", "-1 or +1", label);
  return score * label;
}

/** The average loss of a model on a data set: its training or test error. */
export function meanLoss(model: Model, { data, loss }: { data: Dataset; loss: Loss }): number {
  const action = "score a model", { rows } = data.x;
  requireInteger(action, "x.rows", rows, 1);
  if (data.y.length !== rows) refuse(action, "y.length", `${rows}, one a row`, data.y.length);
  requireAllFinite(action, "y", data.y);
  const predictions = predictEveryRow(model, data.x);
  let total = 0;
  for (let i = 0; i < predictions.length; i++) {
    total += checkedLoss(loss, predictions[i], data.y[i]);
  }
  return total / predictions.length;
}

/** The loss of a prediction. NaN is refused first: a comparison would make it a plausible error. */
export function checkedLoss(loss: Loss, prediction: number, target: number): number {
  if (Number.isNaN(prediction)) requireFinite("score a model", "prediction", prediction);
  return loss(prediction, target);
}
