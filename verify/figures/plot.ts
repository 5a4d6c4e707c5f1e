// The builders behind `plot.line(…)` and its kin. Each keeps only what its picture needs.
import { refuse, requireAllFinite, requireInteger } from "../../lib/arguments.ts";
import type { Matrix } from "../../lib/linalg/matrix.ts";
import { linspace } from "../../lib/statistics/sequences.ts";
import { type Estimate, quantiles as sampleQuantiles } from "../../lib/statistics/summaries.ts";
import { round } from "../result/round.ts";
import type { Layer, LayerStyle, Limits, LineStyle, PointsStyle, Side } from "../result/chart.ts";
import { areDistinct, numberOf, type Quantity } from "./round_chart.ts";

export { boundary, type BoundaryOptions, contours, type ContoursOptions } from "./boundary.ts";

export type { Quantity };

/** One number for each x, or the function that gives it. */
export type Heights = ArrayLike<Quantity> | ((x: number) => Quantity);

/** What {@linkcode line} takes. */
export interface LineOptions extends LineStyle {
  /** The horizontal coordinates, in drawing order. */
  readonly x: ArrayLike<Quantity>;
  /** The vertical coordinates. Estimates get a band of two standard errors each way. */
  readonly y: Heights;
  /** A shaded band around the line, or `false` for none. */
  readonly band?: Limits<Heights> | false;
}

/** What {@linkcode points} takes. */
export interface PointsOptions extends PointsStyle {
  /** The horizontal coordinates. */
  readonly x: ArrayLike<Quantity>;
  /** The vertical coordinates. Estimates get bars of two standard errors each way. */
  readonly y: Heights;
  /** The ends of a vertical bar through each point, or `false` for none. */
  readonly errorBars?: Limits<Heights> | false;
  /** Draws points that coincide as one mark, whose area shows how many they are. */
  readonly merge?: boolean;
}

/** What {@linkcode classes} takes. A data set has the first two. */
export interface ClassesOptions extends Pick<PointsStyle, "size"> {
  /** The points, one a row. The first two columns are drawn. */
  readonly x: Matrix;
  /** The class of each: positive, or not. */
  readonly y: ArrayLike<number>;
  /** The legend's names for the positive and the negative class; "y = +1" and "y = −1" by default. */
  readonly labels?: readonly [positive: string, negative: string];
}

/** What {@linkcode rings} takes. */
export interface RingsOptions extends LayerStyle {
  /** The points, one a row. The first two columns are drawn. */
  readonly x: Matrix;
  /** Whether the point in a row gets a ring. All do by default. */
  readonly where?: (row: number) => boolean;
}

/** What {@linkcode bars} takes. */
export interface BarsOptions extends LayerStyle {
  /** Where each bar stands. */
  readonly x: ArrayLike<Quantity>;
  /** How high it rises. */
  readonly y: Heights;
}

/** What {@linkcode arrow} takes. */
export interface ArrowOptions extends LayerStyle {
  /** The x and y of its tail. */
  readonly from: readonly Quantity[];
  /** The x and y of its head. */
  readonly to: readonly Quantity[];
  /** Words beyond its head. */
  readonly text?: string;
}

/** What {@linkcode text} takes. */
export interface TextOptions extends Pick<LayerStyle, "color"> {
  /** The horizontal coordinate of the point. */
  readonly x: Quantity;
  /** Its vertical coordinate. */
  readonly y: Quantity;
  /** The words, as plain text. */
  readonly text: string;
  /** Where they stand from the point. Above it by default. */
  readonly side?: Side;
}

/** What {@linkcode histogram} takes. */
export interface HistogramOptions extends LayerStyle {
  /** The raw draws. */
  readonly sample: ArrayLike<Quantity>;
  /** How many equal bins span the sample, or their edges. Rice's rule, up to 60, by default. */
  readonly bins?: number | ArrayLike<Quantity>;
}

/** What {@linkcode boxes} takes. */
export interface BoxesOptions extends LayerStyle {
  /** Where each box stands on the horizontal axis. */
  readonly at: ArrayLike<Quantity>;
  /** The raw draws behind each box. */
  readonly samples: readonly ArrayLike<Quantity>[];
}

/** What {@linkcode quantiles} takes. */
export interface QuantilesOptions extends LayerStyle {
  /** The sample along the horizontal axis. */
  readonly x: ArrayLike<Quantity>;
  /** The sample along the vertical axis, of any size. */
  readonly y: ArrayLike<Quantity>;
}

/** What {@linkcode rule} takes: `x` for a vertical line, or `y` for a horizontal one. */
export type RuleOptions =
  & LayerStyle
  & { readonly labelAtEnd?: boolean }
  & ({ readonly x: Quantity; readonly y?: never } | { readonly y: Quantity; readonly x?: never });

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
  const { limits, ...path } = pathOf(x, y, band);
  return { mark: "line", ...style, ...path, ...limits && { band: limits } };
}

/** A scatter plot, with optional error bars. */
export function points({ x, y, errorBars, merge, ...style }: PointsOptions): Layer {
  const { limits, ...path } = pathOf(x, y, errorBars);
  if (!merge) return { mark: "points", ...style, ...path, ...limits && { errorBars: limits } };
  if (limits) refuse("plot points", "merge", "left out when there are error bars", merge);
  if (path.y.length !== x.length) refuse("plot points", "y.length", `${x.length}`, path.y.length);
  // Points coincide when they differ by a millionth of their spread.
  const [across, up] = [path.x, path.y].map((values) => {
    const least = values.reduce((a, b) => Math.min(a, b), Infinity);
    const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
    requireAllFinite("plot points", values === path.x ? "x" : "y", values);
    return values.map((value) =>
      areDistinct(least, most)
        ? Math.round(round((value - least) / (most - least) * 1e6, { digits: 9 }))
        : 0
    );
  });
  const places = across.map((at, i) => `${at} ${up[i]}`);
  const tally = new Map<string, { row: number; count: number }>();
  places.forEach((at, row) => tally.set(at, { row, count: (tally.get(at)?.count ?? 0) + 1 }));
  const marks = [...tally.values()];
  return {
    mark: "points",
    ...style,
    x: marks.map(({ row }) => path.x[row]),
    y: marks.map(({ row }) => path.y[row]),
    counts: marks.map(({ count }) => count),
  };
}

/**
 * Two classes in the plane, as two layers: solid blue discs and open vermilion triangles, which
 * match the tints of a shaded {@linkcode boundary} and differ in grey.
 *
 * @example
 * ```ts
 * import { plot } from "@assay/assay";
 *
 * const data = { x: { rows: 2, columns: 2, data: Float64Array.of(0, 1, 1, 0) }, y: [1, -1] };
 * const layers = [...plot.classes(data), plot.rings({ x: data.x, where: (row) => row === 0 })];
 * console.log(layers.length); // 3
 * ```
 */
export function classes({ x, y, labels = ["y = +1", "y = −1"], size }: ClassesOptions): Layer[] {
  if (y.length !== x.rows) refuse("plot classes", "y.length", `${x.rows}, one a row`, y.length);
  requireAllFinite("plot classes", "y", y);
  size ??= x.rows > 400 ? "small" : "normal";
  const negative = { color: 1, shape: "triangle", hollow: true } as const;
  return [
    points({ label: labels[0], color: 0, size, ...rowsOf(x, (row) => y[row] > 0) }),
    points({ label: labels[1], ...negative, size, ...rowsOf(x, (row) => y[row] <= 0) }),
  ];
}

/** Rings around some points, such as the errors or the support vectors. There may be none. */
export function rings({ x, where = () => true, ...style }: RingsOptions): Layer {
  return points({ color: "ink", ...style, size: "ring", hollow: true, ...rowsOf(x, where) });
}

/** Bars that rise from zero, such as the chances of a count. Several layers stand side by side. */
export function bars({ x, y, ...style }: BarsOptions): Layer {
  return { mark: "bars", ...style, ...pathOf(x, y, false) };
}

/** An arrow, such as a weight vector, with optional words beyond its head. */
export function arrow({ from, to, ...style }: ArrowOptions): Layer {
  return { mark: "arrow", ...style, ...pathOf([from[0], to[0]], [from[1], to[1]], false) };
}

/** Words beside a point. */
export function text({ x, y, ...style }: TextOptions): Layer {
  return { mark: "text", ...style, ...pathOf([x], [y], false) };
}

/** A histogram scaled as a density, so that a theoretical density can lie on top of it. */
export function histogram({ sample: draws, bins, ...style }: HistogramOptions): Layer {
  const sample = sampleOf("plot a histogram", "sample", draws);
  const edges = typeof bins === "object" ? Array.from(bins, numberOf) : equalBins(sample, bins);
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
  const summaries = samples.map((sample, i) =>
    sampleQuantiles(sampleOf("plot boxes", `samples[${i}]`, sample), [0.05, 0.25, 0.5, 0.75, 0.95])
  );
  const level = (index: number): number[] => summaries.map((summary) => summary[index]);
  return {
    mark: "boxes",
    ...style,
    x: Array.from(at, numberOf),
    y: level(2),
    quartiles: { low: level(1), high: level(3) },
    whiskers: { low: level(0), high: level(4) },
  };
}

/** A Q-Q plot at up to 100 evenly spaced levels, with the diagonal on which equal laws lie. */
export function quantiles({ x, y, ...style }: QuantilesOptions): Layer {
  const across = sampleOf("plot quantiles", "x", x), up = sampleOf("plot quantiles", "y", y);
  const length = Math.min(x.length, y.length, 100);
  const levels = Array.from({ length }, (_, i) => (i + 0.5) / length);
  return {
    mark: "quantiles",
    ...style,
    x: sampleQuantiles(across, levels),
    y: sampleQuantiles(up, levels),
  };
}

/** A dashed reference line across the whole chart. */
export function rule({ x, y, ...style }: RuleOptions): Layer {
  const place = (at?: Quantity): number[] => at === undefined ? [] : [numberOf(at)];
  return { mark: "rule", ...style, x: place(x), y: place(y) };
}

/** Plain coordinates, with the limits that were given or else those that estimates imply. */
function pathOf(
  across: ArrayLike<Quantity>,
  up: Heights,
  given: Limits<Heights> | false | undefined,
): { x: number[]; y: number[]; limits?: Limits; isEstimated?: true } {
  const x = Array.from(across, numberOf);
  const at = (heights: Heights): Quantity[] =>
    typeof heights === "function" ? x.map((value) => heights(value)) : Array.from(heights);
  const heights = at(up), y = heights.map(numberOf);
  if (given) {
    return {
      x,
      y,
      limits: { low: at(given.low).map(numberOf), high: at(given.high).map(numberOf) },
    };
  }
  const errors = heights.map((height) => (height as Estimate)?.standardError ?? 0);
  if (given === false || !errors.some(Boolean)) return { x, y };
  const end = (side: number): number[] => y.map((value, i) => value + side * 2 * errors[i]);
  return { x, y, limits: { low: end(-1), high: end(1) }, isEstimated: true };
}

function rowsOf(matrix: Matrix, where: (row: number) => boolean): { x: number[]; y: number[] } {
  const { rows, columns, data } = matrix;
  requireInteger("plot points in a plane", "x.columns", columns, 2);
  const starts = Array.from({ length: rows }, (_, row) => row).filter((row) => where(row))
    .map((row) => row * columns);
  return { x: starts.map((start) => data[start]), y: starts.map((start) => data[start + 1]) };
}

function sampleOf(action: string, name: string, draws: ArrayLike<Quantity>): ArrayLike<number> {
  requireInteger(action, `${name}.length`, draws.length, 1);
  const sample = draws instanceof Float64Array ? draws : Array.from(draws, numberOf);
  requireAllFinite(action, name, sample);
  return sample;
}

function equalBins(sample: ArrayLike<number>, bins?: number): number[] {
  bins ??= Math.min(60, Math.ceil(round(2 * Math.cbrt(sample.length))));
  requireInteger("plot a histogram", "bins", bins, 1);
  const [least, most] = sampleQuantiles(sample, [0, 1]);
  const margin = areDistinct(least, most) ? 0 : Math.max(0.5, 1e-6 * Math.abs(most));
  return linspace(least - margin, most + margin, { count: bins + 1 });
}
