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
import { type Matrix, zeros } from "../linalg/matrix.ts";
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

/**
 * Least-squares polynomials of every degree up to a limit, for little more than the price of one.
 * Their Gram matrices are the leading blocks of one matrix, and so are their Cholesky factors.
 */
class NestedPolynomials {
  /** For each degree, the latest fit's coefficients of the powers of the scaled variable. */
  readonly coefficients: readonly Float64Array[];
  readonly #scaling: Scaling;
  readonly #gram: Matrix;
  readonly #powerSums: Float64Array;
  readonly #moments: Float64Array;
  readonly #floors: Float64Array;
  #inputs = new Float64Array(0);
  #powers = new Float64Array(0);

  constructor(maxDegree: number, scaling: Scaling) {
    const size = maxDegree + 1;
    this.coefficients = Array.from({ length: size }, (_, degree) => new Float64Array(degree + 1));
    this.#scaling = scaling;
    this.#gram = zeros(size, size);
    this.#powerSums = new Float64Array(2 * size);
    this.#moments = new Float64Array(size);
    this.#floors = new Float64Array(size);
  }

  /** Overwrites `coefficients` with the fits to a data set of one variable. */
  fit(data: Dataset): void {
    const gram = this.#gram, size = gram.rows, sums = this.#powerSums, moments = this.#moments;
    this.#sumPowers(data);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) gram.data[i * size + j] = sums[i + j];
      this.#floors[i] = LEAST_PIVOT * sums[2 * i];
    }
    if (!cholesky(gram, size, this.#floors)) return this.#fitOneByOne(data);
    forwardSolve(gram, moments);
    for (let degree = 0; degree < size; degree++) {
      const fit = this.coefficients[degree];
      for (let k = 0; k <= degree; k++) fit[k] = moments[k];
      backSolve(gram, fit);
    }
  }

  /** Entry (i, j) of the Gram matrix is the sum of t^(i + j), so 2m + 1 sums fill it. */
  #sumPowers({ x: { rows, data }, y }: Dataset): void {
    if (this.#inputs.length < rows) {
      this.#inputs = new Float64Array(rows), this.#powers = new Float64Array(rows);
    }
    const inputs = this.#inputs, powers = this.#powers;
    const { centre, radius } = this.#scaling, shrink = 1 / radius;
    for (let i = 0; i < rows; i++) inputs[i] = (data[i] - centre) * shrink, powers[i] = 1;
    for (let k = 0; k < this.#moments.length; k++) {
      let even = 0, odd = 0, moment = 0;
      for (let i = 0; i < rows; i++) {
        const power = powers[i], next = powers[i] = power * inputs[i];
        even += power * power, odd += power * next, moment += power * y[i];
      }
      this.#powerSums[2 * k] = even, this.#powerSums[2 * k + 1] = odd, this.#moments[k] = moment;
    }
  }

  #fitOneByOne({ x, y }: Dataset): void {
    this.coefficients.forEach((fit, degree) => {
      const line = leastSquares().fit({ x: scaledPowers(x, degree, this.#scaling), y });
      if (line.rank <= degree) {
        const rule = `at most ${line.rank - 1}, the highest degree that a training set determines`;
        refuse("fit every degree", "maxDegree", rule, this.coefficients.length - 1);
      }
      fit[0] = line.intercept;
      fit.set(line.slopes, 1);
    });
  }
}
