import {
  customSplits,
  type Dataset,
  type Estimate,
  estimateMean,
  estimateVariance,
  type Experiment,
  kFold,
  leaveOneOut,
  mean,
  meanLoss,
  monteCarloSplits,
  normal,
  parameter,
  plot,
  type Random,
  range,
  selectRows,
  skewness,
  spec,
  type Splits,
  squaredLoss as loss,
  sum,
  variance,
} from "@assay/assay";
import { line, luck, parabola, riskOfLosing, validate, type Validation } from "./line_risk.ts";

export default spec(import.meta, {
  title: "What cross-validation estimates, and how well",
  source: { course: "Tartu MTAT.03.227 (2012), exercise session 3", question: "4" },
  params: {
    n: parameter.integer(100, { atLeast: 30, atMost: 500, about: "the size of a data set" }),
  },
}, (page, { n }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, listing } = page;
  const { random, experiment } = page;

  page.setting`
    A data set has $n = ${n}$ independent examples, with $x$ uniform on $[0, 1]$ and
    $y = x^2 + 0.1\varepsilon$ for a standard normal $\varepsilon$. We fit a line by least squares. Its
    *risk* is its mean squared error on new examples.

    *Cross-validation* splits the data $k$ times into rows to fit and rows to test on. It averages the $k$
    mean squared test errors $E_1, \dots, E_k$ into $\bar E$. The splits share their data, so it is not
    clear that $\bar E$ is about normal, nor that its variance is the *naive variance*
    $$\hat\sigma^2 = \frac1{k^2}\sum_{i=1}^k (E_i - \bar E)^2.$$
    The *naive interval* is $\bar E \pm 1.96\,\hat\sigma$. It is meant to cover the mean of $\bar E$ in 95% of
    data sets. A *Q-Q plot* compares two samples: it sets each quantile of one against the same quantile of
    the other.`;

  const rows = range(0, n - 1), testRows = Math.round(n / 10);

  /** Tests on each set of rows in turn, after fitting to all the other rows. */
  function crossValidation(data: Dataset, testSets: number[][]): Validation {
    const errors = testSets.map((test) => {
      const train = rows.filter((row) => !test.includes(row));
      const model = line.fit(selectRows(data, train));
      return meanLoss(model, { data: selectRows(data, test), loss });
    });
    const error = mean(errors), k = errors.length;
    return { error, naive: sum(errors.map((each) => (each - error) ** 2)) / k ** 2 };
  }

  function singleRows(): number[][] {
    return rows.map((row) => [row]);
  }

  /** Shuffles the rows, and deals them out like cards. */
  function tenFolds(rng: Random): number[][] {
    const deck = rng.shuffle([...rows]);
    return range(0, 9).map((fold) => deck.filter((_, place) => place % 10 === fold));
  }

  /** Shuffles anew for every split, and tests on the first tenth. */
  function randomSplits(rng: Random, k: number): number[][] {
    return range(1, k).map(() => rng.shuffle([...rows]).slice(0, testRows));
  }

  const { draw, risk, leastRisk, lossVariance, excessRate } = parabola;
  /** To first order, the mean risk of a line fitted to `size` examples. */
  const riskAt = (size: number): number => leastRisk + excessRate / size;
  const pessimism = (heldOut: number): number => riskAt(n - heldOut) - riskAt(n);
  const testVariance = lossVariance / n;
  /** How far a variance may be from its limit, as a share: the fitted line moves more at small n. */
  const slack = 10 / n + 200 / n ** 2;
  /** A first-order figure has earned two digits at most. */
  const roughly = (x: number): number => Number(x.toPrecision(2));
  const percent = (share: number): string => `${Math.ceil(100 * share - 1e-9)}%`;

  const testOn = (size: number) =>
    experiment(
      `test on ${size}`,
      (rng) => meanLoss(line.fit(draw(rng, n)), { data: draw(rng, size), loss }),
    );
  const tests = { [n]: testOn(n), [10 * n]: testOn(10 * n) };

  type Splitter = (rng: Random) => Splits;
  type Runs = Experiment<Validation & { covers: boolean }>;
  const runsOf = (name: string, split: Splitter, heldOut: number): Runs =>
    experiment(name, (rng) => {
      const { error, naive } = validate(draw(rng, n), split(rng));
      const covers = Math.abs(error - riskAt(n - heldOut)) <= 1.96 * Math.sqrt(naive);
      return { error, naive, covers };
    });

  /** The skewness, with a standard error by the delta method, which holds for skewed laws too. */
  function estimateSkewness(sample: number[]): Estimate {
    const estimate = skewness(sample), centre = mean(sample), sd = Math.sqrt(variance(sample));
    const influences = sample.map((each) => (each - centre) / sd)
      .map((z) => z ** 3 - 3 * z - 1.5 * estimate * z ** 2);
    return { estimate, standardError: estimateMean(influences).standardError };
  }

  /** Sets a method beside independent tests and beside the normal law, on 1,000 data sets. */
  function compare(name: string, runs: Runs, testSize: number) {
    const found = runs.take(1000), errors = found.map(({ error }) => error);
    const independent = tests[testSize].take(1000);
    const [own, test] = [errors, independent].map((sample) => ({
      Mean: estimateMean(sample),
      Variance: estimateVariance(sample),
      Skewness: estimateSkewness(sample),
    }));
    table(`${name}-moments`, {
      caption: "Two estimates of the risk, on 1,000 data sets each. A normal law has skewness 0.",
      rows: [{ Estimate: name, ...own }, { Estimate: `test on ${testSize} new examples`, ...test }],
    });
    const reading = testSize === n
      ? "Equal laws lie on the diagonal."
      : "Steeper means more spread.";
    figure(`${name}-quantiles`, {
      key: name === "monte-carlo",
      caption: `Quantiles of ${name} cross-validation against those of a test on ${testSize} new ` +
        `examples. ${reading}`,
      alt: testSize === n
        ? "The points follow the diagonal."
        : "The points cross the diagonal on a steeper line.",
      x: { label: "Independent test error" },
      y: { label: "Cross-validation error" },
      layers: [plot.quantiles({ x: independent, y: errors })],
    });
    const fitted = normal(mean(errors), Math.sqrt(variance(errors)));
    figure(`${name}-normal`, {
      caption:
        `Quantiles of ${name} cross-validation against those of the normal law with its mean ` +
        "and variance. A skew to the right lifts both ends above the diagonal.",
      alt: "The points keep close to the diagonal, most closely in the middle.",
      x: { label: "Normal quantile" },
      y: { label: "Cross-validation error" },
      layers: [
        plot.quantiles({ x: errors.map((_, i) => fitted.quantile((i + 0.5) / 1000)), y: errors }),
      ],
    });
    return {
      spread: own.Variance,
      skew: own.Skewness,
      testSpread: test.Variance,
      naive: estimateMean(found.map(({ naive }) => naive)),
      coverage: value(
        `Share of naive intervals that cover, ${name}`,
        estimateMean(found.map(({ covers }) => Number(covers))),
        { headline: true },
      ),
    };
  }

  /** The listed code and the library's fast route, on one data set and the same splits. */
  function claimSameAsLibrary(name: string, testSets: number[][], splits: Splits): void {
    const data = draw(random(`one data set for ${name}`), n);
    claim.equals(`For ${name}, the library gives the listed code's error and naive variance`, {
      actual: Object.values(validate(data, splits)),
      theory: Object.values(crossValidation(data, testSets)),
    });
  }

  /** The claim that a method's mean is the mean risk of a line fitted to the rows that it keeps. */
  function unbiased(split: Splitter, heldOut: number[], rivals: Record<string, number>) {
    const testsEachRowOnce = sum(heldOut) === n;
    return {
      measures:
        "the estimate, less its luck, less the exact risk of a new line fitted to as many rows",
      theory: 0,
      resolution: 0.95 * pessimism(testRows),
      rivals,
      draw(rng: Random) {
        const data = draw(rng, n),
          splits = split(rng),
          kept = n - heldOut[rng.integer(heldOut.length)];
        return validate(data, splits).error - luck(data, testsEachRowOnce ? undefined : splits) -
          risk(line.fit(draw(rng, kept)));
      },
    };
  }

  /** Claims that holding out `count` rows raises the mean risk by `bias`, to first order. */
  function claimPessimism(count: number, bias: number): void {
    // Rounding the bias to two digits can move it by 5%.
    const tolerance = 10 / n + 0.05, resolution = 0.05, within = percent(tolerance + resolution);
    claim.mean(
      `Dropping ${count} of the rows raises the mean risk by that, to within ${within}`,
      {
        measures: `the exact risk after dropping ${count} of the rows, less that of the fit to all`,
        theory: bias,
        tolerance: tolerance * bias,
        resolution: resolution * bias,
        rivals: { "no effect": 0, "twice as many rows dropped": pessimism(2 * count) },
        firstLook: 250,
        draw: (rng) => riskOfLosing(draw(rng, n), count),
      },
    );
  }

  /** Claims that the naive variance averages `share` times the true one. */
  function claimNaiveShare(statement: string, runs: Runs, share: number, resolution: number): void {
    const tolerance = 4 / n + 100 / n ** 2;
    claim.mean(`${statement}, to within ${percent(tolerance + resolution)} of s²/n`, {
      measures: "the squared deviation of Ē less the rescaled naive variance, in units of s²/n",
      theory: 0,
      tolerance,
      resolution,
      firstLook: 1000,
      draw: runs.sampler(({ error, naive }) =>
        ((error - riskAt(n)) ** 2 - naive / share) / testVariance
      ),
    });
  }

  /** Claims that some errors have nearly the normal law of a test on n examples, with a skew. */
  function claimNearlyNormal(name: string, errors: () => () => number): void {
    const sd = Math.sqrt(testVariance), law = normal(riskAt(n), sd);
    const tolerance = 0.02 + 1.5 / n, resolution = 0.04, within = percent(tolerance + resolution);
    claim.variance(`The variance of ${name} is s²/n, to within ${percent(slack + 0.09)}`, {
      measures: "the estimated risk on a new data set",
      theory: testVariance,
      tolerance: slack * testVariance,
      resolution: 0.09 * testVariance,
      draw: errors(),
    });
    claim.distribution(
      `The law of ${name} is normal, to within ${within} in every cumulative chance`,
      {
        measures: "the estimated risk on a new data set",
        cdf: law.cdf,
        tolerance,
        resolution,
        draw: errors(),
      },
    );
    const next = errors();
    claim.above(`But ${name} is more often far too high than far too low`, {
      measures: "+1 if the estimate is 2.3 times s/√n above the risk, −1 if as far below, else 0",
      bound: 0,
      margin: 0.08 / Math.sqrt(n),
      range: [-1, 1],
      draw() {
        const z = (next() - riskAt(n)) / sd;
        return Math.abs(z) > 2.3 ? Math.sign(z) : 0;
      },
    });
  }

  /** Claims that the naive interval covers about as often as `theory`. */
  function claimCoverage(name: string, runs: Runs, theory: number, resolution: number): void {
    const tolerance = 2.5 / n, reach = tolerance + resolution;
    const least = Math.max(0, Math.floor(100 * (theory - reach)));
    const often = `between ${least}% and ${percent(Math.min(1, theory + reach))} of the time`;
    claim.probability(`The naive interval of ${name} covers ${often}`, {
      measures: "whether the naive interval of a new data set covers the mean risk",
      theory,
      tolerance,
      resolution,
      trial: runs.sampler(({ covers }) => covers),
    });
  }

  page.part("a", "Leave-one-out", () => {
    question`
      Implement *leave-one-out*, whose $n$ splits each test on one row. On 1,000 data sets, compare it with
      fitting all the rows and testing on $n$ new examples: by mean, by variance and in a Q-Q plot. Is it biased?
      Is it about normal? Is its naive variance right, and how often does the naive interval cover?`;

    listing({ crossValidation, singleRows }, {
      caption: "Cross-validation on any splits, and the splits of leave-one-out.",
    });
    const split = () => leaveOneOut(n), runs = runsOf("leave-one-out", split, 1);
    claimSameAsLibrary("leave-one-out", singleRows(), split());

    prose`
      The experiments use the library's route, which gets the same numbers faster.`;
    const { spread, testSpread, naive, coverage } = compare("leave-one-out", runs, n);

    prose`
      **The mean.** Each row is predicted by a line fitted to the other $n - 1$, of which it is independent. So
      each $E_i$ has as its mean $R(n - 1)$, the mean risk of a line fitted to $n - 1$ examples. So does their
      average, however much they depend on each other. The independent test has the mean $R(n)$.

      The page on how the risk fluctuates finds the best line, $x - 1/6$, and its risk $R^* = ${leastRisk}$. It also
      shows that for large $n$
      $$R(n) \approx R^* + \frac cn, \quad c = ${excessRate}.$$
      The table's two means come from different data sets, and differ by chance. The bias is far too small
      to show there: it is $c/(n - 1) - c/n$.`;

    const bias = value("Bias of leave-one-out, to first order", roughly(pessimism(1)), {
      headline: true,
    });
    claimPessimism(1, bias);

    prose`
      Most of the scatter of $\bar E$ is *luck*: some data sets are noisier than others. The best line meets the
      same luck on the same rows, and its risk is known. So the claims about the mean subtract its error's excess
      over $R^*$. That averages zero, and leaves far less scatter.`;
    claim.mean(
      "The mean of leave-one-out is R(n − 1), to within R(0.9n) − R(n)",
      unbiased(split, rows.map(() => 1), { "the training error": -2 * excessRate / n }),
    );

    prose`
      **The variance and the shape.** A line hardly moves when one point goes. So the $E_i$ act almost like $n$
      independent losses of one line, just as the independent test does. One loss of the best line has variance
      $s^2 = ${lossVariance}$, so both averages have a variance near $s^2/n$. By the central limit theorem both are
      near normal. But a squared error can be very large and never negative, so both lean to the right.`;
    claimNearlyNormal("leave-one-out", () => runs.sampler(({ error }) => error));
    claimNearlyNormal("the independent test", () => tests[n].sampler(Number));

    prose`
      **The naive variance.** For $k$ independent errors, $\sum (E_i - \bar E)^2$ averages $k - 1$ times the variance
      of one, and $\bar E$ has $1/k$ of that variance. So the naive formula averages $(k - 1)/k$ of the truth,
      which for $k = n$ is nearly right.

      The interval should then cover about 95% of the time. At small $n$ it falls short, largely because of the skew: a data
      set with no large loss has both a low $\bar E$ and a narrow interval. We take the mean that it should cover
      from the formula for $R(n - 1)$.`;
    value("Mean naive variance, leave-one-out", naive);
    claimNaiveShare(
      "The naive variance averages (n − 1)/n of the true one",
      runs,
      (n - 1) / n,
      0.1,
    );
    claimCoverage("leave-one-out", runs, 0.95, 0.02);
    const verdict = coverage.estimate + 2 * coverage.standardError < 0.95
      ? "That is short of its promise"
      : "At this size, 1,000 data sets show no clear shortfall";

    conclusion`
      Leave-one-out is all but unbiased: it is too high by about ${bias}. Its variance is ${spread},
      against ${testSpread} for the independent test. Both are close to normal, with a skew to the right. The naive
      variance averages ${naive}, and the naive 95% interval covers in a share ${coverage} of data sets.
      ${verdict}.`;
  });

  page.part("b", "Ten folds", () => {
    question`
      Implement *10-fold* cross-validation, which deals the rows at random into ten folds and tests on each in
      turn. Answer the same questions for it.`;

    listing({ tenFolds }, { caption: "The splits of 10-fold cross-validation." });
    const folds = tenFolds(random("folds"));
    claim.forAll("The folds test each row once, and differ in size by at most one", {
      given: rows,
      holds: (row) =>
        folds.flat().filter((each) => each === row).length === 1 &&
        folds.every(({ length }) => Math.abs(length - n / 10) < 1),
    });
    claimSameAsLibrary("ten folds", folds, customSplits(n, folds));

    const split = (rng: Random) => kFold(n, { folds: 10, rng });
    const runs = runsOf("10-fold", split, n / 10);
    claim.over({ dealer: ["listed", "library's"] }).probability(
      "The last row is in the first fold as often as a fair deal would have it",
      ({ dealer }) => ({
        measures: "whether one deal puts the last row in the first fold",
        theory: folds[0].length / n,
        resolution: 0.04,
        rivals: { "no shuffle": 0 },
        trial(rng) {
          if (dealer === "listed") return tenFolds(rng)[0].includes(n - 1);
          const holdsLast: boolean[] = [];
          split(rng).forEach((heldOut) => holdsLast.push(heldOut.includes(n - 1)));
          return holdsLast[0];
        },
      }),
    );
    const { spread, testSpread, naive, coverage } = compare("10-fold", runs, n);

    prose`
      **The mean.** Now each line sees only nine tenths of the data. By the argument of part (a), $\bar E$ is
      unbiased for the risk at *that* size. As an estimate for the line fitted to everything it is pessimistic.
      With about $m = ${testRows}$ rows held out, the bias is about $c/(n - m) - c/n$. The table is too noisy to show
      this, but fitting both lines to one data set, and comparing their exact risks, does.`;

    const bias = value(
      "Bias of 10-fold cross-validation, to first order",
      roughly(pessimism(testRows)),
      { headline: true },
    );
    claimPessimism(testRows, bias);
    claim.mean(
      "The mean of 10-fold is the risk at its own training size, and not R(n)",
      unbiased(split, folds.map(({ length }) => length), { "the risk at n": -bias }),
    );

    prose`
      **The variance and the shape.** Every row is still tested once, so $\bar E$ is again much like an average
      of $n$ independent losses.`;
    claimNearlyNormal("10-fold", () => runs.sampler(({ error }) => error));

    prose`
      **The naive variance** now averages about $(k - 1)/k = 9/10$ of the truth. It also rests on only ten numbers,
      so it is itself noisy. If those were independent and normal, the interval would cover when Student's $t$ with 9
      degrees of freedom lies within $\pm 1.96\sqrt{0.9}$. That has a chance of 90.4%.`;
    value("Mean naive variance, 10-fold", naive);
    claimNaiveShare("The naive variance averages 9/10 of the true one", runs, 9 / 10, 0.06);
    claimCoverage("10-fold", runs, 0.904, 0.02);
    claim.below("That is less often than the 95% that it promises", {
      measures: "whether the naive interval of a new data set covers the mean risk",
      bound: 0.95,
      margin: 0.03,
      trial: runs.sampler(({ covers }) => covers),
    });

    conclusion`
      Ten folds are slightly pessimistic, by about ${bias}. The variance is ${spread}, against
      ${testSpread} for the independent test, and the law is again close to normal with a skew to the right. The naive
      variance is somewhat too small: it averages ${naive}, and the naive 95% interval covers in a share ${coverage} of
      data sets.`;
  });

  page.part("c", "Monte Carlo cross-validation", () => {
    question`
      Implement *Monte Carlo* cross-validation, with 1,000 independent random splits that each test on
      $m = ${testRows}$ rows. Answer the same questions for it, now against a test on $10n$ new examples.`;

    const k = 1000;
    listing({ randomSplits }, { caption: "The splits of Monte Carlo cross-validation." });
    const listed = randomSplits(random("splits"), k);
    claimSameAsLibrary("random splits", listed, customSplits(n, listed));
    claim.probability("A listed split tests the last row with chance m/n", {
      measures: "whether one split tests the last row",
      theory: testRows / n,
      resolution: 0.04,
      rivals: { "no shuffle": 0 },
      trial: (rng) => randomSplits(rng, 1)[0].includes(n - 1),
    });

    const splitter = (repeats: number) => (rng: Random) =>
      monteCarloSplits(n, { repeats, testRows, rng });
    const runs = runsOf("monte-carlo", splitter(k), testRows);
    const { spread, testSpread, skew, naive, coverage } = compare("monte-carlo", runs, 10 * n);

    prose`
      **The mean** is the risk of a line fitted to $n - m$ examples, as for ten folds. All splits have that same
      mean, so their number does not matter, and thirty will do to test it.`;
    claim.mean(
      "The mean of Monte Carlo cross-validation is R(n − m), and not R(n)",
      unbiased(splitter(30), [testRows], { "the risk at n": -pessimism(testRows) }),
    );

    prose`
      **The variance and the shape.** Over many splits every row is tested about equally often. So $\bar E$ is once
      more an average of about the same $n$ losses, with a variance near $s^2/n$. Testing a row again tells us nothing new.
      Being such an average, $\bar E$ is again close to normal, with a
      skew to the right. Here that is read from the table and the Q-Q plot, as these runs are too costly for a sharp claim.`;

    const evaluations = k * testRows;
    erratum`
      For 100 examples the handout counts 1,000 test predictions in all, and so prescribes a test set of $10n$. There are
      10,000, but of only $n$ distinct examples, and it is those that set the variance. This page makes
      ${evaluations} predictions of ${n} examples.`;
    claim.erratum.variance("It varies more like a test set of n examples than like one of 10n", {
      measures: "the estimated risk on a new data set",
      theory: testVariance,
      printed: { theory: testVariance / 10, draw: runs.sampler(({ error }) => error) },
      tolerance: slack * testVariance,
      resolution: 0.4 * testVariance,
      firstLook: 1000,
      draw: runs.sampler(({ error }) => error),
    });

    prose`
      **The naive variance fails.** Within one data set, each $E_i$ averages $m$ of the same $n$ losses. A mean of $m$
      drawn from $n$ without replacement has variance $s^2(1/m - 1/n)$. The naive formula divides that by $k$. So it
      measures only the noise of choosing the splits, and misses the luck of the data set. It is too small by a
      factor of about
      $$F = \frac{s^2/n}{s^2 (1/m - 1/n)/k} = \frac{km}{n - m}.$$
      The interval is then $\sqrt F$ times too narrow. It should cover about as often as a standard normal lies within
      $\pm 1.96/\sqrt F$.`;

    value("Mean naive variance, monte-carlo", naive);
    const factor = value(
      "Factor F by which the naive variance is too small",
      evaluations / (n - testRows),
      {
        headline: true,
        digits: 3,
      },
    );
    const predicted = value(
      "Coverage that this predicts",
      2 * normal().cdf(1.96 / Math.sqrt(factor)) - 1,
      { digits: 2 },
    );
    claim.mean(`The naive variance averages s²/n over F, to within ${percent(slack + 0.04)}`, {
      measures: "the naive variance of a new data set, times F, in units of s²/n",
      theory: 1,
      tolerance: slack,
      resolution: 0.04,
      firstLook: 1000,
      draw: runs.sampler(({ naive }) => naive * factor / testVariance),
    });
    claimCoverage("Monte Carlo cross-validation", runs, predicted, 0.06);
    const shortfall = roughly(factor);

    conclusion`
      Monte Carlo cross-validation has the slight pessimism of ten folds, and is about as precise. Its variance is
      ${spread}, against ${testSpread} for the test on $10n$ examples. Like the other two it is close to normal, with a
      skewness of ${skew}. Its naive variance averages only ${naive}, about
      ${shortfall} times too small, and the naive 95% interval covers in a share ${coverage} of data sets. More
      splits would make that worse, so never use it for an error bar.`;
  });
});
