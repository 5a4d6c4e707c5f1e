import {
  crossValidate,
  type Dataset,
  dataset,
  estimateMean,
  estimateVariance,
  kFold,
  leaveOneOut,
  mean,
  meanLoss,
  nearestNeighbours,
  parameter,
  plot,
  type Random,
  range,
  spec,
  type Splits,
  squaredLoss as loss,
  variance,
} from "@assay/assay";

export default spec(import.meta, {
  title: "When cross-validation fails",
  source: { course: "Tartu MTAT.03.227 (2012), exercise session 3", question: "6" },
  params: {
    subjects: parameter.integer(20, {
      atLeast: 15,
      atMost: 40,
      about: "how many are measured, five times each",
    }),
  },
}, (page, { subjects }) => {
  const { question, prose, conclusion, erratum, claim, value, table, figure, experiment } = page;

  const n = 5 * subjects;
  page.setting`
    An ideal holdout experiment trains on $n = ${n}$ examples and tests on $n$ new ones. Cross-validation is meant to imitate it
    with the training data alone.`;

  const learner = nearestNeighbours(1), groups = range(0, n - 1).map((row) => Math.floor(row / 5));
  type Draw = (rng: Random) => Dataset;

  const repeatedMeasurements: Draw = (rng) => {
    const traits = rng.sample(subjects, () => rng.uniform());
    const levels = traits.map((trait) => rng.normal(trait * trait, 0.1));
    return dataset(
      groups.map((who) => rng.normal(traits[who], 0.002)),
      groups.map((who) => rng.normal(levels[who], 0.05)),
    );
  };
  const cleanThreshold: Draw = (rng) => {
    const x = rng.sample(n, () => rng.uniform());
    return dataset(x, x.map((each) => Number(each > 1 / 2)));
  };

  page.part("all", "Two plausible failures", () => {
    question`
      Describe a plausible source of data on which cross-validation clearly fails: its variance is 25–50% smaller than the holdout
      experiment's, or a Q-Q plot shows it to be optimistic.`;

    erratum`
      The handout says that cross-validation is always unbiased. That needs independent rows, and holds only for the reduced training
      size. Its "25–50%" may mean smaller *by* that much, or *down to* that much. Our first example passes both readings, and the second the milder one.`;

    const holdout = (name: string, draw: Draw) =>
      experiment(
        `${name}: holdout`,
        (rng) => meanLoss(learner.fit(draw(rng)), { data: draw(rng), loss }),
      );
    const validation = (name: string, draw: Draw, split: (rng: Random) => Splits) =>
      experiment(
        name,
        (rng) => crossValidate(learner, { data: draw(rng), splits: split(rng), loss }).error,
      );
    const shuffled = (rng: Random) => kFold(n, { folds: 10, rng });

    /** Tabulates each method against holdout, and plots their quantiles. */
    function show(
      name: string,
      methods: Record<string, { take(count: number): number[] }>,
      picture: { caption: string; alt: string },
    ) {
      const samples = Object.entries(methods).map(([label, runs]) => ({
          label,
          y: runs.take(1000),
        })
        ),
        [ideal, ...others] = samples;
      table(`${name}-moments`, {
        caption: "The estimated error over 1,000 data sets.",
        rows: samples.map(({ label, y }) => ({
          "Method": label,
          "Mean": estimateMean(y),
          "Variance": estimateVariance(y),
          "Variance over holdout's": variance(y) / variance(ideal.y),
        })),
      });
      figure(`${name}-quantiles`, {
        ...picture,
        x: { label: "Holdout error" },
        y: { label: "Cross-validation error" },
        layers: others.map((method) => plot.quantiles({ x: ideal.y, ...method })),
      });
      return samples.map(({ y }) => y);
    }

    prose`
      **Repeated measurements.** A clinic measures each of ${subjects} patients five times. A patient has a trait $c$, uniform on
      $[0, 1]$, and a personal offset of size 0.1. A visit records $x = c$ to within 0.002, and $y = c^2$ plus that offset, plus noise of
      size 0.05. The learner copies the nearest neighbour, and is meant for new patients.

      A held-out visit nearly always finds another visit of the same patient, offset included. Its error is then just two
      noises, $2 \times 0.05^2$. A new patient also pays for two offsets, $2 \times 0.1^2$. Cross-validation misses that term, and with it
      nearly all of the variance. Folds that keep each patient whole restore both.`;

    const patients = {
      "Holdout": holdout("patients", repeatedMeasurements),
      "Leave-one-out": validation(
        "patients: one out",
        repeatedMeasurements,
        () => leaveOneOut(n),
      ),
      "10-fold": validation("patients: folds", repeatedMeasurements, shuffled),
      "10-fold by patient": validation(
        "patients: groups",
        repeatedMeasurements,
        (rng) => kFold(n, { folds: 10, rng, groups }),
      ),
    };
    const [ideal, , folded] = show("patients", patients, {
      caption:
        "Folds of visits report a small, steady error whatever the truth. Folds of patients follow the diagonal.",
      alt: "Two series of points lie almost flat, far below the diagonal. A third lies along it.",
    });
    const optimism = value("Holdout error over 10-fold error", mean(ideal) / mean(folded), {
      headline: true,
      digits: 3,
    });

    const byVisit = ["Leave-one-out", "10-fold"] as const;
    /** Pairs up the draws of holdout and of a method, which are independent. */
    function against(
      method: keyof typeof patients,
      compare: (ideal: () => number, found: () => number) => number,
    ) {
      const ideal = patients.Holdout.sampler(Number), found = patients[method].sampler(Number);
      return {
        firstLook: 2000,
        draw: () => compare(ideal, found),
      };
    }
    claim.over({ method: byVisit }).above(
      "Folds of visits report under 40% of the holdout error",
      ({ method }) => ({
        bound: 0,
        margin: 0.001,
        ...against(method, (ideal, found) => 0.4 * ideal() - found()),
      }),
    );
    claim.over({ method: byVisit }).above(
      "Their variance is below a quarter of holdout's",
      ({ method }) => ({
        bound: 0,
        margin: 4e-5 / subjects,
        // The cap can only understate holdout's variance, and it tames the skew of the draws.
        ...against(
          method,
          (ideal, found) =>
            Math.min((ideal() - ideal()) ** 2 / 8, 2e-4) - (found() - found()) ** 2 / 2,
        ),
      }),
    );
    const offsetsAndNoises = 2 * 0.1 ** 2 + 2 * 0.05 ** 2;
    claim.mean("Folds of patients match holdout, but for their smaller training set", {
      theory: 0,
      tolerance: 0.04 * offsetsAndNoises,
      resolution: 0.08 * offsetsAndNoises,
      rivals: { "the offsets missed": -2 * 0.1 ** 2 },
      ...against("10-fold by patient", (ideal, found) => found() - ideal()),
    });

    prose`
      **Independent rows.** Dependence is not needed. Let $x$ be uniform on $[0, 1]$, and the label tell whether $x > 1/2$. Only the two
      points beside the threshold can be misjudged when left out, so leave-one-out never exceeds $2/n$. The gap between them is a sum of two
      exponential spacings, and each errs if its outer spacing is longer still: with chance $1/4$, and both with chance $1/9$. So the count of
      errors has mean $1/2$ and variance $17/36$.

      The fitted threshold is the middle of that gap, and is off by $r$, with $\mathbb E r = \frac1{2(n+1)}$ and
      $\mathbb E r^2 = \frac1{2(n+1)(n+2)}$. Holdout counts $\operatorname{Bin}(n, r)$ errors, with mean near $1/2$ but variance near $3/4$. The ratio
      of the variances tends to $17/27$.`;

    const threshold = {
      "Holdout": holdout("threshold", cleanThreshold),
      "Leave-one-out": validation("threshold: one out", cleanThreshold, () => leaveOneOut(n)),
      "10-fold": validation("threshold: folds", cleanThreshold, shuffled),
    };
    const [held, , tenFold] = show("threshold", threshold, {
      caption: "Leave-one-out is right on average, but can never report a bad case.",
      alt:
        "A few points climb along the diagonal, and then those of leave-one-out level off below it.",
    });

    const meanGap = 1 / (2 * (n + 1)), meanSquaredGap = meanGap / (n + 2);
    const holdoutVariance = meanGap / n + (1 - 1 / n) * meanSquaredGap - meanGap ** 2;
    const ratio = value(
      "Variance of leave-one-out over holdout's",
      17 / 36 / n ** 2 / holdoutVariance,
      { headline: true },
    );
    value("The same for 10-fold, in this run", variance(tenFold) / variance(held), { digits: 3 });

    const oneOut = threshold["Leave-one-out"];
    claim.mean("Leave-one-out makes half an error on average, and never more than two", {
      theory: 1 / 2,
      resolution: 0.07,
      range: [0, 2],
      draw: oneOut.sampler((error) => Math.round(n * error)),
    });
    claim.variance("Holdout has the variance derived above", {
      theory: holdoutVariance,
      resolution: 0.3 * holdoutVariance,
      firstLook: 3000,
      rivals: { "the variance of leave-one-out": ratio * holdoutVariance },
      draw: threshold.Holdout.sampler(Number),
    });
    claim.below("Leave-one-out has less than three quarters of that", {
      bound: 0.75 * holdoutVariance,
      margin: 0.05 * holdoutVariance,
      firstLook: 2000,
      draw: oneOut.sampler((error) => (error - 1 / (2 * n)) ** 2),
    });

    conclusion`
      On repeated measurements, cross-validation is ${optimism} times too low and falsely steady, and folds by patient repair it. Even on
      independent rows it can be unbiased and yet too steady, with ${ratio} of the holdout variance: it cannot see into a gap that the sample left empty.`;
  });
});
