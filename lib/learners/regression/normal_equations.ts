import type { Dataset } from "../../datasets/dataset.ts";
import { cholesky, choleskySolve, forwardSolve } from "../../linalg/cholesky.ts";
import { column, fresh, type Matrix, row, transpose, zeros } from "../../linalg/matrix.ts";
import { affineMap, combineRows, dot, norm, weightedGram } from "../../linalg/products.ts";

/** One row an example: 1 if there is an intercept, then the centred x, then the centred y. */
export interface Design extends Matrix {
  /** What was subtracted from each column. */
  readonly centres: Float64Array;
  /** The first column of x. */
  readonly firstSlope: number;
}

/** The design of a regression. Without an intercept nothing is centred. */
export function centredDesign({ x, y }: Dataset, intercept: boolean, space = fresh): Design {
  if (x.columns === 1 && intercept) return lineDesign(x.data, y, space(3 * x.rows));
  const { rows, columns, data: inputs } = x, firstSlope = intercept ? 1 : 0;
  const last = firstSlope + columns | 0, data = space(rows * (last + 1));
  const centres = new Float64Array(last + 1);
  if (intercept) {
    // Summed from the first row, a mean has no rounding error that could pass for a real direction.
    for (let i = 1; i < rows; i++) {
      for (let j = 0, from = i * columns; j < columns; j++) {
        centres[j + 1 | 0] += inputs[from + j | 0] - inputs[j];
      }
      centres[last] += y[i] - y[0];
    }
    for (let j = 1; j <= last; j++) {
      centres[j] = centres[j] / rows + (j < last ? inputs[j - 1] : y[0]);
    }
  }
  for (let i = 0; i < rows; i++) {
    const from = i * columns - firstSlope | 0, to = i * (last + 1) | 0;
    data[to] = 1;
    for (let j = firstSlope; j < last; j++) data[to + j | 0] = inputs[from + j | 0] - centres[j];
    data[to + last] = y[i] - centres[last];
  }
  return { rows, columns: last + 1, data, centres, firstSlope };
}

/** The same for a line, whose sums stay in registers: a fit to 1,000 rows is 1.8 times as fast. */
function lineDesign(x: Float64Array, y: Float64Array, data: Float64Array): Design {
  const rows = y.length, firstX = x[0], firstY = y[0], centres = new Float64Array(3);
  let sumX = 0, sumY = 0;
  for (let i = 1; i < rows; i++) sumX += x[i] - firstX, sumY += y[i] - firstY;
  const meanX = centres[1] = sumX / rows + firstX, meanY = centres[2] = sumY / rows + firstY;
  for (let i = 0, to = 0; i < rows; i++, to = to + 3 | 0) {
    data[to] = 1, data[to + 1 | 0] = x[i] - meanX, data[to + 2 | 0] = y[i] - meanY;
  }
  return { rows, columns: 3, data, centres, firstSlope: 1 };
}

/** The least share of a column that earlier ones may leave unexplained: six digits lost of 16. */
export const LEAST_PIVOT = 1e-6;
/** A column whose variance is a smaller share of its squared mean may be all rounding error. */
const LEAST_SPREAD = 1e-22;
/** Products of columns whose squares are smaller may have vanished. */
const LEAST_SQUARES = 1e-200;

/**
 * The fast route to least squares and ridge: form the Gram matrix, and factor it. That squares the
 * condition number, so each method declines when the answer would lose too many digits. A solution
 * has a coefficient for each column of the design, and -1 for the targets. The next one overwrites it.
 */
export class NormalEquations {
  readonly #design: Design;
  readonly #lambda: number;
  /** The Gram matrix of all rows, and that of the rows in hand. */
  readonly #whole: Float64Array;
  readonly #gram: Matrix;
  readonly #floors: Float64Array;
  readonly #solution: Float64Array;
  #fitted?: { solution: Float64Array; factor: Matrix };
  #anchored?: ReturnType<typeof anchoredSolver>;

  constructor(design: Design, lambda: number, spaces = { whole: fresh, gram: fresh }) {
    this.#design = design;
    this.#lambda = lambda;
    const { columns } = design;
    this.#gram = { rows: columns, columns, data: spaces.gram(columns * columns) };
    const into = { rows: columns, columns, data: spaces.whole(columns * columns) };
    this.#whole = weightedGram(design, { into }).data;
    this.#floors = new Float64Array(design.columns);
    this.#solution = new Float64Array(design.columns).fill(-1);
  }

  /** The solution for all rows. It must come first: if it is declined, trust no other. */
  solve(space = fresh): Float64Array | undefined {
    const design = this.#design, { columns, firstSlope } = design, size = columns - 1;
    const whole = this.#whole, solution = this.#solution;
    this.#gram.data.set(whole);
    const isFaint = whole[whole.length - 1] < LEAST_SQUARES && column(design, size).some(Boolean);
    if (isFaint || !this.#solveGram(whole)) return undefined;
    // No eigenvalue of the columns' correlations is below a third of their determinant.
    let determinant = 1;
    for (let j = 0, at = 0; j < size; j++, at += columns + 1) {
      determinant *= this.#gram.data[at] ** 2 / (whole[at] + (j < firstSlope ? 0 : this.#lambda));
    }
    if (determinant > 0.05 && whole[whole.length - 1] < 1 / LEAST_SQUARES) return solution;
    // Fitting the residuals wins back the lost digits, and shows how many they were.
    const misses = space(design.rows), step = new Float64Array(columns);
    affineMap(design, solution, 0, misses);
    combineRows(design, misses, step);
    for (let j = firstSlope; j < size; j++) step[j] += this.#lambda * solution[j];
    choleskySolve(this.#gram, step, size);
    step[size] = 0;
    let error = 0, total = 0;
    for (let j = 0; j < columns; j++) {
      const length = Math.sqrt(whole[j * columns + j]);
      error += length * Math.abs(step[j]), total += length * Math.abs(solution[j] -= step[j]);
    }
    return error <= 1e-8 * total ? solution : undefined;
  }

  /** The solution with row i counted `counts[i]` times. It writes every row's prediction. */
  refit(counts: Float64Array, predictions: Float64Array): Float64Array | undefined {
    const design = this.#design, { rows, columns, data, centres } = design, size = columns - 1;
    if (this.#lambda === 0 && rows < 8 * columns) {
      this.#anchored ??= anchoredSolver(design);
      if (!this.#anchored(counts, this.#solution, predictions)) return undefined;
    } else {
      weightedGram(design, { weights: counts, into: this.#gram });
      if (!this.#solveGram(this.#gram.data)) return undefined;
      affineMap(design, this.#solution, 0, predictions);
    }
    for (let i = 0; i < rows; i++) predictions[i] += data[i * columns + size] + centres[size];
    return this.#solution;
  }

  /** Predicts some rows from the others, by taking them out of the Gram matrix. False if declined. */
  predictHeldOut(heldOut: Int32Array, predictions: Float64Array): boolean {
    const { columns, data, centres, firstSlope } = this.#design;
    if (columns === 3 && firstSlope === 1) return this.#predictByLine(heldOut, predictions);
    if (heldOut.length === 1 && this.#predictByLeverage(heldOut[0], predictions)) return true;
    const whole = this.#whole, solution = this.#solution;
    const gram = weightedGram(this.#design, { rows: heldOut, into: this.#gram }).data;
    for (let k = 0; k < gram.length; k++) gram[k] = whole[k] - gram[k];
    // The subtraction's rounding error is at the scale of the whole, however little is left.
    if (!this.#solveGram(whole)) return false;
    for (let k = 0; k < heldOut.length; k++) {
      let sum = centres[columns - 1];
      for (let j = 0; j < columns - 1; j++) sum += data[heldOut[k] * columns + j] * solution[j];
      predictions[k] = sum;
    }
    return true;
  }

  /** The same for one row: leaving it out divides its residual by 1 less its leverage. */
  #predictByLeverage(index: number, predictions: Float64Array): boolean {
    const { solution, factor } = this.#fitted ??= {
      solution: this.solve()!.slice(),
      factor: { ...this.#gram, data: this.#gram.data.slice() },
    };
    const point = this.#solution, size = point.length - 1;
    point.set(row(this.#design, index));
    const miss = dot(point, solution), target = point[size] + this.#design.centres[size];
    forwardSolve(factor, point, size);
    point[size] = 0;
    const rest = 1 - dot(point, point);
    point[size] = -1;
    predictions[0] = target + miss / rest;
    return rest > 1e-4;
  }

  /** The same for a line, which is a ratio of four sums. It makes the mccv job 2.3 times as fast. */
  #predictByLine(heldOut: Int32Array, predictions: Float64Array): boolean {
    const { rows, data, centres } = this.#design, whole = this.#whole;
    let sumX = whole[3], sumXX = whole[4], sumY = whole[6], sumXY = whole[7];
    for (let k = 0; k < heldOut.length; k++) {
      const x = data[3 * heldOut[k] + 1], y = data[3 * heldOut[k] + 2];
      sumX -= x, sumY -= y, sumXX -= x * x, sumXY -= x * y;
    }
    const kept = rows - heldOut.length, meanX = sumX / kept, meanY = sumY / kept;
    const spread = sumXX - sumX * meanX + this.#lambda;
    if (!(spread > this.#floor(1, whole[4]))) return false;
    const slope = (sumXY - sumX * meanY) / spread;
    for (let k = 0; k < heldOut.length; k++) {
      predictions[k] = centres[2] + meanY + slope * (data[3 * heldOut[k] + 1] - meanX);
    }
    return true;
  }

  /** The least squared pivot to trust for a column, given its sum of squares. */
  #floor(column: number, squares: number): number {
    const { rows, centres } = this.#design, centre = centres[column];
    return LEAST_PIVOT * squares + LEAST_SPREAD * rows * centre * centre + LEAST_SQUARES;
  }

  #solveGram(scale: Float64Array): boolean {
    const { columns, data } = this.#gram, size = columns - 1, solution = this.#solution;
    for (let j = 0; j < size; j++) {
      this.#floors[j] = this.#floor(j, scale[j * columns + j]);
      if (j >= this.#design.firstSlope) data[j * columns + j] += this.#lambda;
      solution[j] = data[size * columns + j];
    }
    if (!cholesky(this.#gram, size, this.#floors)) return false;
    choleskySolve(this.#gram, solution, size);
    return true;
  }
}

/**
 * For more features than rows: the columns of the design as rows, and the factor of XX' + lambda I.
 * The constant, brought to the features' size, fills the direction that centring emptied.
 */
export function dualFactor(
  design: Design,
  lambda: number,
): { vectors: Matrix; factor: Matrix } | undefined {
  const { rows, columns, centres, firstSlope } = design;
  const vectors = transpose(design, 0, columns - 1);
  vectors.data.fill(norm(vectors.data.subarray(rows)) / rows, 0, firstSlope * rows);
  const factor = weightedGram(vectors), offset = norm(centres.subarray(0, -1));
  const floors = new Float64Array(rows).map((_, i) =>
    LEAST_PIVOT * (factor.data[i * rows + i] += lambda) + LEAST_SPREAD * offset * offset +
    LEAST_SQUARES
  );
  return cholesky(factor, rows, floors) ? { vectors, factor } : undefined;
}

/** The coefficients X'a, where (XX' + lambda I) a = y: one equation a row, and not a feature. */
export function solveDual(design: Design, lambda: number): Float64Array | undefined {
  const dual = dualFactor(design, lambda);
  if (!dual) return undefined;
  const { vectors, factor } = dual, y = column(design, design.columns - 1), weights = y.slice();
  const solution = new Float64Array(vectors.rows), step = solution.slice(), fitted = y.slice();
  choleskySolve(factor, weights);
  affineMap(vectors, weights, 0, solution);
  // As in the normal equations, fitting the residuals both mends and measures the error.
  combineRows(vectors, solution, fitted);
  const misses = y.map((target, i) => target - fitted[i] - lambda * weights[i]);
  if (!(norm(misses) <= 1e-8 * norm(y))) return undefined;
  choleskySolve(factor, misses);
  affineMap(vectors, misses, 0, step);
  if (!(norm(step) <= 1e-8 * norm(solution))) return undefined;
  return solution.map((entry, j) => j < design.firstSlope ? 0 : entry + step[j]);
}

/**
 * Least squares in another basis: the unknowns are the misses at p chosen rows, the anchors. Those
 * rows become unit vectors, so they add to a Gram matrix on its diagonal alone. That makes the
 * bootstrap job, with 100 rows and 31 coefficients, 1.15 times as fast.
 *
 * The solver writes the coefficients, and each row's prediction less its target, or declines.
 */
function anchoredSolver({ rows, columns, data: entries }: Matrix) {
  // Unit rows below the design keep track of how its columns are combined.
  const size = columns - 1, stack = zeros(rows + size, columns);
  stack.data.set(entries);
  for (let j = 0; j < size; j++) stack.data[(rows + j) * columns + j] = 1;
  const anchors = new Int32Array(size).map((_, j) => eliminate(stack, j, rows));
  // Each anchor's row gives way to the one that yields a coefficient.
  anchors.forEach((anchor, j) => stack.data.set(row(stack, rows + j), anchor * columns));
  const rebased = { rows, columns, data: stack.data },
    gram = zeros(columns, columns),
    { data } = gram;
  const others = new Int32Array(rows).map((_, i) => i).filter((i) => !anchors.includes(i));
  const floors = new Float64Array(size), unknowns = new Float64Array(columns).fill(-1);

  return (counts: Float64Array, coefficients: Float64Array, misses: Float64Array): boolean => {
    weightedGram(rebased, { weights: counts, rows: others, into: gram });
    for (let j = 0; j < size; j++) {
      // Entries are of order 1 here, so a far smaller column is rounding error.
      floors[j] = LEAST_PIVOT * (1 + (data[j * columns + j] += counts[anchors[j]]));
      unknowns[j] = data[size * columns + j];
    }
    if (!cholesky(gram, size, floors)) return false;
    choleskySolve(gram, unknowns, size);
    affineMap(rebased, unknowns, 0, misses);
    for (let j = 0; j < size; j++) {
      coefficients[j] = misses[anchors[j]];
      misses[anchors[j]] = unknowns[j];
    }
    return true;
  };
}

/** Picks the row with the largest entry in column j, and combines columns to make it a unit row. */
function eliminate({ columns, data }: Matrix, j: number, candidates: number): number {
  let anchor = 0;
  for (let i = 1; i < candidates; i++) {
    if (Math.abs(data[i * columns + j]) > Math.abs(data[anchor * columns + j])) anchor = i;
  }
  const pivotRow = data.slice(anchor * columns, (anchor + 1) * columns);
  // Two rows at once save about 3% of the bootstrap spec. An odd last row is its own partner.
  for (let a = 0; a < data.length; a += 2 * columns) {
    const b = Math.min(a + columns, data.length - columns) | 0;
    const shareA = data[a + j] / pivotRow[j], shareB = data[b + j] / pivotRow[j];
    if (shareA === 0 && shareB === 0) continue;
    for (let k = 0; k < columns; k++) {
      const entry = pivotRow[k], restB = data[b + k | 0] - shareB * entry;
      data[a + k | 0] -= shareA * entry, data[b + k | 0] = restB;
    }
    data[a + j] = shareA, data[b + j] = shareB;
  }
  return anchor;
}
