import { refuse, requireInteger } from "../../arguments.ts";
import { type Dataset, requireDataset, selectRows } from "../../datasets/dataset.ts";
import { type Matrix, requireMatrix } from "../../linalg/matrix.ts";
import { mean, sum } from "../../statistics/summaries.ts";
import type { Learner, Model } from "../learner.ts";
import { withRefitter } from "../refitter.ts";
import { distanceScale } from "../scaled.ts";

/**
 * Predicts the mean target of the `k` training rows nearest in Euclidean distance. With labels -1
 * and +1 its sign is their majority vote. Of rows at the same distance, the earlier is the nearer.
 *
 * @example
 * ```ts
 * import { dataset, matrix, nearestNeighbours } from "@assay/assay";
 *
 * const model = nearestNeighbours(2).fit(dataset([0, 1, 5], [10, 20, 90]));
 * console.log(model.predict(matrix([2]))[0]); // 15
 * ```
 */
export function nearestNeighbours(k = 1): Learner {
  requireInteger("set up nearest neighbours", "k", k, 1);
  function fit(data: Dataset): Model {
    requireDataset("fit nearest neighbours", data);
    requireRows(data.y.length);
    return modelOf(neighbourSearch(data, k), data, new Float64Array(data.y.length).fill(1));
  }
  function requireRows(rows: number): void {
    if (k > rows) refuse("fit nearest neighbours", "k", `at most the ${rows} training rows`, k);
  }
  function modelOf(average: Average, { x: { columns } }: Dataset, counts: Float64Array): Model {
    return {
      predict(x) {
        requireMatrix("predict", x, columns);
        return new Float64Array(x.rows).map((_, i) => average(x, i, counts));
      },
    };
  }
  return withRefitter(fit, (data) => {
    const kept = new Float64Array(data.y.length).fill(1), average = neighbourSearch(data, k);
    return {
      refit(counts, predictions) {
        requireRows(sum(counts));
        const model = modelOf(average, data, counts.slice());
        predictions.set(model.predict(data.x));
        return model;
      },
      predictHeldOut(heldOut, predictions) {
        requireRows(kept.length - heldOut.length);
        for (const row of heldOut) kept[row] = 0;
        heldOut.forEach((row, i) => predictions[i] = average(data.x, row, kept));
        for (const row of heldOut) kept[row] = 1;
      },
    };
  });
}

/** The mean target of the rows nearest to one of the queries, with row i counted `counts[i]` times. */
type Average = (queries: Matrix, query: number, counts: Float64Array) => number;

/** A node of a k-d tree: a run of the ordered rows, the box around them, and any cut through it. */
interface Box {
  readonly first: number;
  readonly end: number;
  readonly low: number[];
  readonly high: number[];
  readonly cut?: { axis: number; at: number; below: Box; above: Box };
}

/** Cuts each box at the mean of its widest side, and reorders `order` to match. */
function buildTree(x: Matrix, order: Int32Array, first: number, end: number, depth: number): Box {
  const { columns, data } = x, low: number[] = [], high: number[] = [];
  let axis = 0, at = 0, middle = first;
  for (let j = 0; j < columns; j++) {
    let least = Infinity, most = -Infinity, total = 0;
    for (let i = first; i < end; i++) {
      const entry = data[order[i] * columns + j];
      least = Math.min(least, entry), most = Math.max(most, entry), total += entry;
    }
    low[j] = least, high[j] = most;
    if (most - least >= high[axis] - low[axis]) axis = j, at = total / (end - first);
  }
  // In many dimensions few boxes are passed over, so larger ones are cheaper.
  if (end - first <= 8 + 8 * columns || depth === 0) return { first, end, low, high };
  for (let i = first; i < end; i++) {
    const row = order[i];
    if (data[row * columns + axis] < at) order[i] = order[middle], order[middle++] = row;
  }
  if (middle === first || middle === end) return { first, end, low, high };
  const below = buildTree(x, order, first, middle, depth - 1);
  const above = buildTree(x, order, middle, end, depth - 1);
  return { first, end, low, high, cut: { axis, at, below, above } };
}

/** Searches a k-d tree. A box's distance is summed as a row's is, so rounding cannot hide a tie. */
function neighbourSearch({ x, y }: Dataset, k: number): Average {
  const { rows, columns } = x, scale = distanceScale(x), order = Int32Array.from(y.keys());
  const scaled = { rows, columns, data: x.data.map((entry) => scale * entry) };
  const tree = buildTree(scaled, order, 0, rows, 2 * Math.ceil(Math.log2(rows)));
  const ordered = selectRows({ x: scaled, y }, order).x, point = new Float64Array(columns);
  // The nearest rows so far, in a heap with the farthest of them first.
  const distances = new Float64Array(k), nearest = new Int32Array(k), targets = new Float64Array(k);
  const isBefore = (distance: number, row: number, place: number) =>
    distance < distances[place] || distance === distances[place] && row < nearest[place];

  function offer(distance: number, row: number, counts: Float64Array): void {
    for (let copy = 0; copy < counts[row] && isBefore(distance, row, 0); copy++) {
      let place = 0;
      for (let child = 1; child < k; place = child, child = 2 * child + 1) {
        if (child + 1 < k && isBefore(distances[child], nearest[child], child + 1)) child++;
        if (!isBefore(distance, row, child)) break;
        distances[place] = distances[child], nearest[place] = nearest[child];
      }
      distances[place] = distance, nearest[place] = row;
    }
  }

  /** Takes four rows at once, and leaves them as soon as all are too far. */
  function scan({ first, end }: Box, counts: Float64Array): void {
    const { data, columns } = ordered, query = point, last = end - 1;
    for (let i = first; i < end; i += 4) {
      const a = i * columns, b = Math.min(i + 1, last) * columns;
      const c = Math.min(i + 2, last) * columns, d = Math.min(i + 3, last) * columns;
      const limit = distances[0];
      let sumA = 0, sumB = 0, sumC = 0, sumD = 0, near = 1;
      for (let j = 0; near && j < columns;) {
        for (const stop = Math.min(j + 8, columns); j < stop; j++) {
          const entry = query[j], gapA = data[a + j | 0] - entry, gapB = data[b + j | 0] - entry;
          const gapC = data[c + j | 0] - entry, gapD = data[d + j | 0] - entry;
          sumA += gapA * gapA, sumB += gapB * gapB, sumC += gapC * gapC, sumD += gapD * gapD;
        }
        near = +(sumA <= limit) | +(sumB <= limit) | +(sumC <= limit) | +(sumD <= limit);
      }
      if (sumA <= limit) offer(sumA, order[i], counts);
      if (sumB <= limit && i + 1 < end) offer(sumB, order[i + 1], counts);
      if (sumC <= limit && i + 2 < end) offer(sumC, order[i + 2], counts);
      if (sumD <= limit && i + 3 < end) offer(sumD, order[i + 3], counts);
    }
  }

  function visit(box: Box, counts: Float64Array): void {
    const { low, high, cut } = box;
    let distance = 0;
    for (let j = 0; j < columns; j++) {
      const gap = point[j] < low[j]
        ? low[j] - point[j]
        : point[j] > high[j]
        ? point[j] - high[j]
        : 0;
      distance += gap * gap;
    }
    if (distance > distances[0]) return;
    if (!cut) return scan(box, counts);
    const isBelow = point[cut.axis] < cut.at;
    visit(isBelow ? cut.below : cut.above, counts);
    visit(isBelow ? cut.above : cut.below, counts);
  }

  return ({ data }, query, counts) => {
    for (let j = 0; j < columns; j++) point[j] = scale * data[query * columns + j];
    for (let place = 0; place < k; place++) distances[place] = Infinity, nearest[place] = rows;
    visit(tree, counts);
    for (let place = 0; place < k; place++) targets[place] = y[nearest[place]];
    return mean(targets);
  };
}
