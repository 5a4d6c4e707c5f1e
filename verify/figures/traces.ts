// Every mark is made of three things that chart.js draws: lines, filled shapes and markers.
import { sum } from "../../lib/statistics/summaries.ts";
import type {
  BoundaryLayer,
  BoxesLayer,
  Color,
  Coordinates,
  Dash,
  Layer,
  PointsLayer,
  Shape,
  Side,
} from "../result/chart.ts";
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
const GAP: Point = { x: NaN, y: NaN };
const RADII = { small: 1.7, normal: 3.2, large: 4.6, ring: 7 };
const RULES: readonly Dash[] = ["dashed", "dotted", "dash-dot", "long"];
const MARKERS: readonly Shape[] = ["circle", "square", "triangle", "diamond", "cross", "plus"];

/** The traces of each layer, from back to front. */
export function layerTraces(layers: readonly Layer[], frame: Frame): Trace[][] {
  const taken = new Set(layers.map(({ color }) => color));
  let next = 0;
  const defaultColor = ({ mark }: Layer): Color => {
    if (mark === "rule") return "muted";
    if (mark === "boundary" || mark === "arrow" || mark === "text") return "ink";
    while (taken.has(next)) next++;
    return next++;
  };
  return layers.map((layer) => trace(layer, layer.color ?? defaultColor(layer), frame, layers));
}

function trace(layer: Layer, hue: Color, frame: Frame, layers: readonly Layer[]): Trace[] {
  const color = paint(hue), along = (y: Coordinates): Point[] => placed(layer.x, y, frame);
  const guide = { color, width: 1.2, dash: "dashed" } as const;
  switch (layer.mark) {
    case "line": {
      const { band, dashed, steps, markers } = layer, points = along(layer.y);
      const { dash = dashed ? "dashed" : "solid", width = "normal", label, labelAtEnd } = layer;
      const shape = typeof markers === "string"
        ? markers
        : markerFor(typeof hue === "number" ? hue : 0);
      const pen = width === "wide"
        ? { color: paint(hue, 0.35), width: 7 }
        : { color, width: width === "thin" ? 1 : 2 };
      const words = labelAtEnd && label
        ? { text: label, color, side: "margin" } as const
        : undefined;
      const outline = band
        ? [...floored(along(band.low), frame), ...along(band.high).reverse()]
        : [];
      return [
        ...band ? [{ points: outline.filter(isPlaced), fill: paint(hue, 0.18) }] : [],
        { points, stroke: { ...pen, dash, steps }, words },
        ...markers || points.length === 1
          ? [{ points, marker: { color, shape, radius: 3.2 } }]
          : [],
      ];
    }
    case "points": {
      const { errorBars, shape = "circle", size = "normal", hollow } = layer;
      const tint = paint(hue, opacityOf(layer, layers));
      const isCrowded = layers.some((peer) => peer.mark === "points" && peer.size === "small");
      const radius = size === "ring" && isCrowded ? 4.2 : RADII[size];
      // One scale for all layers, on which the largest mark is at most 13 pixels in radius.
      const most = layers.flatMap((peer) => peer.mark === "points" && peer.counts || []).reduce(
        (a, b) => Math.max(a, b),
        1,
      );
      const unit = Math.min(radius, 13 / Math.sqrt(most));
      const radii = layer.counts?.map((count) =>
        Math.max(12, Math.round(10 * unit * Math.sqrt(count))) / 10
      );
      const bars = errorBars
        ? strokes(floored(along(errorBars.low), frame), along(errorBars.high))
        : [];
      return [
        { points: bars, stroke: { color, width: 1.2 }, incidental: true },
        { points: along(layer.y), marker: { color: tint, shape, radius, radii, hollow } },
      ];
    }
    case "bars": {
      const corner = sideBySide(layer, frame, layers), base = layer.y.map(() => 0);
      const points = strokes(
        corner(base, -1),
        corner(layer.y, -1),
        corner(layer.y, 1),
        corner(base, 1),
      );
      const isFirst = layers.find(({ mark }) => mark === "bars") === layer;
      return [
        { points, fill: paint(hue, isFirst ? 0.6 : 0.2) },
        { points, stroke: { color, width: 1 }, incidental: true },
      ];
    }
    case "arrow": {
      const words = layer.text ? { text: layer.text, color, side: "ahead" } as const : undefined;
      return [{ points: along(layer.y), stroke: { color, width: 1.8 }, head: color, words }];
    }
    case "text":
      return [{
        points: along(layer.y),
        words: { text: layer.text, color, side: layer.side ?? "above" },
      }];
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
      // Later samples are outlines, so that they do not hide an earlier one that they match.
      const order = layers.filter(({ mark }) => mark === "quantiles").indexOf(layer);
      const points = order === 0 ? [frame.x.min, frame.x.max].map((x) => ({ x, y: x })) : [];
      const look = { shape: markerFor(order), radius: order === 0 ? 2.4 : 3.4, hollow: order > 0 };
      return [
        { points, stroke: { ...guide, color: paint("muted") }, incidental: true },
        { points: along(layer.y), marker: { color, ...look } },
      ];
    }
    case "rule": {
      const [level, across] = layer.x.length ? ["x", "y"] as const : ["y", "x"] as const;
      const at = { ...GAP, [level]: frame[level].place(layer[level][0]) };
      const points = [frame[across].min, frame[across].max].map((end) => ({
        ...at,
        [across]: end,
      }));
      const side = level === "y" ? "margin" : "inside";
      const words = layer.labelAtEnd && layer.label
        ? { text: layer.label, color, side } as const
        : undefined;
      // Rules that the legend must tell apart take the patterns in turn.
      const named = layers.filter((peer) =>
        peer.mark === "rule" && peer.label && !peer.labelAtEnd && peer.color === layer.color
      );
      const turn = [...new Set(named.map(({ label }) => label))].indexOf(layer.label);
      return [{
        points,
        stroke: { ...guide, dash: RULES[Math.max(0, turn) % RULES.length] },
        words,
      }];
    }
    case "boxes":
      return boxTraces(layer, hue, frame, layers);
    case "boundary":
      return boundaryTraces(layer, color, frame);
  }
}

/** Series differ in shape as well as colour, which survives printing in grey. */
function markerFor(series: number): Shape {
  return MARKERS[series % MARKERS.length];
}

/** A crowd of points fades, so that what is drawn over it stands out. */
function opacityOf({ size, hollow }: PointsLayer, layers: readonly Layer[]): number {
  // Counted over all layers of that size, or the rarer class would look the stronger.
  const crowd = sum(
    layers.map((peer) => peer.mark === "points" && peer.size === size ? peer.x.length : 0),
  );
  if (size === "large" || size === "ring" || crowd <= 300) return 1;
  return crowd > 2500 ? (hollow ? 0.25 : 0.35) : hollow ? 0.6 : 0.85;
}

/** The left (-1) or right (1) ends of bars or boxes, moved aside for others at the same places. */
function sideBySide(
  layer: Layer,
  frame: Frame,
  layers: readonly Layer[],
): (values: Coordinates, side: number) => Point[] {
  const peers = layers.filter(({ mark, x }) =>
    mark === layer.mark && x.some((at) => layer.x.includes(at))
  );
  const { gap } = boxPlaces(layers, frame.x.place);
  const slot = Math.min(0.76 * gap / peers.length, lengthOf(frame.x) / 10);
  const shift = slot * (peers.indexOf(layer) - (peers.length - 1) / 2);
  return (values, side) =>
    floored(placed(layer.x, values, frame), frame)
      .map(({ x, y }) => ({ x: x + shift + side * 0.42 * slot, y }));
}

/** Boxes, whiskers and medians. */
function boxTraces(
  layer: BoxesLayer,
  hue: Color,
  frame: Frame,
  layers: readonly Layer[],
): Trace[] {
  const level = sideBySide(layer, frame, layers);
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

/** The tint of each side, and the curve without the stretches that close it off the window. */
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
  const traces: Trace[] = [{
    points: curve,
    stroke: { color, width: layer.thin ? 0.8 : 1.8, dash: layer.dashed ? "dashed" : "solid" },
  }];
  if (!layer.shade) return traces;
  // One shape holds every ring, so that holes stay holes. The window, wound the other way,
  // cancels the positive region and leaves the negative one.
  const positive = rings.flatMap((ring) => [low, ...ring.map(clamp), low]);
  const negative = [...positive, low, { x: high.x, y: low.y }, high, { x: low.x, y: high.y }];
  return [
    { points: positive, fill: paint(layer.shade.positive, 0.12), incidental: true },
    ...layer.shade.negative === undefined
      ? []
      : [{ points: negative, fill: paint(layer.shade.negative, 0.12), incidental: true }],
    ...traces,
  ];
}

/** The positions of data in the frame. */
function placed(x: Coordinates, y: Coordinates, frame: Frame): Point[] {
  return x.map((value, i) => ({ x: frame.x.place(value), y: frame.y.place(y[i]) }));
}

/** Whether a point is not a gap. */
export function isPlaced({ x, y }: Point): boolean {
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
