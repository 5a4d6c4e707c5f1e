import {
  column,
  estimateMean,
  fc,
  integrate,
  linspace,
  matrix,
  multivariateNormal,
  normal,
  parameter,
  plot,
  type Random,
  spec,
} from "@assay/assay";

export default spec(import.meta, {
  title: "The Bayes error of two correlated Gaussians",
  source: { course: "ULiège ELEN0062 (2020), project 2", question: "1.1" },
  params: {
    rho: parameter.number(0.75, {
      atLeast: 0.001,
      atMost: 0.999,
      about: "the correlation in the positive class",
    }),
  },
}, (page, { rho }) => {
  const { question, prose, conclusion, claim, value, figure, random } = page;

  page.setting`
    A fair coin picks a class $y \in \{-1, +1\}$. The inputs $(x_0, x_1)$ are then drawn from a
    centred Gaussian with unit variances and correlation $y\rho$, where $\rho = ${rho}$. Each input
    alone is standard normal in both classes, so only the pair can reveal the class.`;

  const classLaw = (label: number) =>
    multivariateNormal([0, 0], [[1, label * rho], [label * rho, 1]]);
  const positive = classLaw(+1), negative = classLaw(-1);

  type Rule = (x0: number, x1: number) => number;
  const signRule: Rule = (x0, x1) => x0 * x1;

  /** Draws one example, and tells for any rule whether it gets that example wrong. */
  function drawExample(rng: Random): (rule: Rule) => boolean {
    const label = rng.sign();
    const [x0, x1] = (label > 0 ? positive : negative).draw(rng);
    return (rule) => rule(x0, x1) * label <= 0;
  }

  page.part("a", "The best possible rule", () => {
    question`Derive the classifier that errs least often, the *Bayes rule*, and justify it.`;
    value("Bayes rule", "answer the sign of x₀x₁", { headline: true });

    prose`
      At a given $x$, answering $+1$ is wrong with probability $P(y = -1 \mid x)$, and the other
      way round. No rule can do better than to name the likelier class at every $x$. The classes
      are equally common, so by Bayes' theorem that is the class with the larger density:
      $$p(x \mid y) = c \exp\left(-\frac{x_0^2 - 2 y \rho\, x_0 x_1 + x_1^2}{2(1 - \rho^2)}\right),$$
      where $c = 1/(2\pi\sqrt{1 - \rho^2})$. Only the cross term depends on $y$. All else cancels in the ratio:
      $$\ln \frac{p(x \mid +1)}{p(x \mid -1)} = \frac{2\rho}{1 - \rho^2}\, x_0 x_1.$$
      This is positive, and so favours $+1$, exactly when $x_0 x_1$ is.`;

    const coordinate = fc.integer({ min: -5000, max: 5000 }).filter((k) => k !== 0).map((k) =>
      k / 1000
    );
    claim.forAll(
      "The log-likelihood ratio is that positive multiple of x₀x₁, so both rules agree",
      {
        given: fc.tuple(coordinate, coordinate),
        holds([x0, x1]) {
          const logRatio = positive.logDensity([x0, x1]) - negative.logDensity([x0, x1]);
          const formula = 2 * rho / (1 - rho * rho) * signRule(x0, x1);
          return Math.abs(logRatio - formula) <= 1e-7 * Math.abs(formula) + 1e-12 / (1 - rho);
        },
      },
    );

    const rng = random("scatter");
    const labels = [...Array(200).fill(+1), ...Array(200).fill(-1)];
    const points = matrix(labels.map((label) => (label > 0 ? positive : negative).draw(rng)));
    figure("classes", {
      key: true,
      caption: "200 points of each class. The best rule answers by quadrant, as shaded.",
      alt:
        "Two clouds, which a strong correlation stretches into an X. The two axes form the decision boundary.",
      x: { label: "x₀", min: -4, max: 4 },
      y: { label: "x₁", min: -4, max: 4 },
      equalAspect: true,
      layers: [
        plot.boundary({
          label: "Bayes boundary",
          score: (points) => column(points, 0).map((x0, i) => signRule(x0, points.data[2 * i + 1])),
          x: [-4, 4],
          y: [-4, 4],
          shade: { positive: 0, negative: 1 },
        }),
        ...plot.classes({ x: points, y: labels }),
      ],
    });

    conclusion`
      The Bayes rule is $h(x_0, x_1) = \operatorname{sign}(x_0 x_1)$, whatever the size of $\rho$:
      answer $+1$ when the two inputs agree in sign.`;
  });

  page.part("b", "How often it is wrong", () => {
    question`
      Find a formula for the error rate of that classifier, evaluate it at $\rho = ${rho}$, and check
      it by simulation.`;

    const errorAt = (correlation: number): number => Math.acos(correlation) / Math.PI;
    const bayesError = value("Bayes error", errorAt(rho), { headline: true });

    prose`
      By symmetry both classes have the same error, so take $y = +1$. The rule errs when
      $x_0 x_1 < 0$. Write $x_0 = u$ and $x_1 = \rho u + \sqrt{1 - \rho^2}\, v$ with $u$ and $v$
      independent standard normals. Then $x_0$ and $x_1$ are the projections of $(u, v)$ on two unit
      vectors at an angle $\theta = \arccos\rho$. Their signs differ on two opposite wedges of angle
      $\theta$ each, and the direction of $(u, v)$ is uniform, so
      $$P(h(x) \ne y) = \frac{2\theta}{2\pi} = \frac{\arccos\rho}{\pi}.$$`;

    const theta = Math.acos(rho);
    figure("wedges", {
      caption:
        "x₀ and x₁ are the projections of (u, v) on the two arrows. They differ in sign on the shaded wedges, whose angle θ is that between the arrows.",
      alt:
        "Two arrows leave the origin. Two opposite shaded wedges have their edges at right angles to them.",
      x: { label: "u", min: -1.5, max: 1.5 },
      y: { label: "v", min: -1.5, max: 1.5 },
      equalAspect: true,
      layers: [
        plot.boundary({
          score: (points) =>
            column(points, 0).map((u, i) =>
              -signRule(u, Math.cos(theta) * u + Math.sin(theta) * points.data[2 * i + 1])
            ),
          x: [-1.5, 1.5],
          y: [-1.5, 1.5],
          cells: theta < 0.2 ? 400 : 100,
          shade: { positive: 1 },
        }),
        plot.arrow({ color: 0, from: [0, 0], to: [1, 0], text: "x₀" }),
        plot.arrow({ color: 0, from: [0, 0], to: [Math.cos(theta), Math.sin(theta)], text: "x₁" }),
      ],
    });

    prose`
      A second route needs no geometry. Given $x_0 = u > 0$, the rule errs when $v$ is below
      $-\rho u / \sqrt{1 - \rho^2}$, and negative $u$ contribute as much again. Write $\varphi$ for the
      standard normal density, and $\Phi$ for its distribution function. Then the error rate is
      $$2 \int_0^\infty \varphi(u)\, \Phi\Big(\frac{-\rho u}{\sqrt{1 - \rho^2}}\Big)\, du.$$`;

    const standard = normal(), slope = rho / Math.sqrt(1 - rho * rho);
    claim.equals("Integrating over x₀ gives the closed form", {
      actual: 2 * integrate((u) => standard.density(u) * standard.cdf(-slope * u), {
        from: 0,
        to: Infinity,
        breaks: [Math.min(1, 1 / slope), Math.min(10, 10 / slope)],
      }),
      theory: bayesError,
    });

    claim.probability("The sign rule errs at the Bayes rate", {
      measures: "whether the sign rule errs on a fresh example",
      theory: bayesError,
      resolution: 0.005,
      rivals: { "one wedge only": bayesError / 2 },
      trial: (rng) => drawExample(rng)(signRule),
    });

    prose`No other rule should do better. Each challenger below meets the same examples as the sign rule.`;

    const challengers: Record<string, Rule> = {
      "a straight line": (x0, x1) => x0 + x1,
      "a threshold raised to 0.25": (x0, x1) => x0 * x1 - 0.25,
      "a threshold lowered to -0.25": (x0, x1) => x0 * x1 + 0.25,
      "tilted axes": (x0, x1) => (x0 + x1 / 4) * (x1 - x0 / 4),
    };
    claim.over({ rule: Object.keys(challengers) }).atLeast(
      "No challenger's error rate is lower by 0.002 or more",
      ({ rule }) => ({
        measures: "1 if only the challenger errs on an example, −1 if only the sign rule does",
        bound: 0,
        resolution: 0.002,
        range: [-1, 1],
        draw(rng) {
          const isWrong = drawExample(rng);
          return Number(isWrong(challengers[rule])) - Number(isWrong(signRule));
        },
      }),
    );

    const simulated = value(
      "Error on 100,000 fresh examples",
      estimateMean(
        random("test set").sample(100_000, (rng) => Number(drawExample(rng)(signRule))),
      ),
    );
    // By Hoeffding's inequality, 100,000 examples stray further less than once in a million runs.
    claim.equals("That simulated error is within 0.009 of the formula", {
      actual: simulated.estimate,
      theory: bayesError,
      absolute: 0.009,
    });
    figure("error-by-correlation", {
      caption: "The Bayes error falls from a coin toss to zero as the correlation grows.",
      alt:
        "A curve falls from one half at zero correlation to zero at one, most steeply at the end.",
      x: { label: "Correlation ρ", min: 0, max: 1 },
      y: { label: "Error rate", min: 0, max: 0.5 },
      layers: [
        plot.line({ label: "arccos(ρ) / π", x: linspace(0, 1, { count: 201 }), y: errorAt }),
        plot.points({ label: "Simulated", x: [rho], y: [simulated], size: "large" }),
      ],
    });

    conclusion`
      At $\rho = ${rho}$ the Bayes error is $\arccos(\rho)/\pi = ${bayesError}$, and simulation gives
      ${simulated}. The classes overlap, so no learner can do better with any amount of data.`;
  });
});
