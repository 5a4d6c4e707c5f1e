import type { Axis, Chart, Layer } from "../result/chart.ts";
import { extent } from "./round_chart.ts";
import { textWidth } from "./text.ts";
import { labelTicks, linearTicks, logTicks, type Tick } from "./ticks.ts";

/** The stretch of an axis that is shown. Its ends are positions: logarithms, on a log axis. */
export interface Span {
  readonly min: number;
  readonly max: number;
  /** The position of a value, or NaN for a gap. */
  readonly place: (value: number | null) => number;
}

/** The stretch of the plane that a chart shows. */
export interface Frame {
  readonly x: Span;
  readonly y: Span;
}

/** Fits both axes to the data, within the limits that the author gave. */
export function frameOf(chart: Chart): Frame {
  const x = spanOf(chart, "x"), y = spanOf(chart, "y");
  if (!chart.equalAspect) return { x, y };
  // Equal units would squeeze a long, thin cloud into a sliver.
  return { x: widen(x, lengthOf(y) / 1.25), y: widen(y, lengthOf(x) / 2.5) };
}

/** How long a span is, in positions. */
export function lengthOf({ min, max }: Span): number {
  return max - min;
}

/** The positions at which boxes stand, in order, and the least distance between two of them. */
export function boxPlaces(
  layers: readonly Layer[],
  place: Span["place"],
): { values: number[]; gap: number } {
  const all = layers.flatMap(({ mark, x }) => mark === "boxes" || mark === "bars" ? x : []);
  const values = [...new Set(all)].filter((value) => value !== null).sort((a, b) => a - b);
  const gaps = values.slice(1).map((value, i) => place(value) - place(values[i]));
  return { values, gap: gaps.length ? Math.min(...gaps) : 1 };
}

/** The ticks of an axis that is about `pixels` long, with their positions as values. */
export function ticksOf(
  chart: Chart,
  { axis, span, pixels }: { axis: "x" | "y"; span: Span; pixels: number },
): Tick[] {
  const { scale, categories } = chart[axis], isLog = scale === "log";
  // Data that stop a pixel short of a round number still get its tick.
  const slack = 0.00201 * lengthOf(span), ends = [span.min - slack, span.max + slack];
  const placed = (values: readonly number[]): Tick[] =>
    labelTicks(values, isLog || scale === "sqrt")
      .map(({ value, label }, i) => ({ value: span.place(value), label: categories?.[i] ?? label }))
      .filter(({ value }) => value >= ends[0] && value <= ends[1]);
  const isLegible = (ticks: Tick[]): boolean =>
    axis === "y" || ticks.slice(1).every(({ value, label }, i) => {
      const room = (value - ticks[i].value) / lengthOf(span) * pixels;
      return room >= textWidth(label + ticks[i].label, 13) / 2 + 6;
    });

  const given = givenTicks(chart[axis]);
  if (given) {
    // In a narrow drawing, numbers that would collide are thinned out. Words wrap instead.
    const ticks = placed(given).sort((a, b) => a.value - b.value);
    if (categories || isLegible(ticks)) return ticks;
    const alternate = ticks.filter((_, i) => i % 2 === 0);
    if (isLegible(alternate)) return alternate;
    return ticks.reduce<Tick[]>(
      (kept, tick) => isLegible([...kept.slice(-1), tick]) ? [...kept, tick] : kept,
      [],
    );
  }
  const boxes = axis === "x" ? placed(boxPlaces(chart.layers, span.place).values) : [];
  if (boxes.length > 0 && isLegible(boxes)) return boxes;
  const values = ends.map((end) =>
    isLog ? 10 ** Math.min(308, Math.max(-323, end)) : scale === "sqrt" ? end * Math.abs(end) : end
  );
  // Far from zero, a square-root axis is all but linear.
  if (scale === "sqrt" && ends[0] < ends[1] / 2 && ends[1] > ends[0] / 2) {
    // Round numbers from the top down, each kept if it has room.
    const top = Math.max(...values.map(Math.abs)),
      room = lengthOf(span) * (axis === "x" ? 44 : 26) / pixels;
    const rounds = [...linearTicks([0, top], { count: 5 }), ...logTicks([top / 200, top], 12)];
    const kept = [0];
    for (
      const value of [...rounds, ...rounds.map((value) => -value)].sort((a, b) =>
        Math.abs(b) - Math.abs(a)
      )
    ) {
      if (kept.every((other) => Math.abs(span.place(value) - span.place(other)) >= room)) {
        kept.push(value);
      }
    }
    return placed(kept.sort((a, b) => a - b));
  }
  const whole =
    chart.layers.every((layer) =>
      layer.mark === "rule" || layer.mark !== "boundary" && layer[axis].every(isWholeOrGap)
    ) && lengthOf(span) >= 2;
  const spacing = chart.equalAspect ? 42 : axis === "x" ? 54 : 36;
  for (let count = Math.max(6, Math.round(pixels / spacing));; count--) {
    const ticks = placed(
      isLog ? logTicks(values, count) : linearTicks(values, { count, whole }),
    );
    // A count that starts at 1 should say so.
    const counting = [{ value: 1, label: "1" }, ...ticks];
    if (whole && !isLog && span.min === 1 && ticks[0]?.value >= 5 && isLegible(counting)) {
      return counting;
    }
    if (isLegible(ticks)) return ticks;
    if (count <= 3) return [ticks[0], ticks[ticks.length - 1]];
  }
}

function isWholeOrGap(value: number | null): boolean {
  return value === null || Number.isInteger(value);
}

function givenTicks({ ticks, categories }: Axis): readonly number[] | undefined {
  return ticks ?? categories?.map((_, i) => i);
}

function spanOf(chart: Chart, axis: "x" | "y"): Span {
  const { layers } = chart, { scale, min, max, categories } = chart[axis];
  const isLog = scale === "log";
  const place = (value: number | null): number =>
    value === null
      ? NaN
      : isLog
      ? Math.log10(value)
      : scale === "sqrt"
      ? Math.sign(value) * Math.sqrt(Math.abs(value))
      : value;
  const data = extent(layers, axis).map(place);
  const boxes = axis === "x" ? boxPlaces(layers, place) : { values: [], gap: 0 };
  const hasBars = axis === "y" && !isLog &&
    layers.some(({ mark }) => mark === "histogram" || mark === "bars");
  // A Q-Q plot is read against its diagonal, which should run from corner to corner.
  const compared = layers.flatMap(({ mark, x, y }) => mark === "quantiles" ? [...x, ...y] : []);
  const needed = [
    ...data,
    ...compared.map(place).filter(Number.isFinite),
    ...hasBars ? [0] : [],
    ...boxes.values.flatMap((value) =>
      [-0.55, 0.55].map((side) => place(value) + side * boxes.gap)
    ),
    ...categories
      ? givenTicks(chart[axis])!.flatMap((at) => [place(at) - 0.4, place(at) + 0.4])
      : [],
  ];
  let low = min === undefined ? Math.min(...needed) : place(min);
  let high = max === undefined ? Math.max(...needed) : place(max);
  if (!(high > low)) {
    const margin = (!isLog && Math.abs(min ?? max ?? low) / 2) || 0.5;
    if (min === undefined) low = Math.min(low, high) - margin;
    if (max === undefined) high = Math.max(low, high) + margin;
  }
  // Marks need air around them, but a curve or a shaded window should run to the edge.
  const isFlush = axis === "x" &&
    layers.every((layer) =>
      layer.mark === "rule" || layer.mark === "text" || layer.mark === "line" && !layer.markers
    );
  const edges = [
    ...extent(layers.filter(({ mark }) => mark === "boundary"), axis).map(place),
    ...extent(layers.filter(({ mark }) => isFlush && mark === "line"), axis).map(place),
    ...hasBars ? [0] : [],
  ];
  const air = (layers.some((layer) => "text" in layer) ? 0.08 : 0.04) * (high - low);
  return {
    min: min !== undefined || edges.includes(low) ? low : low - air,
    max: max !== undefined || edges.includes(high) ? high : high + air,
    place,
  };
}

function widen(span: Span, least: number): Span {
  const extra = Math.max(0, least - lengthOf(span)) / 2;
  return { ...span, min: span.min - extra, max: span.max + extra };
}
