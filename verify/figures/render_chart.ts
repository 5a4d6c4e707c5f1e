import {
  BasicPlatform,
  Chart as ChartJs,
  type ChartItem,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  type ScaleOptions,
} from "chart.js";
import type { Chart, Layer } from "../result/chart.ts";
import type { FigureBlock } from "../result/result.ts";
import { annotations, marginFor } from "./annotations.ts";
import { datasetOf, legendOf } from "./datasets.ts";
import { type Frame, frameOf, lengthOf, ticksOf } from "./frame.ts";
import { SvgCanvas } from "./svg_canvas.ts";
import { escapeXml, textWidth, wrapText } from "./text.ts";
import { darkRules, FONT_FAMILY, paint } from "./theme.ts";
import { layerTraces, type Trace } from "./traces.ts";

ChartJs.register(Filler, LinearScale, LineController, LineElement, PointElement);

interface Size {
  readonly width: number;
  readonly height: number;
}

/** The width of a column of text on a phone of 375 pixels. */
export const PHONE_WIDTH = 343;
const NOTE_LINE = 15, LEAST_TOP = 12;

/**
 * A figure as an SVG file of at most `width` pixels, in a light and a dark theme. Its text has the
 * same size at any width, 11 pixels or more. Equal figures give equal bytes.
 */
export function renderChart({ chart, caption, alt }: FigureBlock, width = 580): string {
  const isNarrow = width < 450;
  // Long names beside the curves would leave a narrow drawing no room, so they join the legend.
  const isCramped = isNarrow &&
    chart.layers.some((layer) => isNamedAtEnd(layer) && textWidth(layer.label!, 13) > 66);
  const layers = chart.layers.map((layer) => isCramped ? { ...layer, labelAtEnd: false } : layer);
  const frame = frameOf(chart), traces = layerTraces(layers, frame);
  const ratio = lengthOf(frame.y) / lengthOf(frame.x);
  const isPlane = layers.some(({ mark }) => mark === "boundary");
  const areaWithin = (room: number): Size => {
    const side = Math.min(room, 360 / ratio);
    if (chart.equalAspect) return { width: side, height: side * ratio };
    return { width: room, height: (isPlane ? 350 : 280) * (isNarrow ? 0.8 : 1) };
  };
  // The axes take what their labels need. Draw them alone to learn how much that is.
  const right = marginFor(traces.flat(), width);
  let area = areaWithin(width - 66 - right), size: Size = { width, height: 600 };
  for (let pass = 0; pass < 2; pass++) {
    const fitted = draw(chart, { frame, size, area, top: LEAST_TOP, right, traces: [] }).area;
    const axes = { width: size.width - fitted.width, height: size.height - fitted.height };
    area = areaWithin(width - axes.width);
    size = {
      width: Math.round(area.width + axes.width),
      height: Math.round(area.height + axes.height),
    };
  }

  const entries = layers
    .flatMap((layer, i) =>
      layer.label && !isNamedAtEnd(layer) ? [{ label: layer.label, traces: traces[i] }] : []
    )
    .filter((entry, i, all) => all.findIndex(({ label }) => label === entry.label) === i);
  const legend = legendOf(entries, size.width),
    top = Math.max(LEAST_TOP, legend.height),
    foot = top - LEAST_TOP + size.height;
  const notes = [...new Set(layers.flatMap(noteOn))]
    .flatMap((note) => wrapText(note, { width: size.width - 10, size: 12, lines: 3 }));
  const { context } = draw(chart, {
    frame,
    size: { ...size, height: foot },
    area,
    top,
    right,
    traces: traces.flat(),
  });
  legend.draw(context as unknown as ChartJs["ctx"]);
  Object.assign(context, {
    font: "12px",
    fillStyle: paint("muted"),
    textAlign: "center",
    textBaseline: "top",
  });
  notes.forEach((note, i) => context.fillText(note, size.width / 2, foot + 2 + i * NOTE_LINE));

  const height = foot + notes.length * NOTE_LINE + 2;
  const box = `width="${size.width}" height="${height}"`;
  const markup = `<rect ${box} fill="${paint("paper")}"/>\n${context.markup}`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${box} viewBox="0 0 ${size.width} ${height}" \
role="img" font-family="${FONT_FAMILY}" fill="none" stroke-linejoin="round">
<title>${escapeXml(caption)}</title>
<desc>${escapeXml(alt)}</desc>
<style>${darkRules(markup)}</style>
${markup}
</svg>
`;
}

interface Drawing {
  readonly frame: Frame;
  readonly size: Size;
  /** The room that the data should get, which decides the ticks. */
  readonly area: Size;
  /** The margins that stay clear of the axes. */
  readonly top: number;
  readonly right: number;
  readonly traces: readonly Trace[];
}

function draw(
  chart: Chart,
  { frame, size, area, top, right, traces }: Drawing,
): { context: SvgCanvas; area: Size } {
  const context = new SvgCanvas(), canvas = { ...size, getContext: () => context };
  Object.defineProperty(context, "canvas", { value: canvas });
  const drawn = new ChartJs(canvas as unknown as ChartItem, {
    type: "line",
    platform: BasicPlatform,
    // chart.js draws the last data set first.
    data: { datasets: traces.filter(({ points }) => points.length).map(datasetOf).reverse() },
    plugins: [annotations(traces, right)],
    options: {
      responsive: false,
      animation: false,
      locale: "en-US",
      // A program that has its own charts may have registered these.
      plugins: { legend: { display: false }, colors: { enabled: false } },
      layout: { autoPadding: false, padding: { top, right, left: 2 } },
      scales: {
        x: scaleOf(chart, { axis: "x", frame, pixels: area.width }),
        y: scaleOf(chart, { axis: "y", frame, pixels: area.height }),
      },
    },
  });
  const { chartArea } = drawn;
  drawn.destroy();
  return { context, area: chartArea };
}

function isNamedAtEnd(layer: Layer): boolean {
  return Boolean(layer.label && "labelAtEnd" in layer && layer.labelAtEnd);
}

/** What a figure says of its own marks, so that no caption has to. */
function noteOn(layer: Layer): string[] {
  if (layer.mark === "boxes") {
    return ["Boxes show the median and quartiles; whiskers reach the 5% and 95% quantiles."];
  }
  if ("counts" in layer) return ["The area of a mark shows how many points lie there."];
  if (!("isEstimated" in layer)) return [];
  return [`${layer.mark === "line" ? "Bands" : "Bars"} reach two standard errors each way.`];
}

/** A log axis is a linear one over logarithms, with our own ticks. */
function scaleOf(
  chart: Chart,
  { axis, frame, pixels }: { axis: "x" | "y"; frame: Frame; pixels: number },
): ScaleOptions<"linear"> & { type: "linear" } {
  const span = frame[axis], ticks = ticksOf(chart, { axis, span, pixels });
  const { scale, categories } = chart[axis];
  const label = chart[axis].label + (scale === "sqrt" ? " (square-root scale)" : "");
  const room = axis === "x" ? pixels / ticks.length - 3 : 110;
  const wrapped = (size: number): string[][] =>
    ticks.map(({ label }) =>
      categories ? wrapText(label, { width: room, size, lines: 4 }) : [label]
    );
  const isCut = (size: number): boolean => wrapped(size).flat().some((line) => line.endsWith("…"));
  const size = isCut(13) ? 11 : 13;
  // Words too long for their columns even in small type are written aslant.
  const isSlanted = axis === "x" && isCut(size);
  const labels = isSlanted
    ? ticks.map(({ label }) => wrapText(label, { width: 150, size, lines: 1 }))
    : wrapped(size);
  const isShaded = chart.layers.some((layer) => layer.mark === "boundary" && layer.shade);
  const hasGrid = !isShaded && !(axis === "x" && categories);
  return {
    type: "linear",
    min: span.min,
    max: span.max,
    afterBuildTicks: (scale) => scale.ticks = ticks.map(({ value }) => ({ value })),
    ticks: {
      callback: (_, i) => labels[i].length > 1 ? labels[i] : labels[i][0],
      autoSkip: false,
      minRotation: isSlanted ? 45 : 0,
      maxRotation: isSlanted ? 45 : 0,
      color: paint("ink"),
      font: { size },
      padding: 4,
    },
    grid: {
      color: paint("grid"),
      drawOnChartArea: hasGrid,
      tickColor: paint("muted"),
      tickLength: 4,
    },
    border: { color: paint("muted") },
    title: {
      display: true,
      text: wrapText(label, { width: pixels + 30, size: 14, lines: 3 }),
      color: paint("ink"),
      font: { size: 14 },
    },
  };
}
