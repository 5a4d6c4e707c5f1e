import { sum } from "../../lib/statistics/summaries.ts";
import { boundaryTraces } from "./boundary_traces.ts";
import { boxTraces, sideBySide } from "./box_traces.ts";
import type { Color, Coordinates, Layer, PointsLayer, Shape } from "../result/chart.ts";
import type { Frame } from "./frame.ts";
import { paint } from "./theme.ts";
import { floored, GAP, isPlaced, placed, type Point, strokes, type Trace } from "./trace.ts";

const RADII = { small: 1.7, normal: 3.2, large: 4.6, ring: 7 };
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
      return [{ points, stroke: guide, words }];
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
