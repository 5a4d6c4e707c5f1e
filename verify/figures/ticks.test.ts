import assert from "node:assert/strict";
import { labelTicks, linearTicks, logTicks } from "./ticks.ts";

const labels = (values: number[], isLog = false) =>
  labelTicks(values, isLog).map(({ label }) => label);

Deno.test("linearTicks() gives exact round numbers, whole ones if asked", () => {
  assert.deepEqual(linearTicks([0.1, 0.7], { count: 6 }), [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
  assert.deepEqual(linearTicks([0.9, 3.1], { count: 9, whole: true }), [1, 2, 3]);
});

Deno.test("logTicks() thins out many decades and fills in few", () => {
  assert.deepEqual(logTicks([1e-28, 1], 7), [1e-25, 1e-20, 1e-15, 1e-10, 1e-5, 1]);
  assert.deepEqual(logTicks([1, 100], 7), [1, 2, 5, 10, 20, 50, 100]);
  assert.deepEqual(logTicks([3, 4], 5), [3, 3.2, 3.4, 3.6, 3.8, 4]);
});

Deno.test("labelTicks() keeps one style along an axis", () => {
  assert.deepEqual(labels([-0.5, 0, 0.5]), ["−0.5", "0.0", "0.5"]);
  assert.deepEqual(labels([0.01, 1, 100], true), ["0.01", "1", "100"]);
  assert.deepEqual(labels([1e-10, 2e-5, 1], true), ["10⁻¹⁰", "2×10⁻⁵", "10⁰"]);
});
