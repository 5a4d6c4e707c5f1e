// @ts-types="@types/d3-contour"
import { contours as contourTracer } from "d3-contour";
import { refuse, requireAllFinite, requireInteger } from "../../lib/arguments.ts";
import { type Matrix, zeros } from "../../lib/linalg/matrix.ts";
import type { Layer, LayerStyle, Shading } from "../result/chart.ts";
import { numberOf, type Quantity } from "./round_chart.ts";

/** What {@linkcode boundary} takes. */
export interface BoundaryOptions extends LayerStyle {
  /** The classifier's score at each row of a two-column matrix. Its sign is the class. */
  readonly score: (points: Matrix) => ArrayLike<number>;
  /** The left and right edges of the window. */
  readonly x: readonly [Quantity, Quantity];
  /** Its bottom and top edges. */
  readonly y: readonly [Quantity, Quantity];
  /** How many grid cells lie along each side; 100 by default. */
  readonly cells?: number;
  /** Whether the curve is dashed. */
  readonly dashed?: boolean;
  /** Tints the two sides. With `true`, the positive one has colour 0 and the negative colour 1. */
  readonly shade?: boolean | Shading;
}

/** What {@linkcode contours} takes. */
export interface ContoursOptions extends LayerStyle, Pick<BoundaryOptions, "x" | "y" | "cells"> {
  /** The height of the surface at a point. */
  readonly height: (x: number, y: number) => number;
  /** The heights at which to draw a curve. */
  readonly levels: readonly number[];
}

const ACTION = "plot a boundary";

/** A decision boundary: the curve on which `score` is zero. */
export function boundary(options: BoundaryOptions): Layer {
  const { score, x: across, y: up, cells = 100, shade, ...style } = options;
  const x = across.map(numberOf), y = up.map(numberOf);
  requireInteger(ACTION, "cells", cells, 2);
  for (const [name, [low, high]] of Object.entries({ x, y })) {
    if (!(low < high)) refuse(ACTION, name, "[min, max] with min below max", [low, high]);
  }
  // With a spare cell on every side, each outline closes out of sight.
  const side = cells + 2;
  const place = ([low, high]: readonly number[], position: number): number =>
    low + (position - 1) * (high - low) / cells;
  const grid = zeros(side * side, 2);
  for (let i = 0; i < grid.rows; i++) {
    grid.data[2 * i] = place(x, i % side + 0.5);
    grid.data[2 * i + 1] = place(y, Math.floor(i / side) + 0.5);
  }
  const region = contourTracer().size([side, side]).contour(settle(score(grid), grid.rows), 0);
  const outlines = region.coordinates.flat().map(corners).map((ring) => ({
    x: ring.map(([column]) => place(x, column)),
    y: ring.map(([, row]) => place(y, row)),
  }));
  const tint = shade && { shade: shade === true ? { positive: 0, negative: 1 } : shade };
  return { mark: "boundary", ...style, x, y, outlines, ...tint };
}

/** A surface such as a density, as one layer a level. The higher it is, the darker. */
export function contours({ height, levels, color = 0, ...window }: ContoursOptions): Layer[] {
  let heights: number[] | undefined;
  return levels.map((level) => {
    const score = ({ rows, data }: Matrix): number[] => {
      heights ??= Array.from({ length: rows }, (_, i) => height(data[2 * i], data[2 * i + 1]));
      return heights.map((value) => value - level);
    };
    return { ...boundary({ ...window, color, score, shade: { positive: color } }), thin: true };
  });
}

/** Zeroes the scores that are only noise, whose sign would otherwise bend the outline. */
function settle(scores: ArrayLike<number>, expected: number): number[] {
  if (scores.length !== expected) {
    refuse(ACTION, "score(points).length", `${expected}, one for each row`, scores.length);
  }
  requireAllFinite(ACTION, "score(points)", scores);
  const typical = Float64Array.from(scores, Math.abs).sort()[expected >> 1];
  return Array.from(scores, (value) => Math.abs(value) < 1e-10 * typical ? 0 : value);
}

/** Drops repeated points, and those in the middle of a straight stretch. */
function corners(ring: number[][]): number[][] {
  const kept = [ring[0]];
  for (let i = 1; i < ring.length - 1; i++) {
    const [fromX, fromY] = kept[kept.length - 1], [x, y] = ring[i], [toX, toY] = ring[i + 1];
    if (Math.abs((x - fromX) * (toY - y) - (y - fromY) * (toX - x)) > 1e-6) kept.push(ring[i]);
  }
  return kept;
}
