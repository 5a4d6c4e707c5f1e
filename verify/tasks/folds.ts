import { type Task, task } from "../../mod.ts";
import { show } from "../spec/task.ts";
import { mistakeInFolds, outOfRange } from "./row_numbers.ts";

/** Both with and without rows left over, and down to one row a fold. */
const SIZES = [[4, 2], [5, 2], [5, 4], [6, 3], [7, 3], [8, 3], [5, 5], [20, 4], [23, 5], [103, 10]];
/** A shuffle may go wrong only now and then. */
const TRIES = 20;

const foldsTask: Task = task(import.meta, {
  name: "folds",
  title: "Folds for cross-validation",
  about: "Split n rows into k folds of about equal size, so that each row is in exactly one. " +
    "You may shuffle the rows, or not.",
  arguments: { n: ["integer", "the number of rows"], k: ["integer", "the number of folds"] },
  returns: ["lists", "k lists, each with the row numbers that one fold holds out"],
  lesson: "5_resampling/1_cross_validation",
}, (page, submission) => {
  const { firstRow } = submission;
  page.part("a", "The folds", () => {
    submission.check("The folds hold out each row exactly once", {
      inputs: SIZES.map(([n, k]) => ({ n, k })),
      examine({ n, k }) {
        for (const answer of submission.repeat(TRIES, { n, k })) {
          // Where the folds are of one size, R's sapply makes them the columns of a matrix.
          const isByColumn = firstRow === 1 && answer.length * k === n &&
            answer.every(({ length }) => length === k);
          const lists = isByColumn ? answer[0].map((_, j) => answer.map((row) => row[j])) : answer;
          const folds = lists.map((fold) => fold.map((row) => row - firstRow));
          const mistake = n > k && folds.length === n && folds.every(({ length }) => length === 1)
            ? "it gives one number for each row, not one list for each fold"
            : outOfRange(folds.flat(), n, firstRow) ?? mistakeInFolds(folds, n, k);
          if (!mistake) continue;
          const expected = `${k} lists of about equal size that hold each of ${firstRow} to ${
            n - 1 + firstRow
          } once`;
          return { found: `gave ${show(answer)}`, expected, mistake };
        }
      },
    });
  });
});
export default foldsTask;
