import type { Coordinates, Layer, Limits } from "../result/chart.ts";

/** Replaces one list of coordinates, given its axis and its name within the layer. */
export type Change = (values: Coordinates, axis: "x" | "y", name: string) => Coordinates;

/** A copy of the layer with every list of coordinates changed. */
export function mapCoordinates(layer: Layer, change: Change): Layer {
  const limits = ({ low, high }: Limits, name: string): Limits => ({
    low: change(low, "y", `${name}.low`),
    high: change(high, "y", `${name}.high`),
  });
  const copy = { ...layer, x: change(layer.x, "x", "x"), y: change(layer.y, "y", "y") };
  if (copy.mark === "line" && copy.band) copy.band = limits(copy.band, "band");
  if (copy.mark === "points" && copy.errorBars) {
    copy.errorBars = limits(copy.errorBars, "errorBars");
  }
  if (copy.mark === "boxes") {
    copy.quartiles = limits(copy.quartiles, "quartiles");
    copy.whiskers = limits(copy.whiskers, "whiskers");
  }
  if (copy.mark === "boundary") {
    copy.outlines = copy.outlines.map(({ x, y }) => ({
      x: change(x, "x", "outlines"),
      y: change(y, "y", "outlines"),
    }));
  }
  return copy;
}

/** The least and greatest coordinate that an axis must show; infinite if there is none. */
export function extent(layers: readonly Layer[], axis: "x" | "y"): [number, number] {
  let least = Infinity, most = -Infinity;
  for (const layer of layers) {
    mapCoordinates(layer, (values, along, name) => {
      if (along !== axis || name === "outlines") return values;
      for (const value of values) {
        if (value === null) continue;
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
      return values;
    });
  }
  return [least, most];
}
