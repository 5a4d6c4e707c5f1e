import { InputError } from "../input_error.ts";
import { cellPlace, isMissing, quoted, type Table } from "./table.ts";

/**
 * A column's labels as -1 and +1. The smaller number, or the word that comes first in the
 * alphabet, is -1: the order of the rows has no say.
 */
export function twoClasses(
  table: Table,
  column: number,
): { y: Float64Array; classNames: [string, string] } {
  const classes = new Map<number | string, { label: number | string; row: number }>();
  const keys = Array.from({ length: table.rows }, (_, row) => {
    const label = table.cell(row, column);
    if (isMissing(label)) throw new InputError(`${cellPlace(table, row, column)} has no label`);
    const key = typeof label === "string" ? label.toLowerCase().normalize() : label;
    if (!classes.has(key)) classes.set(key, { label, row });
    if (classes.size > 2) throw wrongCount("more than two classes");
    return key;
  });
  if (classes.size < 2) throw wrongCount("only one class");

  const [a, b] = classes.keys();
  const inOrder = typeof a === typeof b ? a < b : typeof a === "number";
  const [negative, positive] = inOrder ? [a, b] : [b, a];
  return {
    y: Float64Array.from(keys, (key) => key === positive ? 1 : -1),
    classNames: [String(classes.get(negative)!.label), String(classes.get(positive)!.label)],
  };

  function wrongCount(fault: string): InputError {
    const seen = [...classes.values()].map(({ label, row }) =>
      `${quoted(label)} (${table.place(row)})`
    );
    return new InputError(
      `the label column ${quoted(table.names[column])} has ${fault}: ${seen.join(", ")}. ` +
        "Exactly two are needed; if the labels are in another column, name it with --label",
    );
  }
}
