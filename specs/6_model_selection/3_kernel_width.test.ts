import {
  dataset,
  describeDataset,
  estimateMean,
  featureRanges,
  gaussianKernel,
  hingeLoss,
  InputError,
  kFold,
  lazy,
  type Matrix,
  mean,
  plot,
  range,
  row,
  selectByGrid,
  spec,
  standIn,
  sum,
  svm,
  zeroOneLoss,
} from "@assay/assay";
import {
  errorLimits,
  firstLeast,
  FORMULA_ALLOWANCE,
  marginsOf,
  measureRisk,
  NEW_POINTS,
  ORIGINALS,
  prepareSearch,
  readPoints,
  refitFolds,
  searchParameters,
  sheetRows,
} from "./gaussian_svm.ts";
import { svmPictures } from "./svm_pictures.ts";

const HANDOUT_GAMMAS = [1, 10, 100, 1000, 10000];

export default spec(import.meta, {
  title: "Choosing the width of a Gaussian kernel",
  source: { course: "CMU 10-701 (2013), homework 3", question: "2.1" },
  params: searchParameters(HANDOUT_GAMMAS),
  readData: readPoints,
}, (page, params, file) => {
  const { question, prose, conclusion, claim, value, table, figure, random, experiment } = page;

  const law = standIn("artificial"), given = file ?? law.draw(random("stand-in"));
  const n = given.y.length, { C } = params, noise = law.bayesError;
  if (n < 10) throw new InputError(`Ten folds need at least 10 rows, but the file has ${n}`);
  const { data, gammas, learner, scale, precautions, tolerance } = prepareSearch(given, {
    ...params,
    handoutGammas: HANDOUT_GAMMAS,
    isFile: file !== undefined,
    rng: random("row order"),
  });

  const source = file
    ? `Your file has ${describeDataset(file)}.`
    : `The data are a generated stand-in for the course's: ${n} random points of the unit square, in ` +
      `patches of two classes. Each label has been flipped with probability ${noise}.`;
  const grid = gammas.join(", ");
  page.setting`
    ${source} ${precautions}

    A support vector machine (SVM) learns from points $x_i$ with labels $y_i = \pm 1$. It answers the
    sign of the score
    $$f(x) = \sum_i \alpha_i y_i\, k(x_i, x) + b,$$
    with a *multiplier* $\alpha_i \ge 0$ for each point and an *offset* $b$. The points with
    $\alpha_i > 0$ are the *support vectors*. The Gaussian kernel
    $k(x, z) = \exp(-\gamma \lVert x - z \rVert^2)$ says how much one point counts at another: the larger
    $\gamma$, the narrower its reach. Training minimises the *objective*
    $$P = \tfrac12 W + C \sum_i \max(0, 1 - m_i).$$
    Here $m_i = y_i f(x_i)$ is a point's *margin*, which is positive if it is classified correctly, and
    $W = \sum_{i,j} \alpha_i \alpha_j y_i y_j\, k(x_i, x_j)$ penalises a rough score.

    Take $C = ${C}$, and try γ = ${grid}.`;

  const inputs = scale(data.x);
  const fits = lazy(() =>
    gammas.map((gamma) => {
      const model = svm(gaussianKernel(gamma), { C, tolerance }).fit({ x: inputs, y: data.y });
      return { gamma, model, margins: marginsOf(model, { x: inputs, y: data.y }) };
    })
  );
  const search = lazy(() =>
    selectByGrid(gammas, {
      learner,
      data,
      splits: kFold(n, { folds: 10 }),
      loss: zeroOneLoss,
      trainingError: true,
    })
  );

  page.part("a", "A solver that can be trusted", () => {
    question`
      Get an SVM solver, such as LIBSVM. To check it, train on all the data at each $\gamma$, and report
      the least value of the objective. (LIBSVM prints it with a minus sign.)`;
    if (!file) page.sheetData("points", { caption: "The labelled points.", rows: sheetRows(data) });

    prose`
      A solver need not be taken on trust. Call multipliers *feasible* if each lies between 0 and $C$,
      and they *balance*: $\sum_i \alpha_i y_i = 0$. The duality theorem for SVMs, which we take as
      given, says that then no machine at all has an objective below
      $$D = \sum_i \alpha_i - \tfrac12 W.$$
      So a fit with $P = D$ is optimal. When does that happen? Put the score into $\sum_i \alpha_i m_i$.
      The offset drops out by balance, and what is left is $W$. Hence $P - D$ is the sum over the points of
      $$C \max(0, 1 - m_i) - \alpha_i (1 - m_i).$$
      None of these terms is negative, and they all vanish just under the **optimality conditions**:

      - a point with margin above 1 has $\alpha_i = 0$;
      - a point with margin below 1 has $\alpha_i = C$;
      - a point with margin exactly 1 may have any $\alpha_i$ from 0 to $C$.

      Our solver stops once the margins meet these conditions to within its *tolerance*, ${tolerance}. Each
      term can then be up to $C$ times that, so a large $C$ can leave a visible gap. The least objective
      always lies between $D$ and $P$.`;

    const rows = fits().map(({ gamma, model, margins }) => {
      const roughness = sum(model.multipliers.map((alpha, i) => alpha * margins[i]));
      return {
        "γ": gamma,
        "Objective P": roughness / 2 + C * sum(margins.map((m) => hingeLoss(m, 1))),
        "Lower bound D": model.dualObjective,
        "Support vectors": model.supportRows.length,
        "Multipliers at C": model.multipliers.filter((alpha) => alpha === C).length,
        "Training errors": margins.filter((margin) => margin <= 0).length,
      };
    });
    table("objectives", { caption: "The fit to all rows, at each γ.", rows });

    const kernel = (gamma: number, i: number, j: number): number => {
      const point = row(inputs, i);
      return Math.exp(-gamma * sum(row(inputs, j).map((entry, k) => (entry - point[k]) ** 2)));
    };
    claim.forAll(
      "At the first ten points, each score is the weighted sum of kernels plus the offset",
      {
        given: gammas.flatMap((_, k) => range(0, 9).map((i) => [k, i])),
        holds([k, i]) {
          const { gamma, model: { multipliers, offset }, margins } = fits()[k];
          const score = sum(multipliers.map((alpha, j) => alpha * data.y[j] * kernel(gamma, i, j)));
          return Math.abs(data.y[i] * (score + offset) - margins[i]) < tolerance;
        },
      },
    );
    claim.forAll("At every γ the multipliers are feasible and meet the optimality conditions", {
      given: gammas,
      holds(gamma) {
        const { model: { multipliers }, margins } = fits()[gammas.indexOf(gamma)];
        const isOptimal = (alpha: number, i: number): boolean =>
          (alpha === 0 || alpha > 0 && margins[i] < 1 + tolerance) &&
          (alpha === C || alpha < C && margins[i] > 1 - tolerance);
        const imbalance = sum(multipliers.map((alpha, i) => alpha * data.y[i]));
        return multipliers.every(isOptimal) && Math.abs(imbalance) < tolerance;
      },
    });
    claim.equals("P meets D, to within C times the tolerance for each point", {
      actual: rows.map((fit) => fit["Objective P"]),
      theory: rows.map((fit) => fit["Lower bound D"]),
      absolute: n * C * tolerance,
    });
    const countBelow = (limit: number): number[] =>
      fits().map(({ margins }) => margins.filter((margin) => margin < limit).length);
    claim.inequality(
      "The counts fit the conditions: errors ≤ margins below 1 ≤ multipliers at C ≤ support vectors ≤ margins up to 1",
      {
        ascending: [
          rows.map((fit) => fit["Training errors"]),
          countBelow(1 - tolerance),
          rows.map((fit) => fit["Multipliers at C"]),
          rows.map((fit) => fit["Support vectors"]),
          countBelow(1 + tolerance),
        ],
      },
    );
    claim.equals("The training errors are the points whose score has the wrong sign", {
      actual: rows.map((fit) => fit["Training errors"]),
      theory: fits().map(({ margins }) => sum(margins.map((margin) => zeroOneLoss(margin, 1)))),
    });

    const objectives = rows.map((fit) => {
      const [low, high] = [fit["Lower bound D"], fit["Objective P"]]
        .map((objective) => Number(objective.toPrecision(4)));
      return `${low < high ? `between ${low} and ${high}` : low} at γ = ${fit["γ"]}`;
    }).join("; ");
    conclusion`To four digits, the least objective is ${objectives}.`;
  });

  page.part("b", "The boundary at each width", () => {
    question`
      For each $\gamma$, train on all the data and draw the boundary $f = 0$ over the points, with the
      support vectors marked. Does the model underfit, overfit or do well?

      The eye can be fooled, so check against the test errors of part c. Let $e$ be the least of them, and
      $s = \sqrt{e(1 - e)/n}$ its rough standard error on $n$ rows. Say that a fit does well only if its test
      error is at most $e + 2s$, and at most a quarter of the error of always guessing the commoner class.`;

    prose`
      A support vector's pull fades over a distance of about $1/\sqrt\gamma$. If that is much longer than
      the patches of one class, the boundary cannot bend around them. The model **underfits**: it errs
      even on its own training points. If it is shorter than the gaps between points, each point can get an
      island of its own. The model **overfits**: it errs far more on new points than on its own.

      The width is not the only cause. A small $C$ keeps every multiplier small, and can make a model
      underfit at any width.

      To tell the two faults apart in a fit that does not do well, split its test error into the training
      error and the *gap* above it.`;
    if (file) {
      prose`
        A fit within $2s$ of the least error gets no blame, since the labels may simply be noisy.
        Any other is compared with the best fit. It underfits if its training error has grown by more than its
        gap has, and overfits if not.`;
    } else {
      prose`
        Compare them with those of the best possible rule, which errs only on flipped labels: it has
        training error ${noise} and no gap. The fit underfits if its training error is further above that
        mark than its gap is above zero, and overfits if not.`;
    }

    const { best, error: leastError, scores } = search();
    const allowance = 2 * Math.sqrt(leastError * (1 - leastError) / n);
    const rarer = Math.min(...[-1, 1].map((label) => data.y.filter((y) => y === label).length));
    const guessError = rarer / n;
    const split = scores.map(({ error, trainingError }) => (
      { error, training: trainingError!, gap: error - trainingError! }
    ));
    const mark = file ? split[gammas.indexOf(best)] : { training: noise, gap: 0 };
    const verdicts = split.map(({ error, training, gap }) => {
      const isNearBest = error <= leastError + allowance;
      if (isNearBest && error <= guessError / 4) return "does well";
      if (isNearBest && file) {
        return error + allowance < guessError
          ? "is among the best tried"
          : "does not clearly beat a constant guess";
      }
      return training - mark.training > gap - mark.gap ? "underfits" : "overfits";
    });
    const judged = gammas.map((gamma, k) => ({
      "γ": gamma,
      "Reach, 1/√γ": 1 / Math.sqrt(gamma),
      "Training error": split[k].training,
      Gap: split[k].gap,
      Verdict: verdicts[k],
    }));
    table("verdicts", {
      caption: "How far each kernel reaches, the two parts of its test error, and the verdict.",
      digits: 3,
      floor: 1e-12,
      rows: judged,
    });
    claim.equals(
      "At its reach a kernel has fallen to exp(−1), and the two parts add up to the test error",
      {
        actual: judged.flatMap((fit) => [
          Math.exp(-fit["γ"] * fit["Reach, 1/√γ"] ** 2),
          fit["Training error"] + fit.Gap,
        ]),
        theory: scores.flatMap(({ error }) => [1 / Math.E, error]),
        absolute: 1e-12,
      },
    );
    claim.forAll(
      "A fit that underfits or overfits is worse than the mark in the part that is blamed",
      {
        given: judged,
        holds: (fit) =>
          (fit.Verdict !== "underfits" || fit["Training error"] > mark.training) &&
          (fit.Verdict !== "overfits" || fit.Gap > mark.gap),
      },
    );

    const isPlane = data.x.columns === 2 &&
      featureRanges(data.x).every(([low, high]) => low < high);
    if (!isPlane) {
      prose`The boundaries are not drawn, since that needs just two features that vary.`;
    }
    for (const [k, { gamma, model }] of isPlane ? fits().entries() : []) {
      const { whole, closeUp } = svmPictures({
        data,
        featureNames: file?.featureNames ?? ["x₁", "x₂"],
        classNames: file?.classNames ?? ["−1", "+1"],
        score: (points) => model.predict(scale(points)),
        isSupport: (i) => model.multipliers[i] > 0,
        finding: `At γ = ${gamma} the model ${verdicts[k]}.` +
          (verdicts[k] === "overfits"
            ? " Islands around single points can be too small to draw."
            : ""),
      });
      figure(`boundary-${gamma}`, { ...whole, key: gamma === best });
      if (closeUp) figure(`support-${gamma}`, closeUp);
    }

    const commoner = n - rarer, ratio = rarer / commoner;
    prose`
      **The narrowest kernel, by hand.** Take $C = 1$, and distinct points with $\gamma$ so large that none
      feels another. Then $f(x_i) = \alpha_i y_i + b$. Call the commoner class $+1$, and let $r \le 1$ be the
      number of rarer points divided by the number of commoner ones. Try $\alpha = 1$ for each rarer point,
      $\alpha = r$ for each commoner one, and $b = 1 - r$. The conditions of part a all hold:

      1. The multipliers of each class add up to the number of rarer points, so they balance.
      2. A commoner point has margin $r + b = 1$, which allows any multiplier.
      3. A rarer point has margin $1 - b = r$, which is at most 1, and its multiplier is $C$.

      So this is the fit. Every margin is positive, so there is no training error. But a new point feels
      none of the old ones, and gets the score $b$ wherever it lies. The machine has memorised the data
      and learnt nothing.`;

    const lead = Math.sign(sum(data.y));
    const apart = svm(gaussianKernel(100), { tolerance: 1e-9 }).fit(dataset(range(1, n), data.y));
    claim.equals("With our points moved far apart, the solver finds just that fit", {
      actual: [...apart.multipliers, apart.offset],
      theory: [...data.y.map((y) => y === lead ? ratio : 1), lead * (1 - ratio)],
      absolute: 1e-8,
    });

    const groups = new Map<string, number[]>();
    for (const fit of judged) groups.set(fit.Verdict, [...groups.get(fit.Verdict) ?? [], fit["γ"]]);
    const summary = Array.from(groups, ([verdict, list]) => `${verdict} at γ = ${list.join(", ")}`)
      .join("; it ");
    conclusion`The model ${summary}.`;
  });

  page.part("c", "Ten-fold cross-validation", () => {
    question`
      Cut the rows, in order, into ten blocks, or *folds*. Hold out each in turn: train on the other nine,
      and find the error rate on those nine (training) and on the held-out one (test). Plot both, averaged
      over the folds, against $\gamma$. Which $\gamma$ would you choose, and what are its errors?`;

    const { best, error, scores } = search(), shown = { digits: 4, headline: true };
    const chosen = value("Chosen γ", best, { headline: true });
    const trainingError = value(
      "Its training error",
      scores[gammas.indexOf(chosen)].trainingError!,
      shown,
    );
    const testError = value("Its test error", error, shown);

    prose`
      Choose by the test error. The training error would reward the memorising of part b, but held-out
      rows punish both a kernel that is too wide and one that is too narrow. A tie goes to the wider kernel.`;

    const rows = scores.map((score) => ({
      "γ": score.candidate,
      "Training error": score.trainingError!,
      "Test error": score.error,
    }));
    const training = rows.map((fit) => fit["Training error"]);
    const test = rows.map((fit) => fit["Test error"]);
    figure("errors-by-width", {
      caption: `Training and test error against γ. The test error is least at γ = ${chosen}.`,
      alt: "Two curves of error rate, from wide kernels on the left to narrow ones on the right.",
      x: { label: "γ", scale: "log" },
      y: { label: "Error rate", min: 0 },
      layers: [
        plot.line({ label: "Test", x: gammas, y: test, markers: true }),
        plot.line({ label: "Training", x: gammas, y: training, markers: true, dashed: true }),
        ...file ? [] : [plot.rule({ label: "Best possible rule", y: noise })],
      ],
    });
    table("errors", { caption: "Error rates, averaged over the ten folds.", digits: 4, rows });

    const winner = firstLeast(test);
    claim.equals("The answers are those of the table's first row with the least test error", {
      actual: [chosen, trainingError, testError],
      theory: [gammas[winner], training[winner], test[winner]],
    });

    prose`
      All this assumes that nothing about a held-out row reaches the fit. To be sure of that, we redo the
      ten folds at the chosen $\gamma$ in the slow way, handing each fit only its own nine tenths.`;

    const folds = refitFolds(learner(chosen), data);
    const [onKept, onHeldOut] = (["kept", "heldOut"] as const).map((rows) =>
      errorLimits(folds.map((fold) => marginsOf(fold.model, fold[rows])), tolerance)
    );
    claim.inequality(
      "The slow way gives the same two errors, but for points right on the boundary",
      {
        ascending: [[onKept[0], onHeldOut[0]], [trainingError, testError], [
          onKept[1],
          onHeldOut[1],
        ]],
      },
    );
    claim.probability("The best possible rule errs as often as labels are flipped", {
      skip: file !== undefined && "the law behind a file is unknown, and so is its best rule",
      measures: "whether the rule that made the patches errs on a new point",
      theory: noise,
      resolution: 0.003,
      rivals: { "no flipped labels": 0 },
      trial: (rng) => marginsOf(law.bayesRule, law.draw(rng, 1))[0] <= 0,
    });

    if (!file) {
      prose`
        **The original data** are artificial.mat, by the CMU 10-701 staff, which the handout links at
        ${ORIGINALS}. There the choice at $C = 1$ is $\gamma = 1000$, with training error 0.0162 and test error
        0.0630. To see this page for them, or for a file of your own, run it with \`--data FILE\`.`;
    }
    const caveat = chosen === gammas[0] || chosen === gammas.at(-1)
      ? "That is an end of the grid, so a value beyond it may do better."
      : "No wider or narrower kernel in the grid has a lower test error.";
    conclusion`
      Choose $\gamma = ${chosen}$, with training error ${trainingError} and test error ${testError}.
      ${caveat}`;
  });

  page.part("d", "May that error be published?", () => {
    question`May a paper report that test error as the error of the chosen model? Why, or why not?`;
    value(
      "May it be reported as the model's error?",
      gammas.length > 1 ? "no" : "only if γ was fixed beforehand",
      { headline: true },
    );

    prose`
      A model's *risk* is its error rate on new data. For a $\gamma$ fixed beforehand, and independent
      rows, the cross-validation error $E_\gamma$ is right on average. But its mean, $R_\gamma$, is the
      expected risk after training on *nine tenths* of the rows. So two things separate the reported figure
      from the risk of the final model.

      **Selection pulls it down.** We report the least of several noisy numbers, and the winner is partly
      the one whose noise was kindest. The least is at most each $E_\gamma$, so its mean is at most each
      $R_\gamma$:
      $$\mathbb E \min_\gamma E_\gamma \le \min_\gamma R_\gamma.$$
      This matters most when many candidates are close, and hardly at all when one wins clearly.

      **Smaller training sets usually push it up.** The final model learns from all the rows, and so tends
      to be a little better than the ten that were tested.`;

    const { best, error } = search();
    if (!file) {
      const { model } = fits()[gammas.indexOf(best)];
      const final = { predict: (x: Matrix) => model.predict(scale(x)) };
      const risk = measureRisk([final], { law, rng: random("new points") });
      const truth = value("Risk of the final model", risk.counted);
      const chance = Math.sqrt(error * (1 - error) / n),
        reported = { estimate: error, standardError: chance };
      const isChance =
        Math.abs(error - truth.estimate) < 2 * Math.hypot(chance, truth.standardError);
      const side = isChance
        ? "The two are within two standard errors, so chance alone could explain their difference."
        : `It is too ${
          error < truth.estimate ? "low" : "high"
        } by over two standard errors, though one data set cannot show why.`;
      prose`
        Either effect can win, and chance adds to both. With generated data we can look: on ${NEW_POINTS}
        new points the final model errs at the rate ${truth}. The reported figure, with the rough standard
        error of part b, is ${reported}. ${side}

        As a check, suppose that the model differs from the best possible rule on a share $d$ of the square.
        There it errs unless the label is flipped, and elsewhere only if it is. With flips of probability
        $\eta = ${noise}$, its risk is $d(1 - \eta) + (1 - d)\eta$.`;
      claim.equals("The final model's risk agrees with that formula, to within 0.006", {
        actual: truth,
        theory: risk.byFormula,
        absolute: FORMULA_ALLOWANCE,
      });
    }

    prose`
      **Selection alone.** Label 30 random points by coin flips. Every model then has risk exactly $1/2$,
      however many rows it saw, so only selection is left. Choose among $\gamma = 3$, $30$ and $300$ at
      $C = 1$, and repeat this 500 times.`;

    const widths = [3, 30, 300], splits = kFold(30, { folds: 10 });
    const searches = experiment("coin labels", (rng) =>
      selectByGrid(widths, {
        learner: (gamma) => svm(gaussianKernel(gamma), { tolerance: 1e-7 }),
        data: { x: law.draw(rng, 30).x, y: rng.sample(30, () => rng.sign()) },
        splits,
        loss: zeroOneLoss,
      }));
    const runs = searches.take(500), selected = runs.map(({ error }) => error);
    const fixed = widths.map((_, k) => runs.map(({ scores }) => scores[k].error));
    const average = value("Mean selected error on coin labels", estimateMean(selected));
    const samples = [...fixed, selected];
    figure("optimism", {
      caption: "Cross-validation errors on 500 data sets in which there is nothing to learn. " +
        "Each fixed γ is right on average, but the best of the three is too low.",
      alt: "The mean of each fixed width is near one half. That of the selected width is lower.",
      x: {
        label: "Kernel",
        categories: [...widths.map((gamma) => `γ = ${gamma}`), "Best of three"],
      },
      y: { label: "Cross-validation error" },
      layers: [
        plot.boxes({ at: range(0, 3), samples }),
        plot.points({ label: "Mean", x: range(0, 3), y: samples.map(mean), shape: "diamond" }),
        plot.rule({ label: "Risk", y: 0.5 }),
      ],
    });

    claim.equals("That mean is the average, over the data sets, of the least of three errors", {
      actual: average,
      theory: sum(runs.map((_, i) => Math.min(...fixed.map((errors) => errors[i])))) / runs.length,
    });
    claim.mean("Without selection, the cross-validation error averages 1/2", {
      measures: "the cross-validation error on one set of coin labels, averaged over the three γ",
      theory: 0.5,
      resolution: 0.03,
      rivals: { "as low as the selected error": 0.43 },
      range: [0, 1],
      draw: searches.sampler(({ scores }) => mean(scores.map(({ error }) => error))),
    });
    claim.below("The selected error averages less than the risk of 1/2", {
      measures: "the least of the three cross-validation errors on one set of coin labels",
      bound: 0.5,
      margin: 0.04,
      range: [0, 1],
      draw: searches.sampler(({ error }) => error),
    });

    const rule = gammas.length > 1
      ? "Not as an unbiased estimate. The held-out rows chose γ, so they are no longer unseen."
      : "Only if this single γ was fixed before the data were seen, so that there is no selection. But rows that do choose γ are no longer unseen.";
    conclusion`
      ${rule} Choosing the least error pulls the figure down: on coin-flip
      labels, where every risk is $0.5$, the best of three averages ${average}. Training on nine tenths
      usually pushes it up, and the figure cannot tell which effect is larger. Report the error on rows that
      took no part in the choice, such as a separate test set.`;
  });
});
