import {
  biasVariance,
  biasVarianceByDegree,
  chiSquare,
  type Dataset,
  dataset,
  type Decomposition,
  type Estimate,
  estimateMean,
  estimateVariance,
  fc,
  integrate,
  lazy,
  leverages,
  linspace,
  matrix,
  mean,
  type Model,
  normal,
  parameter,
  plot,
  polynomialRegression,
  powers,
  Random,
  range,
  spec,
  sum,
  variance,
} from "@assay/assay";
import { inWords, leaders, nameLeaders, sdOfSquare, trend } from "./comparing.ts";
import {
  drawBunched,
  drawInputs,
  exactParts,
  grid,
  leastSquaresErrors,
  nodes,
  ridgeErrors,
  ridgeGivenInputs,
  shares,
} from "./polynomial_errors.ts";

/** Steps 2 to 4, from the predictions that R fits make at one point. */
function protocol(predictions: number[], bayes: number, residual: number) {
  const spread = variance(predictions); // with the divisor R - 1
  const gap = mean(predictions) - bayes;
  const squaredBias = gap ** 2 - spread / predictions.length;
  return { squaredBias, variance: spread, error: residual + squaredBias + spread };
}

export default spec(import.meta, {
  title: "Bias and variance of polynomial fits",
  chapter: "Bias and variance",
  source: { course: "ULiège ELEN0062 (2020), project 2", question: "2" },
  params: {
    n: parameter.integer(30, { atLeast: 25, atMost: 200, about: "the size of a training set" }),
    noise_variance: parameter.number(0.1, {
      atLeast: 0.02,
      atMost: 2,
      about: "the variance of y given x",
    }),
  },
}, (page, { n, noise_variance: noiseVariance }) => {
  const { question, prose, conclusion, claim, value, table, figure, listing, random, experiment } =
    page;

  page.setting`
    An input $x$ is uniform on $[0, 2]$. Its target is $y = f(x) + \varepsilon$, where
    $$f(x) = -x^3 + 3x^2 - 2x + 1$$
    and the noise $\varepsilon$ is normal, with mean 0 and variance $\sigma^2 = ${noiseVariance}$. We
    draw a training set of $N = ${n}$ independent examples, and fit a polynomial
    $\hat y(x) = a_0 + a_1 x + \dots + a_m x^m$ of degree $m = 0, \dots, 5$ by least squares. Errors
    are squared. The *Bayes model* is the best possible prediction, and the *residual error* is the
    error that even it makes.`;

  const f = (x: number): number => ((3 - x) * x - 2) * x + 1;
  const problem = { f, n, noiseVariance }, noiseSd = Math.sqrt(noiseVariance);
  const observe = (rng: Random, x: number): number => rng.normal(f(x), noiseSd);
  function label(rng: Random, x: Float64Array): Dataset {
    const y = new Float64Array(x.length);
    for (let i = 0; i < x.length; i++) y[i] = observe(rng, x[i]);
    return dataset(x, y);
  }
  const draw = (rng: Random): Dataset => label(rng, drawInputs(rng, n));
  const learners: Record<number, ReturnType<typeof polynomialRegression>>[] = [];
  const fit = (degree: number, data: Dataset, lambda = 0) =>
    ((learners[degree] ??= {})[lambda] ??= polynomialRegression(degree, { lambda })).fit(data);
  const missAt = (x: number, model: Model): number => model.predict(matrix([x]))[0] - f(x);
  const studyAt = (x: number[]) => ({ draw, noiseVariance, truth: dataset(x, x.map(f)) });

  const degrees = range(0, 5), namedPoints = [0, 0.5, 1, 1.75];
  /** What is known exactly is shown without a standard error. */
  const shown = (found: Estimate) => found.standardError > 0 ? found : found.estimate;
  const cells = ({ squaredBias, variance, error }: Decomposition) => ({
    "Squared bias": shown(squaredBias),
    "Variance": shown(variance),
    "Expected error": shown(error),
  });
  /** The options of a claim that the rows of a table add up. */
  const addsUp = (rows: readonly Decomposition[]) => ({
    actual: rows.map(({ error }) => error.estimate),
    theory: rows.map((row) => noiseVariance + row.squaredBias.estimate + row.variance.estimate),
  });

  // Degree 0 predicts the average target. That is symmetric about 1 with a kurtosis below 3, as
  // f(x) is, so sdOfSquare bounds the spread of its squares.
  const curveVariance = 8 / 105, constantVariance = (curveVariance + noiseVariance) / n;
  const constantAt = (x: number) => exactParts(noiseVariance, (f(x) - 1) ** 2, constantVariance);
  const drawConstant = (rng: Random): number => mean(draw(rng).y);

  page.part("a", "The decomposition", () => {
    question`
      Write down the residual error, the squared bias, the variance and the expected error at a point
      $x_0$.`;
    value("Expected error", "residual error + squared bias + variance", { headline: true });

    prose`
      Each training set gives another fit, so the prediction $\hat y = \hat y(x_0)$ is random. Write
      $\bar y = \mathbb E\,\hat y$ for its average over training sets. Then
      $$\begin{aligned}
        \text{residual error} &= \sigma^2, \\
        \text{squared bias} &= (f(x_0) - \bar y)^2, \\
        \text{variance} &= \mathbb E (\hat y - \bar y)^2, \\
        \text{expected error} &= \mathbb E (y - \hat y)^2,
      \end{aligned}$$
      where $y$ is a new target at $x_0$.`;

    const rng = random("lines"), ends = [0, 2];
    const lines = range(1, 200).map(() => fit(1, draw(rng)).predict(matrix(ends)));
    figure("bias-and-variance", {
      caption:
        "Lines fitted to 15 training sets. Bias is the gap between the average fit and f. Variance is the scatter of the fits about their average.",
      alt: "A fan of straight lines surrounds their average. The true curve winds about them.",
      x: { label: "x" },
      y: { label: "y" },
      layers: [
        ...lines.slice(0, 15).map((y) => plot.line({ color: "muted", width: "thin", x: ends, y })),
        plot.line({
          label: "Average of 200 fits",
          color: 1,
          dashed: true,
          x: ends,
          y: [0, 1].map((end) => mean(lines.map((y) => y[end]))),
        }),
        plot.line({ label: "f(x)", color: "ink", x: grid, y: f }),
      ],
    });

    prose`
      To see that the first three add up to the fourth, cut the miss into three pieces:
      $$y - \hat y = \varepsilon + (f(x_0) - \bar y) + (\bar y - \hat y).$$
      Now square it and take the mean. The three squares give the three terms. The middle piece is a
      constant. The outer two have mean 0, and they are independent, since the new noise played no part
      in training. So the product of any two different pieces has mean 0, and nothing else is left.

      We test this with three independent fits. If two of them miss $f(x_0)$ by $A$ and $B$, then $AB$
      averages to the squared bias, and $(A - B)^2/2$ to the variance. The third meets a new target.`;

    const bias = 1 - f(0.5);
    claim.mean("For degree 0 at x = 0.5, the error less the squared bias and the variance is σ²", {
      measures: "the third fit's squared error, less AB and (A − B)²/2",
      theory: noiseVariance,
      resolution: 0.1 * (curveVariance + noiseVariance),
      rivals: { "no residual error": 0 },
      sdAtMost: Math.hypot(
        sdOfSquare(bias, noiseVariance + constantVariance),
        sdOfSquare(bias, constantVariance),
      ),
      draw(rng) {
        const a = drawConstant(rng) - f(0.5), b = drawConstant(rng) - f(0.5);
        return (observe(rng, 0.5) - drawConstant(rng)) ** 2 - a * b - (a - b) ** 2 / 2;
      },
    });

    conclusion`
      The expected error is the residual error $\sigma^2$, plus the squared bias, plus the variance.
      Only the last two depend on the learner.`;
  });

  page.part("b", "A protocol", () => {
    question`
      Suppose that you can draw examples at will, at any $x$. How can you estimate the Bayes model and
      those four quantities at $x_0$?`;
    value(
      "Protocol",
      "many targets at x₀ give the Bayes model and the residual error; many fits give the rest",
      { headline: true },
    );

    prose`
      1. Draw many targets at $x_0$. Their mean estimates the Bayes model, and their sample variance
         the residual error.
      2. Draw $R$ training sets, fit each, and predict at $x_0$. The sample variance $s^2$ of these
         predictions, with the divisor $R - 1$, estimates the variance.
      3. For the squared bias, square the gap between their mean and the Bayes model, and **subtract
         $s^2/R$**. A mean of $R$ predictions has a variance of its own, about $s^2/R$, which would
         otherwise be counted as bias.
      4. Add the three for the expected error.

      In step 3, an estimated Bayes model brings a variance of its own too, which should also be subtracted:
      the residual error over the number of targets. From here on we use the true $f(x_0)$ and $\sigma^2$
      instead, as the handout allows. Step 3 as written is then right on average. So where the true bias is
      0, its estimate is often a little below 0, though no square can be.`;
    listing({ protocol }, { caption: "The protocol at one point." });

    const streams = random("ten sets"), same = streams.split("shared");
    const tenFits = range(1, 10).map(() => fit(2, draw(same)).predict(matrix([0.5]))[0]);
    const plain = protocol(tenFits, f(0.5), noiseVariance);
    const [fast] = biasVariance(polynomialRegression(2), {
      ...studyAt([0.5]),
      repeats: 10,
      rng: streams.split("shared"),
    }).points;
    claim.equals("On the same training sets, this code agrees with the library's faster version", {
      actual: [plain.squaredBias, plain.variance, plain.error],
      theory: [fast.squaredBias.estimate, fast.variance.estimate, fast.error.estimate],
      absolute: 1e-12,
    });
    const [together] = biasVarianceByDegree(5, {
      ...studyAt([0.5]),
      repeats: 10,
      rng: streams.split("shared"),
    })[2].points;
    claim.equals("So does the version that fits all degrees at once, which later parts use", {
      actual: [together.squaredBias.estimate, together.variance.estimate, together.error.estimate],
      theory: [plain.squaredBias, plain.variance, plain.error],
      absolute: 1e-10,
    });

    prose`
      Degree 0 lets us test the protocol against exact answers. That fit is the average of the $N$
      targets. Over $[0, 2]$, $f$ has mean 1 and variance $8/105$, so one target has mean 1 and variance
      $8/105 + \sigma^2$. The squared bias is therefore $(f(x_0) - 1)^2$, and the variance is
      $(8/105 + \sigma^2)/N$. We take only $R = 4$, so that a slip in the protocol would be large.`;

    const overX = (g: (x: number) => number): number => integrate(g, { from: 0, to: 2 }) / 2;
    claim.equals("f has mean 1 and variance 8/105", {
      actual: [overX(f), overX((x) => (f(x) - 1) ** 2)],
      theory: [1, curveVariance],
    });
    const repeats = 4;
    const fits = experiment("four constants", (rng) => [...rng.sample(repeats, drawConstant)]);
    const estimatesAt = (x: number, part: keyof Decomposition) =>
      fits.sampler((predictions) => protocol(predictions, f(x), noiseVariance)[part]);
    claim.mean("At x = 1, where the bias is 0, the estimate of its square averages 0", {
      measures: "step 3's estimate from four fits",
      theory: 0,
      resolution: constantVariance / repeats / 5,
      rivals: { "step 3 without the subtraction": constantVariance / repeats },
      // The estimate is the mean of six uncorrelated products of two misses.
      sdAtMost: constantVariance / Math.sqrt(6),
      draw: estimatesAt(1, "squaredBias"),
    });
    claim.mean("The estimate of the variance is right on average", {
      measures: "step 2's estimate from four fits",
      theory: constantVariance,
      resolution: constantVariance / 12,
      rivals: { "the divisor R": constantVariance * (repeats - 1) / repeats },
      sdAtMost: sdOfSquare(0, constantVariance) / Math.sqrt(repeats - 1),
      draw: estimatesAt(1, "variance"),
    });
    claim.mean("The estimate of the expected error at x = 0.5 is right on average", {
      measures: "step 4's estimate from four fits",
      theory: constantAt(0.5).error.estimate,
      resolution: Math.sqrt(constantVariance) / 20,
      rivals: { "no residual error": constantAt(0.5).error.estimate - noiseVariance },
      // The estimate is σ² plus the mean of four squared misses.
      sdAtMost: sdOfSquare(f(0.5) - 1, constantVariance) / Math.sqrt(repeats),
      draw: estimatesAt(0.5, "error"),
    });

    conclusion`
      Repeated targets give the Bayes model and the residual error. Repeated training sets give the
      squared bias and the variance. When $f(x_0)$ is known, those estimates are right on average.`;
  });

  page.part("c", "The Bayes model and the residual error", () => {
    question`
      Estimate both at $x = 0, 0.1, \dots, 2$, from 1,000 targets each. Plot them, and compare them
      with their exact values.`;

    const rng = random("targets"), x = linspace(0, 2, { count: 21 });
    const targets = x.map((each) => rng.sample(1000, () => observe(rng, each)));
    const means = targets.map(estimateMean), variances = targets.map(estimateVariance);
    value("Bayes model", "f(x)", { headline: true });
    const residual = value("Residual error, at every x", noiseVariance, { headline: true });
    const pooled = value(
      "Average of the 21 estimates of it",
      estimateMean(variances.map(({ estimate }) => estimate)),
    );

    prose`
      If we predict the number $c$ at $x$, the expected error is $\sigma^2 + (f(x) - c)^2$, by part (a).
      That is least at $c = f(x)$. So the Bayes model is $f$, and the error that it leaves is $\sigma^2$.
      About one error bar in twenty should miss the exact value, by chance.`;
    figure("bayes-model", {
      caption: "The mean of the targets at each x follows f.",
      alt: "Points lie along a cubic that dips near x = 0.4 and peaks near x = 1.6.",
      x: { label: "x" },
      y: { label: "Bayes model" },
      layers: [
        plot.line({ label: "f(x)", x: grid, y: f }),
        plot.points({ label: "Mean of the targets", x, y: means }),
      ],
    });
    figure("residual-error", {
      caption: "Their variance does not depend on x.",
      alt: "Points with error bars scatter about a level line at the noise variance.",
      x: { label: "x" },
      y: { label: "Residual error", min: 0 },
      layers: [
        plot.line({ label: "σ²", x, y: () => residual }),
        plot.points({ label: "Variance of the targets", x, y: variances }),
      ],
    });

    const asStated = (x: number): number => -(x ** 3) + 3 * x ** 2 - 2 * x + 1;
    claim.over({ x: namedPoints }).mean("The targets at x average f(x)", ({ x }) => ({
      measures: "one target",
      theory: asStated(x),
      resolution: 0.04 * noiseSd,
      sdAtMost: noiseSd,
      draw: (rng) => observe(rng, x),
    }));
    claim.over({ x: namedPoints }).mean("Their variance is σ²", ({ x }) => ({
      measures: "one target's squared distance from f(x)",
      theory: residual,
      resolution: 0.04 * residual,
      sdAtMost: sdOfSquare(0, noiseVariance),
      draw: (rng) => (observe(rng, x) - asStated(x)) ** 2,
    }));
    claim.distribution("The 21,000 plotted targets scatter about f as normal noise does", {
      measures: "a target less f(x)",
      cdf: normal(0, Math.sqrt(residual)).cdf,
      resolution: 0.04,
      sample: targets.flatMap((each, i) => [...each].map((y) => y - asStated(x[i]))),
    });
    // That is six standard errors of a variance from 21,000 normal draws.
    claim.equals("The average estimate is within 6% of σ²", {
      actual: pooled.estimate,
      theory: residual,
      relative: 0.06,
    });

    conclusion`
      The Bayes model is $f$, and the residual error is $\sigma^2 = ${residual}$ at every $x$. The
      estimates of it average ${pooled}.`;
  });

  const exactConstant = {
    points: grid.map(constantAt),
    average: exactParts(noiseVariance, curveVariance, constantVariance),
  };
  const refined = lazy(() => [exactConstant, ...leastSquaresErrors(problem, random("refined"))]);
  const at = (x: number, degree: number) => refined()[degree].points[Math.round(20 * x)];
  const byProtocol = lazy(() =>
    biasVarianceByDegree(5, {
      ...studyAt([0, ...nodes]),
      weights: [0, ...shares],
      repeats: 2000,
      rng: random("protocol"),
    })
  );

  // Real fits to noisy targets, against which the tables are checked.
  // How many inputs to bunch at each degree, for the lightest tails. Any number gives the same mean.
  const confined = [0, 0, 5, 9, 13, 17];
  const places = [...nodes, ...namedPoints], placeRows = matrix(places), truths = places.map(f);
  const realFits = (degree: number, lambda = 0) =>
    experiment(`fits of degree ${degree} with penalty ${lambda}`, (rng) => {
      const { x, weight } = drawBunched(rng, n, lambda > 0 ? 10 : confined[degree]);
      const predictions = fit(degree, label(rng, x), lambda).predict(placeRows);
      return { weight, misses: truths.map((truth, i) => predictions[i] - truth) };
    });
  const fitsOf = degrees.map((degree) => realFits(degree));
  type Fits = ReturnType<typeof realFits>;
  /** Where a miss is measured: at one of the four points, or on average over x. */
  type Place = number | "on average";
  function product(place: Place, a: number[], b: number[]): number {
    if (place === "on average") {
      return shares.reduce((all, share, i) => all + share * a[i] * b[i], 0);
    }
    return a[places.indexOf(place)] * b[places.indexOf(place)];
  }
  const squaredMisses = (fits: Fits, place: Place) =>
    fits.sampler(({ weight, misses }) => weight * product(place, misses, misses));
  /** A table's entry is itself simulated, so a claim allows it six standard errors. */
  const matchesError = (fits: Fits, place: Place, { error }: Decomposition, share: number) => ({
    measures: "the squared gap between a real fit and f, times the weight of its training set",
    theory: error.estimate - noiseVariance,
    tolerance: 6 * error.standardError,
    resolution: share * (error.estimate - noiseVariance),
    firstLook: 4000,
    draw: squaredMisses(fits, place),
  });
  function matchesBias(fits: Fits, place: Place, { squaredBias, error }: Decomposition) {
    const next = fits.sampler((each) => each);
    return {
      measures: "the product AB of the misses of two real fits, times their weights",
      theory: squaredBias.estimate,
      tolerance: 6 * squaredBias.standardError,
      resolution: 0.1 * (error.estimate - noiseVariance),
      firstLook: 2000,
      draw() {
        const a = next(), b = next();
        return a.weight * b.weight * product(place, a.misses, b.misses);
      },
    };
  }
  const leveragesOf = (inputs: Float64Array, degree: number, x = inputs): Float64Array =>
    leverages(powers(inputs.map((each) => each - 1), degree), powers(x.map((t) => t - 1), degree));

  page.part("d", "Point by point", () => {
    question`
      Plot the squared bias, the variance and the expected error over $[0, 2]$, for each degree. Discuss
      the effect of the degree. Which is best at $x = 0$, $0.5$, $1$ and $1.75$?`;

    const winners = namedPoints.map((x) => leaders(degrees, (m) => at(x, m).error));
    namedPoints.forEach((x, i) =>
      value(`Best degree at x = ${x}`, winners[i][0], { headline: true })
    );

    prose`
      The curves come first. They come from a refined form of the protocol, which is explained below.
      All are symmetric about $x = 1$. With $u = x - 1$, the truth is $f = 1 + u - u^3$, so turning the
      picture half a turn about the point $(1, 1)$ leaves the whole problem as it was.`;

    const dashes = ["solid", "dashed", "dotted"] as const;
    const curve = (part: keyof Decomposition, m: number) =>
      plot.line({
        label: `Degree ${m}`,
        color: m,
        dash: dashes[m % 3],
        x: grid,
        y: refined()[m].points.map((point) => point[part].estimate),
      });
    figure("squaredbias-by-x", {
      caption:
        "The squared bias. The line and the parabola have nearly the same. From degree 3 on there is none.",
      alt:
        "The constant's curve has two humps. The curves of degrees 1 and 2 have lower humps and rise at the ends.",
      x: { label: "x" },
      y: { label: "Squared bias" },
      layers: [
        plot.line({ label: "Degrees 3, 4, 5", color: 3, width: "wide", x: [0, 2], y: [0, 0] }),
        ...[0, 1, 2].map((m) => curve("squaredBias", m)),
      ],
    });
    /** Three curves at a time, on an axis that would hold all six. */
    function threeCurves(part: "variance" | "error", first: number, caption: string): void {
      const all = refined().flatMap(({ points }) => points.map((point) => point[part].estimate));
      const name = part === "error" ? "Expected error" : "Variance";
      figure(`${part}-of-degrees-${first}-to-${first + 2}`, {
        caption,
        alt: `${name} against x for degrees ${first} to ${first + 2}, symmetric about x = 1.`,
        x: { label: "x" },
        y: { label: name, scale: "log", min: 0.9 * Math.min(...all), max: 1.1 * Math.max(...all) },
        layers: range(first, first + 2).map((m) => curve(part, m)),
      });
    }
    threeCurves(
      "variance",
      0,
      "The constant varies alike everywhere, and the others most at the ends.",
    );
    threeCurves(
      "variance",
      3,
      "On the same axes: each further degree adds variance, most at the ends.",
    );
    threeCurves(
      "error",
      0,
      "The expected error is σ² plus those two parts. The constant's has the humps of its bias.",
    );
    threeCurves("error", 3, "On the same axes: with no bias, the error is σ² plus the variance.");
    const rows = namedPoints.flatMap((x) => degrees.map((m) => ({ x, m, found: at(x, m) })));
    table("named-points", {
      caption:
        "The four points. Entries with no standard error are exact. A tiny squared bias can be estimated below 0, as in part (b).",
      rows: rows.map(({ x, m, found }) => ({ x, Degree: m, ...cells(found) })),
    });

    const [lineAtOne, constantAtOne] = [at(1, 1).variance, at(1, 0).variance];
    const lineVaries = { falls: "less", rises: "more", "stays level": "about as much" }[
      trend(constantAtOne, lineAtOne)
    ];
    prose`
      **At $x = 0$**, $f$ equals its mean of 1, so the constant happens to have no bias. The line and the
      parabola have their largest bias here and at the other end. All the inputs lie to one side, so a flexible fit is
      poorly held: degree 5 has a variance of ${at(0, 5).variance}, against the constant's
      ${constantVariance}.

      **At $x = 0.5$**, $f$ is near its dip. Degrees 0 to 2 predict too much there, and only from degree 3
      on is the bias gone. Whether that is worth the added variance depends on $\sigma^2$ and $N$.

      **At $x = 1$**, the half turn swaps each fit that is too high with one that is as much too low. So
      no degree has any bias, and the variance decides. A line can vary less here than a constant. When
      the inputs happen to lean to the right, where $f$ is higher, the average target is too high, and a
      line corrects for that with its slope. But the slope also carries noise. Here the line varies
      ${lineVaries}: ${lineAtOne} against ${constantAtOne.estimate}.

      **At $x = 1.75$**, the average line and the average parabola are close to crossing $f$, so their
      bias is small by luck.`;

    claim.equals(
      "In each row, the error is σ² plus the other two",
      addsUp(rows.map((r) => r.found)),
    );
    claim.inequality(
      "At each point, no degree has a smaller error in the table than the one named",
      {
        ascending: [
          rows.map(({ x }) => at(x, winners[namedPoints.indexOf(x)][0]).error.estimate),
          rows.map(({ found }) => found.error.estimate),
        ],
      },
    );
    const leftHalf = grid.filter((x) => x <= 1);
    claim.equals("Up to x = 1, the line and the parabola have their largest squared bias at 0", {
      actual: [1, 2].map((m) => at(0, m).squaredBias.estimate),
      theory: [1, 2].map((m) => Math.max(...leftHalf.map((x) => at(x, m).squaredBias.estimate))),
    });
    claim.inequality("At every x, the variance rises from degree 3 to 4 to 5", {
      ascending: [3, 4, 5].map((m) => grid.map((x) => at(x, m).variance.estimate)),
      strict: true,
    });

    prose`
      **Why the plain protocol is not enough.** Now and then the inputs leave an end of the interval
      bare, and a fit of high degree swings wildly there. Such rare training sets can carry much of the
      variance. A run that meets too few of them reports too little variance, and too small a standard
      error as well. A run that meets a very wild one reports too much. The trouble fades as $N$ grows.`;
    table("protocol-at-zero", {
      caption:
        "The plain protocol at x = 0 with R = 2,000, beside the refined values. A squared bias below 0 is an estimate of 0.",
      rows: degrees.map((m) => ({
        "Degree": m,
        "Squared bias, plain": byProtocol()[m].points[0].squaredBias,
        "Squared bias, refined": shown(at(0, m).squaredBias),
        "Variance, plain": byProtocol()[m].points[0].variance,
        "Variance, refined": shown(at(0, m).variance),
      })),
    });
    const reruns = random("reruns"), target = at(0, 5).variance.estimate;
    const runs = range(1, 20).map(() =>
      biasVarianceByDegree(5, { ...studyAt([0]), repeats: 500, rng: reruns })[5].points[0].variance
    );
    const short = runs.filter((run) => run.estimate < target).length;
    figure("protocol-at-degree-5", {
      caption:
        `Twenty runs of the plain protocol for degree 5 at x = 0, each with R = 500. Of these, ${short} fall below the refined value.`,
      alt: "Twenty estimates of one variance scatter about a level line at the refined value.",
      x: { label: "Run" },
      y: { label: "Variance at x = 0", scale: "log" },
      layers: [
        plot.points({ label: "Plain protocol", x: range(1, 20), y: runs, errorBars: false }),
        plot.rule({ label: "Refined", y: target }),
      ],
    });

    prose`
      **The refined protocol** replaces two sources of chance by exact averages.

      *First, the noise.* Once the inputs are fixed, least squares predicts a weighted sum of the targets,
      $\hat y(x) = \sum_i w_i y_i$, with weights that depend only on $x$ and the inputs. So
      $$\hat y(x) = \sum_i w_i f(x_i) + \sum_i w_i \varepsilon_i.$$
      The first sum is the fit to targets with no noise. The second is normal, with mean 0 and variance
      $\sigma^2 h(x)$, where $h(x) = \sum_i w_i^2$ is called the *leverage*. So we run the protocol on
      noiseless targets, and add $\sigma^2\, \mathbb E\, h(x)$ to the variance. From degree 3 on, the
      noiseless fit is $f$ itself. Then the bias is exactly 0, and only $\sigma^2\, \mathbb E\, h(x)$ is left.

      *Second, the bare ends.* Let $r$ be the share of $[0, 2]$ that lies between the least and the
      greatest input. Its density is known to be
      $$N (N - 1)\, r^{N-2} (1 - r).$$
      Given $r$, that stretch is equally likely to lie anywhere, and the other inputs are uniform within
      it. So we simulate only the pattern of the inner inputs, and integrate $h(x)$ over the length and
      the position of the stretch. Every bare end then counts as much as it should.`;

    claim.forAll("From degree 3 on, a fit to noiseless targets is f itself", {
      given: fc.tuple(fc.integer({ min: 3, max: 5 }), fc.integer()),
      holds([degree, seed]) {
        const x = drawInputs(new Random(seed), n), model = fit(degree, dataset(x, x.map(f)));
        return namedPoints.every((point) => Math.abs(missAt(point, model)) < 1e-7);
      },
    });
    claim.distribution(
      "At degree 5 and x = 0, the miss has the size of a normal of variance σ²h(x)",
      {
        measures: "the squared miss over σ²h(x), which should be the square of a standard normal",
        cdf: chiSquare(1).cdf,
        resolution: 0.04,
        draw(rng) {
          const data = draw(rng), [h] = leveragesOf(data.x.data, 5, Float64Array.of(0));
          return missAt(0, fit(5, data)) ** 2 / (noiseVariance * h);
        },
      },
    );

    prose`
      **A check by another route.** The claims below use real fits to noisy targets. From degree 2 on,
      we make bare ends common on purpose, by drawing some of the inputs between the outermost of the
      others. Each training set then gets a weight: how likely it is under the usual draw, divided by
      how likely it is under ours. Weighted averages have the usual mean.`;

    const bare = 1 - 2 / n;
    claim.mean("The weights restore the usual chance that r is below 1 − 2/N", {
      measures: "the weight of a training set if its r is that small, and otherwise 0",
      theory: n * bare ** (n - 1) - (n - 1) * bare ** n,
      resolution: 0.03,
      range: [0, n * (n - 1) / ((n - 17) * (n - 18)) * bare ** 17],
      draw(rng) {
        const { x, weight } = drawBunched(rng, n, 17);
        return Math.max(...x) - Math.min(...x) < 2 * bare ? weight : 0;
      },
    });
    claim.over({ x: namedPoints, degree: [0, 1, 2] }).mean(
      "Real fits of low degree have the table's squared bias",
      ({ x, degree }) => matchesBias(fitsOf[degree], x, at(x, degree)),
    );
    claim.over({ x: namedPoints, degree: degrees }).mean(
      "Real fits have the table's squared bias plus variance",
      ({ x, degree }) => matchesError(fitsOf[degree], x, at(x, degree), 0.2),
    );

    const [first, second, third, fourth] = winners.map(nameLeaders);
    conclusion`
      Degrees below 3 have a bias, which is large in some places and absent in others. Degrees above 3
      only add variance, most of all at the ends. The best degree is ${first} at $x = 0$, ${second} at
      $x = 0.5$, ${third} at $x = 1$, and ${fourth} at $x = 1.75$.`;
  });

  const threeLines = (x: number[], found: readonly Decomposition[]) => {
    const style = { x, markers: true, band: false } as const;
    return [
      plot.line({
        label: "Their sum: the error less σ²",
        color: "ink",
        y: found.map(({ error }) => error.estimate - noiseVariance),
        ...style,
      }),
      plot.line({
        label: "Squared bias",
        dashed: true,
        y: found.map((d) => d.squaredBias),
        ...style,
      }),
      plot.line({ label: "Variance", dash: "dotted", y: found.map((d) => d.variance), ...style }),
    ];
  };

  page.part("e", "On average over x", () => {
    question`
      Adapt the protocol to give the means of these quantities over the inputs $x$. Plot them against the
      degree, and explain what you see. Which degree is best?`;

    const means = refined().map(({ average }) => average);
    const winners = leaders(degrees, (m) => means[m].error);
    const best = value("Best degree", winners[0], { headline: true });
    const least = value("Its expected error", shown(means[best].error), { headline: true });
    const topVariance = value("Mean variance at degree 5", means[5].variance, { headline: true });

    prose`
      Run the protocol at many points $x_0$, drawn as the inputs are, and average each quantity over
      them. The same fits serve for all the points. Here we can do better than random points. Each curve
      of part (d) is a polynomial of degree at most 10, and a weighted average at six well-chosen points,
      the Gauss-Legendre rule, gives the mean of such a polynomial exactly.`;

    const steps = range(1, 5).map((m) => trend(means[m - 1].error, means[m].error));
    const course = inWords([...new Set(steps)].map((way) => {
      const where = range(1, 5).filter((m) => steps[m - 1] === way);
      return `${way} at ${where.length > 1 ? "degrees" : "degree"} ${inWords(where)}`;
    }));
    const shape = steps[1] === "rises" && steps[2] === "falls"
      ? "It is not a simple U: degree 2 is worse than both its neighbours."
      : `It is least at degree ${nameLeaders(winners)}.`;
    figure("means-by-degree", {
      key: true,
      caption:
        `The squared bias drops at degrees 1 and 3. The solid line is the error above σ². ${shape}`,
      alt: `The error ${course}.`,
      x: { label: "Degree m", ticks: degrees },
      y: { label: "Mean over x", min: 0 },
      layers: threeLines(degrees, means),
    });
    table("means", {
      caption:
        "The means over x. The last column is the plain protocol with R = 2,000, which is unreliable where bare ends matter.",
      rows: means.map((found, m) => ({
        "Degree": m,
        ...cells(found),
        "Error, plain": byProtocol()[m].average.error,
      })),
    });

    const textbook = 6 * noiseVariance / n;
    prose`
      **The squared bias** drops at degrees 1 and 3 only. The truth $1 + u - u^3$ has no $u^2$ term, and
      over inputs that are symmetric about $u = 0$, an even power cannot stand in for an odd one. So the
      parabola pays for a third coefficient and gets nothing for it. Its bias even tends to be a hair
      larger, since a finite set of inputs is never quite symmetric. The cubic removes all the bias.

      **The variance** has two sources. One is the noise, which every further coefficient lets in. The
      other is the choice of inputs: a model that cannot match $f$ settles on a different compromise for
      each set of them. That source is gone from degree 3 on.

      A common rule puts the variance from noise at $(m + 1)\sigma^2/N$, or ${textbook} for degree 5. That
      is its exact mean over the training inputs themselves. New inputs also fall in the gaps and beyond
      the ends, and there the mean is ${topVariance}.`;

    claim.equals("At each degree, the error is σ² plus the other two", addsUp(means));
    claim.forAll(
      "The error rises and falls as described; a level step is within 3 standard errors",
      {
        given: range(1, 5),
        holds(m) {
          const [before, after] = [means[m - 1].error, means[m].error];
          const change = after.estimate - before.estimate;
          if (steps[m - 1] === "rises") return change > 0;
          if (steps[m - 1] === "falls") return change < 0;
          return change ** 2 <= 9 * (before.standardError ** 2 + after.standardError ** 2);
        },
      },
    );
    claim.inequality("Up to degree 3, the table knows the variance to a standard error below 5%", {
      ascending: [
        means.slice(0, 4).map(({ variance }) => variance.standardError / variance.estimate),
        0.05,
      ],
    });
    const simpson = grid.map((_, i) => (i === 0 || i === 40 ? 1 : i % 2 === 1 ? 4 : 2) / 120);
    const area = (m: number, part: keyof Decomposition): number =>
      sum(grid.map((x, i) => simpson[i] * at(x, m)[part].estimate));
    claim.equals("The means are those of the curves of part (d), to within 1%", {
      actual: means.flatMap((
        { squaredBias, variance },
      ) => [squaredBias.estimate, variance.estimate]),
      theory: degrees.flatMap((m) => [area(m, "squaredBias"), area(m, "variance")]),
      relative: 0.01,
    });
    claim.equals("Degree 2 has the squared bias of degree 1, to within 5%", {
      actual: means[2].squaredBias.estimate,
      theory: means[1].squaredBias.estimate,
      relative: 0.05,
    });
    claim.equals("Over the training inputs, σ²h(x) averages what the rule says", {
      actual: noiseVariance * mean(leveragesOf(drawInputs(random("one set"), n), 5)),
      theory: textbook,
      relative: 1e-7,
    });
    claim.inequality("Over new inputs, the variance is greater", {
      ascending: [textbook, topVariance.estimate],
      strict: true,
    });
    claim.equals("The error of the best degree is the least in the table", {
      actual: typeof least === "number" ? least : least.estimate,
      theory: Math.min(...means.map(({ error }) => error.estimate)),
    });
    claim.over({ degree: degrees }).mean(
      "On average over x, real fits have the table's squared bias plus variance",
      ({ degree }) =>
        matchesError(fitsOf[degree], "on average", means[degree], degree < 3 ? 0.05 : 0.08),
    );
    claim.over({ rival: degrees.filter((m) => m !== best) }).atLeast(
      "In real fits, no other degree does noticeably better than the best",
      ({ rival }) => {
        const [theirs, ours] = [rival, best].map((m) => squaredMisses(fitsOf[m], "on average"));
        return {
          measures: "the error of a fit of the rival degree, less that of one of the best degree",
          bound: 0,
          tolerance: 6 *
            Math.hypot(means[rival].error.standardError, means[best].error.standardError),
          resolution: 0.1 * (means[best].error.estimate - noiseVariance),
          firstLook: 4000,
          draw: () => theirs() - ours(),
        };
      },
    );

    const moral = best === 3
      ? "Here it pays to remove all the bias."
      : "With this much noise for so few examples, removing all the bias costs more variance than it is worth.";
    const named = nameLeaders(winners);
    conclusion`
      The best degree is ${named}, with an expected error of ${least}. As the degree goes up, the
      error ${course}. ${winners.length > 1 ? "" : moral}`;
  });

  page.part("f", "Ridge regression at degree 5", () => {
    question`
      Now fit degree 5 by ridge regression: add the penalty $\lambda\,(a_1^2 + \dots + a_5^2)$ to the sum
      of squared errors, leaving $a_0$ free. Try $\lambda = 0$, 0.001, 0.003, 0.01, 0.03, 0.1, 0.5, 1
      and 2. What happens to the mean squared bias, the mean variance and the mean error, and why?`;

    const asked = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.5, 1, 2];
    const lambdas = [...asked.slice(1), 10, 50];
    const found = ridgeErrors(problem, lambdas, random("ridge"));
    const withPenalty = (lambda: number) =>
      lambda === 0 ? refined()[5].average : found[lambdas.indexOf(lambda)];
    const winners = leaders(asked, (lambda) => withPenalty(lambda).error);
    const [none, tiny, most] = [0, 0.001, 2].map(withPenalty);
    const least = value("Least error for λ up to 2", withPenalty(winners[0]).error, {
      headline: true,
    });

    prose`
      A ridge fit is still a weighted sum of the targets, so we average the noise out as in part (d). Bare
      ends are again made common and weighted down. Every positive $\lambda$ meets the same 6,000 sets of inputs,
      and the row for $\lambda = 0$ is from part (e).
      An even grid would skip the small penalties, so ours is logarithmic. It goes on past 2, to show
      what a heavy penalty does.`;
    const lambdaAxis = { label: "Penalty λ", scale: "log" } as const;
    figure("ridge-parts", {
      caption:
        "The two parts of the error. Even the smallest penalty lowers their sum, and a heavier one brings more bias.",
      alt:
        "The squared bias rises from almost nothing as the penalty grows. The variance is drawn too.",
      x: lambdaAxis,
      y: { label: "Mean over x", min: 0 },
      layers: [
        ...threeLines(lambdas, found),
        plot.rule({ label: "The sum at λ = 0, all variance", y: none.variance }),
      ],
    });
    const drawnWinners = leaders(lambdas, (lambda) => withPenalty(lambda).error);
    const [lowest] = drawnWinners;
    figure("ridge-by-lambda", {
      caption: `The error alone, magnified. Of the penalties drawn, it is least at λ = ${
        nameLeaders(drawnWinners)
      }.`,
      alt:
        "The expected error against the penalty, on a narrow axis, with its lowest point ringed.",
      x: lambdaAxis,
      y: { label: "Expected error" },
      layers: [
        plot.line({
          label: "Ridge, degree 5",
          markers: true,
          x: lambdas,
          y: found.map((d) => d.error),
        }),
        plot.rings({ label: "Least", x: matrix([[lowest, withPenalty(lowest).error.estimate]]) }),
        plot.rule({ label: "Degree 3, no penalty", y: refined()[3].average.error }),
      ],
    });
    table("ridge", {
      caption: "Degree 5 with a penalty, on average over x.",
      rows: [0, ...lambdas].map((λ) => ({ λ, ...cells(withPenalty(λ)) })),
    });

    prose`
      **Why.** A wild fit needs huge coefficients that nearly cancel where the inputs are. Even a tiny
      penalty makes those costly, while it barely touches the modest coefficients of $f$. So the first
      bit of penalty removes variance at little cost in bias, and the more so the commoner wild fits
      are.

      A heavier penalty makes the fit respond less to each target, so it lets in less noise, and the variance
      tends to fall further. But it also shrinks the coefficients that $f$ needs, and the bias grows. A fit
      that cannot match $f$ depends on the choice of inputs again, as in part (e), so the variance can even
      rise again. In the end only $a_0$ is left, which is the fit of degree 0.`;

    claim.forAll("On any inputs, averaging the noise out agrees with real ridge fits", {
      given: fc.tuple(fc.constantFrom(...lambdas), fc.integer()),
      runs: 20,
      holds([lambda, seed]) {
        const x = drawInputs(new Random(seed), n);
        const predict = (y: Float64Array) => fit(5, dataset(x, y), lambda).predict(matrix(nodes));
        const misses = [...predict(x.map(f))].map((y, i) => y - f(nodes[i]));
        // The weight of one target is the prediction when it is 1 and all the others are 0.
        const weights = [...x].map((_, i) => [...predict(x.map((_, j) => Number(i === j)))]);
        const leverage = sum(weights.map((w) => product("on average", w, w)));
        const expected = product("on average", misses, misses) + noiseVariance * leverage;
        const [{ squaredMiss }] = ridgeGivenInputs(problem, x, [lambda]);
        return Math.abs(squaredMiss / expected - 1) < 1e-6;
      },
    });
    claim.equals("At each penalty, the error is σ² plus the other two", addsUp(found));
    claim.equals("The least error is that of the table's rows up to λ = 2", {
      actual: least.estimate,
      theory: Math.min(...[none, ...found.slice(0, -2)].map(({ error }) => error.estimate)),
    });
    claim.inequality("Down the table, the squared bias rises", {
      ascending: [none, ...found].map(({ squaredBias }) => squaredBias.estimate),
      strict: true,
    });
    claim.inequality("λ = 0.001 removes more variance than it adds squared bias", {
      ascending: [tiny.squaredBias.estimate, none.variance.estimate - tiny.variance.estimate],
      strict: true,
    });
    const [lightFits, heavyFits] = [realFits(5, 0.001), realFits(5, 2)];
    claim.over({ λ: [0.001, 2] }).mean(
      "Real ridge fits have the table's squared bias plus variance",
      ({ λ }) =>
        λ === 2
          ? matchesError(heavyFits, "on average", most, 0.08)
          : matchesError(lightFits, "on average", tiny, 0.1),
    );
    claim.mean(
      "At λ = 2, real fits have the table's squared bias",
      matchesBias(heavyFits, "on average", most),
    );

    const varianceTrend = trend(none.variance, most.variance), named = nameLeaders(winners);
    const cubic = refined()[3].average.error;
    conclusion`
      From $\lambda = 0$ to 2, the squared bias rises from 0 to ${most.squaredBias}. The variance
      ${varianceTrend}: it starts at ${none.variance} and ends at ${most.variance}. The error is
      ${none.error} with no penalty and ${tiny.error} at $\lambda = 0.001$. Its least value up to 2 is
      ${least}, at a penalty of ${named}. A plain cubic, for which one must know the degree of $f$,
      gives ${cubic}.`;
  });
});
