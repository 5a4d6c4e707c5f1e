// Least squares on thirty normal features: the data, exact moments, and a fast bootstrap study.
import {
  type Bootstrap,
  bootstrap,
  type Dataset,
  type Learner,
  leastSquares,
  type LinearFit,
  mean,
  type Random,
  range,
  squaredLoss as loss,
  sum,
  variance,
  zeros,
} from "@assay/assay";

export const FEATURES = 30;
export const learner: Learner<LinearFit> = leastSquares();
const TRUE_SLOPES = range(1, FEATURES).map((feature) => feature <= 5 ? 1 : 0);

export function drawData(rng: Random, rows: number): Dataset {
  const x = zeros(rows, FEATURES), y = rng.sample(rows, () => rng.normal());
  for (let i = 0, next = 0; i < rows; i++) {
    for (const slope of TRUE_SLOPES) y[i] += slope * (x.data[next++] = rng.normal());
  }
  return { x, y };
}

/** The sum of the squared errors of the slopes. */
export function slopeError({ slopes }: LinearFit): number {
  return sum(slopes.map((slope, j) => (slope - TRUE_SLOPES[j]) ** 2));
}

/** The exact mean squared error on new examples. */
export function risk(model: LinearFit): number {
  return 1 + model.intercept ** 2 + slopeError(model);
}

/** The exact standard deviations of what a fit to `n` fresh rows gives. */
export function freshSpreads(
  n: number,
): Record<"training" | "slopeError" | "risk" | "rise", number> {
  // The slopes' error D is χ²(30) / χ²(n - 30). The risk is (1 + D)(1 + Z²/n) for a normal Z, and
  // n times the training error is χ²(n - 31). All four variables are independent.
  const free = n - FEATURES, d1 = FEATURES / (free - 2), d2 = d1 * (FEATURES + 2) / (free - 4);
  const r1 = (1 + d1) * (1 + 1 / n), r2 = (1 + 2 * d1 + d2) * (1 + 2 / n + 3 / n ** 2);
  return {
    training: Math.sqrt(2 * (free - 1)) / n,
    slopeError: Math.sqrt(d2 - d1 * d1),
    risk: Math.sqrt(r2 - r1 * r1),
    // A bound: given the fit, each of n squared predictions has a variance of at most 2(risk - 1)².
    rise: Math.sqrt(r2 - r1 * r1 + 2 * (r2 - 2 * r1 + 1) / n),
  };
}

/** A slope's mean and standard deviation over the resamples. */
export interface Slope {
  readonly mean: number;
  readonly sd: number;
}

/** The library's estimates, and what else the questions ask about the same resamples. */
export interface Study extends Bootstrap {
  /** The handout's .632 recipe, with both sums divided by n. */
  readonly asPrinted: number;
  /** The same, with each sum divided by its own count. */
  readonly corrected: number;
  readonly slopes: readonly Slope[];
  /** The exact risk of the fit to all the data. */
  readonly risk: number;
}

/** Bootstraps by the library, which reweights the rows in place of copying them. */
export function study(data: Dataset, rng: Random, resamples: number): Study {
  const n = data.y.length, fits: LinearFit[] = [];
  const asPrinted: number[] = [], corrected: number[] = [];
  const found = bootstrap(learner, {
    data,
    loss,
    rng,
    resamples,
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
  const slopes = TRUE_SLOPES.map((_, j) => fits.map((fit) => fit.slopes[j]));
  return {
    ...found,
    asPrinted: mean(asPrinted),
    corrected: mean(corrected),
    slopes: slopes.map((draws) => ({ mean: mean(draws), sd: Math.sqrt(variance(draws)) })),
    risk: risk(learner.fit(data)),
  };
}
