// The builders behind `plot.line(…)` and its kin. Each keeps only what its picture needs.
import { refuse, requireAllFinite, requireInteger } from "../../lib/arguments.ts";
import { linspace } from "../../lib/statistics/sequences.ts";
import { quantiles as sampleQuantiles } from "../../lib/statistics/summaries.ts";
import { round } from "../result/round.ts";
import type { Layer, LayerStyle, Limits, LineStyle, PointsStyle } from "./chart.ts";

export { boundary, type BoundaryOptions } from "./boundary.ts";

/** One number for each x, or the function that gives it. */
export type Heights = ArrayLike<number> | ((x: number) => number);

/** What {@linkcode line} takes. */
export interface LineOptions extends LineStyle {
  /** The horizontal coordinates, in drawing order. */
  readonly x: ArrayLike<number>;
  /** The vertical coordinates. */
  readonly y: Heights;
  /** A shaded band around the line. */
  readonly band?: Limits<Heights>;
}

/** What {@linkcode points} takes. */
export interface PointsOptions extends PointsStyle {
  /** The horizontal coordinates. */
  readonly x: ArrayLike<number>;
  /** The vertical coordinates. */
  readonly y: Heights;
  /** The ends of a vertical bar through each point. */
  readonly errorBars?: Limits<Heights>;
}

/** What {@linkcode histogram} takes. */
export interface HistogramOptions extends LayerStyle {
  /** The raw draws. */
  readonly sample: ArrayLike<number>;
  /** How many equal bins span the sample, or their edges. Rice's rule, up to 60, by default. */
  readonly bins?: number | ArrayLike<number>;
}

/** What {@linkcode boxes} takes. */
export interface BoxesOptions extends LayerStyle {
  /** Where each box stands on the horizontal axis. */
  readonly at: ArrayLike<number>;
  /** The raw draws behind each box. */
  readonly samples: readonly ArrayLike<number>[];
}

/** What {@linkcode quantiles} takes. */
export interface QuantilesOptions extends LayerStyle {
  /** The sample along the horizontal axis. */
  readonly x: ArrayLike<number>;
  /** The sample along the vertical axis, of any size. */
  readonly y: ArrayLike<number>;
}

/** What {@linkcode rule} takes: `x` for a vertical line, or `y` for a horizontal one. */
export type RuleOptions =
  & LayerStyle
  & ({ readonly x: number; readonly y?: never } | { readonly y: number; readonly x?: never });

/**
 * A curve, with an optional band.
 *
 * @example
 * ```ts
 * import { plot, range } from "@assay/assay";
 *
 * const layer = plot.line({ label: "Chebyshev", x: range(1, 100), y: (n) => 1.78 / n });
 * console.log(layer.y.length); // 100
 * ```
 */
export function line({ x, y, band, ...style }: LineOptions): Layer {
  const extras = band && { band: limitsAt(x, band) };
  return { mark: "line", ...style, x: Array.from(x), y: heightsAt(x, y), ...extras };
}

/** A scatter plot, with optional error bars. */
export function points({ x, y, errorBars, ...style }: PointsOptions): Layer {
  const extras = errorBars && { errorBars: limitsAt(x, errorBars) };
  return { mark: "points", ...style, x: Array.from(x), y: heightsAt(x, y), ...extras };
}

/** A histogram scaled as a density, so that a theoretical density can lie on top of it. */
export function histogram({ sample, bins, ...style }: HistogramOptions): Layer {
  requireSample("plot a histogram", "sample", sample);
  const edges = typeof bins === "object" ? Array.from(bins) : equalBins(sample, bins);
  if (edges.length < 2 || edges.some((edge, i) => i > 0 && !(edge > edges[i - 1]))) {
    refuse("plot a histogram", "bins", "two or more rising edges", edges);
  }
  // Discrete draws fall on the edges, where last-bit noise must not choose their bin.
  const slack = 1e-9 * (edges[1] - edges[0]), counts = edges.slice(1).fill(0);
  for (let i = 0; i < sample.length; i++) {
    if (sample[i] < edges[0] - slack || sample[i] > edges[counts.length] + slack) continue;
    let bin = 0;
    while (bin < counts.length - 1 && sample[i] >= edges[bin + 1] - slack) bin++;
    counts[bin]++;
  }
  const y = counts.map((count, bin) => count / sample.length / (edges[bin + 1] - edges[bin]));
  return { mark: "histogram", ...style, x: edges, y };
}

/**
 * Box plots: median, quartiles, and whiskers to the 5% and 95% quantiles, so that no outlier can
 * flatten the picture. The figure says so itself. Boxes of several layers stand side by side.
 */
export function boxes({ at, samples, ...style }: BoxesOptions): Layer {
  if (samples.length !== at.length) {
    refuse("plot boxes", "samples.length", `${at.length}, as many as "at"`, samples.length);
  }
  const summaries = samples.map((sample, i) => {
    requireSample("plot boxes", `samples[${i}]`, sample);
    return sampleQuantiles(sample, [0.05, 0.25, 0.5, 0.75, 0.95]);
  });
  const level = (index: number): number[] => summaries.map((summary) => summary[index]);
  return {
    mark: "boxes",
    ...style,
    x: Array.from(at),
    y: level(2),
    quartiles: { low: level(1), high: level(3) },
    whiskers: { low: level(0), high: level(4) },
  };
}

/** A Q-Q plot at up to 100 evenly spaced levels, with the diagonal on which equal laws lie. */
export function quantiles({ x, y, ...style }: QuantilesOptions): Layer {
  requireSample("plot quantiles", "x", x);
  requireSample("plot quantiles", "y", y);
  const length = Math.min(x.length, y.length, 100);
  const levels = Array.from({ length }, (_, i) => (i + 0.5) / length);
  return {
    mark: "quantiles",
    ...style,
    x: sampleQuantiles(x, levels),
    y: sampleQuantiles(y, levels),
  };
}

/** A dashed reference line across the whole chart. */
export function rule({ x, y, ...style }: RuleOptions): Layer {
  return { mark: "rule", ...style, x: x === undefined ? [] : [x], y: y === undefined ? [] : [y] };
}

function heightsAt(x: ArrayLike<number>, y: Heights): number[] {
  return typeof y === "function" ? Array.from(x, (value) => y(value)) : Array.from(y);
}

function limitsAt(x: ArrayLike<number>, { low, high }: Limits<Heights>): Limits {
  return { low: heightsAt(x, low), high: heightsAt(x, high) };
}

function requireSample(action: string, name: string, sample: ArrayLike<number>): void {
  requireInteger(action, `${name}.length`, sample.length, 1);
  requireAllFinite(action, name, sample);
}

function equalBins(sample: ArrayLike<number>, bins?: number): number[] {
  bins ??= Math.min(60, Math.ceil(round(2 * Math.cbrt(sample.length))));
  requireInteger("plot a histogram", "bins", bins, 1);
  const [least, most] = sampleQuantiles(sample, [0, 1]);
  const margin = round(most - least) === 0 ? 0.5 : 0;
  return linspace(least - margin, most + margin, { count: bins + 1 });
}
