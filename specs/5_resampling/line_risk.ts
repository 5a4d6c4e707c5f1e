// Fitting a line to a noisy parabola: what cross-validation reports, and what is exactly true.
import {
  crossValidate,
  type Dataset,
  dataset,
  type Learner,
  leastSquares,
  type LinearFit,
  mean,
  type NoisyParabola,
  noisyParabola,
  range,
  type Splits,
  squaredLoss as loss,
  variance,
} from "@assay/assay";

export const parabola: NoisyParabola = noisyParabola(0.1);
export const line: Learner<LinearFit> = leastSquares();

/** The mean of the splits' errors, and the handout's naive variance of that mean. */
export interface Validation {
  readonly error: number;
  readonly naive: number;
}

/** Cross-validates by the library, which updates one fit in place of refitting. */
export function validate(data: Dataset, splits: Splits): Validation {
  const { error, splitErrors } = crossValidate(line, { data, splits, loss });
  const k = splitErrors.length;
  return { error, naive: variance(splitErrors) * (k - 1) / k ** 2 };
}

/**
 * How far the best line's error is above its risk, on the rows that `splits` hold out or else on all
 * rows. The mean of this is 0.
 */
export function luck(data: Dataset, splits?: Splits): number {
  const losses = parabola.bestLine.predict(data.x);
  for (let row = 0; row < losses.length; row++) losses[row] = loss(losses[row], data.y[row]);
  if (!splits) return mean(losses) - parabola.leastRisk;
  let total = 0, count = 0;
  splits.forEach((heldOut) => {
    for (let k = 0; k < heldOut.length; k++, count++) total += losses[heldOut[k]];
  });
  return total / count - parabola.leastRisk;
}

/** How far the exact risk rises when a run of rows goes, averaged over runs that do not overlap. */
export function riskOfLosing(data: Dataset, count: number): number {
  // As the gap moves on, only the run that it leaves has to be copied back.
  const rest = dataset(data.x.data.slice(count), data.y.slice(count));
  const risks = range(0, rest.y.length, { step: count }).map((start) => {
    for (let row = Math.max(0, start - count); row < start; row++) {
      rest.x.data[row] = data.x.data[row], rest.y[row] = data.y[row];
    }
    return parabola.risk(line.fit(rest));
  });
  return mean(risks) - parabola.risk(line.fit(data));
}
