import { summariseChart } from "../figures/round_chart.ts";
import type { Block, Check, Result, StoredNumber } from "../result/result.ts";
import { isStatistical } from "../result/verdicts.ts";
import { mismatch, type SnapshotContext, storedSnapshot } from "./stored_snapshot.ts";

/** Pins the numbers of a spec's run. Each line says what it is, so a changed one reads alone. */
export async function assertResultSnapshot(test: SnapshotContext, result: Result): Promise<void> {
  const lines = await snapshotLines(result);
  const stored = await storedSnapshot(test, lines, "deno task update");
  if (!stored) return;
  const older = await snapshotLines(result, { asFirstRelease: true }), held = new Set(stored.lines);
  const closest = lines.map((line, i) => held.has(older[i]) ? older[i] : line);
  if (closest.join("\n") !== stored.lines.join("\n")) throw mismatch(stored, closest);
}

/** The lines of a spec's snapshot. Version 0.1.0 kept keys in the order that they were written. */
export async function snapshotLines(
  { seed, params, parts }: Result,
  { asFirstRelease = false } = {},
): Promise<string[]> {
  const ordered = asFirstRelease ? (value: object): object => value : sortKeys;
  const lines = [pairs({ seed, ...ordered(params) })];
  for (const { id, blocks } of parts) {
    for (const block of blocks) {
      for (const line of await linesOf(block)) lines.push(`(${id}) ${line}`);
    }
  }
  return lines.join("\n").replaceAll("\r", "").split("\n");

  async function linesOf(block: Block): Promise<string[]> {
    switch (block.kind) {
      case "prose":
      case "listing":
        return [];
      case "value":
        return [`value ${block.name} = ${block.value}`];
      case "table":
        return block.rows.map((row) => {
          const cells = Object.fromEntries(block.columns.map((name, i) => [name, row[i]]));
          return `table ${block.name}: ${pairs(cells)}`;
        });
      case "sheetData": {
        const size = `${block.rows.length} rows of ${block.columns.join(", ")}`;
        return [`data ${block.name}: ${size} #${await digest(block.rows)}`];
      }
      case "figure": {
        const hash = await digest(ordered(block.chart));
        return [`figure ${block.name}: ${summariseChart(block.chart)} #${hash}`];
      }
      case "claim":
        // An exact claim checks its own numbers, and their last digits are only rounding error.
        return [
          `${block.verdict}: ${block.statement}`,
          ...block.checks.filter(({ verdict }) =>
            verdict === "skipped" && verdict !== block.verdict
          )
            .map(({ label }) => `  ${label}: skipped`),
          ...block.checks.filter(isStatistical).map(describeCheck),
        ];
    }
  }
}

function describeCheck(check: Check<StoredNumber>): string {
  const { label, tolerance, resolution, draws } = check;
  // A claim cannot see a thousandth of its resolution, and its theory may be noise of that size.
  const [theory, estimate] = [check.theory, check.estimate].map((figure) =>
    Math.abs(Number(figure)) < Number(resolution) / 1000 ? 0 : figure
  );
  const figures = pairs({ theory, tolerance, resolution, estimate, draws });
  return `  ${label ? `${label}: ` : ""}${figures}`;
}

function pairs(fields: Record<string, unknown>): string {
  return Object.entries(fields).filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => `${name} = ${value}`).join(", ");
}

function sortKeys(data: object): object {
  return JSON.parse(
    JSON.stringify(data),
    (_, value) =>
      value?.constructor === Object
        ? Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]]))
        : value,
  );
}

async function digest(data: unknown): Promise<string> {
  const bytes = new TextEncoder().encode(JSON.stringify(data));
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 6);
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
