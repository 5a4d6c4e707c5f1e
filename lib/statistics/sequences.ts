import { requireFinite, requireInteger, requirePositive } from "../arguments.ts";

/** first, first + step, … up to and including `last`. */
export function range(first: number, last: number, { step = 1 }: { step?: number } = {}): number[] {
  requireFinite("list a range", "first", first);
  requireFinite("list a range", "last", last);
  requirePositive("list a range", "step", step);
  // Without the allowance, rounding would drop 0.3 from the steps of 0.1.
  const length = Math.floor((last - first) / step + 1e-9) + 1;
  return Array.from({ length }, (_, i) => first + i * step);
}

/** `count` evenly spaced numbers from `first` to `last`, both included. */
export function linspace(
  first: number,
  last: number,
  { count = 101 }: { count?: number } = {},
): number[] {
  requireInteger("space numbers evenly", "count", count, 2);
  return Array.from(
    { length: count },
    (_, i) => (first * (count - 1 - i) + last * i) / (count - 1),
  );
}

/** The first of the items with the least score. */
export function leastBy<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  requireInteger("find the least item", "items.length", items.length, 1);
  const scores = items.map((item) => score(item));
  const least = scores.reduce((a, b) => Math.min(a, b));
  if (Number.isNaN(least)) requireFinite("find the least item", "score", least);
  return items[scores.indexOf(least)];
}
