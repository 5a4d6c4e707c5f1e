import { type Formula, hoeffdingSize, holdoutSize, normal, type Task, task } from "../../mod.ts";

type Goal = { precision: number; failure_rate: number };

/** Under each reading, the first size that works and the size from which all do. */
function sizesFor({ precision, failure_rate: failureRate }: Goal): number[] {
  return (["beyond", "at least", "whole count"] as const).flatMap((rule) => {
    const { first, always } = holdoutSize({ precision, failureRate, rule });
    return [first, always];
  });
}

/** A mistake that fits if the answer is any of several sizes. */
const among = (sizes: (goal: Goal) => number[]): Formula<Goal> => (goal, [answer]) =>
  sizes(goal).find((size) => size === answer) ?? sizes(goal)[0];
const rounded = (size: (goal: Goal) => number): Formula<Goal>[] =>
  [Math.ceil, Math.floor, Number].map((round) => (goal) => round(size(goal)));

const MISTAKES: Record<string, Formula<Goal> | Formula<Goal>[]> = {
  "Hoeffding's bound is used, which is safe but far from the least size": [
    ({ precision, failure_rate }) =>
      hoeffdingSize({ deviation: precision, failureRate: failure_rate }),
    ...[1, 2].flatMap((tails) =>
      rounded((goal) => Math.log(tails / goal.failure_rate) / (2 * goal.precision ** 2))
    ),
  ],
  "Chebyshev's bound is used, which is safe but far from the least size": rounded((goal) =>
    1 / (4 * goal.failure_rate * goal.precision ** 2)
  ),
  "the normal approximation is used in place of the binomial law": [1, 2].flatMap((tails) =>
    rounded((goal) => (normal().quantile(goal.failure_rate / tails) / (2 * goal.precision)) ** 2)
  ),
  "the whole failure rate is spent on one tail": among((goal) =>
    sizesFor({ ...goal, failure_rate: 2 * goal.failure_rate })
  ),
  "the failure rate is halved twice": among((goal) =>
    sizesFor({ ...goal, failure_rate: goal.failure_rate / 2 })
  ),
  "the failure rate is ignored, and 5% is used": among((goal) =>
    sizesFor({ ...goal, failure_rate: 0.05 })
  ),
  "the precision is taken for the interval's whole width": among((goal) =>
    sizesFor({ ...goal, precision: goal.precision / 2 })
  ),
  "the size is off by one": [-1, 1].map((step) =>
    among((goal) => sizesFor(goal).map((n) => n + step))
  ),
  "sizes are passed over, as by bisection or in steps, but the tail is a saw-tooth in n"(
    goal,
    [answer],
  ) {
    const sizes = sizesFor(goal);
    return Math.min(Math.max(Math.round(answer), Math.min(...sizes)), Math.max(...sizes));
  },
};

const holdoutTask: Task = task(import.meta, {
  name: "holdout_size",
  title: "The size of a test set",
  about:
    "A classifier errs with chance 1/2. From the binomial law, find the least number of test " +
    "points for which its test error is off by more than the precision, on either side, with a " +
    "chance of at most the failure rate. The first size that works counts as least, and so does " +
    "the size from which all do, under each of the lesson's three readings.",
  arguments: {
    precision: ["number", "how far the test error may be from 1/2"],
    failure_rate: ["number", "the chance with which it may be further off"],
  },
  returns: ["number", "the number of test points"],
  lesson: "1_concentration/2_holdout_size",
}, (page, submission) => {
  page.part("a", "The least size", () => {
    page.prose`
      The precisions are not round numbers, so that no error count lies exactly at the edge, where
      rounding in the last bit would decide.`;
    submission.compare("The size is the least that the binomial law allows", {
      inputs: [0.2371, 0.1523, 0.1037].flatMap((precision) =>
        [0.1, 0.05, 0.01].map((failure_rate) => ({ precision, failure_rate }))
      ),
      right: [0, 1, 2, 3, 4, 5].map((i) => (goal: Goal) => sizesFor(goal)[i]),
      mistakes: MISTAKES,
    });
  });
});
export default holdoutTask;
