import { requireInteger } from "../../lib/arguments.ts";
import type { Check } from "../result/result.ts";
import type { OrderingOptions } from "./options.ts";
import { checkMargin } from "./statistical_checks.ts";
import type { Context } from "./target.ts";

/** One check for each neighbouring pair, on the paired differences of shared draws. */
export function checkOrdering(options: OrderingOptions, context: Context): Check[] {
  const first = options.draw(context.rng), names = Object.keys(first);
  requireInteger("order means", "the count of named quantities", names.length, 2);
  // JavaScript lists such keys in numeric order, whatever order they were written in.
  if (names.some((name) => /^\d+$/.test(name))) {
    throw new TypeError(
      `Cannot order means named by bare numbers (${names.join(", ")}): use names such as "n = 10"`,
    );
  }
  const steps: number[][] = names.slice(1).map(() => []);
  function keep(joint: Readonly<Record<string, number>>): void {
    steps.forEach((list, i) => list.push(joint[names[i + 1]] - joint[names[i]]));
  }
  keep(first);

  const width = options.range && options.range[1] - options.range[0];
  return steps.map((list, i) => {
    let used = 0;
    function draw(): number {
      if (used === list.length) keep(options.draw(context.rng));
      return list[used++];
    }
    const range = width === undefined ? undefined : [-width, width] as const;
    const alpha = context.alpha / steps.length;
    const check = checkMargin(
      { ...options, draw, range, bound: 0 },
      { ...context, alpha },
      "at least",
    );
    return { ...check, label: `${names[i]} < ${names[i + 1]}`, quantity: "mean difference" };
  });
}
