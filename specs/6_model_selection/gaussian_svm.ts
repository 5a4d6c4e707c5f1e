// What the two pages on Gaussian SVMs share: their data, and slow plain routes to check figures by.
import {
  type DataFile,
  type Dataset,
  type Estimate,
  estimateMean,
  type GaussianSearch,
  gaussianSearch,
  kFold,
  type Learner,
  mean,
  type Model,
  parameter,
  type Random,
  range,
  readDataset,
  row,
  selectRows,
  type StandIn,
  type TwoClassDataset,
  zeroOneLoss,
} from "@assay/assay";

/** Where the handout says that its data files are. */
export const ORIGINALS =
  "http://alex.smola.org/teaching/cmu2013-10-701x/assignments/assignment_3_handout.zip";

/** The parameters of a search that starts from the handout's grid. */
export function searchParameters(handoutGammas: readonly number[]) {
  return {
    C: parameter.number(1, { atLeast: 0.001, atMost: 1000, about: "the price of a margin error" }),
    gammas: parameter.list(handoutGammas, { atLeast: 1e-6, atMost: 1e9, about: "the γ to try" }),
  };
}

/** Reads the user's file, and says at once if the search will be slow. */
export function readPoints(file: DataFile): TwoClassDataset {
  const data = readDataset(file), rows = data.y.length;
  if (rows > 20_000) {
    file.onDecision?.(
      `The time grows about as the square of the number of rows, so these ${rows} may take from ` +
        "minutes to hours. A sample of 5,000 usually takes under a minute.",
    );
  }
  return data;
}

/** The search for γ, and how closely its SVMs are solved. Only the handout's grid may be widened. */
export function prepareSearch(
  given: Dataset,
  { isFile, handoutGammas, ...options }: {
    C: number;
    gammas: readonly number[];
    handoutGammas: readonly number[];
    isFile: boolean;
    rng: Random;
  },
): GaussianSearch & { tolerance: number } {
  // The book's own run is solved so finely that every platform counts the same errors.
  const tolerance = isFile || options.C > 1 ? 1e-4 : 1e-7;
  const widen = String(options.gammas) === String(handoutGammas);
  return { ...gaussianSearch(given, { ...options, widen, tolerance }), tolerance };
}

/** Points of the plane, as the rows of a sheet's data file. */
export function sheetRows({ x, y }: Dataset): Record<string, number>[] {
  return Array.from(y, (label, i) => ({ x1: row(x, i)[0], x2: row(x, i)[1], y: label }));
}

/** Each example's score times its label, which is positive where the model is right. */
export function marginsOf(model: Model, { x, y }: Dataset): Float64Array {
  return model.predict(x).map((score, i) => score * y[i]);
}

/** Ten-fold cross-validation with no short cut: each fold's fit is given only the other rows. */
export function refitFolds(
  learner: Learner,
  data: Dataset,
): { model: Model; kept: Dataset; heldOut: Dataset }[] {
  const rows = range(0, data.y.length - 1), folds: Set<number>[] = [];
  kFold(rows.length, { folds: 10 }).forEach((fold) => folds.push(new Set(Array.from(fold))));
  return folds.map((fold) => {
    const kept = selectRows(data, rows.filter((i) => !fold.has(i)));
    return { model: learner.fit(kept), kept, heldOut: selectRows(data, [...fold]) };
  });
}

/**
 * The least and the greatest mean error rate that some lists of margins allow. Two runs of a solver
 * stop at slightly different fits, so a point that is all but on the boundary may count either way.
 */
export function errorLimits(margins: readonly Float64Array[], tolerance: number): [number, number] {
  const shareBelow = (limit: number): number =>
    mean(margins.map((list) => list.filter((margin) => margin <= limit).length / list.length));
  return [shareBelow(-100 * tolerance), shareBelow(100 * tolerance)];
}

/** Where the least of some errors first stands. Equal counts may differ in their last bits. */
export function firstLeast(errors: readonly number[]): number {
  return errors.findIndex((error) => error < Math.min(...errors) + 1e-10);
}

/** How many new points measure a risk. */
export const NEW_POINTS = 20_000;

/** How far, by Bernstein's inequality, `byFormula` strays less than once in a million runs. */
export const FORMULA_ALLOWANCE = 0.006;

/** One risk, found in two ways. */
export interface MeasuredRisk {
  /** The share of new points that are classified wrongly. */
  readonly counted: Estimate;
  /** η + (1 − 2η) d, for flips of chance η and a share d of answers unlike the best rule's. */
  readonly byFormula: number;
}

/** The mean risk of some models, which share out the new points of a stand-in. */
export function measureRisk(
  models: readonly Model[],
  { law, rng }: { law: StandIn; rng: Random },
): MeasuredRisk {
  const errors: number[][] = [], differences: number[][] = [];
  for (const model of models) {
    const { x, y } = law.draw(rng, NEW_POINTS / models.length);
    const scores = Array.from(model.predict(x)), best = law.bayesRule.predict(x);
    errors.push(scores.map((score, i) => zeroOneLoss(score, y[i])));
    differences.push(scores.map((score, i) => zeroOneLoss(score, best[i] > 0 ? 1 : -1)));
  }
  return {
    counted: estimateMean(errors.flat()),
    byFormula: law.bayesError + (1 - 2 * law.bayesError) * mean(differences.flat()),
  };
}
