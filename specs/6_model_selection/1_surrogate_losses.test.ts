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
  type Matrix,
  maximumMargin,
  mean,
  meanLoss,
  type Model,
  parameter,
  plot,
  Random,
  row,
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
    An example is a point $x$ with a label $y = \pm 1$. A linear classifier with weights $w$ gives it the
    *score* $z = w \cdot x$, and answers the sign of $z$. The *margin* $t = yz$ is positive just when
    that answer is right. Three losses put a price on the margin:

    - the **0-1 loss** is 1 if $t \le 0$, and 0 if not;
    - the **hinge loss** is $\max(0, 1 - t)$;
    - the **logistic loss** is $\ln(1 + e^{-t})$.

    Write $R_{01}(w)$, $R_\text{hinge}(w)$ and $R_\text{log}(w)$ for their expectations on a random
    example. We care about the first, the error rate, but it is very hard to minimise. So learners
    minimise the mean of one of the other two, a *surrogate*, over a sample of $m$ examples.`;

  const scaledLogistic: Loss = (score, label) => logisticLoss(score, label) / Math.LN2;
  const errorOf = (model: Model, data: Dataset) => meanLoss(model, { data, loss: zeroOneLoss });
  const anyExample = fc.tuple(
    fc.double({ min: -1e3, max: 1e3, noNaN: true }),
    fc.constantFrom(-1, 1),
  );

  page.part("1", "The three losses", () => {
    question`
      Plot the three losses of a positive example for scores from $-4$ to $4$. Look also at the
      logistic loss divided by $\ln 2$, and at scores from $-50$ to $50$. How do the curves compare?`;

    for (const reach of [4, 50]) {
      const x = linspace(-reach, reach, { count: 201 });
      figure(`losses-to-${reach}`, {
        caption: reach === 4
          ? "The losses of a positive example. The hinge and the logistic loss over ln 2 never dip under the 0-1 step, but the plain logistic loss does."
          : "From afar the hinge and the logistic loss nearly coincide, and dwarf the 0-1 loss.",
        alt:
          "A unit step at zero lies under a hinge and two smooth curves, which rise to the left.",
        x: { label: "Score z", min: -reach, max: reach },
        y: { label: "Loss", min: 0 },
        layers: [
          plot.line({
            label: "0-1",
            x: [-reach, 0, 0, reach],
            y: [1, 1, 0, 0],
            color: "ink",
            width: "wide",
          }),
          plot.line({ label: "Hinge", x, y: (z) => hingeLoss(z, 1) }),
          plot.line({ label: "Logistic", x, y: (z) => logisticLoss(z, 1), dash: "dashed" }),
          plot.line({
            label: "Logistic / ln 2",
            x,
            y: (z) => scaledLogistic(z, 1),
            dash: "dotted",
          }),
        ],
      });
    }

    prose`
      Why are the two alike? For $t < 0$, take the factor $e^{-t}$ out of $1 + e^{-t}$. This gives a
      formula that holds for either sign:
      $$\ln(1 + e^{-t}) = \max(0, -t) + \ln(1 + e^{-|t|}).$$
      The first term is a hinge with its corner at zero. The second rounds that corner off: it is
      $\ln 2$ at $t = 0$, and fades quickly on both sides.`;

    const margins = [-1000, -50, -4, -1, 0, 0.5, 1, 4, 50, 1000];
    claim.equals("The logistic loss is that sum, at margins from −1000 to 1000", {
      actual: margins.map((t) => logisticLoss(t, 1)),
      theory: margins.map((t) => Math.max(0, -t) + Math.log1p(Math.exp(-Math.abs(t)))),
    });
    claim.equals("Far to the left the slopes are −1, −1 and, after dividing by ln 2, −1/ln 2", {
      actual: [hingeLoss, logisticLoss, scaledLogistic].map((loss) => loss(-49, 1) - loss(-50, 1)),
      theory: [-1, -1, -1 / Math.LN2],
    });

    conclusion`
      From afar the two surrogates look alike: both charge a bad mistake about $|z|$, where the 0-1
      loss charges 1. Dividing by $\ln 2$ lifts the logistic curve through the corner of the step, at
      $(0, 1)$, and steepens its far left to a slope of $-1/\ln 2$.`;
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
    conclusion`
      The hinge loss is never negative, and is at least 1 on a mistake. So
      $R_{01}(w) \le R_\text{hinge}(w) \le R_\text{hinge}(w) / \ln 2$. The first inequality cannot be
      improved, since at $w = 0$ both of its sides are 1.`;
  });

  page.part("3", "So does the logistic loss", () => {
    question`Prove that $R_{01}(w) \le R_\text{log}(w) / \ln 2$ for every distribution and every $w$.`;

    prose`
      Again take one example. If $t > 0$ its 0-1 loss is 0, and its logistic loss is positive. If
      $t \le 0$ then $e^{-t} \ge 1$, so $\ln(1 + e^{-t}) \ge \ln 2$. Divided by $\ln 2$, that is at least
      the 0-1 loss of 1. Now take expectations. ∎`;

    claim.forAll("On every example the 0-1 loss is at most the logistic loss over ln 2", {
      given: anyExample,
      holds: ([score, label]) => zeroOneLoss(score, label) <= scaledLogistic(score, label) + 1e-15,
    });
    claim.equals("They meet at a margin of 0", {
      actual: scaledLogistic(0, 1),
      theory: zeroOneLoss(0, 1),
    });

    conclusion`
      The logistic loss is positive, and is at least $\ln 2$ on a mistake. So
      $R_{01}(w) \le R_\text{log}(w) / \ln 2$. The factor is needed: at $w = 0$ the error is 1 and the
      logistic loss only $\ln 2$.`;
  });

  page.part("4", "A sample that misleads the surrogates", () => {
    question`
      Find a small sample in the plane on which some line errs on at most a quarter of the points, but
      the line of least mean hinge loss errs on at least three quarters. Plot both lines. Try the
      logistic loss too.`;

    const positive = [[1, 1], [1, -1], [1, 2], [1, -2], [-distance, 1], [-distance, -1]];
    const negative = [[-1, 0], [-1, 1], [-1, -1], [-1, 2], [-1, -2], [distance, 0]];
    const data = dataset([...positive, ...negative], [
      ...positive.map(() => 1),
      ...negative.map(() => -1),
    ]);
    const fitAll = (intercept: boolean) => ({
      "0-1": zeroOneMinimiser({ intercept }).fit(data),
      hinge: hingeMinimiser({ intercept }).fit(data),
      logistic: logisticRegression({ intercept }).fit(data),
    });
    const fits: Record<string, ReturnType<typeof fitAll>> = {
      none: fitAll(false),
      free: fitAll(true),
    };
    const withOrWithout = claim.over({ intercept: Object.keys(fits) });

    // Many lines tie for the least error. The page shows the one in the text.
    const upright = { weights: [1, 0], predict: (points: Matrix) => column(points, 0) };
    const { hinge, logistic } = fits.none, headline = { headline: true };
    const best = value("Error of the best line", errorOf(upright, data), headline);
    const misled = value("Error of the hinge line", errorOf(hinge, data), headline);
    const alsoMisled = value("Error of the logistic line", errorOf(logistic, data), headline);

    prose`
      The surrogates charge by distance, so a few far points can outweigh many near ones. Take nine
      *near* points: four positive ones at $(1, \pm 1)$ and $(1, \pm 2)$, and five negative ones at
      $(-1, 0)$, $(-1, \pm 1)$ and $(-1, \pm 2)$. Add three
      *strays* far out on the wrong sides, at $D = ${distance}$: positive ones at $(-D, \pm 1)$, and a
      negative one at $(D, 0)$.`;

    const x = [-distance - 1, distance + 1] as const, y = [-3, 3] as const;
    for (const [name, line] of Object.entries({ "0-1": upright, hinge })) {
      const scores = line.predict(data.x), isWrong = (i: number) => scores[i] * data.y[i] <= 0;
      const mistakes = data.y.filter((_, i) => isWrong(i)).length;
      figure(`least-${name}-loss`, {
        caption: `A line of least ${name} loss. It answers +1 on the side to which w points, ` +
          `and errs on the ${mistakes} ringed points.`,
        alt: "Two columns of points flank a vertical boundary, with three strays far to the sides.",
        x: { label: "x₁", min: x[0], max: x[1] },
        y: { label: "x₂", min: y[0], max: y[1] },
        equalAspect: true,
        layers: [
          plot.boundary({ label: "Boundary", score: line.predict, x, y, shade: { positive: 0 } }),
          ...plot.classes(data),
          plot.rings({ label: "Mistake", x: data.x, where: isWrong }),
          plot.arrow({
            color: "ink",
            from: [0, 2.6],
            to: [2 * Math.sign(line.weights[0]), 2.6],
            text: "w",
          }),
        ],
      });
    }

    prose`
      **The best line.** The weights $w = (1, 0)$ miss only the three strays. No line does better, even
      with an *intercept*, a constant $b$ added to every score. For here are three groups with no point
      in common, and in each a line must err at least once:

      - At height $x_2 = 1$, three points in a row read $+, -, +$. A line can cut the row only once.
      - The same holds at height $x_2 = -1$.
      - The segment between the negative points $(-1, 0)$ and $(D, 0)$ crosses the one between the
        positive points $(1, 2)$ and $(1, -2)$. The crossing cannot lie on both sides of a line.`;

    withOrWithout.equals(
      "An exhaustive search finds that same least error, 1/4",
      ({ intercept }) => ({
        actual: [best, errorOf(fits[intercept]["0-1"], data)],
        theory: [1 / 4, 1 / 4],
      }),
    );

    prose`
      **The hinge line** is $w = (-1/D, 0)$, which faces the other way. Each stray has margin 1 and costs
      nothing. Each near point has margin $-1/D$ and costs $1 + 1/D$, so the total is $9 + 9/D$. Three
      steps show that every other line costs more.

      1. For any number $a$ from 0 to 1, the hinge loss $\max(0, 1 - t)$ is at least $a(1 - t)$.
      2. Give each near point $a = 1$, each positive stray $a = (9/D + 1)/4$, and the negative stray
         $a = (9/D - 1)/2$. These are chosen so that the sums of $a y$ and of $a y x$ over the twelve
         points are zero. A margin is $t = y(w \cdot x + b)$, so the sum of $a t$ is zero too, for every line.
      3. So the total hinge loss of every line is at least
         $$\sum a(1 - t) = \sum a = 9 + 9/D.$$

      As $3 < D < 9$, each stray has $0 < a < 1$, and then step 1 is an equality only at $t = 1$. A line
      that reaches the bound must thus give all three strays the margin 1, and only ours does.`;

    withOrWithout.equals("The solver finds that line and that loss", ({ intercept }) => {
      const { weights, intercept: b, loss } = fits[intercept].hinge;
      return {
        actual: [...weights, b, data.y.length * loss],
        theory: [-1 / distance, 0, 0, 9 + 9 / distance],
        absolute: 1e-6,
      };
    });
    const up = (9 / distance + 1) / 4, down = (9 / distance - 1) / 2;
    claim.equals("Its own proof of optimality uses the same twelve numbers a", {
      actual: fits.free.hinge.multipliers,
      theory: [1, 1, 1, 1, up, up, 1, 1, 1, 1, 1, down],
      absolute: 1e-6,
    });

    prose`
      **The logistic line** has $w_2 = 0$. For the sample is its own mirror image in the $x_1$ axis, so
      $(w_1, w_2)$ and $(w_1, -w_2)$ have the same loss. The loss is strictly convex, so if these two
      differed, the point halfway between them would do better.
      Near points then have margin $w_1$ and strays $-D w_1$, so the total loss is
      $$9 \ln(1 + e^{-w_1}) + 3 \ln(1 + e^{D w_1}).$$
      This curve is convex, and its slope at $w_1 = 0$ is $(3D - 9)/2$, which is positive. So its lowest
      point has $w_1 < 0$, and the same nine points are wrong.`;

    const [w1, w2] = logistic.weights;
    claim.equals("The logistic fit has w₂ = 0, and sits where that curve is level", {
      actual: [w2, 9 / (1 + Math.exp(w1))],
      theory: [0, 3 * distance / (1 + Math.exp(-distance * w1))],
      absolute: 1e-8,
    });

    const surrogates = { hinge: hingeLoss, logistic: logisticLoss };
    const rows = Object.entries(fits).flatMap(([intercept, fit]) =>
      (["hinge", "logistic"] as const).map((name) => ({
        Loss: name,
        Intercept: intercept,
        "w₁": fit[name].weights[0],
        "w₂": fit[name].weights[1],
        b: fit[name].intercept,
        "Mean loss": fit[name].loss,
        Error: errorOf(fit[name], data),
      }))
    );
    table("minimisers", {
      caption: "The minimiser of each surrogate, without an intercept and with one.",
      digits: 4,
      floor: 1e-6,
      rows,
    });
    claim.equals("Each line in the table has the mean loss that is shown", {
      actual: rows.map((line) => line["Mean loss"]),
      theory: rows.map((line) =>
        mean(data.y.map((label, i) => {
          const [x1, x2] = row(data.x, i);
          return surrogates[line.Loss](line["w₁"] * x1 + line["w₂"] * x2 + line.b, label);
        }))
      ),
    });
    const errors = [misled, alsoMisled, ...rows.map((line) => line.Error)];
    claim.equals("Each of them errs on 3/4 of the points", {
      actual: errors,
      theory: errors.map(() => 3 / 4),
    });

    erratum`
      The handout defines the loss on a sample as a sum, but its thresholds 0.25 and 0.75 only make
      sense for a mean.`;
    conclusion`
      One such sample has positive points at $(1, \pm 1)$, $(1, \pm 2)$ and $(-${distance}, \pm 1)$, and
      negative ones at $(-1, 0)$, $(-1, \pm 1)$, $(-1, \pm 2)$ and $(${distance}, 0)$. The best line errs on
      ${best} of them, the hinge line on ${misled} and the logistic line on ${alsoMisled}. All three have
      the boundary $x_1 = 0$, but the last two face the wrong way. A surrogate promises a small error only when its own loss is small.`;
  });

  page.part("5", "Separable samples", () => {
    question`
      Can a surrogate's minimiser make mistakes on a sample that some line classifies perfectly? What
      becomes of the logistic minimiser there?`;

    prose`
      No. Suppose that the weights $u$ classify all $m$ points correctly, so that every margin is
      positive. Stretching $u$ stretches the margins alike, so we may take the least of them to be 1.

      **Hinge.** Then $u$ has a hinge loss of zero, and so must every minimiser. A mistake costs at least
      1, so no minimiser makes one.

      **Logistic.** Stretch $u$ by a factor $c$. Every margin is now at least $c$, so the mean loss is at
      most $\ln(1 + e^{-c})$, which falls to zero as $c$ grows. Yet the loss is positive at every $w$. So
      **there is no minimiser**, and the loss can near zero only as the length of $w$ grows without
      bound. That does the classifier no harm. One mistake adds at least $(\ln 2)/m$ to the mean loss, so
      any $w$ whose mean loss is below that makes none.`;

    function separable(rng: Random, rows: number): Dataset {
      const x = { rows, columns: 2, data: rng.sample(2 * rows, () => rng.normal()) };
      return labelBySide(x, [rng.normal(), rng.normal()]);
    }
    const anySample = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 40 }));
    claim.forAll(
      "On separable samples of up to 40 points, both losses fall to about 0 and no fit errs",
      {
        given: anySample,
        holds([seed, rows]) {
          const data = separable(new Random(seed), rows);
          const hinge = hingeMinimiser().fit(data), logistic = logisticRegression().fit(data);
          return hinge.separable && hinge.loss < 1e-6 && errorOf(hinge, data) === 0 &&
            logistic.separation === "complete" && logistic.loss < 1e-9 &&
            errorOf(logistic, data) === 0 &&
            errorOf(zeroOneMinimiser().fit(data), data) === 0;
        },
      },
    );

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
        plot.rule({ label: "No mistakes below (ln 2)/m", y: Math.LN2 / rows }),
      ],
    });

    conclusion`
      No. On such a sample the least hinge loss is zero, so every hinge minimiser is perfect. The logistic
      loss has no minimiser: it nears zero as the weights grow without bound. But all weights with a mean
      loss below $(\ln 2)/m$ are perfect too.`;
  });
});
