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
    p: parameter.number(0.2, { atLeast: 0.001, atMost: 0.499, about: "the chance of heads" }),
  },
}, (page, { p }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure } = page;

  page.setting`
    A coin shows heads with probability $p = ${p}$. To learn which way it leans, we flip it $n$ times,
    independently, and follow the majority. Write $\bar X_n$ for the share of heads. We count it as a
    mistake when heads come up at least half of the time, and we want upper bounds on the chance of
    that, $P(\bar X_n \ge 1/2)$.`;

  const exact = (n: number, chance = p): number =>
    binomial(n, chance).survival(Math.ceil(n / 2) - 1);
  const markov = (_n: number, chance = p): number => markovBound({ mean: chance, threshold: 0.5 });
  const chebyshev = (n: number, chance = p): number =>
    chebyshevBound({ variance: chance * (1 - chance) / n, deviation: 0.5 - chance });
  const hoeffding = (n: number, chance = p): number =>
    hoeffdingBound({ size: n, deviation: 0.5 - chance });
  const chernoff = (n: number, chance = p): number =>
    chernoffBound({ size: n, mean: chance, threshold: 0.5 });

  const gap = 0.5 - p, chebyshevScale = p * (1 - p) / gap ** 2, hoeffdingRate = 2 * gap ** 2;
  // 4p(1 - p) is 1 - 4 gap², which keeps its digits when p is near 1/2.
  const chernoffRate = -Math.log1p(-4 * gap ** 2) / 2;

  const sizes = range(1, 100);
  const along = (curve: (n: number) => number, ns = sizes): number[] => ns.map((n) => curve(n));
  const bounds = { Markov: markov, Chebyshev: chebyshev, Hoeffding: hoeffding };
  const dashes = ["long", "dashed", "dash-dot"] as const;
  const boundLines = Object.entries(bounds).map(([label, y], i) =>
    plot.line({ label, dash: dashes[i], x: sizes, y })
  );
  const allLines = [...boundLines, plot.line({ label: "Exact", color: "ink", x: sizes, y: exact })];

  /** Says which bounds never come down into a plot that ends at the given height. */
  function outOfSight(top: number): string {
    const hidden = Object.entries(bounds).filter(([, bound]) => bound(100) >= top);
    return hidden.map(([name]) => ` ${name}'s bound stays above the top of the plot.`).join("");
  }

  /** The property that a bound holds for sizes up to 400, and for coins that lean to tails. */
  const holdsForAnyCoin = (bound: (n: number, chance: number) => number) => ({
    given: fc.record({
      n: fc.integer({ min: 1, max: 400 }),
      chance: fc.integer({ min: 1, max: 499 }).map((k) => k / 1000),
    }),
    holds: ({ n, chance }: { n: number; chance: number }) =>
      exact(n, chance) <= bound(n, chance) * (1 + 1e-9) + 1e-300,
  });

  page.part("a", "Markov's inequality", () => {
    question`
      Markov's inequality says that $P(X \ge a) \le \mathbb E X / a$, for a random variable $X \ge 0$
      and a number $a > 0$. Use it to bound the chance of a mistake.`;
    const bound = value("Markov's bound", markov(1), { headline: true });

    prose`
      The inequality holds because $X$ is at least $a$ with probability $P(X \ge a)$, and never
      negative, so its mean is at least $a\,P(X \ge a)$. The share of heads is never negative and has
      mean $p$. With $a = 1/2$,
      $$P(\bar X_n \ge 1/2) \le \frac{p}{1/2} = 2p.$$`;
    claim.equals("Markov's bound is 2p at every n", {
      actual: [bound, ...along(markov)],
      theory: 2 * p,
    });
    claim.forAll(
      "Markov's bound is above the exact probability, for other n and p too",
      holdsForAnyCoin(markov),
    );
    erratum`
      The handout's story counts a mistake when heads come up *more than* half of the time, and gives
      no rule for a tie. Its questions ask for *at least* half. The two differ at even $n$. We use
      "at least".`;
    conclusion`Markov's bound is $2p = ${bound}$ for every $n$. It uses only the mean, which more flips do not change.`;
  });

  page.part("b", "Chebyshev's inequality", () => {
    question`
      Bound it with Chebyshev's inequality, $P(|X - \mathbb E X| \ge k) \le \operatorname{Var} X / k^2$
      for $k > 0$.`;
    value("Chebyshev's bound, times n", chebyshevScale, { headline: true });

    prose`
      This is Markov's inequality for the variable $(X - \mathbb E X)^2$, with $a = k^2$. One flip has
      variance $p(1 - p)$. The variances of independent flips add, and dividing their total by $n$
      divides its variance by $n^2$, so $\bar X_n$ has variance $p(1 - p)/n$. To reach $1/2$ it must
      stray from its mean by $k = 1/2 - p$ or more:
      $$P(\bar X_n \ge 1/2) \le \frac{p(1 - p)}{n\,(1/2 - p)^2}.$$`;
    const varianceOfShare = (n: number): number =>
      sum(range(0, n).map((heads) => binomial(n, p).mass(heads) * (heads / n - p) ** 2));
    claim.equals("The share of heads has variance p(1 − p)/n", {
      actual: along(varianceOfShare, [1, 10, 100]),
      theory: along((n) => p * (1 - p) / n, [1, 10, 100]),
    });
    claim.equals("Chebyshev's bound is the number above, divided by n", {
      actual: along(chebyshev),
      theory: along((n) => chebyshevScale / n),
    });
    claim.forAll(
      "Chebyshev's bound is above the exact probability, for other n and p too",
      holdsForAnyCoin(chebyshev),
    );
    conclusion`Chebyshev's bound is $${chebyshevScale}/n$. Using the variance makes it fall with $n$, if slowly.`;
  });

  page.part("c", "Hoeffding's inequality", () => {
    question`
      Bound it with Hoeffding's inequality: the average of $n$ independent draws from $[0, 1]$ is
      $\varepsilon$ or more from its mean with probability at most $2e^{-2n\varepsilon^2}$.`;
    value("Rate r in Hoeffding's bound 2 exp(−rn)", hoeffdingRate, { headline: true });

    prose`
      Each flip counts as 0 or 1, and a mistake again needs a distance of $\varepsilon = 1/2 - p$:
      $$P(\bar X_n \ge 1/2) \le 2e^{-rn}, \qquad r = 2\,(1/2 - p)^2.$$
      The factor 2 covers straying in both directions. Only too many heads mislead us, so half of
      this bound would do. We keep the 2, since the question states the inequality with it.`;
    claim.equals("Hoeffding's bound is 2 exp(−rn)", {
      actual: along(hoeffding),
      theory: along((n) => 2 * Math.exp(-hoeffdingRate * n)),
    });
    claim.forAll(
      "Even half of Hoeffding's bound is above the exact probability, for other n and p too",
      holdsForAnyCoin((n, chance) => hoeffding(n, chance) / 2),
    );
    conclusion`Hoeffding's bound is $2e^{-${hoeffdingRate}\,n}$. Using that the flips are independent and bounded makes it fall exponentially.`;
  });

  page.part("d", "Which bound is tightest", () => {
    question`Plot the three bounds for $n = 1, \dots, 100$. Which is the tightest, that is, the lowest?`;

    const stretches: { name: string; bound: typeof markov; first: number; last: number }[] = [];
    for (const n of sizes) {
      const [name, bound] = leastBy(Object.entries(bounds), ([, each]) => each(n));
      const latest = stretches.at(-1);
      if (latest?.name === name) latest.last = n;
      else stretches.push({ name, bound, first: n, last: n });
    }
    const answer = value(
      "Tightest bound",
      stretches.map(({ name, first, last }) => `${name} for n = ${first} to ${last}`).join(", "),
      { headline: true },
    );
    const top = Math.min(2, 10 * p);
    figure("bounds", {
      caption: `The three bounds. A bound above 1 says nothing about a probability.${
        outOfSight(top)
      }`,
      alt: "The bounds against n. Markov's is level, and is the lowest at the left edge.",
      x: { label: "Flips n" },
      y: { label: "Bound on the probability", min: 0, max: top },
      layers: boundLines,
    });

    prose`
      At $n = 1$ Markov's bound is the lowest, but it never falls. Chebyshev's falls like $1/n$.
      Setting it below $2p$ and solving for $n$ shows that it passes Markov's once
      $$n > \frac{1 - p}{2\,(1/2 - p)^2}.$$
      An exponential ends up below any multiple of $1/n$, so Hoeffding's bound is the lowest in the
      long run, though that run can be longer than 100 flips. To find where it takes over, we compare
      the three numbers at each $n$.`;

    claim.equals("Along each stretch, the bound that is named is the least of the three", {
      actual: stretches.flatMap(({ bound, first, last }) => along(bound, range(first, last))),
      theory: along((n) => Math.min(markov(n), chebyshev(n), hoeffding(n))),
    });
    claim.equals("Each bound that is named has one unbroken stretch", {
      actual: stretches.length,
      theory: new Set(stretches.map(({ name }) => name)).size,
    });
    claim.inequality("At n = 1, Markov's bound is the lowest", {
      ascending: [markov(1), [chebyshev(1), hoeffding(1)]],
      strict: true,
    });
    const crossing = (1 - p) / (2 * gap ** 2);
    claim.forAll("Chebyshev's bound is below Markov's exactly beyond that crossing", {
      given: sizes.filter((n) => Math.abs(n - crossing) > 1e-9),
      holds: (n) => (chebyshev(n) < markov(n)) === (n > crossing),
    });
    // With t = rn, Hoeffding's bound is 2exp(-t) and Chebyshev's 2p(1 - p)/t.
    const late = Math.ceil(2 * Math.log(1 / (p * (1 - p))) / hoeffdingRate);
    claim.inequality(
      "For large n, Hoeffding's bound is below Chebyshev's, and that below Markov's",
      {
        ascending: [hoeffding, chebyshev, markov].map((bound) =>
          along(bound, [late, 2 * late, 10 * late])
        ),
        strict: true,
      },
    );
    conclusion`Up to $n = 100$ the tightest is ${answer}. For large enough $n$ it is always Hoeffding's.`;
  });

  page.part("e", "The exact probability", () => {
    question`
      Add the exact probability to the plot, and check that all three bounds lie above it. What is it
      at $n = 100$?`;
    const last = value("Exact probability at n = 100", exact(100), { headline: true });

    prose`
      The number of heads is binomial, so we add up the chances of $k$ heads for all $k \ge n/2$:
      $$P(\bar X_n \ge 1/2) = \sum_{k \ge n/2} \binom nk p^k (1 - p)^{n - k}.$$
      On a computer, add these terms directly. One minus the sum of the other terms is the same in
      theory, but rounding leaves it no correct digit once it is below $10^{-16}$.

      The probability zigzags: it rises at each step from an odd $n$ to an even one. Only an even
      number of flips can end in a tie, and a tie counts as a mistake.`;
    const top = Math.min(1, 5 * p);
    figure("linear", {
      caption: `The exact probability lies below every bound.${outOfSight(top)}`,
      alt: "On linear axes, the exact probability is the lowest curve at every n.",
      x: { label: "Flips n" },
      y: { label: "Probability", min: 0, max: top },
      layers: allLines,
    });
    const rows = sizes.map((n) => ({
      n,
      Markov: markov(n),
      Chebyshev: chebyshev(n),
      Hoeffding: hoeffding(n),
      Chernoff: chernoff(n),
      Exact: exact(n),
    }));
    table("bounds", {
      caption: "The bounds and the exact probability. Part (f) derives Chernoff's bound.",
      rows,
    });

    const bestBounds = rows.map((row) => Math.min(row.Markov, row.Chebyshev, row.Hoeffding));
    const slack = value(
      "Tightest bound over the exact probability, at n = 100",
      bestBounds[99] / last,
    );
    claim.inequality("All three bounds are above the exact probability for n = 1 to 100", {
      ascending: [rows.map((row) => row.Exact), bestBounds],
    });
    const termByTerm = (n: number): number =>
      sum(range(0, n).filter((k) => 2 * k >= n).map((k) => binomial(n, p).mass(k)));
    claim.equals("The exact probability is that sum", {
      actual: [last, ...rows.map((row) => row.Exact)],
      theory: [termByTerm(100), ...along(termByTerm)],
    });
    claim.equals("At n = 100, the ratio shown leads from that sum to the least of the formulas", {
      actual: slack * termByTerm(100),
      theory: Math.min(2 * p, chebyshevScale / 100, 2 * Math.exp(-100 * hoeffdingRate)),
    });
    const odd = range(1, 99, { step: 2 });
    claim.inequality("It rises at each step from an odd n to an even one", {
      ascending: [along(exact, odd), along((n) => exact(n + 1), odd)],
      strict: true,
    });
    claim.over({ n: [1, 2, 5, 10] }).probability(
      "Flipping the coin gives the exact probability",
      ({ n }) => {
        const flips = binomial(n, p);
        return {
          measures: "how often at least half of n flips are heads",
          theory: exact(n),
          resolution: 0.01,
          trial: (rng) => 2 * flips.draw(rng) >= n,
        };
      },
    );
    conclusion`All three bounds hold. At $n = 100$ the exact probability is ${last}, and the tightest of them is ${slack} times that.`;
  });

  page.part("f", "Semi-log axes", () => {
    question`
      Plot the same curves with a logarithmic probability axis. For large $n$ the exact probability
      falls like $e^{-cn}$. Find the rate $c$, and compare it with the rate of Hoeffding's bound.`;
    value("Rate c of the exact probability", chernoffRate, { headline: true });
    figure("semi-log", {
      key: true,
      caption:
        "On semi-log axes Hoeffding's and Chernoff's bounds are straight. Chernoff's is the closer to the truth.",
      alt:
        "Hoeffding's bound is a straight line, Chernoff's is a lower one, and the exact probability runs below that.",
      x: { label: "Flips n" },
      y: { label: "Probability", scale: "log" },
      layers: [
        ...allLines,
        plot.line({ label: "Chernoff", dash: "dotted", x: sizes, y: chernoff }),
      ],
    });

    prose`
      On these axes $e^{-cn}$ is a straight line, the steeper the larger $c$ is. We find the true rate
      by trapping the probability from both sides.

      **From above.** Let $H$ be the number of heads, and take any $s > 1$. A mistake means that
      $s^H \ge s^{n/2}$. Each flip multiplies $s^H$ by $s$ or by 1, independently, so
      $\mathbb E\, s^H = (ps + 1 - p)^n$. Markov's inequality gives
      $$P(\bar X_n \ge 1/2) \le \frac{(ps + 1 - p)^n}{s^{n/2}} = \Big(p\sqrt s + \frac{1 - p}{\sqrt s}\Big)^n.$$
      The bracket is least when its two terms are equal, at $s = (1 - p)/p$. The result is called
      Chernoff's bound:
      $$P(\bar X_n \ge 1/2) \le \left(2\sqrt{p(1 - p)}\right)^n = e^{-cn}, \qquad c = -\tfrac12 \ln\big(4p(1 - p)\big).$$

      **From below.** At even $n$, a tie alone has probability $\binom n{n/2} (p(1 - p))^{n/2}$. A
      standard estimate of the middle binomial coefficient is $\binom n{n/2} \ge 2^n/\sqrt{2n}$, so
      this is at least $e^{-cn}/\sqrt{2n}$. A factor $\sqrt{2n}$ grows too slowly to change an
      exponential rate, so no bound can have a larger rate than $c$.`;
    claim.equals("Chernoff's bound is exp(−cn)", {
      actual: along(chernoff),
      theory: along((n) => Math.exp(-chernoffRate * n)),
    });
    const even = range(2, 100, { step: 2 });
    claim.inequality("At even n the exact probability is between exp(−cn)/√(2n) and exp(−cn)", {
      ascending: [
        along((n) => chernoff(n) / Math.sqrt(2 * n), even),
        along(exact, even),
        along(chernoff, even),
      ],
    });
    claim.forAll(
      "Chernoff's bound is above the exact probability, for other n and p too",
      holdsForAnyCoin(chernoff),
    );
    claim.inequality("Hoeffding's rate is at most c", { ascending: [hoeffdingRate, chernoffRate] });
    conclusion`
      The true rate is $c = ${chernoffRate}$ a flip, and Hoeffding's is ${hoeffdingRate}. Hoeffding's
      inequality allows for the spread of a fair coin, which is the widest. So it loses little when $p$
      is near $1/2$, and more as the coin gets more lopsided.`;
  });

  page.part("g", "Log-log axes", () => {
    question`Plot the curves once more, with both axes logarithmic. What does doubling $n$ do to each bound?`;
    const afterDoubling = (bound: (n: number) => number): number[] =>
      along((n) => bound(2 * n) / bound(n));
    value("Doubling n", "keeps Markov's, halves Chebyshev's, multiplies Hoeffding's by exp(−rn)", {
      headline: true,
    });
    figure("log-log", {
      caption: "On log-log axes Chebyshev's bound is a straight line.",
      alt:
        "Markov's bound is level and Chebyshev's falls in a straight line. The exact probability is the lowest curve.",
      x: { label: "Flips n", scale: "log" },
      y: { label: "Probability", scale: "log" },
      layers: allLines,
    });

    prose`
      On a logarithmic axis, equal steps multiply by equal factors. So a curve is straight on these
      axes only if every doubling of $n$ multiplies it by the same factor. For Markov's bound that factor is
      1, and for Chebyshev's it is $1/2$. For Hoeffding's, with the rate $r$ of part (c), it is
      $2e^{-2rn} / 2e^{-rn} = e^{-rn}$. That is near 1 while $n$ is well below $1/r$, and then shrinks
      towards 0.`;
    claim.equals("Doubling n keeps Markov's bound", { actual: afterDoubling(markov), theory: 1 });
    claim.equals("It halves Chebyshev's", { actual: afterDoubling(chebyshev), theory: 0.5 });
    claim.equals("It multiplies Hoeffding's by exp(−rn)", {
      actual: afterDoubling(hoeffding),
      theory: along((n) => Math.exp(-hoeffdingRate * n)),
    });
    conclusion`
      On log-log axes, Markov's and Chebyshev's bounds are straight lines. Hoeffding's gets steeper and steeper, and in
      the long run it falls below any straight line, as does the exact probability beneath it.`;
  });

  page.part("h", "Straight lines and their slopes", () => {
    question`On each of the three plots, which bounds are straight? Explain why, and give the slopes.`;
    const slope = (curve: (n: number) => number, axis: (n: number) => number, n: number): number =>
      Math.log(curve(n + 1) / curve(n)) / (axis(n + 1) - axis(n));
    const linear = (n: number): number => n;
    const level = value("Slope of Markov's bound, on all three plots", 0, { headline: true });
    const power = value("Slope of Chebyshev's bound, on log-log axes", -1, { headline: true });
    const exponential = value("Slope of Hoeffding's bound, on semi-log axes", -hoeffdingRate, {
      headline: true,
    });
    const inDecades = value("Hoeffding's slope, in powers of ten", exponential / Math.LN10);

    prose`
      A semi-log plot shows the logarithm of a bound against $n$, and a log-log plot shows it against
      $\ln n$. So take logarithms of the three formulas, and see which is linear in what:

      - **Markov:** $\ln 2p$, a constant. It is straight on all three plots, with slope 0.
      - **Chebyshev:** $\ln \frac{p(1 - p)}{(1/2 - p)^2} - \ln n$. It is straight on log-log axes, with
        slope $-1$.
      - **Hoeffding:** $\ln 2 - 2(1/2 - p)^2\, n$. It is straight on semi-log axes, with slope
        $-2(1/2 - p)^2$.

      On linear axes only the constant is straight, though a curve that changes little can look so.`;
    claim.equals("Markov's slope is 0", {
      actual: along((n) => slope(markov, linear, n)),
      theory: level,
    });
    claim.equals("Chebyshev's slope on log-log axes is −1", {
      actual: along((n) => slope(chebyshev, Math.log, n)),
      theory: power,
    });
    claim.equals("Hoeffding's slope on semi-log axes is −2(1/2 − p)²", {
      actual: along((n) => slope(hoeffding, linear, n)),
      theory: exponential,
      absolute: 1e-14,
    });
    claim.equals("Each flip multiplies Hoeffding's bound by that power of ten", {
      actual: along((n) => hoeffding(n + 1) / hoeffding(n)),
      theory: 10 ** inDecades,
    });

    prose`
      The exact probability is straight on none of the plots. On semi-log axes, its slope between two
      even sizes tends to $-c$, the rate of part (f), as they grow. Between $n = 50$ and $100$ it is
      still steeper than that, since the probability is $e^{-cn}$ times a factor that itself falls
      slowly, at most like $1/\sqrt n$. Between an even and an odd size, the zigzag tilts it either way.`;
    const measured = value(
      "Slope of the exact probability from n = 50 to 100",
      Math.log(exact(100) / exact(50)) / 50,
    );
    claim.inequality("That slope is steeper than −c, by no more than a factor 1/√n explains", {
      ascending: [-chernoffRate - Math.log(Math.SQRT2) / 50, measured, -chernoffRate],
    });
    conclusion`
      Markov's bound is level on every plot. Chebyshev's has slope ${power} on log-log axes. Hoeffding's
      has slope ${exponential} on semi-log axes, or ${inDecades} if the axis counts powers of ten.`;
  });
});
