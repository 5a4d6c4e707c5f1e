import { InputError } from "../input_error.ts";
import type { Matrix } from "../linalg/matrix.ts";
import { type DataFile, MAX_COLUMNS, requireWithin } from "./data_file.ts";
import {
  blankColumns,
  type Column,
  findName,
  listed,
  quoted,
  type Say,
  type Table,
} from "./table.ts";
import { matVariables } from "./mat_variables.ts";

type Variable = [name: string, value: Matrix];

/**
 * Sets a MAT file's features and labels side by side, labels last. Matrix `X` gives the columns
 * `X_1`, `X_2` and so on. Also returns the user's choice of features, with matrices spelled out.
 */
export function matTable(file: DataFile, say: Say): { table: Table; features?: readonly string[] } {
  const variables = [...matVariables(file.bytes)].filter(([, { data }]) => data.length > 1);
  if (variables.length === 0) throw new InputError("it holds no matrix of real numbers");
  const names = variables.map(([name]) => name);
  const named = (name = ""): Variable | undefined => variables[findName(names, name)];
  const unclear = (choice: string) => {
    const sizes = variables.map(([name, x]) => `${quoted(name)} (${x.rows} by ${x.columns})`);
    return new InputError(`name ${choice}: the variables are ${listed(sizes)}`);
  };

  const vectors = variables.filter(isVector);
  const candidates = vectors.length > 1 ? vectors.filter(hasTwoValues) : vectors;
  const label = named(file.label) ??
    (variables.length === 1 ? variables[0] : candidates.length === 1 ? candidates[0] : undefined);
  if (!label || !(isVector(label) || variables.length === 1)) {
    throw unclear("the vector of labels with --label");
  }
  const rows = isVector(label) ? label[1].data.length : label[1].rows;
  const others = variables.filter((variable) =>
    variable !== label && [variable[1].rows, variable[1].columns].includes(rows)
  );
  const isClear = others.length === 1 || others.every(isVector);
  if (variables.length > 1 && (others.length === 0 || !(isClear || file.features))) {
    throw unclear(`features that have ${rows} rows, like ${quoted(label[0])}, with --features`);
  }

  const used = new Map([...others, label].map((variable) => [variable, columnsOf(variable, rows)]));
  const columns = [...used.values()].flat();
  const unused = variables.filter((variable) => !used.has(variable)).map(([name]) => quoted(name));
  if (isVector(label) && file.label === undefined) {
    say(`The label is the variable ${quoted(label[0])}.`);
  }
  if (unused.length > 0) say(`Left out, for want of ${rows} rows: ${listed(unused)}.`);

  // By their numbers, since looking up each of a wide matrix's names would take quadratic time.
  const spelledOut = (name: string) => {
    const variable = named(name), own = variable && variable !== label && used.get(variable);
    return own ? `${columns.indexOf(own[0]) + 1}-${columns.indexOf(own.at(-1)!) + 1}` : name;
  };
  const table: Table = {
    columns,
    label: isVector(label) ? columns.at(-1) : undefined,
    place: (row) => `row ${row + 1}`,
  };
  return { table, features: file.features?.map(spelledOut) };
}

function isVector([, { rows, columns }]: Variable): boolean {
  return rows === 1 || columns === 1;
}

function hasTwoValues([, { data }]: Variable): boolean {
  const other = data.find((value) => value !== data[0]);
  return other !== undefined && data.every((value) => value === data[0] || value === other);
}

/** A variable may hold its examples as rows or as columns. */
function columnsOf([name, value]: Variable, rows: number): Column[] {
  const width = value.data.length / rows;
  requireWithin(`variable ${quoted(name)}`, width, MAX_COLUMNS, "columns");
  const [rowStep, columnStep] = value.rows === rows ? [width, 1] : [1, rows];
  const headings = Array.from(
    { length: width },
    (_, j) => width === 1 ? { name } : { name: `${name}_${j + 1}`, kind: "nameless" as const },
  );
  const columns = blankColumns(headings, rows);
  columns.forEach(({ numbers }, j) => {
    for (let row = 0; row < rows; row++) numbers[row] = value.data[row * rowStep + j * columnStep];
  });
  return columns;
}
