import assert from "node:assert/strict";
import { column } from "../../lib/linalg/matrix.ts";
import { range } from "../../lib/statistics/sequences.ts";
import { plot } from "./mod.ts";

Deno.test("plot.line() evaluates functions at x", () => {
  const layer = plot.line({
    x: [1, 2],
    y: (x) => x * x,
    band: { low: [0, 1], high: (x) => 3 * x },
  });
  const band = { low: [0, 1], high: [3, 6] };
  assert.deepEqual(layer, { mark: "line", x: [1, 2], y: [1, 4], band });
});

Deno.test("plot.histogram() is a density of the whole sample", () => {
  assert.deepEqual(plot.histogram({ sample: [0, 1, 2 - 1e-15, 4], bins: 2 }).y, [0.25, 0.25]);
  assert.deepEqual(plot.histogram({ sample: [0, 1, 2, 9], bins: [0, 1, 3] }).y, [0.25, 0.25]);
  assert.deepEqual(plot.histogram({ sample: [3, 3], bins: 1 }).x, [2.5, 3.5]);
  assert.throws(() => plot.histogram({ sample: [1, NaN] }), /"sample\[1\]"/);
});

Deno.test("plot.boxes() keeps five quantiles of each sample", () => {
  assert.deepEqual(plot.boxes({ at: [7], samples: [range(0, 100)] }), {
    mark: "boxes",
    x: [7],
    y: [50],
    quartiles: { low: [25], high: [75] },
    whiskers: { low: [5], high: [95] },
  });
});

Deno.test("plot.quantiles() pairs equal levels of samples of any size", () => {
  const { x, y } = plot.quantiles({ x: range(0, 1000), y: range(0, 2000).reverse() });
  assert.equal(x.length, 100);
  x.forEach((value, i) => assert.ok(Math.abs(2 * value! - y[i]!) < 1e-9));
});

Deno.test("plot.boundary() traces the zero contour", () => {
  const layer = plot.boundary({
    score: (points) => {
      const heights = column(points, 1);
      return column(points, 0).map((x, i) => 1 - Math.hypot(x - 1, heights[i]));
    },
    x: [-1, 3],
    y: [-2, 4],
  });
  assert.ok(layer.mark === "boundary");
  assert.equal(layer.outlines.length, 1);
  const [{ x, y }] = layer.outlines;
  assert.ok(x.length > 50);
  x.forEach((value, i) => assert.ok(Math.abs(Math.hypot(value! - 1, y[i]!) - 1) < 1e-3));
});

Deno.test("An Estimate stands for a number, and as a height it brings its error bar", () => {
  const simulated = { estimate: 1, standardError: 0.25 };
  assert.deepEqual(plot.points({ x: [simulated, 2], y: [simulated, 3] }), {
    mark: "points",
    x: [1, 2],
    y: [1, 3],
    isEstimated: true,
    errorBars: { low: [0.5, 3], high: [1.5, 3] },
  });
  const bare = plot.line({ x: [0], y: () => simulated, band: false });
  assert.deepEqual(bare, { mark: "line", x: [0], y: [1] });
  assert.deepEqual(plot.rule({ y: simulated }).y, [1]);
});

Deno.test("plot.points() can merge the points that coincide", () => {
  const layer = plot.points({ x: [0.3, 0.1 + 0.2, 1], y: [2, 2, 2], merge: true });
  assert.deepEqual(layer, { mark: "points", x: [0.1 + 0.2, 1], y: [2, 2], counts: [2, 1] });
});

Deno.test("plot.classes() and plot.rings() pick rows, and may pick none", () => {
  const x = { rows: 3, columns: 2, data: Float64Array.of(1, 2, 3, 4, 5, 6) };
  const [positive, negative] = plot.classes({ x, y: [1, -1, 1] });
  assert.deepEqual([positive.x, positive.y, negative.x, negative.y], [[1, 5], [2, 6], [3], [4]]);
  assert.deepEqual(plot.rings({ x, where: (row) => row === 2 }).y, [6]);
  assert.deepEqual(plot.rings({ x, where: () => false }).y, []);
});
