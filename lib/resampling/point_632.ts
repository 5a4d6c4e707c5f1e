import type { Loss } from "../learners/learner.ts";
import { squaredLoss } from "../learners/losses.ts";
import { mean } from "../statistics/summaries.ts";

/** About 1 - 1/e: the share of the rows that a bootstrap sample contains. */
const IN_BAG = 0.632;

/** Efron's blend of an error that is too low with one that is too high. */
export function point632(trainingError: number, outOfBagError: number): number {
  return (1 - IN_BAG) * trainingError + IN_BAG * outOfBagError;
}

/** Efron and Tibshirani's .632+, which trusts the training error less the more the fit overfits. */
export function point632Plus(training: number, outOfBag: number, noInformation: number): number {
  const gap = Math.min(outOfBag, noInformation) - training;
  // The cap and the sign test keep this rate in [0, 1], and its denominator above zero.
  const overfitting = gap > 0 ? gap / (noInformation - training) : 0;
  const shift = (1 - IN_BAG) * IN_BAG * overfitting / (1 - (1 - IN_BAG) * overfitting);
  return point632(training, outOfBag) + gap * shift;
}

/** The mean loss over every pairing of a prediction with a target: the error if x told nothing. */
export function noInformationError(predictions: Float64Array, y: Float64Array, loss: Loss): number {
  // Neither route visits all n² pairs in the usual cases: squared loss, or a few classes.
  if (loss === squaredLoss) {
    const centre = mean(y),
      spreadAbout = (values: Float64Array) => mean(values.map((value) => loss(value, centre)));
    return spreadAbout(predictions) + spreadAbout(y);
  }
  let total = 0;
  for (const [target, { length }] of Map.groupBy(y, (target) => target)) {
    for (let i = 0; i < predictions.length; i++) total += length * loss(predictions[i], target);
  }
  return total / (predictions.length * y.length);
}
