import {
  binomial,
  blumerSize,
  type Dataset,
  drawCorners,
  type Estimate,
  estimateMean,
  fc,
  growthFunctionSize,
  labelBySide,
  lazy,
  leastBy,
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
import {
  type Corners,
  errorRate,
  exactFailure,
  fitGrowthModels,
  hasWidestFit,
  randomCorners,
  testInputs,
  unpack,
  VOTERS,
} from "./hyperplanes.ts";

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
      atMost: 1000,
      about: "the least number of fits for each d",
    }),
  },
}, (page, { risk, failure_rate: failureRate, max_dimension: top, fits }) => {
  const { question, prose, conclusion, claim, value, table, figure, listing, random } = page;

  page.setting`
    A *teacher* $w_0$ has $d$ independent standard normal weights. Inputs $x$ are uniform on the corners
    $\{-1, +1\}^d$ of a cube, with labels $y = \operatorname{sign}(w_0 \cdot x)$. The learner sees $m$
    examples, and picks a hyperplane through the origin that gets them all right. Of those it takes the
    one of *widest margin*: the farthest from the nearest example. A new input that lies on the
    hyperplane counts as an error.

    The learner *fails* if its error rate on new inputs exceeds $\varepsilon = ${risk}$. We want the size
    $m(d)$ at which it fails with probability $\delta = ${failureRate}$, over the teacher and the examples.`;

  const drawTeacher = (rng: Random, d: number) => rng.sample(d, () => rng.normal());
  const drawSample = (rng: Random, teacher: Float64Array, rows: number): Dataset =>
    labelBySide(drawCorners(rng, { rows, dimension: teacher.length }), teacher);

  /** Learns from `size` examples of a new teacher, and gives the error rate on the test inputs. */
  function errorAfter(rng: Random, size: number, test: Corners): number {
    const teacher = drawTeacher(rng, test.dimension);
    const separator = maximumMargin({ intercept: false }).fit(drawSample(rng, teacher, size));
    return errorRate(separator.weights, teacher, test);
  }

  /** The size at which a share δ of the fits fail, searched for from a first guess. */
  function sizeNeeded(d: number, start: number, trials: number): Estimate {
    const rng = random(`search at d = ${d}`), test = testInputs(rng, d);
    const fails = (size: number): boolean => errorAfter(rng, size, test) > risk;
    const step = Math.min(0.5, 1.3 / Math.sqrt(d));
    return searchSampleSize(fails, { failureRate, trials, start, step });
  }

  const dimensions = range(1, top), trials = Math.max(fits, Math.ceil(5 / failureRate));
  const needed = lazy(() => {
    const found: Estimate[] = [];
    for (const d of dimensions) {
      const start = d === 1 ? 1 : found[d - 2].estimate * d / (d - 1);
      // Small problems are noisier, and cheaper. The last one gives the headline.
      const effort = d === top ? Math.max(4, 160 / d) : Math.max(1, 20 / d);
      found.push(sizeNeeded(d, start, Math.ceil(effort * trials)));
    }
    return found;
  });
  const measuredAt = (d: number): Estimate => needed()[d - 1];
  const sizeAt = (d: number): number => measuredAt(d).estimate;
  const goal = (dimension: number) => ({ dimension, risk, failureRate });
  const bounds = {
    "Blumer": (d: number) => blumerSize(goal(d)),
    "Growth function": (d: number) => growthFunctionSize(goal(d)),
    "Scenario": (d: number) => scenarioSize(goal(d)),
  };
  const byBound = <Cell>(cell: (size: (d: number) => number) => Cell): Record<string, Cell> =>
    Object.fromEntries(Object.entries(bounds).map(([name, size]) => [name, cell(size)]));

  page.part("1", "The size needed, and the size promised", () => {
    question`
      Measure $m(d)$ for $d = 1, \dots, ${top}$. Plot it beside a bound that guarantees the same error with
      the same confidence, and explain the bound.`;

    prose`
      **The measurement.** For each $d$ we run the experiment at least ${trials} times, raising the size after
      a failure and lowering it after a success. A logistic curve through the outcomes then shows the size
      at which failures have probability $\delta$. It need not be a whole number: round it up to use it.

      Up to $d = 13$ we test on every corner, so the errors are exact. Beyond that we test on 4,096 random ones.
      Their noise makes failures a little commoner, and so the sizes somewhat too large, the more so the smaller
      $\varepsilon$ is. The standard errors leave that out.`;
    listing({ errorAfter, sizeNeeded }, { caption: "One experiment, and the search for m(d)." });

    claim.over({ d: [3, 8, 12, top] }).equals(
      "The fast count of errors agrees with the library's",
      ({ d }) => {
        const rng = random(`count at d = ${d}`),
          test = testInputs(rng, d),
          teacher = drawTeacher(rng, d);
        const { weights } = maximumMargin({ intercept: false }).fit(
          drawSample(rng, teacher, 2 * d),
        );
        // A small tilt breaks ties, which the two routes may round differently.
        const tilted = weights.map((weight) => rng.normal(weight, 1e-3)), x = unpack(test);
        const predict = (): Float64Array => labelBySide(x, tilted).y;
        return {
          actual: errorRate(tilted, teacher, test),
          theory: meanLoss({ predict }, { data: labelBySide(x, teacher), loss: zeroOneLoss }),
        };
      },
    );

    const measured = value(`Size needed at d = ${top}`, measuredAt(top), { headline: true });
    figure("size-by-dimension", {
      key: true,
      caption: "The size needed, and the closest of the three bounds that are derived below.",
      alt: "The measured sizes rise roughly along a line, below the steeper line of the bound.",
      x: { label: "Dimension d", min: 0 },
      y: { label: "Sample size", min: 0 },
      layers: [
        plot.points({ label: "Measured", x: dimensions, y: measuredAt, size: "small" }),
        plot.line({ label: "Scenario bound", x: dimensions, y: bounds.Scenario, dashed: true }),
      ],
    });
    figure("all-bounds", {
      caption:
        "All three bounds. Both axes are logarithmic, so a fixed factor shows as a fixed gap.",
      alt: "Three nearly straight lines rise above the measured points, two of them far above.",
      x: { label: "Dimension d", scale: "log" },
      y: { label: "Sample size", scale: "log" },
      layers: [
        plot.points({ label: "Measured", x: dimensions, y: sizeAt, size: "small" }),
        ...(["Scenario", "Growth function", "Blumer"] as const).map((label, k) => {
          const dash = (["dashed", "dash-dot", "solid"] as const)[k];
          return plot.line({ label, dash, x: dimensions, y: bounds[label] });
        }),
      ],
    });
    table("sizes", {
      caption: "The measured size m(d), and the sizes that the three bounds ask for.",
      rows: dimensions.map((d) => ({ d, Measured: measuredAt(d), ...byBound((size) => size(d)) })),
    });

    prose`
      If the search is right, new fits of the size that it found should have errors above $\varepsilon$ a
      share $\delta$ of the time. So they should pass a somewhat lower mark more often than that, and a
      somewhat higher one less often.`;
    const freshTest = testInputs(random("fresh test set"), top);
    const freshErrors = page.experiment(
      "fresh fits",
      (rng) => errorAfter(rng, Math.ceil(measured.estimate), freshTest),
    );
    const exceeds = (factor: number, margin: number) => ({
      measures: `whether a new fit of that size has a test error above ${factor} ε`,
      bound: failureRate,
      margin,
      trial: freshErrors.sampler((error) => error > factor * risk),
    });
    claim.above(
      `At the size found for d = ${top}, errors above 0.8 ε are commoner than δ`,
      exceeds(0.8, Math.min(failureRate, 0.1)),
    );
    claim.below("Errors above 1.2 ε are rarer than δ", exceeds(1.2, failureRate / 2));

    prose`
      **Small cases can be solved exactly**, which checks the experiment. Flip signs so that the teacher's
      weights are positive. Replace each example by $z = yx$: a hyperplane with normal $w$ gets it right
      when $w \cdot z > 0$. For $d \le 3$ one wrong $z$ is an error rate of at least $1/4$, and so a failure.

      *For $d = 1$*, one example reveals the teacher, and the learner never fails.

      *For $d = 2$*, the larger weight decides, so the label copies one input, say $x_1$. Then $z$ is
      $(1, 1)$ or $(1, -1)$, by a fair coin. A learner that has seen both takes $w = (1, 0)$, which is
      right. One that has seen only the first takes $w = (1, 1)$, and the second lies on its boundary.
      It fails when all $m$ coins agree, with chance $2 \cdot 2^{-m}$.`;
    figure("two-dimensions", {
      caption:
        "With d = 2, a learner that has seen only z = (1, 1) draws its boundary through the other point.",
      alt:
        "The true boundary is vertical. The learner's is diagonal, and passes through the unseen point.",
      x: { label: "z₁", min: -1.5, max: 1.5 },
      y: { label: "z₂", min: -1.5, max: 1.5 },
      equalAspect: true,
      layers: [
        plot.line({ label: "Boundary after both", x: [0, 0], y: [-1.5, 1.5] }),
        plot.line({
          label: "Boundary after one",
          x: [-1.5, 1.5],
          y: [1.5, -1.5],
          dashed: true,
          color: 1,
        }),
        plot.arrow({ from: [0, 0], to: [0.5, 0.5], text: "w", color: 1 }),
        plot.points({ label: "Seen", x: [1], y: [1], size: "large", color: "ink" }),
        plot.points({
          label: "Unseen",
          x: [1],
          y: [-1],
          size: "large",
          color: "ink",
          hollow: true,
        }),
      ],
    });

    prose`
      *For $d = 3$* there are two kinds of teacher. If one weight exceeds the other two together, the label
      again **copies** an input, say $x_1$. Then $z = (1, \pm 1, \pm 1)$. The learner fails if the second
      entry is the same in every example, for then it cannot tell $x_2$ from $x_1$. That has chance
      $2 \cdot 2^{-m}$. The third entry can let it down in the same way, and as often. Both happen with chance
      $4 \cdot 4^{-m}$, which we must not count twice:
      $$f_{\text{copy}} = 4\,(2^{-m} - 4^{-m}).$$
      Otherwise the label is the **majority** of the three inputs. Then $z$ is $(1, 1, 1)$, or one of three
      *split votes* with a single $-1$, each with chance $1/4$. The widest margin points along the right
      direction, $(1, 1, 1)$, if the learner has seen all the split votes, or none. With one or two it tilts,
      and errs on an unseen one. Some split vote is missing with chance
      $3(3/4)^m - 3(1/2)^m + (1/4)^m$, by inclusion and exclusion. Take off the chance $(1/4)^m$ that all
      three are missing:
      $$f_{\text{vote}} = 3\,\big((3/4)^m - 2^{-m}\big).$$
      The teacher's direction is uniform on a sphere. In the positive eighth of it, of area $\pi/2$, the
      voters fill a triangle with three angles of $\arccos\frac13$. A spherical triangle's area is the sum of
      its angles less $\pi$, so their share is $v = ${VOTERS}$, and
      $$P(\text{fail}) = (1 - v)\, f_{\text{copy}} + v\, f_{\text{vote}}.$$`;

    claim.probability("A teacher in three dimensions votes with chance v", {
      measures: "whether no weight exceeds the other two together",
      theory: VOTERS,
      resolution: 0.02,
      trial(rng) {
        const weights = drawTeacher(rng, 3).map(Math.abs);
        return 2 * Math.max(...weights) < sum(weights);
      },
    });
    claim.over({ d: [1, 2, 3], m: [2, 5] }).probability(
      "The small cases fail at those rates",
      ({ d, m }) => {
        const test = testInputs(random(`cube ${d}, ${m}`), d);
        return {
          measures: "whether a new fit fails",
          theory: exactFailure(d, m),
          resolution: 0.03,
          rivals: d === 2 ? { "a learner that guesses the unseen point": 2 ** -m } : undefined,
          trial: (rng) => errorAfter(rng, m, test) > risk,
        };
      },
    );
    prose`These exact rates also test the search: run on them, it should find where they cross $\delta$.`;
    const crossing = leastBy(
      range(2, 30, { step: 0.01 }),
      (m) => Math.abs(exactFailure(3, m) - failureRate),
    );
    claim.quantile("Given the exact rates for d = 3, the median search is within 8% of m(3)", {
      measures: "the size that one search finds",
      level: 0.5,
      theory: crossing,
      tolerance: 0.03 * crossing,
      resolution: 0.05 * crossing,
      firstLook: 100,
      draw(rng) {
        const fails = (m: number): boolean => rng.bernoulli(exactFailure(3, m));
        return searchSampleSize(fails, { failureRate, trials: 700, start: 5 }).estimate;
      },
    });

    prose`
      **A bound for every learner.** Call a hyperplane *bad* if its error rate exceeds $\varepsilon$. The
      learner can only fail if a bad one fits all $m$ examples. There are infinitely many hyperplanes, and
      three steps bring them down to a number that can be counted.

      1. *Draw a second sample of $m$.* A bad hyperplane's errors on it are binomial, with a mean above
         $\varepsilon m$ and a variance below that mean. By Chebyshev's inequality they fall short of half
         their mean with chance at most $4/(\varepsilon m)$, which is at most $1/2$ once $\varepsilon m \ge 8$. So
         $P(\text{fail})$ is at most twice the chance that some hyperplane makes no error on the first
         sample, and $\varepsilon m/2$ or more on the second.
      2. *Shuffle.* Pair each first example with a second one, and let a coin decide whether the two swap.
         That changes no probability. For one hyperplane with $\varepsilon m/2$ or more errors in all, each
         must land in the second sample, which has chance at most $2^{-\varepsilon m/2}$.
      3. *Count.* Hyperplanes that label the $2m$ points alike count as one. Hyperplanes through the origin
         can give every labelling to some $d$ points, but to no $d + 1$: their *VC dimension* is $d$. Sauer's
         lemma then leaves at most $(2em/d)^d$ different labellings of $2m$ points.

      Add up the chance in step 2 over those labellings, and double it for step 1:
      $$P(\text{fail}) \le 2\,(2em/d)^d\, 2^{-\varepsilon m/2}.$$
      The **growth function** size is the least $m$ that brings this down to $\delta$. **Blumer** and co-authors
      gave a generous closed form. Split $2^{-\varepsilon m/2}$ into two factors $2^{-\varepsilon m/4}$. One is
      at most $\delta/2$, and the other cancels the count of labellings, when
      $$\begin{gathered}
        m \ge \frac4\varepsilon \log_2\frac2\delta \quad\text{and} \\
        m \ge \frac{8d}\varepsilon \log_2\frac{13}\varepsilon.
      \end{gathered}$$

      **A bound for this learner.** The widest margin solves a convex problem in $d$ unknowns, so at most $d$
      of the examples pin it down. For such problems Campi and Garatti proved the **scenario** bound, which
      we quote:
      $$P(\text{fail}) \le P\big(\operatorname{Bin}(m, \varepsilon) < d\big).$$`;

    claim.forAll("Each fit is the widest separator, and rests on at most d examples", {
      given: fc.tuple(fc.nat(), fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 300 })),
      holds([seed, d, size]) {
        const rng = new Random(seed);
        return hasWidestFit(drawSample(rng, drawTeacher(rng, d), size));
      },
    });
    claim.over({ d: [2, 5, 10, 20] }).below(
      "At the scenario size, failures are rarer than δ",
      ({ d }) => {
        const test = testInputs(random(`test set ${d}`), d), size = bounds.Scenario(d);
        return {
          measures: "whether a new fit of that size fails",
          bound: failureRate,
          margin: failureRate / 2,
          trial: (rng) => errorAfter(rng, size, test) > risk,
        };
      },
    );
    claim.forAll("At Blumer's size each of the two factors does its job", {
      given: dimensions,
      holds(d) {
        const m = bounds.Blumer(d), half = risk * m / 4;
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
        return isLeast(growth, bounds["Growth function"](d)) &&
          isLeast(scenario, bounds.Scenario(d));
      },
    });

    const { Blumer: blumer, "Growth function": growth, Scenario: scenario } = byBound((size) =>
      size(top)
    );
    conclusion`
      At $d = ${top}$ the learner needs ${measured} examples. The scenario bound, which is made for this
      learner, asks for ${scenario}. Of the bounds for every learner that fits its sample, the growth function
      asks for ${growth}, and Blumer's formula for ${blumer}.`;
  });

  page.part("2", "A law for the growth", () => {
    question`
      Fit a few models to $m(d)$ from $d = 10$ on: say a line, $d \ln d$ and $d^2$. How does the size needed
      depend on the dimension?`;

    const large = range(10, top),
      models = fitGrowthModels(large, sizeAt),
      [line, ...others] = models;
    const noise = mean(large.map((d) => measuredAt(d).standardError / sizeAt(d)));
    prose`
      A small cube has so few corners that the error moves in coarse steps, so we fit from $d = 10$ on. A
      model's *relative deviation* at $d$ is its prediction over the measured size, less 1. We choose the
      coefficients $a$ and $b$ for the least sum of their squares. Divide that sum by the number of sizes less
      the number of coefficients, and take the square root: this typical deviation is the *misfit*.
      The measurements have a mean relative standard error of ${noise}, so even the true law would
      have a misfit of about that, or more.`;

    const slope = value("Examples for each further dimension, on the fitted line", line.a, {
      headline: true,
    });
    const offset = value("Offset of the fitted line", line.b, { headline: true });
    table("growth-models", {
      caption: "Models of the size needed, fitted from d = 10 on. Those with no offset have b = 0.",
      columns: { Misfit: { digits: 3 } },
      rows: models.map(({ name, a, b, misfit }) => ({ Model: name, a, b, Misfit: misfit })),
    });
    const misfitOf = ({ misfit }: typeof line): number => misfit;
    const best = leastBy(models, misfitOf), challenger = leastBy(others, misfitOf);
    const worst = leastBy(others, (model) => -misfitOf(model));
    figure("growth-models", {
      caption:
        "The measured sizes, the fitted line, and the best and the worst of the other models.",
      alt: "The points follow the line. One other model runs close to it, and one strays further.",
      x: { label: "Dimension d", min: 0 },
      y: { label: "Sample size", min: 0 },
      layers: [
        ...[line, challenger, worst].map(({ name, at }, k) => {
          const dash = (["solid", "dashed", "dotted"] as const)[k];
          return plot.line({ label: name, x: large, y: at, dash });
        }),
        plot.points({
          label: "Measured",
          x: dimensions,
          y: measuredAt,
          color: "ink",
          size: "small",
        }),
      ],
    });

    claim.equals("The line's slope and offset solve the two normal equations", {
      // At the least sum of squares, the deviations are orthogonal to each term.
      actual: [(d: number) => d, () => 1].map((term) =>
        sum(
          large.map((d) =>
            (slope.estimate * d + offset.estimate - sizeAt(d)) * term(d) / sizeAt(d) ** 2
          ),
        )
      ),
      theory: 0,
      absolute: 1e-9,
    });
    claim.equals("Each misfit is that of the model's formula, with the a and b in the table", {
      actual: models.map(misfitOf),
      theory: models.map(({ name, a, b }) => {
        const shape = (d: number): number =>
          name.includes("²") ? d ** 2 : name.includes("ln") ? d * Math.log(d) : d;
        const deviations = large.map((d) =>
          (a.estimate * shape(d) + b.estimate - sizeAt(d)) / sizeAt(d)
        );
        return Math.hypot(...deviations) / Math.sqrt(large.length - (name.includes("b") ? 2 : 1));
      }),
    });

    prose`
      Over so short a range, a curve with an offset is hard to tell from a line, and any of them may fit
      best. **Theory settles it.** Let $B \sim \operatorname{Bin}(m, \varepsilon)$. If $B < d$ then
      $2^{d - 1 - B} \ge 1$, and $2^{-B}$ has mean $(1 - \varepsilon/2)^m$. So by Markov's inequality
      $$P(B < d) \le 2^{d - 1} (1 - \varepsilon/2)^m.$$
      As $2 \le e$ and $1 - x \le e^{-x}$, the scenario bound is at most $e^{d - 1 - \varepsilon m/2}$. Setting that to
      $\delta$ gives
      $$m(d) \le \Big\lceil \frac2\varepsilon \Big(d - 1 + \ln\frac1\delta\Big) \Big\rceil.$$
      That is a straight line, which $d \ln d$ and $d^2$ would both cross in the end.`;
    claim.inequality("The scenario size keeps under that line", {
      ascending: [
        dimensions.map(bounds.Scenario),
        dimensions.map((d) => Math.ceil(2 / risk * (d - 1 + Math.log(1 / failureRate)))),
      ],
    });

    prose`
      One more experiment needs no curve fitting. Suppose that the mean error is proportional to $g(d)/m$,
      for some growth law $g$. Go from $d = 16$ to $d = 32$, with $m = 4d$ examples each time. If $g(d) = d$,
      the error stays the same. If $g(d) = d \ln d$, it rises by a quarter. If $g(d) = \sqrt d$, it falls by 29%.`;

    const errorAt = (rng: Random, dimension: number): number =>
      errorAfter(rng, 4 * dimension, randomCorners(rng, 200, dimension));
    const doubling = page.experiment("doubling", (rng) => [errorAt(rng, 16), errorAt(rng, 32)]);
    const [before] = [16, 32].map((d, k) =>
      value(
        `Mean error with 4d examples, at d = ${d}`,
        estimateMean(doubling.take(500).map((errors) => errors[k])),
      ).estimate
    );
    const rise = before / 4;
    claim.mean("Doubling d moves the mean error by under 0.017", {
      measures: "the error of a fit at d = 32, less that of a fit at d = 16",
      theory: 0,
      tolerance: 0.005,
      resolution: 0.012,
      rivals: { "growth like d ln d": rise, "growth like √d": before * (Math.SQRT1_2 - 1) },
      range: [-1, 1],
      draw: doubling.sampler(([at16, at32]) => at32 - at16),
    });

    prose`
      So any change is well below the rise of ${rise} that $d \ln d$ predicts, and the fall that $\sqrt d$ predicts. A
      small one may remain, since these laws are for large $d$.`;

    const { misfit } = line;
    const ranking = best === line
      ? "No other model tried fits better"
      : `In this run the model “${best.name}” fits better`;
    conclusion`
      From $d = 10$ to ${top}, the line $a\,d + b$ with $a = ${slope}$ and $b = ${offset}$ gives the measured sizes with a
      typical relative deviation of ${misfit}. ${ranking}. In the long run nothing faster than linear growth is possible,
      since the scenario bound keeps $m(d)$ under a straight line.`;
  });

  page.part("3", "What is tight and what is loose", () => {
    question`
      Blumer's bound asks for the larger of $\frac4\varepsilon \log_2\frac2\delta$ and
      $\frac{8d}\varepsilon \log_2\frac{13}\varepsilon$ examples. How many times the measured size is that at
      $d = ${top}$? In what way is the bound tight, and in what way loose? Does the experiment show that it can be improved?`;

    /** How many times the measured size a bound asks for. */
    const slack = (size: (d: number) => number, d: number): Estimate => {
      const { estimate, standardError } = measuredAt(d), factor = size(d) / estimate;
      return { estimate: factor, standardError: factor * standardError / estimate };
    };
    const loosest = value(`Blumer's size over the need, at d = ${top}`, slack(bounds.Blumer, top), {
      headline: true,
    });
    const closest = value("The scenario size over the need", slack(bounds.Scenario, top));
    table("slack", {
      caption: "How many times the measured size each bound asks for.",
      rows: [...new Set([2, 5, 10, 15, 20, top])].map((d) => ({
        d,
        ...byBound((size) => slack(size, d)),
      })),
    });
    claim.equals("Those two factors take the measured size to the bounds' sizes", {
      actual: [loosest, closest].map(({ estimate }) => estimate * sizeAt(top)),
      theory: [Math.ceil(8 * top / risk * Math.log2(13 / risk)), scenarioSize(goal(top))],
    });

    prose`
      **Tight in its shape.** Blumer's size is proportional to $d$, and by the last argument of this part no
      bound for all distributions can grow more slowly. Part 2 shows how well a line describes our measurements. The scenario bound also comes close: once $d$ is 15 or so, a quarter of its
      size is too few.

      **Loose in its scale.** The argument of part 1 gives something away at each step. It pays for a second
      sample. It adds up the chances of labellings that mostly fail together. And it covers the worst
      hyperplane that fits, on the worst distribution of inputs. Its size also has a factor
      $\log(1/\varepsilon)$, which the scenario bound does without, as part 2 showed.`;

    claim.over({ d: [...new Set([15, 20, top])] }).above(
      "At d = 15, 20 and the largest d, a quarter of the scenario size is too few",
      ({ d }) => {
        const size = Math.round(bounds.Scenario(d) / 4), test = testInputs(random(`few ${d}`), d);
        return {
          measures: "whether a new fit of a quarter of the scenario size fails",
          bound: failureRate,
          margin: 0.1,
          trial: (rng) => errorAfter(rng, size, test) > risk,
        };
      },
    );
    claim.inequality("At every d the scenario size is the least, and Blumer's the greatest", {
      ascending: [bounds.Scenario, bounds["Growth function"], bounds.Blumer].map((size) =>
        dimensions.map(size)
      ),
      strict: true,
    });

    prose`
      **Can it be improved?** The experiment cannot say. The bound speaks of every distribution and every learner
      that fits its sample, and we tried one of each. A hard case would show that the bound is tight, but an easy
      one does not show that it is loose. That takes a proof. The scenario bound is one, though only for
      learners of its kind.

      No bound for all distributions can grow more slowly than $d/\varepsilon$. Take the $d$ unit vectors as inputs,
      which a teacher can label in any way it likes. Let $d - 1$ of them be rare, with a total chance of
      $4\varepsilon$, and give the rest of the chance to the last. Then $m$ examples hold $4\varepsilon m$ rare ones
      on average. If $m$ is well below $(d - 1)/(8\varepsilon)$, more than half of the rare inputs go unseen. Any
      learner must guess their labels, and gets half of them wrong on average: an error above $\varepsilon$.`;

    conclusion`
      Blumer's bound has the right shape, linear in $d$, and the wrong scale. At $d = ${top}$ it asks for
      ${loosest} times the examples needed. The scenario bound, made for this one learner, asks for ${closest} times. But one easy distribution
      does not show that a bound for the worst case can be lowered.`;
  });
});
