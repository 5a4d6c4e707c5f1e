import { type Formula, mean, sum, type Task, task, variance } from "../../mod.ts";

type Fits = { predictions: number[][]; truth: number[] };

/** The predictions at each place, less the truth there. */
const missesOf = ({ predictions, truth }: Fits): number[][] =>
  truth.map((value, j) => predictions.map((fit) => fit[j] - value));
const squares = (values: number[]): number[] => values.map((value) => value * value);
const biases = (fits: Fits): number[] => missesOf(fits).map(mean);
const squaredBias = (fits: Fits): number => mean(squares(biases(fits)));
const squaredError = (fits: Fits): number => mean(squares(missesOf(fits).flat()));

type Spread = (values: number[]) => number;
const meanVariance = (fits: Fits, spread: Spread): number => mean(missesOf(fits).map(spread));

/** A variance may divide by the count, or by one less. */
function eitherDivisor(answer: (fits: Fits, spread: Spread) => number[]): Formula<Fits>[] {
  const byCount: Spread = (values) => variance(values) * (1 - 1 / values.length);
  return [byCount, variance].map((spread) => (fits) => answer(fits, spread));
}
const withBias = (bias: (fits: Fits) => number): Formula<Fits>[] =>
  eitherDivisor((fits, spread) => [bias(fits), meanVariance(fits, spread)]);
const withVariance = (other: (fits: Fits, spread: Spread) => number): Formula<Fits>[] =>
  eitherDivisor((fits, spread) => [squaredBias(fits), other(fits, spread)]);

const RIGHT = [
  ...withBias(squaredBias),
  // The mean of a few fits is itself noisy, which this takes out of its square.
  ...withBias((fits) => squaredBias(fits) - meanVariance(fits, variance) / fits.predictions.length),
];

const MISTAKES: Record<string, Formula<Fits> | Formula<Fits>[]> = {
  "the bias is not squared": [
    ...withBias((fits) => mean(biases(fits))),
    ...withBias((fits) => -mean(biases(fits))),
    ...withBias((fits) => mean(biases(fits).map(Math.abs))),
    ...withBias((fits) => Math.sqrt(squaredBias(fits))),
  ],
  "the bias is averaged over the places before it is squared": withBias((fits) =>
    mean(biases(fits)) ** 2
  ),
  "the bias is the whole squared error: the fits are not averaged first": withBias(squaredError),
  "the variance is taken across the places, not across the fits": withVariance((fits, spread) =>
    mean(fits.predictions.map(spread))
  ),
  "the variance is that of all the predictions pooled": withVariance((fits, spread) =>
    spread(fits.predictions.flat())
  ),
  "the variance is taken about the truth, not about the mean fit": withVariance(squaredError),
  "a standard deviation is given for the variance": [
    ...withVariance((fits, spread) => mean(missesOf(fits).map(spread).map(Math.sqrt))),
    ...withVariance((fits, spread) => Math.sqrt(meanVariance(fits, spread))),
  ],
  "the places are summed, not averaged": eitherDivisor((fits, spread) => [
    sum(squares(biases(fits))),
    sum(missesOf(fits).map(spread)),
  ]),
  "the two are swapped": eitherDivisor((
    fits,
    spread,
  ) => [meanVariance(fits, spread), squaredBias(fits)]),
};

const biasVarianceTask: Task = task(import.meta, {
  name: "bias_variance",
  title: "Bias and variance",
  about: "Several fits, each to its own training set, predict at the same places. At each place, " +
    "the bias is their mean less the truth, and the variance is that of their predictions. " +
    "Average the squared bias and the variance over the places. A variance may divide by the " +
    "number of fits, or by one less. The squared bias may also have the variance of the mean " +
    "taken out of it, which can make it negative.",
  arguments: {
    predictions: ["matrix", "one row for each fit, and one column for each place"],
    truth: ["vector", "the true value at each place"],
  },
  returns: ["vector", "a list of two numbers: the mean squared bias, then the mean variance"],
  lesson: "3_bias_variance/3_polynomial_fits",
}, (page, submission) => {
  page.part("a", "The two terms", () => {
    const rng = page.random("fits");
    const drawn = [[3, 2], [2, 3], [12, 5]].map(([count, places]) => {
      const row = (): number[] => Array.from({ length: places }, (_, j) => 3 * j + rng.integer(9));
      return { predictions: Array.from({ length: count }, row), truth: row() };
    });
    submission.compare("The squared bias and the variance are as defined", {
      inputs: [{ predictions: [[1, 2], [5, 12]], truth: [0, 11] }, ...drawn],
      right: RIGHT,
      mistakes: MISTAKES,
    });
  });
});
export default biasVarianceTask;
