import { refuse } from "../../lib/arguments.ts";
import { type Precision, store } from "../result/round.ts";
import { mismatch, type SnapshotContext, storedSnapshot, without } from "./stored_snapshot.ts";

/**
 * Pins the numbers in `value` (nested objects, arrays, typed arrays, maps and sets) as a snapshot
 * that neither noise in the last bits nor the order of keys can break. NaN is never stored.
 * `test` is the context of a test under `deno test`, Vitest or `node --test` (Node 22.13 or later),
 * and that runner's own flag stores the snapshot.
 *
 * @example
 * ```ts ignore
 * import { assertNumericSnapshot } from "@assay/assay";
 *
 * Deno.test("the roots stay put", async (t) => {
 *   const roots = [Math.SQRT2, Math.sin(Math.PI)];
 *   await assertNumericSnapshot(t, { roots }, { digits: 4, floor: 1e-12 });
 * });
 * ```
 */
export async function assertNumericSnapshot(
  test: SnapshotContext,
  value: unknown,
  precision: Precision = {},
): Promise<void> {
  const unknown = Object.keys(precision).find((name) => name !== "digits" && name !== "floor");
  if (unknown !== undefined) refuse("take a snapshot", "an option", "digits or floor", unknown);
  const lists = new Map<object, unknown[]>();
  const sorted = leavesOf(value, { precision, sorts: true, lists });
  const lines = sorted.map(({ line }) => line);
  const stored = await storedSnapshot(test, lines);
  if (!stored || agree(stored.lines, sorted, precision)) return;
  // Snapshots from 0.1.0 hold maps and sets in the order that they were filled.
  const asFilled = leavesOf(value, { precision, sorts: false, lists });
  if (!agree(stored.lines, asFilled, precision)) throw mismatch(stored, lines);
}

/** One line of a snapshot. It starts with its path, so a changed one says which entry moved. */
interface Leaf {
  readonly line: string;
  readonly number?: number;
}

interface Walk {
  readonly precision: Precision;
  /** Whether to sort the entries of maps and sets. */
  readonly sorts: boolean;
  /** What each list held, since an iterator can be read only once. */
  readonly lists: Map<object, unknown[]>;
}

function leavesOf(value: unknown, { precision, sorts, lists }: Walk): Leaf[] {
  const ancestors = new Set<object>();
  return leaves(value, "value");

  function leaves(item: unknown, path: string): Leaf[] {
    const isOpaque = typeof item === "function" || typeof item === "symbol" ||
      item instanceof Promise;
    if (isOpaque || Number.isNaN(item instanceof Date ? item.getTime() : item)) {
      refuse("take a snapshot", path, "a number or other plain data", item);
    }
    if (typeof item === "number") {
      return [{ line: `${path} = ${store(item, precision)}`, number: item }];
    }
    if (typeof item !== "object" || item === null || item instanceof Date) {
      const line = `${path} = ${typeof item === "bigint" ? item : JSON.stringify(item)}`;
      const fields = item instanceof Date ? fieldsOf(item) : [];
      return [{ line }, ...fields.flatMap(([name, field]) => leaves(field, `${path}.${name}`))];
    }
    if (ancestors.has(item)) refuse("take a snapshot", path, "free of cycles", "its own ancestor");
    ancestors.add(item);
    const found = [
      ...entriesOf(item).flatMap((entry, i) => leaves(entry, `${path}[${i}]`)),
      ...fieldsOf(item).flatMap(([name, field]) => leaves(field, `${path}.${name}`)),
    ];
    ancestors.delete(item);
    if (found.length > 0) return found;
    // An instance whose state is all private would be pinned as nothing, and always match.
    const isPlain = Object.getPrototypeOf(Object.getPrototypeOf(item) ?? Object.prototype) === null;
    if (!isPlain && !(Symbol.iterator in item)) {
      refuse("take a snapshot", path, "an object with fields to read", item);
    }
    return [{ line: `${path} is empty` }];
  }

  function entriesOf(item: object): unknown[] {
    if (!(Symbol.iterator in item)) return [];
    const entries = lists.get(item) ?? Array.from(item as Iterable<unknown>);
    lists.set(item, entries);
    if (!sorts || !(item instanceof Map || item instanceof Set)) return entries;
    const textOf = (entry: unknown): string =>
      leaves(entry, "entry").map(({ line }) => line).join();
    return entries.map((entry): Named => [textOf(entry), entry]).sort(byName).map(([, e]) => e);
  }
}

type Named = [name: string, value: unknown];

const byName = ([a]: Named, [b]: Named): number => a < b ? -1 : a > b ? 1 : 0;

/** The enumerable fields, by name. A list may have some beside its entries. */
function fieldsOf(item: object): Named[] {
  const isList = Array.isArray(item) || ArrayBuffer.isView(item);
  return Reflect.ownKeys(item)
    .filter((key) => Object.prototype.propertyIsEnumerable.call(item, key))
    .map((key): Named => [String(key), Reflect.get(item, key)])
    .filter(([name]) => !(isList && /^(0|[1-9]\d*)$/.test(name)))
    .sort(byName);
}

/** Whether the stored lines, in any order, are these leaves. */
function agree(stored: readonly string[], leaves: Leaf[], { digits = 6 }: Precision): boolean {
  const lines = leaves.flatMap(({ line }) => line.split("\n"));
  const pathOf = (line: string): string => line.slice(0, line.lastIndexOf(" = ") + 3);
  const numbers = new Map(leaves.map(({ line, number }) => [pathOf(line), number]));
  const was = without(stored, lines), now = without(lines, stored);
  // Whole numbers keep every digit and others do not, and one ulp can turn either into the other.
  const isNoise = (line: string): boolean => {
    const before = Number(line.slice(pathOf(line).length)), after = numbers.get(pathOf(line));
    if (after === undefined || !Number.isFinite(after)) return false;
    const ulp = Number.EPSILON * Math.abs(after),
      mayBeNoise = !Number.isInteger(after) || ulp > 0.25;
    return Math.abs(after - before) <= 2 * ulp ||
      mayBeNoise && before === Number(after.toPrecision(digits));
  };
  return was.length === now.length && without(was.map(pathOf), now.map(pathOf)).length === 0 &&
    was.every(isNoise);
}
