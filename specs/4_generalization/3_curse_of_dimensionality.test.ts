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
  const { question, prose, conclusion, erratum, claim, value, table, figure, experiment } = page;

  page.setting`
    Draw $n = ${n}$ points independently and uniformly from the cube $[0, 1]^d$. The distance between two
    points $a$ and $b$ is their largest gap in any coordinate:
    $$\|a - b\|_\infty = \max_k |a_k - b_k|.$$
    Let $w$ be the distance from the first point to the nearest of the others.`;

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
  const unit = linspace(0, 1), unitAxis = { min: 0, max: 1 };

  page.part("i", "One coordinate", () => {
    question`
      For two of the points, $a$ and $b$, find $P(|a_1 - b_1| \le x)$. Evaluate it at $x = 1/4$.`;
    prose`
      The pair $(a_1, b_1)$ is uniform on the unit square, so a probability is an area. The gap exceeds $x$
      in two corner triangles, whose short sides are $1 - x$ long. Together they make a square of area
      $(1 - x)^2$, and we want the rest:
      $$\begin{aligned} P(|a_1 - b_1| \le x) &= 1 - (1 - x)^2 \\ &= 2x - x^2. \end{aligned}$$`;
    figure("one-gap", {
      caption: "The gap is at most x = 1/4 in the shaded band, and larger in the two triangles.",
      alt:
        "A band runs along the diagonal of a square, and leaves a triangle in each other corner.",
      x: { label: "a₁", ...unitAxis, ticks: linspace(0, 1, { count: 5 }) },
      y: { label: "b₁", ...unitAxis, ticks: linspace(0, 1, { count: 5 }) },
      equalAspect: true,
      layers: [
        plot.line({
          x: [0, 1 / 4, 3 / 4, 1],
          y: (a) => a,
          dashed: true,
          band: { low: (a) => Math.max(0, a - 1 / 4), high: (a) => Math.min(1, a + 1 / 4) },
        }),
        plot.text({ x: 1 / 4, y: 3 / 4, text: "b₁ > a₁ + x", side: "on" }),
        plot.text({ x: 3 / 4, y: 1 / 4, text: "b₁ < a₁ − x", side: "on" }),
      ],
    });

    const chance = value("Chance of a gap of at most 1/4", pairCdf(1 / 4, 1), { headline: true });
    claim.distribution("The gap in one coordinate has distribution function 2x − x²", {
      measures: "the gap between two uniform numbers",
      cdf: (x) => pairCdf(x, 1),
      resolution: 0.01,
      draw: (rng) => Math.abs(rng.uniform() - rng.uniform()),
    });
    claim.probability("It is at most 1/4 with that chance", {
      measures: "whether two uniform numbers are within 1/4",
      theory: chance,
      resolution: 0.02,
      rivals: { "the ends of the interval ignored": 1 / 2 },
      trial: (rng) => drawNearest(rng, 1, 2) <= 1 / 4,
    });
    conclusion`$P(|a_1 - b_1| \le x) = 2x - x^2$ for $0 \le x \le 1$, which is ${chance} at $x = 1/4$.`;
  });

  page.part("ii", "Two points", () => {
    question`
      Find $P(z \le x)$ for the distance $z = \|a - b\|_\infty$. Evaluate it at $x = 1/2$ for $d = 5$.`;
    prose`
      The largest gap is at most $x$ exactly when all $d$ gaps are. The coordinates are independent, so the
      chances from part (i) multiply:
      $$P(z \le x) = (2x - x^2)^d.$$`;
    figure("pair-distance", {
      caption: "As the dimension grows, two random points are almost never close.",
      alt:
        "Four distribution functions, which move to the right and steepen as the dimension grows.",
      x: { label: "Distance x" },
      y: { label: "P(z ≤ x)" },
      layers: (["solid", "dashed", "dash-dot", "dotted"] as const).map((dash, k) => {
        const d = [1, 2, 10, 100][k];
        return plot.line({ label: `d = ${d}`, dash, x: unit, y: (x) => pairCdf(x, d) });
      }),
    });

    const chance = value("Chance of a distance of at most 1/2, for d = 5", pairCdf(1 / 2, 5), {
      headline: true,
    });
    claim.over({ d: [2, 5, 20] }).distribution(
      "The distance between two points has distribution function (2x − x²)ᵈ",
      ({ d }) => ({
        measures: "the distance between two random points",
        cdf: (x) => pairCdf(x, d),
        resolution: 0.015,
        draw: (rng) => drawNearest(rng, d, 2),
      }),
    );
    claim.probability("For d = 5 it is at most 1/2 with that chance", {
      measures: "whether two random points are within 1/2",
      theory: chance,
      resolution: 0.02,
      rivals: { "one coordinate fewer": pairCdf(1 / 2, 4) },
      trial: (rng) => drawNearest(rng, 5, 2) <= 1 / 2,
    });
    conclusion`$P(z \le x) = (2x - x^2)^d$, which is ${chance} at $x = 1/2$ for $d = 5$.`;
  });

  page.part("iii", "The nearest of many", () => {
    question`
      Find $P(w \le x)$, write the mean $\mathbb E\,w$ as an integral, and evaluate it by computer for $d = 5$.`;
    prose`
      The nearest point is beyond $x$ when all $n - 1$ others are. The handout hints that we multiply their
      chances, which gives
      $$P(w > x) \approx \big(1 - (2x - x^2)^d\big)^{n - 1}.$$
      For $n > 2$ that is only an approximation, because the distances are not independent. They are all measured from
      the first point $a$, and if that lies in a corner, it is far from all the others at once.`;

    const reach = (label: string, at: number, dashed: boolean) => {
      const low = Math.max(0, at - 0.2), high = Math.min(1, at + 0.2);
      const color = Number(dashed);
      return [
        plot.line({
          label,
          color,
          dashed,
          x: [low, high, high, low, low],
          y: [low, low, high, high, low],
        }),
        plot.points({ color, x: [at], y: [at] }),
      ];
    };
    figure("reach", {
      caption:
        "The places within x = 0.2 of a point form a square. Near a corner, the walls cut much of it off.",
      alt:
        "A whole square surrounds a central point, and a smaller, clipped one a point near a corner.",
      x: { label: "First coordinate", ...unitAxis },
      y: { label: "Second coordinate", ...unitAxis },
      equalAspect: true,
      layers: [...reach("From the middle", 0.55, false), ...reach("From a corner", 0.05, true)],
    });

    prose`
      **The exact law.** Hold $a$ fixed. The places within $x$ of it form a box. Along an axis on which $a$
      has coordinate $t$, the box has length
      $$\ell(t) = \min(t + x, 1) - \max(t - x, 0).$$
      Its volume is $V = \ell(a_1) \cdots \ell(a_d)$. Each other point misses the box with chance $1 - V$, and
      now they do so independently. Averaging over $a$,
      $$P(w > x) = \mathbb E\,(1 - V)^{n - 1}.$$
      To compute this, expand the power by the binomial theorem. The coordinates of $a$ are independent, so
      the mean of $V^j$ is a product of $d$ equal integrals:
      $$\begin{gathered}
        P(w > x) = \sum_{j=0}^{n-1} \binom{n - 1}{j} (-1)^j\, \mathbb E V^j, \\
        \mathbb E V^j = \Big(\int_0^1 \ell(t)^j\,dt\Big)^d.
      \end{gathered}$$
      Finally, the mean of a quantity between 0 and 1 is the integral of its tail:
      $$\mathbb E\,w = \int_0^1 P(w > x)\,dx.$$`;

    const exact = value("Mean distance for d = 5", meanOf(exactCdf, 5), { headline: true });
    const hinted = value("The same for d = 5 by the hint", meanOf(hintedCdf, 5));
    claim.over({ d: [1, 2, 5] }).distribution(
      "The nearest distance follows the exact law",
      ({ d }) => ({
        measures: `the distance from the first of ${n} points to its nearest neighbour`,
        cdf: (x) => exactCdf(x, d),
        resolution: 0.015,
        draw: (rng) => drawNearest(rng, d),
      }),
    );

    erratum`
      The hint's product formula for a minimum needs independent distances. It replaces
      $\mathbb E(1 - V)^{n-1}$ by $(1 - \mathbb E V)^{n-1}$. These agree for $n = 2$. For larger $n$ the power
      is strictly convex, so by Jensen's inequality the hint's is smaller. For $d = 5$ and $n = ${n}$ the hint
      gives $\mathbb E\,w = ${hinted}$, and the exact law ${exact}.`;
    claim.erratum.mean("For d = 5 the mean distance is that of the exact law, not the hint's", {
      measures: "the distance to the nearest neighbour",
      theory: exact,
      printed: { theory: hinted },
      resolution: (exact - hinted) / 2,
      range: [0, 1],
      draw: (rng) => drawNearest(rng, 5),
      skip: n === 2 && "with one other point the hint is exact",
    });
    claim.inequality("For d = 5 the hint's mean is at most 5% below the exact one", {
      ascending: [0.95 * exact, hinted, exact],
      relative: 1e-7,
    });
    claim.inequality("The hint never understates the chance of a close neighbour", {
      ascending: [exactCdf, hintedCdf].map((cdf) =>
        [1, 3, 10].flatMap((d) => unit.map((x) => cdf(x, d)))
      ),
      absolute: 1e-13,
    });

    conclusion`
      $P(w \le x) = 1 - \mathbb E(1 - V)^{n - 1}$, where $V$ is the volume within $x$ of the first point. The
      mean is $\mathbb E\,w = \int_0^1 P(w > x)\,dx$, which is ${exact} for $d = 5$.`;
  });

  page.part("iv", "One dimension", () => {
    question`Work out $\mathbb E\,w$ for $d = 1$.`;
    prose`
      Sort the points. They cut $[0, 1]$ into $n + 1$ gaps. By symmetry all gaps have the same law, so each
      has mean $1/(n + 1)$.

      With chance $2/n$ the first point is the leftmost or the rightmost. It then has one neighbour, a whole
      gap away. Otherwise it has two, and $w$ is the smaller of two gaps. The point is uniform between those
      neighbours, so the nearer one is on average a quarter of their distance away: half of a mean gap. So
      $$\begin{aligned}
        \mathbb E\,w &= \frac2n \cdot \frac1{n + 1} + \frac{n - 2}{n} \cdot \frac{1/2}{n + 1} \\
        &= \frac{n + 2}{2n(n + 1)}.
      \end{aligned}$$
      The hint gives another formula. For $d = 1$ its tail is $(1 - x)^{2(n - 1)}$, whose integral is
      $1/(2n - 1)$.`;

    const exact = value("Mean distance for d = 1", (n + 2) / (2 * n * (n + 1)), { headline: true });
    const hinted = value("The same by the hint", 1 / (2 * n - 1));
    claim.equals("Integrating the two laws gives these two closed forms", {
      actual: [meanOf(exactCdf, 1), meanOf(hintedCdf, 1)],
      theory: [exact, hinted],
      relative: 1e-7,
    });
    erratum`
      For $d = 1$ the hint gives $1/(2n - 1)$, and the truth is $(n + 2)/(2n(n + 1))$. They agree only at
      $n = 2$. At $n = ${n}$ they are ${hinted} and ${exact}.`;
    claim.erratum.mean("For d = 1 the mean distance is (n + 2)/(2n(n + 1)), not 1/(2n − 1)", {
      measures: "the distance to the nearest neighbour",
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
      The limit is 1. The chance that one of $n - 1$ events happens is at most the sum of their chances,
      whether or not they are independent. This *union bound* gives
      $$P(w \le x) \le (n - 1)(2x - x^2)^d.$$
      For $x < 1$ we have $2x - x^2 < 1$, so this tends to 0. One more coordinate can only lengthen a distance,
      so $P(w > x)$ rises to 1, and by monotone convergence its integral does too.

      **How fast?** Call the shortfall $u = 1 - w$. Since $2x - x^2 = 1 - (1 - x)^2$, and $1 - s \le e^{-s}$,
      the union bound at $x = 1 - \sqrt s$ reads
      $$P(u^2 \ge s) \le (n - 1)\,e^{-ds}.$$
      The right side falls to 1 at $s_0 = \ln(n - 1)/d$. To get the mean of $u^2$, integrate this tail. Up to
      $s_0$ it is at most 1, and from there on the bound integrates to $1/d$. So
      $\mathbb E u^2 \le s_0 + 1/d$, and $\mathbb E u$ is at most the square root of that.

      It is no faster, either. The nearest point is at least as near as the second point, so part (ii) gives
      $P(u \ge v) \ge (1 - v^2)^d \ge 1 - dv^2$. Integrate this from $v = 0$ to $1/\sqrt d$. Together,
      $$\frac{2}{3\sqrt d} \le 1 - \mathbb E\,w \le \sqrt{\frac{1 + \ln(n - 1)}{d}}.$$`;

    const limit = value("Limit of the mean distance", 1, { headline: true });
    const rows = [1, 10, 100, 1000, 10_000].map((d) => {
      const mean = meanOf(exactCdf, d);
      const least = 2 / (3 * Math.sqrt(d)), most = Math.sqrt((1 + Math.log(n - 1)) / d);
      return { d, mean, least, shortfall: limit - mean, most };
    });
    table("shortfall", {
      caption: "The mean distance creeps up to 1, and its shortfall keeps between the two bounds.",
      digits: 5,
      rows: rows.map(({ d, mean, least, shortfall, most }) => ({
        d,
        "Mean distance": mean,
        "Lower bound": least,
        "Shortfall": shortfall,
        "Upper bound": most,
      })),
    });

    claim.inequality("The mean distance rises with d", {
      ascending: [...rows.map(({ mean }) => mean), limit],
      strict: true,
    });
    claim.inequality("Its shortfall lies between the two bounds", {
      ascending: (["least", "shortfall", "most"] as const).map((key) =>
        rows.map((row) => row[key])
      ),
      relative: 1e-7,
    });
    claim.over({ d: rows.map(({ d }) => d) }).equals(
      "Integrating the two tail bounds gives those formulas",
      ({ d }) => {
        const { least, most } = rows.find((row) => row.d === d)!;
        const lowTail = (v: number): number => 1 - d * v * v;
        const highTail = (s: number): number => Math.min(1, (n - 1) * Math.exp(-d * s));
        return {
          actual: [
            integrate(lowTail, { from: 0, to: d ** -0.5 }),
            Math.sqrt(integrate(highTail, { from: 0, to: 50 / d })),
          ],
          theory: [least, most],
          relative: 1e-6,
        };
      },
    );
    const far = value("Mean distance for d = 100", rows[2].mean, { digits: 4 });
    claim.mean("Simulation agrees at d = 100", {
      measures: "the distance to the nearest neighbour",
      theory: far,
      resolution: 0.005,
      range: [0, 1],
      draw: (rng) => drawNearest(rng, 100),
    });

    conclusion`
      The limit is ${limit}, the greatest distance in the cube, and the shortfall shrinks like $1/\sqrt d$. At
      $d = 100$ the *nearest* neighbour is already ${far} away on average.`;
  });

  page.part("vi", "A rough estimate", () => {
    question`
      Estimate $\mathbb E\,w$ by the side of a small cube, when $n$ equal ones fill the large one. Evaluate
      that for $d = 10$.`;
    prose`
      Each small cube has volume $1/n$, so its side is $n^{-1/d}$. That would be the spacing of a regular grid.

      For random points it is too large. The places within $x$ of a point fill a cube of side $2x$, not $x$.
      Away from the walls, that cube holds one other point on average when $x$ is about half of $n^{-1/d}$.`;

    const side = (d: number): number => n ** (-1 / d);
    const rough = value("Side of a small cube for d = 10", side(10), { headline: true });
    const dimensions = [1, 2, 3, 5, 10, 20, 50, 100];
    const exact = dimensions.map((d) => meanOf(exactCdf, d));
    const distances = dimensions.map((d) => experiment(`d = ${d}`, (rng) => drawNearest(rng, d)));
    const simulated = distances.map((draws) => estimateMean(draws.take(2000)));

    table("mean-distance", {
      caption:
        `The mean distance to the nearest neighbour among ${n} points. Each simulation has 2,000 draws.`,
      digits: 5,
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
      y: { label: "Mean distance to the nearest neighbour", ...unitAxis },
      layers: [
        plot.line({ label: "Exact", x: dimensions, y: exact }),
        plot.points({ label: "Simulated", x: dimensions, y: simulated, errorBars: false }),
        plot.line({ label: "Side of a small cube", dashed: true, x: dimensions, y: side }),
      ],
    });

    const ratios = exact.map((mean, i) => side(dimensions[i]) / mean);
    const worst = value("Largest overestimate, as a factor", Math.max(...ratios));
    claim.equals("n cubes of that side have a volume of 1", { actual: n * rough ** 10, theory: 1 });
    claim.inequality("In the table the side is always too large, by a factor below 2.5", {
      ascending: [1, ratios, worst, 2.5],
    });
    claim.over({ d: dimensions }).mean("The simulated means are the exact ones", ({ d }) => ({
      measures: "the distance to the nearest neighbour",
      theory: exact[dimensions.indexOf(d)],
      resolution: 0.08 * exact[dimensions.indexOf(d)],
      range: [0, 1],
      draw: distances[dimensions.indexOf(d)].sampler(Number),
    }));

    prose`
      The estimate suggests that staying close takes exponentially many points, and that can be proved. As
      $2x - x^2 \le 2x$, the union bound gives $P(w > x) \ge 1 - n(2x)^d$. Integrate this from 0 to where it
      reaches zero, at $x = n^{-1/d}/2$:
      $$\mathbb E\,w \ge \frac{d}{d + 1} \cdot \frac{n^{-1/d}}{2}.$$
      So a mean distance of $1/4$ or less needs $n \ge 2^d/(1 + 1/d)^d$, which is more than $2^d/e$.`;
    claim.inequality("The exact means obey that lower bound", {
      ascending: [dimensions.map((d) => d / (d + 1) * side(d) / 2), exact],
    });

    conclusion`
      $\mathbb E\,w \approx n^{-1/d}$, which is ${rough} for $d = 10$. In the dimensions tried, from 1 to 100, this is too large by a
      factor of up to ${worst}, but its lesson is true: to keep a neighbour near, the data must grow exponentially
      with $d$.`;
  });
});
