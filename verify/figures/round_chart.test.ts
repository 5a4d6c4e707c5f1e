import assert from "node:assert/strict";
import { type Chart, plot } from "./mod.ts";
import { roundChart, summariseChart } from "./round_chart.ts";

const chartOf = (y: number[], axis: Partial<Chart["y"]> = {}): Chart => ({
  x: { label: "n" },
  y: { label: "tail", ...axis },
  layers: [plot.line({ x: y.map((_, i) => i), y, label: "exact" })],
});

Deno.test("roundChart() keeps about four digits of the axis span", () => {
  assert.deepEqual(roundChart(chartOf([0.123456, 2.5, 1e-7])).layers[0].y, [0.123, 2.5, 0]);
  assert.deepEqual(roundChart(chartOf([1000.00123, 1000.0034])).layers[0].y, [
    1000.00123,
    1000.0034,
  ]);
  assert.deepEqual(roundChart(chartOf([0.123456, 9e6], { max: 1 })).layers[0].y, [0.1235, 9e6]);
});

Deno.test("roundChart() is deaf to noise around zero and around a tie", () => {
  for (const noise of [6.4e-14, -1e-14, -0]) {
    assert.deepEqual(roundChart(chartOf([noise, 1])), roundChart(chartOf([0, 1])));
  }
  assert.deepEqual(roundChart(chartOf([0.3, 0.1 + 0.2])).layers[0].y, [0.3, 0.3]);
  assert.deepEqual(
    roundChart(chartOf([0, 0.0625 - 1e-16, 1])),
    roundChart(chartOf([0, 0.0625, 1])),
  );
});

Deno.test("roundChart() keeps tiny values on a log axis, and leaves gaps for the rest", () => {
  const { layers } = roundChart(chartOf([1.23456e-28, 0, -1, 1], { scale: "log" }));
  assert.deepEqual(layers[0].y, [1.235e-28, null, null, 1]);
});

Deno.test("roundChart() names what cannot be drawn", () => {
  const ragged = { ...chartOf([1]), layers: [plot.points({ x: [1, 2], y: [1] })] };
  assert.throws(() => roundChart(ragged), /"layers\[0\].y.length" must be 2/);
  assert.throws(() => roundChart(chartOf([1, NaN])), /"layers\[0\].y\[1\]" .* but is NaN/);
  assert.throws(() => roundChart(chartOf([])), /"layers\[0\].x.length"/);
  assert.throws(() => roundChart({ ...ragged, layers: [] }), /"layers.length"/);
  assert.throws(() => roundChart(chartOf([1], { label: " " })), /"y.label"/);
  assert.throws(() => roundChart(chartOf([0], { scale: "log" })), /"y" must be an axis with/);
  assert.throws(() => roundChart(chartOf([1], { scale: "log", min: 0 })), /"y.min"/);
});

Deno.test("summariseChart() gives marks, labels and counts", () => {
  const summary = summariseChart(chartOf([1, 2], { scale: "log" }));
  assert.equal(summary, 'tail (log) against n: line "exact" (2)');
});

Deno.test("roundChart() keeps points apart at any offset and any size", () => {
  const lists = [
    [0, 20, 40, 60].map((step) => 1700000000 + step),
    [0, 1, 2, 3].map((step) => 1.7e15 + step),
    [1e9 + 0.25, 1e9 + 0.5, 1e9 + 0.75],
    [3e-20, 4e-20],
  ];
  for (const y of lists) {
    for (const scale of ["linear", "log", "sqrt"] as const) {
      const { layers, y: axis } = roundChart(chartOf(y, { scale, min: y[0], ticks: y }));
      assert.deepEqual([layers[0].y, axis.ticks, axis.min], [y, y, y[0]], scale);
    }
    assert.deepEqual(plot.points({ x: y, y, merge: true }).x, y);
  }
  assert.deepEqual(roundChart(chartOf([1e-4, 1], { scale: "sqrt" })).layers[0].y, [1e-4, 1]);
});

Deno.test("An estimate can stand for any coordinate", () => {
  const chartWith = (at: <Value>(value: number) => Value) =>
    roundChart({
      x: { label: "x", min: at(0), max: at(9), ticks: [at(3)] },
      y: { label: "y" },
      layers: [
        plot.points({ x: [at(1)], y: [at(2)], errorBars: false }),
        plot.line({ x: [at(1)], y: () => at(2), band: { low: [at(1)], high: [at(3)] } }),
        plot.bars({ x: [at(1)], y: [at(2)] }),
        plot.histogram({ sample: [at(1), at(2)], bins: [at(0), at(4)] }),
        plot.boxes({ at: [at(1)], samples: [[at(1), at(2)]] }),
        plot.quantiles({ x: [at(1)], y: [at(2)] }),
        plot.rule({ y: at(2) }),
        plot.boundary({
          score: (p) => Array(p.rows).fill(1),
          x: [at(0), at(1)],
          y: [at(0), at(1)],
          cells: 2,
        }),
      ],
    });
  assert.deepEqual(
    chartWith((estimate) => ({ estimate, standardError: 0.1 })),
    chartWith((x) => x),
  );
});
