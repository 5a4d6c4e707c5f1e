import type { Check, StoredNumber } from "../result/result.ts";
import { checkFacts } from "./check_facts.ts";
import { intervalGraphic } from "./interval_graphic.ts";
import { type Markup, markup } from "./markup.ts";
import { counted } from "./numbers.ts";
import { renderNotes, renderReason } from "./render_check.ts";
import { verdictBadge } from "./verdict_badge.ts";

const MOST_REASONS = 5;

/** Many checks as a table. What they all share is said once, below it. */
export function renderGrid(checks: readonly Check<StoredNumber>[]): Markup {
  const facts = checks.map(checkFacts), graphics = checks.map(intervalGraphic);
  const names = [...new Set(facts.flatMap((row) => [...row.keys()]))];
  const isShared = (name: string): boolean =>
    name !== "Estimate" && name !== "Computed" &&
    new Set(facts.map((row) => markup`${row.get(name)}`.source)).size === 1;
  const columns = names.filter((name) => !isShared(name)), hasGraphics = graphics.some(Boolean);
  const head = [
    markup`<th scope="col" class="text">Case</th>`,
    hasGraphics && markup`<td></td>`,
    columns.map((name) => markup`<th scope="col">${name}</th>`),
  ];
  const rows = checks.map(({ label, verdict }, i) => {
    const badge = verdict !== "confirmed" && [" ", verdictBadge(verdict)];
    const cells = [
      ...hasGraphics ? [graphics[i]] : [],
      ...columns.map((name) => facts[i].get(name)),
    ]
      .map((content) => markup`<td>${content}</td>`);
    return markup`<tr><th scope="row">${label ?? i + 1}${badge}</th>${cells}</tr>\n`;
  });
  const notes = renderNotes(names.filter(isShared).map((name) => [name, facts[0].get(name)]));
  const reasons = checks.filter(({ reason }) => reason).slice(0, MOST_REASONS)
    .map(({ label, reason }) => renderReason(label ? `${label}: ${reason}` : reason));
  return markup`<div class="scroll" tabindex="0"><table>
    <thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>${notes}${reasons}`;
}

/** The line that stands for a folded grid, such as "12 cases, 1 refuted, finite-sample". */
export function describeGrid(checks: readonly Check<StoredNumber>[]): string {
  const exceptions = [...Map.groupBy(checks, ({ verdict }) => verdict)]
    .filter(([verdict]) => verdict !== "confirmed")
    .map(([verdict, { length }]) => `${length} ${verdict}`);
  const guarantees = new Set(checks.flatMap(({ guarantee }) => guarantee ?? []));
  return [counted(checks.length, "case"), ...exceptions, ...guarantees].join(", ");
}
