import {
  crossValidate,
  type Dataset,
  dataset,
  estimateMean,
  estimateVariance,
  fc,
  holdout,
  integrate,
  leastSquares,
  linspace,
  mean,
  meanLoss,
  noisyParabola,
  parameter,
  plot,
  type Random,
  range,
  spec,
  squaredLoss as loss,
  variance,
} from "@assay/assay";
import { leaders, nameLeaders } from "./comparing.ts";
import { drawFittedLine, estimateMedian, estimateSd, lossMoments } from "./line_losses.ts";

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
    $\varepsilon$ and $\sigma = ${noise_sd}$. Fit a line $g(x) = ax + b$ by least squares. Its *loss* on an
    example is $(y - g(x))^2$, and its *risk* $R(g)$ is its expected loss on a new example.`;

  const { draw, risk, bestLine, leastRisk, lossVariance, excessRate } = noisyParabola(noise_sd);
  const sizes = range(10, 100, { step: 10 }), line = leastSquares(), noise = noise_sd ** 2;
  const fittedRisk = (rng: Random, n: number): number => risk(drawFittedLine(rng, n, noise_sd));
  const testError = (rng: Random, m: number): number =>
    meanLoss(bestLine, { data: draw(rng, m), loss });
  const overX = (g: (x: number) => number): number => integrate(g, { from: 0, to: 1 });
  const misfit = (x: number): number => x * x - x + 1 / 6;
  const bestLoss = lossMoments(bestLine, noise_sd);
  const floor = plot.rule({ label: "Least risk", y: leastRisk });

  page.part("star", "The best line", () => {
    question`
      Which line is closest to $x^2$ in mean square? How close is it (this is the *model bias*), and what
      is the least risk of any line?`;
    const slope = value("Slope a", bestLine.slopes[0], { headline: true });
    const intercept = value("Intercept b", bestLine.intercept, { headline: true });
    const gap = value("Model bias", 1 / 180, { headline: true });
    value("Least risk", leastRisk, { headline: true });

    figure("best-line", {
      caption: "The best line runs above the parabola in the middle, and below it at both ends.",
      alt: "A straight line cuts a parabola twice, near x = 0.2 and x = 0.8.",
      x: { label: "x" },
      y: { label: "y" },
      layers: [
        plot.line({ label: "x²", x: linspace(0, 1, { count: 51 }), y: (x) => x * x }),
        plot.line({ label: "x − 1/6", dashed: true, x: [0, 1], y: (x) => slope * x + intercept }),
      ],
    });

    prose`
      The noise has mean 0 and is independent of $x$, so it only adds its variance to the risk:
      $$R(g) = \sigma^2 + \int_0^1 (x^2 - ax - b)^2\,dx.$$
      Set the derivatives in $b$ and in $a$ to zero. That gives $a/2 + b = 1/3$ and $a/3 + b/2 = 1/4$,
      whose solution is $a = 1$ and $b = -1/6$. What this line leaves over is the *misfit*
      $r(x) = x^2 - x + \tfrac16$, and $\int_0^1 r^2 = 1/180$. Write $R^* = \sigma^2 + 1/180$ for its risk.

      For any other line, multiply out the integral and complete the squares:
      $$R(g) = R^* + \frac{(a - 1)^2}{12} + \Big(\frac a2 + b - \frac13\Big)^2.$$
      The first square is the cost of a wrong slope, and the second that of a wrong height at $x = 1/2$.
      This gives any line's risk exactly, so the later parts need no validation set.`;

    const coefficient = fc.double({ min: -10, max: 10, noNaN: true });
    claim.forAll("The formula equals the integral, for any line", {
      given: fc.tuple(coefficient, coefficient),
      holds([a, b]) {
        const byFormula = risk({ slopes: Float64Array.of(a), intercept: b });
        return Math.abs(byFormula - noise - overX((x) => (x * x - a * x - b) ** 2)) < 1e-9;
      },
    });
    const x = range(0.5, 9999.5).map((i) => i / 10_000);
    const noiseless = dataset(x, x.map((t) => t * t)), dense = line.fit(noiseless);
    claim.equals("Least squares on 10,000 noiseless points finds that line and that model bias", {
      actual: [dense.slopes[0], dense.intercept, meanLoss(dense, { data: noiseless, loss })],
      theory: [slope, intercept, gap],
      absolute: 1e-8,
    });
    claim.equals("The least risk is the model bias plus σ²", {
      actual: leastRisk,
      theory: gap + noise,
    });
    claim.mean("The best line's loss on new examples averages that", {
      measures: "the mean loss on 100 new examples",
      theory: leastRisk,
      resolution: 0.01 * leastRisk,
      rivals: noise_sd <= 0.5 ? { "the noise alone": noise } : {},
      sdAtMost: Math.sqrt(bestLoss.variance / 100),
      draw: (rng) => testError(rng, 100),
    });

    conclusion`
      The best line is $x - 1/6$. It misses $x^2$ by $1/180 = ${gap}$ in mean square. Adding the noise
      variance gives its risk, ${leastRisk}.`;
  });

  page.part("a", "A random training set", () => {
    question`
      Fit a line to each of 100 data sets of size $n = 10, 20, \dots, 100$, and show with box plots how its
      risk varies. How fast does the mean risk approach the least risk?`;
    value("Limit of n times the mean excess risk", excessRate, { headline: true });

    const rng = random("fits");
    const risks = sizes.map((n) => rng.sample(2000, () => fittedRisk(rng, n)));
    figure("risk-by-training-size", {
      caption:
        "The risks of 100 fitted lines at each training size. They close in on the least risk.",
      alt: "Boxes shrink and sink towards the least risk as the size grows.",
      x: { label: "Training size n", ticks: sizes },
      y: { label: "Risk" },
      layers: [plot.boxes({ at: sizes, samples: risks.map((all) => all.subarray(0, 100)) }), floor],
    });
    const rows = sizes.map((n, i) => ({
      "n": n,
      "Mean": estimateMean(risks[i]),
      "Median": estimateMedian(risks[i]),
      "Standard deviation": estimateSd(risks[i]),
      "Large-n formula": leastRisk + excessRate / n,
    }));
    table("risks", {
      caption:
        "The risk over 2,000 data sets of each size. The formula for the mean is derived below.",
      rows,
    });

    prose`
      The *excess risk* $R(g) - R^*$ is the sum of the two squares above. We find the mean of each for large
      $n$. Write $e = r(x) + \sigma\varepsilon$ for the amount by which an example lies above the best line.
      The two equations for the best line say that $e$ and $xe$ both have mean 0. So each average below has
      mean 0, and its mean square is its variance.

      - **The height** at $x = 1/2$ is off by about the average of the $n$ values of $e$. Its square has mean $\mathbb E\, e^2 / n$.
      - **The slope** is off by $\sum (x_i - \bar x)\, e_i / \sum (x_i - \bar x)^2$, where $\bar x$ is the
        average input. Since $x$ has mean $1/2$ and variance $1/12$, that is about the average of
        $12\,(x - \tfrac12)\, e$. Its square, over 12, has mean $12\, \mathbb E[(x - \tfrac12)^2 e^2] / n$.

      The two expectations are integrals of polynomials. They give
      $$\begin{aligned}
        n\, \mathbb E[R(g) - R^*] &\to \big(\sigma^2 + \tfrac1{180}\big) + \big(\sigma^2 + \tfrac{11}{1260}\big) \\
        &= 2\sigma^2 + \tfrac1{70}.
      \end{aligned}$$
      If the truth were a line, only $2\sigma^2$ would be left. The misfit costs more in the slope than in the
      height, because it is largest at the ends, where a point pulls hardest on the slope.

      Both errors are averages, so they shrink like $1/\sqrt n$. Their squares shrink like $1/n$, and so the
      whole spread of the risk does too. All this is for large $n$. Small training sets do worse than the
      formula, since their inputs are often badly spread.`;

    claim.equals("The two expectations add up to the limit, and give the table's last column", {
      actual: [excessRate, ...rows.map((row) => row.n * (row["Large-n formula"] - leastRisk))],
      theory: overX((x) => (1 + 12 * (x - 1 / 2) ** 2) * (misfit(x) ** 2 + noise)),
    });
    const streams = random("one training set");
    claim.equals("The quick fit behind these risks agrees with the library's least squares", {
      actual: fittedRisk(streams.split("shared"), 10),
      theory: risk(line.fit(draw(streams.split("shared"), 10))),
    });
    claim.equals("The other columns summarise the simulated risks", {
      actual: rows.flatMap((row, i) => [
        row.Mean.estimate,
        mean(risks[i].map((each) => Number(each < row.Median.estimate))),
        row["Standard deviation"].estimate ** 2,
      ]),
      theory: risks.flatMap((each) => [mean(each), 1 / 2, variance(each)]),
    });
    claim.mean("At n = 100, n times the mean excess risk is within 9% of the limit", {
      measures: "100 times the excess risk of a line fitted to 100 examples",
      theory: excessRate,
      tolerance: 0.045 * excessRate,
      resolution: 0.045 * excessRate,
      rivals: noise_sd <= 0.1 ? { "a correct model": 2 * noise } : {},
      draw: (rng) => 100 * (fittedRisk(rng, 100) - leastRisk),
    });
    claim.sameDistribution("n times the excess risk has nearly the same law at n = 50 and 100", {
      measures: "n times the excess risk of one fitted line",
      tolerance: 0.02,
      resolution: 0.05,
      draw: (rng) => 50 * (fittedRisk(rng, 50) - leastRisk),
      reference: (rng) => 100 * (fittedRisk(rng, 100) - leastRisk),
    });
    claim.ordering("More training data lowers the mean risk", {
      measures: "the risks of lines fitted to 100, 40 and 20 examples",
      margin: excessRate / 100,
      firstLook: 2000,
      draw: (rng) => Object.fromEntries([100, 40, 20].map((n) => [`n = ${n}`, fittedRisk(rng, n)])),
    });
    claim.above("At n = 100, most lines have less risk than the formula for the mean", {
      measures: "whether a fitted line's risk is below the formula",
      bound: 1 / 2,
      margin: 0.08,
      trial: (rng) => fittedRisk(rng, 100) < leastRisk + excessRate / 100,
    });

    conclusion`
      The risk falls towards ${leastRisk}. For large $n$ its mean lies $${excessRate}/n$ above that, and its
      spread also shrinks like $1/n$. No line can go below the least risk, while an unlucky one can be far
      above it, so most lines do better than the mean.`;
  });

  page.part("b", "A random test set", () => {
    question`
      Fix the best line. Its *test error* is its mean loss on $m$ fresh examples. Show with box plots how
      that varies over 100 test sets of each size $m = 10, 20, \dots, 100$, and find its variance.`;
    value("m times the variance of the test error", lossVariance, { headline: true });

    const rng = random("test sets");
    figure("error-by-test-size", {
      caption:
        "The best line's error on 100 test sets of each size. It lands on both sides of the risk.",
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

    prose`
      The loss on one example is $e^2$, where $e = r(x) + \sigma\varepsilon$ as in part (a). The test error
      averages $m$ independent losses. So its mean is the risk $R^*$, and its variance is $V/m$, where
      $V = \mathbb E\, e^4 - (R^*)^2$ is the variance of one loss.

      Expand $e^4$. The terms with an odd power of $\varepsilon$ have mean 0, while
      $\mathbb E\,\varepsilon^2 = 1$ and $\mathbb E\,\varepsilon^4 = 3$. With $\int_0^1 r^4 = 1/15120$,
      $$V = \frac1{15120} + \frac{6\sigma^2}{180} + 3\sigma^4 - (R^*)^2.$$`;
    erratum`
      In its part (b), the handout asks for the same kind of plot as in part (b). It means the box plots of
      part (a).`;

    const spread = Math.sqrt(lossVariance / 100), excess = excessRate / 100;
    claim.equals("Integrating over x gives V, and the standard deviation for 100 test points", {
      actual: [lossVariance, 100 * spread ** 2],
      theory: bestLoss.variance,
    });
    claim.over({ m: [10, 100] }).mean("The test error has variance V / m", ({ m }) => ({
      measures: "the squared distance of the test error from the risk",
      theory: lossVariance / m,
      resolution: 0.07 * lossVariance / m,
      rivals: m === 10 ? { "the divisor m − 1": lossVariance / (m - 1) } : undefined,
      sdAtMost: Math.sqrt((bestLoss.fourth + (2 * m - 3) * bestLoss.variance ** 2) / m ** 3),
      draw: (rng) => (testError(rng, m) - leastRisk) ** 2,
    }));
    claim.equals(
      "By part (a), the excess risk after 100 training points is about (2σ² + 1/70)/100",
      {
        actual: excess,
        theory: (2 * noise + 1 / 70) / 100,
      },
    );
    claim.inequality("That standard deviation is over four times this excess", {
      ascending: [4 * excess, spread],
    });

    conclusion`
      The test error is centred on the risk, with variance $${lossVariance}/m$, so it narrows only like
      $1/\sqrt m$. With 100 test points its standard deviation is ${spread}, while 100 training points leave
      an excess risk of only about ${excess}. It takes more data to measure this line than to fit it.`;
  });

  page.part("c", "Sharing the data between the two", () => {
    question`
      Split $N = 40$ or $104$ examples into $n$ for training and $m = N - n$ for testing, with
      $n/N = 1/8, 2/8, \dots, 7/8$. The test error of the fitted line is the *holdout error*. Show it for 100
      fresh experiments at each split, and interpret it. At which split does it vary least?`;

    const trainingSizes = (total: number) => range(1, 7).map((eighths) => eighths * total / 8);
    const holdoutError = (data: Dataset, n: number): number => {
      const splits = holdout(data.y.length, { testRows: data.y.length - n });
      return crossValidate(line, { data, splits, loss }).error;
    };
    const testVariance = (fit: ReturnType<typeof drawFittedLine>, m: number): number =>
      lossMoments(fit, noise_sd).variance / m;
    /** How far one holdout error is from the fitted line's risk, in units of √(V(g)/m). */
    function standardisedError(rng: Random, n: number, m: number): number {
      const fit = line.fit(draw(rng, n));
      return (meanLoss(fit, { data: draw(rng, m), loss }) - risk(fit)) /
        Math.sqrt(testVariance(fit, m));
    }
    const rng = random("splits");
    function studySplit(n: number, total: number) {
      const errors = rng.sample(2000, () => holdoutError(draw(rng, total), n));
      // The two terms need no test set. Rare bad fits matter most at small n, so it gets more.
      const count = n <= 52 ? 20_000 : 4000;
      const risks = new Float64Array(count), tests = new Float64Array(count);
      for (let i = 0; i < count; i++) {
        const fit = drawFittedLine(rng, n, noise_sd);
        risks[i] = risk(fit);
        tests[i] = testVariance(fit, total - n);
      }
      const meanRisk = mean(risks);
      return {
        n,
        errors,
        risks,
        training: estimateVariance(risks),
        testing: estimateMean(tests),
        total: estimateMean(risks.map((each, i) => (each - meanRisk) ** 2 + tests[i])),
      };
    }
    const [small, large] = [40, 104].map((total) => {
      const splits = trainingSizes(total).map((n) => studySplit(n, total));
      const tame = splits.filter(({ n }) => n > 5);
      const at = (size: number) => splits.find(({ n }) => n === size)!;
      const winners = leaders(tame.map(({ n }) => n), (n) => at(n).total);
      const best = value(`Steadiest training size, of ${total}`, winners[0], { headline: true });
      return { total, splits, tame, at, winners, best };
    });

    for (const { total, splits } of [small, large]) {
      const trained = trainingSizes(total);
      figure(`holdout-of-${total}`, {
        caption: `The holdout error of 100 experiments at each split of ${total} examples${
          total === 40 ? ", on a log axis" : ""
        }. Few training points push it up, and few test points spread it both ways.`,
        alt: "The first box sits high, and the last is long and reaches far below the least risk.",
        x: { label: `Training size, out of ${total}`, ticks: trained },
        // With five training points, one whisker would flatten a linear axis.
        y: { label: "Holdout error", scale: total === 40 ? "log" : "linear" },
        layers: [
          plot.boxes({ at: trained, samples: splits.map(({ errors }) => errors.slice(0, 100)) }),
          floor,
        ],
      });
    }

    prose`
      **The mean.** Once a line $g$ is fitted, its test error averages $R(g)$. So the holdout error is right on
      average for a line fitted to $n$ examples. In the end one would fit a line to all $N$, which is better, and
      for that line the holdout error is too high on average. This bias falls as $n$ grows.

      A box shows the median, which is lower than the mean. Most losses are small and a few are large, so a
      small test set usually misses the large ones. Its error can then lie below even the least risk.

      **The variance.** There are two draws, the training set and the test set, and each adds a term. This
      is the law of total variance:
      $$\operatorname{Var}(\text{holdout}) = \operatorname{Var} R(g) + \frac{\mathbb E\, V(g)}{m}.$$
      The first term is the spread of part (a). In the second, $V(g)$ is the variance of one loss of the
      *fitted* line. On average it is larger than the $V$ of part (b), which was for the best line. Moving
      examples from testing to training shrinks the first term, but leaves a smaller $m$ in the second.`;

    for (const { total, splits, tame, winners } of [small, large]) {
      const x = tame.map(({ n }) => n);
      figure(`variance-of-${total}`, {
        caption:
          `The variance of the holdout error and its two terms. It is least at a training size of ${
            nameLeaders(winners)
          }.`,
        alt:
          "The training term falls, the testing term ends high, and their sum forms a lopsided U.",
        x: { label: `Training size, out of ${total}`, ticks: x },
        y: { label: "Variance", min: 0 },
        layers: [
          plot.line({
            label: "From training",
            dashed: true,
            x,
            y: tame.map((s) => s.training.estimate),
          }),
          plot.line({
            label: "From testing",
            dash: "dotted",
            x,
            y: tame.map((s) => s.testing.estimate),
          }),
          plot.line({ label: "Sum", color: "ink", markers: true, x, y: tame.map((s) => s.total) }),
        ],
      });
      table(`splits-of-${total}`, {
        caption:
          `The holdout error over 2,000 experiments at each split of ${total}. The two terms come from further fits, 4,000 or 20,000 a row. Their sum is a sharper estimate of the variance.`,
        rows: splits.map(({ n, errors, training, testing, total }) => ({
          "Training size": n,
          "Median": estimateMedian(errors),
          ...n > 5 && {
            "Mean": estimateMean(errors),
            "Variance": estimateVariance(errors),
            "From training": training,
            "From testing": testing,
            "Sum": total,
          },
        })),
      });
    }

    prose`
      **Why the row for $n = 5$ has only a median.** Five inputs can all fall within a short distance $w$ of each other,
      with a chance of order $w^4$. Any noise then makes the slope of order $1/w$, and the squared risk of
      order $1/w^4$. So each halving of $w$ adds as much to the mean of the squared risk as the last, and
      the total is infinite. Unless $\sigma$ is exactly 0, there is no variance to report, and no standard
      error for the mean. So we leave this split out of the comparison, whatever $\sigma$ is. The median and
      the box are not affected.`;

    const testPerTraining = (n: number): number => (40 - n) / n;
    erratum`
      Ratios from 1:7 to 7:1 give training sizes 5, 10, …, 35 for $N = 40$. The handout lists
      8, 16, …, 32, which are fifths.`;
    claim.erratum.equals("The first split of 40 tests on 7 examples for each that it trains on", {
      actual: testPerTraining(trainingSizes(40)[0]),
      theory: 7,
      printed: { actual: testPerTraining(8) },
    });

    const tame = [...small.tame, ...large.tame];
    claim.equals("The last column is the sum of the two terms, to within 0.1%", {
      actual: tame.map(({ total }) => total.estimate),
      theory: tame.map(({ training, testing }) => training.estimate + testing.estimate),
      relative: 0.001,
    });
    const overBest = [small, large].flatMap(({ total, tame }) =>
      tame.map(({ n, testing }) => (total - n) * testing.estimate / lossVariance)
    );
    claim.inequality(
      "On average, a fitted line's V is above the best line's",
      {
        ascending: [1, overBest],
        strict: true,
      },
    );
    claim.equals("“From training” is the variance of the fitted lines' risks", {
      actual: tame.map(({ training }) => training.estimate),
      theory: tame.map(({ risks }) => variance(risks)),
    });
    claim.sameDistribution("At n = 20, those risks have the law of fresh fits by the library", {
      measures: "the risk of one fitted line",
      resolution: 0.08,
      draw: (rng) => risk(line.fit(draw(rng, 20))),
      reference: small.at(20).risks,
    });
    claim.equals("The steadiest split has the least sum in its table", {
      actual: [small, large].map(({ at, best }) => at(best).total.estimate),
      theory: [small, large].map(({ tame }) =>
        Math.min(...tame.map(({ total }) => total.estimate))
      ),
    });
    claim.mean("Given the fitted line, the holdout error averages that line's risk", {
      measures: "the holdout error less R(g), over √(V(g)/m), with 20 examples on each side",
      theory: 0,
      resolution: 0.05,
      sdAtMost: 1,
      draw: (rng) => standardisedError(rng, 20, 20),
    });
    claim.mean("Its variance about that risk is V(g)/m, with the V of the fitted line", {
      measures: "the square of the same ratio",
      theory: 1,
      resolution: 0.08,
      draw: (rng) => standardisedError(rng, 20, 20) ** 2,
    });
    claim.over({ total: [40, 104], eighths: [1, 7] }).above(
      "A lopsided split lands far from the least risk more often than an even one",
      ({ total, eighths }) => ({
        measures:
          "1 if only the lopsided split is far off, −1 if only the even one is; far is 1.5 √(2V/N)",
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

    const [ofSmall, ofLarge] = [small, large].map(({ winners }) => nameLeaders(winners));
    conclusion`
      More training data lowers the upward bias of the holdout error, but leaves fewer points to measure with.
      Out of 40 examples, the error varies least with a training size of ${ofSmall}. Out of 104, it is
      ${ofLarge}. A line needs little data to fit, so a very large training share gains little, while its
      small test set makes the estimate less precise.`;
  });
});
