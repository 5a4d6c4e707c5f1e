import assert from "node:assert/strict";
import { Random } from "../random/random.ts";
import { range } from "../statistics/sequences.ts";
import { selectRows } from "./dataset.ts";
import { hasOrderedRows } from "./has_ordered_rows.ts";
import { standIn } from "../problems/stand_in.ts";

const law = standIn("artificial");

Deno.test("rows sorted by label, by a feature or in blocks are noticed", () => {
  const data = law.draw(new Random(1), 60), { x, y } = data;
  const keys = [
    (i: number) => y[i],
    (i: number) => x.data[2 * i],
    (i: number) => 4 * (i % 3) + y[i],
  ];
  for (const key of keys) {
    assert.ok(hasOrderedRows(selectRows(data, range(0, 59).sort((i, j) => key(i) - key(j)))));
  }
});

Deno.test("rows in random order rarely are", () => {
  const alarms = range(1, 1000).filter((seed) => hasOrderedRows(law.draw(new Random(seed), 50)));
  assert.ok(alarms.length <= 15, `${alarms.length} alarms`);
});
