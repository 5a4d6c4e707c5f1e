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
