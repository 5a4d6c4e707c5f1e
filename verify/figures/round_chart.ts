import { refuse } from "../../lib/arguments.ts";
import { round } from "../result/round.ts";
import type { Axis, Chart } from "../result/chart.ts";
import { extent, mapCoordinates } from "./coordinates.ts";
import { validateChart } from "./validate_chart.ts";

/**
 * Checks a chart and rounds its data to what a picture can show, so that noise in the last bits
 * changes neither the snapshot nor the SVG. Values that a log axis cannot hold become gaps.
 */
export function roundChart(chart: Chart): Chart {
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
  return { x: roundAxis(chart.x), y: roundAxis(chart.y), ...aspect, layers };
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

function rounder(chart: Chart, axis: "x" | "y"): (value: number) => number | null {
  const [least, most] = extent(chart.layers, axis);
  const { scale, min = least, max = most } = chart[axis];
  if (scale === "log") return (value) => value > 0 ? round(value, { digits: 4, floor: 0 }) : null;
  const size = Math.max(Math.abs(min), Math.abs(max));
  const span = round(max - min > 1e-7 * size ? max - min : size, { digits: 3 }) || 1;
  // The exponent is read from the digits, since Math.log10 may differ between platforms.
  const exponent = Number(span.toExponential().split("e")[1]) - 3;
  const step = Number(`1e${exponent}`);
  return (value) => {
    const steps = Math.round(round(value / step, { digits: 10 }));
    return Number.isSafeInteger(steps) ? Number(`${steps}e${exponent}`) : round(value);
  };
}

function roundAxis(axis: Axis): Axis {
  const settle = (value: number): number => round(value, axis.scale === "log" ? { floor: 0 } : {});
  return {
    ...axis,
    ...axis.min !== undefined && { min: settle(axis.min) },
    ...axis.max !== undefined && { max: settle(axis.max) },
    ...axis.ticks && { ticks: axis.ticks.map(settle) },
  };
}
