// Traces as chart.js takes them, and the legend that shows a sample of each layer's.
import type { Chart, ChartDataset, PointStyle } from "chart.js";
import { drawPoint } from "chart.js/helpers";
import type { Dash, Shape } from "../result/chart.ts";
import { textWidth, wrapText } from "./text.ts";
import { paint } from "./theme.ts";
import type { Trace } from "./traces.ts";

const SAMPLE_WIDTH = 24, INDENT = SAMPLE_WIDTH + 6, SPACING = 14, SIZE = 13, LINE = 15;

/** The name in chart.js of each shape, and the enlargement that makes it look as big as a circle. */
const SHAPES: Record<Shape, [PointStyle, number]> = {
  circle: ["circle", 1],
  square: ["rect", 1.25],
  triangle: ["triangle", 1.25],
  diamond: ["rectRot", 1.25],
  cross: ["crossRot", 1.3],
  plus: ["cross", 1.3],
};

const DASHES: Record<Dash, number[]> = {
  "solid": [0],
  "dashed": [6, 3],
  "dotted": [2, 2.5],
  "dash-dot": [8, 3, 2, 3],
  "long": [14, 4],
  "dash-dot-dot": [8, 2.5, 2, 2.5, 2, 2.5],
};

/** A trace as chart.js takes it. */
export function datasetOf({ points, fill, stroke, marker }: Trace): ChartDataset<"line"> {
  const look = marker && markerLook(marker);
  return {
    data: [...points],
    showLine: !marker,
    clip: marker ? false : 1,
    fill: fill ? "shape" : false,
    backgroundColor: fill,
    borderColor: stroke?.color ?? "transparent",
    borderWidth: stroke?.width ?? 1,
    borderDash: dashOf(stroke),
    stepped: stroke?.steps ? "before" : false,
    pointStyle: look?.pointStyle,
    pointRadius: marker?.radii ?? look?.radius ?? 0,
    pointBackgroundColor: look?.fillStyle,
    pointBorderColor: look?.strokeStyle,
    pointBorderWidth: look?.borderWidth,
  };
}

/** A legend in centred rows of at most `width`. That of chart.js cannot wrap or show a marker on a line. */
export function legendOf(
  entries: readonly { label: string; traces: readonly Trace[] }[],
  width: number,
): { height: number; draw(context: Chart["ctx"]): void } {
  const rows: {
    length: number;
    items: { lines: string[]; traces: readonly Trace[]; at: number }[];
  }[] = [];
  for (const { label, traces } of entries) {
    const lines = wrapText(label, { width: width - INDENT - 8, size: SIZE, lines: 3 });
    const length = INDENT + Math.max(...lines.map((line) => textWidth(line, SIZE))) + SPACING;
    if (!(rows.length && rows.at(-1)!.length + length <= width + SPACING - 8)) {
      rows.push({ length: 0, items: [] });
    }
    const row = rows.at(-1)!;
    row.items.push({ lines, traces, at: row.length });
    row.length += length;
  }
  const tops = [6];
  for (const { items } of rows) {
    tops.push(tops.at(-1)! + 5 + LINE * Math.max(...items.map(({ lines }) => lines.length)));
  }
  // Entries that stand one above the other start at one edge.
  const widest = Math.max(...rows.map(({ length }) => length));
  return {
    height: tops.at(-1)! + 6,
    draw: (context) =>
      rows.forEach(({ items }, row) => {
        for (const { lines, traces, at } of items) {
          const left = (width - widest + SPACING) / 2 + at, middle = tops[row] + LINE / 2;
          for (const trace of traces) {
            if (!trace.incidental) drawSample(context, trace, left, middle);
          }
          context.font = `${SIZE}px`;
          Object.assign(context, {
            fillStyle: paint("ink"),
            textAlign: "left",
            textBaseline: "middle",
          });
          lines.forEach((line, i) => context.fillText(line, left + INDENT, middle + i * LINE));
        }
      }),
  };
}

function drawSample(
  context: Chart["ctx"],
  { fill, stroke, marker }: Trace,
  left: number,
  middle: number,
): void {
  context.beginPath();
  context.setLineDash(dashOf(stroke));
  if (fill) {
    context.fillStyle = fill;
    context.rect(left, middle - 6, SAMPLE_WIDTH, 12);
    context.fill();
  } else if (stroke) {
    Object.assign(context, { strokeStyle: stroke.color, lineWidth: stroke.width });
    context.moveTo(left, middle);
    context.lineTo(left + SAMPLE_WIDTH, middle);
    context.stroke();
  } else if (marker) {
    const look = markerLook({ ...marker, radius: Math.max(marker.radius, 3.2) });
    const { fillStyle, strokeStyle, borderWidth: lineWidth } = look;
    Object.assign(context, { fillStyle, strokeStyle, lineWidth });
    drawPoint(context, look, left + SAMPLE_WIDTH / 2, middle);
  }
}

/** A dash of 0 is solid too, but stops chart.js from averaging points that share a pixel column. */
function dashOf(stroke: Trace["stroke"]): number[] {
  return DASHES[stroke?.dash ?? "solid"];
}

interface MarkerLook {
  pointStyle: PointStyle;
  radius: number;
  borderWidth: number;
  fillStyle: string;
  strokeStyle: string;
}

function markerLook({ color, shape, radius, hollow }: NonNullable<Trace["marker"]>): MarkerLook {
  const [pointStyle, enlargement] = SHAPES[shape];
  const isOutline = hollow || shape === "cross" || shape === "plus";
  return {
    pointStyle,
    radius: radius * enlargement,
    borderWidth: !isOutline ? 0 : radius < 2 ? 0.6 : 1.2,
    fillStyle: isOutline ? "transparent" : color,
    strokeStyle: color,
  };
}
