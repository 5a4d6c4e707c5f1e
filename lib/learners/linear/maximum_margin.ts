import type { Dataset } from "../../datasets/dataset.ts";
import type { Learner } from "../learner.ts";
import { LeastNormPoint } from "./least_norm_point.ts";
import {
  giveUp,
  type LinearClassifier,
  linearClassifier,
  type LinearClassifierOptions,
  requireLabelled,
} from "./linear_classifier.ts";
import { MarginSearch, type Pair } from "./margin_search.ts";
import { dot } from "./products.ts";
import { recentre } from "./recentre.ts";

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
 * a million of the widest. It throws if no hyperplane separates the classes, and takes up to
 * 1,000 features.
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
      throw new RangeError(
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
