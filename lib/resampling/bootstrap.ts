import { refuse, requireAllFinite, requireInteger } from "../arguments.ts";
import { type Dataset, requireDataset } from "../datasets/dataset.ts";
import type { Learner, Loss, Model } from "../learners/learner.ts";
import { checkedLoss, squaredLoss } from "../learners/losses.ts";
import { refitterFor, repeatRows } from "../learners/refitter.ts";
import type { Random } from "../random/random.ts";
import { mean, quantiles } from "../statistics/summaries.ts";

/** What to bootstrap on. */
export interface BootstrapOptions<Fitted extends Model = Model> {
  /** The examples. */
  readonly data: Dataset;
  /** The price of a prediction. */
  readonly loss: Loss;
  /** How many bootstrap samples to fit. */
  readonly resamples: number;
  /** The source of the samples. */
  readonly rng: Random;
  /** Sees each fit, how often it drew each row, and its loss on each. */
  readonly visit?: (fit: { model: Fitted; counts: Float64Array; losses: Float64Array }) => void;
}

/** The bootstrap's estimates of a learner's risk. None is unbiased. */
export interface Bootstrap {
  /** The error of the fit to all the data, on that data. Too low. */
  readonly trainingError: number;
  /** Each resample's fit, scored on all the data. */
  readonly errors: Float64Array;
  /** The average of `errors`: the plain bootstrap estimate. Too low, as most rows were trained on. */
  readonly error: number;
  /** How far `error` exceeds the fits' error on their own resamples. Add it to `trainingError`. */
  readonly optimism: number;
  /** The leave-one-out bootstrap: each row scored by the fits that missed it. Too high. */
  readonly outOfBagError: number;
  /**
   * The error of the full fit's predictions against shuffled targets. Unless the loss is
   * `squaredLoss`, it costs a loss for each row and each distinct target.
   */
  readonly noInformationError: number;
  /** 0.368 times the training error plus 0.632 times the out-of-bag error. */
  readonly point632: number;
  /** The .632+ estimate, which moves towards the out-of-bag error as the learner overfits. */
  readonly point632Plus: number;
}

/**
 * Refits a learner to samples drawn with replacement from the data, and estimates its risk.
 *
 * @example
 * ```ts
 * import { bootstrap, dataset, leastSquares, Random, squaredLoss } from "@assay/assay";
 *
 * const rng = new Random(1), x = rng.sample(50, () => rng.uniform());
 * const data = dataset(x, x.map((value) => 2 * value + rng.normal()));
 * const { point632 } = bootstrap(leastSquares(), { data, loss: squaredLoss, resamples: 200, rng });
 * console.log(point632); // near the noise variance, 1
 * ```
 */
export function bootstrap<Fitted extends Model>(
  learner: Learner<Fitted>,
  { data, loss, resamples, rng, visit }: BootstrapOptions<Fitted>,
): Bootstrap {
  requireDataset("bootstrap", data);
  requireInteger("bootstrap", "resamples", resamples, 1);
  const { y } = data, rows = y.length, refitter = refitterFor(learner, data);
  const perRow = () => new Float64Array(rows);
  const counts = perRow().fill(1), predictions = perRow(), losses = perRow();
  const missedLoss = perRow(), timesMissed = perRow(), errors = new Float64Array(resamples);
  const refit = () => {
    const model = refitter.refit(counts, predictions);
    for (let i = 0; i < rows; i++) losses[i] = checkedLoss(loss, predictions[i], y[i]);
    return model;
  };

  refit();
  const trainingError = mean(losses), noInformation = noInformationError(predictions, y, loss);
  let resampledLoss = 0;
  for (let index = 0; index < resamples; index++) {
    drawCounts(counts, rng);
    const model = refit();
    for (let i = 0; i < rows; i++) {
      resampledLoss += counts[i] * losses[i];
      // As a number, since a branch on it would be a coin toss.
      const missed = +(counts[i] === 0);
      missedLoss[i] += missed * losses[i], timesMissed[i] += missed;
    }
    errors[index] = mean(losses);
    visit?.({ model, counts: counts.slice(), losses: losses.slice() });
  }
  requireAllFinite("bootstrap", "errors", errors);

  const rowErrors = missedLoss.map((total, i) => total / timesMissed[i])
    .filter((_, i) => timesMissed[i] > 0);
  if (rowErrors.length === 0) {
    refuse(`bootstrap ${rows} rows`, "resamples", "enough for one to miss a row", resamples);
  }
  const error = mean(errors), outOfBagError = mean(rowErrors);
  return {
    trainingError,
    errors,
    error,
    optimism: error - resampledLoss / (rows * resamples),
    outOfBagError,
    noInformationError: noInformation,
    point632: point632(trainingError, outOfBagError),
    point632Plus: point632Plus(trainingError, outOfBagError, noInformation),
  };
}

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
  const timesSeen = new Map<number, number>();
  for (const target of y) timesSeen.set(target, (timesSeen.get(target) ?? 0) + 1);
  let total = 0;
  for (const [target, times] of timesSeen) {
    for (let i = 0; i < predictions.length; i++) total += times * loss(predictions[i], target);
  }
  return total / (predictions.length * y.length);
}

/** A bootstrap sample: as many rows as the data has, drawn with replacement, in the data's order. */
export function resample(data: Dataset, rng: Random): Dataset {
  requireDataset("resample", data);
  return repeatRows(data, drawCounts(new Float64Array(data.y.length), rng));
}

/** Overwrites `counts` with how often each row occurs in a new bootstrap sample. */
export function drawCounts(counts: Float64Array, rng: Random): Float64Array {
  counts.fill(0);
  for (let draw = 0; draw < counts.length; draw++) counts[rng.integer(counts.length)]++;
  return counts;
}

/** The range of the central `level` (95% by default) of a statistic's bootstrap replicates. */
export function percentileInterval(
  replicates: ArrayLike<number>,
  { level = 0.95 }: { level?: number } = {},
): [low: number, high: number] {
  if (!(level > 0 && level < 1)) refuse("take an interval", "level", "between 0 and 1", level);
  const [low, high] = quantiles(replicates, [(1 - level) / 2, (1 + level) / 2]);
  return [low, high];
}
