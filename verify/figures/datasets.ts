import type { ChartDataset, Plugin, PointStyle } from "chart.js";
import { drawPoint } from "chart.js/helpers";
import type { Dash, Shape } from "../result/chart.ts";
import type { Trace } from "./trace.ts";

/** The width of a layer's sample in the legend. */
export const SAMPLE_WIDTH = 24;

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

/** Draws each legend entry's sample from its traces, where chart.js would draw a plain box. */
export function legendSamples(entries: readonly (readonly Trace[])[]): Plugin<"line"> {
  return {
    id: "legendSamples",
    afterDraw({ ctx: context, legend }): void {
      type Box = { left: number; top: number; height: number };
      const boxes = (legend as unknown as { legendHitBoxes: Box[] }).legendHitBoxes;
      entries.forEach((traces, i) => {
        const { left, top, height } = boxes[i], middle = top + height / 2;
        for (const { fill, stroke, marker } of traces.filter((trace) => !trace.incidental)) {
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
      });
    },
  };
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
