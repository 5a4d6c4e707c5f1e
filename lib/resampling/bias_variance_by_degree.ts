import { refuse, requireInteger } from "../arguments.ts";
import { type Dataset, requireDataset } from "../datasets/dataset.ts";
import { leastSquares } from "../learners/regression/least_squares.ts";
import { LEAST_PIVOT } from "../learners/regression/normal_equations.ts";
import {
  evaluatePolynomial,
  requireOneVariable,
  scaledPowers,
  type Scaling,
  scalingOf,
} from "../learners/regression/polynomial_regression.ts";
import { backSolve, cholesky, forwardSolve } from "../linalg/cholesky.ts";
import { zeros } from "../linalg/matrix.ts";
import { range } from "../statistics/sequences.ts";
import {
  type Batch,
  batchSizes,
  type BiasVariance,
  type BiasVarianceOptions,
  decompose,
  requireExperiment,
} from "./bias_variance.ts";

/** Beyond it, the coefficients of a squared polynomial cancel too heavily. */
const HIGHEST_DEGREE = 10;

/**
 * `biasVariance` of `polynomialRegression` at each degree from 0 to `maxDegree` (at most 10), on
 * shared training sets, and many times faster. A fit and its square are polynomials, so their
 * coefficients are totalled, and only the totals are evaluated at the points.
 */
export function biasVarianceByDegree(
  maxDegree: number,
  options: BiasVarianceOptions,
): BiasVariance[] {
  const { truth, repeats, rng } = options, action = "decompose the error by degree";
  requireExperiment(options);
  requireOneVariable(action, truth.x);
  requireInteger(action, "maxDegree", maxDegree, 0);
  if (maxDegree > HIGHEST_DEGREE) {
    refuse(action, "maxDegree", `at most ${HIGHEST_DEGREE} (biasVariance has no limit)`, maxDegree);
  }
  function draw(): Dataset {
    const data = options.draw(rng);
    requireDataset(action, data);
    requireOneVariable(action, data.x);
    return data;
  }

  const first = draw(), scaling = scalingOf(first.x.data);
  const fitAll = nestedPolynomials(maxDegree, scaling);
  const references = fitAll(first).map((fit) => fit.slice());
  const batches = batchSizes(repeats).map((fits, batch) => {
    const totals = references.map(({ length }): Batch => (
      { fits, sums: new Float64Array(length), squares: new Float64Array(2 * length - 1) }
    ));
    // The first fit is the reference, and adds nothing to the totals.
    for (let fit = batch === 0 ? 1 : 0; fit < fits; fit++) {
      const latest = fitAll(draw());
      for (let m = 0; m <= maxDegree; m++) add(latest[m], references[m], totals[m]);
    }
    return totals;
  });

  const points = truth.x.data.map((x) => (x - scaling.centre) / scaling.radius);
  function atPoints(polynomial: Float64Array): Float64Array {
    const values = new Float64Array(points.length);
    for (let i = 0; i < values.length; i++) values[i] = evaluatePolynomial(polynomial, points[i]);
    return values;
  }
  return references.map((reference, degree) => {
    const evaluated = batches.map(({ [degree]: { fits, sums, squares } }) => (
      { fits, sums: atPoints(sums), squares: atPoints(squares) }
    ));
    return decompose(evaluated, atPoints(reference).map((y, i) => y - truth.y[i]), options);
  });
}

/** Adds the polynomial `fit - reference`, and its square, to the totals. Overwrites `fit`. */
function add(fit: Float64Array, reference: Float64Array, { sums, squares }: Batch): void {
  for (let i = 0; i < fit.length; i++) {
    const term = fit[i] -= reference[i];
    sums[i] += term;
    squares[2 * i] += term * term;
    for (let j = 0; j < i; j++) squares[i + j] += 2 * term * fit[j];
  }
}

/**
 * Least-squares polynomials of every degree up to a limit, for little more than the price of one.
 * Their Gram matrices are the leading blocks of one matrix, and so are their Cholesky factors.
 * Each call overwrites the last one's coefficients, which are for powers of the scaled variable.
 */
function nestedPolynomials(maxDegree: number, scaling: Scaling): (data: Dataset) => Float64Array[] {
  const size = maxDegree + 1, fits = range(0, maxDegree).map((m) => new Float64Array(m + 1));
  const gram = zeros(size, size), moments = new Float64Array(size), floors = new Float64Array(size);
  // Entry (i, j) of the Gram matrix is the sum of t^(i + j), so 2m + 1 sums fill it.
  const sums = new Float64Array(2 * size), { centre } = scaling, shrink = 1 / scaling.radius;

  function fitAlone({ x, y }: Dataset, degree: number): Float64Array {
    const { intercept, slopes, rank } = leastSquares().fit({
      x: scaledPowers(x, degree, scaling),
      y,
    });
    if (rank <= degree) {
      const rule = `at most ${rank - 1}, the highest degree that a training set determines`;
      refuse("fit every degree", "maxDegree", rule, maxDegree);
    }
    return Float64Array.of(intercept, ...slopes);
  }

  return (data) => {
    const { x: { data: inputs }, y } = data;
    sums.fill(0), moments.fill(0);
    for (let i = 0; i < y.length; i++) {
      const t = (inputs[i] - centre) * shrink, target = y[i];
      for (let k = 0, power = 1; k < moments.length; k++, power *= t) {
        const square = power * power;
        sums[2 * k] += square, sums[2 * k + 1] += square * t, moments[k] += power * target;
      }
    }
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) gram.data[i * size + j] = sums[i + j];
      floors[i] = LEAST_PIVOT * sums[2 * i];
    }
    if (!cholesky(gram, size, floors)) return fits.map((_, degree) => fitAlone(data, degree));
    forwardSolve(gram, moments);
    for (const fit of fits) {
      for (let k = 0; k < fit.length; k++) fit[k] = moments[k];
      backSolve(gram, fit);
    }
    return fits;
  };
}
