import {
  binomial,
  bootstrap,
  type Dataset,
  dataset,
  estimateMean,
  leastSquares,
  type LinearFit,
  mean,
  meanLoss,
  nearestNeighbours,
  parameter,
  percentileInterval,
  plot,
  type Random,
  range,
  resample,
  spec,
  squaredLoss as loss,
  sum,
  variance,
  zeroOneLoss,
  zeros,
} from "@assay/assay";

export default spec(import.meta, {
  title: "The bootstrap, and the .632 estimate",
  source: { course: "Tartu MTAT.03.227 (2012), exercise session 3", question: "5" },
  params: {
    n: parameter.integer(100, { atLeast: 80, atMost: 400, about: "the size of a data set" }),
  },
}, (page, { n }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, random, experiment } =
    page;

  page.setting`
    An example has 30 standard normal features, and $y = x_1 + \dots + x_5 + \varepsilon$ with standard normal
    noise. The data set $S$ has $n = ${n}$ of them (the handout gives no size). Least squares fits 30 slopes and
    an intercept, so $p = 31$ coefficients.`;

  const columns = 30, p = columns + 1, resamples = 200, learner = leastSquares();
  const trueSlopes = range(0, columns - 1).map((j) => j < 5 ? 1 : 0);

  function draw(rng: Random, rows = n): Dataset {
    const x = zeros(rows, columns), y = rng.sample(rows, () => rng.normal());
    for (let i = 0, next = 0; i < rows; i++) {
      for (const slope of trueSlopes) y[i] += slope * (x.data[next++] = rng.normal());
    }
    return { x, y };
  }
  const slopeError = ({ slopes }: LinearFit): number =>
    sum(slopes.map((w, j) => (w - trueSlopes[j]) ** 2));
  const risk = (model: LinearFit): number => 1 + model.intercept ** 2 + slopeError(model);
  const expectedRisk = (rows: number): number => (1 + 1 / rows) * (rows - 2) / (rows - p - 1);

  /** Bootstraps one data set, and follows the handout's own recipe on the same resamples. */
  function study(data: Dataset, rng: Random, count: number) {
    const fits: LinearFit[] = [], asPrinted: number[] = [], corrected: number[] = [];
    const found = bootstrap(learner, {
      data,
      loss,
      rng,
      resamples: count,
      visit({ model, counts, losses }) {
        let inBag = 0, outOfBag = 0, missed = 0;
        for (let i = 0; i < n; i++) {
          if (counts[i] > 0) inBag += losses[i];
          else outOfBag += losses[i], missed++;
        }
        asPrinted.push(0.368 * inBag / n + 0.632 * outOfBag / n);
        corrected.push(0.368 * inBag / (n - missed) + 0.632 * outOfBag / missed);
        fits.push(model);
      },
    });
    const slopes = trueSlopes.map((_, j) => fits.map((fit) => fit.slopes[j]));
    return {
      ...found,
      asPrinted: mean(asPrinted),
      corrected: mean(corrected),
      slopes: slopes.map((draws) => ({ mean: mean(draws), sd: Math.sqrt(variance(draws)) })),
      risk: risk(learner.fit(data)),
    };
  }
  const data = draw(random("S")), one = study(data, random("resamples of S"), resamples);
  const studies = experiment("bootstraps", (rng) => study(draw(rng), rng, resamples));
  // A mean over data sets needs only a few resamples of each.
  const quick = experiment("short bootstraps", (rng) => study(draw(rng), rng, 5));
  const fresh = experiment("fresh fits", (rng) => {
    const sample = draw(rng), model = learner.fit(sample);
    const [training, onS] = [sample, data].map((data) => meanLoss(model, { data, loss }));
    return { training, onS, risk: risk(model), slopeError: slopeError(model) };
  });

  page.part("a", "Resampling", () => {
    question`Implement the bootstrap sample: $n$ rows drawn from $S$ with replacement.`;
    prose`
      Pick a row uniformly, $n$ times over. A given row is then drawn $\operatorname{Bin}(n, 1/n)$ times, and is
      missed, or *out of bag*, with chance $(1 - 1/n)^n \approx 1/e$. So a resample holds about 63.2% of the rows.`;

    const missed = value("Expected out-of-bag share", (1 - 1 / n) ** n, { headline: true });
    const numbered = dataset(range(1, n), range(1, n)), copies = binomial(n, 1 / n);
    claim.mean("A resample misses that share of the rows", {
      theory: missed,
      resolution: 0.18 / n,
      rivals: { "the limit 1/e": 1 / Math.E },
      draw(rng) {
        const { y } = resample(numbered, rng);
        return y.reduce((repeats, row, i) => repeats + Number(i > 0 && row === y[i - 1]), 0) / n;
      },
    });
    claim.over({ row: [1, n] }).distribution(
      "The first and the last row are drawn Bin(n, 1/n) times",
      ({ row }) => ({
        cdf: copies.cdf,
        resolution: 0.05,
        draw: (rng) =>
          resample(numbered, rng).y.reduce((count, each) => count + Number(each === row), 0),
      }),
    );

    conclusion`A resample has $n$ rows, but on average misses a share ${missed} of $S$.`;
  });

  page.part("b", "Bootstrap estimates of the risk", () => {
    question`
      Fit 200 resamples, and score each fit on $S$. Give a 95% interval for that error, the optimism, and the
      bootstrap and .632 estimates of the risk.`;

    const [low, high] = percentileInterval(one.errors);
    value("Error on S: 2.5% point", low);
    value("Error on S: 97.5% point", high);
    value("Optimism: error on S less error on the resample", one.optimism);

    const rng = random("replay"), copies = rng.split("same");
    const copied = range(1, resamples).map(() => {
      const sample = resample(data, copies), model = learner.fit(sample);
      return [data, sample].map((data) => meanLoss(model, { data, loss }));
    });
    const weighted = bootstrap(learner, { data, loss, resamples, rng: rng.split("same") });
    claim.equals(
      "Reweighting the rows gives the error and optimism of fits to copied resamples",
      {
        actual: [weighted.error, weighted.optimism],
        theory: [mean(copied.map(([onS]) => onS)), mean(copied.map(([onS, own]) => onS - own))],
      },
    );
    claim.equals("The interval leaves out 2.5% of the errors on each side", {
      actual: [
        one.errors.filter((error) => error < low).length,
        one.errors.filter((error) => error > high).length,
      ],
      theory: 0.025 * resamples,
    });

    prose`
      The plain bootstrap estimate is the mean of those errors. It is too low, since each fit has seen most of $S$.
      Scoring each row only by the fits that missed it is too high, since they saw just 63.2% of the rows. Efron's
      **.632 estimate** blends the two kinds: $0.368 \times$ the training error $+\ 0.632 \times$ the out-of-bag error.

      **.632+** raises the second weight to $0.632 / (1 - 0.368 R)$. Here $R$ is how far the out-of-bag error lies
      along the way from the training error to $\gamma$, the error against shuffled targets. For least squares,
      $\gamma$ is twice the variance of $y$ less the training error.`;

    const gamma = 2 * variance(data.y) * (n - 1) / n - one.trainingError;
    const weight = 0.632 /
      (1 - 0.368 * (one.outOfBagError - one.trainingError) / (gamma - one.trainingError));
    claim.equals("γ and .632+ follow those formulas", {
      actual: [one.noInformationError, one.point632Plus],
      theory: [gamma, (1 - weight) * one.trainingError + weight * one.outOfBagError],
      skip: one.outOfBagError > gamma && "the out-of-bag error is beyond γ",
    });

    const truth = value("Expected risk, derived in part c", expectedRisk(n), { headline: true });
    const many = studies.take(100),
      estimates: Record<string, (found: typeof one) => number> = {
        "Training error": (found) => found.trainingError,
        "Bootstrap": (found) => found.error,
        "Training error plus optimism": (found) => found.trainingError + found.optimism,
        "Out of bag": (found) => found.outOfBagError,
        ".632": (found) => found.point632,
        ".632+": (found) => found.point632Plus,
        "Handout's .632, as printed": (found) => found.asPrinted,
        "Handout's .632, corrected": (found) => found.corrected,
      };
    table("estimates", {
      caption:
        "Each estimate on S, and over 100 data sets. The last column compares it with each data set's own true risk.",
      rows: Object.entries(estimates).map(([name, pick]) => ({
        "Estimate": name,
        "On S": pick(one),
        "Mean": estimateMean(many.map(pick)),
        "Bias": estimateMean(many.map((found) => pick(found) - truth)),
        "Root mean squared error": Math.sqrt(
          mean(many.map((found) => (pick(found) - found.risk) ** 2)),
        ),
      })),
    });

    erratum`
      The handout divides both the in-bag and the out-of-bag sum by $n$, although they have about $0.632n$ and
      $0.368n$ terms. Each needs its own count. Its introduction also has training error overestimate test error,
      where it underestimates it.`;

    const aboveTraining = (pick: (found: typeof one) => number) =>
      quick.sampler((found) => pick(found) - found.trainingError);
    claim.erratum.above("The recipe exceeds the training error only once corrected", {
      bound: 0,
      margin: 0.1,
      firstLook: 200,
      draw: aboveTraining((found) => found.corrected),
      printed: { draw: aboveTraining((found) => found.asPrinted) },
      skip: n < 100 &&
        "with so few rows, even the shrunken out-of-bag sum exceeds the training error",
    });
    claim.ordering("On average .632 lies between the training and out-of-bag errors", {
      margin: 5 / n,
      firstLook: 200,
      draw: quick.sampler((found) => ({
        "training": found.trainingError,
        ".632": found.point632,
        "out of bag": found.outOfBagError,
      })),
    });
    claim.mean("At n = 200, .632 is within 1% of the expected risk", {
      theory: expectedRisk(200),
      tolerance: 0.01 * expectedRisk(200),
      resolution: 0.04 * expectedRisk(200),
      rivals: { "swapped weights": 0.632 * (200 - p) / 200 + 0.368 * expectedRisk(0.632 * 200) },
      firstLook: 150,
      draw: (rng) => bootstrap(learner, { data: draw(rng, 200), loss, resamples: 5, rng }).point632,
    });

    prose`
      A learner that memorises defeats the blend. On coin-flip labels the nearest neighbour has a risk of $1/2$ and no
      training error, so .632 reports $0.632 \times 1/2$. That is why .632+ exists.`;

    const memorised = experiment("coin flips", (rng) => {
      const data = dataset(rng.sample(50, () => rng.uniform()), rng.sample(50, () => rng.sign()));
      return bootstrap(nearestNeighbours(1), { data, loss: zeroOneLoss, resamples: 10, rng });
    });
    claim.mean("For the nearest neighbour on coin flips, .632 averages 0.316", {
      theory: 0.632 / 2,
      resolution: 0.01,
      rivals: { "the risk": 1 / 2, "swapped weights": 0.368 / 2, "a weight of 2/3": 1 / 3 },
      firstLook: 1000,
      draw: memorised.sampler((found) => found.point632),
    });
    claim.above(".632+ recovers most of the way to 1/2", {
      bound: 0.42,
      margin: 0.02,
      firstLook: 1000,
      draw: memorised.sampler((found) => found.point632Plus),
    });

    const longRun = quick.take(1000);
    const printed = value(
      "Mean of the printed recipe, over 1,000 data sets",
      estimateMean(longRun.map((found) => found.asPrinted)),
    );
    const bias = value(
      "Bias of .632, over 1,000 data sets",
      estimateMean(longRun.map((found) => found.point632 - truth)),
    );
    const covered = many.filter(({ errors, risk }) => {
      const [low, high] = percentileInterval(errors);
      return low <= risk && risk <= high;
    }).length;
    const { error, point632, optimism } = one;
    conclusion`
      On $S$, 95% of the errors lie between ${low} and ${high}. The optimism is ${optimism}, the bootstrap estimate ${error}
      and the .632 estimate ${point632}. The expected risk is ${truth}: on average .632 misses it by ${bias}, and the
      printed recipe gives ${printed}. The interval describes the resamples, and is no confidence interval for the
      risk: it held the true risk in ${covered} of 100 data sets.`;
  });

  page.part("c", "Fresh samples in place of resamples", () => {
    question`Repeat this with 200 independent data sets in place of the resamples, and compare.`;

    prose`
      Least squares projects the noise onto $p$ of $n$ dimensions, so the training error averages $(n - p)/n$. The risk is
      1 plus the squared error of the coefficients. The slopes have covariance $W^{-1}$, where the centred Gram matrix $W$
      is Wishart with $n - 1$ degrees of freedom, and $\mathbb E\, W^{-1} = I/(n - p - 1)$. The intercept adds $1/n$ of
      the total:
      $$\mathbb E R = \Big(1 + \frac1n\Big)\Big(1 + \frac{p - 1}{n - p - 1}\Big).$$
      The optimism is the difference. It exceeds the textbook $2p/n$, which keeps the test inputs equal to the training inputs.`;

    const training = (n - p) / n;
    const optimism = value("Expected optimism", expectedRisk(n) - training, { headline: true });
    claim.mean("The training error averages (n − p) / n", {
      theory: training,
      resolution: 0.15 / Math.sqrt(n),
      firstLook: 2000,
      draw: fresh.sampler(({ training }) => training),
    });
    claim.mean("The risk averages that product", {
      theory: expectedRisk(n),
      resolution: 0.04 * (expectedRisk(n) - 1),
      rivals: { "test inputs kept fixed": 1 + p / n },
      firstLook: 2000,
      draw: fresh.sampler(({ risk }) => risk),
    });

    const runs = fresh.take(resamples), errors = runs.map(({ onS }) => onS);
    const row = (name: string, errors: ArrayLike<number>, optimism: number) => {
      const [low, high] = percentileInterval(errors);
      return {
        "Trained on": name,
        "Mean error on S": mean(errors),
        "2.5%": low,
        "97.5%": high,
        "Optimism": optimism,
      };
    };
    table("fresh-against-resampled", {
      caption: "200 fits of each kind, all scored on S.",
      rows: [
        row("Resamples", one.errors, one.optimism),
        row("Fresh samples", errors, mean(runs.map((run) => run.onS - run.training))),
      ],
    });
    figure("errors-on-s", {
      key: true,
      caption:
        "Fits to resamples have seen most of S, and so look better on it than fits to fresh data.",
      alt: "Two overlapping histograms, with that of the resamples further left.",
      x: { label: "Mean squared error on S" },
      y: { label: "Density" },
      layers: [
        plot.histogram({ label: "Resamples", sample: one.errors }),
        plot.histogram({ label: "Fresh samples", sample: errors }),
        plot.rule({ label: "Expected risk", x: expectedRisk(n) }),
      ],
    });

    const resampled = estimateMean(quick.take(1000).map((found) => found.optimism));
    conclusion`
      With fresh samples the error on $S$ is an honest test, and the optimism averages ${optimism}. The bootstrap's averages
      ${resampled}. Both rows of the table also carry the luck of this one $S$, which no number of repeats removes.`;
  });

  page.part("d", "Which coefficients matter", () => {
    question`
      Find each slope's mean and variance over the resamples. Call it zero unless its mean is more than 3 standard deviations
      from zero. Do exactly the first five survive?`;

    const scores = (found: typeof one) => found.slopes.map(({ mean, sd }) => Math.abs(mean) / sd);
    const ends = (side: number) => one.slopes.map(({ mean, sd }) => mean + side * sd);
    table("slopes", {
      caption: "The slopes over 200 resamples of S.",
      rows: one.slopes.map(({ mean, sd }, j) => ({
        Feature: j + 1,
        Mean: mean,
        Variance: sd * sd,
        Verdict: scores(one)[j] > 3 ? "kept" : "zero",
      })),
    });
    figure("slopes", {
      caption: "A slope is kept when its bar clears zero.",
      alt: "Five points stand near one, and twenty-five scatter about zero.",
      x: { label: "Feature", min: 0, max: columns + 1 },
      y: { label: "Slope: mean ± 3 standard deviations" },
      layers: [
        plot.points({
          x: range(1, columns),
          y: ends(0),
          errorBars: { low: ends(-3), high: ends(3) },
        }),
        plot.rule({ y: 0 }),
      ],
    });

    const slopeVariance = 1 / (n - p - 1), reach = 1 / Math.sqrt(slopeVariance);
    prose`
      Use the spread of the replicates themselves, not of their mean. By part c a slope's true variance is $1/(n - p - 1)$, so a
      slope of 1 stands ${reach} standard deviations from zero. Each of the 25 null slopes has a small chance of passing. The
      bootstrap overstates the variance, since a resample has fewer distinct rows, and that makes the rule stricter than it looks.`;

    const meanVariance = (found: typeof one): number => mean(found.slopes.map(({ sd }) => sd * sd));
    claim.mean("A slope's true variance is 1 / (n − p − 1)", {
      theory: slopeVariance,
      resolution: 0.04 * slopeVariance,
      rivals: { "1/n": 1 / n },
      firstLook: 2000,
      draw: fresh.sampler(({ slopeError }) => slopeError / columns),
    });
    claim.above("The bootstrap overstates it", {
      bound: slopeVariance,
      margin: 0.05 * slopeVariance,
      firstLook: 500,
      draw: quick.sampler(meanVariance),
      skip: n > 200 && "the excess fades as n grows",
    });
    claim.ordering("On average, 3 parts the strongest null slope from the weakest real one", {
      margin: 0.4,
      firstLook: 100,
      draw: studies.sampler((found) => ({
        "strongest null": Math.max(...scores(found).slice(5)),
        "threshold": 3,
        "weakest real": Math.min(...scores(found).slice(0, 5)),
      })),
    });

    const isExact = (found: typeof one) => scores(found).every((score, j) => score > 3 === j < 5);
    const exact = value(
      "Share of data sets with exactly the five",
      estimateMean(studies.take(100).map((found) => Number(isExact(found)))),
    );
    const inflation = value(
      "Bootstrap variance over the true one",
      estimateMean(quick.take(1000).map((found) => meanVariance(found) / slopeVariance)),
    );
    const kept = range(1, columns).filter((j) => scores(one)[j - 1] > 3).join(", ");
    conclusion`
      On $S$ the rule keeps features ${kept}. It finds exactly the first five in a share ${exact} of 100 data sets. That is never
      certain, and more data does not make it so: the bootstrap variance, here ${inflation} times the true one, loses its safety margin.`;
  });

  page.part("e", "Sensitivity to noise", () => {
    question`
      Add Gaussian noise to the targets of each resample, and see how much the error rises. Does that match the same experiment on
      fresh samples?`;

    prose`
      We add noise of variance 1, and score on the unperturbed $S$. Least squares is linear in $y$, so the new fit is the old one
      plus a fit to the added noise alone. The cross term has mean zero, and the error rises on average by the mean square of that
      second fit. For fresh samples this is the excess risk of part c, $\mathbb E R - 1$.

      It matters when the noise is drawn. If a row gets it before resampling, its copies share it, and it averages out less.`;

    const perturb = ({ x, y }: Dataset, rng: Random) => ({
      x,
      y: y.map((target) => rng.normal(target)),
    });
    const protocols: Record<string, (data: Dataset, rng: Random) => Dataset> = {
      "Fresh sample": (data, rng) => perturb({ ...data, x: draw(rng).x }, rng),
      "Resample, noise for each copy": (data, rng) => perturb(resample(data, rng), rng),
      "Resample, noise for each row": (data, rng) => resample(perturb(data, rng), rng),
    };
    const [freshRise, copyRise, rowRise] = Object.entries(protocols).map(([name, protocol]) =>
      experiment(name, (rng) => {
        const silent = { x: draw(rng).x, y: new Float64Array(n) };
        return meanLoss(learner.fit(protocol(silent, rng)), { data: silent, loss });
      })
    );
    const onS = (name: string, train: (rng: Random) => Dataset) =>
      experiment(name, (rng) => {
        const sample = train(rng),
          error = (sample: Dataset) => meanLoss(learner.fit(sample), { data, loss });
        return error(perturb(sample, rng)) - error(sample);
      }).take(resamples);
    const measured = [
      onS("fresh, on S", draw),
      onS("resampled, on S", (rng) => resample(data, rng)),
    ];
    table("sensitivity", {
      caption:
        "The rise in error: measured on S with 200 pairs of fits, and its mean over 500 data sets.",
      rows: [freshRise, copyRise, rowRise].map((rises, i) => ({
        "Trained on": Object.keys(protocols)[i],
        "On S": measured[i] ? estimateMean(measured[i]) : null,
        "Over data sets": estimateMean(rises.take(500)),
      })),
    });

    const rise = value("Expected rise for fresh samples", expectedRisk(n) - 1, {
      headline: true,
    });
    const sharpness = { theory: rise, resolution: 0.08 * rise, firstLook: 500 };
    claim.mean("For fresh samples the error rises by the excess risk", {
      ...sharpness,
      draw: freshRise.sampler(Number),
    });
    claim.mean("With noise for each copy, the bootstrap is within 6% of that", {
      ...sharpness,
      tolerance: 0.06 * rise,
      draw: copyRise.sampler(Number),
      skip: n < 100 && "a resample has too few distinct rows for 31 coefficients",
    });
    claim.above("With noise for each row, it is over 40% too high", {
      bound: 1.4 * rise,
      margin: 0.05 * rise,
      firstLook: 500,
      draw: rowRise.sampler(Number),
    });

    const estimated = estimateMean(copyRise.take(500));
    conclusion`
      Unit noise raises the error by ${rise} on fresh samples, and the bootstrap puts it at ${estimated}. It is a fair guide so long as
      each copy gets its own noise, and $n$ is well above $p$.`;
  });
});
