import { binomial, hoeffdingBound, mean, parameter, plot, range, spec } from "@assay/assay";

export default spec(import.meta, {
  title: "Nice problems and no free lunch",
  source: {
    course: "Helsinki University of Technology T-61.5040 (2007), exercises 2",
    question: "2",
  },
  params: {
    inputs: parameter.integer(10, {
      atLeast: 2,
      atMost: 1000,
      about: "how many input points there are",
    }),
  },
}, (page, { inputs }) => {
  const { question, prose, conclusion, claim, value, table, figure } = page;

  page.setting`
    Take $n$ distinct inputs $x_1 < \dots < x_n$. A classification *problem* gives each of them a label,
    0 or 1, so there are $2^n$ problems. Call one *nice* if the label changes exactly once along the line.`;

  type Problem = readonly number[];
  const isNice = (labels: Problem): boolean =>
    labels.filter((label, i) => i > 0 && label !== labels[i - 1]).length === 1;
  const allProblems = (n: number): Problem[] =>
    n === 0 ? [[]] : allProblems(n - 1).flatMap((labels) => [[...labels, 0], [...labels, 1]]);
  const niceProblems = (n: number): Problem[] =>
    [0, 1].flatMap((start) =>
      range(1, n - 1).map((gap) => range(1, n).map((i) => i <= gap ? start : 1 - start))
    );

  const niceCount = (n: number): number => 2 * (n - 1);
  const niceShare = (n: number): number => niceCount(n) / 2 ** n;
  const listable = range(2, 12);

  page.part("i", "Counting the nice problems", () => {
    question`How many problems are nice? Give the number for $n = ${inputs}$ as well.`;

    prose`
      There are $2(n - 1)$. A nice problem is fixed by two free choices: which of the $n - 1$ gaps between
      neighbours holds the change, and which of the two labels comes first. Different choices give
      different problems. The two problems whose labels are all the same have no change, and do not count.`;

    const shown = niceProblems(5).flatMap((labels, row) =>
      labels.map((label, i) => ({ label, input: i + 1, problem: row + 1 }))
    );
    const marks = (label: number) => {
      const marked = shown.filter((mark) => mark.label === label);
      return { x: marked.map(({ input }) => input), y: marked.map(({ problem }) => problem) };
    };
    figure("nice-problems", {
      caption: "The 8 nice problems on 5 inputs, one to a row: 4 gaps, times 2 first labels.",
      alt:
        "Eight rows of five marks. In each row the marks change once, from one kind to the other.",
      x: { label: "Input", min: 0.5, max: 5.5, ticks: range(1, 5) },
      y: { label: "Problem", min: 0.5, max: 8.5, ticks: range(1, 8) },
      layers: [
        plot.points({ label: "Label 0", size: "large", hollow: true, ...marks(0) }),
        plot.points({ label: "Label 1", size: "large", shape: "square", ...marks(1) }),
      ],
    });

    const count = value(`Nice problems on ${inputs} points`, niceCount(inputs), { headline: true });
    claim.equals("Listing all problems on up to 12 points finds 2(n − 1) nice ones", {
      actual: listable.map((n) => allProblems(n).filter(isNice).length),
      theory: listable.map(niceCount),
    });
    claim.equals(`On ${inputs} points, the two choices build that many different nice problems`, {
      actual: new Set(niceProblems(inputs).filter(isNice).map(String)).size,
      theory: count,
    });

    conclusion`There are $2(n - 1)$ nice problems, which is ${count} for $n = ${inputs}$.`;
  });

  page.part("ii", "What the bound allows", () => {
    question`
      A classifier's *error rate* on a problem is the share of the $n$ inputs that it labels wrongly. On a
      problem picked at random from all $2^n$, the error rates of two fixed classifiers differ by
      $\varepsilon$ or more with probability below $2e^{-n\varepsilon^2/2}$. What share of all problems is
      nice? How large a lead $\varepsilon$ on all of them does the bound allow? Evaluate both at
      $n = ${inputs}$, and find the $n$ from which the bound forbids no lead on the nice problems.`;

    prose`
      Nice problems are so rare that the bound says almost nothing about them. Their share is
      $$\frac{2(n - 1)}{2^n} = \frac{n - 1}{2^{n - 1}}.$$

      **Where the bound comes from.** The handout cites an earlier exercise, so this is our reading. Picking
      a problem at random means flipping a coin for each label. At each input, the first classifier's
      error less the second's is then $-1$, $0$ or $1$, with mean zero. The bound is Hoeffding's inequality
      for the average of these $n$ independent differences.

      **What it allows.** It caps the *share* of problems on which one classifier leads by $\varepsilon$.
      To lead by that much on every nice problem, the nice share must fit under the cap:
      $$\frac{n - 1}{2^{n - 1}} \le 2e^{-n\varepsilon^2/2}.$$
      Take logarithms, and solve for $\varepsilon$. The largest lead allowed is
      $$\varepsilon(n) = \sqrt{2\ln 2 - \frac{2\ln(n - 1)}{n}}.$$
      Error rates cannot differ by more than 1. So wherever $\varepsilon(n) \ge 1$, the bound forbids no lead on the nice problems.`;

    // Halving maps a difference in [-1, 1] to the unit interval that Hoeffding's bound expects.
    const bound = (n: number, lead: number): number =>
      hoeffdingBound({ size: n, deviation: lead / 2 });
    const largestLead = (n: number): number => Math.sqrt(2 * Math.LN2 - 2 * Math.log(n - 1) / n);
    const sizes = range(2, 100);

    const share = value(`Nice share on ${inputs} points`, niceShare(inputs), { headline: true });
    const lead = value(`Largest lead allowed on ${inputs} points`, largestLead(inputs), {
      headline: true,
    });
    const vacuous = value(
      "Size from which the bound allows every lead",
      sizes.findLast((n) => largestLead(n) < 1)! + 1,
      { headline: true },
    );
    const limit = value("Limit of ε(n), which is √(2 ln 2)", Math.sqrt(2 * Math.LN2));

    table("leads", {
      caption: "Nice problems soon become too rare for the bound to constrain them.",
      digits: 4,
      rows: [...new Set([5, 10, 12, 13, 20, 100, inputs])].sort((a, b) => a - b).map((n) => ({
        n,
        "Nice problems": niceCount(n),
        Share: niceShare(n),
        "ε(n)": largestLead(n),
      })),
    });
    figure("largest-lead", {
      caption:
        `The largest lead that the bound allows. From n = ${vacuous} on it is above 1, the greatest lead there is.`,
      alt:
        "The curve dips below 1 at first, crosses it again, and climbs slowly towards its limit.",
      x: { label: "Input points n", scale: "log" },
      y: { label: "Allowed lead ε(n)", min: 0.85, max: 1.25 },
      layers: [
        plot.line({ x: sizes, y: largestLead }),
        plot.rule({ label: "Greatest possible lead", y: 1, labelAtEnd: true }),
        plot.rule({ label: "√(2 ln 2)", y: limit, labelAtEnd: true }),
      ],
    });

    claim.equals("The nice share is the chance that exactly one of n − 1 gaps holds a change", {
      actual: share,
      theory: binomial(inputs - 1, 1 / 2).mass(1),
    });
    claim.probability("Six labels flipped by coin are nice with chance 10/64", {
      measures: "whether six random labels change exactly once",
      theory: niceShare(6),
      resolution: 0.01,
      rivals: { "constant labels counted too": 12 / 64 },
      trial: (rng) => isNice(range(1, 6).map(() => rng.integer(2))),
    });
    claim.forAll("Up to n = 100, the bound holds even for two classifiers that always disagree", {
      given: sizes.flatMap((n) => range(0, (n - 1) / 2).map((errors) => ({ n, errors }))),
      holds: ({ n, errors }) => 2 * binomial(n, 0.5).cdf(errors) <= bound(n, 1 - 2 * errors / n),
    });
    claim.equals("At ε(n) the bound equals the nice share", {
      actual: [bound(inputs, lead), ...sizes.map((n) => bound(n, largestLead(n)))],
      theory: [share, ...sizes.map(niceShare)],
    });
    claim.inequality(`ε(n) passes 1 at n = ${vacuous}, and keeps rising up to n = 1,000`, {
      ascending: [largestLead(vacuous - 1), 1, ...range(vacuous, 1000).map(largestLead), limit],
      strict: true,
    });
    claim.equals("At n = 10⁹ it has all but reached its limit", {
      actual: largestLead(1e9),
      theory: limit,
      relative: 1e-7,
    });

    prose`
      **Allowed is not achieved.** Swap the two labels of a nice problem, and it is still nice. A fixed
      classifier with error rate $r$ on the one has $1 - r$ on the other. So every *fixed* classifier
      averages exactly $1/2$ on the nice problems, and none leads another on all of them.`;

    const errorRate = (answers: Problem, labels: Problem): number =>
      mean(labels.map((label, i) => Number(label !== answers[i])));
    claim.equals(
      "Each of the 256 fixed classifiers on 8 points averages 1/2 on the nice problems",
      {
        actual: allProblems(8).map((answers) =>
          mean(niceProblems(8).map((labels) => errorRate(answers, labels)))
        ),
        theory: 1 / 2,
      },
    );

    prose`
      **What gains from niceness is a learner**, which sees some labels before it answers. Show it the
      labels of $x_1, x_3, x_5, \dots$, and test it on the other $u = \lfloor n/2 \rfloor$ inputs. Let it copy
      the label on the left.

      Over all problems, each unseen label is a fresh coin flip, so this learner averages $1/2$, as any other
      would. That is the *no free lunch* theorem. On a nice problem it errs once if the change comes just
      before an unseen input, and otherwise not at all. That is so for $u$ of the $n - 1$ gaps, so its
      error rate on the unseen inputs averages
      $$\frac{u}{n - 1} \cdot \frac1u = \frac1{n - 1}.$$`;

    /** The error rate on x₂, x₄, … of copying the label on the left. */
    const copyingError = (labels: Problem): number =>
      mean(
        range(1, labels.length - 1, { step: 2 }).map((i) => Number(labels[i] !== labels[i - 1])),
      );
    const learnt = value(
      "The learner's mean error on the unseen inputs of nice problems",
      1 / (inputs - 1),
    );
    claim.equals("Over all problems on up to 12 points, the learner averages 1/2", {
      actual: listable.map((n) => mean(allProblems(n).map(copyingError))),
      theory: 1 / 2,
    });
    claim.equals(`Over the nice problems on ${inputs} points, it averages 1/(n − 1)`, {
      actual: mean(niceProblems(inputs).map(copyingError)),
      theory: learnt,
    });

    const meaning = lead < 1
      ? "nearly the greatest possible"
      : "more than any classifier could have";
    const gain = inputs > 3 ? "better than guessing" : "no better than guessing on so few points";
    conclusion`
      For $n = ${inputs}$ a share ${share} of all problems is nice, and the bound allows a lead of ${lead} on
      them, ${meaning}. From $n = ${vacuous}$ on it allows every lead on them. No fixed classifier can use that
      room, but a learner can gain: shown every other label, it can copy a neighbour's. On the unseen
      inputs its error rate then averages $1/2$ over all problems and
      $1/(n - 1)$ over the nice ones. Here that is ${learnt}, ${gain}.`;
  });
});
