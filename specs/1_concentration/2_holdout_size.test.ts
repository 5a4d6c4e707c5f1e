import {
  binomial,
  estimateMean,
  hoeffdingSize,
  type HoldoutRule,
  holdoutSize,
  normal,
  parameter,
  plot,
  range,
  spec,
} from "@assay/assay";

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
}, (page, { failure_rate: failureRate }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, random } = page;

  const percent = 100 * failureRate;
  page.setting`
    A classifier with true risk $p$ makes $Y \sim \mathrm{Binomial}(n, p)$ errors on $n$ fresh test
    points, and we report $Y/n$. Its precision $\varepsilon(n)$ is a deviation from $p$ that is reached in at
    most ${percent}% of experiments. We take $p = 1/2$, where the variance is greatest.`;

  /** The handout's recipe: the largest count whose lower tail is at most half the failure rate. */
  function precision(n: number): number {
    const errors = binomial(n, 0.5), justAbove = errors.quantile(failureRate / 2);
    return 0.5 - (justAbove - Number(errors.cdf(justAbove) > failureRate / 2)) / n;
  }

  page.part("a", "Twenty test points", () => {
    question`
      Let $S_{20}$ be the average of 20 fair bits. In 10,000 repeats, how often is
      $|S_{20} - 1/2| \ge \varepsilon$, for $\varepsilon = 1/20, \dots, 10/20$? Find the $\varepsilon$ at which
      this drops below ${percent}%, and compare it with the one from the binomial quantile.`;

    prose`
      A deviation of $k/20$ or more means $|Y - 10| \ge k$, and by symmetry
      $$P(|S_{20} - 1/2| \ge k/20) = 2\,P(Y \le 10 - k).$$
      Compare the whole numbers. In floating point $|12/20 - 1/2|$ comes out below $2/20$, and the
      careless test loses half of that row.`;

    const bits = binomial(20, 0.5), steps = range(1, 10);
    const tail = (k: number): number => 2 * bits.cdf(10 - k);
    const deviations = random("10,000 repeats").sample(
      10_000,
      (rng) => Math.abs(bits.draw(rng) - 10),
    );
    const share = (k: number) =>
      estimateMean(deviations.map((deviation) => 100 * Number(deviation >= k)));
    table("tails", {
      caption: "How often the average of 20 fair bits is at least ε from 1/2.",
      rows: steps.map((k) => ({
        ε: k / 20,
        "Simulated (%)": share(k),
        "Exact (%)": 100 * tail(k),
      })),
    });
    claim.distribution("The simulated count of ones is binomial", {
      cdf: bits.cdf,
      resolution: 0.01,
      draw: bits.draw,
    });

    const empirical = value(
      "ε from the simulation",
      steps.find((k) => share(k).estimate < percent)! / 20,
    );
    const theoretical = value("ε from the binomial law", precision(20), { headline: true });
    const step = Math.round(20 * theoretical);
    claim.inequality("That ε is the smallest whose tail is within the failure rate", {
      ascending: [tail(step), failureRate, tail(step - 1)],
    });

    const quantileStep = 10 - bits.quantile(failureRate / 2), quantileEpsilon = quantileStep / 20;
    const quantileTail = 100 * tail(quantileStep);
    erratum`
      R's \`qbinom\` gives the least count whose lower tail is *at least* the level, not at most. Used as
      the handout says, it gives $\varepsilon = ${quantileEpsilon}$, which is reached in ${quantileTail}% of experiments.
      The handout also asks for the largest such $\varepsilon$ where it means the smallest, and defines the risk
      by agreement with the label, which is the accuracy.`;
    const excess = tail(quantileStep) - failureRate;
    claim.erratum.atMost(
      "The ε one step beyond qbinom's keeps the failure rate; qbinom's own does not",
      {
        bound: failureRate,
        resolution: Math.min(excess, failureRate / 5),
        trial: (rng) => Math.abs(bits.draw(rng) - 10) >= step,
        printed: { trial: (rng) => Math.abs(bits.draw(rng) - 10) >= quantileStep },
        skip: excess < failureRate / 20 &&
          "at this failure rate qbinom's tail is too near to it to tell by simulation",
      },
    );

    conclusion`
      The simulation gives $\varepsilon = ${empirical}$ and the binomial law gives ${theoretical}. Twenty
      test points say almost nothing about a classifier.`;
  });

  page.part("b", "The size for a given precision", () => {
    question`
      Compute $\varepsilon(n)$, and from it the least test set for a precision of 0.1, 0.05, 0.01, 0.005 and
      0.001. What precision is practical?`;

    prose`
      Let $\beta$ be the largest count with $P(Y \le \beta) \le \alpha/2$, where $\alpha = ${failureRate}$. Then
      $\varepsilon(n) = 1/2 - \beta/n$. The standard deviation of $Y/n$ is $1/(2\sqrt n)$, so the normal
      approximation asks for $n = z_{\alpha/2}^2 / (4\varepsilon^2)$. Hoeffding's inequality, which holds at every $p$ and
      $n$, asks for $\ln(2/\alpha)/(2\varepsilon^2)$.

      Since $\beta$ is a whole number, $\varepsilon(n)$ is a saw-tooth: one more test point can make it worse.
      So there are two answers, the first $n$ that works and the $n$ from which all do. They also depend
      on how the edge is counted:

      - **B**, the handout's recipe: $1/2 - \beta/n \le \varepsilon$.
      - **A**, what \`qbinom\` gives: a deviation of *more than* $\varepsilon$ is rare.
      - **C**, the handout's opening definition: a deviation of $\varepsilon$ *or more* is rare.`;

    const rules: Record<string, HoldoutRule> = { B: "whole count", A: "beyond", C: "at least" };
    const z = normal().quantile(1 - failureRate / 2);
    const rows = [10, 20, 100, 200, 1000].map((parts) => {
      const sizes = Object.values(rules).map((rule) =>
        holdoutSize({ precision: 1 / parts, failureRate, rule })
      );
      const hoeffding = hoeffdingSize({ deviation: 1 / parts, failureRate });
      return {
        parts,
        B: sizes[0],
        A: sizes[1],
        C: sizes[2],
        normal: Math.ceil((z * parts / 2) ** 2),
        hoeffding,
      };
    });
    table("sizes", {
      caption: "Test points needed: the first size that works, and the size from which all do.",
      rows: rows.map(({ parts, A, B, C, normal, hoeffding }) => ({
        ε: 1 / parts,
        "B first": B.first,
        "B always": B.always,
        "A first": A.first,
        "A always": A.always,
        "C first": C.first,
        "C always": C.always,
        Normal: normal,
        Hoeffding: hoeffding,
      })),
    });

    /** Each definition, straight from the binomial law and in whole numbers, with ε = 1/parts. */
    function works(rule: "A" | "B" | "C", parts: number, n: number): boolean {
      const edge = n * (parts - 2) / (2 * parts);
      const count = { A: Math.ceil(edge) - 1, B: Math.ceil(edge), C: Math.floor(edge) }[rule];
      return binomial(n, 0.5).cdf(count) <= failureRate / 2;
    }
    claim.forAll("Each size in the table works, and the size before it does not", {
      given: rows.flatMap((row) =>
        (["A", "B", "C"] as const).map((rule) => ({ rule, parts: row.parts, ...row[rule] }))
      ),
      holds: ({ rule, parts, first, always }) =>
        [first, always].every((n) => works(rule, parts, n) && !works(rule, parts, n - 1)),
    });
    const finest = rows.at(-1)!;
    claim.equals("At ε = 0.001 the normal approximation is within 1% of the exact size", {
      actual: finest.normal,
      theory: finest.C.first,
      relative: 0.01,
    });
    claim.equals("Hoeffding's size is 2 ln(2/α) / z² times the normal one", {
      actual: finest.hoeffding / finest.normal,
      theory: 2 * Math.log(2 / failureRate) / z ** 2,
      relative: 1e-5,
    });
    const enough = rows[0].B.first, testErrors = binomial(enough, 0.5);
    claim.atMost("A simulated test set of the size given for ε = 0.1 keeps the failure rate", {
      bound: failureRate,
      resolution: 0.01,
      trial: (rng) => 10 * Math.abs(2 * testErrors.draw(rng) - enough) >= 2 * enough,
    });

    const sizes = [...range(12, 99), ...range(0, 86).map((k) => Math.round(100 * 1.12 ** k))];
    figure("precision", {
      caption:
        "Precision against the size of the test set. Each further digit costs a hundred times the data.",
      alt:
        "The logarithm of the precision falls in a straight line against the logarithm of n, with a saw-tooth at small n.",
      x: { label: "Test points n", scale: "log" },
      y: { label: "log₁₀ ε(n)" },
      layers: [
        plot.points({
          label: "Exact (B)",
          size: "small",
          x: sizes,
          y: (n) => Math.log10(precision(n)),
        }),
        plot.line({
          label: "Normal approximation",
          x: sizes,
          y: (n) => Math.log10(z / 2 / Math.sqrt(n)),
        }),
        plot.line({
          label: "Hoeffding",
          dashed: true,
          x: sizes,
          y: (n) => Math.log10(Math.log(2 / failureRate) / (2 * n)) / 2,
        }),
      ],
    });

    /** The least deviation that 20 test points exceed no more often than the failure rate. */
    function deviationAt(risk: number): number {
      const errors = binomial(20, risk);
      const beyond = (size: number): number =>
        errors.cdf(20 * risk - size - 1e-9) + errors.survival(20 * risk + size + 1e-9);
      return Math.min(
        ...range(0, 20).map((count) => Math.abs(count - 20 * risk)).filter((size) =>
          beyond(size) <= failureRate
        ),
      ) / 20;
    }
    const atHalf = deviationAt(0.5),
      worst = Math.max(...range(1, 20).map((k) => deviationAt(k / 40)));
    erratum`
      The handout takes it as a fact that the deviation is largest at $p = 1/2$. That is true of the variance, and
      so of large $n$, but not exactly. With 20 points the deviation that is rarely exceeded is ${atHalf} at
      $p = 1/2$, and reaches ${worst} over the multiples of $1/40$. The law is also symmetric only at $p = 1/2$.`;
    claim.erratum.equals("With 20 points the worst deviation is not the one at p = 1/2", {
      actual: worst,
      theory: Math.max(...range(21, 39).map((k) => deviationAt(k / 40))),
      printed: { theory: atHalf },
      skip: worst < atHalf + 1e-9 && "at this failure rate no multiple of 1/40 is worse than 1/2",
    });

    const [coarse, practical, fine] = [rows[0], rows[2], finest].map(({ parts, B }) =>
      value(`Test points for ε = ${1 / parts}`, B.first, { headline: true })
    );
    conclusion`
      A precision of 0.1 takes ${coarse} test points, 0.01 takes ${practical}, and 0.001 takes ${fine}.
      Labelled test sets seldom pass ten thousand points, so about one percentage point is the practical limit.`;
  });
});
