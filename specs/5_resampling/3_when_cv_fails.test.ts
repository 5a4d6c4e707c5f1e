import {
  binomial,
  crossValidate,
  type Dataset,
  dataset,
  estimateMean,
  estimateVariance,
  type Experiment,
  integrate,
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
  sum,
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
    An ideal *holdout* experiment trains on $n = ${n}$ examples, and measures the mean squared error on $n$ new
    ones. Cross-validation is meant to imitate it with the training data alone. It sets some rows aside, trains on
    the rest and tests on those set aside, and averages over several such splits. *Leave-one-out* sets aside each
    row in turn, and *10-fold* each of ten random tenths. A *Q-Q plot* compares two samples: it sets each
    quantile of one against the same quantile of the other.`;

  const learner = nearestNeighbours(1), rows = range(0, n - 1);
  const patientOf = rows.map((row) => Math.floor(row / 5)), offsetSd = 0.1, noiseSd = 0.05;
  type Draw = (rng: Random) => Dataset;

  const clinic: Draw = (rng) => {
    const traits = rng.sample(subjects, () => rng.uniform());
    const levels = traits.map((trait) => rng.normal(trait * trait, offsetSd));
    return dataset(
      patientOf.map((who) => rng.normal(traits[who], 0.002)),
      patientOf.map((who) => rng.normal(levels[who], noiseSd)),
    );
  };
  const threshold: Draw = (rng) => {
    const x = rng.sample(n, () => rng.uniform());
    return dataset(x, x.map((each) => Number(each > 1 / 2)));
  };

  const holdout = (name: string, draw: Draw) =>
    experiment(name, (rng) => meanLoss(learner.fit(draw(rng)), { data: draw(rng), loss }));
  const validation = (name: string, draw: Draw, split: (rng: Random) => Splits) =>
    experiment(
      name,
      (rng) => crossValidate(learner, { data: draw(rng), splits: split(rng), loss }).error,
    );
  const shuffled = (rng: Random) => kFold(n, { folds: 10, rng });

  /** Tabulates the mean and the variance of each method's estimate. */
  function tabulate(name: string, methods: Record<string, Experiment<number>>) {
    const moments = Object.entries(methods).map(([Method, runs]) => ({
      Method,
      Mean: estimateMean(runs.take(2000)),
      Variance: estimateVariance(runs.take(2000)),
    }));
    table(name, { caption: "The estimated error, over 2,000 data sets.", rows: moments });
    return moments;
  }

  function repeatedMeasurements() {
    prose`
      **First failure: repeated measurements.** A clinic sees each of ${subjects} patients five times. A patient has
      a trait $c$, uniform on $[0, 1]$, and a personal *offset*, normal with standard deviation ${offsetSd}. Each visit
      is one row, and records
      $$\begin{aligned}
        x &= c + \text{a small error}, \\
        y &= c^2 + \text{offset} + \text{noise}.
      \end{aligned}$$
      The small error and the noise are normal and new at each visit, with standard deviations 0.002 and ${noiseSd}. The
      learner predicts $y$ by copying it from the training row with the nearest $x$. It is meant for *new* patients,
      so the holdout experiment tests on new ones.`;

    const example = clinic(page.random("one clinic"));
    figure("clinic", {
      caption: "One data set. Each patient's five visits form an upright cluster.",
      alt: "Narrow vertical clusters of five points lie above and below a parabola.",
      x: { label: "x", min: 0, max: 1 },
      y: { label: "y" },
      layers: [
        plot.line({ label: "x²", x: range(0, 1, { step: 0.02 }), y: (x) => x * x, color: "muted" }),
        plot.points({ label: "Visits", x: example.x.data, y: example.y, size: "small" }),
      ],
    });

    const methods = {
      "Holdout": holdout("patients: holdout", clinic),
      "Leave-one-out": validation("patients: one out", clinic, () => leaveOneOut(n)),
      "10-fold": validation("patients: folds", clinic, shuffled),
      "10-fold by patient": validation(
        "patients: groups",
        clinic,
        (rng) => kFold(n, { folds: 10, rng, groups: patientOf }),
      ),
    };
    const [ideal, oneOut] = tabulate("patients-moments", methods);
    const ideals = methods.Holdout.take(2000);
    figure("patients-quantiles", {
      key: true,
      caption:
        "Quantiles of 10-fold cross-validation against those of holdout. Folds of visits are far " +
        "too optimistic. Folds that keep each patient whole stay near the diagonal.",
      alt:
        "One series of points lies almost flat, far below the diagonal. The other lies along it.",
      x: { label: "Holdout error" },
      y: { label: "Cross-validation error" },
      layers: (["10-fold", "10-fold by patient"] as const).map((label) =>
        plot.quantiles({ label, x: ideals, y: methods[label].take(2000) })
      ),
    });

    const noises = 2 * noiseSd ** 2, offsets = 2 * offsetSd ** 2, traits = 2 / (3 * subjects ** 2);
    prose`
      **Why.** The error of a copied $y$ is a sum of independent differences, so their mean squares add.

      - The two visits have different noises. That costs twice the noise variance, ${noises}.
      - If they are of different patients, the offsets differ too. That costs another ${offsets}.
      - Then the traits also differ. With $s$ patients, the nearest trait is at a mean squared distance of about
        $1/(2s^2)$, and $c^2$ has a mean squared slope of $4/3$. That adds a little: about $2/(3s^2)$.

      A new patient pays all three. A visit that is left out usually finds another visit of the *same* patient, and pays
      only the first. But two patients can have almost the same trait, so a share $q$ of visits find a stranger, and pay
      the second as well. So leave-one-out averages about
      $$${noises} + ${offsets}\,q.$$`;

    /** The share of visits whose nearest other visit is of another patient. */
    function strangerShare({ x: { data: x } }: Dataset): number {
      const order = rows.toSorted((i, j) => x[i] - x[j]);
      return mean(order.map((row, place) => {
        const left = order[place - 1] ?? order[1], right = order[place + 1] ?? left;
        const nearest = Math.abs(x[row] - x[left]) < Math.abs(x[row] - x[right]) ? left : right;
        return Number(patientOf[nearest] !== patientOf[row]);
      }));
    }
    const explained = experiment("patients: strangers", (rng) => {
      const data = clinic(rng), share = strangerShare(data);
      const { error } = crossValidate(learner, { data, splits: leaveOneOut(n), loss });
      return { share, error, predicted: noises + offsets * share };
    });
    const found = explained.take(2000);
    value("Share q of visits that find a stranger", estimateMean(found.map(({ share }) => share)));
    value(
      "Leave-one-out error that this predicts",
      estimateMean(found.map((run) => run.predicted)),
    );
    const allThree = value(
      "Holdout error that the three terms predict",
      noises + offsets + traits,
      {
        digits: 3,
      },
    );
    const truth = value("Clinic: mean holdout error", ideal.Mean, { headline: true });
    const reported = value("Clinic: mean leave-one-out error", oneOut.Mean, { headline: true });

    claim.mean("Leave-one-out averages what the share of strangers predicts, to within 0.0003", {
      measures: "the leave-one-out error of a new data set, less the prediction from its own q",
      theory: 0,
      tolerance: 0.00002,
      resolution: 0.00028,
      firstLook: 2000,
      draw: explained.sampler(({ error, predicted }) => error - predicted),
    });
    claim.mean("Holdout averages the sum of the three terms, to within 7%", {
      measures: "the holdout error of a new data set",
      theory: allThree,
      tolerance: 0.02 * allThree,
      resolution: 0.05 * allThree,
      rivals: { "one offset only": allThree - offsets / 2 },
      firstLook: 2000,
      draw: methods.Holdout.sampler(Number),
    });

    type Next = () => number;
    /** Draws from holdout and from a method, which are independent. */
    function against<Result>(
      method: keyof typeof methods,
      join: (ideal: Next, cv: Next) => Result,
    ) {
      const ideal = methods.Holdout.sampler(Number), cv = methods[method].sampler(Number);
      return () => join(ideal, cv);
    }
    const byVisit = claim.over({ method: ["Leave-one-out", "10-fold"] as const });
    byVisit.above(
      "More than three times in four, folds of visits report under half the holdout error",
      ({ method }) => ({
        measures: "whether the estimate is under half the holdout error of another data set",
        bound: 3 / 4,
        margin: 0.05,
        trial: against(method, (ideal, cv) => cv() < ideal() / 2),
      }),
    );

    prose`
      The variance is far too small as well, but that is much the same failure seen again: dividing an estimate by 4
      divides its variance by 16. The cure for both is to make folds of whole patients, so that every test visit meets
      only strangers.`;
    byVisit.above("Their variance is below a quarter of holdout's", ({ method }) => ({
      measures: "from two data sets each, a quarter of holdout's variance less that of the method",
      bound: 0,
      margin: 4e-5 / subjects,
      firstLook: 2000,
      // The cap can only understate holdout's variance, and it tames the skew of the draws.
      draw: against(
        method,
        (ideal, cv) => Math.min((ideal() - ideal()) ** 2 / 8, 2e-4) - (cv() - cv()) ** 2 / 2,
      ),
    }));
    claim.probability("Folds of patients fall below holdout half of the time, to within 0.1", {
      measures: "whether the estimate is below the holdout error of another data set",
      theory: 1 / 2,
      tolerance: 0.05,
      resolution: 0.05,
      rivals: { "always too low": 1 },
      trial: against("10-fold by patient", (ideal, cv) => cv() < ideal()),
    });
    return { truth, reported };
  }

  function independentRows() {
    prose`
      **Second failure: independent rows.** Let $x$ be uniform on $[0, 1]$, and let the label be 1 if $x > 1/2$ and 0 if
      not. The same learner now puts its threshold midway between the two points $L$ and $R$ that are nearest to $1/2$ on the
      left and on the right. An estimate of its error is a count of mistakes, divided by $n$.`;
    const marks = [0.1, 0.38, 0.56, 0.86];
    figure("gaps", {
      caption:
        "The four gaps around 1/2. Left out, L is misjudged if g exceeds a + b, and R if h does.",
      alt: "Four points on a line, two on each side of one half, mark off the gaps g, a, b and h.",
      x: { label: "x (not to scale)", min: 0, max: 1, ticks: [0.5] },
      y: { label: "Label", min: -0.5, max: 1.5, ticks: [0, 1] },
      layers: [
        plot.rule({ x: 1 / 2 }),
        plot.line({ x: marks.toSpliced(2, 2, 0.5), y: () => 0, color: "muted" }),
        plot.line({ x: marks.toSpliced(0, 2, 0.5), y: () => 1, color: "muted" }),
        plot.points({ x: marks, y: (x) => Number(x > 1 / 2), size: "large", color: "ink" }),
        ...Object.entries({ g: 0.24, a: 0.44, b: 0.53, h: 0.71 }).map(([text, x]) =>
          plot.text({ x, y: Number(x > 1 / 2), text })
        ),
        plot.text({ x: 0.38, y: -0.05, text: "L", side: "below" }),
        plot.text({ x: 0.56, y: 0.95, text: "R", side: "below" }),
      ],
    });
    prose`
      **Leave-one-out makes at most two mistakes.** Every point but $L$ and $R$ lies between two of its own label, or at an
      end. $L$ is misjudged if $R$ is nearer to it than its left neighbour is: if $g > a + b$ in the figure. Likewise $R$
      is misjudged if $h > a + b$. (We ignore the tiny chance that a side has fewer than two points.)

      Join 0 to 1, to make a circle. The points and the mark at $1/2$ cut it into $n + 1$ gaps, which are independent
      exponentials, scaled to add up to 1. An exponential forgets how long it
      has lasted. So $g$ outlasts $a$ with chance $1/2$, and then $b$ with chance $1/2$ again: $1/4$ in all. For both
      mistakes, $a$ must be the first of $a$, $g$ and $h$ to end, and then $b$ the first of $b$, $g$ and $h$: a chance of $1/9$. So exactly one mistake has
      chance $2(1/4 - 1/9) = 5/18$, and the count has mean $1/2$ and variance
      $$\frac5{18} + 4 \cdot \frac19 - \frac14 = \frac{17}{36}.$$

      **Holdout has no such cap.** The threshold is off by $r = |a - b|/2$. By the same forgetting, $|a - b|$ is like one
      gap. That exceeds $2t$ when all $n$ points miss an arc of that length, so $P(r > t) = (1 - 2t)^n$. Integrating gives
      $$\begin{aligned}
        \mathbb E r &= \frac1{2(n+1)}, \\
        \mathbb E r^2 &= \frac1{2(n+1)(n+2)}.
      \end{aligned}$$
      Given $r$, the count of mistakes on $n$ new points is $\operatorname{Bin}(n, r)$. Its mean $n\,\mathbb E r$ is near $1/2$ too. Its
      variance is the mean of the binomial variance, plus the variance of $nr$:
      $$n\,\mathbb E\,[r(1 - r)] + n^2 \operatorname{Var} r.$$
      For large $n$ that is $1/2 + 1/4$, so the ratio of the two variances tends to $17/27$.`;

    const meanMiss = 1 / (2 * (n + 1)), meanSquaredMiss = meanMiss / (n + 2);
    const holdoutVariance = n * (meanMiss - meanSquaredMiss) +
      n ** 2 * (meanSquaredMiss - meanMiss ** 2);
    const ratio = value(
      "Threshold: variance of leave-one-out over holdout's",
      17 / 36 / holdoutVariance,
      {
        headline: true,
        digits: 3,
      },
    );

    const counts = range(0, 30);
    const laws = {
      "Holdout": counts.map((count) =>
        integrate((r) => binomial(n, r).mass(count) * 2 * n * (1 - 2 * r) ** (n - 1), {
          from: 0,
          to: 1 / 2,
          breaks: [10 / n],
        })
      ),
      "Leave-one-out": counts.map((count) => [11 / 18, 5 / 18, 1 / 9][count] ?? 0),
    };
    figure("threshold-counts", {
      caption:
        "The exact chance of each count of mistakes. Leave-one-out can never report more than two.",
      alt: "Two sets of bars fall from zero mistakes on. Only those of holdout go on beyond two.",
      x: { label: "Mistakes", ticks: range(0, 5) },
      y: { label: "Chance" },
      layers: Object.entries(laws).map(([label, law]) =>
        plot.bars({
          label,
          x: range(0, 5).filter((count) => law[count] > 0),
          y: (count) => law[count],
        })
      ),
    });
    const methods = {
      "Holdout": holdout("threshold: holdout", threshold),
      "Leave-one-out": validation("threshold: one out", threshold, () => leaveOneOut(n)),
      "10-fold": validation("threshold: folds", threshold, shuffled),
    };
    tabulate("threshold-moments", methods);
    prose`
      The table also has 10-fold, which is a less clean example. It trains on $0.9n$ points, so by the formula for
      $\mathbb E r$ its mean is about a ninth too high. And it has no cap of two mistakes, since one fold can hold several points
      near the threshold. What we claim below is for leave-one-out alone.`;

    const moment = (law: number[], power: number): number =>
      sum(law.map((chance, count) => chance * count ** power));
    const varianceOf = (law: number[]): number => moment(law, 2) - moment(law, 1) ** 2;
    claim.equals("The two laws in the figure have those means, and that ratio of variances", {
      actual: [
        moment(laws["Leave-one-out"], 1),
        moment(laws.Holdout, 1),
        varianceOf(laws["Leave-one-out"]) / varianceOf(laws.Holdout),
      ],
      theory: [1 / 2, n * meanMiss, ratio],
      relative: 1e-7,
    });
    const mistakes = (method: keyof typeof laws) =>
      methods[method].sampler((error) => Math.round(n * error));
    claim.over({ method: ["Holdout", "Leave-one-out"] as const }).distribution(
      "The simulated counts follow those laws",
      ({ method }) => ({
        measures: "the count of mistakes on a new data set",
        cdf: (count) => Math.min(1, sum(laws[method].filter((_, k) => k <= count))),
        resolution: 0.04,
        draw: mistakes(method),
      }),
    );
    const next = mistakes("Leave-one-out");
    claim.below("Leave-one-out has less than three quarters of holdout's variance", {
      measures: "the squared distance of the count of mistakes from its mean of 1/2",
      bound: 0.75 * holdoutVariance,
      margin: 0.05 * holdoutVariance,
      range: [1 / 4, 9 / 4],
      draw: () => (next() - 1 / 2) ** 2,
    });
    return ratio;
  }

  page.part("all", "Two plausible failures", () => {
    question`
      Describe a plausible source of data, and a learner, on which cross-validation clearly fails: its variance is 25–50%
      smaller than the holdout experiment's, or a Q-Q plot shows it to be optimistic.`;

    prose`
      We give two. In the first, rows come in groups, and cross-validation is far too optimistic. In the second, the rows are
      independent and leave-one-out is right on average, but it varies less than the holdout experiment does.`;
    erratum`
      The handout says that cross-validation is always unbiased. That needs independent rows, and then holds only for the
      reduced training size. Its "25–50%" may mean smaller *by* that much, or *down to* that much. Our first example goes beyond
      both readings, and in the second, leave-one-out meets the first reading.`;

    const { truth, reported } = repeatedMeasurements(), ratio = independentRows();
    conclusion`
      Let the learner copy its nearest neighbour. With five visits for each patient, leave-one-out reports an error of ${reported}
      where new patients meet ${truth}, because a visit that is left out is predicted from the same patient. Folds of whole patients
      repair that. Even on independent rows, labelled by a clean threshold, leave-one-out has only ${ratio} of the holdout variance,
      because it can never count more than two mistakes.`;
  });
});
