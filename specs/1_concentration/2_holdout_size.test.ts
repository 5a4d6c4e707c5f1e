import {
  binomial,
  estimateMean,
  hoeffdingSize,
  type HoldoutRule,
  holdoutSize,
  normal,
  parameter,
  plot,
  type Random,
  range,
  spec,
  sum,
} from "@assay/assay";

/** The precision ε(n) of a test set of n points, when the true risk is 1/2. */
function precision(n: number, alpha: number): number {
  const errors = binomial(n, 1 / 2);
  // The quantile is the least count whose lower tail is at least alpha / 2.
  let beta = errors.quantile(alpha / 2);
  if (errors.cdf(beta) > alpha / 2) beta -= 1;
  return (n - 2 * beta) / (2 * n);
}

/** The first size whose precision is epsilon or better. */
function firstSize(epsilon: number, alpha: number): number {
  let n = 1;
  while (precision(n, alpha) > epsilon) n += 1;
  return n;
}

export default spec(import.meta, {
  title: "How large a test set must be",
  source: { course: "Tartu MTAT.03.227 (2012), exercise session 3", question: "1" },
  params: {
    failure_rate: parameter.number(0.05, {
      atLeast: 0.001,
      atMost: 0.2,
      about: "how often the estimate may miss",
    }),
  },
}, (page, { failure_rate: alpha }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, listing, random } =
    page;

  const percent = 100 * alpha, confidence = 1 - alpha;
  page.setting`
    A classifier's *risk* $p$ is its chance of an error on a new example. On $n$ fresh test points it
    makes $Y \sim \mathrm{Binomial}(n, p)$ errors, and we report $Y/n$, which misses $p$ by
    $|Y/n - p|$. Among the values that this miss can take, the *precision* $\varepsilon(n)$ is the
    smallest that is reached or passed with probability at most $\alpha = ${alpha}$. Take $p = 1/2$,
    where the variance of $Y$ is greatest.`;

  page.part("a", "Twenty test points", () => {
    question`
      Let $S_{20}$ be the average of 20 fair bits. In 10,000 repeats, how often is
      $|S_{20} - 1/2| \ge \varepsilon$, for $\varepsilon = 1/20, \dots, 10/20$? Find the smallest
      $\varepsilon$ at which this is below ${percent}%, and compare it with $\varepsilon(20)$ from the
      binomial law.`;

    const bits = binomial(20, 1 / 2), steps = range(1, 10);
    const tail = (k: number): number => 2 * bits.cdf(10 - k);
    const drawMiss = (rng: Random): number =>
      Math.abs(sum(rng.sample(20, () => Number(rng.bernoulli()))) - 10);
    const misses = random("10,000 repeats").sample(10_000, drawMiss);
    const rows = steps.map((k) => ({
      "ε": k / 20,
      "Simulated (%)": estimateMean(misses.map((miss) => miss >= k ? 100 : 0)),
      "Exact (%)": 100 * tail(k),
    }));
    const theoretical = value("ε from the binomial law", precision(20, alpha), { headline: true });
    const empirical = value(
      "ε from the simulation",
      rows.find((row) => row["Simulated (%)"].estimate < percent)!.ε,
    );

    prose`
      The bits stand for the errors on 20 test points, so $S_{20} = Y/20$. A miss of $k/20$ or more
      means that $Y \le 10 - k$ or $Y \ge 10 + k$. At $p = 1/2$ these two tails are equally likely:
      $$P(|S_{20} - 1/2| \ge k/20) = 2\,P(Y \le 10 - k).$$
      So we want the largest count $\beta$ with $P(Y \le \beta) \le \alpha/2$, and then
      $\varepsilon = 1/2 - \beta/20$.

      In the simulation, compare the whole numbers $|Y - 10|$ and $k$. A computer finds
      $|12/20 - 1/2|$ to be a hair below $2/20$, so comparing fractions would lose such cases.`;
    table("tails", {
      caption:
        "How often the average of 20 fair bits is ε or more from 1/2. A simulated 0 means that it never happened in 10,000 repeats.",
      rows,
    });
    const counts = range(0, 20), step = Math.round(20 * theoretical);
    const bars = (label: string, shape: "circle" | "square", keep: (count: number) => boolean) => {
      const x = counts.filter(keep), y = x.map((count) => bits.mass(count));
      return plot.points({ label, shape, x, y, errorBars: { low: () => 0, high: y } });
    };
    figure("two-tails", {
      caption:
        `The law of Y. The counts that miss by ${theoretical} or more have a total chance of at most ${alpha}.`,
      alt: "A bell of spikes centred on 10 errors, whose two outer tails are marked with squares.",
      x: { label: "Errors Y among 20 test points" },
      y: { label: "Probability", min: 0 },
      layers: [
        bars("A smaller miss", "circle", (count) => Math.abs(count - 10) < step),
        bars("A miss of ε(20) or more", "square", (count) => Math.abs(count - 10) >= step),
      ],
    });

    claim.equals("The exact column adds up the chances of all counts that miss by ε or more", {
      actual: rows.map((row) => row["Exact (%)"] / 100),
      theory: rows.map(({ ε }) =>
        sum(counts.filter((y) => Math.abs(y / 20 - 1 / 2) > ε - 1e-9).map((y) => bits.mass(y)))
      ),
    });
    claim.distribution("The miss of 20 simulated bits has those tails", {
      measures: "how far the count of errors is from 10",
      cdf: (k) => k < 0 ? 0 : 1 - tail(Math.floor(k) + 1),
      resolution: 0.01,
      draw: (rng) => Math.abs(bits.draw(rng) - 10),
    });
    // By the DKW inequality, 10,000 repeats stray further less than once in a million runs.
    claim.equals("The simulated column is within 2.7 percentage points of the exact one", {
      actual: rows.map((row) => row["Simulated (%)"].estimate),
      theory: rows.map((row) => row["Exact (%)"]),
      absolute: 2.7,
    });
    claim.inequality("ε(20) is reached with chance at most α, and one step less is not that rare", {
      ascending: [tail(step), 1 - confidence, tail(step - 1)],
    });
    claim.equals("The simulation's ε is at most one step of 1/20 from it", {
      actual: empirical,
      theory: step / 20,
      absolute: 1 / 20,
    });

    const quantileStep = 10 - bits.quantile(alpha / 2);
    const quantileEpsilon = quantileStep / 20, quantileTail = 100 * tail(quantileStep);
    erratum`
      The handout says to find $\beta$ with R's quantile function \`qbinom\`. But that gives the least
      count whose lower tail is *at least* $\alpha/2$, which is one too many unless the tail is exactly
      $\alpha/2$. Here it leads to $\varepsilon = ${quantileEpsilon}$, which is reached in
      ${quantileTail}% of experiments. The handout also asks for the largest such $\varepsilon$ where it
      means the smallest, and defines the risk by agreement with the label, which is the accuracy.`;
    const quantileIsRight = bits.cdf(10 - quantileStep) <= alpha / 2 * (1 + 1e-8);
    claim.erratum.inequality("ε(20) keeps the failure rate, and the ε from qbinom does not", {
      ascending: [100 * tail(step), percent],
      printed: { ascending: [quantileTail, percent] },
      skip: quantileIsRight && "α/2 is itself a lower tail of Y, so qbinom happens to be right",
    });
    claim.equals("The ε from qbinom is one step smaller", {
      actual: [quantileEpsilon, quantileTail],
      theory: [rows[step - 2].ε, rows[step - 2]["Exact (%)"]],
      skip: quantileIsRight && "α/2 is itself a lower tail of Y, so qbinom happens to be right",
    });

    conclusion`
      The binomial law gives $\varepsilon(20) = ${theoretical}$, and the simulation gives ${empirical}.
      With twenty test points, the miss is less than ${theoretical} with probability at least ${confidence}.`;
  });

  page.part("b", "The size for a given precision", () => {
    question`
      Implement $\varepsilon(n)$, and plot $\log_{10} \varepsilon(n)$ against $n$. Find the least test
      set for a precision of 0.1, 0.05, 0.01, 0.005 and 0.001. What precision is practical, if you can
      afford 10,000 test points?`;

    const targets = [0.1, 0.05, 0.01, 0.005, 0.001], z = normal().quantile(1 - alpha / 2);
    const sizeFor = (epsilon: number, rule: HoldoutRule) =>
      holdoutSize({ precision: epsilon, failureRate: alpha, rule });
    const rows = targets.map((ε) => {
      const { first, always } = sizeFor(ε, "whole count");
      return {
        "ε": ε,
        "First": first,
        "Always": always,
        "Normal": Math.ceil((z / (2 * ε)) ** 2),
        "Hoeffding": hoeffdingSize({ deviation: ε, failureRate: alpha }),
      };
    });
    const [coarse, , medium, , fine] = rows.map(({ ε, First }) =>
      value(`Test points for ε = ${ε}`, First, { headline: true })
    );
    const practical = value("Precision of 10,000 test points", precision(10_000, alpha), {
      headline: true,
    });

    prose`
      The recipe of part (a) works for any $n$ with $P(Y = 0) \le \alpha/2$. Let $\beta$ be the largest
      count with $P(Y \le \beta) \le \alpha/2$. Then $\varepsilon(n) = 1/2 - \beta/n$.`;
    listing({ precision }, { caption: "The precision of a test set." });

    prose`
      Since $\beta$ is a whole number, $\varepsilon(n)$ is a saw-tooth: it rises for as long as a positive $\beta$
      stays the same, and drops when $\beta$ steps up. One more test point can therefore make the
      precision worse, and a search by halving could miss the least size. We try every size in turn.`;
    listing({ firstSize }, { caption: "The least size for a given precision." });

    const nearby = range(coarse - 30, coarse + 40);
    figure("saw-tooth", {
      caption: `Close up, ε(n) is a saw-tooth. It first reaches 0.1 at n = ${coarse}.`,
      alt: "A jagged curve drifts down across a level line at 0.1.",
      x: { label: "Test points n" },
      y: { label: "Precision ε(n)" },
      layers: [
        plot.line({ label: "ε(n)", x: nearby, y: (n) => precision(n, alpha) }),
        plot.rule({ label: "Target", y: 0.1 }),
        plot.points({
          label: "First size that works",
          size: "large",
          x: [coarse],
          y: (n) => precision(n, alpha),
        }),
      ],
    });

    prose`
      So the table gives two sizes: the *first* that works, and the one from which they *always* do.
      It comes from a faster version of the same search. Two formulas stand beside them:

      - **Normal.** $Y/n$ is nearly normal, with standard deviation $1/(2\sqrt n)$. Let $z$ be the
        number that a standard normal variable exceeds with probability $\alpha/2$. Then
        $\varepsilon \approx z/(2\sqrt n)$, so $n \approx z^2/(4\varepsilon^2)$.
      - **Hoeffding.** At any $p$, a miss of $\varepsilon$ or more has probability at most
        $2e^{-2n\varepsilon^2}$. Setting that to $\alpha$ gives $n = \ln(2/\alpha)/(2\varepsilon^2)$.`;
    table("sizes", { caption: "Test points needed for each precision.", rows });

    const sizes = [...range(12, 99), ...range(0, 86).map((k) => Math.round(100 * 1.12 ** k))];
    figure("precision", {
      caption:
        "From afar, ε(n) falls like 1/√n. Each further digit of precision costs about a hundred times the data.",
      alt:
        "The logarithm of the precision falls in a straight line against the logarithm of n, with a saw-tooth at small n.",
      x: { label: "Test points n", scale: "log" },
      y: { label: "log₁₀ ε(n)" },
      layers: [
        plot.points({
          label: "Exact",
          size: "small",
          x: sizes,
          y: (n) => Math.log10(precision(n, alpha)),
        }),
        plot.line({ label: "Normal", x: sizes, y: (n) => Math.log10(z / (2 * Math.sqrt(n))) }),
        plot.line({
          label: "Hoeffding",
          dashed: true,
          x: sizes,
          y: (n) => Math.log10(Math.sqrt(Math.log(2 / alpha) / (2 * n))),
        }),
      ],
    });

    claim.equals("For ε = 0.1 and 0.05, the code above finds the table's first sizes", {
      actual: [firstSize(0.1, alpha), firstSize(0.05, alpha)],
      theory: [coarse, rows[1].First],
    });
    /** Whether these are the first size that works and the last edge, over a whole tooth each way. */
    function areEdges(
      epsilon: number,
      { first, always }: { first: number; always: number },
      works: (n: number) => boolean,
    ): boolean {
      const tooth = Math.round(2 / epsilon);
      return works(first) && !range(Math.max(1, first - tooth), first - 1).some(works) &&
        !works(always - 1) && range(always, always + tooth).every(works);
    }
    /** Whether the two tails of Y, from this count outwards, have a total chance of at most α. */
    const isRare = (count: number, n: number): boolean => 2 * binomial(n, 0.5).cdf(count) <= alpha;
    /** The count that misses by exactly ε, in arithmetic that keeps a whole count whole. */
    const edge = (epsilon: number, n: number): number => n / 2 - n / Math.round(1 / epsilon);
    claim.forAll(
      "“First” works and the 2/ε sizes before it fail; “Always” starts a run of 2/ε that work",
      {
        given: rows,
        holds: ({ ε, First, Always }) =>
          areEdges(ε, { first: First, always: Always }, (n) => isRare(Math.ceil(edge(ε, n)), n)),
      },
    );
    claim.forAll("“Normal” and “Hoeffding” are the least sizes at which those formulas reach α", {
      given: rows,
      holds({ ε, Normal, Hoeffding }) {
        const byNormal = (n: number): number => 2 * normal(0, 0.5 / Math.sqrt(n)).cdf(-ε);
        const byHoeffding = (n: number): number => 2 * Math.exp(-2 * n * ε * ε);
        return byNormal(Normal) <= alpha && byNormal(Normal - 1) > alpha &&
          byHoeffding(Hoeffding) <= alpha && byHoeffding(Hoeffding - 1) > alpha;
      },
    });
    claim.equals("From ε = 0.01 to 0.001 the size grows a hundredfold, to within 5%", {
      actual: fine / medium,
      theory: 100,
      relative: 0.05,
    });
    claim.equals("With 10,000 points the precision is z/200, to within two counts in 10,000", {
      actual: practical,
      theory: z / 200,
      absolute: 2 / 10_000,
    });
    const testErrors = binomial(coarse, 0.5);
    claim.atMost("A simulated test set of the first size for ε = 0.1 keeps the failure rate", {
      measures: "how often the test error misses 1/2 by 0.1 or more",
      bound: alpha,
      resolution: Math.min(0.01, alpha / 2),
      trial: (rng) => 10 * Math.abs(2 * testErrors.draw(rng) - coarse) >= 2 * coarse,
    });

    prose`
      **Other readings.** We asked that $\varepsilon(n)$ be at most the target $\varepsilon$. One could
      instead ask directly that a miss of *at least* $\varepsilon$ has probability at most $\alpha$, or
      that a miss of *more than* $\varepsilon$ has. The last is what \`qbinom\` gives. Both ask
      less, so if your sizes are smaller than ours, look for them here.`;
    const others = targets.map((ε) => ({
      ε,
      atLeast: sizeFor(ε, "at least"),
      beyond: sizeFor(ε, "beyond"),
    }));
    table("other-readings", {
      caption: "Test points needed under the two other readings.",
      rows: others.map(({ ε, atLeast, beyond }) => ({
        "ε": ε,
        "At least: first": atLeast.first,
        "At least: always": atLeast.always,
        "More than: first": beyond.first,
        "More than: always": beyond.always,
      })),
    });
    claim.forAll("These sizes pass the same test, each under its own reading", {
      given: others,
      holds: ({ ε, atLeast, beyond }) =>
        areEdges(ε, atLeast, (n) => isRare(Math.floor(edge(ε, n)), n)) &&
        areEdges(ε, beyond, (n) => isRare(Math.ceil(edge(ε, n)) - 1, n)),
    });

    /** ε(20) at any risk, straight from its definition, with the handout's failure rate. */
    function precisionAt(risk: number): number {
      const counts = range(0, 20), miss = (count: number): number => Math.abs(count / 20 - risk);
      const chanceOfReaching = (size: number): number =>
        sum(counts.filter((y) => miss(y) > size - 1e-9).map((y) => binomial(20, risk).mass(y)));
      return Math.min(...counts.map(miss).filter((size) => chanceOfReaching(size) <= 0.05));
    }
    const atHalf = precision(20, 0.05), offCentre = precisionAt(0.475);
    erratum`
      The handout takes it as a fact that $\varepsilon(n)$ is largest at $p = 1/2$. The variance is, but
      the saw-tooth can outweigh a small change in it. At the handout's own $\alpha = 0.05$,
      $\varepsilon(20)$ is ${atHalf} at $p = 1/2$ and ${offCentre} at $p = 0.475$. The handout also
      calls the binomial law symmetric, which it is only at $p = 1/2$.`;
    claim.erratum.equals("At α = 0.05, ε(20) is half a count larger at p = 0.475 than at 1/2", {
      actual: offCentre,
      theory: atHalf + 0.5 / 20,
      printed: { actual: precisionAt(1 / 2) },
    });

    conclusion`
      A precision of 0.1 takes ${coarse} test points, 0.01 takes ${medium}, and 0.001 takes ${fine}. With
      10,000 test points the precision is ${practical}. So something like one percentage point is
      practical, and a tenth of one takes hundreds of thousands of labelled examples or more.`;
  });
});
