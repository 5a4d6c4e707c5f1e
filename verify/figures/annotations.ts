// What chart.js has no element for: words beside the data, and the heads of arrows.
import type { Chart, Plugin } from "chart.js";
import { textWidth, wrapText } from "./text.ts";
import { paint } from "./theme.ts";
import { isPlaced, type Point, type Trace } from "./traces.ts";

const SIZE = 13, LINE = 14, GAP = 7;
const DIRECTIONS = {
  above: [0, -1],
  below: [0, 1],
  left: [-1, 0],
  right: [1, 0],
  on: [0, 0],
  inside: [1, 1],
} as const;

/** The room that a chart of this width keeps on its right, for labels at the ends of curves. */
export function marginFor(traces: readonly Trace[], width: number): number {
  const lines = traces.flatMap(({ words }) =>
    words?.side === "margin" ? wrap(words.text, Math.max(84, width / 5)) : []
  );
  return Math.ceil(Math.max(14, ...lines.map((line) => textWidth(line, SIZE) + 2 * GAP + 2)));
}

/** Draws the traces' words and arrow heads over the data, and those at the ends in `margin`. */
export function annotations(traces: readonly Trace[], margin: number): Plugin<"line"> {
  return {
    id: "annotations",
    afterDatasetsDraw({ ctx: context, scales, chartArea: area, width }): void {
      const write = (text: string, color: string, { x, y }: Point): void => {
        Object.assign(context, { fillStyle: color, strokeStyle: paint("paper") });
        context.strokeText(text, Math.max(2, Math.min(x, width - 2 - textWidth(text, SIZE))), y);
      };
      const atEnds: { lines: string[]; color: string; end: Point; y: number }[] = [];
      context.save();
      Object.assign(context, { font: `${SIZE}px`, textAlign: "left", textBaseline: "middle" });
      for (const { points, words, head } of traces.filter(({ words, head }) => words || head)) {
        const path = points.filter(isPlaced)
          .map(({ x, y }) => ({
            x: scales.x.getPixelForValue(x),
            y: scales.y.getPixelForValue(y),
          }));
        const end = path.findLast(({ x, y }) =>
          x > area.left - 1 && x < area.right + 1 && y > area.top - 1 && y < area.bottom + 1
        );
        if (!end) continue;
        const angle = Math.atan2(end.y - path[0].y, end.x - path[0].x);
        if (head && end !== path[0]) drawHead(context, end, angle, head);
        if (!words) continue;
        const { text, color, side } = words;
        if (side === "margin") {
          atEnds.push({ lines: wrap(text, margin - 2 * GAP), color, end, y: end.y });
          continue;
        }
        const [right, down] = side === "ahead"
          ? [Math.cos(angle), Math.sin(angle)]
          : DIRECTIONS[side];
        const [line] = wrapText(text, { width: width - 4, size: SIZE, lines: 1 });
        const half = textWidth(line, SIZE) / 2;
        const y = Math.max(SIZE / 2, end.y + down * (GAP + SIZE / 2));
        write(line, color, { x: end.x + right * (GAP + half) - half, y });
      }
      // Push the labels down until none overlap, then back up until all are beside the chart.
      let edge = area.top - LINE / 2;
      for (const label of atEnds.sort((a, b) => a.y - b.y)) {
        const half = label.lines.length * LINE / 2;
        edge = (label.y = Math.max(label.y, edge + half)) + half;
      }
      edge = area.bottom + LINE / 2;
      for (const label of atEnds.reverse()) {
        const { lines, color, end } = label, half = lines.length * LINE / 2;
        const middle = Math.min(label.y, edge - half), x = area.right + 2 * GAP;
        edge = middle - half;
        lines.forEach((line, i) => write(line, color, { x, y: edge + (i + 0.5) * LINE }));
        Object.assign(context, { strokeStyle: color, lineWidth: 0.6 });
        context.setLineDash([]);
        context.beginPath();
        context.moveTo(end.x + 3, end.y);
        context.lineTo(x - 2, middle);
        context.stroke();
      }
      context.restore();
    },
  };
}

function wrap(text: string, width: number): string[] {
  return wrapText(text, { width, size: SIZE, lines: 3 });
}

function drawHead(context: Chart["ctx"], tip: Point, angle: number, color: string): void {
  context.fillStyle = color;
  context.beginPath();
  for (const [back, turn] of [[-2, 0], [10, 0.45], [10, -0.45]]) {
    context.lineTo(tip.x - back * Math.cos(angle + turn), tip.y - back * Math.sin(angle + turn));
  }
  context.fill();
}
