import {
  describeDataset,
  type Estimate,
  estimateMean,
  InputError,
  mean,
  plot,
  spec,
  standIn,
  sum,
  variance,
} from "@assay/assay";
import {
  errorLimits,
  firstLeast,
  FORMULA_ALLOWANCE,
  marginsOf,
  NEW_POINTS,
  ORIGINALS,
  prepareSearch,
  readPoints,
  refitFolds,
  searchParameters,
  sheetRows,
} from "./gaussian_svm.ts";
import { drawSides, evaluate, halve, risksOf, smallTrial, type Trial } from "./two_protocols.ts";

const HANDOUT_GAMMAS = [1, 5, 10, 50, 100, 500, 1000, 5000, 10000];
const TRIALS = 500, PATTERN_NOISE = 0.2;

export default spec(import.meta, {
  title: "One-stage and two-stage cross-validation",
  source: { course: "CMU 10-701 (2013), homework 3", question: "2.2" },
  params: searchParameters(HANDOUT_GAMMAS),
  readData: readPoints,
}, (page, params, file) => {
  const { question, prose, conclusion, claim, value, table, figure, random, experiment } = page;

  const law = standIn("dataset2"), given = file ?? law.draw(random("stand-in"));
  const n = given.y.length, { C } = params, noise = law.bayesError;
  if (n < 20) throw new InputError(`Ten folds of each half need 20 rows, but the file has ${n}`);
  const { data, gammas, learner, precautions, tolerance } = prepareSearch(given, {
    ...params,
    handoutGammas: HANDOUT_GAMMAS,
    isFile: file !== undefined,
    rng: random("row order"),
  });
  const halves = halve(data), middle = halves[0].y.length, grid = gammas.join(", ");

  const source = file
    ? `Your file has ${describeDataset(file)}.`
    : `The data are a generated stand-in for the course's: ${n} random points of the unit square, in ` +
      `patches of two classes. Each label has been flipped with probability ${noise}.`;
  page.setting`
    ${source} ${precautions} Half 1 is the first ${middle} rows, and half 2 is the rest.

    We train a support vector machine with the kernel $\exp(-\gamma \lVert x - z \rVert^2)$ and
    $C = ${C}$, as defined in question 6.3. We must both choose among γ = ${grid}, and estimate the *risk* of the result: its error
    rate on new data.

    *Ten-fold cross-validation* cuts some rows, in order, into ten blocks. It tests on each block a model
    trained on the other nine, and averages the ten error rates. A tie goes to the smaller $\gamma$.`;

  page.part("all", "Which figure can be believed?", () => {
    question`
      Carry out two protocols.

      - **One stage.** At each $\gamma$, cross-validate within each half and average the two errors. Report
        the best $\gamma$ and its average.
      - **Two stages.** Let cross-validation within half 1 choose $\gamma_1$. Train with it on all of half 1,
        and call the error on half 2 $E_1$. Swap the halves to get $\gamma_2$ and $E_2$. Report
        $E = (E_1 + E_2)/2$.

      Which is the more accurate way to estimate the risk? Are $\gamma_1$ and $\gamma_2$ the same? If they
      were to differ, what would follow, and what should a paper report?`;
    if (!file) page.sheetData("points", { caption: "The labelled points.", rows: sheetRows(data) });

    const outcome = evaluate(halves, gammas, learner), { curves, averages, tests } = outcome;
    const shown = { digits: 4, headline: true };
    const best = value("One-stage γ", outcome.oneStage.gammas[0], { headline: true });
    const oneStage = value("One-stage error", outcome.oneStage.error, shown);
    const [first, second] = outcome.twoStage.gammas.map((gamma, k) =>
      value(["Two-stage γ₁", "Two-stage γ₂"][k], gamma, { headline: true })
    );
    const twoStage = value("Two-stage error", outcome.twoStage.error, shown);

    figure("errors-by-width", {
      caption: `Each half's cross-validation error against γ. Half 1 does best at γ = ${first}, ` +
        `and half 2 at γ = ${second}.`,
      alt: "Two curves of error rate, one for each half, and a level line for the two-stage error.",
      x: { label: "γ", scale: "log" },
      y: { label: "Error rate", min: 0 },
      layers: [
        plot.line({ label: "Half 1", x: gammas, y: curves[0], markers: true }),
        plot.line({ label: "Half 2", x: gammas, y: curves[1], markers: true, dash: "dotted" }),
        plot.rule({ label: "Two-stage error", y: twoStage }),
      ],
    });
    const rows = gammas.map((gamma, k) => ({
      "γ": gamma,
      "Half 1": curves[0][k],
      "Half 2": curves[1][k],
      Average: averages[k],
    }));
    table("errors", { caption: "The cross-validation error within each half.", digits: 4, rows });

    const tested = tests.map((estimate, k): Estimate => (
      { estimate, standardError: Math.sqrt(estimate * (1 - estimate) / halves[1 - k].y.length) }
    ));
    table("two-stage", {
      caption: "Each half's choice, trained on that half and tested on the other.",
      digits: 4,
      rows: [first, second].map((gamma, k) => ({
        Half: k + 1,
        "Its γ": gamma,
        "Test error": tested[k],
      })),
    });

    claim.equals("Each choice is the first γ with the least error in its column", {
      actual: [first, second, best],
      theory: (["Half 1", "Half 2", "Average"] as const)
        .map((heading) => gammas[firstLeast(rows.map((line) => line[heading]))]),
    });
    const folds = halves.flatMap((half) => refitFolds(learner(best), half));
    const [low, high] = errorLimits(
      folds.map(({ model, heldOut }) => marginsOf(model, heldOut)),
      tolerance,
    );
    claim.inequality(
      "Twenty fits that never saw their blocks give the one-stage error, but for points right on the boundary",
      { ascending: [low, oneStage, high] },
    );
    const mistakes = [
      [first, halves[0], halves[1]] as const,
      [second, halves[1], halves[0]] as const,
    ]
      .map(([gamma, seen, unseen]) =>
        marginsOf(learner(gamma).fit(seen), unseen).map((margin) => Number(margin <= 0))
      );
    claim.equals(
      "Counting each model's mistakes on the other half gives E₁, E₂, their spread and E",
      {
        actual: [...tested.flatMap((test) => [test.estimate, test.standardError]), twoStage],
        theory: [
          ...mistakes.flatMap((
            list,
          ) => [mean(list), Math.sqrt(variance(list) * (list.length - 1)) / list.length]),
          sum(mistakes.map(mean)) / 2,
        ],
      },
    );

    // A test with no mistakes still leaves a doubt of about one row.
    const spread = Math.max(1 / middle, mean(tested.map(({ standardError }) => standardError)));
    const doubt = Number(spread.toPrecision(2));
    claim.equals(
      "The bound on E's standard error is the mean of those of E₁ and E₂, but at least 1/(rows in half 1)",
      {
        actual: doubt,
        theory: Math.max(2 / middle, tested[0].standardError + tested[1].standardError) / 2,
        relative: 0.05,
      },
    );
    prose`
      **What each figure estimates.** In two stages, $\gamma_1$ and its model depend on half 1 alone. If the
      rows are independent, half 2 is new data to that model, so the mean of $E_1$ is exactly its risk. The
      same goes for $E_2$. So $E$ is *unbiased*, right on average, for the whole procedure: choose $\gamma$
      and then train, on half of the rows. It is still noisy. $E_1$ and $E_2$ share their data, so
      averaging them may gain little, and we can only say that $E$ is no noisier than they are. As an
      estimate of the mean risk of these two models, its standard error is at most about ${doubt}.

      In one stage, the rows that judge the winner also chose it. The least of several noisy averages
      tends to be a lucky one, which pulls the figure down. Against that, its models train on only nine
      tenths of a half, which usually pushes the figure up. The two effects need not cancel.`;

    if (first === best && second === best) {
      const apart = Math.abs(oneStage - twoStage) < 2 * spread
        ? "by less than two such standard errors, which chance alone could explain"
        : "by two such standard errors or more";
      prose`
        Here all three choices are the same, so both protocols end with the same two models. The figures
        differ ${apart}.`;
    }

    let thisTime = "";
    if (!file) {
      const [ofOne, ofTwo] = risksOf(outcome, { law, rng: random("new points") });
      const truths = [ofOne, ofTwo].map(({ counted }) => counted);
      const against = [oneStage, twoStage].map((error, k) => ({
        Protocol: ["One stage", "Two stages"][k],
        Reported: error,
        Risk: truths[k],
      }));
      prose`
        **The truth, this time.** With generated data we can measure the risk. For each protocol we train
        on each half with the $\gamma$ that it chose, and test the two models on ${NEW_POINTS} new points in all.

        As a check, suppose that a model differs from the best possible rule on a share $d$ of the square.
        There it errs unless the label is flipped, and elsewhere only if it is. With flips of probability
        $\eta$, its risk is $d(1 - \eta) + (1 - d)\eta$.`;
      table("truth", {
        caption: "What each protocol reports, and the mean risk of its two models.",
        digits: 4,
        rows: against,
      });
      claim.equals("The measured risks agree with that formula, to within 0.006", {
        actual: against.map(({ Risk }) => Risk),
        theory: [ofOne.byFormula, ofTwo.byFormula],
        absolute: FORMULA_ALLOWANCE,
      });
      const [offOne, offTwo] = against.map(({ Reported, Risk }) =>
        Math.abs(Reported - Risk.estimate)
      );
      const blur = 2 * sum(truths.map(({ standardError }) => standardError));
      thisTime = Math.abs(offOne - offTwo) < blur
        ? "On this one data set, neither figure is clearly closer to the measured risk."
        : `On this one data set, the ${
          offOne < offTwo ? "one" : "two"
        }-stage figure happens to be closer to the measured risk.`;
      prose`${thisTime}`;
    }

    prose`
      **Accuracy, over many data sets.** One data set cannot rank the protocols, since either can be lucky.
      So we repeat both on ${TRIALS} small ones: 40 random points of the unit square, with $C = 1$ and a
      choice of $\gamma = 3$, $30$ or $300$. There are two kinds of label.

      - *Coins.* Each label is a coin flip, so every model has risk exactly $1/2$.
      - *Pattern.* The label says whether a point is in the right half of the square, and is flipped with
        probability ${PATTERN_NOISE}. We measure the risk on 200 new points.

      A protocol's *miss* is the error that it reports, less the mean risk of its two models. The mean miss is
      the *bias*. Accuracy also depends on the scatter, so we judge it by the mean *squared* miss, which is
      the squared bias plus the variance.`;

    const coins = experiment("coin labels", (rng) => smallTrial(rng, 0.5));
    const pattern = experiment("pattern", (rng) => smallTrial(rng, PATTERN_NOISE));
    const kinds = { Coins: coins.take(TRIALS), Pattern: pattern.take(TRIALS) };
    const cases = Object.entries(kinds).flatMap(([kind, trials]) => [
      { kind, protocol: "One stage", misses: trials.map(({ misses }) => misses.oneStage) },
      { kind, protocol: "Two stages", misses: trials.map(({ misses }) => misses.twoStage) },
    ]);
    const accuracy = cases.map(({ kind, protocol, misses }) => ({
      Labels: kind,
      Protocol: protocol,
      Bias: estimateMean(misses),
      "Mean squared miss": estimateMean(misses.map((miss) => miss ** 2)),
    }));
    figure("bias", {
      caption: `The misses on ${TRIALS} data sets of each kind. One stage is too low on average, ` +
        "most plainly when there is nothing to learn. Both scatter widely.",
      alt:
        "Four boxes of misses. The two-stage means are near zero, and the one-stage means below.",
      x: {
        label: "Labels, and number of stages",
        categories: ["Coins, 1", "Coins, 2", "Pattern, 1", "Pattern, 2"],
      },
      y: { label: "Reported error less risk" },
      layers: [
        plot.boxes({ at: [0, 1, 2, 3], samples: cases.map(({ misses }) => misses) }),
        plot.points({
          label: "Bias",
          x: [0, 1, 2, 3],
          y: accuracy.map(({ Bias }) => Bias.estimate),
          shape: "diamond",
          color: "ink",
        }),
        plot.rule({ label: "No miss", y: 0 }),
      ],
    });
    table("accuracy", {
      caption: "The accuracy of each protocol. A negative bias is an error reported too low.",
      floor: 1e-12,
      rows: accuracy,
    });
    const [onCoins, onPattern] = Object.entries(kinds).map(([kind, trials]) =>
      value(
        `Extra mean squared miss of one stage: ${kind.toLowerCase()}`,
        estimateMean(trials.map(({ misses }) => misses.oneStage ** 2 - misses.twoStage ** 2)),
      )
    );

    const squared = accuracy.map((line) => line["Mean squared miss"].estimate);
    claim.equals(
      "Each mean squared miss is the squared bias plus the variance, and the extras are their differences",
      {
        actual: [...squared, onCoins, onPattern],
        theory: [
          ...cases.map(({ misses }, k) =>
            accuracy[k].Bias.estimate ** 2 + variance(misses) * (1 - 1 / TRIALS)
          ),
          squared[0] - squared[1],
          squared[2] - squared[3],
        ],
      },
    );
    const [biasOfOne, biasOfTwo] = accuracy.map(({ Bias }) => Bias);
    claim.equals("On coins, each bias is the mean reported error less 1/2", {
      actual: [biasOfOne, biasOfTwo],
      theory: [
        mean(kinds.Coins.map(({ averages }) => Math.min(...averages))) - 0.5,
        mean(kinds.Coins.flatMap(({ tests }) => tests)) - 0.5,
      ],
      absolute: 1e-12,
    });
    claim.mean("On coins, the two-stage error averages the risk of 1/2", {
      measures: "the two-stage error on one set of 40 coin labels",
      theory: 0.5,
      resolution: 0.03,
      rivals: { "as low as one stage": 0.45 },
      range: [0, 1],
      draw: coins.sampler(({ twoStage }) => twoStage.error),
    });
    claim.mean("So does cross-validation, for a γ that the data did not choose", {
      measures: "the cross-validation error on one set of coin labels, averaged over the three γ",
      theory: 0.5,
      resolution: 0.03,
      rivals: { "as low as one stage": 0.45 },
      range: [0, 1],
      draw: coins.sampler(({ averages }) => mean(averages)),
    });
    claim.below("The one-stage error averages less than 1/2", {
      measures: "the one-stage error on one set of 40 coin labels",
      bound: 0.5,
      margin: 0.025,
      range: [0, 1],
      draw: coins.sampler(({ oneStage }) => oneStage.error),
    });
    claim.frequencies("In the pattern, a label matches its side of the square four times in five", {
      measures: "the side and the label of one point",
      theory: { "right,1": 0.4, "right,-1": 0.1, "left,1": 0.1, "left,-1": 0.4 },
      resolution: 0.02,
      draw(rng) {
        const { x, y } = drawSides(rng, { rows: 1, eta: PATTERN_NOISE });
        return `${x.data[0] > 0.5 ? "right" : "left"},${y[0]}`;
      },
    });
    claim.mean("On the pattern too, two stages are unbiased, to within 0.025", {
      measures: "the two-stage miss on one set of 40 patterned labels",
      theory: 0,
      resolution: 0.025,
      rivals: { "as low as one stage": -0.03 },
      // An error lies between 0 and 1, and a risk here between 0.2 and 0.8.
      range: [-0.8, 0.8],
      draw: pattern.sampler(({ misses }) => misses.twoStage),
    });
    claim.below("On the pattern too, one stage is too low on average", {
      measures: "the one-stage miss on one set of 40 patterned labels",
      bound: 0,
      margin: 0.02,
      range: [-0.8, 0.8],
      draw: pattern.sampler(({ misses }) => misses.oneStage),
    });
    for (const [labels, trials] of Object.entries({ coins, "the pattern": pattern })) {
      claim.above(`On ${labels}, one stage has the larger mean squared miss`, {
        measures: "the squared miss of one stage less that of two stages, on one data set",
        bound: 0,
        margin: 0.0015,
        firstLook: 1200,
        draw: trials.sampler(({ misses }) => misses.oneStage ** 2 - misses.twoStage ** 2),
      });
    }

    const disagrees = ({ twoStage: { gammas } }: Trial): boolean => gammas[0] !== gammas[1];
    const unstable = value(
      "How often γ₁ and γ₂ differ, on coins",
      estimateMean(kinds.Coins.map((trial) => Number(disagrees(trial)))),
    );
    prose`
      **When the choices differ.** The chosen $\gamma$ is itself random. On coins, where no kernel is better
      than another, the halves differ in a share ${unstable} of the trials.

      Halves that disagree show that so few rows do not settle which kernel is best. $E$ stays valid,
      because it never belonged to one kernel. A paper should report $E$ as the error of "a Gaussian SVM with
      $\gamma$ chosen by ten-fold cross-validation from this grid", give both choices, and say that the choice
      is unstable. It must not quote the better of $E_1$ and $E_2$, which would be selection again. The model
      to use comes from choosing and training once more, on all rows. With twice the data, its risk will
      usually be lower than that of the two that were tested.`;

    const agreeing = kinds.Coins.filter(({ curves: [one, two] }) =>
      firstLeast(one) === firstLeast(two)
    );
    claim.equals("In the rest of the trials, the two halves' curves are least at the same γ", {
      actual: unstable,
      theory: 1 - agreeing.length / TRIALS,
    });

    if (!file) {
      prose`
        **The original data** are dataset2.mat, by the CMU 10-701 staff, which the handout links at
        ${ORIGINALS}. There, at $C = 1$, one stage picks $\gamma = 500$ and reports 0.0945. Two stages pick 500
        and 1000, and report 0.0935. To see this page for them, or for a file of your own, run it with
        \`--data FILE\`.`;
    }

    const agreement = gammas.length === 1
      ? "With a single γ there was nothing to choose, so one stage has no bias from selection here. If the halves choose differently,"
      : first === second
      ? `Both halves choose γ = ${first}. If they differ,`
      : `The halves choose γ = ${first} and ${second}. When they differ like this,`;
    const caveat = [first, second].some((gamma) => gamma === gammas[0] || gamma === gammas.at(-1))
      ? "A choice lies at an end of the grid, so a value beyond it may do better."
      : "";
    conclusion`
      One stage reports ${oneStage} at $\gamma = ${best}$. Two stages report ${twoStage}, which
      estimates the risk of their two models with a standard error of at most about ${doubt}. Prefer the two-stage method, whose test rows chose nothing: for
      independent rows it is unbiased. In trials on 40 points it is also the more accurate, by mean squared
      miss, both on coin-flip labels and on a noisy pattern. ${thisTime}

      ${agreement} the lesson is that the data do not settle the choice. A paper should then report the
      two-stage error for the procedure as a whole, with both choices of $\gamma$. ${caveat}`;
  });
});
