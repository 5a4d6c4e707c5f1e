import {
  column,
  type Dataset,
  dataset,
  fc,
  hingeLoss,
  hingeMinimiser,
  labelBySide,
  linspace,
  logisticLoss,
  logisticRegression,
  type Loss,
  matrix,
  maximumMargin,
  mean,
  meanLoss,
  type Model,
  parameter,
  plot,
  Random,
  spec,
  zeroOneLoss,
  zeroOneMinimiser,
} from "@assay/assay";

export default spec(import.meta, {
  title: "Surrogates for the 0-1 loss",
  source: { course: "Statistical Learning Theory, problem set 2", question: "1" },
  params: {
    distance: parameter.number(5, {
      atLeast: 3.1,
      atMost: 8.9,
      about: "how far out the three stray points of part 4 lie",
    }),
  },
}, (page, { distance }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, random } = page;

  page.setting`
    A linear classifier gives an example $(x, y)$, with $y = \pm 1$, the score $z = w \cdot x$ and the
    *margin* $t = yz$. Its 0-1 loss is 1 if $t \le 0$ and 0 if not. Minimising that is NP-hard, so
    learners minimise a convex stand-in: the hinge loss $\max(0, 1 - t)$ or the logistic loss
    $\ln(1 + e^{-t})$. Write $R_{01}$, $R_\text{hinge}$ and $R_\text{log}$ for their expectations,
    and $\hat R$ for an average over a sample.`;

  const scaledLogistic: Loss = (score, label) => logisticLoss(score, label) / Math.LN2;
  const errorOf = (model: Model, data: Dataset) => meanLoss(model, { data, loss: zeroOneLoss });
  const anyExample = fc.tuple(
    fc.double({ min: -1e3, max: 1e3, noNaN: true }),
    fc.constantFrom(-1, 1),
  );

  page.part("1", "The three losses", () => {
    question`
      Plot the three losses of a positive example for scores from $-4$ to $4$. Look also at the
      logistic loss divided by $\ln 2$, and at scores from $-50$ to $50$.`;

    for (const reach of [4, 50]) {
      const x = linspace(-reach, reach, { count: 201 });
      figure(`losses-to-${reach}`, {
        caption: `The losses of a positive example, for scores from −${reach} to ${reach}.`,
        alt:
          "A unit step at zero lies under a hinge and two smooth curves, which rise to the left.",
        x: { label: "Score z", min: -reach, max: reach },
        y: { label: "Loss", min: 0 },
        layers: [
          plot.line({ label: "0-1", x: [-reach, 0, 0, reach], y: [1, 1, 0, 0], color: "ink" }),
          plot.line({ label: "Hinge", x, y: (z) => hingeLoss(z, 1) }),
          plot.line({ label: "Logistic", x, y: (z) => logisticLoss(z, 1) }),
          plot.line({ label: "Logistic / ln 2", x, y: (z) => scaledLogistic(z, 1), dashed: true }),
        ],
      });
    }

    prose`
      Since $\ln(1 + e^{-t}) = \max(0, -t) + \ln(1 + e^{-|t|})$, the logistic loss is a hinge with its
      corner moved to zero and rounded off, by at most $\ln 2$.`;

    const scores = [-1000, -50, 50, 1000];
    claim.equals(
      "Far from zero the logistic loss is max(0, −t), and the hinge loss 1 more on the left",
      {
        actual: scores.flatMap((z) => [logisticLoss(z, 1), hingeLoss(z, 1)]),
        theory: scores.flatMap((z) => z < 0 ? [-z, 1 - z] : [0, 0]),
        absolute: 1e-20,
      },
    );

    conclusion`
      From afar the two surrogates look alike: they charge a mistake in proportion to its size, where
      the 0-1 loss charges 1. Dividing by $\ln 2$ lifts the logistic curve through the corner of the
      step, and steepens it to a slope of $-1/\ln 2$.`;
  });

  page.part("2", "The hinge loss bounds the error", () => {
    question`Prove that $R_{01}(w) \le R_\text{hinge}(w) / \ln 2$ for every distribution and every $w$.`;

    prose`
      Take one example. If $t > 0$ its 0-1 loss is 0, and no hinge loss is negative. If $t \le 0$ its
      0-1 loss is 1, and its hinge loss is $1 - t \ge 1$. An inequality that holds for every example
      holds for the expectations, so $R_{01} \le R_\text{hinge}$. Dividing the right side by
      $\ln 2 < 1$ only makes it larger. ∎`;

    claim.forAll("On every example the 0-1 loss is at most the hinge loss", {
      given: anyExample,
      holds: ([score, label]) => zeroOneLoss(score, label) <= hingeLoss(score, label),
    });
    claim.equals("They meet at a margin of 0, and again at 1", {
      actual: [zeroOneLoss(0, 1), zeroOneLoss(-1, -1)],
      theory: [hingeLoss(0, 1), hingeLoss(-1, -1)],
    });

    erratum`The factor $1/\ln 2$ in the hinge bound is harmless but needless. It belongs to the logistic bound.`;
    conclusion`$R_{01}(w) \le R_\text{hinge}(w)$, and $w = 0$ shows that no smaller factor works.`;
  });

  page.part("3", "So does the logistic loss", () => {
    question`Prove that $R_{01}(w) \le R_\text{log}(w) / \ln 2$ for every distribution and every $w$.`;

    prose`
      The logistic loss is positive, which settles $t > 0$. If $t \le 0$ then $e^{-t} \ge 1$, so
      $\ln(1 + e^{-t}) / \ln 2 \ge 1$. Take expectations as before. ∎`;

    claim.forAll("On every example the 0-1 loss is at most the logistic loss over ln 2", {
      given: anyExample,
      holds: ([score, label]) => zeroOneLoss(score, label) <= scaledLogistic(score, label) + 1e-15,
    });
    claim.equals("They meet at a margin of 0", {
      actual: scaledLogistic(0, 1),
      theory: zeroOneLoss(0, 1),
    });

    conclusion`Here the factor is needed: at $w = 0$ the error is 1 and the logistic loss only $\ln 2$.`;
  });

  page.part("4", "A sample that misleads the surrogates", () => {
    question`
      Find points in the plane on which some line errs at most a quarter of the time, but the line of
      least hinge loss errs at least three quarters of the time. Plot both lines. Try the logistic
      loss too.`;

    prose`
      The surrogates pay by distance, so a few far points can outbid many near ones. Put four positive
      points on the line $x_1 = 1$ and five negative ones on $x_1 = -1$. Then add three strays on the
      wrong sides, at $D = ${distance}$: positive at $(-D, \pm 1)$ and negative at $(D, 0)$.

      **The best line.** The rule $\operatorname{sign} x_1$ misses only the strays. No line does better,
      as each stray spoils a group of its own: at heights $\pm 1$ three points in a row read $+, -, +$,
      and the segment from $(-1, 0)$ to $(D, 0)$ crosses the one between $(1, \pm 2)$.`;

    const positive = [[1, 1], [1, -1], [1, 2], [1, -2], [-distance, 1], [-distance, -1]];
    const negative = [[-1, 0], [-1, 1], [-1, -1], [-1, 2], [-1, -2], [distance, 0]];
    const data = dataset([...positive, ...negative], [
      ...positive.map(() => 1),
      ...negative.map(() => -1),
    ]);
    const withOrWithout = claim.over({ intercept: ["none", "free"] });
    const fits = (intercept: string) => {
      const options = { intercept: intercept === "free" };
      return {
        "0-1": zeroOneMinimiser(options).fit(data),
        hinge: hingeMinimiser(options).fit(data),
        logistic: logisticRegression(options).fit(data),
      };
    };

    withOrWithout.equals("An exhaustive search finds a least error of 1/4", ({ intercept }) => ({
      actual: errorOf(fits(intercept)["0-1"], data),
      theory: 3 / 12,
    }));

    prose`
      **The hinge line** is $w = (-1/D, 0)$. It gives the strays a margin of exactly 1 and gets the
      other nine wrong, for a mean loss of $\frac{9}{12}(1 + 1/D)$. To see that nothing does better,
      note that $\max(0, 1 - t) \ge a(1 - t)$ for any $a$ in $[0, 1]$. Give the near points $a = 1$, the
      positive strays $a = (9/D + 1)/4$ and the negative one $a = (9/D - 1)/2$. Then
      $\sum a_i y_i x_i = 0$ and $\sum a_i y_i = 0$, so the margins cancel, with or without an intercept:
      $$\sum_i \max(0, 1 - t_i) \ge \sum_i a_i (1 - t_i) = \sum_i a_i = 9 + 9/D.$$
      For $3 < D < 9$ each stray has $0 < a < 1$, so equality needs its margin to be 1. That fixes the
      line: the minimiser is unique, and no solver's way of breaking ties can rescue it.`;

    withOrWithout.equals(
      "The solver finds that line, that loss and an error of 3/4",
      ({ intercept }) => {
        const { hinge } = fits(intercept);
        return {
          actual: [...hinge.weights, hinge.intercept, hinge.loss, errorOf(hinge, data)],
          theory: [-1 / distance, 0, 0, 9 / 12 * (1 + 1 / distance), 9 / 12],
          absolute: 1e-6,
        };
      },
    );
    const up = (9 / distance + 1) / 4, down = (9 / distance - 1) / 2;
    claim.equals("Its dual solution is the one in the proof", {
      actual: fits("free").hinge.multipliers,
      theory: [1, 1, 1, 1, up, up, 1, 1, 1, 1, 1, down],
      absolute: 1e-6,
    });

    const lines = fits("none"), x = [-distance - 1, distance + 1] as const, y = [-3, 3] as const;
    const dots = (points: number[][]) =>
      ({ x: column(matrix(points), 0), y: column(matrix(points), 1), size: "large" }) as const;
    // Lines through the origin tie for the least error. The figure shows the one in the text.
    const upright: Model = { predict: (points) => column(points, 0) };
    for (const [name, model] of Object.entries({ "0-1": upright, hinge: lines.hinge })) {
      figure(`least-${name}-loss`, {
        caption:
          `A line of least ${name} loss. It errs on the ${12 * errorOf(model, data)} points ` +
          "that lie on the other class's tint.",
        alt: "Two columns of points flank a vertical boundary, with three strays far to the sides.",
        x: { label: "x₁", min: x[0], max: x[1] },
        y: { label: "x₂", min: y[0], max: y[1] },
        equalAspect: true,
        layers: [
          plot.boundary({ label: "Boundary", score: model.predict, x, y, shade: true }),
          plot.points({ label: "y = +1", color: 0, ...dots(positive) }),
          plot.points({ label: "y = −1", color: 1, shape: "triangle", ...dots(negative) }),
        ],
      });
    }

    prose`
      **The logistic line** has $w_2 = 0$ by symmetry. Its loss is least where the pull of the near
      points, $9 / (1 + e^{w_1})$, equals that of the strays, $3D / (1 + e^{-D w_1})$. At $w_1 = 0$ the
      strays pull harder, since $D > 3$. So $w_1 < 0$, and the same nine points are wrong.`;

    const [w1, w2] = lines.logistic.weights;
    claim.equals("The logistic fit balances those pulls, and errs on 3/4", {
      actual: [9 / (1 + Math.exp(w1)), w2, errorOf(lines.logistic, data)],
      theory: [3 * distance / (1 + Math.exp(-distance * w1)), 0, 9 / 12],
      absolute: 1e-8,
    });

    table("minimisers", {
      caption: "The minimiser of each surrogate, and its share of errors.",
      digits: 4,
      floor: 1e-6,
      rows: ["none", "free"].flatMap((intercept) =>
        (["hinge", "logistic"] as const).map((name) => {
          const fit = fits(intercept)[name], [w1, w2] = fit.weights;
          return {
            Loss: name,
            "w₁": w1,
            "w₂": w2,
            Intercept: intercept === "free" ? fit.intercept : null,
            "Mean loss": fit.loss,
            Error: errorOf(fit, data),
          };
        })
      ),
    });

    const best = value("Error of the best line", errorOf(lines["0-1"], data), { headline: true });
    const misled = value("Error of the hinge line", errorOf(lines.hinge, data), { headline: true });
    erratum`The sheet defines $\hat R$ as a sum, but its thresholds 0.25 and 0.75 only make sense for a mean.`;
    conclusion`
      The best line errs on ${best} of the points and the hinge line on ${misled}: it is the same line,
      facing the wrong way. Parts 2 and 3 promise a small error only when the surrogate loss is itself
      small.`;
  });

  page.part("5", "Separable samples", () => {
    question`
      Can a surrogate's minimiser make mistakes on a sample that some line classifies perfectly? What
      becomes of the logistic minimiser there?`;

    prose`
      Let $u$ separate the $m$ points, scaled so that its least margin is 1. Its hinge loss is zero, so
      that of every minimiser is zero too, and by part 2 none makes a mistake.

      The logistic loss of $cu$ is at most $\ln(1 + e^{-c})$, which falls to zero as $c$ grows. But the
      loss is positive at every $w$, so **there is no minimiser**: any descent sends $\lVert w \rVert$ to
      infinity. That does the classifier no harm. One mistake costs at least $\ln 2$, so every $w$ with
      $\hat R_\text{log}(w) < (\ln 2)/m$ is free of them.`;

    function separable(rng: Random, rows: number): Dataset {
      const x = { rows, columns: 2, data: rng.sample(2 * rows, () => rng.normal()) };
      return labelBySide(x, [rng.normal(), rng.normal()]);
    }
    const anySample = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 40 }));
    claim.forAll("On a separable sample both fits say so, and neither errs", {
      given: anySample,
      holds([seed, rows]) {
        const data = separable(new Random(seed), rows);
        const hinge = hingeMinimiser().fit(data), logistic = logisticRegression().fit(data);
        return hinge.separable && hinge.loss < 1e-6 && errorOf(hinge, data) === 0 &&
          logistic.separation === "complete" && logistic.loss < 1e-9 &&
          errorOf(logistic, data) === 0 &&
          errorOf(zeroOneMinimiser().fit(data), data) === 0;
      },
    });

    const rows = 20, data = separable(random("sample"), rows);
    const scores = maximumMargin({ intercept: false }).fit(data).predict(data.x);
    const stretches = linspace(0, 10, { count: 51 });
    const losses = stretches.map((c) => mean(scores.map((z, i) => logisticLoss(c * z, data.y[i]))));
    const ceiling = stretches.map((c) => Math.log1p(Math.exp(-c)));
    claim.inequality("Along cu the loss lies between ln(1 + exp(−c)) and 1/m of that", {
      ascending: [ceiling.map((loss) => loss / rows), losses, ceiling],
      relative: 1e-6,
    });
    figure("no-minimum", {
      caption:
        `On ${rows} separable points, stretching a separator lowers the logistic loss for ever.`,
      alt: "On a log scale the loss falls along a nearly straight line, below its upper bound.",
      x: { label: "Stretch c" },
      y: { label: "Mean logistic loss", scale: "log" },
      layers: [
        plot.line({ label: "Loss of cu", x: stretches, y: losses }),
        plot.line({ label: "ln(1 + exp(−c))", x: stretches, y: ceiling, dashed: true }),
        plot.rule({ label: "No mistakes below ln 2 / m", y: Math.LN2 / rows }),
      ],
    });

    conclusion`
      No. On a separable sample every hinge minimiser is perfect. The logistic infimum is zero and is
      never reached, but all weights that come close enough to it are perfect too.`;
  });
});
