import assert from "node:assert/strict";
import { assertNumericSnapshot } from "./assert_numeric_snapshot.ts";

async function textOf(value, precision) {
  let text;
  await assertNumericSnapshot(
    { assertSnapshot: (actual) => void (text = actual) },
    value,
    precision,
  );
  return text;
}

Deno.test("each entry gets a line, rounded and free of noise", async () => {
  const value = { w: Float64Array.of(Math.PI, -1e-14), name: "fit", none: [], far: -Infinity };
  assert.equal(
    await textOf(value, { digits: 3, floor: 1e-12 }),
    'value.w[0] = 3.14\nvalue.w[1] = 0\nvalue.name = "fit"\nvalue.none is empty\nvalue.far = -Infinity',
  );
});

Deno.test("what could never change or differ is refused", async () => {
  for (const value of [[NaN], Promise.resolve(1), { f() {} }, new WeakMap()]) {
    await assert.rejects(() => textOf(value), /Cannot take a snapshot/);
  }
});
