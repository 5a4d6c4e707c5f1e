import {
  crossValidate,
  type Dataset,
  estimateMean,
  estimateVariance,
  kFold,
  type Learner,
  leastSquares,
  leaveOneOut,
  meanLoss,
  monteCarloSplits,
  noisyParabola,
  parameter,
  plot,
  polynomialRegression,
  type Random,
  range,
  selectRows,
  skewness,
  spec,
  type Splits,
  squaredLoss as loss,
  variance,
} from "@assay/assay";

export default spec(import.meta, {
  title: "What cross-validation estimates, and how well",
  source: { course: "Tartu MTAT.03.227 (2012), exercise session 3", question: "4" },
  params: {
    n: parameter.integer(100, { atLeast: 30, atMost: 500, about: "the size of a data set" }),
  },
}, (page, { n }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, random, experiment } =
    page;

  page.setting`
    Draw $n = ${n}$ examples with $x$ uniform on $[0, 1]$ and $y = x^2 + 0.1\varepsilon$, and fit a line.
    Cross-validation averages the errors $E_1, \dots, E_k$ of $k$ splits into $\bar E$. The splits share
    their data, so it is not clear that $\bar E$ behaves like the error on an independent test set, nor that
    the naive formula $\frac1{k^2}\sum_i (E_i - \bar E)^2$ gives its variance.`;

  const { draw, risk, bestLine, leastRisk, lossVariance, excessRate } = noisyParabola(0.1);
  const line = leastSquares(), testRows = Math.round(n / 10), repeats = 1000;
  /** About how much the risk rises when a tenth of the training data goes. */
  const sizeEffect = excessRate * (1 / (n - testRows) - 1 / n);
  type Splitter = (rng: Random) => Splits;

  /** Runs one method on many data sets, and sets it beside independent tests on `testSize` examples. */
  function compare(name: string, split: Splitter, testSize: number) {
    const runs = experiment(name, (rng) => {
      const { error, splitErrors } = crossValidate(line, {
        data: draw(rng, n),
        splits: split(rng),
        loss,
      });
      const k = splitErrors.length;
      return { error, naive: variance(splitErrors) * (k - 1) / k ** 2 };
    });
    const errors = runs.take(1000).map(({ error }) => error);
    const naive = estimateMean(runs.take(1000).map(({ naive }) => naive));
    const tests = experiment(
      `tests beside ${name}`,
      (rng) => meanLoss(line.fit(draw(rng, n)), { data: draw(rng, testSize), loss }),
    ).take(1000);

    const moments = (sample: number[]) => ({
      Mean: estimateMean(sample),
      Variance: estimateVariance(sample),
      Skewness: skewness(sample),
    });
    table(`${name}-moments`, {
      caption: "The two estimates of the risk, over 1,000 data sets each.",
      rows: [
        { "Estimate": name, ...moments(errors), "Mean naive variance": naive },
        { "Estimate": `${testSize} new examples`, ...moments(tests) },
      ],
    });
    figure(`${name}-quantiles`, {
      caption:
        `Quantiles of ${name} cross-validation against those of a test on ${testSize} new examples.`,
      alt: testSize === n
        ? "The points follow the diagonal."
        : "The points cross the diagonal on a much steeper line.",
      x: { label: "Independent test error" },
      y: { label: "Cross-validation error" },
      layers: [plot.quantiles({ x: tests, y: errors })],
    });
    return {
      runs,
      ratio: variance(errors) / variance(tests),
      shortfall: variance(errors) / naive.estimate,
    };
  }

  const keep = (data: Dataset, isKept: (row: number) => boolean) =>
    selectRows(data, range(0, n - 1).filter(isKept));

  /** The claim that a method's mean is the mean risk of a line fitted to as many rows as its splits keep. */
  const unbiased = (split: Splitter, rivals: Record<string, number>) => ({
    theory: 0,
    resolution: 0.95 * sizeEffect,
    rivals,
    draw(rng: Random) {
      const data = draw(rng, n), splits = split(rng), chosen = rng.integer(splits.count);
      const losses = bestLine.predict(data.x).map((y, row) => loss(y, data.y[row]));
      let luck = -leastRisk, trained = 0;
      splits.forEach((heldOut, index) => {
        for (const row of heldOut) luck += losses[row] / heldOut.length / splits.count;
        if (index === chosen) trained = n - heldOut.length;
      });
      return crossValidate(line, { data, splits, loss }).error - luck -
        risk(line.fit(draw(rng, trained)));
    },
  });

  /** The claim that the naive formula averages `share` times the true variance, to order 1/n. */
  function naiveShare({ runs }: ReturnType<typeof compare>, share: number, resolution: number) {
    const centre = leastRisk + excessRate / n, unit = lossVariance / n;
    return {
      theory: 0,
      tolerance: 4 / n,
      resolution,
      draw: runs.sampler(({ error, naive }) => ((error - centre) ** 2 - naive / share) / unit),
    };
  }

  page.part("a", "Leave-one-out", () => {
    question`
      Compare leave-one-out with a test on $n$ new examples, over 1,000 data sets: by mean, by variance and
      in a Q-Q plot. Is it biased?`;

    prose`
      Each row is predicted by a line fitted to the other $n - 1$, of which it is independent. So each $E_i$,
      and with them $\bar E$, is unbiased for the mean risk of a line fitted to $n - 1$ examples. The
      dependence between splits cannot touch a mean.`;

    const split = () => leaveOneOut(n), found = compare("leave-one-out", split, n);

    const data = draw(random("one data set"), n);
    const fits = { "line": line, "ridge parabola": polynomialRegression(2, { lambda: 1 }) };
    claim.over({ fit: ["line", "ridge parabola"] as const }).equals(
      "Updating one fit gives the errors of n separate fits",
      ({ fit }) => {
        const learner: Learner = fits[fit];
        const byHand = range(0, n - 1).map((out) => {
          const train = keep(data, (row) => row !== out), model = learner.fit(train);
          const test = keep(data, (row) => row === out);
          return [test, train].map((data) => meanLoss(model, { data, loss }));
        });
        const errorOf = (learner: Learner, trainingError: boolean) =>
          crossValidate(learner, { data, splits: split(), loss, trainingError });
        return {
          actual: [
            ...errorOf(learner, false).splitErrors,
            ...errorOf({ fit: learner.fit }, false).splitErrors,
            ...errorOf(learner, true).splitTrainingErrors!,
          ],
          theory: [0, 0, 1].flatMap((column) => byHand.map((errors) => errors[column])),
          absolute: 1e-12,
        };
      },
    );

    prose`
      Any bias is far too small for that table to show. Most of the scatter is the luck of the noise, which
      the best line $x - 1/6$ meets too, on the same rows. Its risk is known, so the claims subtract that luck,
      and compare what remains with exact risks.`;

    claim.mean(
      "Leave-one-out is unbiased for the risk at n − 1",
      unbiased(split, { "the training error": -2 * excessRate / n }),
    );
    claim.mean("Its naive variance is about right", naiveShare(found, (n - 1) / n, 0.12));

    const { ratio } = found;
    conclusion`
      Leave-one-out is all but unbiased, and its variance is ${ratio} times that of the independent test. A line
      hardly moves when one point goes, so the $n$ errors act like a test set of $n$. Both laws are skewed to the
      right, as means of squares are: they resemble each other more than they do a normal law.`;
  });

  page.part("b", "Ten folds", () => {
    question`Make the same comparison for 10-fold cross-validation.`;

    const split = (rng: Random) => kFold(n, { folds: 10, rng }),
      found = compare("10-fold", split, n);

    prose`
      Now each line sees only nine tenths of the data, so $\bar E$ is unbiased for the risk at that size, and
      pessimistic for the line fitted to everything. The mean excess risk is close to $c/n$ with
      $c = ${excessRate}$, which gives the size of the effect. Fitting both lines to one data set exposes it.`;

    claim.probability("The folds are dealt fairly: of 4 rows in 2 folds, the first joins either", {
      theory: 1 / 2,
      resolution: 0.05,
      rivals: { "a shuffle that moves every row": 1 / 3 },
      trial(rng) {
        const holdsFirst: boolean[] = [];
        kFold(4, { folds: 2, rng }).forEach((heldOut) => holdsFirst.push(heldOut.includes(0)));
        return holdsFirst[0];
      },
    });

    const bias = value("Pessimism of 10-fold cross-validation, to first order", sizeEffect, {
      headline: true,
    });
    claim.mean(
      "10-fold is unbiased for the risk at its own training size",
      unbiased(split, { "the risk at n": -sizeEffect }),
    );
    claim.mean("Losing a tenth of the data raises the risk by about that much", {
      theory: sizeEffect,
      tolerance: 10 / n * sizeEffect,
      resolution: 0.3 * sizeEffect,
      rivals: { "no effect": 0 },
      firstLook: 4000,
      draw(rng) {
        const data = draw(rng, n);
        return risk(line.fit(keep(data, (row) => row >= testRows))) - risk(line.fit(data));
      },
    });

    prose`
      The naive formula divides by $k^2$ where even independent folds would need $k(k - 1)$. It should therefore
      average $9/10$ of the true variance, and a little less for the dependence.`;
    claim.mean("The naive variance is about 9/10 of the true one", naiveShare(found, 9 / 10, 0.06));

    const { ratio } = found, standardError = Math.sqrt(lossVariance / n / 1000);
    conclusion`
      Ten folds are pessimistic by about ${bias}, too little to see against the table's standard error of
      ${standardError}. The variance is ${ratio} times that of the independent test, and the Q-Q plot is as straight
      as before.`;
  });

  page.part("c", "Monte Carlo cross-validation", () => {
    question`Make the comparison once more for 1,000 random splits in the ratio 9:1, against a test on $10n$ new examples.`;

    const splitter = (repeats: number) => (rng: Random) =>
      monteCarloSplits(n, { repeats, testRows, rng });
    const found = compare("monte-carlo", splitter(repeats), 10 * n);

    prose`The splits are alike, so their number does not affect the mean, and thirty will do to test it.`;
    claim.mean(
      "It too is unbiased for the risk at its training size",
      unbiased(splitter(30), { "the risk at n": -sizeEffect }),
    );

    const evaluations = repeats * testRows;
    erratum`
      The handout counts 1,000 test evaluations for 100 examples, and so prescribes a test set of $10n$. There
      are 10,000, but only $n$ distinct examples, and it is those that set the variance. Here the counts are
      ${evaluations} and ${n}.`;

    claim.erratum.variance("It varies like a test set of n examples, not 10n", {
      theory: lossVariance / n,
      printed: { theory: lossVariance / (10 * n), draw: found.runs.sampler(({ error }) => error) },
      tolerance: 12 / n * lossVariance / n,
      resolution: 0.45 * lossVariance / n,
      firstLook: 1000,
      draw: found.runs.sampler(({ error }) => error),
    });

    prose`
      Let one loss have variance $s^2$. Over data sets, $\bar E$ has a variance of about $s^2/n$, however many
      splits there are. Within one data set, the $E_i$ are means of $m = ${testRows}$ of the same $n$ losses, with
      variance $s^2(1/m - 1/n)$. The naive formula divides that by $k$, so it measures only the noise of
      choosing splits, and is too small by a factor of about
      $$\frac{s^2/n}{s^2 (1/m - 1/n)/k} = \frac{km}{n - m}.$$`;

    const factor = value(
      "Factor by which the naive variance is too small",
      repeats * testRows / (n - testRows),
      { headline: true },
    );
    const measured = value("That factor in the table", found.shortfall, { digits: 3 });
    claim.mean("The naive variance is too small by that factor", {
      ...naiveShare(found, 1 / factor, 0.3),
      firstLook: 1000,
    });

    const { ratio } = found;
    conclusion`
      Monte Carlo cross-validation has the same slight pessimism as ten folds, and is no more precise. Its variance
      is ${ratio} times that of the prescribed test, hence the steep Q-Q plot. Its naive variance is ${measured} times too
      small, and more splits would only make that worse: never use it for an error bar.`;
  });
});
