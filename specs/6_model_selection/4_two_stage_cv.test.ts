import {
  type Dataset,
  describeDataset,
  estimateMean,
  gaussianKernel,
  gaussianSearch,
  InputError,
  kFold,
  type Learner,
  leastBy,
  mean,
  meanLoss,
  parameter,
  plot,
  range,
  readDataset,
  selectByGrid,
  selectRows,
  spec,
  standIn,
  svm,
  zeroOneLoss,
} from "@assay/assay";

const HANDOUT_GAMMAS = [1, 5, 10, 50, 100, 500, 1000, 5000, 10000];

/** Runs both protocols on the first and the second half of the rows. */
function evaluate(data: Dataset, gammas: readonly number[], learner: (gamma: number) => Learner) {
  const rows = range(0, data.y.length - 1), middle = Math.ceil(rows.length / 2);
  const halves = [rows.slice(0, middle), rows.slice(middle)].map((half) => selectRows(data, half));
  const searches = halves.map((half) => {
    const splits = kFold(half.y.length, { folds: 10 });
    return selectByGrid(gammas, { learner, data: half, splits, loss: zeroOneLoss });
  });
  const curves = searches.map(({ scores }) => scores.map(({ error }) => error));

  const averages = gammas.map((_, k) => (curves[0][k] + curves[1][k]) / 2);
  // Rounding lets the wider kernel win a tie.
  const winner = leastBy([...gammas.keys()], (k) => Math.round(1e9 * averages[k]));

  const choices = searches.map(({ best }) => best);
  const models = choices.map((gamma, k) => learner(gamma).fit(halves[k]));
  const tests = models.map((model, k) =>
    meanLoss(model, { data: halves[1 - k], loss: zeroOneLoss })
  );
  const oneStage = averages[winner], twoStage = mean(tests);
  return { curves, averages, best: gammas[winner], oneStage, choices, models, tests, twoStage };
}

export default spec(import.meta, {
  title: "One-stage and two-stage cross-validation",
  source: { course: "CMU 10-701 (2013), homework 3", question: "2.2" },
  params: {
    C: parameter.number(1, { atLeast: 0.001, atMost: 1000, about: "the price of a margin error" }),
    gammas: parameter.list(HANDOUT_GAMMAS, { atLeast: 1e-6, atMost: 1e9, about: "the γ to try" }),
  },
  readData: readDataset,
}, (page, { C, gammas: requested }, file) => {
  const { question, prose, conclusion, claim, value, table, figure, random, experiment } = page;

  const law = standIn("dataset2"), given = file ?? law.draw(random("stand-in"));
  const n = given.y.length;
  if (n < 20) throw new InputError(`Ten folds of each half need 20 rows, but the file has ${n}`);

  const { data, gammas, learner, precautions } = gaussianSearch(given, {
    gammas: requested,
    widen: String(requested) === String(HANDOUT_GAMMAS),
    C,
    // The book's own run is solved so finely that every platform counts the same errors.
    tolerance: file || C > 1 ? 1e-4 : 1e-7,
    rng: random("row order"),
  });

  const source = file
    ? `Your file has ${describeDataset(file)}.`
    : `The course's data are not ours to ship, so these are ${n} points of a generated stand-in, ` +
      `with a Bayes error of ${law.bayesError}.`;
  page.setting`
    We must both choose $\gamma$ for an SVM with the kernel $\exp(-\gamma \lVert x - z \rVert^2)$ and
    $C = ${C}$, and say how well the result will do. The rows are cut into a first and a second half.

    ${source} ${precautions}`;

  page.part("all", "Which figure can be believed?", () => {
    question`
      Compare two protocols.

      - **One stage.** Run ten-fold cross-validation on each half and average the two errors. Report
        the best kernel and its average.
      - **Two stages.** Let cross-validation on half 1 choose a kernel $K_1$, and let $E_1$ be its
        error on half 2. Swap the halves for $K_2$ and $E_2$. Report $E = (E_1 + E_2)/2$.

      Which better estimates the error on new data? Are $K_1$ and $K_2$ the same? If they differ, what
      follows, and what should a paper report?`;

    const outcome = evaluate(data, gammas, learner);
    const { curves, averages, best, oneStage, choices, tests, twoStage } = outcome;
    table("errors", {
      caption: "The ten-fold cross-validation error within each half.",
      digits: 4,
      rows: gammas.map((gamma, k) => ({
        "γ": gamma,
        "Half 1": curves[0][k],
        "Half 2": curves[1][k],
        Average: averages[k],
      })),
    });
    figure("errors-by-width", {
      caption: "Each half's cross-validation error against γ, and the two-stage figure.",
      alt: "Two curves of error rate, one for each half, and a level line for the two-stage error.",
      x: { label: "γ", scale: "log" },
      y: { label: "Error rate", min: 0 },
      layers: [
        plot.line({ label: "Half 1", x: gammas, y: curves[0], markers: true }),
        plot.line({ label: "Half 2", x: gammas, y: curves[1], markers: true, dashed: true }),
        plot.rule({ label: "Two-stage error", y: twoStage }),
      ],
    });
    value("One-stage γ", best, { headline: true });
    value("One-stage error", oneStage, { digits: 4, headline: true });
    table("two-stage", {
      caption: "Each half's choice, trained on that half and tested on the other.",
      digits: 4,
      rows: [0, 1].map((k) => ({ Half: k + 1, "Its γ": choices[k], "Test error": tests[k] })),
    });
    value("Two-stage error", twoStage, { digits: 4, headline: true });

    if (!file) {
      prose`
        On the original dataset2.mat, by the CMU 10-701 staff, one stage picks $\gamma = 500$ at $C = 1$
        and reports 0.0945. Two stages pick 500 and 1000, and report 0.0935. To reproduce that, run
        \`deno task assay run specs/6_model_selection/4_two_stage_cv.test.ts --data dataset2.mat --out DIR\`.`;
    }

    prose`
      **What each figure estimates.** One stage reports the least of several noisy averages, and
      $\mathbb E \min \le \min \mathbb E$: the rows that judge the winner also chose it. Against that,
      its models train on only nine tenths of a half, which makes them a little worse. The two biases
      need not cancel, and nothing in the figure tells which is larger.

      In two stages, the model $h_1$ and its kernel depend on half 1 alone. If the rows are
      independent, half 2 is a fresh sample, so $\mathbb E[E_1 \mid \text{half 1}]$ is exactly the risk
      of $h_1$. The same holds for $E_2$. So $E$ is unbiased for the whole procedure, *choose $\gamma$
      and then fit*, on half of the rows.`;

    prose`
      On the stand-in the risk has a floor. A label is flipped with probability $\eta$ wherever the point
      lies, so a rule that differs from the best one on a share $d$ of the square has risk
      $\eta + (1 - 2\eta)\, d$.`;
    claim.mean("The risk of the first half's model is η + (1 − 2η) d", {
      skip: file !== undefined && "the law behind a file is unknown, and so is its best rule",
      theory: law.bayesError,
      resolution: 0.008,
      rivals: { "no flipped labels": 0 },
      range: [-1, 1],
      draw(rng) {
        const { x, y: [label] } = law.draw(rng, 1), [score] = outcome.models[0].predict(x);
        const differs = zeroOneLoss(score, law.bayesRule.predict(x)[0]);
        return zeroOneLoss(score, label) - (1 - 2 * law.bayesError) * differs;
      },
    });

    prose`
      **The bias, measured.** One data set cannot show a bias, since either figure may come out higher.
      So repeat both protocols on small sets where the truth is known: 40 random points with coin-flip
      labels, on which every rule has risk $1/2$. The candidates are $\gamma = 3$, $30$ and $300$, at
      $C = 1$.`;

    const repeats = experiment("coin labels", (rng) =>
      evaluate(
        { x: law.draw(rng, 40).x, y: rng.sample(40, () => rng.sign()) },
        [3, 30, 300],
        (gamma) => svm(gaussianKernel(gamma), { tolerance: 1e-7 }),
      ));
    claim.mean("The two-stage error averages the true risk of 1/2", {
      theory: 0.5,
      resolution: 0.03,
      range: [0, 1],
      draw: repeats.sampler((run) => run.twoStage),
    });
    claim.mean("So does cross-validation, for a γ that the data did not choose", {
      theory: 0.5,
      resolution: 0.03,
      range: [0, 1],
      draw: repeats.sampler((run) => mean(run.averages)),
    });
    claim.below("The one-stage error averages less", {
      bound: 0.5,
      margin: 0.025,
      range: [0, 1],
      draw: repeats.sampler((run) => run.oneStage),
    });

    const runs = repeats.take(500);
    const figures = [runs.map((run) => run.oneStage), runs.map((run) => run.twoStage)];
    const share = (holds: (run: typeof runs[number]) => boolean) =>
      estimateMean(runs.map((run) => Number(holds(run))));
    const [oneStageBias, twoStageBias] = ["one stage", "two stages"].map((name, k) =>
      value(`Bias of ${name} on coin labels`, estimateMean(figures[k].map((error) => error - 0.5)))
    );
    value("How often one stage is the lower", share((run) => run.oneStage < run.twoStage - 1e-9));
    value("How often K₁ and K₂ differ", share((run) => run.choices[0] !== run.choices[1]));
    figure("bias", {
      caption: "What each protocol reports on 500 data sets in which there is nothing to learn.",
      alt: "The one-stage box lies below one half. The two-stage box is centred on it.",
      x: { label: "Protocol", categories: ["One stage", "Two stages"] },
      y: { label: "Reported error" },
      layers: [
        plot.boxes({ at: [0, 1], samples: figures }),
        plot.points({ label: "Mean", x: [0, 1], y: figures.map(mean), shape: "diamond" }),
        plot.rule({ label: "True risk", y: 0.5 }),
      ],
    });

    prose`
      **When the kernels differ.** The chosen $\gamma$ is a random variable. Two halves that disagree
      show that the gap between the leading candidates is within the noise at this sample size, so the
      data support a range of widths and not one. $E$ stays valid, because it never belonged to one
      kernel. A paper should report $E$ as the error of "a Gaussian SVM with $\gamma$ chosen by ten-fold
      cross-validation from this grid", give both choices, and say that the choice is unstable. It must
      not quote the better of $E_1$ and $E_2$, which would be selection again. The model to use comes
      from running the procedure once more on all rows; with twice the data, it will usually do better
      than $E$.`;

    const [first, second] = choices;
    const agreement = first === second
      ? `Both halves choose γ = ${first}.`
      : `The halves disagree, with γ = ${first} and ${second}, so report the procedure and not a kernel.`;
    const caveat = choices.some((gamma) => gamma === gammas[0] || gamma === gammas.at(-1))
      ? "A choice lies at an end of the grid, so a value beyond it may do better."
      : "";
    conclusion`
      One stage reports ${oneStage} at $\gamma = ${best}$, and two stages report ${twoStage}. Believe the
      second, whichever is lower here: on coin labels its bias is ${twoStageBias}, against
      ${oneStageBias} for one stage. ${agreement} ${caveat}`;
  });
});
