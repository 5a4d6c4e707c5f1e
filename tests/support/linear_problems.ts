// Awkward data sets, and HiGHS as an oracle, for the tests of linear classifiers.
import assert from "node:assert/strict";
import fc from "fast-check";
import loadHighs from "highs";
import { type Dataset, dataset } from "../../lib/datasets/dataset.ts";
import { column } from "../../lib/linalg/matrix.ts";
import { Random } from "../../lib/random/random.ts";

// deno-lint-ignore no-explicit-any
const highs = await (loadHighs as any)();

/** Small problems with ties, repeated rows and columns, zero rows, and few or no label errors. */
export const awkwardProblem: fc.Arbitrary<{ data: Dataset; intercept: boolean }> = fc.record({
  seed: fc.integer(),
  rows: fc.integer({ min: 1, max: 60 }),
  columns: fc.integer({ min: 1, max: 8 }),
  entries: fc.constantFrom("normal", "signs", "grid"),
  noise: fc.constantFrom(0, 0, 0.05, 0.5),
  repeats: fc.boolean(),
  intercept: fc.boolean(),
}).map(({ seed, rows, columns, entries, noise, repeats, intercept }) => {
  const rng = new Random(seed), truth = rng.sample(columns, () => rng.normal());
  const entry = (): number =>
    entries === "normal" ? rng.normal() : entries === "signs" ? rng.sign() : rng.integer(3) - 1;
  const points = Array.from({ length: rows }, () => [...rng.sample(columns, entry)]);
  const x = repeats ? points.map(() => points[rng.integer(rows)]) : points;
  const y = x.map((row) => {
    const side = row.reduce((total, value, j) => total + value * truth[j], 0) > 0 ? 1 : -1;
    return rng.bernoulli(noise) ? -side : side;
  });
  return { data: dataset(repeats ? x.map((row) => [...row, 2 * row[0], 1]) : x, y), intercept };
});

/** The least mean hinge loss, from the dual linear program as HiGHS solves it. */
export function leastHingeLoss({ x, y }: Dataset, intercept: boolean): number {
  const features = Array.from({ length: x.columns }, (_, j) => column(x, j));
  if (intercept) features.push(y.map(() => 1));
  const total = (values: Float64Array): string =>
    Array.from(values, (value, i) => `${value < 0 ? "-" : "+"} ${Math.abs(value)} a${i}`).join(" ");
  const solution = highs.solve([
    `Maximize ${total(y.map(() => 1))}`,
    "Subject To",
    ...features.map((values, j) => `c${j}: ${total(values.map((value, i) => value * y[i]))} = 0`),
    "Bounds",
    ...Array.from(y, (_, i) => `0 <= a${i} <= 1`),
    "End",
  ].join("\n"));
  assert.equal(solution.Status, "Optimal");
  return solution.ObjectiveValue / y.length;
}
