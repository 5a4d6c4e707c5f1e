import { type Move, shown, type SpecChange } from "./compare_reports.ts";

const MOST_LINES = 40;

/** The changes for a terminal. The page has the rest of any long list. */
export function diffText(changes: readonly SpecChange[]): string {
  if (changes.length === 0) return "No number, verdict or figure differs.";
  return changes.map(({ id, onlyIn, moves }) => {
    if (onlyIn) return `${id}: only in the ${onlyIn} report`;
    const rest = moves.length > MOST_LINES
      ? [`and ${moves.length - MOST_LINES} more, on the page`]
      : [];
    return [id, ...moves.slice(0, MOST_LINES).map(describe), ...rest].join("\n  ");
  }).join("\n");
}

function describe({ name, before, after, standardErrors }: Move): string {
  if (before?.figure && after?.figure) return `${name}: changed`;
  return `${name}: ${shown(before)} -> ${shown(after)}${
    standardErrors === undefined ? "" : ` (${standardErrors} standard errors)`
  }`;
}
