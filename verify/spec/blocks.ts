// Turns what a spec passes to `page` into the checked and rounded blocks of its result.
import dedent from "dedent";
import { refuse, requireInteger } from "../../lib/arguments.ts";
import type { Estimate } from "../../lib/statistics/summaries.ts";
import { roundChart } from "../figures/round_chart.ts";
import { proseTokens } from "../result/prose_tokens.ts";
import type {
  FigureBlock,
  ListingBlock,
  ProseBlock,
  ProseRole,
  TableBlock,
  ValueBlock,
} from "../result/result.ts";
import { type Precision, round, store } from "../result/round.ts";
import type { Cell, FigureOptions, TableOptions, ValueOptions } from "./page.ts";

const HOLE = "\u{F8FF}";
const dedentRaw = dedent.withOptions({ escapeSpecialCharacters: false });

/** Reads a template raw, so that TeX needs no doubled backslashes, and keeps its values apart. */
export function proseBlock(
  role: ProseRole,
  template: TemplateStringsArray,
  values: readonly (number | string | Estimate)[],
): ProseBlock {
  const text = dedentRaw(template.raw.join(HOLE)).replaceAll("\\`", "`");
  // Bad maths fails its part now, and not the report later.
  proseTokens(text.split(HOLE));
  const stored = values.map((value, i) => {
    if (typeof value === "string") return value;
    const number = typeof value === "number" ? value : value?.estimate;
    if (typeof number !== "number" || Number.isNaN(number)) {
      refuse(
        "write prose",
        `the value after '${template.raw[i].slice(-30).trim()}'`,
        "a number or text",
        value,
      );
    }
    return store(number);
  });
  const errors = values.map((value) =>
    typeof value === "object" && Number.isFinite(value.standardError)
      ? round(value.standardError, { digits: 2 })
      : null
  );
  const standardErrors = errors.some((error) => error !== null) ? errors : undefined;
  return { kind: "prose", role, template: text.split(HOLE), values: stored, standardErrors };
}

export function valueBlock(
  name: string,
  value: NonNullable<Cell>,
  options: ValueOptions = {},
): ValueBlock {
  return { kind: "value", name, ...storeCell(name, value, options), headline: options.headline };
}

export function tableBlock(name: string, options: TableOptions): TableBlock {
  const { caption, rows } = options;
  requireFileName(name, { caption });
  requireInteger(`write the table "${name}"`, "rows.length", rows.length, 1);
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row) =>
    columns.map((column) => {
      const cell = Object.hasOwn(row, column) ? row[column] : null;
      return cell === null
        ? undefined
        : storeCell(`${name}: ${column}`, cell, { ...options, ...options.columns?.[column] });
    })
  );
  const errors = cells.map((row) => row.map((cell) => cell?.standardError ?? null));
  return {
    kind: "table",
    name,
    caption,
    columns,
    rows: cells.map((row) => row.map((cell) => cell?.value ?? null)),
    standardErrors: errors.flat().some((error) => error !== null) ? errors : undefined,
  };
}

export function figureBlock(
  name: string,
  { caption, alt, key, ...chart }: FigureOptions,
): FigureBlock {
  requireFileName(name, { caption, alt });
  return { kind: "figure", name, caption, alt, key, chart: roundChart(chart) };
}

export function listingBlock(functions: object, { caption }: { caption: string }): ListingBlock {
  const names = Object.keys(functions ?? {});
  if (names.length === 0 || Object.values(functions).some((each) => typeof each !== "function")) {
    refuse("show a listing", "functions", "functions by name, as in { fit }", functions);
  }
  if (!caption?.trim()) refuse("show a listing", "caption", "some text", caption);
  return { kind: "listing", functions: names, caption };
}

function storeCell(
  name: string,
  cell: NonNullable<Cell>,
  precision: Precision,
): Pick<ValueBlock, "value" | "standardError"> {
  if (typeof cell === "string") return { value: cell };
  const { estimate, standardError } = typeof cell === "object" && cell !== null
    ? cell
    : { estimate: cell, standardError: undefined };
  if (typeof estimate !== "number" || Number.isNaN(estimate)) {
    refuse("show a result", name, "a number or text", estimate);
  }
  return {
    value: store(estimate, precision),
    standardError: Number.isFinite(standardError)
      ? round(standardError!, { ...precision, digits: 2 })
      : undefined,
  };
}

/** Tables and figures become files, and each needs its describing text. */
function requireFileName(name: string, texts: Record<string, string>): void {
  if (!/^[a-z0-9][a-z0-9_.-]{0,79}$/.test(name)) {
    refuse("name a file", "name", "lower-case letters, digits, dots, dashes and underscores", name);
  }
  for (const [field, text] of Object.entries(texts)) {
    if (!text?.trim()) refuse(`show "${name}"`, field, "some text", text);
  }
}
