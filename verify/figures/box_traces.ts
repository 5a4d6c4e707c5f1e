import type { BoxesLayer, Color, Coordinates, Layer } from "../result/chart.ts";
import { boxPlaces, type Frame, lengthOf } from "./frame.ts";
import { paint } from "./theme.ts";
import { floored, placed, type Point, strokes, type Trace } from "./trace.ts";

/** The left (-1) or right (1) ends of bars or boxes, moved aside for others at the same places. */
export function sideBySide(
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
export function boxTraces(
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
