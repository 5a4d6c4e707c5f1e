import assert from "node:assert/strict";
import { matrix, row } from "../linalg/matrix.ts";
import { Random } from "../random/random.ts";
import { range } from "../statistics/sequences.ts";
import { drawCorners, labelBySide } from "./cube_corners.ts";

Deno.test("drawCorners visits each corner equally often, to within five standard errors", () => {
  const corners = drawCorners(new Random(1), { rows: 8000, dimension: 3 });
  const visits = Map.groupBy(range(0, 7999), (i) => row(corners, i).join());
  assert.equal(visits.size, 8);
  for (const rows of visits.values()) assert.ok(Math.abs(rows.length - 1000) < 5 * Math.sqrt(875));
});

Deno.test("labelBySide takes the sign of the product, and checks the normal's length", () => {
  const x = matrix([[1, 1], [1, -1], [-1, 1], [2, 1]]);
  assert.deepEqual([...labelBySide(x, [1, -2]).y], [-1, 1, -1, -1]);
  assert.throws(() => labelBySide(x, [1]), /"normal.length" must be 2/);
});
