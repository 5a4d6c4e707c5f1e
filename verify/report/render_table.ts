import type { TableBlock } from "../result/result.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { counted, decimalsFor, estimateHtml, numberHtml, type NumberStyle } from "./numbers.ts";

const LONGEST_UNFOLDED = 20, PREVIEW = 6;

/** A table. On screen a long one shows its first rows; in print it runs in several columns. */
export function renderTable(table: TableBlock, { isPrint }: { isPrint: boolean }): Markup {
  const { columns, rows, standardErrors } = table;
  const styles = columns.map((_, j) => columnStyle(table, j));
  const isText = columns.map((_, j) => rows.every((row) => typeof row[j] !== "number"));
  const align = (j: number): Content => isText[j] && markup` class="text"`;
  const cells = rows.map((row, i) =>
    row.map((cell, j): Content => {
      if (cell === "Infinity" || cell === "-Infinity") return numberHtml(cell);
      if (typeof cell !== "number") return cell;
      return estimateHtml(cell, standardErrors?.[i]?.[j] ?? 0, styles[j]);
    })
  );
  const head = columns.map((name, j) => markup`<th scope="col"${align(j)}>${name}</th>`);
  const body = cells.map((row) =>
    markup`<tr>${row.map((cell, j) => markup`<td${align(j)}>${cell}</td>`)}</tr>\n`
  );
  const first = (count: number): Markup =>
    markup`<table><thead><tr>${head}</tr></thead><tbody>${body.slice(0, count)}</tbody></table>`;
  const whole = markup`<div class="scroll" tabindex="0">${first(rows.length)}</div>`;
  if (rows.length <= LONGEST_UNFOLDED) return whole;
  if (isPrint) {
    const lengths = columns.map((name, j) => {
      const texts = cells.map((row) => markup`${row[j]}`.source.replace(/<.*?>/g, ""));
      return [...name.split(" "), ...texts].reduce((most, text) => Math.max(most, text.length), 0);
    });
    const width = lengths.reduce((total, length) => total + length + 2, 0);
    return markup`<div class="long" tabindex="0" style="column-width:${width}ch">${
      first(rows.length)
    }</div>`;
  }
  return markup`<div class="scroll preview" tabindex="0">${first(PREVIEW)}</div>
    <details><summary>All ${counted(rows.length, "row")}</summary>${whole}</details>`;
}

/** Numbers of a like size share their decimals, so that the points line up. */
function columnStyle({ rows, standardErrors = [] }: TableBlock, column: number): NumberStyle {
  const sizesIn = (cells: TableBlock["rows"]): number[] =>
    cells.map((row) => row[column]).filter((cell) => typeof cell === "number")
      .map(Math.abs).filter(Boolean).sort((a, b) => a - b);
  const errors = sizesIn(standardErrors), sizes = errors.length ? errors : sizesIn(rows);
  if (sizes.length === 0) return {};
  const least = sizes[0], most = sizes[sizes.length - 1];
  if (errors.length) {
    const decimals = Math.max(decimalsFor(least, 1), decimalsFor(most, 2));
    return most <= 30 * least && decimals <= 6 ? { decimals } : {};
  }
  let decimals = Math.max(decimalsFor(least, 3), decimalsFor(most, 4), most < 1e4 ? 1 : 0);
  if (decimals > 6 || most > 1000 * least) return {};
  while (decimals > 0 && sizes.every((size) => size.toFixed(decimals).endsWith("0"))) decimals--;
  // Rounding must not make a near certainty look like a certainty.
  return sizes.some((size) => size < 1 && Number(size.toFixed(decimals)) === 1) ? {} : { decimals };
}
