import {
  estimateMean,
  integrate,
  linspace,
  nearestNeighbourCdf,
  parameter,
  plot,
  type Random,
  spec,
} from "@assay/assay";

export default spec(import.meta, {
  title: "How far away the nearest neighbour is",
  source: {
    course: "Helsinki University of Technology T-61.5040 (2007), exercises 2",
    question: "4",
  },
  params: {
    points: parameter.integer(10, { atLeast: 2, atMost: 200, about: "how many points are drawn" }),
  },
}, (page, { points: n }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, random } = page;

  page.setting`
    Draw $n = ${n}$ points uniformly from the cube $[0, 1]^d$. Measure the distance between two points by their
    largest difference in any coordinate, $\|a - b\|_\infty = \max_k |a_k - b_k|$. Let $w$ be the distance from the
    first point to its nearest neighbour.`;

  function drawNearest(rng: Random, d: number, count = n): number {
    const first = rng.sample(d, () => rng.uniform());
    let nearest = 1;
    for (let other = 1; other < count; other++) {
      let distance = 0;
      for (let k = 0; k < d && distance < nearest; k++) {
        distance = Math.max(distance, Math.abs(first[k] - rng.uniform()));
      }
      nearest = Math.min(nearest, distance);
    }
    return nearest;
  }

  const pairCdf = (x: number, d: number): number => (2 * x - x * x) ** d;
  const hintedCdf = (x: number, d: number): number => 1 - (1 - pairCdf(x, d)) ** (n - 1);
  const exactCdf = (x: number, d: number): number =>
    nearestNeighbourCdf(x, { points: n, dimensions: d });
  const meanOf = (cdf: typeof pairCdf, d: number): number =>
    integrate((x) => 1 - cdf(x, d), { from: 0, to: 1, breaks: [0.5], tolerance: 1e-8 });
  const unit = linspace(0, 1);

  page.part("i", "One coordinate", () => {
    question`Find the distribution function of $|a_1 - b_1|$ for two random points $a$ and $b$.`;
    prose`
      The pair $(a_1, b_1)$ is uniform on the unit square. It is more than $x$ from the diagonal in two corner
      triangles with legs $1 - x$, which together make a square:
      $$P(|a_1 - b_1| \le x) = 1 - (1 - x)^2 = 2x - x^2.$$`;
    claim.distribution("The gap in one coordinate has distribution function 2x − x²", {
      cdf: (x) => pairCdf(x, 1),
      resolution: 0.01,
      draw: (rng) => Math.abs(rng.uniform() - rng.uniform()),
    });
    conclusion`$P(|a_1 - b_1| \le x) = 2x - x^2$ for $0 \le x \le 1$.`;
  });

  page.part("ii", "Two points", () => {
    question`Find the distribution function of $z = \|a - b\|_\infty$.`;
    prose`
      The largest gap is at most $x$ exactly when every gap is. The $d$ coordinates are independent, so their
      probabilities multiply.`;
    claim.over({ d: [2, 5, 20] }).distribution(
      "The distance between two points has distribution function (2x − x²)ᵈ",
      ({ d }) => ({
        cdf: (x) => pairCdf(x, d),
        resolution: 0.015,
        draw: (rng) => drawNearest(rng, d, 2),
      }),
    );
    figure("pair-distance", {
      caption: "As the dimension grows, two random points are almost never close.",
      alt:
        "Four distribution functions, which move to the right and steepen as the dimension grows.",
      x: { label: "Distance x" },
      y: { label: "P(z ≤ x)" },
      layers: [1, 2, 10, 100].map((d) =>
        plot.line({ label: `d = ${d}`, x: unit, y: (x) => pairCdf(x, d) })
      ),
    });
    conclusion`$P(z \le x) = (2x - x^2)^d$.`;
  });

  page.part("iii", "The nearest of many", () => {
    question`Find $P(w \le x)$, and write $\mathbb E\,w$ as an integral.`;
    prose`
      The nearest point is beyond $x$ when all $n - 1$ others are. If their distances were independent, as the
      handout's hint assumes, we would have
      $$P(w > x) \approx \big(1 - (2x - x^2)^d\big)^{n - 1}.$$
      But they share the first point $a$: in a corner, it is far from all the others at once. They are
      independent only *given* $a$. Each then lands within $x$ with probability $V = \prod_k \ell(a_k)$, where
      $\ell(t) = \min(t + x, 1) - \max(t - x, 0)$. Expand the power, and average each coordinate separately:
      $$P(w > x) = \mathbb E (1 - V)^{n - 1}
        = \sum_{j=0}^{n-1} \binom{n - 1}{j} (-1)^j \left(\int_0^1 \ell(t)^j\,dt\right)^d.$$`;

    claim.over({ d: [1, 2, 5] }).distribution(
      "The nearest distance follows the exact law",
      ({ d }) => ({
        cdf: (x) => exactCdf(x, d),
        resolution: 0.015,
        draw: (rng) => drawNearest(rng, d),
      }),
    );

    const exact = meanOf(exactCdf, 5), hinted = meanOf(hintedCdf, 5);
    erratum`
      The hint's product formula for a minimum needs independent distances. It replaces $\mathbb E(1 - V)^{n-1}$ by
      $(1 - \mathbb E V)^{n-1}$, which by Jensen's inequality is smaller whenever $n > 2$. For $d = 5$ it gives
      $\mathbb E\,w = ${hinted}$, and the truth is ${exact}.`;
    claim.erratum.mean("For d = 5 the mean distance is that of the exact law, not the hint's", {
      theory: exact,
      printed: { theory: hinted },
      resolution: (exact - hinted) / 2,
      range: [0, 1],
      draw: (rng) => drawNearest(rng, 5),
      skip: n === 2 && "with one other point the hint is exact",
    });
    claim.inequality("The hint never understates the chance of a close neighbour", {
      ascending: [exactCdf, hintedCdf].map((cdf) =>
        [1, 3, 10].flatMap((d) => unit.map((x) => cdf(x, d)))
      ),
      absolute: 1e-13,
    });

    conclusion`$P(w \le x) = 1 - \mathbb E(1 - V)^{n - 1}$, and $\mathbb E\,w = \int_0^1 P(w > x)\,dx$.`;
  });

  page.part("iv", "One dimension", () => {
    question`Work out $\mathbb E\,w$ for $d = 1$.`;
    prose`
      The hint gives $\int_0^1 (1 - x)^{2(n - 1)}\,dx = 1/(2n - 1)$. For the exact value, sort the points. They cut
      $[0, 1]$ into $n + 1$ exchangeable gaps, each with mean $1/(n + 1)$, and the smaller of two gaps has half that
      mean. The two outer points have one neighbour and the other $n - 2$ have two, so
      $$\mathbb E\,w = \frac2n \cdot \frac1{n + 1} + \frac{n - 2}{n} \cdot \frac1{2(n + 1)} = \frac{n + 2}{2n(n + 1)}.$$`;

    const exact = value("Mean distance for d = 1", (n + 2) / (2 * n * (n + 1)), { headline: true });
    const hinted = value("The same by the hint", 1 / (2 * n - 1));
    claim.equals("Integrating the two laws gives these two closed forms", {
      actual: [meanOf(exactCdf, 1), meanOf(hintedCdf, 1)],
      theory: [exact, hinted],
      relative: 1e-7,
    });
    erratum`Following the hint gives $1/(2n - 1) = ${hinted}$, where the truth is ${exact}. They agree only at $n = 2$.`;
    claim.erratum.mean("For d = 1 the mean distance is (n + 2)/(2n(n + 1)), not 1/(2n − 1)", {
      theory: exact,
      printed: { theory: hinted },
      resolution: 0.75 * (exact - hinted),
      range: [0, 1],
      draw: (rng) => drawNearest(rng, 1),
      skip: exact - hinted < 0.015 * exact &&
        "at this n the two are within 1.5%, too near for a quick simulation",
    });

    conclusion`$\mathbb E\,w = (n + 2)/(2n(n + 1))$, which is ${exact} for $n = ${n}$.`;
  });

  page.part("v", "Many dimensions", () => {
    question`What is the limit of $\mathbb E\,w$ as $d$ grows, with $n$ fixed?`;
    prose`
      For any $x < 1$ the union bound gives $P(w \le x) \le (n - 1)(2x - x^2)^d$, which tends to 0. One more coordinate
      can only lengthen a distance, so $P(w > x)$ rises to 1, and by monotone convergence its integral does too. No
      independence is needed. The approach is slow: since $2x - x^2 \le e^{-(1 - x)^2}$, the same bound gives
      $$1 - \mathbb E\,w \le \sqrt{\frac{1 + \ln(n - 1)}{d}}.$$`;

    const dimensions = [1, 10, 100, 1000, 10_000],
      means = dimensions.map((d) => meanOf(exactCdf, d));
    claim.inequality("The mean distance rises with d", { ascending: [...means, 1], strict: true });
    claim.inequality("Its gap to 1 obeys that bound", {
      ascending: [
        means.map((mean) => 1 - mean),
        dimensions.map((d) => Math.sqrt((1 + Math.log(n - 1)) / d)),
      ],
    });
    claim.mean("Simulation agrees at d = 100", {
      theory: means[2],
      resolution: 0.005,
      range: [0, 1],
      draw: (rng) => drawNearest(rng, 100),
    });
    const far = value("Mean distance for d = 1000", means[3]);

    conclusion`
      The limit is 1, the greatest distance in the cube. At $d = 1000$ the *nearest* neighbour is already ${far} away on
      average, so "near" has lost its meaning.`;
  });

  page.part("vi", "A rough estimate", () => {
    question`Estimate $\mathbb E\,w$ by cutting the cube into $n$ equal small cubes.`;
    prose`
      Each small cube has volume $1/n$, so its side is $n^{-1/d}$. That is the spacing of a regular grid. It is too
      large for random points, and we can see by how much: everything within $x$ of a point fills a cube of side
      $2x$, not $x$. Away from the faces, one expects a first neighbour at about half of the side.`;

    const side = (d: number): number => n ** (-1 / d);
    const dimensions = [1, 2, 3, 5, 10, 20, 50, 100],
      exact = dimensions.map((d) => meanOf(exactCdf, d));
    const simulated = dimensions.map((d) =>
      estimateMean(random(`d = ${d}`).sample(2000, (rng) => drawNearest(rng, d)))
    );
    const ratios = exact.map((mean, i) => side(dimensions[i]) / mean);
    claim.inequality("The small cube's side is too large, by a factor below 2.5", {
      ascending: [1, ratios, 2.5],
      strict: true,
    });

    table("mean-distance", {
      caption: `The mean distance to the nearest neighbour among ${n} points.`,
      rows: dimensions.map((d, i) => ({
        d,
        Exact: exact[i],
        Simulated: simulated[i],
        "By the hint": meanOf(hintedCdf, d),
        "Small cube": side(d),
      })),
    });
    figure("mean-distance", {
      key: true,
      caption:
        "The nearest neighbour recedes as the dimension grows. The small cubes get the trend right.",
      alt:
        "The exact mean distance and the simulated points rise together towards 1, below the curve for the small cubes.",
      x: { label: "Dimension d", scale: "log" },
      y: { label: "Mean distance to the nearest neighbour", min: 0, max: 1 },
      layers: [
        plot.line({ label: "Exact", x: dimensions, y: exact }),
        plot.points({
          label: "Simulated",
          x: dimensions,
          y: simulated.map(({ estimate }) => estimate),
        }),
        plot.line({ label: "Side of a small cube", dashed: true, x: dimensions, y: side }),
      ],
    });

    const worst = value("Largest overestimate, as a factor", Math.max(...ratios));
    conclusion`
      $\mathbb E\,w \approx n^{-1/d}$, here too large by a factor of up to ${worst}. The lesson stands: to halve the
      distance takes $2^d$ times the data.`;
  });
});
