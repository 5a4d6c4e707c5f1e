import { summariseChart } from "../figures/round_chart.ts";
import type { Block, Check, Result, StoredNumber } from "../result/result.ts";
import { isStatistical } from "../result/verdicts.ts";

/** The numbers of a run as text. Each line says what it is, so a changed one reads on its own. */
export async function snapshotText({ seed, params, parts }: Result): Promise<string> {
  const lines = [pairs({ seed, ...params })];
  for (const { id, blocks } of parts) {
    for (const block of blocks) {
      lines.push(...(await linesOf(block)).map((line) => `(${id}) ${line}`));
    }
  }
  return lines.join("\n");
}

async function linesOf(block: Block): Promise<string[]> {
  switch (block.kind) {
    case "prose":
    case "listing":
      return [];
    case "value":
      return [`value ${block.name} = ${block.value}`];
    case "table":
      return block.rows.map((row) =>
        `table ${block.name}: ${
          pairs(Object.fromEntries(block.columns.map((name, i) => [name, row[i]])))
        }`
      );
    case "sheetData":
      return [
        `data ${block.name}: ${block.rows.length} rows of ${
          block.columns.join(", ")
        } #${await digest(block.rows)}`,
      ];
    case "figure":
      return [`figure ${block.name}: ${summariseChart(block.chart)} #${await digest(block.chart)}`];
    case "claim":
      // An exact claim checks its own numbers, and their last digits are only rounding error.
      return [
        `${block.verdict}: ${block.statement}`,
        ...block.checks.filter(isStatistical).map(describeCheck),
      ];
  }
}

function describeCheck(
  { label, theory, tolerance, resolution, estimate, draws }: Check<StoredNumber>,
): string {
  return `  ${label ? `${label}: ` : ""}${
    pairs({ theory, tolerance, resolution, estimate, draws })
  }`;
}

function pairs(fields: Record<string, unknown>): string {
  return Object.entries(fields).filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => `${name} = ${value}`).join(", ");
}

async function digest(data: unknown): Promise<string> {
  const hash = await crypto.subtle.digest(
    "SHA-256",
    new TextEncoder().encode(JSON.stringify(data)),
  );
  return new Uint8Array(hash, 0, 6).toHex();
}
