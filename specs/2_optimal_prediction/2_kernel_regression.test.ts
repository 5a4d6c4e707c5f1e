import {
  dataset,
  fc,
  integrate,
  linspace,
  matrix,
  mean,
  nadarayaWatson,
  normal,
  parameter,
  plot,
  type Random,
  spec,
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
  const { question, prose, conclusion, erratum, claim, value, figure, random } = page;

  page.setting`
    From observations $(x_i, y_i)$, $i = 1, \dots, N$, we want to predict $y$ from $x$ with the least
    mean squared error. The kernel is a product $K(x, y) = K_x(x) K_y(y)$ of two centred normal densities
    with standard deviation $h = ${bandwidth}$. Our example has three points: $(0, 1)$, $(1, 3)$ and $(3, 2)$.`;

  const xs = [0, 1, 3], ys = [1, 3, 2];
  const kernel = normal(0, bandwidth).density;
  const density = (x: number, y: number): number =>
    mean(xs.map((_, i) => kernel(x - xs[i]) * kernel(y - ys[i])));
  const overTheLine = (f: (t: number) => number, peaks: number[]): number =>
    integrate(f, { from: -Infinity, to: Infinity, breaks: peaks, tolerance: 1e-10 });
  const conditionalMean = (joint: typeof density, x: number): number =>
    overTheLine((y) => y * joint(x, y), ys) / overTheLine((y) => joint(x, y), ys);

  page.part("i", "The best prediction", () => {
    question`The best prediction is $\mathbb E(y \mid x)$. Write it in terms of the joint density $p(x, y)$.`;

    prose`
      Why it is best: write $m = \mathbb E(y \mid x)$. For any other guess $m + c$ the cross term
      averages to zero, so
      $$\mathbb E\big((m + c - y)^2 \mid x\big) = \operatorname{Var}(y \mid x) + c^2.$$
      To compute it, divide the joint density by the marginal $p(x) = \int p(x, y)\,dy$:
      $$\mathbb E(y \mid x) = \int y\, p(y \mid x)\,dy = \frac{\int y\, p(x, y)\,dy}{\int p(x, y)\,dy}.$$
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
        theory: c * c,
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
    question`Estimate $p(x, y)$ with a kernel placed on each observation.`;

    prose`
      Give each observation an equal share of the probability, spread out by the kernel:
      $$\hat p(x, y) = \frac1N \sum_{i=1}^N K_x(x - x_i)\, K_y(y - y_i).$$
      Each term integrates to 1, so their average does too. It is the law of a randomly chosen
      observation plus Gaussian noise.`;

    const mass = overTheLine((x) => overTheLine((y) => density(x, y), ys), xs);
    erratum`
      The handout asks for a plain sum of kernels, which integrates to $N$ and so is no density. The missing
      factor $1/N$ cancels in the conditional mean.`;
    claim.erratum.equals("The average of the kernels integrates to 1; their sum does not", {
      actual: mass,
      theory: 1,
      printed: { actual: xs.length * mass },
    });

    const blur = (centres: number[]) => (rng: Random): number =>
      rng.normal(centres[rng.integer(centres.length)], bandwidth);
    claim.distribution("A blurred observation follows the estimate's marginal law", {
      cdf: (x) => mean(xs.map((centre) => normal(centre, bandwidth).cdf(x))),
      resolution: 0.01,
      draw: blur(xs),
    });
    const grid = linspace(-4 * bandwidth, 3 + 4 * bandwidth, { count: 121 });
    figure("marginal", {
      caption: "The estimate with y integrated out, against 20,000 blurred observations.",
      alt:
        "A histogram of blurred observations, whose outline is followed by the estimated density.",
      x: { label: "x" },
      y: { label: "Density" },
      layers: [
        plot.histogram({
          label: "Blurred observations",
          sample: random("blurred").sample(20_000, blur(xs)),
        }),
        plot.line({
          label: "Estimated p(x)",
          x: grid,
          y: (x) => overTheLine((y) => density(x, y), ys),
        }),
      ],
    });

    conclusion`The estimate is an equal mixture of $N$ Gaussian bumps, one on each observation.`;
  });

  page.part("iii", "The regression that results", () => {
    question`Estimate $\mathbb E(y \mid x)$ from that density, and interpret the result geometrically.`;

    prose`
      Put $\hat p$ into the ratio from (i). The kernel $K_y(y - y_i)$ has mass 1 and mean $y_i$, so both
      integrals can be read off:
      $$\hat{\mathbb E}(y \mid x) = \sum_i w_i(x)\, y_i, \qquad w_i(x) = \frac{K_x(x - x_i)}{\sum_j K_x(x - x_j)}.$$
      This is the Nadaraya-Watson estimator. Its weights are positive and add up to 1, so the prediction is a
      centre of mass of the $y_i$, in which nearer points weigh more. Far from the data every kernel underflows
      and the formula reads $0/0$. Dividing through by the largest kernel first avoids that.`;

    const predict = (x: number[], data = dataset(xs, ys)): Float64Array =>
      nadarayaWatson({ bandwidth }).fit(data).predict(matrix(x));
    const middle = value("Prediction at x = 1.5", predict([1.5])[0], { headline: true });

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
        "The kernel regression is pulled towards each observation, and levels off beyond the data.",
      alt:
        "A smooth curve passes among three points, between heights 1 and 3, and flattens at both ends.",
      x: { label: "x" },
      y: { label: "y", min: 0.5, max: 3.5 },
      layers: [
        plot.line({ label: "Estimated E(y | x)", x: grid, y: predict(grid) }),
        plot.points({ label: "Observations", x: xs, y: ys, size: "large" }),
      ],
    });

    conclusion`
      The estimate is a local weighted average of the observed $y_i$: at $x = 1.5$ it is ${middle}. It never leaves
      their range, so it smooths but cannot extrapolate a trend.`;
  });
});
