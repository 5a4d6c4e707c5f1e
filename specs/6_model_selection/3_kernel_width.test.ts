import {
  crossValidate,
  type Dataset,
  dataset,
  describeDataset,
  estimateMean,
  featureRanges,
  fitScaling,
  gaussianKernel,
  gaussianSearch,
  hingeLoss,
  InputError,
  kFold,
  linearKernel,
  type Matrix,
  matrix,
  mean,
  meanLoss,
  parameter,
  plot,
  polynomialKernel,
  range,
  readDataset,
  row,
  scaled,
  selectByGrid,
  selectRows,
  spec,
  standIn,
  sum,
  svm,
  zeroOneLoss,
} from "@assay/assay";

const HANDOUT_GAMMAS = [1, 10, 100, 1000, 10000];

export default spec(import.meta, {
  title: "Choosing the width of a Gaussian kernel",
  source: { course: "CMU 10-701 (2013), homework 3", question: "2.1" },
  params: {
    C: parameter.number(1, { atLeast: 0.001, atMost: 1000, about: "the price of a margin error" }),
    gammas: parameter.list(HANDOUT_GAMMAS, { atLeast: 1e-6, atMost: 1e9, about: "the γ to try" }),
  },
  readData: readDataset,
}, (page, { C, gammas: requested }, file) => {
  const { question, prose, conclusion, claim, value, table, figure, random, experiment } = page;

  const law = standIn("artificial"), given = file ?? law.draw(random("stand-in"));
  const { featureNames, classNames: [negative, positive] } = given, n = given.y.length;
  if (n < 10) throw new InputError(`Ten folds need at least 10 rows, but the file has ${n}`);

  // The book's own run is solved far more finely than it is shown, so that every platform agrees.
  const tolerance = file || C > 1 ? 1e-4 : 1e-7;
  const { data, gammas, learner, scale, precautions } = gaussianSearch(given, {
    gammas: requested,
    widen: String(requested) === String(HANDOUT_GAMMAS),
    C,
    tolerance,
    rng: random("row order"),
  });

  page.setting`
    A support vector machine with the Gaussian kernel $k(x, z) = \exp(-\gamma \lVert x - z \rVert^2)$
    and $C = ${C}$ is to tell two classes apart. The larger $\gamma$, the narrower the kernel.`;
  if (file) {
    const contents = describeDataset(file);
    page.setting`Your file has ${contents}. ${precautions}`;
  } else {
    page.setting`
      The course's data are not ours to ship, so these ${n} points are a generated **stand-in** of
      like difficulty: uniform in the unit square, in patches of two classes, with each label flipped
      with probability ${law.bayesError}. ${precautions}`;
  }

  const inputs = scale(data.x);
  const fits = gammas.map((gamma) => {
    const model = svm(gaussianKernel(gamma), { C, tolerance }).fit({ x: inputs, y: data.y });
    const margins = model.predict(inputs).map((score, i) => score * data.y[i]);
    return { gamma, model, margins };
  });
  const { best, error: bestError, scores } = selectByGrid(gammas, {
    learner,
    data,
    splits: kFold(n, { folds: 10 }),
    loss: zeroOneLoss,
    trainingError: true,
  });

  page.part("a", "A solver that can be trusted", () => {
    question`Get an SVM solver. (The handout installs LIBSVM. Here, show that ours is right.)`;

    prose`
      The machine scores a point by $f(x) = \sum_i \alpha_i y_i\, k(x_i, x) + b$. With
      $\lVert w \rVert^2 = \sum_{i,j} \alpha_i \alpha_j y_i y_j\, k(x_i, x_j)$, it minimises
      $$P = \tfrac12 \lVert w \rVert^2 + C \sum_i \max(0, 1 - y_i f(x_i)).$$
      A solver need not be taken on trust. If $0 \le \alpha_i \le C$ and $\sum_i \alpha_i y_i = 0$,
      then $D = \sum_i \alpha_i - \tfrac12 \lVert w \rVert^2$ is a lower bound on every value of $P$.
      In terms of the margins $m_i = y_i f(x_i)$, the gap is
      $$P - D = \sum_i \big[\, C \max(0, 1 - m_i) - \alpha_i (1 - m_i) \,\big].$$
      No term is negative. All vanish just when $\alpha_i = 0$ wherever $m_i > 1$, and $\alpha_i = C$
      wherever $m_i < 1$. These are the optimality conditions, and anyone can check them.`;

    const kernel = (gamma: number, i: number, j: number): number => {
      const point = row(inputs, i);
      return Math.exp(-gamma * sum(row(inputs, j).map((entry, k) => (entry - point[k]) ** 2)));
    };
    claim.forAll("The score is the weighted sum of Gaussian kernels, plus the offset", {
      given: gammas.flatMap((_, k) => range(0, 9).map((i) => [k, i])),
      holds([k, i]) {
        const { gamma, model: { multipliers, offset }, margins } = fits[k];
        const score = sum(multipliers.map((alpha, j) => alpha * data.y[j] * kernel(gamma, i, j)));
        return Math.abs(data.y[i] * (score + offset) - margins[i]) < tolerance;
      },
    });
    claim.forAll("At every γ the multipliers are feasible and meet the optimality conditions", {
      given: gammas,
      holds(gamma) {
        const { model: { multipliers }, margins } = fits[gammas.indexOf(gamma)];
        const isOptimal = (alpha: number, i: number): boolean =>
          (alpha === 0 || alpha > 0 && margins[i] < 1 + tolerance) &&
          (alpha === C || alpha < C && margins[i] > 1 - tolerance);
        const imbalance = sum(multipliers.map((alpha, i) => alpha * data.y[i]));
        return multipliers.every(isOptimal) && Math.abs(imbalance) < tolerance;
      },
    });

    const rows = fits.map(({ gamma, model, margins }) => {
      const squaredNorm = sum(model.multipliers.map((alpha, i) => alpha * margins[i]));
      return {
        "γ": gamma,
        "Dual objective": model.dualObjective,
        "Primal objective": squaredNorm / 2 + C * sum(margins.map((m) => hingeLoss(m, 1))),
        "Support vectors": model.supportRows.length,
        "Multipliers at C": model.multipliers.filter((alpha) => alpha === C).length,
        "Training errors": margins.filter((margin) => margin <= 0).length,
      };
    });
    table("objectives", { caption: "The fit to all rows, at each γ.", rows });
    claim.equals("The dual objective meets the primal, so both are optimal", {
      actual: rows.map((fit) => fit["Dual objective"]),
      theory: rows.map((fit) => fit["Primal objective"]),
      absolute: n * C * tolerance,
    });
    claim.inequality("A training error has α = C, and so is a support vector", {
      ascending: (["Training errors", "Multipliers at C", "Support vectors"] as const)
        .map((heading) => rows.map((fit) => fit[heading])),
    });

    prose`
      A kernel is an inner product of features that are never written down. The Gaussian has infinitely
      many, but $(1 + x \cdot z)^2$ in the plane has only a constant and five others, which gives one
      more check.`;

    const sample = law.draw(random("kernel trick"), 40), exact = { tolerance: 1e-10 };
    const features = matrix(
      range(0, 39).map((i) => {
        const [u, v] = row(sample.x, i);
        return [u * u, v * v, Math.SQRT2 * u * v, Math.SQRT2 * u, Math.SQRT2 * v];
      }),
    );
    claim.equals("The quadratic kernel scores as the linear one does on those features", {
      actual: svm(polynomialKernel(2), exact).fit(sample).predict(sample.x),
      theory: svm(linearKernel(), exact).fit({ x: features, y: sample.y }).predict(features),
      absolute: 1e-6,
    });

    conclusion`Every fit is optimal: no margin is more than ${tolerance} from where it must be.`;
  });

  page.part("b", "The boundary at each width", () => {
    question`
      For each $\gamma$, train on all the data and draw the boundary over the points, with the
      support vectors marked. Does the model underfit, overfit or do well?`;

    prose`
      A support vector's pull fades over a distance of about $1/\sqrt\gamma$. If that is longer than
      the patches of one class, the boundary cannot bend around them: the model **underfits**, and
      errs on its own training points. If it is shorter than the gaps between points, each point gets
      an island of its own and the offset decides everything else: the model **overfits**. The eye
      can be fooled, so each verdict is checked on the held-out rows of part c. A fit does well if it
      is within two binomial standard errors of the best.`;

    const allowance = 2 * Math.sqrt(bestError * (1 - bestError) / n);
    const lead = mean(data.y), constantError = (1 - Math.abs(lead)) / 2;
    const verdicts = scores.map(({ candidate, error }) => {
      if (bestError + allowance >= constantError) return "does no better than a constant guess";
      if (error <= bestError + allowance) return "does well";
      return candidate < best ? "underfits" : "overfits";
    });
    const [across, up] = featureRanges(data.x);
    const isPlane = data.x.columns === 2 && across[0] < across[1] && up[0] < up[1];
    if (!isPlane) {
      prose`The boundaries are not drawn, since that needs just two features that vary.`;
    }
    if (isPlane && n > 2000) prose`The plots show the first 2,000 rows.`;

    for (const [k, { gamma, model }] of isPlane ? fits.entries() : []) {
      const cloud = (label: number, isSupport: boolean) => {
        const name = label > 0 ? positive : negative;
        const shown = range(0, Math.min(n, 2000) - 1)
          .filter((i) => data.y[i] === label && model.multipliers[i] > 0 === isSupport);
        return shown.length === 0 ? [] : plot.points({
          label: isSupport ? `Class ${name}, support` : `Class ${name}`,
          x: shown.map((i) => row(data.x, i)[0]),
          y: shown.map((i) => row(data.x, i)[1]),
          ...label > 0 ? { color: 0 } : { color: 1, shape: "triangle" },
          size: "small",
          hollow: !isSupport,
        });
      };
      const score = (points: Matrix) => model.predict(scale(points));
      figure(`boundary-${gamma}`, {
        key: gamma === best,
        caption: `At γ = ${gamma} the model ${verdicts[k]}. Support vectors are solid.`,
        alt: `Two classes of points, and the boundary of a model that ${verdicts[k]}.`,
        x: { label: featureNames[0], min: across[0], max: across[1] },
        y: { label: featureNames[1], min: up[0], max: up[1] },
        layers: [
          ...[-1, 1].flatMap((label) => [cloud(label, false), cloud(label, true)].flat()),
          plot.boundary({ label: "Boundary", score, x: across, y: up, shade: true }),
        ],
      });
    }
    table("verdicts", {
      caption: "How far each kernel reaches, and the verdict on its fit.",
      digits: 3,
      rows: gammas.map((gamma, k) => ({
        "γ": gamma,
        "Reach, 1/√γ": 1 / Math.sqrt(gamma),
        Verdict: verdicts[k],
      })),
    });

    prose`
      The extreme can be solved by hand. Once no two points feel each other, $f(x_i) = \alpha_i y_i + b$.
      Take $C = 1$, with $r \le 1$ points of the rarer class for each of the commoner. The rarer get
      $\alpha = 1$, so balance gives the commoner $\alpha = r$, and their margin of 1 sets $b$ to
      $1 - r$ in their favour. Every training point is right, and every new point gets the commoner
      class: the machine has memorised the data and learnt nothing.`;

    const ratio = constantError / (1 - constantError);
    const apart = svm(gaussianKernel(100), { tolerance: 1e-9 }).fit(dataset(range(1, n), data.y));
    claim.equals("With the points moved far apart, the multipliers and the offset are just those", {
      actual: [...apart.multipliers, apart.offset],
      theory: [...data.y.map((y) => y * lead > 0 ? ratio : 1), Math.sign(lead) * (1 - ratio)],
      absolute: 1e-8,
    });

    const summary = [...new Set(verdicts)]
      .map((verdict) =>
        `${verdict} at γ = ${gammas.filter((_, k) => verdicts[k] === verdict).join(", ")}`
      )
      .join("; it ");
    conclusion`The model ${summary}.`;
  });

  page.part("c", "Ten-fold cross-validation", () => {
    question`
      Cut the rows, in order, into ten folds. Show the training and test errors, averaged over the
      folds, against $\gamma$. Which $\gamma$ would you choose, and what are its errors?`;

    prose`
      Training error cannot make the choice, since it rewards the memorising of part b. Held-out error
      pays for both a kernel that is too wide and one that is too narrow.`;

    const training = scores.map((score) => score.trainingError!);
    const test = scores.map((score) => score.error);
    table("errors", {
      caption: "Error rates, averaged over the ten folds.",
      digits: 4,
      rows: gammas.map((gamma, k) => ({
        "γ": gamma,
        "Training error": training[k],
        "Test error": test[k],
      })),
    });
    figure("errors-by-width", {
      caption: `Training and test error against γ. The test error is least at γ = ${best}.`,
      alt: "Two curves of error rate, from wide kernels on the left to narrow ones on the right.",
      x: { label: "γ", scale: "log" },
      y: { label: "Error rate", min: 0 },
      layers: [
        plot.line({ label: "Test", x: gammas, y: test, markers: true }),
        plot.line({ label: "Training", x: gammas, y: training, markers: true, dashed: true }),
        ...file ? [] : [plot.rule({ label: "Bayes error", y: law.bayesError })],
      ],
    });
    value("Chosen γ", best, { headline: true });
    const shown = { digits: 3, headline: true };
    const trainingError = value("Its training error", training[gammas.indexOf(best)], shown);
    value("Its test error", bestError, shown);

    prose`
      All this assumes that nothing about a held-out row reaches the fit. Our folds start from a shared
      solution to save time, and a scaling of the features could leak as well. So on up to 100 rows we
      redo every fold from nothing, with the scaling learnt from its training rows alone.`;

    const few = range(0, Math.min(n, 100) - 1), splits = kFold(few.length, { folds: 10 });
    const machine = svm(gaussianKernel(3), { tolerance: 1e-10 }), fromNothing: number[] = [];
    splits.forEach((heldOut) => {
      const kept = selectRows(data, few.filter((i) => !heldOut.includes(i)));
      const rescale = ({ x, y }: Dataset) => ({ x: fitScaling(kept.x)(x), y });
      const unseen = rescale(selectRows(data, heldOut));
      fromNothing.push(meanLoss(machine.fit(rescale(kept)), { data: unseen, loss: hingeLoss }));
    });
    claim.equals("Each fold's hinge loss is that of a fit that never saw the fold", {
      actual:
        crossValidate(scaled(machine), { data: selectRows(data, few), splits, loss: hingeLoss })
          .splitErrors,
      theory: fromNothing,
      absolute: 1e-6,
    });
    claim.equals("The scaling takes the least and the greatest training value to −1 and 1", {
      actual: fitScaling(matrix([10, 40, 30]))(matrix([10, 40])).data,
      theory: [-1, 1],
    });
    claim.mean(
      "The floor in the figure is right: the best possible rule errs only on flipped labels",
      {
        skip: file !== undefined && "the law behind a file is unknown, and so is its Bayes error",
        theory: law.bayesError,
        resolution: 0.003,
        rivals: { "no flipped labels": 0 },
        range: [0, 1],
        draw: (rng) => meanLoss(law.bayesRule, { data: law.draw(rng, 10), loss: zeroOneLoss }),
      },
    );

    if (!file) {
      prose`
        On the original artificial.mat, by the CMU 10-701 staff, the choice at $C = 1$ is
        $\gamma = 1000$, with training error 0.0162 and test error 0.0630. To reproduce that, run
        \`deno task assay run specs/6_model_selection/3_kernel_width.test.ts --data artificial.mat --out DIR\`.`;
    }
    const caveat = best === gammas[0] || best === gammas.at(-1)
      ? "That is an end of the grid, so a value beyond it may do better."
      : "No wider or narrower kernel in the grid does better.";
    conclusion`
      Choose $\gamma = ${best}$, with training error ${trainingError} and test error ${bestError}.
      ${caveat}`;
  });

  page.part("d", "May that error be published?", () => {
    question`May a paper report that test error as the error of the chosen model? Why, or why not?`;

    prose`
      For a $\gamma$ fixed beforehand, the cross-validation error $\hat R_\gamma$ is unbiased for the
      risk $R_\gamma$ of training on nine tenths of the rows. But we report the least of several, and
      the winner is partly the candidate whose noise was kindest. Since
      $\min_\gamma \hat R_\gamma \le \hat R_{\gamma'}$ for every $\gamma'$,
      $$\mathbb E \min_\gamma \hat R_\gamma \le \min_\gamma \mathbb E \hat R_\gamma = \min_\gamma R_\gamma.$$
      On average the figure is below the risk of even the best candidate.

      To see it, label 30 random points by coin flips, so that every rule has risk exactly $1/2$, and
      choose among $\gamma = 3$, $30$ and $300$ at $C = 1$.`;

    const widths = [3, 30, 300], splits = kFold(30, { folds: 10 });
    const searches = experiment("coin labels", (rng) =>
      selectByGrid(widths, {
        learner: (gamma) => svm(gaussianKernel(gamma), { tolerance: 1e-7 }),
        data: { x: law.draw(rng, 30).x, y: rng.sample(30, () => rng.sign()) },
        splits,
        loss: zeroOneLoss,
      }));
    claim.mean("Without selection, the cross-validation error averages 1/2", {
      theory: 0.5,
      resolution: 0.03,
      range: [0, 1],
      draw: searches.sampler(({ scores }) => mean(scores.map(({ error }) => error))),
    });
    claim.below("The selected error averages less than the true risk of 1/2", {
      bound: 0.5,
      margin: 0.04,
      range: [0, 1],
      draw: searches.sampler(({ error }) => error),
    });

    const runs = searches.take(500);
    const errorsAt = (k: number) => runs.map(({ scores }) => scores[k].error);
    const selected = runs.map(({ error }) => error);
    const samples = [...range(0, 2).map(errorsAt), selected];
    const average = value("Mean selected error on coin labels", estimateMean(selected));
    figure("optimism", {
      caption: "Cross-validation errors on 500 data sets in which there is nothing to learn.",
      alt:
        "The box of each fixed width is centred on one half. That of the selected width is lower.",
      x: {
        label: "Kernel",
        categories: [...widths.map((gamma) => `γ = ${gamma}`), "Best of three"],
      },
      y: { label: "Cross-validation error" },
      layers: [
        plot.boxes({ at: range(0, 3), samples }),
        plot.points({ label: "Mean", x: range(0, 3), y: samples.map(mean), shape: "diamond" }),
        plot.rule({ label: "True risk", y: 0.5 }),
      ],
    });

    conclusion`
      No. The held-out rows chose $\gamma$, so they are no longer unseen, and the figure is optimistic:
      on pure noise it averages ${average} where the truth is $0.5$. The bias shrinks with more rows
      and with a clear winner, but the figure itself cannot tell how much is left. Report the error on
      rows that took no part in the choice, from a separate test set or from nested cross-validation.`;
  });
});
