// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { textWidth } from "../figures/text.ts";
import type { TableBlock } from "../result/result.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import {
  counted,
  decimalsFor,
  digitsIn,
  errorDigits,
  estimateHtml,
  numberHtml,
  type NumberStyle,
} from "./numbers.ts";

const LONGEST_UNFOLDED = 20, PREVIEW = 6;
/** The pixels that a table has on a phone, with some to spare for a wider typeface. */
const PHONE_ROOM = 325;

/**
 * A table. On screen a long one shows its first rows, and on a phone a wide one stacks its cells.
 * In print a long one runs in several columns.
 */
export function renderTable(table: TableBlock, { isPrint }: { isPrint: boolean }): Markup {
  const { columns, rows, standardErrors } = table;
  const styles = columns.map((_, j) => columnStyle(table, j));
  const isText = columns.map((_, j) => rows.every((row) => typeof row[j] !== "number"));
  const cells = rows.map((row, i) =>
    row.map((cell, j): Content => {
      if (cell === "Infinity" || cell === "-Infinity") return numberHtml(cell);
      if (typeof cell !== "number") return cell;
      const error = standardErrors?.[i]?.[j] ?? 0;
      return estimateHtml(cell, error, styles[j][error > 0 ? "simulated" : "exact"]);
    })
  );
  // Only words wrap, so a column is as wide as its longest word or number.
  const widths = columns.map((name, j) =>
    rows.flatMap(({ [j]: cell }, i) =>
      typeof cell === "string"
        ? cell.split(" ")
        : markup`${cells[i][j]}`.source.replace(/<.*?>/g, "")
    ).concat(name.split(" ")).reduce((most, text) => Math.max(most, textWidth(text, 1)), 0)
  );
  const ems = widths.reduce((total, width) => total + width + 1, 0);
  const isStacked = 12.5 * ems > PHONE_ROOM;
  const align = (j: number): Content => isText[j] && markup` class="text"`;
  const head = columns.map((name, j) => markup`<th scope="col"${align(j)}>${name}</th>`);
  const body = cells.map((row) =>
    markup`<tr>${
      row.map((cell, j) =>
        markup`<td${align(j)}${isStacked && markup` data-label="${columns[j]}"`}>${cell}</td>`
      )
    }</tr>\n`
  );
  const first = (count: number): Markup =>
    markup`<table${isStacked && markup` class="stack"`}><thead><tr>${head}</tr></thead>
      <tbody>${body.slice(0, count)}</tbody></table>`;
  const whole = markup`<div class="scroll" tabindex="0">${first(rows.length)}</div>`;
  if (rows.length <= LONGEST_UNFOLDED) return whole;
  if (isPrint) {
    return markup`<div class="long" tabindex="0" style="column-width:${Math.ceil(1.1 * ems)}em">${
      first(rows.length)
    }</div>`;
  }
  return markup`<div class="scroll preview" tabindex="0">${first(PREVIEW)}</div>
    <details><summary>All ${counted(rows.length, "row")}</summary>${whole}</details>`;
}

/** Numbers of a like size share their decimals, so that the points line up. */
function columnStyle(
  { rows, standardErrors = [] }: TableBlock,
  column: number,
): Record<"exact" | "simulated", NumberStyle> {
  const sizesIn = (cells: TableBlock["rows"]): number[] =>
    cells.map((row) => row[column]).filter((cell) => typeof cell === "number")
      .map(Math.abs).filter(Boolean).sort((a, b) => a - b);
  const errors = sizesIn(standardErrors), sizes = sizesIn(rows);
  // The column was stored to at least as many digits as its longest fraction has.
  const known = sizes.reduce(
    (most, size) => Number.isInteger(size) ? most : Math.max(most, digitsIn(size)),
    0,
  );
  if (errors.length > 0) {
    const most = errors[errors.length - 1];
    const decimals = Math.max(decimalsFor(errors[0], 1), decimalsFor(most, errorDigits(most)));
    const isShared = decimals <= Math.min(6, decimalsFor(most, 2)) && most < 30;
    return { exact: {}, simulated: isShared ? { decimals, known } : { known } };
  }
  const apart = { exact: {}, simulated: {} };
  if (sizes.length === 0) return apart;
  const least = sizes[0], most = sizes[sizes.length - 1];
  let decimals = Math.max(decimalsFor(least, 3), decimalsFor(most, 4), most < 1e4 ? 1 : 0);
  if (decimals > 6 || most > 1000 * least) return apart;
  while (decimals > 0 && sizes.every((size) => size.toFixed(decimals).endsWith("0"))) decimals--;
  // Rounding must not make a near certainty look like a certainty.
  if (sizes.some((size) => size < 1 && Number(size.toFixed(decimals)) === 1)) return apart;
  return { ...apart, exact: { decimals, known } };
}

/** Text that a spreadsheet would run as a formula. A signed number is not. */
const FORMULA = /^(?![+-](?:[\d.]+|Infinity)$)(?:\s*[=+\-@]|[\t\r])/;

/** A table as CSV, in full precision. A Monte Carlo column is followed by its standard errors. */
export function tableCsv({ columns, rows, standardErrors = [] }: Omit<TableBlock, "kind">): string {
  const hasErrors = columns.map((_, j) => standardErrors.some((row) => row[j] != null));
  const fields = columns.flatMap((name, j) =>
    hasErrors[j] ? [name, `${name} (standard error)`] : name
  );
  const data = rows.map((row, i) =>
    row.flatMap((cell, j) => hasErrors[j] ? [cell, standardErrors[i]?.[j] ?? null] : [cell])
  );
  return `${Papa.unparse([fields, ...data], { escapeFormulae: FORMULA, newline: "\n" })}\n`;
}
