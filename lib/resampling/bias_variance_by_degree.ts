import { refuse, requireInteger } from "../arguments.ts";
import { type Dataset, requireDataset } from "../datasets/dataset.ts";
import { NestedPolynomials } from "../learners/regression/nested_polynomials.ts";
import {
  evaluatePolynomial,
  requireOneVariable,
  scalingOf,
} from "../learners/regression/powers.ts";
import { type BiasVarianceOptions, requireExperiment } from "./bias_variance.ts";
import { type Batch, batchSizes, type BiasVariance, decompose } from "./decomposition.ts";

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
  const nested = new NestedPolynomials(maxDegree, scaling);
  nested.fit(first);
  const references = nested.coefficients.map((fit) => fit.slice());
  const batches = batchSizes(repeats).map((fits, batch) => {
    const totals = references.map(({ length }): Batch => (
      { fits, sums: new Float64Array(length), squares: new Float64Array(2 * length - 1) }
    ));
    // The first fit is the reference, and adds nothing to the totals.
    for (let fit = batch === 0 ? 1 : 0; fit < fits; fit++) {
      nested.fit(draw());
      for (let m = 0; m <= maxDegree; m++) add(nested.coefficients[m], references[m], totals[m]);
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
