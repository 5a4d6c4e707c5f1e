import {
  BasicPlatform,
  Chart as ChartJs,
  type ChartItem,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  type ScaleOptions,
  SubTitle,
} from "chart.js";
import type { FigureBlock } from "../result/result.ts";
import type { Chart, Layer } from "../result/chart.ts";
import { annotations, marginFor } from "./annotations.ts";
import { datasetOf, legendSamples, SAMPLE_WIDTH } from "./datasets.ts";
import { escapeXml } from "./escape_xml.ts";
import { type Frame, frameOf, lengthOf, ticksOf } from "./frame.ts";
import { layerTraces } from "./layer_traces.ts";
import { SvgCanvas } from "./svg_canvas.ts";
import { wrapText } from "./text_width.ts";
import { darkRules, FONT_FAMILY, paint } from "./theme.ts";

ChartJs.register(Filler, Legend, LinearScale, LineController, LineElement, PointElement, SubTitle);

interface Size {
  readonly width: number;
  readonly height: number;
}

const WIDTH = 580;

/** A figure as an SVG file, in a light and a dark theme. Equal figures give equal bytes. */
export function renderChart({ chart, caption, alt }: FigureBlock): string {
  const frame = frameOf(chart);
  const ratio = lengthOf(frame.y) / lengthOf(frame.x);
  const isPlane = chart.layers.some(({ mark }) => mark === "boundary");
  const side = Math.min(500, 360 / ratio);
  const area = chart.equalAspect
    ? { width: side, height: side * ratio }
    : { width: 500, height: isPlane ? 350 : 280 };
  // The legend and the labels take what they need: grow the page until the data have their area.
  let size: Size = { width: WIDTH, height: 500 };
  for (let pass = 0; pass < (chart.equalAspect ? 2 : 1); pass++) {
    const fitted = draw(chart, { frame, size, area }).area;
    size = {
      width: chart.equalAspect ? Math.round(size.width + area.width - fitted.width) : WIDTH,
      height: Math.round(size.height + area.height - fitted.height),
    };
  }
  const { width, height } = size;
  const paper = `<rect width="${width}" height="${height}" fill="${paint("paper")}"/>`;
  const markup = `${paper}\n${draw(chart, { frame, size, area }).markup}`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" \
viewBox="0 0 ${width} ${height}" role="img" font-family="${FONT_FAMILY}" fill="none" \
stroke-linejoin="round">
<title>${escapeXml(caption)}</title>
<desc>${escapeXml(alt)}</desc>
<style>${darkRules(markup)}</style>
${markup}
</svg>
`;
}

function draw(
  chart: Chart,
  { frame, size, area }: { frame: Frame; size: Size; area: Size },
): { markup: string; area: Size } {
  const context = new SvgCanvas(), canvas = { ...size, getContext: () => context };
  Object.defineProperty(context, "canvas", { value: canvas });
  const traces = layerTraces(chart.layers, frame);
  const entries = chart.layers
    .flatMap((layer, i) =>
      layer.label && !("labelAtEnd" in layer && layer.labelAtEnd)
        ? [{ label: layer.label, traces: traces[i] }]
        : []
    )
    .filter((entry, i, all) => all.findIndex(({ label }) => label === entry.label) === i);
  const items = entries.map(({ label }) => ({
    text: wrapText(label, { width: size.width - 70, size: 13, lines: 1 })[0],
    fontColor: paint("ink"),
    fillStyle: "transparent",
    lineWidth: 0,
  }));
  const notes = [...new Set(chart.layers.flatMap(noteOn))];
  const drawn = new ChartJs(canvas as unknown as ChartItem, {
    type: "line",
    platform: BasicPlatform,
    // chart.js draws the last data set first.
    data: {
      datasets: traces.flat().filter(({ points }) => points.length).map(datasetOf).reverse(),
    },
    plugins: [legendSamples(entries.map(({ traces }) => traces)), annotations(traces.flat())],
    options: {
      responsive: false,
      animation: false,
      locale: "en-US",
      layout: {
        autoPadding: false,
        padding: {
          top: items.length ? 0 : 10,
          right: marginFor(traces.flat(), size.width),
          left: 2,
        },
      },
      scales: {
        x: scaleOf(chart, { axis: "x", frame, pixels: area.width }),
        y: scaleOf(chart, { axis: "y", frame, pixels: area.height }),
      },
      plugins: {
        legend: {
          display: items.length > 0,
          maxHeight: 300,
          labels: {
            generateLabels: () => items,
            boxWidth: SAMPLE_WIDTH,
            font: { size: 13 },
            padding: 13,
          },
        },
        subtitle: {
          display: notes.length > 0,
          text: notes.flatMap((note) =>
            wrapText(note, { width: size.width - 10, size: 12, lines: 3 })
          ),
          position: "bottom",
          color: paint("muted"),
          font: { size: 12 },
          padding: 3,
        },
      },
    },
  });
  const result = { markup: context.markup, area: drawn.chartArea };
  drawn.destroy();
  return result;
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
  const room = axis === "x" ? pixels / ticks.length - 4 : 150;
  const labels = ticks.map(({ label }) =>
    categories ? wrapText(label, { width: room, size: 13, lines: 3 }) : label
  );
  const isShaded = chart.layers.some((layer) => layer.mark === "boundary" && layer.shade);
  const hasGrid = !isShaded && !(axis === "x" && categories);
  return {
    type: "linear",
    min: span.min,
    max: span.max,
    afterBuildTicks: (scale) => scale.ticks = ticks.map(({ value }) => ({ value })),
    ticks: {
      callback: (_, i) => labels[i],
      autoSkip: false,
      maxRotation: 0,
      color: paint("ink"),
      font: { size: 13 },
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
      text: wrapText(label, { width: pixels + 30, size: 14, lines: 2 }),
      color: paint("ink"),
      font: { size: 14 },
    },
  };
}
