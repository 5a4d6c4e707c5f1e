import {
  refuse,
  requireBetween,
  requireFinite,
  requireInteger,
  requirePositive,
} from "../arguments.ts";

const MOST_LENGTH = 1e8, MOST_END = 1e300;

/** first, first + step, … up to and including `last`. */
export function range(first: number, last: number, { step = 1 }: { step?: number } = {}): number[] {
  requireBetween("list a range", "first", first, -MOST_END, MOST_END);
  requireBetween("list a range", "last", last, -MOST_END, MOST_END);
  requirePositive("list a range", "step", step);
  // Without the allowance, rounding would drop 0.3 from the steps of 0.1.
  const rounding = Number.EPSILON * Math.max(Math.abs(first), Math.abs(last)) / step;
  const length = Math.floor((last - first) / step + Math.min(1e-9 + rounding, 0.25)) + 1;
  if (length > MOST_LENGTH) refuse("list a range", "step", "long enough for 1e8 steps", step);
  return listOf(Math.max(0, length), (i) => Math.min(last, first + i * step));
}

/** `count` evenly spaced numbers from `first` to `last`, both included. */
export function linspace(
  first: number,
  last: number,
  { count = 101 }: { count?: number } = {},
): number[] {
  const action = "space numbers evenly", steps = count - 1;
  requireBetween(action, "first", first, -MOST_END, MOST_END);
  requireBetween(action, "last", last, -MOST_END, MOST_END);
  requireInteger(action, "count", count, 2, MOST_LENGTH);
  // Weighing the two ends keeps round numbers round, but may miss the ends themselves by a bit.
  return listOf(count, (i) => {
    if (i === 0 || first === last) return first;
    return i === steps ? last : (first * (steps - i) + last * i) / steps;
  });
}

/** Ten times as fast as `Array.from({ length }, …)`. */
function listOf(length: number, entry: (index: number) => number): number[] {
  const list = new Array<number>(length);
  for (let i = 0; i < length; i++) list[i] = entry(i);
  return list;
}

/** The first of the items with the least score. */
export function leastBy<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  requireInteger("find the least item", "items.length", items.length, 1);
  const scores = items.map((item) => score(item));
  const least = scores.reduce((a, b) => Math.min(a, b));
  if (Number.isNaN(least)) requireFinite("find the least item", "score", least);
  return items[scores.indexOf(least)];
}
