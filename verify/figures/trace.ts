// Every mark is made of three things that chart.js draws: lines, filled shapes and markers.
import type { Coordinates, Dash, Shape, Side } from "../result/chart.ts";
import { type Frame, lengthOf } from "./frame.ts";

/** A position in the frame. A coordinate of NaN lifts the pen. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Points, and one way to draw them. */
export interface Trace {
  readonly points: readonly Point[];
  readonly fill?: string;
  readonly stroke?: { color: string; width: number; dash?: Dash; steps?: boolean };
  readonly marker?: {
    color: string;
    shape: Shape;
    radius: number;
    hollow?: boolean;
    radii?: number[];
  };
  /** Words beside the last point. Those in the margin are moved apart where they would collide. */
  readonly words?: { text: string; color: string; side: Side | "margin" | "ahead" | "inside" };
  /** The colour of an arrow's head on the last point. */
  readonly head?: string;
  /** Leaves it out of the layer's sample in the legend. */
  readonly incidental?: boolean;
}

/** Lifts the pen. */
export const GAP: Point = { x: NaN, y: NaN };

/** The positions of data in the frame. */
export function placed(x: Coordinates, y: Coordinates, frame: Frame): Point[] {
  return x.map((value, i) => ({ x: frame.x.place(value), y: frame.y.place(y[i]) }));
}

/** Whether a point is not a gap. */
export function isPlaced({ x, y }: Point): boolean {
  return !Number.isNaN(x + y);
}

/** A lower end that a log axis cannot hold runs off the bottom of the chart. */
export function floored(points: readonly Point[], { y: span }: Frame): Point[] {
  return points.map(({ x, y }) => ({ x, y: Number.isNaN(y) ? span.min - lengthOf(span) : y }));
}

/** Separate strokes: the i-th passes through the i-th point of each list. */
export function strokes(...stops: readonly Point[][]): Point[] {
  return stops[0].flatMap((_, i) => [...stops.map((points) => points[i]), GAP]);
}
