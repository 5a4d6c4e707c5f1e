import { refuse, requireAllFinite, requireInteger } from "../arguments.ts";
import type { Dataset } from "../datasets/dataset.ts";
import { type Matrix, zeros } from "../linalg/matrix.ts";
import { linearScores } from "../linalg/products.ts";
import type { Random } from "../random/random.ts";

/**
 * Rows drawn uniformly from the corners of the cube {-1, +1}^dimension.
 *
 * @example
 * ```ts
 * import { drawCorners, labelBySide, Random } from "@assay/assay";
 *
 * const corners = drawCorners(new Random(1), { rows: 100, dimension: 3 });
 * const majority = labelBySide(corners, [1, 1, 1]);
 * console.log(majority.y.length); // 100
 * ```
 */
export function drawCorners(
  rng: Random,
  { rows, dimension }: { rows: number; dimension: number },
): Matrix {
  requireInteger("draw corners", "rows", rows, 1);
  requireInteger("draw corners", "dimension", dimension, 1);
  const corners = zeros(rows, dimension), { data } = corners;
  for (let start = 0; start < data.length; start += 32) {
    const end = Math.min(start + 32, data.length);
    for (let k = start, bits = rng.bits(); k < end; k++, bits <<= 1) data[k] = (bits >> 31) | 1;
  }
  return corners;
}

/** Labels a row +1 if its product with `normal` is positive, and -1 if not. */
export function labelBySide(x: Matrix, normal: ArrayLike<number>): Dataset {
  if (normal.length !== x.columns) {
    refuse("label rows", "normal.length", `${x.columns}, one for each column`, normal.length);
  }
  requireAllFinite("label rows", "normal", normal);
  const y = linearScores("label rows", x, Float64Array.from(normal), 0);
  for (let i = 0; i < y.length; i++) y[i] = 2 * Number(y[i] > 0) - 1;
  return { x, y };
}
