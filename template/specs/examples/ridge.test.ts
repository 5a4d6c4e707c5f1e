import { linspace, mean, parameter, plot, type Random, spec, sum } from "@assay/assay";

/**
 * The code under test: ridge regression. Put your own here. It takes a list of rows, and returns
 * the intercept, which is not penalised, and then the slopes.
 */
function ridge(x: number[][], y: number[], lambda: number): number[] {
  const rows = x.map((row) => [1, ...row]), columns = rows[0].map((_, j) => j);
  const product = (i: number, j: number): number => sum(rows.map((row) => row[i] * row[j]));
  const penalty = (i: number, j: number): number => i === j && i > 0 ? lambda : 0;
  let equations = columns.map((i) => [
    ...columns.map((j) => product(i, j) + penalty(i, j)),
    sum(rows.map((row, r) => row[i] * y[r])),
  ]);
  for (const i of columns) {
    const pivot = equations[i].map((entry) => entry / equations[i][i]);
    equations = equations.map((row, r) =>
      r === i ? pivot : row.map((entry, j) => entry - row[i] * pivot[j])
    );
  }
  return equations.map((row) => row.at(-1)!);
}

// Two correlated features whose means are not 0, and a penalty that is not 1. With less, several
// wrong solutions would give the right numbers.
const X = [[0, 0], [0, 1], [1, 0], [1, 2], [2, 1], [2, 2]];
const INTERCEPT = 5, NOISE = 0.5;

export default spec(import.meta, {
  title: "Ridge regression trades bias for variance",
  params: { lambda: parameter.number(3, { atLeast: 0.5, atMost: 10, about: "the penalty" }) },
}, (page, { lambda }) => {
  const { question, prose, conclusion, claim, value, figure, listing } = page;

  page.setting`
    At the six inputs $(x_1, x_2)$ = (0, 0), (0, 1), (1, 0), (1, 2), (2, 1) and (2, 2) we observe
    $y = ${INTERCEPT} + x_1 + x_2 + \varepsilon$, where the noise $\varepsilon$ is normal with
    standard deviation $\sigma = ${NOISE}$. Ridge regression picks the intercept $b$ and the slopes
    $w_1$ and $w_2$ that minimise
    $$\begin{gathered} \sum (y - b - w_1 x_1 - w_2 x_2)^2 \\ + \lambda (w_1^2 + w_2^2), \end{gathered}$$
    here with $\lambda = ${lambda}$.`;

  const truth = X.map(([x1, x2]) => INTERCEPT + x1 + x2);
  const drawTargets = (rng: Random): number[] => truth.map((y) => rng.normal(y, NOISE));
  const meanAt = (penalty: number): number => 6 / (6 + penalty);
  const varianceAt = (penalty: number): number => 3 * (NOISE / (6 + penalty)) ** 2;

  page.part("a", "The bias and the variance of the slopes", () => {
    question`Find the mean and the variance of the average slope, $\bar w = (w_1 + w_2) / 2$.`;

    prose`
      At the minimum the residuals sum to 0, and their product with each feature is $\lambda$ times
      its slope. Both features have mean 1. Measured from it, each has a sum of squares of 4, and
      their sum of products is 2. Adding the two slopes' equations therefore gives
      $$\bar w = \frac{6 + e}{6 + \lambda},$$
      where $e = \tfrac12 \sum (x_1 + x_2 - 2)\,\varepsilon$ has mean 0 and variance $3\sigma^2$.`;
    listing({ ridge }, { caption: "The code under test." });

    const meanSlope = value("Mean of the average slope", meanAt(lambda), { headline: true });
    const variance = value("Its variance", varianceAt(lambda), { headline: true });
    const drawSlope = (rng: Random): number => mean(ridge(X, drawTargets(rng), lambda).slice(1));

    const rivals = {
      "a penalty that is ignored": meanAt(0),
      "a penalty times n": meanAt(X.length * lambda),
      "a penalty that is halved": meanAt(lambda / 2),
      "a penalty that is added to every entry of XᵀX": meanAt(2 * lambda),
      "only the diagonal of XᵀX": 6 / (4 + lambda),
      // Near λ = 1 these two hardly differ from the truth. The exact claim below catches them.
      ...Math.abs(lambda - 1) > 0.9 && {
        "a penalty that is squared": meanAt(lambda ** 2),
        "a penalty under a root": meanAt(Math.sqrt(lambda)),
      },
    };
    claim.mean("The average slope has mean 6 / (6 + λ)", {
      theory: meanSlope,
      resolution: 0.01,
      sdAtMost: NOISE / 2,
      rivals,
      measures: "the average of the two fitted slopes",
      draw: drawSlope,
    });
    claim.variance("Its variance is 3σ² / (6 + λ)²", {
      theory: variance,
      resolution: 0.1 * variance,
      draw: drawSlope,
    });

    const y = drawTargets(page.random("targets"));
    claim.over({ penalty: [0.3, 7] }).equals("The fit solves the equations", ({ penalty }) => {
      const [b, w1, w2] = ridge(X, y, penalty);
      const residuals = X.map(([x1, x2], i) => y[i] - b - w1 * x1 - w2 * x2);
      const along = (j: number): number => sum(residuals.map((residual, i) => residual * X[i][j]));
      return {
        actual: [sum(residuals), along(0), along(1)],
        theory: [0, penalty * w1, penalty * w2],
        absolute: 1e-6,
        measures: "the residuals' sum, 0 unless the intercept is penalised, then their products",
      };
    });

    const penalties = linspace(0, 10);
    figure("trade-off", {
      caption: "As the penalty grows, variance falls and bias rises.",
      alt: "A falling curve of variance crosses a rising curve of squared bias.",
      x: { label: "Penalty λ" },
      y: { label: "Squared error of the average slope" },
      layers: [
        plot.line({ label: "Variance", x: penalties, y: varianceAt }),
        plot.line({
          label: "Squared bias",
          x: penalties,
          y: (penalty) => (1 - meanAt(penalty)) ** 2,
        }),
        plot.rule({ label: `λ = ${lambda}`, x: lambda }),
      ],
    });

    conclusion`
      The slopes are shrunk from 1 to ${meanSlope} on average, with variance ${variance}.`;
  });
});
