import {
  binomial,
  chebyshevBound,
  chernoffBound,
  fc,
  hoeffdingBound,
  leastBy,
  markovBound,
  parameter,
  plot,
  range,
  spec,
  sum,
} from "@assay/assay";

export default spec(import.meta, {
  title: "Three bounds on a biased coin",
  source: { course: "CMU 10-701 (2013), homework 3", question: "1" },
  params: {
    p: parameter.number(0.2, { atLeast: 0.001, below: 0.5, about: "the chance of heads" }),
  },
}, (page, { p }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure } = page;

  page.setting`
    A coin shows heads with probability $p = ${p}$. To learn which way it leans, we flip it $n$ times
    and follow the majority. Write $\bar X_n$ for the share of heads. We are misled when heads come
    up at least half of the time, and we want to bound $P(\bar X_n \ge 1/2)$.`;

  const exact = (n: number, chance = p): number =>
    binomial(n, chance).survival(Math.ceil(n / 2) - 1);
  const markov = (_n: number, chance = p): number => markovBound({ mean: chance, threshold: 0.5 });
  const chebyshev = (n: number, chance = p): number =>
    chebyshevBound({ variance: chance * (1 - chance) / n, deviation: 0.5 - chance });
  const hoeffding = (n: number, chance = p): number =>
    hoeffdingBound({ size: n, deviation: 0.5 - chance });
  const chernoff = (n: number, chance = p): number =>
    chernoffBound({ size: n, mean: chance, threshold: 0.5 });

  const sizes = range(1, 100), gap = 0.5 - p;
  const bounds = { Markov: markov, Chebyshev: chebyshev, Hoeffding: hoeffding };
  const along = (curve: (n: number) => number, ns = sizes): number[] => ns.map((n) => curve(n));
  const boundLines = Object.entries(bounds).map(([label, y]) => plot.line({ label, x: sizes, y }));
  const allLines = [...boundLines, plot.line({ label: "Exact", color: "ink", x: sizes, y: exact })];

  /** The property that a bound holds for every size, and for every coin that leans to tails. */
  const holdsForAnyCoin = (bound: (n: number, chance: number) => number) => ({
    given: fc.record({
      n: fc.integer({ min: 1, max: 400 }),
      chance: fc.integer({ min: 1, max: 499 }).map((k) => k / 1000),
    }),
    holds: ({ n, chance }: { n: number; chance: number }) =>
      exact(n, chance) <= bound(n, chance) * (1 + 1e-9) + 1e-300,
  });

  const chebyshevScale = p * (1 - p) / gap ** 2, hoeffdingRate = 2 * gap ** 2;
  const chernoffRate = -Math.log(4 * p * (1 - p)) / 2;

  page.part("a", "Markov's inequality", () => {
    question`Bound the probability with Markov's inequality.`;
    prose`
      A non-negative $X$ is at least $a \cdot [X \ge a]$. Taking expectations gives Markov's
      inequality, $P(X \ge a) \le \mathbb E X / a$. The share of heads has mean $p$, so
      $$P(\bar X_n \ge 1/2) \le \frac{p}{1/2} = 2p.$$`;
    const bound = value("Markov's bound", markov(1), { headline: true });
    claim.equals("Markov's bound is 2p at every n", { actual: along(markov), theory: 2 * p });
    claim.forAll(
      "Markov's bound is above the exact tail for any n and p",
      holdsForAnyCoin(markov),
    );
    erratum`
      The story counts a mistake when heads come up more than half of the time, and gives no rule for
      a tie. The questions ask for at least half. The two differ at even $n$; we use "at least".`;
    conclusion`The bound is ${bound} for every $n$. It knows only the mean, which more flips do not change.`;
  });

  page.part("b", "Chebyshev's inequality", () => {
    question`Bound it with Chebyshev's inequality, for independent flips.`;
    prose`
      Markov's inequality for $(X - \mathbb E X)^2$ gives
      $P(|X - \mathbb E X| \ge k) \le \operatorname{Var} X / k^2$. One flip has variance $p(1 - p)$,
      and the variances of independent flips add, so $\bar X_n$ has variance $p(1 - p)/n$. To reach
      $1/2$ it must stray by $1/2 - p$ or more:
      $$P(\bar X_n \ge 1/2) \le \frac{p(1 - p)}{n\,(1/2 - p)^2}.$$`;
    value("Chebyshev's bound, times n", chebyshevScale, { headline: true });
    const tenFlips = binomial(10, p), variance = p * (1 - p) / 10;
    claim.mean("The share of heads in 10 flips has variance p(1 − p)/10", {
      theory: variance,
      resolution: variance * Math.max(0.05, 0.005 / Math.sqrt(p)),
      range: [0, 1],
      draw: (rng) => (tenFlips.draw(rng) / 10 - p) ** 2,
    });
    claim.equals("Chebyshev's bound has that form", {
      actual: along(chebyshev),
      theory: along((n) => chebyshevScale / n),
    });
    claim.forAll(
      "Chebyshev's bound is above the exact tail for any n and p",
      holdsForAnyCoin(chebyshev),
    );
    conclusion`The bound is $${chebyshevScale}/n$. Knowing the variance makes it fall with $n$, if slowly.`;
  });

  page.part("c", "Hoeffding's inequality", () => {
    question`Bound it with Hoeffding's inequality.`;
    prose`
      For independent draws from $[0, 1]$, Hoeffding's inequality says that
      $P(|\bar X_n - p| \ge \varepsilon) \le 2e^{-2n\varepsilon^2}$. With $\varepsilon = 1/2 - p$,
      $$P(\bar X_n \ge 1/2) \le 2e^{-2n(1/2 - p)^2}.$$
      The factor 2 pays for the lower tail, which we do not need. The handout states the two-sided
      form, so we keep it.`;
    value("Rate of Hoeffding's bound", hoeffdingRate, { headline: true });
    claim.equals("Hoeffding's bound has that form", {
      actual: along(hoeffding),
      theory: along((n) => 2 * Math.exp(-hoeffdingRate * n)),
    });
    claim.forAll(
      "Even half of Hoeffding's bound is above the exact tail",
      holdsForAnyCoin((n, chance) => hoeffding(n, chance) / 2),
    );
    conclusion`The bound is $2e^{-${hoeffdingRate}\,n}$. Knowing that the flips are bounded makes it fall exponentially.`;
  });

  page.part("d", "Which bound is tightest", () => {
    question`Plot the three bounds for $n = 1, \dots, 100$. Which is the tightest?`;
    prose`
      A constant, a power of $n$ and an exponential must finish in that order, but each starts higher
      than the one before. Chebyshev passes Markov once $n > (1 - p)/(2(1/2 - p)^2)$. Hoeffding's
      crossing has no closed form, so we compare the curves.`;
    figure("bounds", {
      caption: "The three bounds. Anything above 1 says nothing about a probability.",
      alt: "Markov's bound is level, while Chebyshev's and Hoeffding's start high and fall.",
      x: { label: "Flips n" },
      y: { label: "Bound on the probability", min: 0, max: 2 },
      layers: boundLines,
    });
    const tightest = (n: number): string =>
      leastBy(Object.entries(bounds), ([, bound]) => bound(n))[0];
    const reigns = [...Map.groupBy(sizes, tightest)].map(([name, ns]) => {
      const runs = ns.filter((n) => !ns.includes(n - 1)).map((first) =>
        `${first} to ${ns.find((n) => n >= first && !ns.includes(n + 1))}`
      );
      return `${name} for n = ${runs.join(" and ")}`;
    });
    const answer = value("Tightest bound", reigns.join(", "), { headline: true });

    const crossing = (1 - p) / (2 * gap ** 2);
    claim.forAll("Chebyshev beats Markov exactly beyond that crossing", {
      given: sizes.filter((n) => Math.abs(n - crossing) > 1e-9),
      holds: (n) => chebyshev(n) < markov(n) === n > crossing,
    });
    // With t = 2n(1/2 - p)², Hoeffding's bound is 2exp(-t) and Chebyshev's 2p(1 - p)/t.
    const late = Math.ceil(2 * Math.log(1 / (p * (1 - p))) / hoeffdingRate);
    claim.inequality("In the long run Hoeffding beats Chebyshev, which beats Markov", {
      ascending: [hoeffding, chebyshev, markov].map((bound) =>
        along(bound, [late, 2 * late, 10 * late])
      ),
      strict: true,
    });
    conclusion`No bound is tightest everywhere. Here it is ${answer}. For large enough $n$ it is always Hoeffding's.`;
  });

  page.part("e", "The exact probability", () => {
    question`Add the exact probability to the plot, and check that all three bounds lie above it.`;
    prose`
      The number of heads is binomial, so
      $$P(\bar X_n \ge 1/2) = \sum_{k \ge n/2} \binom nk p^k (1 - p)^{n - k}.$$
      Compute this upper tail directly. Taken as one minus the distribution function, it loses every
      digit once it falls below $10^{-16}$. The curve zigzags, because a tie is possible only at even
      $n$ and counts against us.`;
    const last = value("Exact probability at n = 100", exact(100), { floor: 0, headline: true });

    claim.equals("The tail is the sum of its masses", {
      actual: along(exact),
      theory: along((n) => sum(range(Math.ceil(n / 2), n).map(binomial(n, p).mass))),
    });
    claim.over({ n: [1, 2, 5, 10] }).probability(
      "Flipping the coin gives the exact tail",
      ({ n }) => {
        const flips = binomial(n, p);
        return { theory: exact(n), resolution: 0.01, trial: (rng) => 2 * flips.draw(rng) >= n };
      },
    );
    claim.inequality("All three bounds are above it for n = 1 to 100", {
      ascending: [along(exact), along((n) => Math.min(markov(n), chebyshev(n), hoeffding(n)))],
    });
    figure("linear", {
      caption: "The bounds and the exact probability on linear axes.",
      alt: "The exact probability zigzags below all three bounds.",
      x: { label: "Flips n" },
      y: { label: "Probability", min: 0, max: 1 },
      layers: allLines,
    });
    table("bounds", {
      caption: "The bounds and the exact probability. Part (f) derives Chernoff's bound.",
      floor: 0,
      rows: sizes.map((n) => ({
        n,
        Markov: markov(n),
        Chebyshev: chebyshev(n),
        Hoeffding: hoeffding(n),
        Chernoff: chernoff(n),
        Exact: exact(n),
      })),
    });
    const slack = Math.min(markov(100), chebyshev(100), hoeffding(100)) / last;
    conclusion`All three hold. At $n = 100$ the exact probability is ${last}, and the best of them is ${slack} times that.`;
  });

  page.part("f", "Semi-log axes", () => {
    question`Plot the same curves with a logarithmic probability axis.`;
    prose`
      An exponential is now a straight line, and we can ask how steep a bound could be. Apply Markov's
      inequality to $e^{tn\bar X_n}$ and choose the best $t$, which has $e^t = (1 - p)/p$. This gives
      Chernoff's bound,
      $$P(\bar X_n \ge 1/2) \le \left(2\sqrt{p(1 - p)}\right)^n = e^{-n\,\mathrm{KL}(1/2 \,\|\, p)}.$$
      No steeper line stays above the tail: at even $n$ a tie alone has at least $1/\sqrt{2n}$ of this chance.`;
    value("Rate of Chernoff's bound", chernoffRate, { headline: true });
    claim.equals("Chernoff's bound has that form", {
      actual: along(chernoff),
      theory: along((n) => Math.exp(-chernoffRate * n)),
    });
    const even = range(2, 100, { step: 2 });
    claim.inequality("At even n the exact tail is between Chernoff's bound and 1/√(2n) of it", {
      ascending: [
        along((n) => chernoff(n) / Math.sqrt(2 * n), even),
        along(exact, even),
        along(chernoff, even),
      ],
    });
    claim.forAll(
      "Chernoff's bound is above the exact tail for any n and p",
      holdsForAnyCoin(chernoff),
    );
    figure("semi-log", {
      key: true,
      caption:
        "On semi-log axes the exponential bounds are straight. Only Chernoff's keeps pace with the truth.",
      alt:
        "Hoeffding's and Chernoff's bounds are falling straight lines, and the exact tail runs just below Chernoff's.",
      x: { label: "Flips n" },
      y: { label: "Probability", scale: "log" },
      layers: [...allLines, plot.line({ label: "Chernoff", dashed: true, x: sizes, y: chernoff })],
    });
    conclusion`The true rate of decay is ${chernoffRate} a flip. Hoeffding's rate, ${hoeffdingRate}, is lower because it must hold for any coin.`;
  });

  page.part("g", "Log-log axes", () => {
    question`Plot them once more, with both axes logarithmic.`;
    prose`
      Here equal steps to the right multiply $n$. A power of $n$ is a straight line, since doubling
      $n$ always multiplies it by the same factor. For an exponential that factor keeps shrinking.`;
    const afterDoubling = (bound: (n: number) => number): number[] =>
      [1, 2, 4, 8, 16, 32].map((n) => bound(2 * n) / bound(n));
    claim.equals("Doubling n halves Chebyshev's bound", {
      actual: afterDoubling(chebyshev),
      theory: 0.5,
    });
    claim.inequality("Each doubling cuts Hoeffding's bound by more than the last", {
      ascending: afterDoubling(hoeffding).reverse(),
      relative: 1e-15,
      strict: gap > 1e-6,
    });
    figure("log-log", {
      caption: "On log-log axes Chebyshev's bound is straight, and the exponentials bend down.",
      alt:
        "Markov's bound is level, Chebyshev's is a falling straight line, and the other two curve downwards.",
      x: { label: "Flips n", scale: "log" },
      y: { label: "Probability", scale: "log" },
      layers: allLines,
    });
    conclusion`Chebyshev's bound is a straight line. Hoeffding's bound and the exact tail bend away below any line.`;
  });

  page.part("h", "Straight lines and their slopes", () => {
    question`On each of the three plots, which bounds are straight? Explain why, and give the slopes.`;
    prose`
      Take logarithms of the three formulas:

      | Bound | Its logarithm | Straight on | Slope |
      |---|---|---|---|
      | Markov | $\ln 2p$ | all three plots | $0$ |
      | Chebyshev | $\ln ${chebyshevScale} - \ln n$ | log-log axes | $-1$ |
      | Hoeffding | $\ln 2 - 2(1/2 - p)^2\, n$ | semi-log axes | $-${hoeffdingRate}$ |

      On linear axes only the constant is straight; the others merely look so where they near zero.
      The exact tail is nearly straight on semi-log axes, with Chernoff's slope. A line through two
      of its points is a little steeper, because of a factor of about $n^{-1/2}$.`;
    const slopes = (bound: (n: number) => number, axis: (n: number) => number): number[] =>
      along((n) => Math.log(bound(n + 1) / bound(n)) / (axis(n + 1) - axis(n)));
    claim.equals("Markov's slope is 0", { actual: slopes(markov, (n) => n), theory: 0 });
    claim.equals("Chebyshev's slope on log-log axes is −1", {
      actual: slopes(chebyshev, Math.log),
      theory: -1,
    });
    claim.equals("Hoeffding's slope on semi-log axes is −2(1/2 − p)²", {
      actual: slopes(hoeffding, (n) => n),
      theory: -hoeffdingRate,
      absolute: 1e-14,
    });
    const inDecades = value("Hoeffding's slope in powers of ten", -hoeffdingRate / Math.LN10);
    value("Slope of the exact tail from n = 50 to 100", Math.log(exact(100) / exact(50)) / 50);
    conclusion`
      Markov's bound is level on every plot. Chebyshev's has slope $-1$ on log-log axes. Hoeffding's
      has slope $-${hoeffdingRate}$ on semi-log axes, or ${inDecades} in powers of ten.`;
  });
});
