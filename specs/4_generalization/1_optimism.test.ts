import {
  binomial,
  estimateMean,
  lazy,
  leastBy,
  parameter,
  plot,
  range,
  spec,
  sum,
} from "@assay/assay";
import {
  bestGuesserOptimism,
  drawVotes,
  type Example,
  majorityOptimism,
  optimismsOf,
  votesOf,
} from "./coin_labels.ts";

export default spec(import.meta, {
  title: "Why the best-looking function is optimistic",
  source: { course: "Tartu MTAT.03.227 (2012), exercise session 3", question: "2" },
  params: {
    bits: parameter.integer(8, { atLeast: 4, atMost: 10, about: "the number of features" }),
  },
}, (page, { bits }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, listing } = page;

  const inputs = 2 ** bits, sizes = [100, 200, 400, 800];
  page.setting`
    An example has ${bits} features $x_1, \dots, x_{${bits}}$ and a label $y$. Each is 0 or 1, by a fair
    coin of its own. A learner tries a family of functions on $n$ examples, and keeps the one with the
    least *training error* $R_n$, the share of those examples that it gets wrong. A function's *true
    risk* $R$ is its chance of erring on a new example, and its *optimism* is $\Delta = R - R_n$.

    The first family is the $M = ${inputs}$ *parities*. Parity $j$, for $j = 0, \dots, M - 1$, adds up
    modulo 2 the features picked by the binary digits of $j$. So parity 5, which is 101 in binary, is
    $x_1 + x_3$ modulo 2. The second family is all functions from ${bits} bits to one bit.`;

  type Rule = (x: number) => number;

  /** Parity j. The binary digits of x are the features. */
  function parity(j: number): Rule {
    return (x) => {
      let total = 0;
      for (let picked = j & x; picked > 0; picked >>= 1) total += picked & 1;
      return total % 2;
    };
  }

  function trainingError(rule: Rule, sample: Example[]): number {
    return sample.filter(({ x, y }) => rule(x) !== y).length / sample.length;
  }

  function bestParity(sample: Example[]): Rule {
    const parities = range(0, inputs - 1).map(parity);
    return leastBy(parities, (rule) => trainingError(rule, sample));
  }

  /** At each input, answer with the label that the sample shows there most often. */
  function majorityVote(sample: Example[]): Rule {
    const lead = new Array(inputs).fill(0);
    for (const { x, y } of sample) lead[x] += y === 1 ? 1 : -1;
    return (x) => lead[x] > 0 ? 1 : 0;
  }

  const rng = page.random("examples");
  const examples = range(1, 800).map(() => ({ x: rng.integer(inputs), y: rng.integer(2) }));
  const first = (n: number): Example[] => examples.slice(0, n);
  const trueRisk = 1 / 2, optimism = (error: number): number => trueRisk - error;
  const bySize = <Value>(make: (n: number) => Value): Record<number, Value> =>
    Object.fromEntries(sizes.map((n) => [n, make(n)]));

  const parityErrors = lazy(() =>
    bySize((n) => range(0, inputs - 1).map((j) => trainingError(parity(j), first(n))))
  );
  const chosenErrors = lazy(() =>
    bySize((n) => ({
      parity: trainingError(bestParity(first(n)), first(n)),
      ofAll: trainingError(majorityVote(first(n)), first(n)),
    }))
  );
  const trials = bySize((n) =>
    page.experiment(`n = ${n}`, (rng) => optimismsOf(drawVotes(rng, n, inputs), n))
  );
  const bestOfParities = bySize((n) => bestGuesserOptimism(n, inputs));
  const bestOfAll = bySize((n) => majorityOptimism(n, inputs));

  page.part("a", "Training error, risk and optimism", () => {
    question`
      Implement the learner. For the first $n = 100$, $200$, $400$ and $800$ of the examples supplied,
      tabulate every parity's training error, true risk and optimism. What is the least training error
      in each family?`;
    page.sheetData("examples", {
      caption: "800 examples.",
      rows: examples.map(({ x, y }) => ({
        ...Object.fromEntries(range(1, bits).map((k) => [`x${k}`, (x >> (k - 1)) & 1])),
        y,
      })),
    });

    erratum`
      The handout speaks of all 256 functions of 8 bits. There are 256 *inputs*, and so $2^{256}$
      functions. We answer twice: for the parities, which are as many as the inputs, and for all
      functions. Its formula for the error also counts agreements, where it should count disagreements.`;

    prose`
      Nothing can be learnt here. The label is a coin flip that ignores the features, so every function
      has a true risk of exactly $1/2$. Yet the chosen function will seem to do better.

      The parities are few enough to try one by one. All functions are far too many, but the best of
      them needs no search. Its answer at one input does not tie its hands at any other, so at each
      input it gives the label seen there most often.`;
    listing({ parity, trainingError, bestParity, majorityVote }, {
      caption: "The learner, for each family.",
    });

    const chosen = chosenErrors();
    const leastOfParities = value("Least training error of a parity, n = 100", chosen[100].parity, {
      headline: true,
    });
    const leastOfAll = value("Least training error of any function, n = 100", chosen[100].ofAll, {
      headline: true,
    });
    table("chosen", {
      caption: "The chosen function of each family, on the examples supplied.",
      rows: sizes.map((n) => ({
        "n": n,
        "Best parity: training error": chosen[n].parity,
        "Best parity: optimism": optimism(chosen[n].parity),
        "Best of all: training error": chosen[n].ofAll,
        "Best of all: optimism": optimism(chosen[n].ofAll),
      })),
    });
    for (const n of sizes) {
      table(`parities-${n}`, {
        caption: `Every parity on the first ${n} examples.`,
        rows: parityErrors()[n].map((error, j) => ({
          "Parity": j,
          "Training error": error,
          "True risk": trueRisk,
          "Optimism": optimism(error),
        })),
      });
    }

    prose`
      Was this sample a fluke? To try thousands, we score all parities at once by a shortcut, the
      Walsh-Hadamard transform. It must first agree with the plain code above.`;
    claim.over({ n: sizes }).equals("The shortcut finds the optimisms in these tables", ({ n }) => {
      const { fixed, winner, majority } = optimismsOf(votesOf(first(n), inputs), n);
      const errors = parityErrors()[n];
      return {
        actual: [errors[1], Math.min(...errors), chosen[n].parity, chosen[n].ofAll].map(optimism),
        theory: [fixed, winner, winner, majority],
        absolute: 1e-12,
      };
    });

    prose`
      The mean over samples can also be worked out. Take the best of all functions. One input occurs
      $K \sim \operatorname{Bin}(n, 1/M)$ times, and $B \sim \operatorname{Bin}(K, 1/2)$ of those carry
      the label 1. The vote gets the minority wrong, which is $\min(B, K - B)$ examples. There are $M$
      inputs, so
      $$\mathbb E\,\Delta = \frac12 - \frac Mn\, \mathbb E \min(B, K - B).$$
      The theory for the best parity is an approximation, which part (b) derives and tests.`;

    table("winners", {
      caption: "The mean optimism of the chosen function: in theory, and over 4,000 new samples.",
      digits: 4,
      rows: sizes.map((n) => {
        const outcomes = trials[n].take(4000);
        return {
          "n": n,
          "Best parity, theory": bestOfParities[n],
          "Best parity, simulated": estimateMean(outcomes.map(({ winner }) => winner)),
          "Best of all, theory": bestOfAll[n],
          "Best of all, simulated": estimateMean(outcomes.map(({ majority }) => majority)),
        };
      }),
    });

    const majority = (n: number) => ({
      measures: "the optimism of the majority vote on a new sample",
      theory: bestOfAll[n],
      resolution: 0.03 / Math.sqrt(n),
      range: [0, 1 / 2] as const,
      draw: trials[n].sampler(({ majority }) => majority),
    });
    claim.over({ n: sizes }).mean(
      "The best of all functions has that mean optimism",
      ({ n }) => majority(n),
    );
    prose`
      If there were only $M$ functions, as the handout has it, we would expect the best parity's figure.`;
    claim.erratum.mean("The best of all functions is more optimistic than the best of M", {
      ...majority(100),
      printed: { theory: bestOfParities[100], draw: majority(100).draw },
    });

    const [few, all] = [bestOfParities[100], bestOfAll[100]];
    conclusion`
      Every function has a true risk of $1/2$. Yet on the first 100 examples the best parity has a
      training error of ${leastOfParities}, and the best of all functions ${leastOfAll}. Over many samples
      of 100, their optimism averages about ${few} and ${all}.`;
  });

  page.part("b", "The winner's curse", () => {
    question`
      Plot optimism against training error: for the parities, and for 1,000 random functions with the best
      of all functions. Mark the bounds $\pm\varepsilon$ within
      which the optimism of a function fixed in advance stays with probability at least 95%. Most
      functions keep to them. Why is the chosen one so much more optimistic? What is the best parity's mean
      optimism at $n = 100$?`;

    prose`
      Because it is chosen for its optimism. Every function has $\Delta = 1/2 - R_n$, so to pick the least
      training error is to pick the **greatest optimism**.

      **The bounds.** Fix one function before seeing the data. It gets each example wrong by a fair
      coin, so its number of errors is $W \sim \operatorname{Bin}(n, 1/2)$, and $\Delta = 1/2 - W/n$ has
      mean zero. Let $k$ be the least count with $P(W \le k) \ge 2.5\%$, and put
      $$\varepsilon = \frac12 - \frac kn, \qquad t = P(W < k).$$
      Then $\Delta$ is above $\varepsilon$ exactly when $W < k$, which has chance $t < 2.5\%$. By symmetry
      it is below $-\varepsilon$ as often. So it leaves the bounds with chance $2t < 5\%$.`;

    const fixedLaw = bySize((n) => {
      const errors = binomial(n, 1 / 2), k = errors.quantile(0.025), t = errors.cdf(k - 1);
      return { bound: (n - 2 * k) / (2 * n), t, outside: 2 * t };
    });

    /** Optimism against training error, with the bounds and the chosen function. */
    function scatter(n: number, label: string, errors: number[], least: number) {
      const { bound } = fixedLaw[n], reach = 1.3 * Math.max(bound, optimism(least));
      return {
        alt: "The points lie on one falling line. The chosen function is at its top left end.",
        x: { label: "Training error", min: trueRisk - reach },
        y: { label: "Optimism", max: reach },
        layers: [
          plot.points({ label, x: errors, y: optimism, merge: true, hollow: true }),
          plot.points({ x: [least], y: optimism, shape: "diamond", size: "large" }),
          plot.text({ x: least, y: optimism(least), text: "Chosen", side: "above" }),
          plot.rule({ label: "95% bounds for a fixed function", y: bound }),
          plot.rule({ y: -bound }),
        ],
      };
    }
    for (const n of sizes) {
      figure(`scatter-${n}`, {
        caption:
          `The ${inputs} parities at n = ${n}. The chosen one is the most optimistic of them all.`,
        ...scatter(n, "Parities", parityErrors()[n], chosenErrors()[n].parity),
      });
    }

    prose`
      All functions are too many to plot, so we draw 1,000 of them at random, and add the best of all.
      The more functions there are to choose from, the luckier the winner can be.`;
    const picks = page.random("functions");
    const truthTables = range(1, 1000).map(() => picks.sample(inputs, (rng) => rng.integer(2)));
    for (const n of [100, 800]) {
      const sample = first(n);
      const errors = truthTables.map((answers) => trainingError((x) => answers[x], sample));
      figure(`all-functions-${n}`, {
        caption: `1,000 functions picked at random, and the best of all functions, at n = ${n}.`,
        ...scatter(n, "Random functions", errors, chosenErrors()[n].ofAll),
      });
    }

    prose`
      **The winner had $M$ tries.** Any two parities agree on half of the inputs, so their errors are
      independent in pairs. Suppose that all $M$ were independent. The winner stays at or below
      $\varepsilon$ only if every one does, so
      $$P(\text{winner's } \Delta > \varepsilon) \approx 1 - (1 - t)^M.$$
      Likewise it makes more than $i$ errors only if every one does. A count's mean is the sum of such
      tail chances, so the winner has
      $$\mathbb E\,\Delta \approx \frac12 - \frac1n \sum_{i=0}^{n} P(W > i)^M.$$
      The claims below test both approximations. For comparison, a known result called Massart's lemma
      caps this mean at $\sqrt{\ln(M) / (2n)}$ for any $M$ functions, independent or not.`;

    const massart = bySize((n) => Math.sqrt(Math.log(inputs) / (2 * n)));
    const escape = bySize((n) => 1 - (1 - fixedLaw[n].t) ** inputs);
    const mean = value(
      "Approximate mean optimism of the best parity, n = 100",
      bestOfParities[100],
      {
        headline: true,
        digits: 3,
      },
    );
    table("bounds", {
      caption:
        "A function fixed in advance, against the best parity. The winner's two columns are the approximations above.",
      digits: 3,
      rows: sizes.map((n) => ({
        "n": n,
        "Bound ε": fixedLaw[n].bound,
        "Fixed: chance outside ±ε": fixedLaw[n].outside,
        "Winner: chance above ε": escape[n],
        "Winner: mean optimism": bestOfParities[n],
        "Massart's cap": massart[n],
      })),
    });

    claim.forAll("The bounds are the narrowest that a fixed function leaves under 5% of the time", {
      given: sizes,
      holds(n) {
        const { bound, outside } = fixedLaw[n], { mass } = binomial(n, 1 / 2);
        const beyond = (limit: number): number =>
          sum(range(0, n).filter((errors) => Math.abs(optimism(errors / n)) > limit).map(mass));
        const atBound = beyond(bound + 1e-9);
        return Math.abs(atBound - outside) < 1e-9 && atBound < 0.05 && beyond(bound - 1e-9) >= 0.05;
      },
    });
    claim.over({ n: sizes }).mean("A fixed function has no optimism on average", ({ n }) => ({
      measures: "the optimism of parity 1 on a new sample",
      theory: 0,
      resolution: 0.05 / Math.sqrt(n),
      rivals: { "the winner's optimism": bestOfParities[n] },
      range: [-1 / 2, 1 / 2],
      draw: trials[n].sampler(({ fixed }) => fixed),
    }));
    claim.over({ n: sizes }).probability("It leaves the bounds with chance 2t", ({ n }) => ({
      measures: "whether parity 1 is outside the bounds on a new sample",
      theory: fixedLaw[n].outside,
      resolution: 0.017,
      rivals: { "one tail only": fixedLaw[n].t },
      trial: trials[n].sampler(({ fixed }) => Math.abs(fixed) > fixedLaw[n].bound),
    }));
    claim.over({ n: sizes }).probability(
      "The best parity is above the bounds with chance 1 − (1 − t)ᴹ, to within 0.03",
      ({ n }) => ({
        measures: "whether the best parity is above the bounds on a new sample",
        theory: escape[n],
        tolerance: 0.01,
        resolution: 0.02,
        rivals: { "a fixed function's chance": fixedLaw[n].t },
        trial: trials[n].sampler(({ winner }) => winner > fixedLaw[n].bound),
      }),
    );
    claim.over({ n: sizes }).mean(
      "Its mean optimism is that of the best of M independent guessers, to within 0.025/√n",
      ({ n }) => ({
        measures: "the optimism of the best parity on a new sample",
        theory: bestOfParities[n],
        tolerance: 0.005 / Math.sqrt(n),
        resolution: 0.02 / Math.sqrt(n),
        rivals: { "Massart's cap": massart[n] },
        range: [-1 / 2, 1 / 2],
        draw: trials[n].sampler(({ winner }) => winner),
      }),
    );
    claim.inequality("That mean lies between 70% of Massart's cap and the cap", {
      ascending: [0.7, sizes.map((n) => bestOfParities[n] / massart[n]), 1],
    });
    claim.equals("Four times the data halves it, to within 1%", {
      actual: [bestOfParities[400] / mean, bestOfParities[800] / bestOfParities[200]],
      theory: 1 / 2,
      relative: 0.01,
    });

    const { t } = fixedLaw[100], chance = escape[100];
    conclusion`
      The bounds hold for one function, fixed before the data is seen. The learner picks the luckiest of
      ${inputs} afterwards. At $n = 100$ a fixed function is above the bounds with chance ${t}, and the best
      parity with chance about ${chance}. Its optimism averages about ${mean}, and four times the data only
      halves that.`;
  });
});
