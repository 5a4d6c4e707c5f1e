import { dataset, type Formula, mean, ridge, sum, type Task, task, variance } from "../../mod.ts";

type Problem = { x: number[][]; y: number[]; penalty: number };

/** The rows and the features of each problem. The last has more features than rows. */
const SIZES = [[4, 2], [5, 2], [6, 3], [12, 4], [3, 5]];

function right({ x, y, penalty }: Problem): number[] {
  const { intercept, slopes } = ridge(penalty).fit(dataset(x, y));
  return [intercept, ...slopes];
}

const withPenalty =
  (change: (penalty: number, n: number) => number): Formula<Problem> => (problem) =>
    right({ ...problem, penalty: change(problem.penalty, problem.y.length) });

/** What a solver makes of entry (i, j) of XᵀX. */
type Entry = (product: number, penalty: number, i: number, j: number) => number;

/** Solves the normal equations by elimination. A singular system gives NaN. */
function solve({ x, y, penalty }: Problem, entry: Entry): number[] {
  const dot = (i: number, other: number[]): number => sum(x.map((row, r) => row[i] * other[r]));
  const rows = x[0].map((_, i) => [
    ...x[0].map((_, j) => entry(dot(i, x.map((row) => row[j])), penalty, i, j)),
    dot(i, y),
  ]);
  rows.forEach((_, i) => {
    const pivot = rows[i].map((value) => value / (Math.abs(rows[i][i]) > 1e-9 ? rows[i][i] : NaN));
    rows.forEach((row, r) => rows[r] = r === i ? pivot : row.map((v, j) => v - row[i] * pivot[j]));
  });
  return rows.map((row) => row.at(-1)!);
}

const meansOf = (x: number[][]): number[] => x[0].map((_, j) => mean(x.map((row) => row[j])));
const withIntercept = ({ x, y }: Problem, slopes: number[]): number[] => [
  mean(y) - sum(meansOf(x).map((centre, j) => centre * slopes[j])),
  ...slopes,
];

/** The two usual routes to an intercept: centring, and a column of ones. */
const centred = (entry: Entry): Formula<Problem> => (problem) => {
  const means = meansOf(problem.x), x = problem.x.map((row) => row.map((v, j) => v - means[j]));
  return withIntercept(problem, solve({ ...problem, x }, entry));
};
const withOnes = (entry: Entry): Formula<Problem> => (problem) =>
  solve({ ...problem, x: problem.x.map((row) => [1, ...row]) }, entry);
const onDiagonal: Entry = (product, penalty, i, j) => product + (i === j ? penalty : 0);

const standardised = (lessOne: 0 | 1): Formula<Problem> => (problem) => {
  const { x } = problem, n = x.length;
  const scales = x[0].map((_, j) =>
    Math.sqrt(variance(x.map((row) => row[j])) * (n - 1) / (n - lessOne))
  );
  const [, ...slopes] = right({ ...problem, x: x.map((row) => row.map((v, j) => v / scales[j])) });
  return withIntercept(problem, slopes.map((slope, j) => slope / scales[j]));
};

const MISTAKES: Record<string, Formula<Problem> | Formula<Problem>[]> = {
  "the penalty is multiplied by n, as if the squared errors were averaged": withPenalty((p, n) =>
    p * n
  ),
  "the penalty is divided by n": withPenalty((p, n) => p / n),
  "the penalty is halved": withPenalty((p) => p / 2),
  "the penalty is doubled": withPenalty((p) => 2 * p),
  "the penalty is ignored": centred((product) => product),
  "the penalty is squared": withPenalty((p) => p * p),
  "the square root of the penalty is used": withPenalty(Math.sqrt),
  "the intercept is penalised": withOnes(onDiagonal),
  "the penalty is added to every entry of XᵀX, not only to its diagonal": [
    centred((product, penalty) => product + penalty),
    withOnes((product, penalty) => product + penalty),
    withOnes((product, penalty, i, j) => product + (i > 0 && j > 0 ? penalty : 0)),
  ],
  "only the diagonal of XᵀX is used, so each slope is fitted alone": [
    centred((product, penalty, i, j) => i === j ? product + penalty : 0),
    withOnes((product, penalty, i, j) => i === j ? product + (i > 0 ? penalty : 0) : 0),
  ],
  "no intercept is fitted": [
    (problem) => [0, ...solve(problem, onDiagonal)],
    (problem) => solve(problem, onDiagonal),
  ],
  "the intercept is left out of the answer": (problem) => right(problem).slice(1),
  "the intercept comes last, not first": (
    problem,
  ) => [...right(problem).slice(1), right(problem)[0]],
  "the intercept is not moved back after centring": [
    (problem) => right(problem).with(0, mean(problem.y)),
    (problem) => right(problem).with(0, 0),
  ],
  "the slopes are fitted without centring the features": (problem) => {
    const centred = { ...problem, y: problem.y.map((y) => y - mean(problem.y)) };
    return withIntercept(problem, solve(centred, onDiagonal));
  },
  "the intercept is added after a fit through the origin": (problem) =>
    withIntercept(problem, solve(problem, onDiagonal)),
  "the features are standardised, which changes the penalty": [standardised(0), standardised(1)],
};

const ridgeTask: Task = task(import.meta, {
  name: "ridge",
  title: "Ridge regression",
  about: "Find the intercept b and the slopes w that minimise the sum over the rows of " +
    "(y - b - w·x)², plus the penalty times the sum of the squared slopes.",
  arguments: {
    x: ["matrix", "the features, as a list of rows"],
    y: ["vector", "the target of each row"],
    penalty: ["number", "the weight of the squared slopes; the intercept is not penalised"],
  },
  returns: ["vector", "one list: the intercept, then a slope for each feature"],
  lesson: "3_bias_variance/2_ridge_shrinkage",
}, (page, submission) => {
  page.part("a", "The coefficients", () => {
    const rng = page.random("problems");
    const drawn = SIZES.flatMap(([n, d]) =>
      [3, 0.3].map((penalty) => ({
        // The first row stands apart, so that no feature is constant.
        x: Array.from({ length: n }, (_, i) =>
          Array.from({ length: d }, () => i ? rng.integer(7) : -1)),
        y: Array.from({ length: n }, () =>
          rng.integer(10)),
        penalty,
      }))
    );
    submission.compare("The coefficients minimise the penalised sum of squares", {
      inputs: [
        { x: [[1], [4]], y: [2, 8], penalty: 3 },
        { x: [[0, 1], [1, 3], [3, 2]], y: [1, 5, 4], penalty: 5 },
        ...drawn,
      ],
      right,
      mistakes: MISTAKES,
    });
  });
});
export default ridgeTask;
