import { refuse } from "../../arguments.ts";
import { type Dataset, selectRows } from "../../datasets/dataset.ts";
import { column } from "../../linalg/matrix.ts";
import { quantiles } from "../../statistics/summaries.ts";
import type { Learner } from "../learner.ts";
import {
  giveUp,
  type LinearClassifier,
  linearClassifier,
  type LinearClassifierOptions,
  requireLabelled,
} from "./linear_classifier.ts";
import { separate } from "./maximum_margin.ts";

const ACTION = "minimise the 0-1 loss";
const MOST_ROWS = 3000;
/** Directions this close, in radians, are one: 0.1, 0.2 and 0.3 are not exact in binary. */
const SAME_DIRECTION = 1e-9;

/**
 * The line in the plane that misclassifies the fewest points, by exhaustive search. Points that are
 * collinear up to rounding count as collinear. With an intercept it takes time n² log n, and up to
 * 3,000 points. The line returned has the widest margin on the points that it gets right.
 *
 * @example
 * ```ts
 * import { dataset, meanLoss, zeroOneLoss, zeroOneMinimiser } from "@assay/assay";
 *
 * const data = dataset([[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1]);
 * console.log(meanLoss(zeroOneMinimiser().fit(data), { data, loss: zeroOneLoss })); // 0.25
 * ```
 */
export function zeroOneMinimiser(
  { intercept = true }: LinearClassifierOptions = {},
): Learner<LinearClassifier> {
  function fit(data: Dataset): LinearClassifier {
    const { x, y } = data;
    requireLabelled(ACTION, data);
    if (x.columns !== 2) refuse(ACTION, "x.columns", "2", x.columns);
    if (intercept && x.rows > MOST_ROWS) refuse(ACTION, "x.rows", `at most ${MOST_ROWS}`, x.rows);
    // The quartiles set the units, so that an outlier does not flatten the other points to a line.
    const units = [0, 1].map((j) => {
      const [least, low, high, most] = quantiles(column(x, j), [0, 0.25, 0.75, 1]);
      return high - low || most - least || Math.abs(most) || 1;
    });
    // Any line can slide until it meets a point, so it is enough to turn lines about each point.
    let best: number[] = [];
    for (let i = 0; i < (intercept ? x.rows : 1); i++) {
      const pivot = intercept ? x.data.subarray(2 * i, 2 * i + 2) : [0, 0];
      const { right, atPivot } = turnAbout(data, pivot, units);
      const positive = atPivot.filter((k) => y[k] > 0), negative = atPivot.filter((k) => y[k] < 0);
      // A nudge of the line puts the points at the pivot on whichever side suits more of them.
      const nudged = !intercept ? [] : positive.length >= negative.length ? positive : negative;
      if (right.length + nudged.length > best.length) best = right.concat(nudged);
    }
    if (best.length === 0) return linearClassifier(new Float64Array(2), 0);
    const line = separate(selectRows(data, best), intercept) ?? giveUp(ACTION);
    return linearClassifier(line.weights, line.intercept);
  }
  return { fit };
}

/** The most rows that a line through the pivot gets right, and the rows at the pivot itself. */
function turnAbout(
  { x, y }: Dataset,
  pivot: ArrayLike<number>,
  units: readonly number[],
): { right: number[]; atPivot: number[] } {
  // Reflect the negative points in the pivot. The points got right then fill an open half-turn.
  const angles = new Float64Array(x.rows), others: number[] = [], atPivot: number[] = [];
  for (let i = 0; i < x.rows; i++) {
    const across = y[i] * (x.data[2 * i] - pivot[0]) / units[0];
    const up = y[i] * (x.data[2 * i + 1] - pivot[1]) / units[1];
    angles[i] = Math.atan2(up, across);
    (across === 0 && up === 0 ? atPivot : others).push(i);
  }
  others.sort((a, b) => angles[a] - angles[b]);
  const count = others.length;
  const angleAt = (k: number): number => angles[others[k % count]] + (k < count ? 0 : 2 * Math.PI);
  let from = 0, to = 0;
  for (let first = 0, end = 0; first < count; first++) {
    while (angleAt(end) - angleAt(first) < Math.PI - SAME_DIRECTION) end++;
    if (end - first > to - from) [from, to] = [first, end];
  }
  return { right: others.concat(others).slice(from, to), atPivot };
}
