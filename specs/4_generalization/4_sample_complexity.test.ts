import {
  binomial,
  blumerSize,
  column,
  type Dataset,
  dataset,
  drawCorners,
  type Estimate,
  fc,
  growthFunctionSize,
  labelBySide,
  leastBy,
  leastSquares,
  type Matrix,
  matrix,
  maximumMargin,
  mean,
  meanLoss,
  parameter,
  plot,
  Random,
  range,
  scenarioSize,
  searchSampleSize,
  spec,
  sum,
  zeroOneLoss,
} from "@assay/assay";

export default spec(import.meta, {
  title: "How many examples a dimension costs",
  source: { course: "Statistical Learning Theory, problem set 2", question: "3" },
  params: {
    risk: parameter.number(0.05, { atLeast: 0.01, atMost: 0.2, about: "the error to reach" }),
    failure_rate: parameter.number(0.1, {
      atLeast: 0.02,
      atMost: 0.3,
      about: "the chance of missing it",
    }),
    max_dimension: parameter.integer(50, { atLeast: 20, atMost: 100, about: "the largest d" }),
    fits: parameter.integer(100, {
      atLeast: 100,
      atMost: 10_000,
      about: "the least number of fits for each d",
    }),
  },
}, (page, { risk, failure_rate: failureRate, max_dimension: maxDimension, fits }) => {
  const { question, prose, conclusion, claim, value, table, figure, random } = page;

  page.setting`
    A teacher $w_0$ has $d$ independent standard normal weights. Inputs are uniform on the corners
    $\{-1, +1\}^d$, with labels $y = \operatorname{sign}(w_0 \cdot x)$. The learner sees $m$ examples and
    picks a hyperplane through the origin that gets them all right: here, the one of widest margin.
    It *fails* if its error on new inputs exceeds $\varepsilon = ${risk}$. We want the size $m(d)$ at
    which it fails with probability $\delta = ${failureRate}$.`;

  const learner = maximumMargin({ intercept: false });
  const drawTeacher = (rng: Random, d: number) => rng.sample(d, () => rng.normal());
  const drawSample = (rng: Random, teacher: Float64Array, rows: number): Dataset =>
    labelBySide(drawCorners(rng, { rows, dimension: teacher.length }), teacher);

  /** The test error after learning from a new teacher and a new sample. A tie is an error. */
  function errorAfter(rng: Random, size: number, test: Matrix): number {
    const teacher = drawTeacher(rng, test.columns);
    const separator = learner.fit(drawSample(rng, teacher, size));
    return meanLoss(separator, { data: labelBySide(test, teacher), loss: zeroOneLoss });
  }

  /** Opposite corners share their fate, so up to d = 13 half the cube gives the exact error. */
  function testInputs(rng: Random, dimension: number): Matrix {
    if (dimension > 13) return drawCorners(rng, { rows: 4096, dimension });
    const corner = (k: number) => range(0, dimension - 1).map((bit) => 1 - 2 * (k >> bit & 1));
    return matrix(range(0, 2 ** (dimension - 1) - 1).map(corner));
  }

  const dimensions = range(1, maxDimension), needed: Estimate[] = [];
  for (const d of dimensions) {
    const rng = random(`search at d = ${d}`), test = testInputs(rng, d);
    needed.push(searchSampleSize((size) => errorAfter(rng, size, test) > risk, {
      failureRate,
      trials: Math.ceil(fits * Math.max(1, 20 / d)), // Small problems are noisier, and cheaper.
      start: d === 1 ? 1 : needed[d - 2].estimate * d / (d - 1),
      step: Math.min(0.5, 1.3 / Math.sqrt(d)),
    }));
  }
  const sizeAt = (d: number): number => needed[d - 1].estimate;
  const limit = (sign: number) => (d: number) => sizeAt(d) + sign * 2 * needed[d - 1].standardError;
  const band = { low: limit(-1), high: limit(1) };
  const goal = (dimension: number) => ({ dimension, risk, failureRate });
  const bounds = {
    Blumer: blumerSize,
    "Growth function": growthFunctionSize,
    Scenario: scenarioSize,
  };

  page.part("1", "The size needed, and the size promised", () => {
    question`
      Measure $m(d)$ for $d = 1, \dots, ${maxDimension}$. Plot it beside a bound that guarantees the same
      error with the same confidence, and explain the bound.`;

    prose`
      **The measurement.** For each $d$ we fit at least ${fits} samples, raising the size after a failure
      and lowering it after a success. A logistic curve through the outcomes shows where failures
      have probability $\delta$. Errors are exact up to $d = 13$, and beyond that come from 4,096 test
      points. A smaller test set would blur them, and so overstate $m(d)$.

      **Small cases can be solved.** Multiply each input by its label. For $d = 1$ one example reveals
      the teacher. For $d = 2$ the teacher copies one input, the products are $(1, \pm 1)$, and the
      learner needs to see both: it fails with probability $2^{1-m}$.

      For $d = 3$ the teacher either copies one input or takes a majority vote. It votes when the
      $|w_j|$ obey the triangle inequality: a spherical triangle with angles $\arccos\frac13$, which
      covers a share $v = (3\arccos\frac13 - \pi) / \frac\pi2$ of its octant. A copier's four products
      form a square, and the learner fails if all that it sees lie on one side. A voter's are a centre
      and three tips, and the learner needs all the tips, or the centre alone. Counting these cases,
      $$P(\text{fail}) = 4(1 - v)\left(2^{-m} - 4^{-m}\right) + 3v\left((3/4)^m - 2^{-m}\right).$$`;

    const votes = (3 * Math.acos(1 / 3) - Math.PI) / (Math.PI / 2);
    const exactFailure = (d: number, m: number): number =>
      [
        0,
        2 ** (1 - m),
        4 * (1 - votes) * (2 ** -m - 4 ** -m) + 3 * votes * (0.75 ** m - 2 ** -m),
      ][d - 1];
    claim.over({ d: [1, 2, 3], m: [2, 5] }).probability(
      "The small cases fail at those rates",
      ({ d, m }) => {
        const test = testInputs(random(`cube ${d}, ${m}`), d);
        return {
          theory: exactFailure(d, m),
          resolution: 0.03,
          rivals: d === 2 ? { "a learner that guesses the unseen product": 2 ** -m } : undefined,
          trial: (rng) => errorAfter(rng, m, test) > risk,
        };
      },
    );
    const crossing = leastBy(
      range(2, 30, { step: 0.01 }),
      (m) => Math.abs(exactFailure(3, m) - failureRate),
    );
    claim.quantile("Given the exact rates for d = 3, the search finds where they cross δ", {
      level: 0.5,
      theory: crossing,
      tolerance: 0.03 * crossing,
      resolution: 0.05 * crossing,
      firstLook: 100,
      draw: (rng) =>
        searchSampleSize((m) => rng.bernoulli(exactFailure(3, m)), {
          failureRate,
          trials: 700,
          start: 5,
        })
          .estimate,
    });

    prose`
      **The bounds.** Hyperplanes through the origin have VC dimension $d$. Suppose that one has error
      above $\varepsilon$ yet fits the sample. On a second sample of $m$ it probably errs $\varepsilon m/2$
      times. Given all $2m$ points, the chance that those errors all fell in the second half is at most
      $2^{-\varepsilon m/2}$, and by Sauer's lemma there are at most $(2em/d)^d$ labellings to consider:
      $$P(\text{fail}) \le 2\,(2em/d)^d\, 2^{-\varepsilon m/2}.$$
      The *growth function* size is the least $m$ that brings this down to $\delta$. *Blumer* and
      co-authors solved it, generously, as
      $\max\left(\frac4\varepsilon \log_2\frac2\delta, \frac{8d}\varepsilon \log_2\frac{13}\varepsilon\right)$.
      There, half of the exponent pays for the labellings and half for $\delta$. Both sizes hold for every hyperplane that fits the sample.

      Ours is special: it solves a convex program in $d$ variables, so at most $d$ examples pin it down.
      For such programs the *scenario* bound of Campi and Garatti gives
      $P(\text{fail}) \le P(\text{Binomial}(m, \varepsilon) < d)$.`;

    claim.forAll("Each fit is the widest separator, and rests on at most d examples", {
      given: fc.tuple(fc.nat(), fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 300 })),
      holds([seed, d, size]) {
        // Duality: no w is shorter if this one is Σ a y x, with a ≥ 0, Σ a = |w|² and margins ≥ 1.
        const rng = new Random(seed), { x, y } = drawSample(rng, drawTeacher(rng, d), size);
        const { predict, weights, multipliers } = learner.fit({ x, y });
        const squaredNorm = sum(weights.map((weight) => weight * weight));
        const rebuilt = (j: number) => sum(column(x, j).map((xj, i) => multipliers[i] * y[i] * xj));
        return weights.every((weight, j) => Math.abs(weight - rebuilt(j)) < 1e-8 * squaredNorm) &&
          predict(x).every((score, i) => score * y[i] > 1 - 1e-8 && multipliers[i] >= 0) &&
          Math.abs(sum(multipliers) / squaredNorm - 1) < 1e-8 &&
          multipliers.filter((multiplier) => multiplier > 0).length <= d;
      },
    });
    claim.over({ d: [2, 5, 10, 20] }).atMost(
      "At the scenario size, failures are no commoner than δ",
      ({ d }) => {
        const test = testInputs(random(`test set ${d}`), d), size = scenarioSize(goal(d));
        return {
          bound: failureRate,
          resolution: 0.02,
          trial: (rng) => errorAfter(rng, size, test) > risk,
        };
      },
    );
    claim.forAll("At Blumer's size each half of the exponent is enough", {
      given: dimensions,
      holds(d) {
        const m = blumerSize(goal(d)), half = risk * m / 4;
        return half >= d * Math.log2(2 * Math.E * m / d) && half >= Math.log2(2 / failureRate);
      },
    });
    claim.forAll("The other two sizes are the least that bring their bounds down to δ", {
      given: dimensions,
      holds(d) {
        const growth = (m: number) => 2 * (2 * Math.E * m / d * 2 ** (-risk * m / 2 / d)) ** d;
        const scenario = (m: number) => sum(range(0, d - 1).map(binomial(m, risk).mass));
        const isLeast = (bound: typeof growth, m: number) =>
          bound(m) <= failureRate * (1 + 1e-9) && bound(m - 1) > failureRate * (1 - 1e-9);
        return isLeast(growth, growthFunctionSize(goal(d))) &&
          isLeast(scenario, scenarioSize(goal(d)));
      },
    });

    figure("size-by-dimension", {
      key: true,
      caption: "The size needed, with a band of two standard errors, under the three bounds.",
      alt:
        "On a log scale four curves rise in parallel. The measured one is far below the top two.",
      x: { label: "Dimension d", min: 0, max: maxDimension },
      y: { label: "Sample size", scale: "log" },
      layers: [
        plot.line({
          label: "Measured",
          x: dimensions,
          y: sizeAt,
          band,
        }),
        ...Object.entries(bounds).map(([label, size]) =>
          plot.line({ label, x: dimensions, y: (d) => size(goal(d)), dashed: true })
        ),
      ],
    });
    table("sizes", {
      caption:
        "The size at which failures have probability δ, before rounding up, and the three bounds.",
      digits: 4,
      rows: dimensions.map((d) => ({
        d,
        Measured: needed[d - 1],
        ...Object.fromEntries(Object.entries(bounds).map(([name, size]) => [name, size(goal(d))])),
      })),
    });

    const measured = value(`Size needed at d = ${maxDimension}`, needed[maxDimension - 1], {
      headline: true,
      digits: 4,
    });
    const [blumer, growth, scenario] = Object.values(bounds).map((size) =>
      size(goal(maxDimension))
    );
    conclusion`
      At $d = ${maxDimension}$ the learner needs ${measured} examples. The scenario bound asks for
      ${scenario}, the growth function for ${growth}, and Blumer's formula for ${blumer}.`;
  });

  page.part("2", "A law for the growth", () => {
    question`Fit a few models to $m(d)$. How does the size needed depend on the dimension?`;

    const large = range(10, maxDimension);
    const noise = Math.sqrt(mean(large.map((d) => (needed[d - 1].standardError / sizeAt(d)) ** 2)));
    prose`
      A small cube has so few corners that the sample soon covers those that matter, and the error
      moves in coarse steps. So we fit from $d = 10$ on, by least squares on the relative
      deviations, whose root mean square is the *misfit*. Sampling noise alone accounts for about ${noise}.`;

    const models = Object.entries({
      "a d + b": (d: number) => [d, 1],
      "a d": (d: number) => [d],
      "a d ln d": (d: number) => [d * Math.log(d)],
      "a d ln d + b": (d: number) => [d * Math.log(d), 1],
      "a d² + b": (d: number) => [d * d, 1],
    }).map(([name, terms]) => {
      const weigh = (d: number, entry: number) => entry / sizeAt(d);
      const x = large.map((d) => terms(d).map((term) => weigh(d, term)));
      const fit = leastSquares({ intercept: false }).fit(
        dataset(x, large.map(() => 1)),
      );
      const at = (d: number): number => fit.predict(matrix([terms(d)]))[0];
      const squares = sum(large.map((d) => weigh(d, at(d) - sizeAt(d)) ** 2));
      return {
        name,
        at,
        slopes: fit.slopes,
        misfit: Math.sqrt(squares / (large.length - fit.rank)),
      };
    });
    table("growth-models", {
      caption: "Models of the size needed, fitted from d = 10 on.",
      digits: 3,
      rows: models.map(({ name, slopes: [a, b], misfit }) => ({
        Model: name,
        a,
        b: b ?? null,
        Misfit: misfit,
      })),
    });
    figure("growth-models", {
      caption:
        "The measured sizes, give or take two standard errors, and three of the fitted models.",
      alt: "The points lie along a straight line. The two curved models bend away from them.",
      x: { label: "Dimension d", min: 0, max: maxDimension },
      y: { label: "Sample size", min: 0 },
      layers: [
        ...[models[0], models[2], models[4]].map(({ name, at }, k) =>
          plot.line({ label: name, x: large, y: at, dashed: k > 0 })
        ),
        plot.points({ label: "Measured", x: dimensions, y: sizeAt, errorBars: band, color: "ink" }),
      ],
    });

    prose`
      With an offset to help it, $d \ln d$ is hard to tell from a line over so short a range. A sharper
      test needs no fitting. If the size is proportional to $d$, the mean error depends on $m/d$ alone,
      and doubling both leaves it unchanged. Under $d \ln d$, going from 16 to 32 would raise it by a
      quarter. This is a law for large $d$, so the claim allows a small tolerance.`;

    const errorAt = (rng: Random, dimension: number, perDimension: number): number =>
      errorAfter(rng, perDimension * dimension, drawCorners(rng, { rows: 500, dimension }));
    const typical = value(
      "Mean error with 4d examples, at d = 16",
      mean(random("typical").sample(300, (rng) => errorAt(rng, 16, 4))),
      { digits: 3 },
    );
    claim.mean("With 4d examples the mean error is the same at d = 32 as at d = 16", {
      theory: 0,
      tolerance: 0.005,
      resolution: 0.012,
      rivals: { "growth like d ln d": typical / 4, "growth like √d": typical * (Math.SQRT1_2 - 1) },
      firstLook: 500,
      draw: (rng) => errorAt(rng, 32, 4) - errorAt(rng, 16, 4),
    });

    const slope = value("Examples for each further dimension", models[0].slopes[0], {
      headline: true,
      digits: 3,
    });
    const best = leastBy(models, ({ misfit }) => misfit).name, share = slope * risk;
    conclusion`
      The growth is linear, at ${slope} examples a dimension, or $${share}\,d/\varepsilon$. Of the five
      models, ${best} has the least misfit in this run.`;
  });

  page.part("3", "What is tight and what is loose", () => {
    question`In what way is the bound tight, and in what way loose? Does the experiment show that it can be improved?`;

    const shown = [2, 5, 10, 20, maxDimension].filter((d, k, all) => all.indexOf(d) === k);
    table("slack", {
      caption: "How many times the measured size each bound asks for.",
      digits: 3,
      rows: shown.map((d) => ({
        d,
        ...Object.fromEntries(
          Object.entries(bounds).map(([name, size]) => [name, size(goal(d)) / sizeAt(d)]),
        ),
      })),
    });

    prose`
      **Tight in its order.** Bounds and measurements are all linear in $d$, which is why they run
      parallel on the log scale. The scenario bound is even right to within a small factor: a quarter of
      its size is too few.

      **Loose in its constant.** The VC argument pays for a second sample, for a union over labellings
      that mostly overlap, and for the worst separator on the worst distribution. That also costs it a
      factor $\log(1/\varepsilon)$, which the scenario bound, made for one learner, does without.`;

    claim.over({ d: [20, 30] }).above(
      "A quarter of the scenario size fails more often than δ",
      ({ d }) => ({
        bound: failureRate,
        margin: 0.2,
        trial: (rng) =>
          errorAfter(
            rng,
            Math.round(scenarioSize(goal(d)) / 4),
            drawCorners(rng, { rows: 2000, dimension: d }),
          ) > risk,
      }),
    );
    claim.inequality(
      "At every d the scenario size is the least of the three, and Blumer's the greatest",
      {
        ascending: Object.values(bounds).reverse().map((size) =>
          dimensions.map((d) => size(goal(d)))
        ),
        strict: true,
      },
    );

    prose`
      **Improvable?** The experiment cannot say. The bound speaks of every distribution and every
      consistent learner, and we tried one of each. A hard case would show that a bound is tight, but an
      easy one does not show that it is loose. That takes a proof, and the scenario bound is one, though
      only for learners of its kind. The order $d/\varepsilon$ is beyond improving: put mass
      $1 - 8\varepsilon$ on one of $d$ shattered points and share the rest equally. With far fewer than
      $d/\varepsilon$ examples, any learner must guess the labels of most of the rare points.`;

    const [blumer, , scenario] = Object.values(bounds).map((size) =>
      size(goal(maxDimension)) / sizeAt(maxDimension)
    );
    value(`Blumer's size over the measured one, at d = ${maxDimension}`, blumer, { digits: 3 });
    conclusion`
      The bound has the right shape and the wrong scale. At $d = ${maxDimension}$ Blumer's formula asks
      for ${blumer} times the examples needed, and the scenario bound for ${scenario} times. One
      distribution does not show that a worst-case bound can be lowered.`;
  });
});
