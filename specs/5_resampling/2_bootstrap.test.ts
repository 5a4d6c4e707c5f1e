import {
  binomial,
  bootstrap,
  type Dataset,
  dataset,
  estimateMean,
  lazy,
  leastBy,
  mean,
  meanLoss,
  nearestNeighbours,
  normal,
  parameter,
  percentileInterval,
  plot,
  type Random,
  range,
  row,
  selectRows,
  spec,
  squaredLoss as loss,
  sum,
  variance,
  zeroOneLoss,
} from "@assay/assay";
import {
  drawData,
  FEATURES,
  freshSpreads,
  learner,
  risk,
  type Slope,
  slopeError,
  type Study,
  study,
} from "./thirty_features.ts";

export default spec(import.meta, {
  title: "The bootstrap, and the .632 estimate",
  source: { course: "Tartu MTAT.03.227 (2012), exercise session 3", question: "5" },
  params: {
    n: parameter.integer(100, { atLeast: 80, atMost: 400, about: "the size of a data set" }),
  },
}, (page, { n }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, listing } = page;
  const { random, experiment } = page;

  page.setting`
    An example has 30 independent standard normal features, and the target
    $$y = x_1 + \dots + x_5 + \varepsilon,$$
    with standard normal noise $\varepsilon$. The data set $S$ has $n = ${n}$ examples. Least squares fits 30 slopes
    and an intercept, so $p = 31$ coefficients. Every *error* is a mean squared error, and the *risk* of a fit is its
    error on new examples.`;

  const rows = range(0, n - 1), features = range(1, FEATURES), p = FEATURES + 1, resamples = 200;
  const draw = (rng: Random): Dataset => drawData(rng, n);
  const expectedRisk = (size: number): number => (1 + 1 / size) * (size - 2) / (size - p - 1);
  const usualTraining = (n - p) / n, spreads = freshSpreads(n);

  /** Claims that each interval leaves out 2.5% of its values on either side. */
  function claimCentral(
    what: string,
    cases: [values: ArrayLike<number>, low: number, high: number][],
  ): void {
    claim.equals(`A 95% interval leaves out 2.5% of the ${what} on each side`, {
      actual: cases.flatMap(([values, low, high]) => [
        Array.from(values).filter((each) => each < low).length,
        Array.from(values).filter((each) => each > high).length,
      ]),
      theory: 0.025 * resamples,
    });
  }

  /** The row numbers of one bootstrap sample. Some come several times, and some not at all. */
  function drawRows(rng: Random): number[] {
    return rows.map(() => rng.integer(n));
  }

  /** Fits one resample, and scores that fit on all of the data and on parts of it. */
  function fitResample(data: Dataset, rng: Random) {
    const drawn = drawRows(rng), model = learner.fit(selectRows(data, drawn));
    const losses = model.predict(data.x).map((guess, i) => (guess - data.y[i]) ** 2);
    const lossesOf = (some: number[]): number[] => some.map((i) => losses[i]);
    return {
      model,
      onAll: mean(losses),
      onResample: mean(lossesOf(drawn)),
      inBag: lossesOf(rows.filter((i) => drawn.includes(i))),
      outOfBag: lossesOf(rows.filter((i) => !drawn.includes(i))),
    };
  }

  type Fit = ReturnType<typeof fitResample>;

  /** What the question asks for, from the fits to all the resamples. */
  function summarise(fits: Fit[]) {
    const blend = (fit: Fit): number => 0.368 * mean(fit.inBag) + 0.632 * mean(fit.outOfBag);
    return {
      interval: percentileInterval(fits.map((fit) => fit.onAll)),
      error: estimateMean(fits.map((fit) => fit.onAll)),
      optimism: estimateMean(fits.map((fit) => fit.onAll - fit.onResample)),
      point632: estimateMean(fits.map(blend)),
    };
  }

  const data = draw(random("S")), stream = random("resamples of S");
  const fitsOnS = lazy(() => {
    const rng = stream.split("shared");
    return range(1, resamples).map(() => fitResample(data, rng));
  });
  const studyOfS = lazy(() => study(data, stream.split("shared"), resamples));
  const studies = experiment("bootstraps", (rng) => study(draw(rng), rng, resamples));
  // A mean over data sets needs only a few resamples of each.
  const quick = experiment("short bootstraps", (rng) => study(draw(rng), rng, 5));
  const overDataSets = (pick: (found: Study) => number) => estimateMean(quick.take(1000).map(pick));
  const fresh = experiment("fresh fits", (rng) => {
    const sample = draw(rng), model = learner.fit(sample);
    const [training, onS] = [sample, data].map((data) => meanLoss(model, { data, loss }));
    return { training, onS, risk: risk(model), slopeError: slopeError(model) };
  });

  page.part("a", "Resampling", () => {
    question`
      Implement the *bootstrap sample*, or *resample*: $n$ rows drawn from $S$ with replacement. What share of the rows
      does it miss, on average?`;
    page.sheetData("data-set", {
      caption: "The data set S.",
      rows: rows.map((i) => ({
        ...Object.fromEntries(features.map((j) => [`x${j}`, row(data.x, i)[j - 1]])),
        y: data.y[i],
      })),
    });

    prose`Pick a row uniformly, $n$ times over.`;
    listing({ drawRows }, { caption: "The rows of a bootstrap sample." });
    prose`
      Each pick is a given row with chance $1/n$, so that row is drawn $\operatorname{Bin}(n, 1/n)$ times. It is missed, or
      *out of bag*, with chance $(1 - 1/n)^n$. That is near $1/e = 0.368$, so about 63.2% of the rows are *in the bag*.`;

    const missed = value("Expected out-of-bag share", (1 - 1 / n) ** n, { headline: true });
    claim.mean("A resample misses that share of the rows", {
      measures: "the share of the rows that one resample misses",
      theory: missed,
      resolution: 0.18 / n,
      rivals: { "the limit 1/e": 1 / Math.E },
      range: [0, 1],
      draw(rng) {
        const isMissed = new Uint8Array(n).fill(1);
        for (const i of drawRows(rng)) isMissed[i] = 0;
        return mean(isMissed);
      },
    });
    claim.over({ row: [1, n] }).distribution(
      "The first and the last row are drawn Bin(n, 1/n) times",
      ({ row }) => ({
        measures: "how often one resample draws that row",
        cdf: binomial(n, 1 / n).cdf,
        resolution: 0.05,
        draw: (rng) => drawRows(rng).filter((i) => i === row - 1).length,
      }),
    );

    conclusion`A resample has $n$ rows, but on average it misses a share $(1 - 1/n)^n = ${missed}$ of $S$.`;
  });

  page.part("b", "Bootstrap estimates of the risk", () => {
    question`
      Fit ${resamples} resamples, and find each fit's error on $S$. Give the interval that holds the central 95% of those
      errors, and their mean, which is the *bootstrap estimate* of the risk. Give the *optimism*: how far a fit's error on $S$
      exceeds its error on its own resample, on average. Give the *.632 estimate*: 0.368 times the mean error on the rows that a
      resample contains, plus 0.632 times the mean error on those that it misses.`;

    listing({ fitResample, summarise }, { caption: "The bootstrap and .632 estimates." });
    const fits = fitsOnS(), one = studyOfS();
    const { interval: [low, high], error, optimism, point632 } = summarise(fits);
    const shown = { headline: true, digits: 3 };
    value("Error on S: 2.5% point", low, shown);
    value("Error on S: 97.5% point", high, shown);
    value("Optimism", optimism, { headline: true });
    value("Bootstrap estimate", error, { headline: true });
    value(".632 estimate", point632, { headline: true });

    claim.equals("The library, which reweights rows in place of copying them, finds the same", {
      actual: [one.error, one.optimism, one.corrected, one.asPrinted],
      theory: [
        ...[error, optimism, point632].map(({ estimate }) => estimate),
        mean(fits.map(({ inBag, outOfBag }) => (0.368 * sum(inBag) + 0.632 * sum(outOfBag)) / n)),
      ],
    });
    claimCentral("resamples' errors", [[one.errors, low, high]]);

    erratum`
      The handout divides both the in-bag and the out-of-bag sum by $n$, although they have about $0.632n$ and $0.368n$
      terms. Each needs its own count. Its introduction also has training error overestimate test error, where it
      underestimates it.`;

    prose`
      **How good are these estimates?** We made the data, so we know. The table sets each estimate beside the true risk of the
      fit. The mean of that over data sets, the *expected risk*, is derived in part (c).

      - The *training error* is that of the fit to $S$, on $S$. It is too low on average. Adding the optimism makes up much
        of the difference.
      - The *bootstrap estimate* is too low as well, since each fit has seen most of the rows that score it.
      - The *out-of-bag error* scores each row only by the fits that missed it. It is too high, since those saw only about 63.2%
        of the rows.
      - The *.632 estimate* blends a low figure with a high one. Efron's original takes the training error as the low one,
        where the handout takes the in-bag error.
      - *.632+* raises Efron's weight on the out-of-bag error to $0.632/(1 - 0.368\rho)$. To get $\rho$, let $\gamma$ be the
        error of the fit against shuffled targets: what it would score if it had learnt nothing. Then $\rho$, at most 1, says
        how far the out-of-bag error lies along the way from the training error to $\gamma$.`;

    const truth = value("Expected risk", expectedRisk(n), { digits: 4 });
    const many = studies.take(100);
    const estimates: Record<string, (found: Study) => number> = {
      "Training error": (found) => found.trainingError,
      "Bootstrap": (found) => found.error,
      "Training error plus optimism": (found) => sum([found.trainingError, found.optimism]),
      "Out of bag": (found) => found.outOfBagError,
      "Handout's .632, as printed": (found) => found.asPrinted,
      "Handout's .632, corrected": (found) => found.corrected,
      "Efron's .632": (found) => found.point632,
      "Efron's .632+": (found) => found.point632Plus,
      "The true risk": (found) => found.risk,
    };
    const missOf = (pick: (found: Study) => number) =>
      estimateMean(many.map((found) => loss(pick(found), found.risk)));
    table("estimates", {
      caption: "Each estimate on S, and over 100 new data sets. The last column compares it with " +
        "the true risk of the fit to the same data set: smaller is better.",
      columns: { "On S": { digits: 3 } },
      rows: Object.entries(estimates).map(([name, pick]) => ({
        "Estimate": name,
        "On S": pick(one),
        "Mean": estimateMean(many.map(pick)),
        "Mean squared miss": missOf(pick),
      })),
    });

    const misses = Object.entries(estimates).slice(0, -1).map(([name, pick]) => ({
      name,
      ...missOf(pick),
    }));
    const least = leastBy(misses, ({ estimate }) => estimate);
    const leaders = misses
      .filter(({ estimate, standardError }) =>
        estimate - least.estimate <= 2 * Math.hypot(standardError, least.standardError)
      )
      .map(({ name }) => `“${name}”`);
    const ranking = leaders.length === 1
      ? "one estimate has the least miss by over two standard errors"
      : "these are within two standard errors of the least miss, so the table does not rank them";
    prose`
      In this run, ${ranking}: ${leaders.join(", ")}.
      Note that .632+ can only raise the .632 estimate, which is no help where that is already too high.`;

    // For least squares, γ is twice the variance of y less the training error.
    const gamma = 2 * variance(data.y) * (n - 1) / n - one.trainingError;
    const gap = Math.min(one.outOfBagError, gamma) - one.trainingError;
    const weight = 0.632 / (1 - 0.368 * gap / (gamma - one.trainingError));
    const efron = 0.368 * one.trainingError + 0.632 * one.outOfBagError;
    claim.equals("On S, Efron's two estimates follow those formulas", {
      actual: [one.noInformationError, one.point632, one.point632Plus],
      theory: [gamma, efron, efron + (weight - 0.632) * gap],
    });
    claim.ordering(
      "On average the bootstrap estimate is too low, and the out-of-bag error too high",
      {
        measures: "the estimates on a new data set",
        margin: 10 / n,
        firstLook: 500,
        draw: quick.sampler((found) => ({
          "training": found.trainingError,
          "bootstrap": found.error,
          "expected risk": truth,
          "out of bag": found.outOfBagError,
        })),
      },
    );
    claim.above(
      "In over 95% of data sets, Efron's .632 is above the training error and below the out-of-bag one",
      {
        measures: "whether it lies between them on a new data set",
        bound: 0.95,
        margin: 0.03,
        trial: quick.sampler(({ trainingError, point632, outOfBagError }) =>
          trainingError < point632 && point632 < outOfBagError
        ),
      },
    );
    claim.above(
      "In most data sets, adding the optimism takes the estimate over halfway from the mean training error to the expected risk",
      {
        measures: "whether it does so on a new data set",
        bound: 1 / 2,
        margin: 0.2,
        trial: quick.sampler((found) =>
          found.trainingError + found.optimism > mean([usualTraining, truth])
        ),
      },
    );
    claim.erratum.above(
      "The handout's .632 usually exceeds 70% of the expected risk, but only once corrected",
      {
        measures: "whether it does so on a new data set",
        bound: 1 / 2,
        margin: 0.2,
        firstLook: 500,
        trial: quick.sampler(({ corrected }) => corrected > 0.7 * truth),
        printed: { trial: quick.sampler(({ asPrinted }) => asPrinted > 0.7 * truth) },
      },
    );

    prose`
      The weight 0.632 is a rule of thumb, and does not make the blend unbiased. In this problem Efron's version is too high
      at $n = 100$, and happens to be about right at $n = 200$.`;
    const blendAt = (size: number) => (rng: Random): number =>
      bootstrap(learner, { data: drawData(rng, size), loss, resamples: 3, rng }).point632;
    claim.above("At n = 100, Efron's .632 is on average over 3% too high", {
      measures: "the .632 estimate on a new data set of 100",
      bound: 1.03 * expectedRisk(100),
      margin: 0.04,
      firstLook: 400,
      draw: blendAt(100),
    });
    claim.mean("At n = 200, its mean is within 3% of the expected risk", {
      measures: "the .632 estimate on a new data set of 200",
      theory: expectedRisk(200),
      tolerance: 0.005 * expectedRisk(200),
      resolution: 0.025 * expectedRisk(200),
      rivals: { "swapped weights": 0.632 * (200 - p) / 200 + 0.368 * expectedRisk(0.632 * 200) },
      firstLook: 700,
      draw: blendAt(200),
    });

    prose`
      A learner that memorises defeats the blend. Take 50 points whose labels are coin flips, and copy the label of the
      nearest one. That errs on half of all new points, and on no training point. So Efron's .632 reports only
      $0.632 \times 1/2$, which is why .632+ exists.`;
    const memorised = experiment("coin flips", (rng) => {
      const data = dataset(rng.sample(50, () => rng.uniform()), rng.sample(50, () => rng.sign()));
      return bootstrap(nearestNeighbours(1), { data, loss: zeroOneLoss, resamples: 10, rng });
    });
    claim.mean("For the nearest neighbour on coin flips, .632 averages 0.316", {
      measures: "the .632 estimate on 50 new points",
      theory: 0.632 / 2,
      resolution: 0.01,
      rivals: { "the risk": 1 / 2, "swapped weights": 0.368 / 2, "a weight of 2/3": 1 / 3 },
      range: [0, 0.632],
      draw: memorised.sampler((found) => found.point632),
    });
    claim.above(".632+ averages over 0.42, most of the way from there to 1/2", {
      measures: "the .632+ estimate on 50 new points",
      bound: 0.42,
      margin: 0.02,
      range: [0, 1],
      draw: memorised.sampler((found) => found.point632Plus),
    });

    prose`
      Last, the 95% interval. It shows how the error on $S$ moves from one resample to the next. Nothing makes it hold the
      true risk 95% of the time, so it is not a confidence interval for the risk.`;
    function holdsRisk({ errors, risk }: Study): boolean {
      const [low, high] = percentileInterval(errors);
      return low <= risk && risk <= high;
    }
    const covered = value(
      "Share of 100 data sets whose interval holds the true risk",
      estimateMean(many.map((found) => Number(holdsRisk(found)))),
    );
    claim.forAll(
      "An interval holds the risk when at least 2.5% of the errors lie on each side of it",
      {
        given: range(0, many.length - 1),
        holds(i) {
          const under = many[i].errors.filter((error) => error < many[i].risk).length;
          const fewer = Math.min(under, resamples - under);
          const isInside = fewer > 0.025 * resamples;
          // With exactly 2.5%, the risk may be on either side of the interpolated end.
          return fewer === 0.025 * resamples || holdsRisk(many[i]) === isInside;
        },
      },
    );
    claim.below("The interval holds the true risk less than 95% of the time", {
      measures: "whether it does so on a new data set",
      bound: 0.95,
      margin: 0.05,
      trial: studies.sampler(holdsRisk),
    });

    const { trainingError } = one;
    conclusion`
      On $S$, 95% of the errors lie between ${low} and ${high}. The optimism is ${optimism}, the bootstrap
      estimate ${error} and the .632 estimate ${point632}. Each $\pm$ covers only the noise of resampling, and not the
      luck of $S$, whose training error is ${trainingError}, where the average data set has ${usualTraining}. The expected risk is
      ${truth}. The interval is no confidence interval for the risk: it held the true risk in a share ${covered}
      of 100 data sets.`;
  });

  page.part("c", "Fresh samples in place of resamples", () => {
    question`
      Repeat this with ${resamples} new data sets in place of the resamples. Give the 95% interval of the errors on $S$ and the
      optimism, and compare.`;

    const one = studyOfS(), runs = fresh.take(resamples), errors = runs.map(({ onS }) => onS);
    const [low, high] = percentileInterval(errors),
      [ownLow, ownHigh] = percentileInterval(one.errors);
    const gaps = runs.map(({ onS, training }) => onS - training);
    const found = estimateMean(gaps);
    const ownOptimism = summarise(fitsOnS()).optimism;
    table("fresh-against-resampled", {
      caption:
        "200 fits of each kind, all scored on S. The standard errors leave out the luck of S itself.",
      columns: { "2.5%": { digits: 3 }, "97.5%": { digits: 3 } },
      rows: [{
        "Trained on": "Resamples",
        "Mean error on S": estimateMean(one.errors),
        "2.5%": ownLow,
        "97.5%": ownHigh,
        "Optimism": ownOptimism,
      }, {
        "Trained on": "Fresh samples",
        "Mean error on S": estimateMean(errors),
        "2.5%": low,
        "97.5%": high,
        "Optimism": found,
      }],
    });
    const seen = mean(one.errors) < mean(errors)
      ? "look better on it"
      : "yet on this S do no better";
    figure("errors-on-s", {
      key: true,
      caption: `Fits to resamples have seen most of S, and ${seen} than fits to fresh data.`,
      alt: "Two histograms of the error on S, one for resamples and one for fresh samples.",
      x: { label: "Mean squared error on S" },
      y: { label: "Density" },
      layers: [
        plot.histogram({ label: "Resamples", sample: one.errors }),
        plot.histogram({ label: "Fresh samples", sample: errors }),
        plot.rule({ label: "Expected risk", x: expectedRisk(n) }),
      ],
    });
    claimCentral("errors in the table", [[one.errors, ownLow, ownHigh], [errors, low, high]]);
    claim.equals("Each optimism is the mean error on S less the mean training error", {
      actual: [ownOptimism.estimate, found.estimate],
      theory: [one.optimism, mean(errors) - mean(runs.map(({ training }) => training))],
    });

    prose`
      A fit to fresh data has never seen $S$, so its error there is an honest test. It still carries the luck of this one
      $S$, which no number of repeats removes. Averaged over $S$ as well, both errors can be worked out.

      **The training error.** The noise is a vector of $n$ independent entries, each with variance 1. Least squares absorbs the
      part of it in $p$ directions, one for each coefficient. The other $n - p$ are left, so the training error averages $(n - p)/n$.

      **The risk.** The features are independent with variance 1, so the risk is 1, for the noise, plus the squared errors of all
      the coefficients. We take them in turn.

      1. Given the features, a slope has variance $1/Q$, where $Q$ is the sum of squares of its feature after the other $p - 1$ columns have been
         fitted out of it. By the argument above, $Q$ is a sum of $n - p + 1$ squared standard normals.
      2. The reciprocal of a sum of $k$ such squares has mean $1/(k - 2)$. So, averaged over data sets, each slope has
         variance $1/(n - p - 1)$, and the squared errors of the 30 slopes add up to a mean of $D = 30/(n - p - 1)$.
      3. The intercept is an average over $n$ rows of the noise and of the slopes' mistakes, so it has variance $(1 + D)/n$.

      Add them to get the expected risk:
      $$\mathbb E R = \Big(1 + \frac1n\Big)\Big(1 + \frac{30}{n - p - 1}\Big).$$
      The expected optimism is this less the training error. It exceeds the familiar $2p/n$, which is for a test on the training
      inputs with new noise.`;

    const optimism = value("Expected optimism", expectedRisk(n) - usualTraining, {
      headline: true,
      digits: 3,
    });
    const resampled = value(
      "The bootstrap's optimism, over 1,000 data sets",
      overDataSets((found) => found.optimism),
    );
    claim.mean("The training error averages (n − p)/n", {
      measures: "the training error of a fit to a new data set",
      theory: usualTraining,
      resolution: 0.15 / Math.sqrt(n),
      sdAtMost: spreads.training,
      draw: fresh.sampler(({ training }) => training),
    });
    claim.mean("The risk averages that product", {
      measures: "the exact risk of a fit to a new data set",
      theory: expectedRisk(n),
      resolution: 0.04 * (expectedRisk(n) - 1),
      rivals: { "test inputs kept fixed": 1 + p / n },
      sdAtMost: spreads.risk,
      draw: fresh.sampler(({ risk }) => risk),
    });
    claim.mean("Their difference averages the expected optimism", {
      measures: "the exact risk of a fit to a new data set, less its training error",
      theory: optimism,
      resolution: 0.07 * optimism,
      sdAtMost: Math.hypot(spreads.risk, spreads.training),
      draw: fresh.sampler(({ risk, training }) => risk - training),
    });
    claim.inequality("That is more than 2p/n", { ascending: [2 * p / n, optimism], strict: true });
    claim.above("The bootstrap's optimism falls short of it in most data sets", {
      measures: "whether it does so on a new data set",
      bound: 1 / 2,
      margin: 0.05,
      trial: quick.sampler((found) => found.optimism < optimism),
    });

    conclusion`
      With fresh samples, 95% of the errors on $S$ lie between ${low} and ${high}, against ${ownLow} and
      ${ownHigh} with resamples. The optimism on this $S$ is ${found}. Over all data sets it averages ${optimism},
      and the bootstrap's averages ${resampled}: the bootstrap tends to understate it.`;
  });

  page.part("d", "Which coefficients matter", () => {
    const cut = 3;
    question`
      Find each slope's mean and variance over the resamples. Call it zero unless its mean is more than ${cut} standard deviations
      from zero. Do exactly the first five survive?`;

    const isKept = ({ mean, sd }: Slope): boolean => Math.abs(mean) > cut * sd;
    const keptIn = ({ slopes }: Study): string =>
      features.filter((j) => isKept(slopes[j - 1])).join(", ") || "none";
    const findsTheFive = (found: Study): boolean => keptIn(found) === "1, 2, 3, 4, 5";

    const one = studyOfS();
    const kept = value("Features kept on S", keptIn(one), { headline: true });
    const ends = (side: number) => one.slopes.map(({ mean, sd }) => mean + side * sd);
    figure("slopes", {
      caption: "A slope is kept when its bar clears zero.",
      alt: "Five points stand near one, and twenty-five scatter about zero.",
      x: { label: "Feature", min: 0, max: FEATURES + 1 },
      y: { label: `Slope: mean ± ${cut} standard deviations` },
      layers: [
        plot.points({ x: features, y: ends(0), errorBars: { low: ends(-cut), high: ends(cut) } }),
        plot.rule({ y: 0 }),
      ],
    });
    const slopes = one.slopes.map((slope, j) => ({
      Feature: features[j],
      Mean: slope.mean,
      Variance: slope.sd ** 2,
      Verdict: isKept(slope) ? "kept" : "zero",
    }));
    table("slopes", { caption: "The slopes over 200 resamples of S.", digits: 2, rows: slopes });
    claim.forAll("The fits of part (b)'s listing give those means, variances and verdicts", {
      given: slopes,
      holds({ Feature, Mean, Variance, Verdict }) {
        const draws = fitsOnS().map(({ model }) => model.slopes[Feature - 1]);
        const passes = mean(draws) ** 2 > cut ** 2 * variance(draws);
        return Math.abs(mean(draws) - Mean) < 1e-9 && Math.abs(variance(draws) - Variance) < 1e-9 &&
          passes === (Verdict === "kept") && passes === kept.split(", ").includes(`${Feature}`);
      },
    });

    const slopeVariance = 1 / (n - p - 1), limit = (1 - 2 * normal().survival(cut)) ** 25;
    prose`
      The standard deviation to use is that of the ${resamples} slopes themselves, not that of their mean. It stands in for the
      slope's true standard deviation, which by part (c) is $1/\sqrt{n - p - 1}$. A real slope of 1 is therefore about
      $\sqrt{${n - p - 1}}$ standard deviations from zero, well beyond ${cut}.

      The rule can go wrong in two ways. With few rows the bootstrap overstates the variance, since a resample has fewer distinct
      rows than $S$, and so a real slope can be dropped. And each of the 25 slopes that are truly zero can pass by luck. More data
      does not cure that. With very many rows and resamples, their means over their standard deviations are independent standard
      normals, and all 25 stay within $\pm${cut}$ only with chance ${limit}. A small data set can
      beat that figure, because an overstated variance makes the rule stricter.`;

    const inflationOf = ({ slopes }: Study): number =>
      mean(slopes.map(({ sd }) => sd ** 2)) / slopeVariance;
    value("Bootstrap variance over the true one, on average", overDataSets(inflationOf));
    const exact = value(
      "Share of 100 data sets with exactly the five",
      estimateMean(studies.take(100).map((found) => Number(findsTheFive(found)))),
    );
    claim.mean("A slope's true variance is 1/(n − p − 1)", {
      measures: "the mean squared error of the 30 slopes of a fit to a new data set",
      theory: slopeVariance,
      resolution: 0.04 * slopeVariance,
      rivals: { "1/n": 1 / n },
      sdAtMost: spreads.slopeError / FEATURES,
      draw: fresh.sampler(({ slopeError }) => slopeError / FEATURES),
    });
    claim.above("The bootstrap overstates it", {
      measures: "the slopes' mean bootstrap variance on a new data set, over the true variance",
      bound: 1,
      margin: 0.05,
      firstLook: 500,
      draw: quick.sampler(inflationOf),
      skip: n > 200 && "this is said only of few rows: at most 200",
    });
    claim.probability("25 standard normals all stay within the cut with that chance", {
      measures: "whether 25 standard normals all stay within the cut",
      theory: limit,
      resolution: 0.015,
      rivals: { "one tail only": normal().cdf(cut) ** 25 },
      trial: (rng) => !range(1, 25).some(() => isKept({ mean: rng.normal(), sd: 1 })),
    });
    claim.above("In most data sets the rule keeps exactly the first five", {
      measures: "whether it does so on a new data set",
      bound: 1 / 2,
      margin: 0.15,
      trial: studies.sampler(findsTheFive),
    });

    const answer = findsTheFive(one) ? "Yes" : "Not this time";
    conclusion`
      ${answer}: on $S$ the rule keeps features ${kept}. It found exactly the first five in a share ${exact} of 100 new data sets.
      That is never certain: with unlimited data and resamples the chance is still only ${limit}. A small
      data set can do better, because it makes the rule stricter.`;
  });

  page.part("e", "Sensitivity to noise", () => {
    question`
      Add standard normal noise to the targets of each of ${resamples} resamples. How much does the error on the unchanged $S$ rise?
      Give the mean rise and the interval that holds 95% of the rises. Do the same with fresh samples. Is the bootstrap a reliable
      guide?`;

    prose`
      We fit each training set twice, without and with the added noise, and subtract the two errors on $S$. A resample holds copies
      of some rows, so there is a choice to make: each copy can get noise of its own, or all copies of a row can share one.`;

    type Protocol = (data: Dataset, rng: Random) => { sample: Dataset; noise: Float64Array };
    const noiseFrom = (rng: Random) => rng.sample(n, () => rng.normal());
    const protocols: Record<string, Protocol> = {
      "Fresh sample": (_, rng) => ({ sample: draw(rng), noise: noiseFrom(rng) }),
      "Resample, noise for each copy": (data, rng) => ({
        sample: selectRows(data, drawRows(rng)),
        noise: noiseFrom(rng),
      }),
      "Resample, noise for each row": (data, rng) => {
        const drawn = drawRows(rng), byRow = noiseFrom(rng);
        return {
          sample: selectRows(data, drawn),
          noise: Float64Array.from(drawn, (i) => byRow[i]),
        };
      },
    };
    const errorOnS = ({ x, y }: Dataset, noise?: Float64Array): number =>
      meanLoss(learner.fit({ x, y: y.map((target, i) => target + (noise?.[i] ?? 0)) }), {
        data,
        loss,
      });
    const riseOnS = ({ sample, noise }: ReturnType<Protocol>): number =>
      errorOnS(sample, noise) - errorOnS(sample);
    /** The mean square, on the inputs of `data`, of a fit to the added noise alone. */
    const noiseFit = (data: Dataset, { sample, noise }: ReturnType<Protocol>): number =>
      mean(learner.fit({ x: sample.x, y: noise }).predict(data.x).map((guess) => guess ** 2));

    const methods = Object.entries(protocols).map(([name, protocol]) => {
      const rises = random(`${name}, on S`).sample(
        resamples,
        (rng) => riseOnS(protocol(data, rng)),
      );
      const [low, high] = percentileInterval(rises);
      const overall = experiment(name, (rng) => {
        const data = draw(rng);
        return noiseFit(data, protocol(data, rng));
      });
      const shown = {
        "Trained on": name,
        "Mean on S": estimateMean(rises),
        "2.5%": low,
        "97.5%": high,
        "Over data sets": estimateMean(overall.take(500)),
      };
      return { rises, low, high, overall, shown };
    });
    const [withFresh, withCopies, withRows] = methods;
    table("sensitivity", {
      caption: "The rise in error. On S: the mean and the central 95% of 200 rises. " +
        "Last, its mean over 500 new data sets in place of S.",
      columns: { "2.5%": { digits: 2 }, "97.5%": { digits: 2 } },
      rows: methods.map(({ shown }) => shown),
    });
    claimCentral("rises", methods.map(({ rises, low, high }) => [rises, low, high]));

    prose`
      **The mean rise can be derived.** Least squares is linear in $y$. So the noisy fit is the clean fit plus a second fit, to the
      added noise alone. Squaring gives three terms: the clean error, the mean square of the second fit, and a cross term. The cross
      term changes sign with the noise, so it averages zero, though it can make a single rise negative. That leaves the mean square of
      the second fit, which is what the last column averages.

      For a fresh sample, the second fit is just the mistake that least squares makes under noise of variance 1. By part (c) its mean
      square is $\mathbb E R - 1$. Noise that is shared between the copies of a row averages out less, and so does more harm.`;

    const rise = value("Expected rise for fresh samples", expectedRisk(n) - 1, {
      headline: true,
      digits: 3,
    });
    claim.over({ protocol: Object.keys(protocols) }).equals(
      "The rises for a noise and for its negative average to the mean square of the second fit",
      ({ protocol }) => {
        const { sample, noise } = protocols[protocol](data, random(`${protocol}, mirrored`));
        return {
          actual: mean(
            [noise, noise.map((each) => -each)].map((noise) => riseOnS({ sample, noise })),
          ),
          theory: noiseFit(data, { sample, noise }),
        };
      },
    );
    const measures = "the mean square of the fit to the added noise, on a new data set";
    claim.mean("For fresh samples the error rises by the expected risk less 1", {
      measures,
      theory: rise,
      resolution: 0.08 * rise,
      sdAtMost: spreads.rise,
      draw: withFresh.overall.sampler(Number),
    });
    const slack = Math.ceil(6 * (100 / n) ** 5);
    claim.mean(
      `With noise for each copy, the bootstrap's mean rise is within ${slack + 6}% of that`,
      {
        measures,
        theory: rise,
        tolerance: slack / 100 * rise,
        resolution: 0.06 * rise,
        firstLook: 500,
        draw: withCopies.overall.sampler(Number),
      },
    );
    claim.above("With noise for each row, it is over 40% too high", {
      measures,
      bound: 1.4 * rise,
      margin: 0.05 * rise,
      firstLook: 500,
      draw: withRows.overall.sampler(Number),
    });

    const { "Mean on S": ownMean, "Over data sets": estimated } = withCopies.shown;
    const freshMean = withFresh.shown["Mean on S"];
    const [ownLow, ownHigh, freshLow, freshHigh] = [withCopies, withFresh]
      .flatMap(({ low, high }) => [low, high].map((end) => Number(end.toPrecision(2))));
    conclusion`
      On $S$, resamples give a mean rise of ${ownMean}, with 95% of the rises between ${ownLow} and ${ownHigh}. Fresh samples give
      ${freshMean}, between ${freshLow} and ${freshHigh}. Over all data sets the true rise is ${rise}, and the bootstrap's is
      ${estimated}. So it is a fair guide, provided that each copy of a row gets its own noise. If the copies share it, the rise is over
      40% too high.`;
  });
});
