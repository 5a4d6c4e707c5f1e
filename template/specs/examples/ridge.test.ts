import { linspace, parameter, plot, type Random, spec } from "@assay/assay";

/** The code under test: ridge regression through the origin. Put your own here. */
function ridgeSlope(x: number[], y: number[], lambda: number): number {
  const xy = x.reduce((total, xi, i) => total + xi * y[i], 0);
  const xx = x.reduce((total, xi) => total + xi * xi, 0);
  return xy / (xx + lambda);
}

export default spec(import.meta, {
  title: "Ridge regression trades bias for variance",
  params: { lambda: parameter.number(1, { atLeast: 0.5, atMost: 10, about: "the penalty" }) },
}, (page, { lambda }) => {
  const { question, prose, conclusion, claim, value, figure } = page;

  page.setting`
    At 10 fixed inputs we observe $y_i = x_i + \varepsilon_i$, with standard normal noise. Ridge
    regression picks the slope $w$ that minimises $\sum_i (y_i - w x_i)^2 + \lambda w^2$, here with
    $\lambda = ${lambda}$.`;

  const x = linspace(0.1, 1, { count: 10 });
  const squares = x.reduce((total, xi) => total + xi * xi, 0);
  const drawSlope = (rng: Random): number => ridgeSlope(x, x.map((xi) => rng.normal(xi)), lambda);

  const meanAt = (penalty: number): number => squares / (squares + penalty);
  const varianceAt = (penalty: number): number => squares / (squares + penalty) ** 2;

  page.part("a", "Mean and variance", () => {
    question`Find the mean and the variance of the fitted slope.`;

    prose`
      With $S = \sum_i x_i^2$, the minimum is at
      $$\hat w = \frac{\sum_i x_i y_i}{S + \lambda} = \frac{S + \sum_i x_i \varepsilon_i}{S + \lambda}.$$
      The sum over the noise has mean 0 and variance $S$.`;

    const mean = value("Mean slope", meanAt(lambda), { headline: true });
    const variance = value("Variance of the slope", varianceAt(lambda), { headline: true });

    claim.mean("The fitted slope averages S / (S + λ)", {
      theory: mean,
      resolution: 0.02 * mean,
      rivals: {
        "a fit that ignores λ": meanAt(0),
        "a penalty of 2λ": meanAt(2 * lambda),
        "a penalty of λ/2": meanAt(lambda / 2),
        "a loss that is averaged, not summed": meanAt(x.length * lambda),
      },
      draw: drawSlope,
    });
    claim.variance("Its variance is S / (S + λ)²", {
      theory: variance,
      resolution: 0.05 * variance,
      draw: drawSlope,
    });

    const penalties = linspace(0, 10);
    figure("trade-off", {
      caption: "As the penalty grows, variance falls and bias rises.",
      alt: "A falling curve of variance crosses a rising curve of squared bias.",
      x: { label: "Penalty λ" },
      y: { label: "Squared error of the slope" },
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

    conclusion`The slope is shrunk from 1 to ${mean} on average, and its variance is ${variance}.`;
  });
});
