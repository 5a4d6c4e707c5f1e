import { refuse } from "../../lib/arguments.ts";
import { type Precision, store } from "../result/round.ts";
import { assertText, type SnapshotContext } from "./assert_text.ts";

/**
 * Pins the numbers in `value` (nested objects, arrays, typed arrays, maps and sets) as a snapshot
 * that noise in the last bits cannot break. `deno test -u` stores it. NaN is never stored.
 *
 * @example
 * ```ts ignore
 * import { assertNumericSnapshot } from "@assay/assay";
 *
 * Deno.test("the roots stay put", async (t) => {
 *   await assertNumericSnapshot(t, { roots: [Math.SQRT2, Math.sin(Math.PI)] }, { digits: 4 });
 * });
 * ```
 */
export function assertNumericSnapshot(
  test: SnapshotContext,
  value: unknown,
  precision?: Precision,
): Promise<void> {
  return assertText(test, { text: leaves(value, "value").join("\n"), accept: "deno test -u" });

  /** One line for each entry, with its path, so that a changed line says which entry moved. */
  function leaves(item: unknown, path: string): string[] {
    if (Number.isNaN(item) || typeof item === "function" || item instanceof Promise) {
      refuse("take a snapshot", path, "a number or other plain data", item);
    }
    if (typeof item === "number") return [`${path} = ${store(item, precision)}`];
    if (typeof item !== "object" || item === null || item instanceof Date) {
      return [`${path} = ${typeof item === "bigint" ? item : JSON.stringify(item)}`];
    }
    const lines = Symbol.iterator in item
      ? Array.from(item as Iterable<unknown>, (entry, i) => leaves(entry, `${path}[${i}]`))
      : Object.entries(item).map(([key, entry]) => leaves(entry, `${path}.${key}`));
    if (lines.length > 0) return lines.flat();
    // An instance whose state is all private would be pinned as nothing, and always match.
    if (!(Symbol.iterator in item) && Object.getPrototypeOf(item) !== Object.prototype) {
      refuse("take a snapshot", path, "an object with fields to read", item);
    }
    return [`${path} is empty`];
  }
}
