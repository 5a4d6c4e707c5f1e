import {
  chebyshevFeatures,
  column,
  type Dataset,
  dataset,
  featureRanges,
  fitScaling,
  hingeLoss,
  hingeMinimiser,
  leastBy,
  type Matrix,
  matrix,
  maximumMargin,
  mean,
  meanLoss,
  parameter,
  plot,
  polynomialDimension,
  type Population,
  type Random,
  range,
  readPopulation,
  selectRows,
  spec,
  vcDeviation,
  zeroOneLoss,
} from "@assay/assay";

export default spec(import.meta, {
  title: "Choosing the degree of a polynomial classifier",
  source: { course: "Statistical Learning Theory, problem set 2", question: "2" },
  params: {
    max_degree: parameter.integer(10, {
      atLeast: 1,
      atMost: 14,
      about: "the highest degree tried",
    }),
    delta: parameter.number(0.05, {
      above: 0,
      atMost: 0.5,
      about: "the chance that the VC bound fails",
    }),
    blur: parameter.number(0.3, {
      atLeast: 0.05,
      atMost: 0.4,
      about: "the stand-in's label noise",
    }),
  },
  readData: readPopulation,
}, (page, { max_degree: maxDegree, delta, blur }, file) => {
  const { question, prose, conclusion, claim, value, table, figure, random } = page;

  const wave = (x1: number): number => 0.6 * Math.sin(4 * x1);
  function drawPoint(rng: Random): [x1: number, x2: number, y: number] {
    const x1 = rng.uniform(-1, 1), x2 = rng.uniform(-1, 1);
    return [x1, x2, x2 + rng.uniform(-blur, blur) > wave(x1) ? 1 : -1];
  }
  function standIn(rng: Random): Population {
    const points = Array.from({ length: 5000 }, () => drawPoint(rng));
    const data = dataset(points.map(([x1, x2]) => [x1, x2]), points.map(([, , y]) => y));
    return { ...data, featureNames: ["x₁", "x₂"], classNames: ["−1", "+1"], samples: new Map() };
  }

  const population = file ?? standIn(random("population"));
  const { rows, columns: features } = population.x, bayesError = blur / 4;
  const dimensionAt = (degree: number): number => polynomialDimension(degree, features);
  const origin = population.samples.size > 0
    ? "come with the file"
    : "are drawn from it with replacement";

  if (file) {
    page.setting`
      The distribution is your file: ${rows} equally likely rows, each with ${features} features.`;
  } else {
    page.setting`
      The course's file is not available, so the distribution is a generated **stand-in**: ${rows} equally
      likely points of the square $[-1, 1]^2$. A point is positive if $x_2 + u > 0.6 \sin 4x_1$, where $u$
      is uniform within $\pm ${blur}$. Run with \`--data FILE\` to use the original or your own.`;
  }
  page.setting`
    Two training sets, of 100 and 350 points, ${origin}. The class $\mathcal H_p$ holds the signs of
    polynomials of degree at most $p$, and we learn by minimising the hinge loss.`;

  const learner = hingeMinimiser(), scale = fitScaling(population.x);
  const expand = (x: Matrix, degree: number): Matrix => chebyshevFeatures(scale(x), degree);
  const drawSample = (rng: Random, size: number): Dataset =>
    selectRows(population, rng.sample(size, () => rng.integer(rows)));
  const samples = [100, 350].map((size) =>
    population.samples.get(size) ?? drawSample(random(`${size} points`), size)
  );

  /** Fits a polynomial to each data set, and scores it there and on the population. */
  function fitAll(degree: number) {
    const all = { x: expand(population.x, degree), y: population.y };
    return [...samples, population].map(({ x, y }) => {
      const data = { x: expand(x, degree), y }, fit = learner.fit(data);
      const scores = (data: Dataset) => ({
        hinge: fit.separable && data.y === y ? 0 : meanLoss(fit, { data, loss: hingeLoss }),
        error: meanLoss(fit, { data, loss: zeroOneLoss }),
      });
      const slack = vcDeviation({
        size: x.rows,
        dimension: dimensionAt(degree),
        failureRate: delta,
      });
      return { degree, size: x.rows, fit, training: scores(data), risk: scores(all), slack };
    });
  }
  const byDegree = [fitAll(1)];
  for (const degree of range(2, maxDegree)) {
    if (dimensionAt(degree) > 120) {
      page.setting`Degree ${degree} would have over 120 coefficients, so we stop before it.`;
      break;
    }
    try {
      byDegree.push(fitAll(degree));
    } catch (error) {
      // Up to degree 10 the stand-in is well within the solver's reach, so a failure there is a fault.
      if (!(error instanceof RangeError && (file || degree > 10))) throw error;
      page.setting`
        At degree ${degree} rounding error keeps the solver from certifying a fit, so we stop before it.
        Barely separable classes do this. So do long-tailed features, where taking logarithms helps.`;
      break;
    }
  }
  const top = byDegree.length, degrees = range(1, top);
  const [small, large, best] = [0, 1, 2].map((k) => byDegree.map((runs) => runs[k]));
  const bestOf = (runs: typeof small) => leastBy(runs, ({ risk }) => risk.error);
  const degreeAxis = { label: "Degree p", ticks: degrees }, solved = { digits: 4, floor: 1e-6 };

  page.part("1", "The VC dimension", () => {
    question`What is the VC dimension of $\mathcal H_p$ in the plane?`;

    prose`
      A polynomial is a linear function of its $h = (p + 1)(p + 2)/2$ monomials $x_1^i x_2^j$, $i + j \le p$.

      **No $h + 1$ points are shattered.** Their vectors of monomials are linearly dependent, so there
      are $c_k$, not all zero, with $\sum_k c_k f(x_k) = 0$ for every $f$. Label each point by the sign
      of its $c_k$. A polynomial that matched would make the sum positive.

      **Some $h$ points are.** Take the grid points $(i, j)$ with $i + j \le p$. A polynomial that vanishes
      on them has $p + 1$ roots on the line $j = 0$, so that line's equation divides it. The quotient has
      degree $p - 1$ and vanishes on the smaller triangle above, so by induction it is zero. Thus the
      map from the $h$ coefficients to the $h$ values is invertible, and any signs can be had. ∎`;

    const triangle = (p: number): Matrix =>
      matrix(
        range(0, p).flatMap((i) => range(0, p - i).map((j) => [2 * i / p - 1, 2 * j / p - 1])),
      );
    function countLabellings(points: Matrix, degree: number): number {
      const x = chebyshevFeatures(points, degree);
      const labels = (k: number) => range(0, x.rows - 1).map((i) => k >> i & 1 ? 1 : -1);
      return range(0, 2 ** x.rows - 1).filter((k) => learner.fit(dataset(x, labels(k))).separable)
        .length;
    }
    claim.over({ p: [1, 2, 3] }).equals(
      "Polynomials give the triangle all 2ʰ labellings",
      ({ p }) => ({
        actual: countLabellings(triangle(p), p),
        theory: 2 ** polynomialDimension(p, 2),
      }),
    );
    claim.over({ p: [1, 2] }).equals(
      "On h + 1 random points they miss just two: the signs of c and of −c",
      ({ p }) => {
        const rows = polynomialDimension(p, 2) + 1;
        const data = random(`points ${p}`).sample(2 * rows, (rng) => rng.uniform(-1, 1));
        return { actual: countLabellings({ rows, columns: 2, data }, p), theory: 2 ** rows - 2 };
      },
    );

    const shattered = dataset(triangle(3), [1, -1, -1, 1, -1, 1, -1, -1, 1, -1]);
    const cubic = learner.fit({ x: chebyshevFeatures(shattered.x, 3), y: shattered.y });
    const window = [-1.3, 1.3] as const;
    figure("shattered", {
      caption: "Cubics shatter these ten points. Here is one of the 1,024 labellings.",
      alt: "A triangle of ten points in two classes, with a curve that winds between them.",
      x: { label: "x₁", min: window[0], max: window[1] },
      y: { label: "x₂", min: window[0], max: window[1] },
      equalAspect: true,
      layers: [
        plot.boundary({
          score: (x) => cubic.predict(chebyshevFeatures(x, 3)),
          x: window,
          y: window,
          shade: true,
        }),
        ...scatter(shattered, ["y = −1", "y = +1"], { size: "large" }),
      ],
    });

    conclusion`
      The VC dimension is $(p + 1)(p + 2)/2$: that is 3, 6, 10, 15 and so on. With $k$ features the
      same argument gives $\binom{p + k}{k}$.`;
  });

  page.part("2", "Errors by degree", () => {
    question`
      For each training set, plot against $p$ the hinge loss and the error of the fitted polynomial, on
      the sample and on the whole distribution. Add a bound on the error that uses the sample alone.`;

    prose`
      **The fit** is a linear program, and its dual proves it optimal. Once a sample is separable, every
      large multiple of every separator has zero loss, so we must choose. We scale the features to
      $[-1, 1]$, expand in products of Chebyshev polynomials $T_i(x_1)\,T_j(x_2)$, and take the shortest
      weights, not counting the constant. Results at those degrees depend on this choice.

      **The bound** is that of Vapnik and Chervonenkis. With probability $1 - \delta$, here with
      $\delta = ${delta}$, every rule in a class of VC dimension $h < 2m$ has
      $$\text{error} \le \text{training error} + \sqrt{\frac{8}{m}\left(h \ln\frac{2em}{h} + \ln\frac4\delta\right)}.$$`;

    claim.equals("The basis is as stated: at (cos a, cos b) it is cos(ia) cos(jb)", {
      actual: chebyshevFeatures(matrix([[Math.cos(1), Math.cos(2)]]), top).data,
      theory: degrees.flatMap((p) => range(0, p).map((j) => Math.cos(p - j) * Math.cos(2 * j))),
      absolute: 1e-12,
    });
    const all = [...small, ...large, ...best];
    claim.equals("Every fit's hinge loss meets the lower bound from its dual", {
      actual: all.map(({ fit }) => fit.loss),
      theory: all.map(({ fit }) => mean(fit.multipliers)),
      absolute: 1e-6,
    });
    const separated = small.filter(({ fit }) => fit.separable);
    claim.forAll(
      "On separable samples w is the shortest: the margin is 1/|w|, and the multipliers total |w|²",
      {
        skip: separated.length === 0 && "no degree separates the smaller sample",
        given: separated.map(({ degree }) => degree),
        holds(degree) {
          const { multipliers, margin } = maximumMargin().fit({
            x: expand(samples[0].x, degree),
            y: samples[0].y,
          });
          const norm = Math.hypot(...small[degree - 1].fit.weights);
          const ratios = [margin * norm, 100 * mean(multipliers) / norm ** 2];
          return ratios.every((ratio) => Math.abs(ratio - 1) <= 1e-4);
        },
      },
    );
    claim.inequality("A higher degree never raises the training hinge loss", {
      skip: top === 1 && "there is only one degree",
      ascending: byDegree.toReversed().map((runs) => runs.map(({ training }) => training.hinge)),
      absolute: 1e-6,
    });
    const scores = all.flatMap(({ training, risk }) => [training, risk]);
    claim.inequality("Every error is at most its hinge loss", {
      ascending: [scores.map(({ error }) => error), scores.map(({ hinge }) => hinge)],
      absolute: 1e-6,
    });
    const bounded = [...small, ...large].filter(({ degree, size }) =>
      dimensionAt(degree) < 2 * size
    );
    claim.equals("Each bound's slack s solves 4 (2em/h)ʰ exp(−m s²/8) = δ", {
      actual: bounded.map(({ degree, size, slack }) => {
        const h = dimensionAt(degree);
        return 4 * (2 * Math.E * size / h * Math.exp(-size * slack ** 2 / 8 / h)) ** h;
      }),
      theory: bounded.map(() => delta),
    });

    for (const runs of [small, large]) {
      const { size } = runs[0], firstSeparable = runs.find(({ fit }) => fit.separable)?.degree;
      const rows = runs.map(({ degree, fit, training, risk, slack }) => ({
        Degree: degree,
        "Training hinge": training.hinge,
        "Training error": training.error,
        "True hinge": risk.hinge,
        "True error": risk.error,
        "VC bound": training.error + slack,
        Separable: fit.separable ? "yes" : "no",
      }));
      const curve = (
        label: Exclude<keyof typeof rows[0], "Separable">,
        color: number,
        dashed = false,
      ) =>
        plot.line({
          label,
          color,
          dashed,
          markers: true,
          x: degrees,
          y: rows.map((row) => row[label]),
        });
      figure(`curves-${size}`, {
        caption: `Learning from ${size} points. The log scale leaves out training losses of zero.`,
        alt: "Five curves against the degree: two training losses, two true losses and the bound.",
        x: degreeAxis,
        y: { label: "Mean loss", scale: "log" },
        layers: [
          ...[curve("Training hinge", 0, true), curve("True hinge", 0)],
          ...[curve("Training error", 1, true), curve("True error", 1), curve("VC bound", 2)],
          ...firstSeparable ? [plot.rule({ label: "Separable from here", x: firstSeparable })] : [],
        ],
      });
      table(`losses-${size}`, { caption: `The fits to ${size} points.`, rows, ...solved });
      value(`Best degree for ${size} points`, bestOf(runs).degree, { headline: true });
    }

    const useful = [...small, ...large].filter(({ training, slack }) => training.error + slack < 1);
    const where = useful.map(({ size, degree }) => `degree ${degree} with ${size} points`).join(
      " and ",
    );
    const [[p100, e100], [p350, e350]] = [small, large].map(bestOf).map((
      run,
    ) => [run.degree, run.risk.error]);
    const verdict = where ? `exceeds 1 except at ${where}` : "exceeds 1 throughout";
    conclusion`
      The training hinge loss can only fall with the degree, so it cannot choose one. The true error
      is least at degree ${p100} for 100 points (${e100}) and at degree ${p350} for 350 (${e350}). The
      bound ${verdict}: it is safe, but no guide at these sizes.`;
  });

  page.part("3", "Fitting and overfitting", () => {
    question`Draw the distribution, the training set and the boundary at a few degrees that show fitting and overfitting.`;

    const chosen = bestOf(small), ranges = featureRanges(population.x);
    const drawable = features === 2 && ranges.every(([low, high]) => low < high);
    const pictured = new Set([small[0], chosen, small[top - 1], large[top - 1]]);
    const backdrop = selectRows(population, range(0, rows - 1, { step: Math.ceil(rows / 5000) }));
    if (!drawable) {
      prose`Boundaries can only be drawn for two features that both vary, so they are left out.`;
    }
    for (const { degree, size, fit, training, risk } of drawable ? pictured : []) {
      const [x, y] = ranges, [across, up] = population.featureNames;
      const [seen, unseen] = [training, risk].map(({ error }) => `${(100 * error).toFixed(1)}%`);
      figure(`boundary-${size}-degree-${degree}`, {
        caption:
          `Degree ${degree} from ${size} points: training error ${seen}, true error ${unseen}. ` +
          "The small dots are the distribution.",
        alt: "The decision boundary over the two classes, with the training points drawn larger.",
        x: { label: across, min: x[0], max: x[1] },
        y: { label: up, min: y[0], max: y[1] },
        layers: [
          ...scatter(backdrop, [], { size: "small" }),
          ...scatter(
            samples[size === 100 ? 0 : 1],
            population.classNames.map((name) => `Class ${name}`),
            {
              size: "large",
            },
          ),
          plot.boundary({
            label: "Boundary",
            score: (points) => fit.predict(expand(points, degree)),
            x,
            y,
            shade: true,
          }),
        ],
      });
    }

    prose`
      Too low a degree cannot bend enough to follow the classes, and errs on the sample and off it
      alike. Too high a degree spends its freedom on the noisy labels, and swings wildly where there
      are no points to hold it. The training loss hides this, because it is biased low: the fit
      does at least as well on its sample as the best polynomial does, whose expected loss there is its
      true loss.`;

    const degree = Math.min(2, top);
    claim.atMost(
      `At degree ${degree} the training hinge loss of 100 points averages at most the least true one`,
      {
        bound: best[degree - 1].risk.hinge,
        resolution: 0.02,
        range: [0, 1 + 1e-6],
        draw(rng) {
          const { x, y } = drawSample(rng, 100);
          return learner.fit({ x: expand(x, degree), y }).loss;
        },
      },
    );

    const { degree: bestDegree, risk: { error: least } } = chosen;
    const [straight, wiggly, steadied] = [small[0], small[top - 1], large[top - 1]].map((
      { risk },
    ) => risk.error);
    conclusion`
      With 100 points the true error is ${straight} at degree 1, ${least} at the best degree, ${bestDegree},
      and ${wiggly} at degree ${top}. With 350 points, degree ${top} gives ${steadied}.`;
  });

  page.part("4", "Approximation and estimation", () => {
    question`Plot against $p$ the approximation error of the hinge loss, and its estimation error for both training sets.`;

    prose`
      Let $f_p^*$ minimise the hinge loss $R$ over the whole distribution, and $\hat f_p$ over a sample:
      $$R(\hat f_p) = \underbrace{R(f_p^*)}_\text{approximation} + \underbrace{R(\hat f_p) - R(f_p^*)}_\text{estimation}.$$
      The first term knows nothing of the sample, and cannot rise with $p$ because the classes are
      nested. The second cannot be negative, and tends to grow with the number of coefficients. The
      hinge loss has no ceiling, so one wild swing of a polynomial can make it huge. It tends to
      peak where a sample first becomes separable, since only enormous weights then do it. Higher
      degrees separate with shorter weights, and the loss can fall again.`;

    const approximation = best.map(({ risk }) => risk.hinge);
    const [from100, from350] = [small, large].map((runs) =>
      runs.map(({ risk }, k) => risk.hinge - approximation[k])
    );
    claim.inequality("No estimation error is negative", {
      ascending: [0, [...from100, ...from350]],
      absolute: 1e-6,
    });

    if (!file) {
      prose`
        The law behind the stand-in sets a floor. At a height $t$ from the wave, a label is flipped with
        probability $(b - |t|)/2b$, where $b = ${blur}$. Heights have density $1/2$, so the Bayes error is
        $b/4 = ${bayesError}$. No function has an expected hinge loss below twice that.`;
    }
    claim.probability("The wave itself errs at the Bayes rate", {
      skip: file !== undefined && "the law behind the file is not known",
      theory: bayesError,
      resolution: 0.005,
      rivals: { "b/2": blur / 2 },
      trial(rng) {
        const [x1, x2, y] = drawPoint(rng);
        return zeroOneLoss(x2 - wave(x1), y) === 1;
      },
    });

    const parts = {
      Approximation: approximation,
      "Estimation, 100 points": from100,
      "Estimation, 350 points": from350,
    };
    figure("error-split", {
      key: true,
      caption: "The two parts of the true hinge loss.",
      alt:
        "The approximation error and the two estimation errors against the degree, on a log scale.",
      x: degreeAxis,
      y: { label: "Hinge loss", scale: "log" },
      layers: [
        ...Object.entries(parts).map(([label, y]) =>
          plot.line({
            label,
            x: degrees,
            y: y.map((loss) => loss > solved.floor ? loss : 0),
            markers: true,
          })
        ),
        ...file ? [] : [plot.rule({ label: "Twice the Bayes error", y: 2 * bayesError })],
      ],
    });
    table("error-split", {
      caption: "The two parts of the true hinge loss.",
      rows: degrees.map((p) => ({
        Degree: p,
        ...Object.fromEntries(
          Object.entries(parts).map(([name, losses]) => [name, losses[p - 1]]),
        ),
      })),
      ...solved,
    });

    const first = approximation[0],
      last = value(`Approximation error at degree ${top}`, approximation[top - 1], solved);
    const [p100, p350] = [small, large].map((runs) =>
      leastBy(runs, ({ risk }) => risk.hinge).degree
    );
    conclusion`
      The approximation error goes from ${first} at degree 1 to ${last} at degree ${top}. A degree is worth
      adding only while it saves more there than it costs in estimation. In this run the sum is least at
      degree ${p100} for 100 points and at degree ${p350} for 350.`;
  });
});

/** One layer of points for each class, with labels for the negative and the positive one. */
function scatter(data: Dataset, labels: readonly string[], style: { size: "small" | "large" }) {
  return [1, -1].map((sign, color) => {
    const { x } = selectRows(data, range(0, data.y.length - 1).filter((i) => data.y[i] === sign));
    const shape = sign > 0 ? "circle" : "triangle", label = labels[1 - color];
    return plot.points({ x: column(x, 0), y: column(x, 1), color, shape, label, ...style });
  });
}
