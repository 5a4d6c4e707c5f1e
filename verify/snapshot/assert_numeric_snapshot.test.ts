import assert from "node:assert/strict";
import { assertNumericSnapshot } from "./assert_numeric_snapshot.ts";

async function textOf(value, precision) {
  let text;
  const test = { assertSnapshot: (actual) => void (text = actual) };
  await assertNumericSnapshot(test, value, precision);
  return text;
}

/** Compares `value` with a stored text, through a runner that behaves as Node's does. */
function compare(stored, value, precision) {
  function snapshot(text) {
    if (text !== stored) throw Object.assign(new Error("differs"), { expected: `\n${stored}\n` });
  }
  return assertNumericSnapshot({ assert: { snapshot } }, value, precision);
}

function nextDouble(x, steps = 1n) {
  const bits = new BigInt64Array(Float64Array.of(x).buffer);
  bits[0] += steps;
  return new Float64Array(bits.buffer)[0];
}

class Fit {
  constructor(slope) {
    this.slope = slope;
  }
}

Deno.test("each entry gets a line, rounded and free of noise", async () => {
  const value = { w: Float64Array.of(Math.PI, -1e-14), name: "fit", none: [], far: -Infinity };
  assert.equal(
    await textOf(value, { digits: 3, floor: 1e-12 }),
    'value.far = -Infinity\nvalue.name = "fit"\nvalue.none is empty\nvalue.w[0] = 3.14\nvalue.w[1] = 0',
  );
});

Deno.test("one ulp, the sign of zero and the order of keys change nothing", async () => {
  const nudged = [123456789, -987654321012, 1234567890123456, 2 ** 53, 0.140625, 1e-300, 1]
    .flatMap((x) => [[x, nextDouble(x)], [x, nextDouble(x, -1n)]]);
  for (
    const [was, now] of [
      ...nudged,
      [0, -0],
      [{ a: 1, b: { c: 2, d: 3 } }, { b: { d: 3, c: 2 }, a: 1 }],
      [new Map([["a", 1], ["b", 2]]), new Map([["b", 2], ["a", 1]])],
      [new Set([1, 2]), new Set([2, 1])],
    ]
  ) await compare(await textOf(was), now);
});

Deno.test("a change anywhere in a value fails", async () => {
  const holders = [
    (x) => x * 3e-20,
    (x) => 123456789 + x,
    (x) => 1e14 + x,
    (x) => BigInt(x),
    (x) => [x, 3 - x],
    (x) => Object.assign([1, 2], { named: x }),
    (x) => Object.assign(Float64Array.of(1), { named: x }),
    (x) => Object.assign(new Map([[1, 2]]), { named: x }),
    (x) => Object.assign(new Date(0), { named: x }),
    (x) => Object.assign(Object.create(null), { x }),
    (x) => ({ [Symbol("s")]: x }),
    (x) => new Map([["k", x]]),
    (x) => new Set([x]),
    (x) => new Date(x),
    (x) => new Fit(x),
    (x) => [x].values(),
    (x) => ({ estimate: 1, standardError: x }),
    (x) => Array(x).fill(0),
  ];
  for (const holder of holders) {
    await assert.rejects(compare(await textOf(holder(1)), holder(2)), /differ from the snapshot/);
  }
});

Deno.test("a mismatch points to floor only between two tiny numbers", async () => {
  await assert.rejects(compare("value = 3e-20", 9e-13), /3e-20 and 9e-13 are tiny.*floor: 1e-12/);
  await assert.rejects(compare("value = 3e-20", 0.5), ({ message }) => !/floor/.test(message));
  await compare("value = 0", 9e-13, { floor: 1e-12 });
});

Deno.test("what 0.1.0 stored, in the order of filling, still matches", async () => {
  const stored = "value.z = 123457000\nvalue.a[0] = 2\nvalue.a[1] = 1";
  await compare(stored, { z: nextDouble(123456789), a: new Set([2, 1]) });
});

Deno.test("what could never change or differ is refused", async () => {
  const loop = [];
  loop.push(loop);
  const opaque = [Promise.resolve(1), { f() {} }, new WeakMap(), /a/, new ArrayBuffer(1), Symbol()];
  for (const value of [[NaN], new Date(NaN), loop, ...opaque]) {
    await assert.rejects(() => textOf(value), /Cannot take a snapshot/);
  }
  await assert.rejects(() => textOf(1, { digit: 3 }), /digits or floor/);
  await assert.rejects(assertNumericSnapshot({ name: "t" }, 1), /Node 20 has no snapshots/);
});
