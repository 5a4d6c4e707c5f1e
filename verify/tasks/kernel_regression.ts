import { dataset, type Formula, matrix, nadarayaWatson, sum, type Task, task } from "../../mod.ts";

type Problem = { x: number[][]; y: number[]; bandwidth: number; queries: number[][] };

const right: Formula<Problem> = ({ x, y, bandwidth, queries }) => [
  ...nadarayaWatson({ bandwidth }).fit(dataset(x, y)).predict(matrix(queries)),
];

/** A kernel of the gaps between a row and the query, at the bandwidth h. */
type Kernel = (gaps: number[], h: number) => number;

const squared = (gaps: number[]): number => sum(gaps.map((gap) => gap * gap));
const gaussian: Kernel = (gaps, h) => Math.exp(-squared(gaps) / (2 * h * h));
const density: Kernel = (gaps, h) => gaussian(gaps, h) / (h * Math.sqrt(2 * Math.PI));

const weighted =
  (kernel: Kernel, divisor: (weights: number[]) => number = sum): Formula<Problem> => (problem) =>
    problem.queries.map((query) => {
      const weights = problem.x.map((row) =>
        kernel(row.map((v, j) => v - query[j]), problem.bandwidth)
      );
      return sum(weights.map((weight, i) => weight * problem.y[i])) / divisor(weights);
    });
const withExponent = (exponent: Kernel): Formula<Problem> =>
  weighted((gaps, h) => Math.exp(exponent(gaps, h)));

const MISTAKES: Record<string, Formula<Problem> | Formula<Problem>[]> = {
  "the 2 is missing from the kernel's exponent": withExponent((gaps, h) => -squared(gaps) / h / h),
  "the bandwidth is not squared": withExponent((gaps, h) => -squared(gaps) / (2 * h)),
  "the bandwidth is ignored": withExponent((gaps) => -squared(gaps) / 2),
  "the exponent is multiplied by the squared bandwidth, as in d² / 2 * h²": withExponent((
    gaps,
    h,
  ) => -squared(gaps) / 2 * h * h),
  "the 2 is squared along with the bandwidth": withExponent((gaps, h) =>
    -squared(gaps) / (2 * h) ** 2
  ),
  "the distance is not squared": [
    withExponent((gaps, h) => -Math.hypot(...gaps) / (2 * h * h)),
    withExponent((gaps, h) => -Math.hypot(...gaps) / h),
    withExponent((gaps, h) => -Math.hypot(...gaps) / (2 * h)),
  ],
  "the exponent has lost its minus sign": withExponent((gaps, h) => squared(gaps) / (2 * h * h)),
  "the weights are not normalised: the total is not divided by their sum": [gaussian, density]
    .flatMap((kernel) => [weighted(kernel, () => 1), weighted(kernel, ({ length }) => length)]),
  "only the first feature is used": weighted(([first], h) => gaussian([first], h)),
  "the gaps are added before they are squared": [
    weighted((gaps, h) => gaussian([sum(gaps)], h)),
    weighted((gaps, h) => gaussian([sum(gaps.map(Math.abs))], h)),
  ],
  "every row has the same weight": weighted(() => 1),
};

const kernelTask: Task = task(import.meta, {
  name: "kernel_regression",
  title: "Kernel regression",
  about: "Predict at each query the weighted average of the targets, where a row at distance d " +
    "from the query has the weight exp(-d² / (2 bandwidth²)). This is the Nadaraya-Watson estimate.",
  arguments: {
    x: ["matrix", "the features, as a list of rows"],
    y: ["vector", "the target of each row"],
    bandwidth: ["number", "the standard deviation of the Gaussian kernel"],
    queries: ["matrix", "the places to predict at, as a list of rows"],
  },
  returns: ["vector", "a list with one prediction for each query"],
  lesson: "2_optimal_prediction/2_kernel_regression",
}, (page, submission) => {
  page.part("a", "The predictions", () => {
    const rng = page.random("problems");
    const rows = (count: number, d: number): number[][] =>
      Array.from({ length: count }, () => Array.from({ length: d }, () => rng.integer(9) / 2));
    const drawn = [[4, 1, 0.7], [3, 2, 1.5], [6, 2, 0.6], [10, 3, 2.5]].map((
      [n, d, bandwidth],
    ) => ({
      x: rows(n, d),
      y: Array.from({ length: n }, (_, i) => 2 * i - rng.integer(2)),
      bandwidth,
      queries: rows(d + 2, d),
    }));
    submission.compare("Each prediction is the kernel's weighted average of the targets", {
      inputs: [{ x: [[0], [5]], y: [1, 9], bandwidth: 3, queries: [[1], [3]] }, ...drawn],
      right,
      mistakes: MISTAKES,
    });
  });
});
export default kernelTask;
