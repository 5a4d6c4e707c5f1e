import assert from "node:assert/strict";
import { column } from "../../lib/linalg/matrix.ts";
import { linspace } from "../../lib/statistics/sequences.ts";
import { type Chart, type Layer, plot } from "./mod.ts";
import { PHONE_WIDTH, renderChart } from "./render_chart.ts";
import { roundChart } from "./round_chart.ts";

function draw(layers: Layer[], options: Partial<Chart> = {}, text = "A caption") {
  const chart = roundChart({ x: { label: text }, y: { label: "y" }, layers, ...options });
  return renderChart({ kind: "figure", name: "f", caption: text, alt: text, chart });
}

const sample = linspace(1, 9, { count: 2000 }).map((x) => x + Math.sin(50 * x));
const EVERY_MARK = [
  plot.boundary({
    score: (at) => column(at, 0).map((x) => x - 5),
    x: [1, 9],
    y: [1, 9],
    shade: true,
  }),
  plot.line({ x: [1, 2, 5], y: [3, 0, 1], band: { low: [2, -1, 0], high: [4, 1, 2] }, label: "a" }),
  plot.points({ x: [1], y: [1], errorBars: { low: [0], high: [2] }, shape: "cross", label: "b" }),
  plot.histogram({ sample, label: "c" }),
  plot.boxes({ at: [2], samples: [sample], label: "d" }),
  plot.quantiles({ x: sample, y: sample, label: "e" }),
  plot.bars({ x: [1, 2], y: [2, 3] }),
  plot.arrow({ from: [1, 1], to: [2, 3], text: "w", color: 0 }),
  plot.line({ x: [1, 2], y: [1, 2], dash: "dotted", label: "f", labelAtEnd: true }),
  ...plot.contours({ height: (x, y) => x * y, levels: [4], x: [1, 3], y: [1, 3] }),
];

Deno.test("renderChart() draws every mark, on every scale", () => {
  for (const scale of ["linear", "log", "sqrt"] as const) {
    for (const layer of EVERY_MARK) {
      const svg = draw([layer, plot.rule({ y: 2 })], {
        x: { label: "x", scale },
        y: { label: "y", scale },
      });
      assert.doesNotMatch(svg, /NaN|Infinity|undefined/, layer.mark);
      assert.match(svg, /<path [^>]*"#0072b2"/, layer.mark);
    }
  }
});

Deno.test("renderChart() is deaf to noise in the data and in Math", () => {
  const line = (noise: number) => draw([plot.line({ x: [0, 1], y: [noise, 1] })]);
  assert.equal(line(6.4e-14), line(0));
  assert.equal(line(-1e-14), line(0));

  const drawAll = () => draw(EVERY_MARK, { x: { label: "x", scale: "log" } });
  const expected = drawAll(), { log10, pow, sin, cos } = Math, exact = { log10, pow, sin, cos };
  try {
    for (const factor of [1 + 2 ** -52, 1 - 2 ** -52]) {
      for (const [name, original] of Object.entries(exact)) {
        Object.assign(Math, { [name]: (x: number, y: number) => factor * original(x, y) });
      }
      assert.equal(drawAll(), expected);
    }
  } finally {
    Object.assign(Math, exact);
  }
});

Deno.test("renderChart() escapes text, and drops characters that XML forbids", () => {
  const text = "<script>&\u0000";
  const svg = draw([plot.line({ x: [0, 1], y: [0, 1], label: text })], {}, text);
  assert.equal(svg.match(/&lt;script&gt;&amp; </g)?.length, 4);
  assert.doesNotMatch(svg, /<script/);
});

Deno.test("renderChart() keeps 2,000 points under 40 kB", () => {
  const svg = draw([plot.points({ x: sample, y: sample.toReversed(), size: "small" })]);
  assert.equal(svg.match(/h\.01/g)?.length, 2000);
  assert.ok(svg.length < 40_000, `${svg.length} bytes`);
});

Deno.test("renderChart() draws a square as a square when the aspect is equal", () => {
  const svg = draw([plot.line({ x: [0, 1, 7], y: [0, 1, 4] })], { equalAspect: true });
  const [x0, y0, x1, y1] = /"#0072b2"[^>]* d="M([\d. ]+)/.exec(svg)![1].split(" ").map(Number);
  assert.ok(Math.abs((x1 - x0) / (y0 - y1) - 1) < 0.01);
});

const texts = (svg: string) => [...svg.matchAll(/<text.*?>(.*?)<\/text>/g)].map(([, text]) => text);

Deno.test("renderChart() tells apart times that are seconds, or microseconds, apart", () => {
  for (const start of [1700000000, 1.7e15]) {
    for (const scale of ["linear", "log", "sqrt"] as const) {
      const x = [0, 20, 40, 60].map((step) => start + step);
      const svg = draw([plot.points({ x, y: [1, 1, 1, 1] })], { x: { label: "t", scale } });
      const places = [...svg.matchAll(/M([\d.]+) [\d.]+h\.01/g)].map(([, at]) => Number(at));
      assert.ok(
        places.length === 4 && places.slice(1).every((at, i) => at > places[i] + 100),
        scale,
      );
      const ticks = texts(svg).filter((text) => text.startsWith("1,700"));
      assert.ok(ticks.length >= 2 && new Set(ticks).size === ticks.length, `${scale}: ${ticks}`);
    }
  }
});

Deno.test("renderChart() fits a phone with all its words, at 11 pixels or more", () => {
  const label = "The training error of the least-squares fit, averaged over all the data sets";
  const layers = [plot.line({ x: [0, 3], y: [1e-9, 1], label, labelAtEnd: true })];
  const categories = ["Leave-one-out", "Resubstitution", "Bootstrap", "Ten-fold"];
  const chart = roundChart({ x: { label, categories }, y: { label, scale: "log" }, layers });
  const svg = renderChart({ kind: "figure", name: "f", caption: "", alt: "", chart }, PHONE_WIDTH);
  assert.match(svg, /viewBox="0 0 343 /);
  assert.doesNotMatch(svg, /…|font-size="(\d|10)[".]/);
  assert.equal(texts(svg).join(" ").split(label).length - 1, 3);
});
