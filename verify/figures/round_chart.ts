// What a chart must hold to be stored, and how finely its data are kept.
import { refuse, requireFinite, requireInteger, requirePositive } from "../../lib/arguments.ts";
import type { Estimate } from "../../lib/statistics/summaries.ts";
import type { Axis, Chart, Coordinates, Layer, Limits } from "../result/chart.ts";
import { round } from "../result/round.ts";

/** A number, or a simulated one with its standard error. */
export type Quantity = number | Estimate;

const ACTION = "draw a chart";

/**
 * Checks a chart and rounds its data to what a picture can show, so that noise in the last bits
 * changes neither the snapshot nor the SVG. Values that a log axis cannot hold become gaps.
 */
export function roundChart(given: Chart<Quantity>): Chart {
  const chart = { ...given, x: plainAxis(given.x), y: plainAxis(given.y) };
  validateChart(chart);
  const rounders = { x: rounder(chart, "x"), y: rounder(chart, "y") };
  const layers = chart.layers.map((layer) =>
    mapCoordinates(
      layer,
      (values, axis) => values.map((value) => value === null ? null : rounders[axis](value)),
    )
  );
  for (const axis of ["x", "y"] as const) {
    if (extent(layers, axis)[0] === Infinity) {
      refuse("draw a chart", axis, "an axis with a value to show (above 0, if log)", "empty");
    }
  }
  const aspect = chart.equalAspect && { equalAspect: true };
  return {
    x: roundAxis(chart.x, rounders.x),
    y: roundAxis(chart.y, rounders.y),
    ...aspect,
    layers,
  };
}

/** One short line that says what a chart holds. */
export function summariseChart({ x, y, layers }: Chart): string {
  const axis = ({ label, scale }: Axis): string => scale === "log" ? `${label} (log)` : label;
  const marks = layers.map(({ mark, label, y }) => {
    const count = mark === "rule" || mark === "boundary" ? "" : ` (${y.length})`;
    return `${mark}${label === undefined ? "" : ` "${label}"`}${count}`;
  });
  return `${axis(y)} against ${axis(x)}: ${marks.join(", ")}`;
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

/** The number that a quantity stands for. */
export function numberOf(quantity: Quantity): number {
  return (quantity as Estimate)?.estimate ?? quantity;
}

/** Whether numbers from `least` to `most` differ by more than the noise in their last bits. */
export function areDistinct(least: number, most: number): boolean {
  const areCounts = Number.isSafeInteger(least) && Number.isSafeInteger(most);
  return most - least > (areCounts ? 0 : 1e-12 * Math.max(Math.abs(least), Math.abs(most)));
}

/** Keeps four digits of the stretch that an axis shows, however far from zero that lies. */
function rounder(chart: Chart, axis: "x" | "y"): (value: number) => number | null {
  const [least, most] = extent(chart.layers, axis);
  const { scale, min = least, max = most } = chart[axis];
  const size = Math.max(Math.abs(min), Math.abs(max)), isSpread = areDistinct(min, max);
  const span = round(isSpread ? max - min : size, { digits: 3 }) || 1;
  // The exponent is read from the digits, since Math.log10 may differ between platforms.
  // A square-root axis stretches what is near zero, so it needs twice the digits.
  const exponent = Number(span.toExponential().split("e")[1]) - (scale === "sqrt" ? 6 : 3);
  const step = Number(`1e${exponent}`), isNarrow = isSpread && max < 1.1 * min;
  return (value) => {
    if (scale === "log" && value <= 0) return null;
    if (scale === "log" && !(isNarrow && value >= min / 2)) return round(value, { digits: 4 });
    const exact = value / step;
    const steps = Math.round(Math.abs(exact) < 1e7 ? round(exact, { digits: 10 }) : exact);
    if (Number.isSafeInteger(steps)) return Number(`${steps}e${exponent}`);
    return Math.abs(value) > 2 * size ? round(value) : value;
  };
}

function plainAxis(axis: Axis<Quantity>): Axis {
  return {
    ...axis as Axis,
    ...axis?.min !== undefined && { min: numberOf(axis.min) },
    ...axis?.max !== undefined && { max: numberOf(axis.max) },
    ...axis?.ticks && { ticks: Array.from(axis.ticks, numberOf) },
  };
}

/** Six digits are enough for the ends and the ticks of an axis, unless it is short for its place. */
function roundAxis(axis: Axis, finely: (value: number) => number | null): Axis {
  const settle = (value: number): number =>
    finely(round(value)) === finely(value) ? round(value) : finely(value)!;
  return {
    ...axis,
    ...axis.min !== undefined && { min: settle(axis.min) },
    ...axis.max !== undefined && { max: settle(axis.max) },
    ...axis.ticks && { ticks: axis.ticks.map(settle) },
  };
}

/** Replaces one list of coordinates, given its axis and its name within the layer. */
type Change = (values: Coordinates, axis: "x" | "y", name: string) => Coordinates;

/** A copy of the layer with every list of coordinates changed. */
function mapCoordinates(layer: Layer, change: Change): Layer {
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

/** Throws a RangeError that names the first thing that could not be drawn. */
function validateChart({ x, y, layers, equalAspect }: Chart): void {
  validateAxis(x, "x");
  validateAxis(y, "y");
  if (equalAspect && (x.scale ?? "linear") !== (y.scale ?? "linear")) {
    refuse(ACTION, "equalAspect", "used with two axes of the same scale", equalAspect);
  }
  requireInteger(ACTION, "layers.length", layers.length, 1);
  layers.forEach((layer, i) => validateLayer(layer, `layers[${i}]`));
}

function validateAxis(axis: Axis, name: string): void {
  if (!axis?.label?.trim()) refuse(ACTION, `${name}.label`, "what the axis measures", axis?.label);
  const { scale, min, max, ticks, categories } = axis;
  const requirePlace = scale === "log" ? requirePositive : requireFinite;
  if (min !== undefined) requirePlace(ACTION, `${name}.min`, min);
  if (max !== undefined) requirePlace(ACTION, `${name}.max`, max);
  if (min !== undefined && max !== undefined && min >= max) {
    refuse(ACTION, `${name}.max`, `above the min, ${min}`, max);
  }
  ticks?.forEach((tick, i) => requirePlace(ACTION, `${name}.ticks[${i}]`, tick));
  if (categories && ticks && categories.length !== ticks.length) {
    refuse(ACTION, `${name}.categories.length`, `${ticks.length}, one a tick`, categories.length);
  }
  if (categories && !ticks && scale === "log") {
    refuse(ACTION, `${name}.ticks`, "given for categories on a log axis", ticks);
  }
}

function validateLayer(layer: Layer, name: string): void {
  if (!layer?.mark) {
    refuse(
      ACTION,
      name,
      "a layer from `plot`; spread a list of them with ...",
      Array.isArray(layer) ? "a list" : layer,
    );
  }
  if (typeof layer.color === "number") requireInteger(ACTION, `${name}.color`, layer.color, 0);
  // A class or a set of errors may be empty in one run, and not in the next.
  const fewest = layer.mark === "points" ? 0 : 1;
  if (layer.mark !== "rule") requireInteger(ACTION, `${name}.x.length`, layer.x.length, fewest);
  else if (layer.x.length + layer.y.length !== 1) {
    refuse(ACTION, name, "a rule at either x or y", `at ${layer.x.length ? "both" : "neither"}`);
  }
  const expected = layer.x.length - (layer.mark === "histogram" ? 1 : 0);
  const isPaired = layer.mark !== "rule" && layer.mark !== "boundary";
  mapCoordinates(layer, (values, axis, field) => {
    if (isPaired && axis === "y" && values.length !== expected) {
      refuse(ACTION, `${name}.${field}.length`, `${expected}, to match x`, values.length);
    }
    const bad = values.findIndex((value) => value !== null && !Number.isFinite(value));
    if (bad >= 0) refuse(ACTION, `${name}.${field}[${bad}]`, "a finite number", values[bad]);
    return values;
  });
}
