import { refuse } from "../arguments.ts";
import type { Dataset } from "../datasets/dataset.ts";
import type { Loss, Model } from "./learner.ts";

/** The average loss of a model on a data set: its training or test error. */
export function meanLoss(model: Model, { data, loss }: { data: Dataset; loss: Loss }): number {
  const predictions = model.predict(data.x);
  if (predictions.length !== data.y.length) {
    refuse("score a model", "predictions.length", `${data.y.length}`, predictions.length);
  }
  let total = 0;
  for (let i = 0; i < predictions.length; i++) total += loss(predictions[i], data.y[i]);
  return total / predictions.length;
}
