import { refuse, requireInteger } from "../../arguments.ts";
import { type Dataset, requireDataset } from "../../datasets/dataset.ts";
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
        const predictions = new Float64Array(x.rows);
        for (let i = 0; i < x.rows; i++) predictions[i] = average(x, i, counts);
        return predictions;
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

/** A node of a k-d tree: a run of the ordered rows, and any cut through it. */
interface Cell {
  readonly first: number;
  readonly end: number;
  /** Whether its rows are copies of one point. They then stand in their first order. */
  readonly isPoint: boolean;
  readonly cut?: { axis: number; at: number; below: Cell; above: Cell };
}

/** Cuts each cell at the mean of its widest side, as a sample shows it, and reorders `order`. */
function buildTree(x: Matrix, order: Int32Array, first: number, end: number, depth: number): Cell {
  const { columns, data } = x, leaf = { first, end, isPoint: false, cut: undefined };
  // In many dimensions few cells are passed over, so larger ones are cheaper.
  if (end - first <= 8 + columns * columns / 2 || depth === 0) return leaf;
  let axis = 0, at = 0, widest = 0, middle = first;
  for (const stride of [Math.ceil((end - first) / 32), 1]) {
    for (let j = 0; j < columns; j++) {
      let least = Infinity, most = -Infinity, total = 0, count = 0;
      for (let i = first; i < end; i += stride, count++) {
        const entry = data[order[i] * columns + j];
        least = Math.min(least, entry), most = Math.max(most, entry), total += entry;
      }
      if (most - least > widest) axis = j, at = total / count, widest = most - least;
    }
    if (widest > 0) break;
  }
  if (widest === 0) {
    order.subarray(first, end).sort();
    return { ...leaf, isPoint: true };
  }
  for (let i = first; i < end; i++) {
    const row = order[i];
    order[i] = order[middle], order[middle] = row;
    middle += +(data[row * columns + axis] < at);
  }
  if (middle === first || middle === end) return leaf;
  const below = buildTree(x, order, first, middle, depth - 1);
  const above = buildTree(x, order, middle, end, depth - 1);
  return { first, end, isPoint: false, cut: { axis, at, below, above } };
}

/** Searches a k-d tree, and finds just what sorting all the rows would. */
function neighbourSearch({ x, y }: Dataset, k: number): Average {
  const { rows, columns } = x, scale = distanceScale(x), order = new Int32Array(rows);
  for (let i = 0; i < rows; i++) order[i] = i;
  const tree = buildTree(x, order, 0, rows, 2 * Math.ceil(Math.log2(rows)));
  // Features go four at a time, padded with zeros, and the rows of a cell lie side by side.
  const width = 4 * Math.ceil(columns / 4), packed = new Float64Array(width * rows);
  for (let i = 0; i < rows; i++) {
    for (let j = 0, from = order[i] * columns; j < columns; j++) {
      packed[4 * ((j >> 2) * rows + i) + (j & 3)] = scale * x.data[from + j];
    }
  }
  const point = new Float64Array(width), gaps = new Float64Array(width);
  const running = new Int32Array(rows), sums = new Float64Array(rows);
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

  function scan({ first, end, isPoint }: Cell, counts: Float64Array): void {
    let count = isPoint ? 1 : end - first;
    for (let i = 0; i < count; i++) running[i] = first + i, sums[i] = 0;
    for (let j = 0; j < width && count > 0; j += 4) {
      count = addFourGaps(packed, j * rows, point, j, running, sums, count, distances[0]);
    }
    if (isPoint && count > 0) {
      for (let i = first; i < end && isBefore(sums[0], order[i], 0); i++) {
        offer(sums[0], order[i], counts);
      }
      return;
    }
    for (let i = 0; i < count; i++) {
      if (sums[i] <= distances[0]) offer(sums[i], order[running[i]], counts);
    }
  }

  /** No row of the cell is nearer than `least`, the sum of the squared `gaps` along the axes. */
  function visit(cell: Cell, least: number, counts: Float64Array): void {
    if (!cell.cut) return scan(cell, counts);
    const { axis, at, below, above } = cell.cut,
      gap = point[axis] - scale * at,
      former = gaps[axis];
    visit(gap < 0 ? below : above, least, counts);
    const beyond = least - former * former + gap * gap;
    // The slack keeps rounding from hiding a tie.
    if (beyond > (1 + 1e-9) * distances[0]) return;
    gaps[axis] = gap;
    visit(gap < 0 ? above : below, beyond, counts);
    gaps[axis] = former;
  }

  return ({ data }, query, counts) => {
    for (let j = 0; j < columns; j++) point[j] = scale * data[query * columns + j];
    for (let place = 0; place < k; place++) distances[place] = Infinity, nearest[place] = rows;
    visit(tree, 0, counts);
    for (let place = 0; place < k; place++) targets[place] = y[nearest[place]];
    return mean(targets);
  };
}

/** Adds features j to j + 3 to the running rows' sums, and keeps the rows still within `limit`. */
function addFourGaps(
  packed: Float64Array,
  start: number,
  point: Float64Array,
  j: number,
  running: Int32Array,
  sums: Float64Array,
  count: number,
  limit: number,
): number {
  const z0 = point[j], z1 = point[j + 1], z2 = point[j + 2], z3 = point[j + 3];
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const place = running[i], at = start + (place << 2) | 0;
    const a = packed[at] - z0,
      b = packed[at | 1] - z1,
      c = packed[at | 2] - z2,
      d = packed[at | 3] - z3;
    const total = sums[kept] = sums[i] + a * a + b * b + c * c + d * d;
    running[kept] = place;
    kept = kept + +(total <= limit) | 0;
  }
  return kept;
}
