import {
  dataset,
  fc,
  gaussLegendre,
  integrate,
  linspace,
  matrix,
  mean,
  nadarayaWatson,
  normal,
  parameter,
  plot,
  spec,
  sum,
} from "@assay/assay";

export default spec(import.meta, {
  title: "From a density estimate to kernel regression",
  source: {
    course: "Helsinki University of Technology T-61.5040 (2007), exercises 2",
    question: "1",
  },
  params: {
    bandwidth: parameter.number(1, {
      atLeast: 0.1,
      atMost: 10,
      about: "the kernel's standard deviation",
    }),
  },
}, (page, { bandwidth }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure } = page;

  page.setting`
    From observations $(x_i, y_i)$, $i = 1, \dots, N$, we want to predict $y$ from $x$ with the least
    mean squared error. A *kernel* is a bump of total mass 1. Ours is the product
    $K(x, y) = K_x(x) K_y(y)$ of two normal densities, each with mean 0 and standard deviation
    $h = ${bandwidth}$. For an example, take the three observations $(0, 1)$, $(1, 3)$ and $(3, 2)$.`;

  const xs = [0, 1, 3], ys = [1, 3, 2];
  const kernel = (t: number): number =>
    Math.exp(-0.5 * (t / bandwidth) ** 2) / (bandwidth * Math.sqrt(2 * Math.PI));
  const density = (x: number, y: number): number =>
    mean(xs.map((_, i) => kernel(x - xs[i]) * kernel(y - ys[i])));
  const overTheLine = (f: (t: number) => number, peaks: number[]): number =>
    integrate(f, { from: -Infinity, to: Infinity, breaks: peaks, tolerance: 1e-10 });
  const conditionalMean = (joint: typeof density, x: number): number =>
    overTheLine((y) => y * joint(x, y), ys) / overTheLine((y) => joint(x, y), ys);

  page.part("i", "The best prediction", () => {
    question`The best prediction is $\mathbb E(y \mid x)$. Write it in terms of the joint density $p(x, y)$.`;
    value("E(y | x)", "∫ y p(x, y) dy / ∫ p(x, y) dy", { headline: true });

    prose`
      Fix $x$, and look at the slice of the joint density along $y$. Its area is the density of $x$ alone,
      $p(x) = \int p(x, y)\,dy$. Dividing the slice by its area gives the conditional density $p(y \mid x)$,
      whose mean is what we want:
      $$\mathbb E(y \mid x) = \int y\, p(y \mid x)\,dy = \frac{\int y\, p(x, y)\,dy}{\int p(x, y)\,dy}.$$

      Why is this mean, $m$, the best prediction? Any other guess $m + c$ has the squared error
      $(m - y)^2 + 2c\,(m - y) + c^2$. The middle term has mean 0, so the guess costs $c^2$ more on average.

      We test both steps where the answer is known. Let $x$ be standard normal, and $y$ be $x^2$ plus
      standard normal noise.`;

    const standard = normal().density, inputs = linspace(-2, 2, { count: 9 });
    const parabola = (x: number, y: number): number => standard(x) * standard(y - x * x);
    claim.equals("The ratio of integrals recovers x²", {
      actual: inputs.map((x) => conditionalMean(parabola, x)),
      theory: inputs.map((x) => x * x),
      absolute: 1e-9,
    });
    claim.over({ c: [-1, -0.25, 0.25, 1] }).mean(
      "Missing the conditional mean by c costs c²",
      ({ c }) => ({
        measures: "the squared error of the guess x² + c, less that of x²",
        theory: c * c,
        sdAtMost: 2 * Math.abs(c),
        resolution: Math.abs(c) / 20,
        rivals: { "no cost": 0 },
        draw(rng) {
          const best = rng.normal() ** 2, y = rng.normal(best);
          return (best + c - y) ** 2 - (best - y) ** 2;
        },
      }),
    );

    conclusion`$\mathbb E(y \mid x) = \int y\,p(x, y)\,dy \big/ \int p(x, y)\,dy$. Whoever knows the joint density has solved the regression.`;
  });

  page.part("ii", "Estimating the density", () => {
    question`Estimate $p(x, y)$ with a kernel placed on each observation. Draw it for the example.`;
    value("Estimate of p(x, y)", "the average of K(x − xᵢ, y − yᵢ) over the observations", {
      headline: true,
    });

    prose`
      Give each observation an equal share of the probability, spread out by the kernel:
      $$\hat p(x, y) = \frac1N \sum_{i=1}^N K_x(x - x_i)\, K_y(y - y_i).$$
      Each term integrates to 1, so their average does too. It is the law of a randomly chosen
      observation plus Gaussian noise.`;

    const margin = 2.5 * bandwidth;
    const across = [-margin, 3 + margin] as const, up = [1 - margin, 3 + margin] as const;
    const peak = Math.max(...xs.map((x, i) => density(x, ys[i])));
    figure("joint-density", {
      caption:
        "The estimated joint density, darker where it is higher. It is the average of three round bumps.",
      alt: "Nested contours surround three observations. Wide bumps merge into one hill.",
      x: { label: "x", min: across[0], max: across[1] },
      y: { label: "y", min: up[0], max: up[1] },
      equalAspect: true,
      layers: [
        ...plot.contours({
          height: density,
          levels: [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => share * peak),
          x: across,
          y: up,
        }),
        plot.points({ label: "Observations", color: "ink", x: xs, y: ys }),
      ],
    });

    const rule = gaussLegendre(120, [0, 1]), reach = 8 * bandwidth;
    /** The mass of the estimate to the left of x and below y. */
    function massBelow(x: number, y: number): number {
      const upTo = (f: (t: number) => number, end: number): number => {
        const length = end + reach;
        return length * sum(rule.nodes.map((t, i) => rule.weights[i] * f(length * t - reach)));
      };
      return upTo((s) => upTo((t) => density(s, t), y), x);
    }
    const mass = massBelow(3 + reach, 3 + reach);
    erratum`
      The handout asks for a plain sum of kernels, which integrates to $N$ and so is no density. The missing
      factor $1/N$ cancels in the conditional mean.`;
    claim.erratum.equals("The average of the kernels integrates to 1; their sum does not", {
      actual: mass,
      theory: 1,
      printed: { actual: xs.length * mass },
    });

    claim.over({ x: [0, 2], y: [1.5, 3] }).probability(
      "A random observation plus noise lands left of x and below y as often as the estimate says",
      ({ x, y }) => ({
        measures: "whether one blurred observation lands there",
        theory: massBelow(x, y),
        resolution: 0.01,
        trial(rng) {
          const i = rng.integer(xs.length);
          return rng.normal(xs[i], bandwidth) <= x && rng.normal(ys[i], bandwidth) <= y;
        },
      }),
    );

    conclusion`The estimate is an equal mixture of $N$ Gaussian bumps, one on each observation.`;
  });

  page.part("iii", "The regression that results", () => {
    question`
      Estimate $\mathbb E(y \mid x)$ from that density, and interpret the result geometrically. In the
      example, what does it predict at $x = 1.5$?`;
    const predict = (x: number[], data = dataset(xs, ys)): Float64Array =>
      nadarayaWatson({ bandwidth }).fit(data).predict(matrix(x));
    const middle = value("Prediction at x = 1.5", predict([1.5])[0], { headline: true });

    prose`
      Put $\hat p$ into the ratio from (i), and integrate term by term. The bump $K_y(y - y_i)$ has mass 1,
      which leaves $K_x(x - x_i)$ in the denominator. It has mean $y_i$, which leaves $y_i K_x(x - x_i)$ in
      the numerator. The factors $1/N$ cancel. So the estimate is $\sum_i w_i(x)\, y_i$, with the weights
      $$w_i(x) = \frac{K_x(x - x_i)}{\sum_j K_x(x - x_j)}.$$
      This is the Nadaraya-Watson estimator. Its weights are positive and add up to 1. Geometrically, put a
      mass $w_i(x)$ at each height $y_i$: the prediction is their centre of mass. The nearer $x_i$ is to $x$,
      the heavier its mass.`;

    const kernels = xs.map((x) => kernel(1.5 - x));
    const rows = xs.map((x, i) => ({ "xᵢ": x, "yᵢ": ys[i], "Weight": kernels[i] / sum(kernels) }));
    table("weights", { caption: "The weights at x = 1.5.", rows });
    claim.equals(
      "At x = 1.5, the table's weights and the ratio of integrals give that prediction",
      {
        actual: [sum(rows.map((row) => row.Weight * row["yᵢ"])), conditionalMean(density, 1.5)],
        theory: middle,
      },
    );

    prose`
      Far from the data, the nearest observation gets almost all the weight. There a computer rounds every
      kernel to 0, and the formula reads $0/0$. Dividing through by the largest kernel first avoids that.`;

    const inputs = linspace(-1, 4, { count: 11 });
    claim.equals("Integrating the density estimate gives the weighted average", {
      actual: inputs.map((x) => conditionalMean(density, x)),
      theory: predict(inputs),
    });
    const number = fc.double({ min: -1e6, max: 1e6, noNaN: true });
    claim.forAll(
      "For any data and any x, the prediction lies between the least and the greatest y",
      {
        given: fc.record({
          points: fc.array(fc.tuple(number, number), { minLength: 1 }),
          x: number,
        }),
        holds({ points, x }) {
          const targets = points.map(([, y]) => y);
          const [prediction] = predict([x], dataset(points.map(([input]) => input), targets));
          return Math.min(...targets) - 1e-6 <= prediction &&
            prediction <= Math.max(...targets) + 1e-6;
        },
      },
    );
    claim.equals("Far from the data it is the y of the nearest point", {
      actual: predict([-1e5, 1e5]),
      theory: [ys[0], ys[2]],
    });

    const grid = linspace(-5, 8, { count: 131 });
    figure("regression", {
      caption:
        "The kernel regression stays between the lowest and the highest observation. A narrower kernel follows them more closely.",
      alt: "Two curves pass among three points, between heights 1 and 3.",
      x: { label: "x" },
      y: { label: "y", min: 0.5, max: 3.5 },
      layers: [
        plot.line({ label: `h = ${bandwidth}`, x: grid, y: predict(grid) }),
        plot.line({
          label: "A third of that",
          dashed: true,
          x: grid,
          y: nadarayaWatson({ bandwidth: bandwidth / 3 }).fit(dataset(xs, ys)).predict(
            matrix(grid),
          ),
        }),
        plot.points({ label: "Observations", color: "ink", x: xs, y: ys, size: "large" }),
      ],
    });

    conclusion`
      The estimate is a local weighted average of the observed $y_i$: at $x = 1.5$ it is ${middle}. It never leaves
      their range, so it smooths but cannot extrapolate a trend.`;
  });
});
