import { binomial, hoeffdingBound, parameter, plot, range, spec } from "@assay/assay";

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
    Take $n$ distinct inputs $x_1 < \dots < x_n$. A classification problem gives each a label, 0 or 1, so
    there are $2^n$ problems. Call one *nice* if the label changes exactly once along the line.`;

  const niceCount = (n: number): number => 2 * (n - 1);
  const niceShare = (n: number): number => niceCount(n) / 2 ** n;

  /** Reads the low n bits of `labels` as a problem. */
  const isNice = (labels: number, n: number): boolean => {
    const changes = (labels ^ (labels >> 1)) & ((1 << (n - 1)) - 1);
    return changes !== 0 && (changes & (changes - 1)) === 0;
  };

  page.part("i", "Counting the nice problems", () => {
    question`How many problems are nice? Give the number for $n = ${inputs}$ as well.`;

    prose`
      A nice problem is fixed by two free choices: which of the $n - 1$ gaps holds the change, and which label
      comes first. Different choices give different labels, so there are $2(n - 1)$. The two constant
      labelings have no change, and do not count.`;

    const count = value(`Nice problems on ${inputs} points`, niceCount(inputs), { headline: true });
    const sizes = range(1, 16);
    claim.equals("Listing every labeling of up to 16 points finds 2(n − 1) nice ones", {
      actual: sizes.map((n) => range(0, 2 ** n - 1).filter((labels) => isNice(labels, n)).length),
      theory: sizes.map(niceCount),
    });

    conclusion`There are $2(n - 1)$ nice problems, which is ${count} for $n = ${inputs}$.`;
  });

  page.part("ii", "What the bound allows", () => {
    question`
      On a problem picked at random, the error rates of two fixed classifiers differ by $\varepsilon$ or more with
      probability below $2e^{-n\varepsilon^2/2}$. What share of all problems is nice, and how good does the bound
      allow a classifier to be on them?`;

    prose`
      The nice share is $(n - 1)/2^{n - 1}$. The exercise that the bound comes from is not part of the handout,
      so here is our reading. At each input the difference of the two errors is $-1$, $0$ or $1$ with mean zero, and
      the bound is Hoeffding's inequality for their average. It limits the *share* of problems on which one
      classifier leads by $\varepsilon$. A lead on every nice problem is therefore ruled out only if the nice
      problems outnumber that share. Setting the two equal gives the largest lead allowed:
      $$\varepsilon(n) = \sqrt{\frac2n \left(n \ln 2 - \ln(n - 1)\right)} \;\to\; \sqrt{2 \ln 2}.$$
      Error rates cannot differ by more than 1, so from $\varepsilon = 1$ on the bound forbids nothing.`;

    // Halving maps a difference in [-1, 1] to the unit interval that Hoeffding's bound expects.
    const bound = (n: number, lead: number): number =>
      hoeffdingBound({ size: n, deviation: lead / 2 });
    const largestLead = (n: number): number => Math.sqrt(2 * (n * Math.LN2 - Math.log(n - 1)) / n);
    const sizes = range(2, 100);

    claim.probability("A random labeling of 6 points is nice with chance 10/64", {
      theory: niceShare(6),
      resolution: 0.01,
      rivals: { "constant labelings counted too": 12 / 64 },
      trial: (rng) => isNice(rng.integer(64), 6),
    });
    claim.forAll("The bound holds even for two classifiers that always disagree", {
      given: sizes.flatMap((n) => range(0, (n - 1) / 2).map((errors) => ({ n, errors }))),
      holds: ({ n, errors }) => 2 * binomial(n, 0.5).cdf(errors) <= bound(n, 1 - 2 * errors / n),
    });
    claim.equals("At ε(n) the bound equals the nice share", {
      actual: sizes.map((n) => bound(n, largestLead(n))),
      theory: sizes.map(niceShare),
    });

    const share = value(`Nice share of ${inputs} points`, niceShare(inputs), {
      floor: 0,
      headline: true,
    });
    const vacuous = value(
      "Size from which the bound forbids nothing",
      sizes.findLast((n) => largestLead(n) <= 1)! + 1,
      { headline: true },
    );
    const limit = value("Limit of ε(n)", Math.sqrt(2 * Math.LN2));
    claim.inequality("From there on ε(n) rises from 1 towards √(2 ln 2)", {
      ascending: [1, ...range(vacuous, 1000).map(largestLead), limit],
      strict: true,
    });

    table("leads", {
      caption: "Nice problems become rare so fast that the bound cannot constrain them.",
      floor: 0,
      rows: [5, 10, 12, 13, 20, 100].map((n) => ({
        n,
        "Nice problems": niceCount(n),
        Share: niceShare(n),
        "ε(n)": largestLead(n),
      })),
    });
    figure("largest-lead", {
      caption: "The largest lead that the bound allows on all nice problems. No lead can pass 1.",
      alt:
        `The curve dips at first, crosses 1 at n = ${vacuous}, and then climbs slowly towards its limit.`,
      x: { label: "Input points n", scale: "log" },
      y: { label: "Allowed lead ε(n)" },
      layers: [
        plot.line({ label: "ε(n)", x: sizes, y: largestLead }),
        plot.rule({ label: "Greatest possible lead", y: 1 }),
        plot.rule({ label: "√(2 ln 2)", y: limit, color: 1 }),
      ],
    });

    conclusion`
      For $n = ${inputs}$ a share ${share} of all problems is nice. From $n = ${vacuous}$ on, the bound lets a
      classifier be as good as it likes on them. Learners tie when averaged over *all* problems, but the problems
      that we care about are too few for that average to bind.`;
  });
});
