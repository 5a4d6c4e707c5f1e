import { refuse } from "../../arguments.ts";
import type { Dataset } from "../../datasets/dataset.ts";
import { backSolve, cholesky, forwardSolve } from "../../linalg/cholesky.ts";
import { type Matrix, zeros } from "../../linalg/matrix.ts";
import { leastSquares } from "./least_squares.ts";
import { LEAST_PIVOT } from "./normal_equations.ts";
import { scaledPowers, type Scaling } from "./powers.ts";

/**
 * Least-squares polynomials of every degree up to a limit, for little more than the price of one.
 * Their Gram matrices are the leading blocks of one matrix, and so are their Cholesky factors.
 */
export class NestedPolynomials {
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
