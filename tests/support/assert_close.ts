import assert from "node:assert/strict";

type Numbers = number | ArrayLike<number>;

/** For unit tests: asserts equality to within `tolerance`, relative for entries above 1 in size. */
export function assertClose(actual: Numbers, expected: Numbers, tolerance = 1e-10): void {
  const [found, wanted] = [actual, expected].map((numbers) =>
    typeof numbers === "number" ? [numbers] : Array.from(numbers)
  );
  assert.equal(found.length, wanted.length);
  wanted.forEach((value, i) => {
    const close = Math.abs(found[i] - value) <= tolerance * Math.max(1, Math.abs(value));
    assert.ok(close, `Entry ${i} is ${found[i]}, but should be ${value}`);
  });
}
