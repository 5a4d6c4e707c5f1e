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
  gaussLegendre,
  leastBy,
  leverages,
  linspace,
  matrix,
  type Model,
  parameter,
  plot,
  polynomialRegression,
  powers,
  Random,
  range,
  spec,
  sum,
} from "@assay/assay";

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
  const { question, prose, conclusion, claim, value, table, figure, random, experiment } = page;

  page.setting`
    Inputs are uniform on $[0, 2]$, and $y = f(x) + \varepsilon$ with $f(x) = -x^3 + 3x^2 - 2x + 1$ and
    normal noise of variance $\sigma^2 = ${noiseVariance}$. A polynomial $\hat y_m$ of degree
    $m = 0, \dots, 5$ is fitted by least squares to $N = ${n}$ examples.`;

  const f = (x: number): number => ((3 - x) * x - 2) * x + 1;
  const observe = (rng: Random, x: number): number => rng.normal(f(x), Math.sqrt(noiseVariance));
  const drawInputs = (rng: Random, count = n) => rng.sample(count, () => rng.uniform(0, 2));
  const label = (rng: Random, x: Float64Array) => dataset(x, x.map((each) => observe(rng, each)));
  const draw = (rng: Random): Dataset => label(rng, drawInputs(rng));
  const fit = (degree: number, data: Dataset) => polynomialRegression(degree).fit(data);
  const missAt = (x: number, model: Model): number => model.predict(matrix([x]))[0] - f(x);
  const studyAt = (x: number[]) => ({ draw, noiseVariance, truth: dataset(x, x.map(f)) });

  const degrees = range(0, 5), namedPoints = [0, 0.5, 1, 1.75];
  const PARTS = { squaredBias: "Squared bias", variance: "Variance", error: "Expected error" };
  const parts = ["squaredBias", "variance", "error"] as const;
  const cells = (found: Decomposition) =>
    Object.fromEntries(parts.map((part) => [PARTS[part], found[part]]));
  /** The variance of one target: that of f(x), plus the noise. */
  const targetVariance = 8 / 105 + noiseVariance;

  page.part("a", "The decomposition", () => {
    question`Write down the residual error, squared bias, variance and expected error at a point $x_0$.`;

    prose`
      Let $\bar y = \mathbb E\, \hat y(x_0)$ be the average prediction over training sets. The miss on a
      new example has three pieces:
      $$y - \hat y(x_0) = \varepsilon + \big(f(x_0) - \bar y\big) + \big(\bar y - \hat y(x_0)\big).$$
      The middle one is a constant. The outer ones have mean zero, and are independent because the new
      noise played no part in training. So every cross term of the square averages to zero:
      $$\underbrace{\mathbb E \big(y - \hat y(x_0)\big)^2}_{\text{expected error}}
        = \underbrace{\sigma^2}_{\text{residual}}
        + \underbrace{\big(f(x_0) - \bar y\big)^2}_{\text{squared bias}}
        + \underbrace{\mathbb E \big(\hat y(x_0) - \bar y\big)^2}_{\text{variance}}.$$
      For a fair test the two sides must share no data. If two independent fits miss $f(x_0)$ by $A$ and
      $B$, then $AB$ is unbiased for the squared bias and $(A - B)^2/2$ for the variance. A third fit
      meets a new example.`;

    claim.mean("For a parabola at x = 0, the error less squared bias and variance is σ²", {
      theory: noiseVariance,
      resolution: 0.18 * targetVariance,
      rivals: { "no residual error": 0 },
      draw(rng) {
        const [a, b, c] = [1, 2, 3].map(() => missAt(0, fit(2, draw(rng))));
        return (observe(rng, 0) - f(0) - c) ** 2 - a * b - (a - b) ** 2 / 2;
      },
    });

    conclusion`The expected error is the residual error $\sigma^2$, plus the squared bias, plus the variance.`;
  });

  page.part("b", "A protocol", () => {
    question`If examples can be drawn at will, how can the Bayes model and those four quantities be estimated at $x_0$?`;

    prose`
      1. Draw many targets at $x_0$. Their mean estimates the Bayes model $f(x_0)$, and their sample
         variance the residual error.
      2. Draw $R$ training sets, fit each, and predict at $x_0$. The sample variance $s^2$ of the
         predictions, with divisor $R - 1$, estimates the variance.
      3. Square the gap between their mean and $f(x_0)$, and **subtract $s^2/R$**. The mean is itself
         noisy, and without this step its variance would be counted as bias.
      4. Add the three for the expected error.

      Degree 0 tests the protocol against exact answers. That fit is the mean of $N$ targets. As $f$ has
      mean 1 and variance $8/105$, its squared bias is $(f(x_0) - 1)^2$ and its variance
      $(8/105 + \sigma^2)/N$. With only $R = 4$, any bias in the protocol would be plain.`;

    const repeats = 4, variance = targetVariance / n;
    const trials = experiment(
      "short experiments",
      (rng) => biasVariance(polynomialRegression(0), { ...studyAt([0.5, 1]), repeats, rng }).points,
    );
    const exactError = (x: number): number => noiseVariance + (f(x) - 1) ** 2 + variance;

    claim.mean("Where the bias is zero, so is the mean of its estimate", {
      theory: 0,
      resolution: variance / repeats / 5,
      rivals: { "step 3 without the subtraction": variance / repeats },
      draw: trials.sampler(([, atOne]) => atOne.squaredBias.estimate),
    });
    claim.mean("The estimate of the variance is unbiased", {
      theory: variance,
      resolution: variance / 12,
      rivals: { "the divisor R": variance * (repeats - 1) / repeats },
      draw: trials.sampler(([, atOne]) => atOne.variance.estimate),
    });
    claim.mean("The estimate of the expected error at x = 0.5 is unbiased", {
      theory: exactError(0.5),
      resolution: Math.sqrt(variance) / 20,
      draw: trials.sampler(([atHalf]) => atHalf.error.estimate),
    });
    claim.mean("Its squared standard error matches its real scatter", {
      theory: 0,
      resolution: variance * (variance + 0.14) / 5,
      draw: trials.sampler(([{ error }]) =>
        error.standardError ** 2 - (error.estimate - exactError(0.5)) ** 2
      ),
    });

    conclusion`Repeated targets give the Bayes model and the noise. Repeated training sets give the rest, without bias.`;
  });

  page.part("c", "The Bayes model and the residual error", () => {
    question`Estimate and plot both over $[0, 2]$, and compare them with their analytical values.`;
    prose`
      Under squared loss the best prediction is the conditional mean, $f(x)$. What it leaves is the
      noise, with the same variance everywhere. Each point below uses 1,000 targets.`;

    const rng = random("targets"), x = linspace(0, 2, { count: 21 });
    const targets = x.map((each) => rng.sample(1000, () => observe(rng, each)));
    const dots = (estimates: Estimate[]) => {
      const ends = (side: number) => estimates.map((e) => e.estimate + side * e.standardError);
      return plot.points({
        label: "Estimate ± 2 SE",
        x,
        y: ends(0),
        errorBars: { low: ends(-2), high: ends(2) },
      });
    };
    figure("bayes-model", {
      caption: "The mean of the targets at each x follows f.",
      alt: "Points lie on a cubic that dips near x = 0.4 and peaks near x = 1.6.",
      x: { label: "x" },
      y: { label: "Bayes model" },
      layers: [
        plot.line({ label: "f(x)", x: linspace(0, 2), y: f }),
        dots(targets.map(estimateMean)),
      ],
    });
    figure("residual-error", {
      caption: "Their variance does not depend on x.",
      alt: "Points with error bars scatter about a level line at the noise variance.",
      x: { label: "x" },
      y: { label: "Residual error", min: 0 },
      layers: [
        plot.line({ label: "σ²", x, y: () => noiseVariance }),
        dots(targets.map(estimateVariance)),
      ],
    });

    claim.over({ x: namedPoints }).mean("The targets at x average f(x)", ({ x }) => ({
      theory: f(x),
      resolution: 0.04 * Math.sqrt(noiseVariance),
      draw: (rng) => observe(rng, x),
    }));
    claim.over({ x: namedPoints }).variance("Their variance is σ²", ({ x }) => ({
      theory: noiseVariance,
      resolution: 0.04 * noiseVariance,
      draw: (rng) => observe(rng, x),
    }));
    claim.mean("The error bars are right: for 4 targets, SE² averages σ²/4", {
      theory: noiseVariance / 4,
      resolution: noiseVariance / 80,
      rivals: { "the divisor 4 in the variance": 3 * noiseVariance / 16 },
      draw: (rng) => estimateMean(rng.sample(4, () => observe(rng, 1))).standardError ** 2,
    });

    conclusion`The estimates match $f(x)$ and $\sigma^2 = ${noiseVariance}$ to within their sampling error.`;
  });

  /** Training inputs that often leave the ends bare, and the weight that makes up for it. */
  function drawTilted(rng: Random, degree: number) {
    const k = n - 4 * degree, x = drawInputs(rng);
    const low = Math.min(...x.subarray(0, k)), span = (Math.max(...x.subarray(0, k)) - low) / 2;
    for (let i = k; i < n; i++) x[i] = low + span * x[i];
    return { x, weight: n * (n - 1) / (k * (k - 1)) * span ** (n - k) };
  }
  const basis = (x: ArrayLike<number>, degree: number) =>
    powers(Float64Array.from(x).map((each) => each - 1), degree);
  const withVariance = (variance: Estimate): Decomposition => ({
    squaredBias: { estimate: 0, standardError: 0 },
    variance,
    error: { ...variance, estimate: noiseVariance + variance.estimate },
  });

  page.part("d", "Point by point", () => {
    question`
      Plot the squared bias, variance and expected error over $[0, 2]$ for each degree. Discuss the
      effect of the degree, above all at $x = 0$, $0.5$, $1$ and $1.75$.`;

    prose`
      From degree 3 on the model contains $f$. Least squares is linear in $y$ and reproduces $f$
      exactly, so the miss comes from the noise alone. Given the inputs, it is normal with mean zero and
      variance $\sigma^2 h(x)$, where $h(x) = \phi(x)^\top (\Phi^\top \Phi)^{-1} \phi(x)$ is the
      leverage and $\phi$ lists the powers. So the bias is zero, and the variance is
      $\sigma^2\, \mathbb E\, h(x)$.`;

    claim.forAll("From degree 3 on, a fit to noiseless data is f itself", {
      given: fc.tuple(fc.integer({ min: 3, max: 5 }), fc.integer()),
      holds([degree, seed]) {
        const x = drawInputs(new Random(seed)), model = fit(degree, dataset(x, x.map(f)));
        return namedPoints.every((point) => Math.abs(missAt(point, model)) < 1e-7);
      },
    });
    claim.forAll("At the training inputs themselves, the leverages total m + 1", {
      given: fc.tuple(fc.integer({ min: 1, max: 5 }), fc.integer()),
      holds([degree, seed]) {
        const total = sum(leverages(basis(drawInputs(new Random(seed)), degree)));
        return Math.abs(total - (degree + 1)) < 1e-7;
      },
    });
    claim.distribution(
      "At degree 5 and x = 0, the squared miss over σ²h(x) is exactly χ² with one degree of freedom",
      {
        cdf: chiSquare(1).cdf,
        resolution: 0.04,
        draw(rng) {
          const data = draw(rng), [leverage] = leverages(basis(data.x.data, 5), basis([0], 5));
          return missAt(0, fit(5, data)) ** 2 / (noiseVariance * leverage);
        },
      },
    );

    prose`
      At degrees 4 and 5 the protocol itself is unreliable. Now and then the inputs leave an end of the
      interval bare, and the fit swings wildly there: if they span a share $r$ of it, $h$ grows like
      $r^{-2m}$. Most experiments miss those cases, and report too little variance with too small a
      standard error.

      The cure is to meet them more often. Draw $k = N - 4m$ inputs as usual, and the other $4m$ within
      their span. The density of $r$ changes by a known factor, so weighting each set by
      $\frac{N(N-1)}{k(k-1)} r^{4m}$ restores the mean, and cancels the blow-up. Degrees 4 and 5 below
      average $\sigma^2 h(x)$ over 5,000 such sets. Degrees 0 to 3 follow the protocol with $R = 20{,}000$.`;

    const x = linspace(0, 2, { count: 41 }), rng = random("curves");
    const curves = biasVarianceByDegree(3, { ...studyAt(x), repeats: 20_000, rng }).map((
      { points },
    ) => points);
    for (const degree of [4, 5]) {
      const grid = basis(x, degree), variances = x.map(() => new Float64Array(5000));
      for (let set = 0; set < 5000; set++) {
        const { x: inputs, weight } = drawTilted(rng, degree);
        leverages(basis(inputs, degree), grid).forEach((h, i) =>
          variances[i][set] = weight * noiseVariance * h
        );
      }
      curves.push(variances.map((draws) => withVariance(estimateMean(draws))));
    }

    const stories = {
      squaredBias: "The squared bias is large up to degree 2, and zero from degree 3 on.",
      variance: "The variance is greatest at the ends, and more so the higher the degree.",
      error: "Low degrees err where f bends away from them, and high degrees at the ends.",
    };
    for (const part of parts) {
      figure(`${part.toLowerCase()}-by-x`, {
        caption: stories[part],
        alt: `${PARTS[part]} against x: one curve for each degree, all symmetric about x = 1.`,
        x: { label: "x" },
        y: part === "squaredBias" ? { label: PARTS[part] } : { label: PARTS[part], scale: "log" },
        layers: curves.map((curve, m) =>
          plot.line({ label: `m = ${m}`, x, y: curve.map((point) => point[part].estimate) })
        ),
      });
    }
    const at = (point: number, degree: number) => curves[degree][Math.round(20 * point)];
    table("named-points", {
      caption: "The decomposition at the four points.",
      rows: namedPoints.flatMap((point) =>
        degrees.map((m) => ({ x: point, Degree: m, ...cells(at(point, m)) }))
      ),
    });

    claim.over({ degree: [1, 2] }).mean(
      "At x = 1 the low degrees have no bias either",
      ({ degree }) => ({
        theory: 0,
        resolution: 0.15 * Math.sqrt(targetVariance / n),
        firstLook: 2000,
        draw: (rng) => missAt(1, fit(degree, draw(rng))),
      }),
    );

    const [first, second, third, fourth] = namedPoints.map((point) =>
      leastBy(degrees, (m) => at(point, m).error.estimate)
    );
    const edgeGrowth = at(0, 5).variance.estimate / at(0, 0).variance.estimate;
    conclusion`
      No degree is best everywhere.

      - At $x = 0$, $f$ equals its mean, so the constant happens to be unbiased, while the line and the
        parabola are at their worst. Degree 5 has ${edgeGrowth} times the constant's variance. Degree ${first} wins.
      - At $x = 0.5$, $f$ is near its dip, which only a cubic can follow. Degree ${second} wins.
      - At $x = 1$, $f$ and the inputs are symmetric, so no degree has any bias, and variance decides.
        Degree ${third} wins.
      - Near $x = 1.75$, the average line and parabola cross $f$, so their bias is small by luck.
        Degree ${fourth} wins.`;
  });

  // Six nodes integrate a squared quintic exactly.
  const { nodes, weights } = gaussLegendre(6, [0, 2]), onAverage = { ...studyAt(nodes), weights };
  const average = (at: (node: number) => number): number =>
    sum(weights.map((weight, i) => weight * at(i))) / 2;
  const misses = (model: Model) =>
    model.predict(onAverage.truth.x).map((y, i) => y - onAverage.truth.y[i]);
  function meanSquaredMiss(model: Model): number {
    const miss = misses(model);
    return average((i) => miss[i] ** 2);
  }
  /** For a claim that fresh data repeat an order seen in a table, by at least a quarter of the gap. */
  function repeatsGap(low: Estimate, high: Estimate) {
    const gap = high.estimate - low.estimate;
    const clear = gap > 6 * Math.hypot(low.standardError, high.standardError);
    return {
      bound: 0,
      margin: gap / 4,
      firstLook: 2000,
      skip: !clear && "the table shows no clear gap",
    };
  }
  const threeLines = (x: number[], found: Decomposition[]) => [
    ...parts.map((part) =>
      plot.line({
        label: PARTS[part],
        x,
        y: found.map((each) => each[part].estimate),
        markers: true,
      })
    ),
    plot.rule({ label: "Residual error", y: noiseVariance }),
  ];

  /** σ² E h(x) over a uniform x, with the span of the inputs integrated out. */
  function meanVariance(degree: number): Estimate {
    const inside = gaussLegendre(6, [0, 1]), outside = gaussLegendre(Math.ceil(n / 2), [0, 1]);
    const places = [...inside.nodes, ...outside.nodes.map((q) => 1 / q)];
    const shares = [
      ...inside.weights,
      ...outside.nodes.map((q, i) => 2 * outside.weights[i] * q ** (n - 2)),
    ];
    const grid = basis(places.map((place) => 2 * place), degree);
    return estimateMean(
      random(`interiors at degree ${degree}`).sample(3000, (rng) => {
        const x = drawInputs(rng).fill(0, 0, 1).fill(2, 1, 2),
          h = leverages(basis(x, degree), grid);
        return noiseVariance * (n - 1) / (n + 1) * sum(shares.map((share, i) => share * h[i]));
      }),
    );
  }
  const means = [
    ...biasVarianceByDegree(2, { ...onAverage, repeats: 50_000, rng: random("means") }).map((
      { average },
    ) => average),
    ...[3, 4, 5].map((degree) => withVariance(meanVariance(degree))),
  ];

  page.part("e", "On average over x", () => {
    question`Adapt the protocol to give the means of these quantities over the inputs. Plot them against the degree, and explain.`;

    prose`
      Run the protocol at several points and average, weighting each as the density of $x$ does. Six
      Gauss-Legendre nodes make that integral exact, where an even grid would overweight the ends.

      From degree 3 on, the troublesome span can be integrated out. Rescale the inputs so that the least
      is 0 and the greatest 1. That leaves $h$ as it was, and the other inputs uniform. A new $x$ is one
      of $N + 1$ exchangeable points, so it lands inside with density $\frac{N-1}{N+1}$, and at a distance
      $s$ beyond either end with that density times $(1 + s)^{-N}$. Only the interior is left to simulate.`;

    table("means", {
      caption: "The decomposition averaged over x.",
      rows: means.map((found, m) => ({ Degree: m, ...cells(found) })),
    });
    figure("means-by-degree", {
      key: true,
      caption: "Bias falls in steps and variance climbs, so the error does not trace a simple U.",
      alt:
        "Squared bias drops at degrees 1 and 3, variance rises, and the error has a bump at degree 2.",
      x: { label: "Degree m", ticks: degrees },
      y: { label: "Mean over x", min: 0 },
      layers: threeLines(degrees, means),
    });
    const best = value("Best degree", leastBy(degrees, (m) => means[m].error.estimate), {
      headline: true,
    });
    const topVariance = value("Mean variance at degree 5", means[5].variance, { headline: true });

    prose`The claims check these figures on fresh, noisy training sets, tilted and weighted as in part d.`;

    function weighted(rng: Random, degree: number, measure: (data: Dataset) => number): number {
      // Low degrees have mild tails, and tilting would only add noise.
      const { x, weight } = drawTilted(rng, degree < 3 ? 0 : degree);
      return weight * measure(label(rng, x));
    }
    const excess = (worse: number, better: number) => ({
      ...repeatsGap(means[better].error, means[worse].error),
      draw: (rng: Random) =>
        weighted(
          rng,
          Math.max(worse, better),
          (data) => meanSquaredMiss(fit(worse, data)) - meanSquaredMiss(fit(better, data)),
        ),
    });
    claim.over({ degree: [0, 1, 2, 5] }).mean(
      "Real fits have the tabulated squared bias plus variance",
      ({ degree }) => {
        const { estimate, standardError } = means[degree].error,
          theory = estimate - noiseVariance;
        return {
          theory,
          tolerance: 6 * standardError,
          resolution: (degree < 3 ? 0.05 : 0.08) * theory,
          firstLook: 4000,
          draw: (rng) => weighted(rng, degree, (data) => meanSquaredMiss(fit(degree, data))),
        };
      },
    );
    claim.over({
      rival: degrees.filter((m) => m !== best),
    }).above(
      "The table's best degree beats every other",
      ({ rival }) => excess(rival, best),
    );
    claim.over({ neighbour: [1, 3] }).above(
      "The error is not U-shaped: degree 2 is worse than both its neighbours",
      ({ neighbour }) => excess(2, neighbour),
    );

    const textbook = 6 * noiseVariance / n;
    conclusion`
      Degree ${best} is best. The squared bias falls at degrees 1 and 3 only: $f - 1$ is odd about $x = 1$, so
      an $x^2$ term adds variance and removes no bias. Past degree 3 there is no bias left to remove, and
      the variance soars. At degree 5 it is ${topVariance}, against the ${textbook} of the rule
      $(m + 1)\sigma^2/N$, which holds only at the training inputs themselves.`;
  });

  page.part("f", "Ridge regression at degree 5", () => {
    question`Fit degree 5 by ridge regression with $\lambda$ from 0 to 2. What happens to the squared bias, the variance and the error, and why?`;

    prose`
      The penalty is $\lambda \sum_{k \ge 1} a_k^2$ on the coefficients of the raw powers, with $a_0$ free. At
      the minimum the residuals $r_i$ therefore satisfy $\sum r_i = 0$ and $\sum r_i x_i^k = \lambda a_k$.
      Much happens near zero, so the grid is logarithmic. Each $\lambda$ meets the same 3,000 training sets.`;

    claim.forAll("Every fit satisfies those conditions", {
      given: fc.tuple(fc.double({ min: 0, max: 2, noNaN: true }), fc.integer()),
      holds([lambda, seed]) {
        const data = draw(new Random(seed)),
          model = polynomialRegression(5, { lambda }).fit(data);
        const residuals = model.predict(data.x).map((y, i) => data.y[i] - y);
        return model.coefficients.every((a, k) =>
          Math.abs(sum(residuals.map((r, i) => r * data.x.data[i] ** k)) - (k && lambda * a)) <
            1e-6
        );
      },
    });

    const lambdas = [0.001, 0.003, 0.01, 0.03, 0.1, 0.5, 1, 2], sets = random("ridge");
    const found = lambdas.map((lambda) =>
      biasVariance(polynomialRegression(5, { lambda }), {
        ...onAverage,
        repeats: 3000,
        rng: sets.split("shared"),
      }).average
    );
    table("ridge", {
      caption: "Degree 5 with a penalty, averaged over x.",
      rows: [means[5], ...found].map((each, i) => ({ λ: lambdas[i - 1] ?? 0, ...cells(each) })),
    });
    figure("ridge-by-lambda", {
      caption:
        "The penalty trades variance for bias. The smallest one shown has already changed the error.",
      alt: "As the penalty grows, the variance falls and the squared bias rises slowly from zero.",
      x: { label: "Penalty λ", scale: "log" },
      y: { label: "Mean over x", min: 0 },
      layers: [
        ...threeLines(lambdas, found),
        plot.rule({ label: "Error at λ = 0", y: means[5].error.estimate, color: 3 }),
      ],
    });

    /** Unbiased for the mean squared bias and variance, from two fits as in part a. */
    function fromPair(lambda: number, pair: Dataset[]) {
      const [a, b] = pair.map((data) => misses(polynomialRegression(5, { lambda }).fit(data)));
      return {
        squaredBias: average((i) => a[i] * b[i]),
        variance: average((i) => (a[i] - b[i]) ** 2 / 2),
      };
    }
    const [light, heavy] = [0.01, 2].map((lambda) => found[lambdas.indexOf(lambda)]);
    const change = (part: "squaredBias" | "variance") => (rng: Random) => {
      const [a, b] = [drawTilted(rng, 2), drawTilted(rng, 2)],
        pair = [label(rng, a.x), label(rng, b.x)];
      return a.weight * b.weight * (fromPair(2, pair)[part] - fromPair(0.01, pair)[part]);
    };
    claim.above("Raising λ from 0.01 to 2 raises the squared bias", {
      ...repeatsGap(light.squaredBias, heavy.squaredBias),
      draw: change("squaredBias"),
    });
    claim.below("It lowers the variance", {
      ...repeatsGap(heavy.variance, light.variance),
      draw: change("variance"),
    });

    const errors = found.map(({ error }) => error.estimate),
      unpenalised = means[5].error.estimate;
    const least = value(
      "Least error with a penalty",
      leastBy(found, ({ error }) => error.estimate).error,
    );
    const bestLambda = lambdas[errors.indexOf(least.estimate)],
      [atFirst] = errors,
      cubic = means[3].error;
    conclusion`
      The error is ${unpenalised} without a penalty, ${atFirst} at $\lambda = 0.001$, and least in this run at
      $\lambda = ${bestLambda}$, where it is ${least}. Plain degree 3 gives ${cubic}. A tiny penalty does
      much, because wild fits need huge coefficients that nearly cancel. A larger one also shrinks the
      coefficients that $f$ needs, so the bias grows while the variance has little left to give.`;
  });
});
