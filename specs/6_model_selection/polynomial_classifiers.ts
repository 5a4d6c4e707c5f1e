// The data and the fits behind "Choosing the degree of a polynomial classifier".
import {
  chebyshevFeatures,
  column,
  type Dataset,
  dataset,
  fitScaling,
  type HingeFit,
  hingeLoss,
  hingeMinimiser,
  type Matrix,
  matrix,
  mean,
  meanLoss,
  type Population,
  type Random,
  range,
  SolverError,
  zeroOneLoss,
} from "@assay/assay";

/** The curve that parts the stand-in's two classes, but for noise. */
export const wave = (x1: number): number => 0.6 * Math.sin(4 * x1);

/** One labelled point of the square. Within `blur` of the wave, its label may go either way. */
export function drawPoint(rng: Random, blur: number): [x1: number, x2: number, y: number] {
  const x1 = rng.uniform(-1, 1), x2 = rng.uniform(-1, 1);
  return [x1, x2, x2 + rng.uniform(-blur, blur) > wave(x1) ? 1 : -1];
}

/** 5,000 such points, kept to four decimals so that the sheet's file holds them exactly. */
export function wavyPopulation(rng: Random, blur: number): Population {
  const points = Array.from({ length: 5000 }, () => drawPoint(rng, blur));
  const rounded = points.map(([x1, x2]) => [x1, x2].map((x) => Number(x.toFixed(4))));
  const data = dataset(rounded, points.map(([, , y]) => y));
  return { ...data, featureNames: ["x₁", "x₂"], classNames: ["−1", "+1"], samples: new Map() };
}

/** The grid points (i, j) with i + j ≤ p, moved into the square from −1 to 1. */
export function triangle(p: number): Matrix {
  const place = (i: number): number => 2 * i / p - 1;
  return matrix(range(0, p).flatMap((i) => range(0, p - i).map((j) => [place(i), place(j)])));
}

/** How many of the ways to label the points some polynomial of the degree gets all right. */
export function countLabellings(points: Matrix, degree: number): number {
  const x = chebyshevFeatures(points, degree);
  const labellings = range(1, x.rows).reduce<number[][]>(
    (shorter) => shorter.flatMap((labels) => [[...labels, -1], [...labels, 1]]),
    [[]],
  );
  return labellings.filter((labels) => hingeMinimiser().fit(dataset(x, labels)).separable).length;
}

/** The values of the basis polynomials at some points. */
export type Expansion = (x: Matrix, degree: number) => Matrix;

/** Products of Chebyshev polynomials, of features scaled by the population's ranges. */
export function expansionFor(population: Dataset): Expansion {
  const scale = fitScaling(population.x);
  return (x, degree) => chebyshevFeatures(scale(x), degree);
}

/** Whether the numbers lie in [0, 1] and make the margins of every linear score average zero. */
export function isCertificate(multipliers: Float64Array, { x, y }: Dataset): boolean {
  const signed = multipliers.map((a, i) => a * y[i]);
  const ofTerms = range(0, x.columns - 1)
    .map((j) => mean(column(x, j).map((term, i) => term * signed[i])));
  return multipliers.every((a) => a >= 0 && a <= 1) &&
    [mean(signed), ...ofTerms].every((average) => Math.abs(average) < 1e-6);
}

/** A mean hinge loss and an error rate. */
export interface Losses {
  readonly hinge: number;
  readonly error: number;
}

/** The polynomial of least hinge loss on one data set. */
export interface PolynomialFit {
  readonly degree: number;
  /** The data set, expanded in the basis. */
  readonly seen: Dataset;
  /** The whole population, expanded likewise. */
  readonly all: Dataset;
  readonly model: HingeFit;
  /** Its losses on `seen`. */
  readonly training: Losses;
  /** Its losses on `all`. */
  readonly risk: Losses;
}

/**
 * For each sample, and last for the population itself, the fits at degree 1, 2 and so on. Past
 * degree `atLeast`, the lists end where the solver first gives up.
 */
export function fitDegrees(
  population: Dataset,
  { samples, atLeast, atMost }: { samples: readonly Dataset[]; atLeast: number; atMost: number },
): PolynomialFit[][] {
  const expand = expansionFor(population);
  function fitAll(degree: number): PolynomialFit[] {
    const expanded = ({ x, y }: Dataset): Dataset => ({ x: expand(x, degree), y });
    const all = expanded(population);
    return [...samples.map(expanded), all].map((seen) => {
      const model = hingeMinimiser().fit(seen);
      const losses = (data: Dataset): Losses => ({
        // What is left of a zero loss is the solver's rounding.
        hinge: model.separable && data === seen ? 0 : meanLoss(model, { data, loss: hingeLoss }),
        error: meanLoss(model, { data, loss: zeroOneLoss }),
      });
      return { degree, seen, all, model, training: losses(seen), risk: losses(all) };
    });
  }

  const byDegree: PolynomialFit[][] = [];
  for (const degree of range(1, atMost)) {
    try {
      byDegree.push(fitAll(degree));
    } catch (error) {
      if (error instanceof SolverError && degree > atLeast) break;
      throw error;
    }
  }
  return byDegree[0].map((_, k) => byDegree.map((fits) => fits[k]));
}
