import { InputError } from "../input_error.ts";
import type { DataFile } from "./data_file.ts";
import { listed, quoted } from "./table.ts";

/** Row numbers would give away the labels of a sorted file. */
const ROW_NUMBERS = /^(row|id|index|#|unnamed: 0)$/i;

/** The places of the label and the features among `names`, as the user chose or by default. */
export function chooseColumns(
  names: readonly string[],
  choice: Pick<DataFile, "label" | "features">,
): { label: number; features: number[] } {
  const label = choice.label === undefined ? names.length - 1 : findColumn(names, choice.label);
  const features = choice.features?.map((wanted) => findColumn(names, wanted)) ??
    [...names.keys()].filter((j) => j !== label && !(j === 0 && ROW_NUMBERS.test(names[0])));
  if (features.length === 0) {
    throw new InputError(`there is no feature beside the label, column ${quoted(names[label])}`);
  }
  const taken = new Set<number>();
  for (const column of features) {
    const fault = column === label ? "both the label and a feature" : "chosen twice";
    if (column === label || taken.has(column)) {
      throw new InputError(`column ${quoted(names[column])} is ${fault}`);
    }
    taken.add(column);
  }
  return { label, features };
}

/** The place of the name, whose letter case matters only to tell two apart, or else -1. */
export function findName(names: readonly string[], wanted: string): number {
  const name = wanted.trim();
  const same = names.includes(name)
    ? (other: string) => other === name
    : (other: string) => other.toLowerCase() === name.toLowerCase();
  const place = names.findIndex(same);
  if (place === names.findLastIndex(same)) return place;
  throw new InputError(`several columns are called ${quoted(name)}: choose one by its number`);
}

function findColumn(names: readonly string[], wanted: string): number {
  const named = findName(names, wanted);
  const place = named < 0 && /^\s*\d+\s*$/.test(wanted) ? Number(wanted) - 1 : named;
  if (place >= 0 && place < names.length) return place;
  throw new InputError(
    `there is no column ${quoted(wanted)}: give a number from 1 to ${names.length}, ` +
      `or one of ${listed(names.map(quoted))}`,
  );
}
