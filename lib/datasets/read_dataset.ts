import { InputError } from "../input_error.ts";
import { type Matrix, zeros } from "../linalg/matrix.ts";
import { chooseColumns } from "./choose_columns.ts";
import type { DataFile } from "./data_file.ts";
import type { Dataset } from "./dataset.ts";
import { delimitedTable } from "./delimited/delimited_table.ts";
import { isLibsvmText, libsvmTable } from "./libsvm_table.ts";
import { MAX_LINES, occurrences, requireWithin } from "./limits.ts";
import { matTable } from "./mat/mat_table.ts";
import { isMatFile } from "./mat/mat_variables.ts";
import { reading } from "./reading.ts";
import { cellPlace, isMissing, quoted, type Table } from "./table.ts";
import { twoClasses } from "./two_classes.ts";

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
 * Reads a two-class data set from delimited text, LIBSVM text or a MATLAB Level 5 file.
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
  return readWith(file, twoClasses);
}

/**
 * As `readDataset`, for a label column of numbers that are kept as they are.
 *
 * @throws {InputError} Naming the cause and the place of any fault in the file.
 */
export function readRegressionDataset(file: DataFile): NamedDataset {
  return readWith(file, (table, label) => ({ y: numbersIn(table, [label]).data }));
}

function readWith<Targets>(file: DataFile, readTargets: (table: Table, label: number) => Targets) {
  return reading(file, () => {
    const { table, features: wanted } = isMatFile(file)
      ? matTable(file)
      : { table: textTable(file.bytes), features: file.features };
    const { label, features } = chooseColumns(table.names, { ...file, features: wanted });
    return {
      x: numbersIn(table, features),
      ...readTargets(table, label),
      featureNames: features.map((column) => table.names[column]),
      labelName: table.names[label],
    };
  });
}

function textTable(bytes: Uint8Array): Table {
  const text = decode(bytes).replace(/\r\n?/g, "\n");
  requireWithin("the file", occurrences(text, "\n"), MAX_LINES, "lines");
  return isLibsvmText(text) ? libsvmTable(text) : delimitedTable(text);
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError("it is neither UTF-8 text nor a MAT file: save it as CSV in UTF-8");
  }
}

function numbersIn(table: Table, columns: readonly number[]): Matrix {
  const numbers = zeros(table.rows, columns.length);
  for (let row = 0, next = 0; row < table.rows; row++) {
    for (const column of columns) {
      const cell = table.cell(row, column);
      if (typeof cell === "string" || !Number.isFinite(cell)) {
        const fault = isMissing(cell)
          ? `is missing${cell === "" ? "" : ` (${quoted(cell)})`}: fill it in or remove the row`
          : `holds ${quoted(cell)}, which is not a finite number: correct it, ` +
            "or choose other columns with --label and --features";
        throw new InputError(`${cellPlace(table, row, column)} ${fault}`);
      }
      numbers.data[next++] = cell;
    }
  }
  return numbers;
}
