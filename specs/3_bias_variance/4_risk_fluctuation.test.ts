import {
  crossValidate,
  dataset,
  estimateMean,
  estimateVariance,
  fc,
  holdout,
  integrate,
  leastBy,
  leastSquares,
  meanLoss,
  noisyParabola,
  parameter,
  plot,
  quantiles,
  type Random,
  range,
  selectRows,
  spec,
  squaredLoss as loss,
} from "@assay/assay";

export default spec(import.meta, {
  title: "How risk and its estimate fluctuate",
  chapter: "Bias and variance",
  source: { course: "Tartu MTAT.03.227 (2012), exercise session 3", question: "3" },
  params: {
    noise_sd: parameter.number(0.1, { atLeast: 0, atMost: 2, about: "the size of the noise" }),
  },
}, (page, { noise_sd }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, random } = page;

  page.setting`
    Draw $x$ uniformly from $[0, 1]$ and let $y = x^2 + \sigma\varepsilon$, with standard normal
    $\varepsilon$ and $\sigma = ${noise_sd}$. Fit a line $g(x) = ax + b$ by least squares. Its risk $R(g)$ is
    its expected squared error on a new example.`;

  const { draw, risk, bestLine, leastRisk, lossVariance, excessRate } = noisyParabola(noise_sd);
  const sizes = range(10, 100, { step: 10 }), line = leastSquares(), noise = noise_sd ** 2;
  const fittedRisk = (rng: Random, n: number): number => risk(line.fit(draw(rng, n)));
  const testError = (rng: Random, m: number): number =>
    meanLoss(bestLine, { data: draw(rng, m), loss });
  const floor = plot.rule({ label: "Least risk", y: leastRisk });
  const firstHundred = (draws: Float64Array) => draws.subarray(0, 100);

  page.part("star", "The best line", () => {
    question`Which line is closest to $x^2$ in mean square? How close is it, and what is the least risk of any line?`;

    prose`
      Split the parabola as $x^2 = (x - \tfrac16) + r(x)$, with $r(x) = x^2 - x + \tfrac16$. Both $r$ and
      $xr$ integrate to zero on $[0, 1]$, so $r$ is orthogonal to every line, and $\int r^2 = 1/180$.
      The functions $x - \tfrac12$ and $1$ are orthogonal too. By Pythagoras,
      $$R(g) = \sigma^2 + \frac1{180} + \frac{(a - 1)^2}{12} + \Big(\frac a2 + b - \frac13\Big)^2.$$
      Both squares vanish at $a = 1$, $b = -1/6$. The formula gives any line's risk exactly, so the
      later parts need no validation set.`;

    const gap = value("Least mean squared distance from x²", leastRisk - noise);
    value("Least risk", leastRisk, { headline: true });

    const coefficient = fc.double({ min: -10, max: 10, noNaN: true });
    claim.forAll("The formula equals the integral, for any line", {
      given: fc.tuple(coefficient, coefficient),
      holds([a, b]) {
        const integral = integrate((x) => (x * x - a * x - b) ** 2, { from: 0, to: 1 });
        return Math.abs(risk({ slopes: Float64Array.of(a), intercept: b }) - noise - integral) <
          1e-9;
      },
    });
    const x = range(0.5, 9999.5).map((i) => i / 10_000),
      dense = line.fit(dataset(x, x.map((t) => t * t)));
    claim.equals("Least squares on 10,000 noiseless points finds that line", {
      actual: [dense.slopes[0], dense.intercept],
      theory: [1, -1 / 6],
      absolute: 1e-8,
    });
    claim.mean("Its loss on new examples averages σ² + 1/180", {
      theory: leastRisk,
      resolution: 0.01 * leastRisk,
      rivals: noise_sd <= 1 ? { "the noise alone": noise } : {},
      draw: (rng) => testError(rng, 100),
    });

    conclusion`The best line is $x - 1/6$. It misses $x^2$ by $1/180 = ${gap}$ in mean square, and its risk is ${leastRisk}.`;
  });

  page.part("a", "A random training set", () => {
    question`Fit a line to each of 100 data sets of size $n = 10, 20, \dots, 100$, and show how its risk varies.`;

    const rng = random("fits"),
      risks = sizes.map((n) => rng.sample(2000, () => fittedRisk(rng, n)));
    figure("risk-by-training-size", {
      caption: "The risks of 100 fitted lines at each training size.",
      alt:
        "Boxes shrink and sink towards the least risk as the size grows. Each is skewed upwards.",
      x: { label: "Training size n", ticks: sizes },
      y: { label: "Risk" },
      layers: [plot.boxes({ at: sizes, samples: risks.map(firstHundred) }), floor],
    });
    table("risks", {
      caption: "The risk over 2,000 data sets of each size.",
      rows: sizes.map((n, i) => ({
        "n": n,
        "Mean": estimateMean(risks[i]),
        "Median": quantiles(risks[i], [0.5])[0],
        "Standard deviation": Math.sqrt(estimateVariance(risks[i]).estimate),
        "Large-n formula": leastRisk + excessRate / n,
      })),
    });

    prose`
      In the orthonormal basis $\phi_0 = 1$, $\phi_1 = \sqrt{12}\,(x - \tfrac12)$, the excess risk is the
      squared error of the two coefficients. For large $n$ each error is the sample mean of $\phi_j e$,
      where $e = r(x) + \sigma\varepsilon$ is the best line's residual. So
      $$n\, \mathbb E\big[R(g) - R^*\big] \to \mathbb E\big[(\phi_0^2 + \phi_1^2)\, e^2\big] = 2\sigma^2 + \frac1{70}.$$
      The familiar $2\sigma^2$ assumes that the model is right. Treating the misfit as more noise is not
      enough either, since $r$ is largest at the ends, where a point pulls hardest on the slope.`;

    value("Limit of n times the mean excess risk", excessRate, { headline: true });
    claim.mean("At n = 100, n times the excess risk is within 4.5% of that limit", {
      theory: excessRate,
      tolerance: 0.045 * excessRate,
      resolution: 0.045 * excessRate,
      rivals: noise_sd <= 0.1
        ? { "a correct model": 2 * noise, "misfit as noise": 2 * leastRisk }
        : {},
      draw: (rng) => 100 * (fittedRisk(rng, 100) - leastRisk),
    });
    claim.ordering("More training data lowers the mean risk", {
      margin: excessRate / 100,
      draw: (rng) => Object.fromEntries([100, 40, 20].map((n) => [`n = ${n}`, fittedRisk(rng, n)])),
    });

    conclusion`
      The risk falls towards ${leastRisk}, and both its excess and its spread shrink like $1/n$. No line
      can go below the floor, while an unlucky one can be far above it, so the mean exceeds the median.`;
  });

  page.part("b", "A random test set", () => {
    question`Fix a good line, and show in the same way how its error varies over test sets of size $m = 10, 20, \dots, 100$.`;
    erratum`The handout asks for the plot of part (b), which is this part. It means (a).`;

    prose`
      Take the best line. Its test error is the mean of $m$ independent losses $e^2$, so it is unbiased, with
      variance $\operatorname{Var}(e^2)/m$. Expanding $e^4$, and using $\int r^4 = 1/15120$,
      $$\operatorname{Var}(e^2) = \frac1{15120} + \frac{6\sigma^2}{180} + 3\sigma^4 - R^{*2}.$$`;
    value("Variance of one loss", lossVariance, { headline: true });

    const rng = random("test sets");
    figure("error-by-test-size", {
      caption: "The best line's error on 100 test sets of each size.",
      alt: "Boxes straddle the true risk, and narrow slowly as the test set grows.",
      x: { label: "Test size m", ticks: sizes },
      y: { label: "Test error" },
      layers: [
        plot.boxes({
          at: sizes,
          samples: sizes.map((m) => rng.sample(100, () => testError(rng, m))),
        }),
        floor,
      ],
    });

    claim.over({ m: [10, 100] }).variance(
      "The test error has variance Var(e²) / m",
      ({ m }) => ({
        theory: lossVariance / m,
        resolution: 0.07 * lossVariance / m,
        rivals: m === 10 ? { "the divisor m − 1": lossVariance / (m - 1) } : undefined,
        draw: (rng) => testError(rng, m),
      }),
    );

    const spread = Math.sqrt(lossVariance / 100), excess = excessRate / 100;
    conclusion`
      The test error is centred on the risk, but narrows only like $1/\sqrt m$. With 100 test points its
      standard deviation is ${spread}, while 100 training points leave an excess risk of about ${excess}.
      It takes far more data to measure this model than to fit it.`;
  });

  page.part("c", "Sharing the data between the two", () => {
    question`
      Split $N = 40$ or $104$ examples between training and testing, in ratios from 1:7 to 7:1. Show the
      holdout error of 100 fresh experiments at each ratio, and interpret it.`;
    erratum`
      Ratios from 1:7 to 7:1 give training sizes 5, 10, …, 35 for $N = 40$. The handout lists
      8, 16, …, 32, which are fifths.`;
    const trainingSizes = (total: number) => range(1, 7).map((eighths) => eighths * total / 8);
    const testPerTraining = (n: number): number => (40 - n) / n;
    claim.erratum.equals("The first split of 40 tests on 7 examples for each that it trains on", {
      actual: testPerTraining(trainingSizes(40)[0]),
      theory: 7,
      printed: { actual: testPerTraining(8) },
    });

    prose`
      With $n$ training and $m = N - n$ test examples, the holdout error is unbiased for the risk of a line
      fitted to $n$. That is pessimistic for the line that one would fit to all $N$. Its variance is that
      of the risk, from part a, plus that of the test, from part b: one falls with $n$ and the other rises.

      Five inputs can bunch so tightly that the slope explodes. The chance that their sum of squares $S$
      is below $t$ is of order $t^2$, and the risk is of order $1/S$, so its variance is infinite.
      Quartiles and probabilities remain meaningful.`;

    const holdoutError = (data: ReturnType<typeof draw>, n: number): number => {
      const splits = holdout(data.y.length, { testRows: data.y.length - n });
      return crossValidate(line, { data, splits, loss }).error;
    };
    const rng = random("splits");
    const [smallBest, largeBest] = [40, 104].map((total) => {
      const trained = trainingSizes(total);
      const errors = trained.map((n) => rng.sample(2000, () => holdoutError(draw(rng, total), n)));
      figure(`holdout-of-${total}`, {
        caption: `The holdout error of 100 experiments at each split of ${total} examples.`,
        alt: "The boxes sink as the training share grows, and are narrowest near the middle.",
        x: { label: `Training size, out of ${total}`, ticks: trained },
        y: { label: "Holdout error" },
        layers: [plot.boxes({ at: trained, samples: errors.map(firstHundred) }), floor],
      });
      const rows = trained.map((n, i) => {
        const [lower, median, upper] = quantiles(errors[i], [0.25, 0.5, 0.75]);
        return {
          "Training size": n,
          "Mean": n > 5 ? estimateMean(errors[i]) : null,
          "Variance": n > 5 ? estimateVariance(errors[i]) : null,
          "Median": median,
          "Interquartile range": upper - lower,
        };
      });
      table(`splits-of-${total}`, {
        caption: `2,000 experiments at each split of ${total}.`,
        rows,
      });
      return leastBy(rows, (row) => row.Variance?.estimate ?? Infinity)["Training size"];
    });

    const one = draw(random("one data set"), 40);
    const [train, test] = [range(0, 19), range(20, 39)].map((rows) => selectRows(one, rows));
    claim.equals("The holdout error is that of a line fitted to the first n, on the other m", {
      actual: holdoutError(one, 20),
      theory: meanLoss(line.fit(train), { data: test, loss }),
    });
    claim.mean("Trained on 20 of 40, the holdout error is unbiased for that line's risk", {
      theory: 0,
      resolution: excessRate / 80,
      rivals: { "the risk after training on all 40": excessRate * (1 / 20 - 1 / 40) },
      draw(rng) {
        const data = draw(rng, 40);
        return holdoutError(data, 20) - risk(line.fit(selectRows(data, range(0, 19))));
      },
    });
    claim.over({ total: [40, 104], eighths: [1, 7] }).above(
      "A lopsided split lands far from the least risk more often than an even one",
      ({ total, eighths }) => ({
        bound: 0,
        margin: 0.08,
        range: [-1, 1],
        draw(rng) {
          const data = draw(rng, total), reach = 1.5 * Math.sqrt(lossVariance / (total / 2));
          const isFar = (n: number) => Number(Math.abs(holdoutError(data, n) - leastRisk) > reach);
          return isFar(eighths * total / 8) - isFar(total / 2);
        },
      }),
    );

    conclusion`
      More training data makes the estimate less pessimistic, but leaves fewer points to measure with. In
      this run the variance is least when training on ${smallBest} of 40 and on ${largeBest} of 104. A line is cheap
      to fit, so the customary large training share buys little and costs much precision.`;
  });
});
