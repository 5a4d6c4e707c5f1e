import { type Flaw, mean, quantiles, range, sum, type Task, task } from "../../mod.ts";
import { show } from "../spec/task.ts";
import { mistakeInFolds, timesOf } from "./row_numbers.ts";
import { type Fit, FIT_PREDICT, flawInAnswer, markedData, meanSquare, Spy, UNUSED } from "./spy.ts";

const SIZES = [[4, 2], [5, 2], [5, 4], [6, 3], [7, 3], [8, 3], [5, 5], [23, 5]];

function mistakeInFits(fits: readonly Fit[], n: number, k: number): string | undefined {
  if (fits.length === 0) return "fit_predict is never called";
  if (fits.some(({ train, test }) => test.some((row) => train.includes(row)))) {
    return "test rows leak into the training set";
  }
  // The whole may be repeated over several shuffles.
  const rounds = fits.length > k && fits.length % k === 0 ? fits.length / k : 1,
    size = fits.length / rounds;
  for (let round = 0; round < rounds; round++) {
    const folds = fits.slice(round * size, (round + 1) * size).map(({ test }) => test);
    const mistake = mistakeInFolds(folds, n, k);
    if (mistake) return mistake;
  }
  if (
    fits.some(({ train, test }) => timesOf([...train, ...test], n).some((count) => count !== 1))
  ) {
    return "rows are dropped from the training set, which must be all the other folds";
  }
}

function flawInError(answer: number, fits: readonly Fit[], y: readonly number[]): Flaw | undefined {
  const folds = fits.map(({ test, misses }) => test.map((row) => misses[row])), all = folds.flat();
  const errors = folds.map(meanSquare);
  // Folds of unequal size may count alike, or by their rows.
  const eitherWay = (
    loss: (misses: number[]) => number,
  ): number[] => [loss(all), mean(folds.map(loss))];
  return flawInAnswer(answer, eitherWay(meanSquare), {
    "the root of the mean squared error is given": [
      ...eitherWay((misses) => Math.sqrt(meanSquare(misses))),
      Math.sqrt(mean(errors)),
    ],
    "the errors are absolute, not squared": eitherWay((misses) => mean(misses.map(Math.abs))),
    "the errors are summed, not averaged": [sum(errors), meanSquare(all) * all.length],
    "the squared errors are divided by the number of folds, not of rows": [
      meanSquare(all) * all.length / folds.length,
    ],
    "the average is divided once too often": [
      meanSquare(all) / folds.length,
      sum(errors) / all.length,
    ],
    "every prediction is compared with every target, as when a column meets a row in NumPy": [
      mean(
        fits.map(({ test, misses }) =>
          meanSquare(test.flatMap((i) => test.map((j) => misses[i] + y[i] - y[j])))
        ),
      ),
    ],
    "the median of the folds' errors is given": quantiles(errors, [0.5]),
    "only one fold's error is given": errors,
    "the errors are averaged before they are squared": eitherWay((misses) => mean(misses) ** 2),
    "the errors are not squared": eitherWay(mean).flatMap((error) => [error, -error]),
    "the error has a minus sign, as scikit-learn's scores do": eitherWay((misses) =>
      -meanSquare(misses)
    ),
  });
}

const crossValidateTask: Task = task(import.meta, {
  name: "cross_validate",
  title: "Cross-validation",
  about: "Split the rows into k folds. Predict each fold from a fit to all the other rows, and " +
    "average the squared errors, over the rows or over the folds. You may shuffle the rows, or not.",
  arguments: {
    x: ["matrix", "the features, as a list of rows"],
    y: ["vector", "the target of each row"],
    k: ["integer", "the number of folds"],
    fit_predict: FIT_PREDICT,
  },
  returns: ["number", "the mean squared error"],
  lesson: "5_resampling/1_cross_validation",
}, (page, submission) => {
  const named = (rows: number[]): string => show(rows.map((row) => row + submission.firstRow));

  page.part("a", "The folds and the error", () => {
    page.prose`
      The function is handed a fit_predict that notes which rows it sees. So any way to cut the
      folds will do, and a leak or a dropped row shows directly.`;
    submission.check(
      "Each row is predicted from the other folds, and the squared errors are averaged",
      {
        // Each twice, since a shuffle may hide a mistake by luck.
        inputs: [...SIZES, ...SIZES].map(([n, k]) => ({
          ...markedData(n),
          k,
          fit_predict: UNUSED,
        })),
        examine(input) {
          const { y: { length: n }, k } = input, spy = new Spy(input);
          const answer = submission.call({ ...input, fit_predict: spy.fitPredict });
          if (spy.flaw) return spy.flaw;
          // Rows that were trained on may be predicted too, if the answer does not use them.
          const heldOut = spy.fits
            .map((fit) => ({ ...fit, test: fit.test.filter((row) => !fit.train.includes(row)) }))
            .filter(({ test }) => test.length > 0);
          if (!mistakeInFits(heldOut, n, k) && !flawInError(answer, heldOut, input.y)) return;
          const mistake = mistakeInFits(spy.fits, n, k);
          if (!mistake) return flawInError(answer, spy.fits, input.y);
          const seen = spy.fits.slice(0, k + 1).map(({ train, test }) =>
            `${named(test)} from ${named(train)}`
          );
          return {
            found: `predicted the rows ${seen.join(", and ") || "itself"}`,
            expected: `${k} fits that predict each of the rows ${
              named(range(0, n - 1))
            } once, from all the other folds`,
            mistake,
          };
        },
      },
    );
  });
});
export default crossValidateTask;
