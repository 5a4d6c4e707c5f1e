// Every mark is made of three things that chart.js draws: lines, filled shapes and markers.
import { sum } from "../../lib/statistics/summaries.ts";
import type {
  BoundaryLayer,
  BoxesLayer,
  Color,
  Coordinates,
  Layer,
  PointsLayer,
  Shape,
} from "./chart.ts";
import { boxPlaces, type Frame, lengthOf } from "./frame.ts";
import { paint } from "./theme.ts";

/** A position in the frame. A coordinate of NaN lifts the pen. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Points, and one way to draw them. */
export interface Trace {
  readonly points: readonly Point[];
  readonly fill?: string;
  readonly stroke?: { color: string; width: number; dashed?: boolean; steps?: boolean };
  readonly marker?: { color: string; shape: Shape; radius: number; hollow?: boolean };
  /** Leaves it out of the layer's sample in the legend. */
  readonly incidental?: boolean;
}

const GAP: Point = { x: NaN, y: NaN };
const RADII = { small: 1.7, normal: 3.2, large: 4.6 };
const LINE_MARKERS: readonly Shape[] = ["circle", "square", "triangle", "diamond"];

/** The traces of each layer, from back to front. */
export function tracesOf(layers: readonly Layer[], frame: Frame): Trace[][] {
  const taken = new Set(layers.map(({ color }) => color));
  let next = 0;
  const defaultColor = ({ mark }: Layer): Color => {
    if (mark === "rule" || mark === "boundary") return mark === "rule" ? "muted" : "ink";
    while (taken.has(next)) next++;
    return next++;
  };
  return layers.map((layer) => trace(layer, layer.color ?? defaultColor(layer), frame, layers));
}

function trace(layer: Layer, hue: Color, frame: Frame, layers: readonly Layer[]): Trace[] {
  const color = paint(hue), along = (y: Coordinates): Point[] => placed(layer.x, y, frame);
  const guide = { color, width: 1.2, dashed: true };
  switch (layer.mark) {
    case "line": {
      const { band, dashed, steps, markers } = layer, points = along(layer.y);
      const shape = LINE_MARKERS[typeof hue === "number" ? hue % LINE_MARKERS.length : 0];
      const outline = band
        ? [...floored(along(band.low), frame), ...along(band.high).reverse()]
        : [];
      return [
        ...band ? [{ points: outline.filter(isPlaced), fill: paint(hue, 0.18) }] : [],
        { points, stroke: { color, width: 2, dashed, steps } },
        ...markers || points.length === 1
          ? [{ points, marker: { color, shape, radius: 3.2 } }]
          : [],
      ];
    }
    case "points": {
      const { errorBars, shape = "circle", size = "normal", hollow } = layer;
      const tint = paint(hue, opacityOf(layer, layers));
      const bars = errorBars
        ? strokes(floored(along(errorBars.low), frame), along(errorBars.high))
        : [];
      return [
        { points: bars, stroke: { color, width: 1.2 }, incidental: true },
        { points: along(layer.y), marker: { color: tint, shape, radius: RADII[size], hollow } },
      ];
    }
    case "histogram": {
      const lefts = floored(placed(layer.x.slice(0, -1), layer.y, frame), frame);
      const rights = floored(placed(layer.x.slice(1), layer.y, frame), frame);
      const tops = lefts.flatMap((left, i) => [left, rights[i]]).filter(isPlaced);
      const y = Math.max(frame.y.min, frame.y.place(0));
      const points = [{ ...tops[0], y }, ...tops, { ...tops[tops.length - 1], y }];
      return [{ points, fill: paint(hue, 0.3) }, {
        points,
        stroke: { color, width: 1 },
        incidental: true,
      }];
    }
    case "quantiles": {
      const points = [frame.x.min, frame.x.max].map((x) => ({ x, y: x }));
      return [
        { points, stroke: { ...guide, color: paint("muted") }, incidental: true },
        { points: along(layer.y), marker: { color, shape: "circle", radius: 2.4 } },
      ];
    }
    case "rule": {
      const [level, across] = layer.x.length ? ["x", "y"] as const : ["y", "x"] as const;
      const at = { ...GAP, [level]: frame[level].place(layer[level][0]) };
      const points = [frame[across].min, frame[across].max].map((end) => ({
        ...at,
        [across]: end,
      }));
      return [{ points, stroke: guide }];
    }
    case "boxes":
      return boxTraces(layer, hue, frame, layers);
    case "boundary":
      return boundaryTraces(layer, color, frame);
  }
}

/** A crowd of points fades, so that what is drawn over it stands out. */
function opacityOf({ size, hollow }: PointsLayer, layers: readonly Layer[]): number {
  // Counted over all layers of that size, or the rarer class would look the stronger.
  const crowd = sum(
    layers.map((peer) => peer.mark === "points" && peer.size === size ? peer.x.length : 0),
  );
  if (size === "large" || crowd <= 300) return 1;
  return crowd > 2500 ? (hollow ? 0.25 : 0.35) : hollow ? 0.6 : 0.85;
}

function boxTraces(layer: BoxesLayer, hue: Color, frame: Frame, layers: readonly Layer[]): Trace[] {
  const peers = layers.filter(({ mark, x }) =>
    mark === "boxes" && x.some((at) => layer.x.includes(at))
  );
  const { gap } = boxPlaces(layers, frame.x.place);
  const slot = Math.min(0.76 * gap / peers.length, lengthOf(frame.x) / 10);
  const shift = slot * (peers.indexOf(layer) - (peers.length - 1) / 2);
  const level = (values: Coordinates, side: number): Point[] =>
    floored(placed(layer.x, values, frame), frame)
      .map(({ x, y }) => ({ x: x + shift + side * 0.42 * slot, y }));
  const { quartiles: { low, high }, whiskers, y: medians } = layer;
  const boxes = strokes(
    level(low, -1),
    level(high, -1),
    level(high, 1),
    level(low, 1),
    level(low, -1),
  );
  const lines = [
    ...boxes,
    ...strokes(level(low, 0), level(whiskers.low, 0)),
    ...strokes(level(high, 0), level(whiskers.high, 0)),
    ...strokes(level(whiskers.low, -0.5), level(whiskers.low, 0.5)),
    ...strokes(level(whiskers.high, -0.5), level(whiskers.high, 0.5)),
  ];
  const color = paint(hue);
  return [
    { points: boxes, fill: paint(hue, 0.25) },
    { points: lines, stroke: { color, width: 1.2 }, incidental: true },
    { points: strokes(level(medians, -1), level(medians, 1)), stroke: { color, width: 2.4 } },
  ];
}

function boundaryTraces(layer: BoundaryLayer, color: string, frame: Frame): Trace[] {
  const [low, high] = placed(layer.x, layer.y, frame);
  const clamp = ({ x, y }: Point): Point => ({
    x: Math.min(Math.max(x, low.x), high.x),
    y: Math.min(Math.max(y, low.y), high.y),
  });
  const rings = layer.outlines.map(({ x, y }) => placed([...x, x[0]], [...y, y[0]], frame));
  const isOffOneSide = (a: Point, b: Point): boolean =>
    (["x", "y"] as const).some((axis) =>
      Math.max(a[axis], b[axis]) <= low[axis] || Math.min(a[axis], b[axis]) >= high[axis]
    );
  const curve = rings.flatMap((ring) =>
    ring.flatMap((point, i) => i === 0 || isOffOneSide(ring[i - 1], point) ? [GAP, point] : [point])
  );
  const traces: Trace[] = [{ points: curve, stroke: { color, width: 1.8, dashed: layer.dashed } }];
  if (!layer.shade) return traces;
  // One shape holds every ring, so that holes stay holes. The window, wound the other way,
  // cancels the positive region and leaves the negative one.
  const positive = rings.flatMap((ring) => [low, ...ring.map(clamp), low]);
  const negative = [...positive, low, { x: high.x, y: low.y }, high, { x: low.x, y: high.y }];
  return [
    { points: positive, fill: paint(layer.shade.positive, 0.12), incidental: true },
    { points: negative, fill: paint(layer.shade.negative, 0.12), incidental: true },
    ...traces,
  ];
}

function placed(x: Coordinates, y: Coordinates, frame: Frame): Point[] {
  return x.map((value, i) => ({ x: frame.x.place(value), y: frame.y.place(y[i]) }));
}

function isPlaced({ x, y }: Point): boolean {
  return !Number.isNaN(x + y);
}

/** A lower end that a log axis cannot hold runs off the bottom of the chart. */
function floored(points: readonly Point[], { y: span }: Frame): Point[] {
  return points.map(({ x, y }) => ({ x, y: Number.isNaN(y) ? span.min - lengthOf(span) : y }));
}

/** Separate strokes: the i-th passes through the i-th point of each list. */
function strokes(...stops: readonly Point[][]): Point[] {
  return stops[0].flatMap((_, i) => [...stops.map((points) => points[i]), GAP]);
}
