import { type Flaw, mean, range, sum, type Task, task } from "../../mod.ts";
import { show } from "../spec/task.ts";
import { mistakeInSamples, rowChances, timesOf } from "./row_numbers.ts";
import {
  type Fit,
  FIT_PREDICT,
  flawInAnswer,
  type Marked,
  markedData,
  meanSquare,
  Spy,
  UNUSED,
} from "./spy.ts";

/** So many that each resample leaves a row out, and each row is left out, but once in a million. */
const ROWS = 24, RESAMPLES = 60;
const MANY_RESAMPLES = 1500;

type Problem = Marked & { resamples: number; fit_predict: typeof UNUSED };

const inputOf = (n: number, resamples: number): Problem => ({
  ...markedData(n),
  resamples,
  fit_predict: UNUSED,
});

/** The fits to resamples, without the one to all the rows. */
function resampled({ fits, data: { y } }: Spy): Fit[] {
  const others = fits.filter(({ train }) => timesOf(train, y.length).some((count) => count !== 1));
  return others.length > 0 ? others : fits;
}

function flawInEstimate(answer: number, spy: Spy): Flaw | undefined {
  const fits = resampled(spy), n = spy.data.y.length, rows = range(0, n - 1);
  const outOfBag = fits.map(({ train, misses }) => misses.filter((_, row) => !train.includes(row)));
  const inBag = fits.map(({ train, misses }) => misses.filter((_, row) => train.includes(row)));
  const byRow = rows.map((row) =>
    fits.flatMap(({ train, misses }) => train.includes(row) ? [] : misses[row])
  );
  const averaged = (groups: number[][]): number =>
    mean(
      groups.map(meanSquare).filter(Number.isFinite).concat(groups.flat().length > 0 ? [] : NaN),
    );

  // Efron's training error, then the handout's; and the three ways to average what is out of bag.
  const training = [
    meanSquare(spy.missesOf(rows)),
    averaged(inBag),
    meanSquare(inBag.flat()),
    averaged(fits.map(({ train, misses }) => train.map((row) => misses[row]))),
  ];
  const unseen = [averaged(byRow), averaged(outOfBag), meanSquare(outOfBag.flat())];
  const onAllRows = [averaged(fits.map(({ misses }) => misses))];
  const overAll = (
    groups: number[][],
  ): number[] => [mean(groups.map((group) => sum(group.map((miss) => miss * miss)) / n))];
  const mixed = (
    first: number[],
    second: number[],
    weights = [0.632, 1 - 1 / Math.E, 1 - (1 - 1 / n) ** n],
  ): number[] =>
    weights.flatMap((weight) =>
      first.flatMap((a) => second.map((b) => (1 - weight) * a + weight * b))
    );
  const roots = (errors: number[]): number[] => errors.map(Math.sqrt);

  return flawInAnswer(answer, mixed(training, unseen), {
    "the weights 0.368 and 0.632 are swapped": mixed(unseen, training),
    "the out-of-bag error is given alone, with no training error": unseen,
    "the training error is given alone": training,
    "the plain bootstrap error is given: each fit is scored on all the rows": onAllRows,
    "each fit is scored on all the rows, so its own rows leak into the out-of-bag error": mixed(
      training,
      onAllRows,
    ),
    "the training error is that of each fit on all the rows, not on its own": mixed(
      onAllRows,
      unseen,
    ),
    "the sums are divided by n, not by the number of rows in them": mixed(
      [...training, ...overAll(inBag)],
      overAll(outOfBag),
    ),
    "the two errors are given equal weights": mixed(training, unseen, [0.5]),
    "roots of the errors are used": [
      ...roots(mixed(training, unseen)),
      ...mixed(roots(training), roots(unseen)),
    ],
    "only the last resample counts": mixed(training, [meanSquare(outOfBag.at(-1)!)]),
  });
}

const point632Task: Task = task(import.meta, {
  name: "point632",
  title: "The .632 bootstrap",
  about:
    "Fit each of some bootstrap samples, and find the mean squared error on the rows that it " +
    "left out. The estimate is 0.632 times that out-of-bag error, plus 0.368 times the training " +
    "error: that of a fit to all the rows, or the average of each fit's on its own sample.",
  arguments: {
    x: ["matrix", "the features, as a list of rows"],
    y: ["vector", "the target of each row"],
    resamples: ["integer", "the number of bootstrap samples"],
    fit_predict: FIT_PREDICT,
  },
  returns: ["number", "the .632 estimate of the squared error"],
  lesson: "5_resampling/2_bootstrap",
}, (page, submission) => {
  function watch(input: Problem): { spy: Spy; answer: number } {
    const spy = new Spy(input);
    return { spy, answer: submission.call({ ...input, fit_predict: spy.fitPredict }) };
  }

  page.part("a", "The resamples and the estimate", () => {
    page.prose`
      The function is handed a fit_predict that notes which rows it sees. The estimate is then
      worked out from the function's own resamples, so its seed does not matter.`;
    let samples: number[][] = [];
    const isSound = submission.check(
      "The estimate mixes the training and the out-of-bag errors of its resamples",
      {
        inputs: [RESAMPLES, RESAMPLES + 1, MANY_RESAMPLES].map((count) => inputOf(ROWS, count)),
        smaller: [inputOf(4, 3), inputOf(6, 4), inputOf(8, 10)],
        examine(input) {
          const { spy, answer } = watch(input), { y: { length: n }, resamples } = input;
          if (spy.flaw) return spy.flaw;
          // A fit may be made twice: once for its own rows, and later for the others.
          const trains = resampled(spy).map(({ train }) => train);
          samples = [...new Map(trains.map((train) => [train.join(), train])).values()];
          const mistake = samples.length === 0
            ? "fit_predict is never called"
            : samples.length === 1 && samples[0].length === n && new Set(samples[0]).size === n
            ? "the model is fitted to all the rows, never to a resample"
            : mistakeInSamples(samples, n) ??
              (samples.length === resamples
                ? undefined
                : "the number of resamples is not the one asked for");
          if (!mistake) return flawInEstimate(answer, spy);
          const shown = samples.slice(0, 3).map((rows) =>
            show(rows.map((row) => row + submission.firstRow))
          );
          return {
            found: samples.length > 1
              ? `trained on ${samples.length} different samples, such as ${shown.join(", ")}`
              : `trained on ${shown[0] ?? "nothing"} alone`,
            expected: `${resamples} fresh samples of ${n} rows, drawn with replacement`,
            mistake,
          };
        },
      },
    );
    if (!isSound) return;
    page.claim.frequencies("Every row is as likely to be drawn as any other", {
      ...rowChances(ROWS),
      resolution: 0.039,
      measures: "a row of a resample, counted from 0",
      // Sorted, because a resample may come in any order.
      sample: samples.flat().sort((a, b) => a - b),
    });
  });
});
export default point632Task;
