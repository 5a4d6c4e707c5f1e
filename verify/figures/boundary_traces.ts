import type { BoundaryLayer } from "../result/chart.ts";
import type { Frame } from "./frame.ts";
import { paint } from "./theme.ts";
import { GAP, placed, type Point, type Trace } from "./trace.ts";

/** The tint of each side, and the curve without the stretches that close it off the window. */
export function boundaryTraces(layer: BoundaryLayer, color: string, frame: Frame): Trace[] {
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
