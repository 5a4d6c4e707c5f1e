// The two protocols of "One-stage and two-stage cross-validation", and trials with a known truth.
import {
  column,
  type Dataset,
  gaussianKernel,
  kFold,
  type Learner,
  leastBy,
  mean,
  meanLoss,
  type Model,
  type Random,
  range,
  selectByGrid,
  selectRows,
  type StandIn,
  svm,
  zeroOneLoss,
} from "@assay/assay";
import { type MeasuredRisk, measureRisk } from "./gaussian_svm.ts";

/** What one protocol gives. Its lists have an entry for each half. */
export interface Report {
  /** The error that it reports. */
  readonly error: number;
  readonly gammas: readonly number[];
  /** The models at those γ, each trained on its whole half. */
  readonly models: readonly Model[];
}

/** What both protocols give on one data set. */
export interface Evaluation {
  /** Each half's cross-validation error at each γ. */
  readonly curves: readonly (readonly number[])[];
  /** The average of the two curves. */
  readonly averages: readonly number[];
  readonly oneStage: Report;
  readonly twoStage: Report;
  /** The error of each two-stage model on the other half. */
  readonly tests: readonly number[];
}

/** The first and the second half of the rows. The first gets an odd one. */
export function halve(data: Dataset): Dataset[] {
  const rows = range(0, data.y.length - 1), middle = Math.ceil(rows.length / 2);
  return [rows.slice(0, middle), rows.slice(middle)].map((half) => selectRows(data, half));
}

/** Runs both protocols. */
export function evaluate(
  halves: readonly Dataset[],
  gammas: readonly number[],
  learner: (gamma: number) => Learner,
): Evaluation {
  const searches = halves.map((data) => {
    const splits = kFold(data.y.length, { folds: 10 });
    return selectByGrid(gammas, { learner, data, splits, loss: zeroOneLoss });
  });
  const curves = searches.map(({ scores }) => scores.map(({ error }) => error));

  const choices = searches.map(({ best }) => best);
  const models = choices.map((gamma, k) => learner(gamma).fit(halves[k]));
  const tests = models.map((model, k) =>
    meanLoss(model, { data: halves[1 - k], loss: zeroOneLoss })
  );

  const averages = gammas.map((_, k) => (curves[0][k] + curves[1][k]) / 2);
  // Rounding lets the wider kernel win a tie.
  const winner = leastBy([...gammas.keys()], (k) => Math.round(1e9 * averages[k]));
  const best = gammas[winner];
  return {
    curves,
    averages,
    oneStage: {
      error: averages[winner],
      gammas: [best, best],
      models: halves.map((half, k) => choices[k] === best ? models[k] : learner(best).fit(half)),
    },
    twoStage: { error: mean(tests), gammas: choices, models },
    tests,
  };
}

/** The mean risk of the one-stage models and of the two-stage ones, on new points of a stand-in. */
export function risksOf(
  { oneStage, twoStage }: Evaluation,
  source: { law: StandIn; rng: Random },
): MeasuredRisk[] {
  const ofTwo = measureRisk(twoStage.models, source);
  const isSame = oneStage.models.every((model, k) => model === twoStage.models[k]);
  return [isSame ? ofTwo : measureRisk(oneStage.models, source), ofTwo];
}

/** One small data set's outcome. A miss is the reported error less the mean risk of the models. */
export interface Trial extends Evaluation {
  readonly misses: { readonly oneStage: number; readonly twoStage: number };
}

/** Points of the unit square, labelled by the side of x₁ = 1/2 and flipped with chance η. */
export function drawSides(rng: Random, { rows, eta }: { rows: number; eta: number }): Dataset {
  const x = { rows, columns: 2, data: rng.sample(2 * rows, () => rng.uniform()) };
  const sides = column(x, 0).map((x1) => x1 > 0.5 ? 1 : -1);
  return { x, y: sides.map((side) => rng.bernoulli(eta) ? -side : side) };
}

/** Runs both protocols on 40 such points. */
export function smallTrial(rng: Random, eta: number): Trial {
  const learner = (gamma: number): Learner => svm(gaussianKernel(gamma), { tolerance: 1e-7 });
  const outcome = evaluate(halve(drawSides(rng, { rows: 40, eta })), [3, 30, 300], learner);

  const clean = eta === 0.5 ? undefined : drawSides(rng, { rows: 200, eta: 0 });
  const risk = (model: Model): number =>
    clean ? eta + (1 - 2 * eta) * meanLoss(model, { data: clean, loss: zeroOneLoss }) : eta;
  const miss = ({ error, models }: Report): number => error - mean(models.map(risk));
  return {
    ...outcome,
    misses: { oneStage: miss(outcome.oneStage), twoStage: miss(outcome.twoStage) },
  };
}
