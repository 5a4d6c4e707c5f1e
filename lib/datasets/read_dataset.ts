import { InputError } from "../input_error.ts";
import { arffTable, isArffText } from "./arff_table.ts";
import { type DataFile, MAX_LINES, occurrences, reading, requireWithin } from "./data_file.ts";
import type { Dataset } from "./dataset.ts";
import { delimitedTable } from "./delimited_table.ts";
import { chosenFeatures, defaultFeatures, type Feature, featureMatrix } from "./features.ts";
import {
  classFault,
  findClassColumn,
  givenLabel,
  rowsOfClasses,
  sayLast,
  twoClasses,
} from "./labels.ts";
import { isLibsvmText, libsvmTable } from "./libsvm_table.ts";
import { matTable } from "./mat_table.ts";
import { isMatFile } from "./mat_variables.ts";
import {
  type Cell,
  cellsOf,
  type Column,
  counted,
  findColumns,
  isMissing,
  listed,
  quoted,
  type Say,
  type Table,
} from "./table.ts";

/** A data set that knows what its columns are called. */
export interface NamedDataset extends Dataset {
  /** A name for each column of `x`: `x1`, `x2` and so on where the file gives none. */
  readonly featureNames: readonly string[];
  /** The name of the column that `y` came from. */
  readonly labelName: string;
}

/** A named data set whose labels are -1 and +1. */
export interface TwoClassDataset extends NamedDataset {
  /** What the file calls class -1 and class +1. */
  readonly classNames: readonly [negative: string, positive: string];
}

/**
 * Reads a two-class data set from delimited text, ARFF, LIBSVM text or a MATLAB Level 5 file.
 *
 * @throws {InputError} Naming the cause and the place of any fault in the file.
 *
 * @example
 * ```ts
 * import { readDataset } from "@assay/assay";
 *
 * const bytes = new TextEncoder().encode("height;ripe\n1,5;no\n2,25;yes\n");
 * const { x, y, classNames } = readDataset({ name: "fruit.csv", bytes });
 * console.log(x.data, y, classNames); // [1.5, 2.25], [-1, 1], ["no", "yes"]
 * ```
 */
export function readDataset(file: DataFile): TwoClassDataset {
  return reading(file, () => {
    const { label, rows, ...inputs } = readInputs(file, "categories");
    return { ...inputs, ...twoClasses(label, rows, file.classes) };
  });
}

/**
 * As `readDataset`, for a label column of numbers that are kept as they are.
 *
 * @throws {InputError} Naming the cause and the place of any fault in the file.
 */
export function readRegressionDataset(file: DataFile): NamedDataset {
  return reading(file, () => {
    if (file.classes) throw new InputError("--classes has no meaning where the label is a number");
    const { label, rows, ...inputs } = readInputs(file, "numbers");
    return { ...inputs, y: new Float64Array(rows.map((row) => label.numbers[row])) };
  });
}

/** A plain phrase for a page: `5 rows and 1 feature (height), with ripe = no in 2 rows and yes in 3`. */
export function describeDataset(data: TwoClassDataset): string {
  const { x, y, featureNames, labelName, classNames: [negative, positive] } = data;
  const positives = y.filter((label) => label > 0).length;
  return `${counted(x.rows, "row")} and ${counted(x.columns, "feature")} (${
    listed(featureNames)
  }), ` +
    `with ${labelName} = ${negative} in ${counted(x.rows - positives, "row")} ` +
    `and ${positive} in ${counted(positives, "row")}`;
}

/** Chooses the label, the features and the rows, and refuses a file with all its faults at once. */
function readInputs(file: DataFile, labelHolds: "categories" | "numbers") {
  const say: Say = (sentence) => file.onDecision?.(sentence), { classes } = file;
  const { table, features: wanted } = readTable(file, say);
  const chosen = new Set<Column>();
  for (const column of wanted?.flatMap((name) => findColumns(table, name)) ?? []) {
    if (chosen.has(column)) throw new InputError(`column ${quoted(column.name)} is chosen twice`);
    chosen.add(column);
  }
  const label = givenLabel(table, file) ??
    (labelHolds === "categories"
      ? findClassColumn(table, { classes, chosen, say })
      : sayLast(table, say));
  if (chosen.has(label)) {
    throw new InputError(`column ${quoted(label.name)} is both the label and a feature`);
  }
  const { features, question } = chosen.size > 0
    ? { features: chosenFeatures(chosen), question: undefined }
    : defaultFeatures(table, { column: label, holds: labelHolds }, say);

  // Most columns hold only finite numbers, and need no second look.
  const suspects = [...features, { column: label, holds: labelHolds }]
    .filter(({ column }) => !allFinite(column.numbers));
  let rows = classes ? rowsOfClasses(label, classes, say) : [...label.numbers.keys()];
  if (file.dropMissing) rows = completeRows(table, suspects, { rows, say });
  const faults = [
    question,
    ...suspects.flatMap((suspect) => cellFaults(table, suspect, { rows, label })),
    labelHolds === "categories" ? classFault(table, label, rows) : undefined,
  ].filter((fault) => fault !== undefined);
  if (faults.length > 1) {
    const more = faults.length > 100 ? ["and so on"] : [];
    throw new InputError(
      [`it has ${faults.length} faults:`, ...faults.slice(0, 100), ...more].join("\n  "),
    );
  }
  if (faults.length > 0) throw new InputError(faults[0]);
  return { ...featureMatrix(features, rows, say), labelName: label.name, label, rows };
}

function readTable(file: DataFile, say: Say): { table: Table; features?: readonly string[] } {
  const { header, features } = file, text = isMatFile(file) ? undefined : decode(file.bytes);
  if (text !== undefined && !isArffText(text) && !isLibsvmText(text)) {
    return { table: delimitedTable(text, header, say), features };
  }
  if (typeof header === "number") throw new InputError("--header is only for delimited text");
  if (text === undefined) return matTable(file, say);
  return { table: isArffText(text) ? arffTable(text) : libsvmTable(text, say), features };
}

function decode(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(
      "it is neither UTF-8 text nor a MAT file: unpack it if it is an archive, or save it as CSV in UTF-8",
    );
  }
  if (text.includes("\r")) text = text.replace(/\r\n?/g, "\n");
  requireWithin("the file", occurrences(text, "\n"), MAX_LINES, "lines");
  return text;
}

function allFinite(numbers: Float64Array): boolean {
  for (let i = 0; i < numbers.length; i++) if (!Number.isFinite(numbers[i])) return false;
  return true;
}

function completeRows(
  table: Table,
  suspects: readonly Feature[],
  { rows, say }: { rows: number[]; say: Say },
): number[] {
  const lacking = new Set<number>();
  for (const { column } of suspects) {
    const cells = cellsOf(column);
    for (const row of rows) if (isMissing(cells[row])) lacking.add(row);
  }
  if (lacking.size === rows.length) {
    throw new InputError("every row has a missing cell: choose other columns with --features");
  }
  if (lacking.size > 0) {
    const places = rows.filter((row) => lacking.has(row)).slice(0, 13).map(table.place);
    say(`Left out ${counted(lacking.size, "row")} with a missing cell (${listed(places)}).`);
  }
  return rows.filter((row) => !lacking.has(row));
}

/** The first missing cell of a column and its first unreadable one, each with the way forward. */
function cellFaults(
  table: Table,
  { column, holds }: Feature,
  { rows, label }: { rows: number[]; label: Column },
): string[] {
  const name = `column ${quoted(column.name)}`, isLabel = column === label;
  if (holds === "free text") return [`${name} holds free text: leave it out of --features`];
  if (holds === "categories" && !isLabel) return [];
  const cells = cellsOf(column);
  function fault(isFaulty: (cell: Cell) => boolean, what: (cell: Cell) => string, advice: string) {
    const faulty = rows.filter((row) => isFaulty(cells[row])), [row] = faulty;
    if (faulty.length === 0) return [];
    const more = faulty.length > 1 ? ` (and so in ${counted(faulty.length - 1, "more row")})` : "";
    const ifHeader = faulty.length === 1 && row === 0 && table.firstRowAdvice;
    return [
      `${table.place(row)}, ${name} ${what(cells[row])}${more}: ${advice}${
        ifHeader ? `. ${ifHeader}` : ""
      }`,
    ];
  }
  const missing = fault(
    isMissing,
    (cell) => isLabel ? "has no label" : `is missing${cell === "" ? "" : ` (${quoted(cell)})`}`,
    `fill it in, ${
      isLabel ? "choose another --label, " : ""
    }or leave such rows out with --drop-missing`,
  );
  const unreadable = holds !== "numbers" ? [] : fault(
    (cell) => !Number.isFinite(cell) && !isMissing(cell),
    (cell) => {
      const mark = /^[+\-\u2212]?\d+([.,])[\d.,]+$/.exec(String(cell))?.[1];
      return `holds ${quoted(cell)}, ` +
        (mark
          ? `where "${mark}" could mark decimals or thousands`
          : "which is not a finite number");
    },
    `write it as a plain number, or choose ${isLabel ? "another --label" : "other --features"}`,
  );
  return [...unreadable, ...missing];
}
