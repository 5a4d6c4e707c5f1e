import { refuse, requireFinite, requireInteger, requirePositive } from "../../lib/arguments.ts";
import type { Axis, Chart, Layer } from "../result/chart.ts";
import { mapCoordinates } from "./coordinates.ts";

const ACTION = "draw a chart";

/** Throws a RangeError that names the first thing that could not be drawn. */
export function validateChart({ x, y, layers, equalAspect }: Chart): void {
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
