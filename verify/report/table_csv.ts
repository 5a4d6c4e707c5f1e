// @ts-types="@types/papaparse"
import Papa from "papaparse";
import type { TableBlock } from "../result/result.ts";

/** Text that a spreadsheet would run as a formula. A signed number is not. */
const FORMULA = /^(?![+-](?:[\d.]+|Infinity)$)(?:\s*[=+\-@]|[\t\r])/;

/** A table as CSV, in full precision. A Monte Carlo column is followed by its standard errors. */
export function tableCsv({ columns, rows, standardErrors = [] }: TableBlock): string {
  const hasErrors = columns.map((_, j) => standardErrors.some((row) => row[j] != null));
  const fields = columns.flatMap((name, j) =>
    hasErrors[j] ? [name, `${name} (standard error)`] : name
  );
  const data = rows.map((row, i) =>
    row.flatMap((cell, j) => hasErrors[j] ? [cell, standardErrors[i]?.[j] ?? null] : [cell])
  );
  return `${Papa.unparse([fields, ...data], { escapeFormulae: FORMULA, newline: "\n" })}\n`;
}
