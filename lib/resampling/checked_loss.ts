import { requireFinite } from "../arguments.ts";
import type { Loss } from "../learners/learner.ts";

/** The loss of a prediction. NaN is refused first: a 0-1 loss would make it a plausible error. */
export function checkedLoss(loss: Loss, prediction: number, target: number): number {
  if (Number.isNaN(prediction)) requireFinite("score a model", "prediction", prediction);
  return loss(prediction, target);
}
