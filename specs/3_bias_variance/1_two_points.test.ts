import {
  dataset,
  linspace,
  matrix,
  parameter,
  plot,
  polynomialRegression,
  type Random,
  spec,
} from "@assay/assay";
import { sdOfSquare } from "./comparing.ts";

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
    The truth is a straight line with slope $\mu$ and intercept $\beta$. An observation is
    $y = \mu x + \beta + \varepsilon$, with its own independent, standard normal noise $\varepsilon$. We
    see just two: $y_0$ at $x = 0$ and $y_1$ at $x = 1$. We fit a model by least squares, and predict at
    $x = 2$. The error can be measured against the mean $2\mu + \beta$ there, or against a new
    observation. Give both.`;

  const lineAtTwo = (y0: number, y1: number): number => 2 * y1 - y0;
  const constantAtTwo = (y0: number, y1: number): number => (y0 + y1) / 2;

  /** One experiment. The intercept is drawn afresh, since no answer may depend on it. */
  function drawMisses(rng: Random, slope: number) {
    const intercept = rng.uniform(-10, 10);
    const observe = (x: number): number => slope * x + intercept + rng.normal();
    const y0 = observe(0), y1 = observe(1), truth = 2 * slope + intercept;
    return {
      line: lineAtTwo(y0, y1) - truth,
      constant: constantAtTwo(y0, y1) - truth,
      noise: observe(2) - truth,
    };
  }
  const leastSquaresAtTwo = (degree: number, y0: number, y1: number): number =>
    polynomialRegression(degree).fit(dataset([0, 1], [y0, y1])).predict(matrix([2]))[0];

  const lineError = 2 ** 2 + 1 ** 2, constantVariance = 1 / 2;
  const constantBias = (slope: number): number => -1.5 * slope;
  const constantError = (slope: number): number => constantBias(slope) ** 2 + constantVariance;

  page.part("i", "Fitting a line", () => {
    question`What is the mean squared error of the fitted line at $x = 2$?`;
    value("Line, against the mean", lineError, { headline: true });
    const againstNew = value("Line, against a new observation", lineError + 1, { headline: true });

    prose`
      The best line passes through both points. It rises by $y_1 - y_0$ with each step in $x$, so at
      $x = 2$ it predicts $\hat y = 2y_1 - y_0$. Put in $y_0 = \beta + \varepsilon_0$ and
      $y_1 = \mu + \beta + \varepsilon_1$, and only noise is left in the miss:
      $$\hat y - (2\mu + \beta) = 2\varepsilon_1 - \varepsilon_0.$$
      The mean of the miss is called the *bias*, and here it is 0. A mean square is the square of the mean
      plus the variance, and variances of independent terms add. So the mean squared error is
      $2^2 + 1^2$. A new observation brings its own noise, which adds 1.`;

    // The miss is the same at any slope, and a steep one would hide it.
    const drawnSlope = Math.max(-3, Math.min(3, mu)), y0 = -0.7, y1 = drawnSlope + 0.7;
    figure("two-fits", {
      caption:
        `One experiment, with a slope of ${drawnSlope}, β = 0 and noise of −0.7 and +0.7. At x = 2 the line misses by three times as much as either observation, as it would at any slope.`,
      alt:
        "A line through two noisy points tilts away from the true line. A level line runs between the points.",
      x: { label: "x", ticks: [0, 1, 2] },
      y: { label: "y" },
      layers: [
        plot.line({ label: "Truth", color: "ink", x: [0, 2], y: [0, 2 * drawnSlope] }),
        plot.line({ label: "Fitted line", dashed: true, x: [0, 2], y: [y0, lineAtTwo(y0, y1)] }),
        plot.line({
          label: "Fitted constant",
          dash: "dotted",
          x: [0, 2],
          y: () => constantAtTwo(y0, y1),
        }),
        plot.points({ label: "Observations", color: "ink", size: "large", x: [0, 1], y: [y0, y1] }),
      ],
    });

    claim.equals("Least squares predicts 2y₁ − y₀", {
      actual: leastSquaresAtTwo(1, y0, y1),
      theory: lineAtTwo(y0, y1),
      absolute: 1e-9,
    });
    claim.mean("The line has no bias", {
      measures: "the line's prediction less the mean at x = 2",
      theory: 0,
      resolution: 0.05,
      sdAtMost: Math.sqrt(5),
      draw: (rng) => drawMisses(rng, mu).line,
    });
    claim.mean("Against the mean, the line's squared error averages 5", {
      measures: "the line's squared miss of the mean",
      theory: lineError,
      resolution: 0.2,
      rivals: {
        "the error against a new observation": againstNew,
        "variances subtracted": 2 ** 2 - 1,
      },
      sdAtMost: sdOfSquare(0, 5),
      draw: (rng) => drawMisses(rng, mu).line ** 2,
    });
    claim.mean("Against a new observation it averages 6", {
      measures: "the line's squared miss of a new observation",
      theory: againstNew,
      resolution: 0.2,
      rivals: { "the error against the mean": lineError },
      sdAtMost: sdOfSquare(0, 6),
      draw(rng) {
        const { line, noise } = drawMisses(rng, mu);
        return (line - noise) ** 2;
      },
    });

    conclusion`
      The line's mean squared error is ${lineError} against the mean and ${againstNew} against a new
      observation, whatever the slope.`;
  });

  page.part("ii", "Fitting a constant", () => {
    question`
      Fit a constant instead, and find its error. What follows when $\mu = ${mu}$? At what slope are the
      two fits equally good?`;
    const error = value("Constant, against the mean", constantError(mu), { headline: true });
    const againstNew = value("Constant, against a new observation", error + 1, { headline: true });
    const breakEven = value("Size of slope at which they tie", Math.SQRT2, { headline: true });

    prose`
      The best constant is the average, $\hat y = (y_0 + y_1)/2$. Its miss is
      $$\hat y - (2\mu + \beta) = -\tfrac32 \mu + \tfrac12(\varepsilon_0 + \varepsilon_1).$$
      The first term is a bias: the constant stays at the height of $x = 1/2$, while the truth moves on
      to $x = 2$. The second term has variance $(1 + 1)/4$. So the mean squared error is
      $\tfrac94 \mu^2 + \tfrac12$, again plus 1 against a new observation. That is below the line's 5
      exactly when $\mu^2 < 2$.`;

    const reach = Math.max(2.5, 1.2 * Math.abs(mu));
    const slopes = [...linspace(-reach, reach), -breakEven, breakEven].sort((a, b) => a - b);
    figure("error-by-slope", {
      caption: "The constant beats the correct model while the slope is below √2 in size.",
      alt:
        "A valley with its floor at one half crosses a level line at five, at slopes of plus and minus root two.",
      x: { label: "True slope μ" },
      y: { label: "Mean squared error at x = 2", ...reach > 5 ? { scale: "log" } : { min: 0 } },
      layers: [
        plot.line({ label: "Line", dashed: true, x: slopes, y: () => lineError }),
        plot.line({ label: "Constant", x: slopes, y: constantError }),
        plot.points({ label: `μ = ${mu}`, color: "ink", size: "large", x: [mu], y: [error] }),
      ],
    });

    claim.equals("Least squares predicts the average", {
      actual: leastSquaresAtTwo(0, 1, 4),
      theory: constantAtTwo(1, 4),
    });
    claim.mean("The constant's bias is −1.5μ", {
      measures: "the constant less the mean at x = 2",
      theory: constantBias(mu),
      resolution: 0.02,
      rivals: Math.abs(mu) >= 0.1 ? { "the bias at x = 1": -0.5 * mu } : {},
      sdAtMost: Math.SQRT1_2,
      draw: (rng) => drawMisses(rng, mu).constant,
    });
    claim.mean("Its variance is 1/2", {
      measures: "the squared distance of its miss from that bias",
      theory: constantVariance,
      resolution: 0.02,
      rivals: { "the variance of one observation": 1 },
      sdAtMost: sdOfSquare(0, 1 / 2),
      draw: (rng) => (drawMisses(rng, mu).constant - constantBias(mu)) ** 2,
    });
    claim.over({ against: ["the mean", "a new observation"] }).mean(
      "Its squared error averages the value above",
      ({ against }) => {
        const isNew = against === "a new observation", theory = isNew ? againstNew : error;
        return {
          measures: "the constant's squared miss",
          theory,
          resolution: 0.04 * theory,
          sdAtMost: sdOfSquare(1.5 * mu, isNew ? 3 / 2 : 1 / 2),
          draw(rng) {
            const { constant, noise } = drawMisses(rng, mu);
            return (isNew ? constant - noise : constant) ** 2;
          },
        };
      },
    );
    claim.equals("At a slope of ±√2 the two formulas agree", {
      actual: [constantError(breakEven), constantError(-breakEven)],
      theory: lineError,
    });

    // The page shows six digits, so a finer difference reads as a tie.
    const outcome = Math.abs(error - lineError) < 5e-6
      ? "The two tie: the constant adds as much squared bias as it saves in variance."
      : error < lineError
      ? "The constant wins: it saves more variance than it adds in squared bias."
      : "The line wins: the constant adds more squared bias than it saves in variance.";
    conclusion`
      At $\mu = ${mu}$ the constant's error against the mean is ${error}, and the line's is ${lineError}.
      ${outcome} The constant wins whenever $|\mu| < \sqrt 2$. So knowing the true form of a model does not
      make it the best one to fit to very little data.`;
  });
});
