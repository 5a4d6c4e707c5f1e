import {
  binomial,
  estimateMean,
  parameter,
  plot,
  type Random,
  range,
  spec,
  sum,
} from "@assay/assay";

export default spec(import.meta, {
  title: "Why the best-looking function is optimistic",
  source: { course: "Tartu MTAT.03.227 (2012), exercise session 3", question: "2" },
  params: {
    bits: parameter.integer(8, { atLeast: 4, atMost: 10, about: "the number of features" }),
  },
}, (page, { bits }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, random, experiment } =
    page;

  const inputs = 2 ** bits, sizes = [100, 200, 400, 800];
  page.setting`
    An example is ${bits} fair bits and a label from one more fair coin. A learner tries ${inputs} functions
    on $n$ examples, and keeps the one with the least training error $R_n$. The optimism of a function is
    $\Delta = R - R_n$, its true risk less its training error.`;

  /** All that matters of a sample: for each input, its count of 0 labels less its count of 1 labels. */
  function drawVotes(rng: Random, n: number): number[] {
    const votes = new Array(inputs).fill(0);
    for (let i = 0; i < n; i++) votes[rng.integer(inputs)] += rng.sign();
    return votes;
  }

  /** Every parity's hits less its misses, by the fast Walsh-Hadamard transform. */
  function parityScores(votes: number[]): number[] {
    const scores = [...votes];
    for (let bit = 1; bit < inputs; bit *= 2) {
      for (let low = 0; low < inputs; low = (low + bit + 1) & ~bit) {
        const without = scores[low], within = scores[low + bit];
        scores[low] = without + within;
        scores[low + bit] = without - within;
      }
    }
    return scores;
  }

  const optimism = (score: number, n: number): number => score / (2 * n);
  const shown = new Map(sizes.map((n) => [n, drawVotes(random(`sample of ${n}`), n)]));
  const trials = new Map(sizes.map((n) => [
    n,
    experiment(`n = ${n}`, (rng) => {
      const votes = drawVotes(rng, n), scores = parityScores(votes);
      return {
        fixed: optimism(scores[1], n),
        winner: optimism(Math.max(...scores), n),
        majority: optimism(votes.reduce((total, vote) => total + Math.abs(vote), 0), n),
      };
    }),
  ]));

  /** The winner's mean optimism if the error counts were independent: E min is the sum of P(min > k). */
  function winnerOptimism(n: number): number {
    const errors = binomial(n, 1 / 2);
    return 1 / 2 -
      sum(range(0, n / 2 + 2 * Math.sqrt(n)).map((k) => errors.survival(k) ** inputs)) / n;
  }

  page.part("a", "Training error, risk and optimism", () => {
    question`Tabulate every function's training error, true risk and optimism for $n = 100$, $200$, $400$ and $800$.`;

    erratum`
      The handout speaks of all 256 functions of 8 bits. There are 256 inputs, and so $2^{256}$ functions.
      We answer twice: for 256 functions, the parities, and for all of them. Its formula for the error also
      counts agreements, where it should count disagreements.`;

    prose`
      **The parities.** Function $j$ adds up, modulo 2, the features picked by the binary digits of $j$. The
      label is independent of the features, so every function has a true risk of exactly $1/2$.`;

    for (const [n, votes] of shown) {
      table(`parities-${n}`, {
        caption: `Every parity on one sample of ${n}.`,
        rows: parityScores(votes).map((score, j) => ({
          "Function": j,
          "Training error": 1 / 2 - optimism(score, n),
          "True risk": 1 / 2,
          "Optimism": optimism(score, n),
        })),
      });
    }
    const votes = shown.get(100)!,
      parity = (word: number): number => word && (word & 1) ^ parity(word >> 1);
    claim.equals("The fast transform scores each parity as a direct count does", {
      actual: parityScores(votes),
      theory: votes.map((_, j) => sum(votes.map((vote, x) => parity(j & x) ? -vote : vote))),
    });

    prose`
      **All functions.** The best one needs no search: at each input it answers with the majority label. An
      input occurs $K \sim \operatorname{Bin}(n, 1/${inputs})$ times, with $B \sim \operatorname{Bin}(K, 1/2)$ labels
      of 1, and the minority are errors. So the expected training error is
      $\frac{${inputs}}{n}\, \mathbb E \min(B, K - B)$.`;

    function majorityOptimism(n: number): number {
      // E min(B, K - B) is K/2 times the chance that 2⌊K/2⌋ flips do not split evenly.
      const minority = (k: number) =>
        k / 2 * (1 - binomial(k - k % 2, 1 / 2).mass(Math.floor(k / 2)));
      const visits = binomial(n, 1 / inputs);
      return 1 / 2 - inputs / n * sum(range(0, n).map((k) => visits.mass(k) * minority(k)));
    }
    table("winners", {
      caption: "The optimism of the chosen function: theory, and the mean over 4,000 samples.",
      rows: sizes.map((n) => {
        const outcomes = trials.get(n)!.take(4000);
        return {
          "n": n,
          "Best parity, theory": winnerOptimism(n),
          "Best parity, simulated": estimateMean(outcomes.map(({ winner }) => winner)),
          "Best of all, theory": majorityOptimism(n),
          "Best of all, simulated": estimateMean(outcomes.map(({ majority }) => majority)),
        };
      }),
    });

    const majority = (n: number) => ({
      theory: majorityOptimism(n),
      resolution: 0.03 / Math.sqrt(n),
      draw: trials.get(n)!.sampler(({ majority }) => majority),
    });
    claim.over({ n: sizes }).mean(
      "The majority vote has that expected optimism",
      ({ n }) => majority(n),
    );
    claim.erratum.mean(
      "A search of all functions is far more optimistic than one of as many as there are inputs",
      {
        ...majority(100),
        printed: { theory: winnerOptimism(100), draw: majority(100).draw },
      },
    );

    const [few, all] = [winnerOptimism(100), majorityOptimism(100)];
    conclusion`
      Nothing can be learnt here, yet at $n = 100$ the best parity looks better than chance by ${few} on
      average, and the best of all functions by ${all}.`;
  });

  page.part("b", "The winner's curse", () => {
    question`
      Plot optimism against training error. Most functions stay within the bounds for a holdout set of that
      size. Why is the chosen one so much more optimistic?`;

    /** The optimism that a fixed function exceeds, either way, less than 5% of the time. */
    const band = (n: number): number => optimism(n - 2 * binomial(n, 1 / 2).quantile(0.025), n);
    const upperTail = (n: number): number =>
      binomial(n, 1 / 2).cdf(Math.round(n / 2 - n * band(n)) - 1);

    for (const [n, votes] of shown) {
      const gains = parityScores(votes).map((score) => optimism(score, n)),
        best = Math.max(...gains);
      figure(`scatter-${n}`, {
        caption: `The parities at n = ${n}. Equal scores overlap.`,
        alt:
          "All points lie on one falling line, most of them between two rules. The winner is at the top left.",
        x: { label: "Training error", min: 0.25, max: 0.75 },
        y: { label: "Optimism", min: -0.25, max: 0.25 },
        layers: [
          plot.points({
            label: "Parities",
            x: gains.map((gain) => 1 / 2 - gain),
            y: gains,
            size: "small",
          }),
          plot.points({
            label: "Chosen",
            x: [1 / 2 - best],
            y: [best],
            size: "large",
            hollow: true,
          }),
          plot.rule({ label: "95% holdout bounds", y: band(n) }),
          plot.rule({ y: -band(n) }),
        ],
      });
    }

    prose`
      The points lie on the line $\Delta = 1/2 - R_n$, so choosing the least training error is choosing the
      **greatest optimism**. For a function fixed in advance, the training set is a fair holdout set:
      $\Delta$ has mean zero and variance $1/(4n)$, and leaves the bounds with chance $2t < 5\%$.`;

    claim.over({ n: sizes }).mean("A fixed function has no optimism on average", ({ n }) => ({
      theory: 0,
      resolution: 0.05 / Math.sqrt(n),
      rivals: { "the winner's optimism": winnerOptimism(n) },
      draw: trials.get(n)!.sampler(({ fixed }) => fixed),
    }));
    claim.over({ n: sizes }).probability(
      "It leaves the bounds as seldom as the binomial law says",
      ({ n }) => {
        const limit = band(n);
        return {
          theory: 2 * upperTail(n),
          resolution: 0.017,
          rivals: { "one tail only": upperTail(n) },
          trial: trials.get(n)!.sampler(({ fixed }) => Math.abs(fixed) > limit),
        };
      },
    );

    prose`
      The winner had $M = ${inputs}$ tries. Any two parities agree on half of the inputs, so their errors are
      independent in pairs, and nearly so as a whole. The winner is then above the bounds with chance about
      $1 - (1 - t)^M$, and its mean optimism is that of the best of $M$ independent binomials. For any $M$
      functions at all, Massart's lemma bounds that mean by $\sqrt{\ln M / 2n}$.`;

    const massart = (n: number): number => Math.sqrt(Math.log(inputs) / (2 * n));
    const escape = (n: number): number => 1 - (1 - upperTail(n)) ** inputs;
    table("bounds", {
      caption: "A fixed function against the chosen one.",
      rows: sizes.map((n) => ({
        "n": n,
        "95% bound": band(n),
        "Fixed: chance outside": 2 * upperTail(n),
        "Chosen: chance outside": escape(n),
        "Chosen: mean optimism": winnerOptimism(n),
        "Massart's bound": massart(n),
      })),
    });
    claim.over({ n: sizes }).mean(
      "The winner is as optimistic as the best of M independent guessers",
      ({ n }) => ({
        theory: winnerOptimism(n),
        tolerance: 0.005 / Math.sqrt(n),
        resolution: 0.02 / Math.sqrt(n),
        rivals: { "Massart's bound": massart(n) },
        draw: trials.get(n)!.sampler(({ winner }) => winner),
      }),
    );
    claim.over({ n: sizes }).probability(
      "It breaks the bounds with chance 1 − (1 − t)ᴹ",
      ({ n }) => {
        const limit = band(n);
        return {
          theory: escape(n),
          tolerance: 0.01,
          resolution: 0.02,
          rivals: { "a fixed function's chance": 2 * upperTail(n) },
          trial: trials.get(n)!.sampler(({ winner }) => winner > limit),
        };
      },
    );
    claim.inequality("Massart's bound holds", {
      ascending: [sizes.map(winnerOptimism), sizes.map(massart)],
    });

    const mean = value("Mean optimism of the best parity at n = 100", winnerOptimism(100), {
      headline: true,
    });
    const chance = escape(100);
    conclusion`
      The holdout bounds hold for one function chosen before seeing the data. The learner picks the luckiest of
      ${inputs} afterwards, and at $n = 100$ that one breaks them with chance ${chance}, averaging an optimism of
      ${mean}. Four times the data only halves it.`;
  });
});
