import type { Dataset } from "../../datasets/dataset.ts";
import type { Matrix } from "../../linalg/matrix.ts";
import { affineMap, dot } from "../../linalg/products.ts";
import { SolverError } from "../../solver_error.ts";
import type { Learner } from "../learner.ts";
import { LeastNormPoint } from "./least_norm_point.ts";
import {
  giveUp,
  type LinearClassifier,
  linearClassifier,
  type LinearClassifierOptions,
  recentre,
  requireLabelled,
} from "./linear_classifier.ts";

/** The shortest weights that give every row a margin, label times score, of at least 1. */
export interface Separator extends LinearClassifier {
  /** The distance from the boundary to the nearest row. */
  readonly margin: number;
  /** One a row, positive only on support vectors. The weights are Σ multiplier · label · row. */
  readonly multipliers: Float64Array;
}

const ACTION = "find the maximum-margin separator";
const CERTIFIED = 1e-6;

/**
 * The hard-margin linear support vector machine. Its margin is certified to be within one part in
 * a million of the widest. It throws a `SolverError` if no hyperplane separates the classes, and
 * takes up to 1,000 features.
 *
 * @example
 * ```ts
 * import { dataset, maximumMargin } from "@assay/assay";
 *
 * const { weights, intercept, margin } = maximumMargin().fit(dataset([0, 1, 5], [-1, -1, 1]));
 * console.log(weights[0], intercept, margin); // 0.5 -1.5 2
 * ```
 */
export function maximumMargin(
  { intercept = true }: LinearClassifierOptions = {},
): Learner<Separator> {
  return {
    fit(data: Dataset): Separator {
      requireLabelled(ACTION, data);
      const separator = separate(data, intercept);
      if (separator) return separator;
      throw new SolverError(
        `Cannot ${ACTION}: no hyperplane${intercept ? "" : " through the origin"} separates ` +
          "the classes by more than rounding error. Scale the features, or use hingeMinimiser.",
      );
    },
  };
}

/** The maximum-margin separator of checked data, if there is one. */
export function separate({ x, y }: Dataset, hasIntercept: boolean): Separator | undefined {
  if (!hasIntercept) return solve({ x, y }, false);
  if (y.every((label) => label === y[0])) {
    const constant = linearClassifier(new Float64Array(x.columns), y[0]);
    return { ...constant, margin: Infinity, multipliers: new Float64Array(x.rows) };
  }
  const centred = recentre(x), found = solve({ x: centred.x, y }, true);
  return found && { ...found, ...centred.classifier(found.weights, found.intercept) };
}

// Some intercept works exactly when each positive and negative row have a mean margin of at
// least 1 without it. So a constraint is a pair of rows, and the intercept drops out.
function solve(data: Dataset, hasIntercept: boolean): Separator | undefined {
  const { x: { columns, data: entries }, y } = data;
  const solver = new LeastNormPoint<Pair>(columns), weights = solver.point;
  const search = new MarginSearch(data, hasIntercept), normal = new Float64Array(columns);
  let stepsLeft = 1000 + 200 * columns, reach = 0;
  const slack = () => 1e-10 + 4 * Number.EPSILON * reach * Math.sqrt(dot(weights, weights));
  for (;;) {
    search.lookAtAll(weights);
    if (search.margin >= 1 - slack()) break;
    // The list is stale once its worst violation has halved.
    const enough = (1 + search.margin) / 2;
    do {
      const [a, b] = search.worst;
      for (let j = 0; j < columns; j++) {
        normal[j] = (y[a] * entries[a * columns + j] + y[b] * entries[b * columns + j]) / 2;
      }
      if (!solver.enforce(normal, search.worst)) return undefined;
      if (--stepsLeft < 0) giveUp(ACTION);
      reach = Math.max(reach, solver.active[solver.active.length - 1].length);
      search.lookAtList(weights);
    } while (search.margin < Math.min(enough, 1 - slack()));
  }

  const multipliers = new Float64Array(y.length), ofPairs = solver.multipliers();
  solver.active.forEach(({ tag }, k) => tag.forEach((i) => multipliers[i] += ofPairs[k] / 2));
  const margin = search.margin / Math.sqrt(dot(weights, weights));
  if (!(margin >= (1 - CERTIFIED) * widestPossible(data, multipliers))) giveUp(ACTION);
  return { ...linearClassifier(weights, search.intercept), margin, multipliers };
}

/** No margin exceeds the length of a weighted average of the rows times their labels. */
function widestPossible({ x, y }: Dataset, multipliers: Float64Array): number {
  const combination = new Float64Array(x.columns);
  let total = 0;
  for (let i = 0; i < x.rows; i++) {
    if (multipliers[i] === 0) continue;
    total += multipliers[i];
    for (let j = 0; j < x.columns; j++) {
      combination[j] += multipliers[i] * y[i] * x.data[i * x.columns + j];
    }
  }
  return Math.sqrt(dot(combination, combination)) / total;
}

/** The rows that a weight vector serves worst. Without an intercept they are one and the same. */
type Pair = readonly [number, number];

/**
 * Finds the least margin, among all rows or among a short list of those that were lowest at the
 * last full look. Few rows ever matter, so most of a solver's steps need only the list.
 */
class MarginSearch {
  /** The least margin found by the last look, under the best intercept. */
  margin = 0;
  /** That intercept, which gives the worst row of each class the same margin. */
  intercept = 0;
  /** The rows that have that margin. */
  worst: Pair = [0, 0];
  readonly #data: Dataset;
  readonly #hasIntercept: boolean;
  readonly #scores: Float64Array;
  readonly #list: Int32Array;
  readonly #length: number;
  readonly #copies: Float64Array;
  #listed: Matrix;

  constructor(data: Dataset, hasIntercept: boolean) {
    const { rows, columns } = data.x;
    this.#data = data;
    this.#hasIntercept = hasIntercept;
    this.#scores = new Float64Array(rows);
    this.#list = new Int32Array(rows);
    this.#length = 10 + 2 * columns;
    this.#copies = new Float64Array(rows > 2 * this.#length ? (2 * this.#length + 2) * columns : 0);
    this.#listed = data.x;
  }

  /** Looks at every row, and lists the lowest unless the rows are few anyway. */
  lookAtAll(weights: Float64Array): void {
    const { x, y } = this.#data, list = this.#list, scores = this.#scores, copies = this.#copies;
    for (let i = 0; i < y.length; i++) list[i] = i;
    this.#listed = x;
    this.lookAtList(weights);
    if (copies.length === 0) return;
    const { intercept, worst } = this, { columns, data } = x;
    for (let i = 0; i < y.length; i++) scores[i] = y[i] * (scores[i] + intercept);
    const cutOff = roughlySmallest(scores, this.#length);
    let rows = 0;
    for (let i = 0; i < y.length; i++) {
      if (scores[i] < cutOff && rows < 2 * this.#length || i === worst[0] || i === worst[1]) {
        for (let j = 0; j < columns; j++) copies[rows * columns + j] = data[i * columns + j];
        list[rows++] = i;
      }
    }
    this.#listed = { rows, columns, data: copies };
  }

  /** Looks at the listed rows only. */
  lookAtList(weights: Float64Array): void {
    const { y } = this.#data, list = this.#list, scores = this.#scores;
    affineMap(this.#listed, weights, 0, scores);
    let positive = Infinity, negative = Infinity, positiveRow = 0, negativeRow = 0;
    for (let k = 0; k < this.#listed.rows; k++) {
      const label = y[list[k]], margin = label * scores[k];
      if (margin < positive && label > 0) {
        positive = margin;
        positiveRow = list[k];
      }
      if (margin < negative && label < 0) {
        negative = margin;
        negativeRow = list[k];
      }
    }
    if (this.#hasIntercept) {
      this.margin = (positive + negative) / 2;
      this.intercept = (negative - positive) / 2;
      this.worst = [positiveRow, negativeRow];
    } else {
      const row = positive < negative ? positiveRow : negativeRow;
      this.margin = Math.min(positive, negative);
      this.worst = [row, row];
    }
  }
}

/** A value with about `rank` others below it, read from an evenly spaced sample. */
function roughlySmallest(values: Float64Array, rank: number): number {
  const stride = Math.ceil(rank / 12), sample = new Float64Array(values.length / stride | 0);
  for (let k = 0; k < sample.length; k++) sample[k] = values[k * stride];
  return sample.sort()[Math.floor(rank / stride)];
}
