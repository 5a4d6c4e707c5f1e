import { linspace, parameter, plot, type Random, spec } from "@assay/assay";

export default spec(import.meta, {
  title: "When the wrong model predicts better",
  chapter: "Bias and variance",
  source: {
    course: "Helsinki University of Technology T-61.5040 (2007), exercises 2",
    question: "3",
  },
  params: { mu: parameter.number(1, { atLeast: -100, atMost: 100, about: "the true slope" }) },
}, (page, { mu }) => {
  const { question, prose, conclusion, claim, value, figure } = page;

  page.setting`
    The truth is a straight line with standard normal noise: $y = \mu x + \beta + \varepsilon$. We
    see just two observations, $y_0$ at $x = 0$ and $y_1$ at $x = 1$, fit a model by least squares,
    and predict at $x = 2$. The error can be measured against the mean $2\mu + \beta$, or against a
    new observation there. The handout does not say which, so give both.`;

  /** One experiment. The intercept is drawn afresh, since no answer may depend on it. */
  function drawErrors(rng: Random, slope: number) {
    const intercept = rng.uniform(-10, 10);
    const observe = (x: number): number => slope * x + intercept + rng.normal();
    const y0 = observe(0), y1 = observe(1), truth = 2 * slope + intercept;
    return {
      line: 2 * y1 - y0 - truth,
      constant: (y0 + y1) / 2 - truth,
      noise: observe(2) - truth,
    };
  }

  const lineError = 2 ** 2 + 1 ** 2;
  const constantError = (slope: number): number => (1.5 * slope) ** 2 + 1 / 2;

  page.part("i", "Fitting a line", () => {
    question`What is the mean squared error of the fitted line at $x = 2$?`;

    prose`
      The best line passes through both points, so it predicts $\hat y = 2y_1 - y_0$. Substituting
      the model leaves only noise:
      $$\hat y - (2\mu + \beta) = 2\varepsilon_1 - \varepsilon_0.$$
      The line has no bias, and its variance is $2^2 + 1^2$. A new observation brings its own
      independent noise, which adds 1.`;

    value("Line, against the mean", lineError, { headline: true });
    value("Line, against a new observation", lineError + 1);

    claim.mean("The line has no bias", {
      theory: 0,
      resolution: 0.05,
      draw: (rng) => drawErrors(rng, mu).line,
    });
    claim.mean("Against the mean, the line's squared error averages 5", {
      theory: lineError,
      resolution: 0.2,
      rivals: {
        "the error against a new observation": lineError + 1,
        "variances subtracted": 2 ** 2 - 1,
      },
      draw: (rng) => drawErrors(rng, mu).line ** 2,
    });
    claim.mean("Against a new observation it averages 6", {
      theory: lineError + 1,
      resolution: 0.2,
      rivals: { "the error against the mean": lineError },
      draw(rng) {
        const { line, noise } = drawErrors(rng, mu);
        return (line - noise) ** 2;
      },
    });

    conclusion`The mean squared error is 5 against the mean and 6 against a new observation, whatever the slope.`;
  });

  page.part("ii", "Fitting a constant", () => {
    question`Fit a constant instead, and find its error. What follows when $\mu = ${mu}$?`;

    prose`
      The best constant is the average $\hat y = (y_0 + y_1)/2$, whose error is
      $$\hat y - (2\mu + \beta) = -\tfrac32 \mu + \tfrac12(\varepsilon_0 + \varepsilon_1).$$
      The first term is a bias, and the second has variance $1/2$. The mean squared error is
      $\tfrac94 \mu^2 + \tfrac12$, again plus 1 against a new observation. That is below the line's
      5 exactly when $\mu^2 < 2$.`;

    const error = value("Constant, against the mean", constantError(mu), { headline: true });
    value("Constant, against a new observation", error + 1);
    const breakEven = value("Slope at which the line starts to win", Math.SQRT2, {
      headline: true,
    });

    claim.mean("The constant's bias is −1.5μ", {
      theory: -1.5 * mu,
      resolution: 0.02,
      draw: (rng) => drawErrors(rng, mu).constant,
    });
    claim.variance("Its variance is 1/2", {
      theory: 1 / 2,
      resolution: 0.02,
      rivals: { "the variance of one observation": 1 },
      draw: (rng) => drawErrors(rng, mu).constant,
    });
    claim.over({ slope: [...new Set([mu, 0, breakEven, 2])] }).mean(
      "The constant's squared error differs from the line's by 2.25μ² − 4.5",
      ({ slope }) => ({
        theory: constantError(slope) - lineError,
        resolution: 0.2 * Math.max(1, Math.abs(slope)),
        draw(rng) {
          const { line, constant } = drawErrors(rng, slope);
          return constant ** 2 - line ** 2;
        },
      }),
    );

    const reach = Math.max(2.5, 1.2 * Math.abs(mu)), slopes = linspace(-reach, reach);
    figure("error-by-slope", {
      caption: "The constant beats the correct model while the slope is below √2 in size.",
      alt:
        "A parabola with its minimum at one half crosses a level line at five, at slopes of plus and minus root two.",
      x: { label: "True slope μ" },
      y: { label: "Mean squared error at x = 2", min: 0 },
      layers: [
        plot.line({ label: "Line", x: slopes, y: () => lineError }),
        plot.line({ label: "Constant", x: slopes, y: constantError }),
        plot.rule({ label: `μ = ${mu}`, x: mu }),
      ],
    });

    const outcome = error < lineError
      ? "the constant wins although it is the wrong model: it saves more variance than it adds in squared bias"
      : "the slope is steep enough for the constant's squared bias to outweigh the variance that it saves";
    conclusion`
      At $\mu = ${mu}$ the constant's error is ${error} against the line's 5, so ${outcome}. Knowing
      the true form of a model does not make it the best one to fit to very little data.`;
  });
});
