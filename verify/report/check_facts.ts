import { scientific } from "../figures/ticks.ts";
import type { Check, StoredNumber } from "../result/result.ts";
import { type Content, joined, markup } from "./markup.ts";
import { decimalsFor, numberHtml, type NumberStyle } from "./numbers.ts";

/** The figures of a check by name, in the order that they are shown. Absent ones are undefined. */
export function checkFacts(check: Check<StoredNumber>): Map<string, Content> {
  const { theory, estimate, interval, resolution, tolerance, relation, guarantee, draws } = check;
  const style = styleFor(check);
  const fine = (value?: StoredNumber): Content => value !== undefined && numberHtml(value, style);
  const coarse = (value?: StoredNumber): Content => !!value && numberHtml(value, { digits: 3 });
  const sign = relation === "at most" ? "≤\u00A0" : relation === "at least" ? "≥\u00A0" : "";
  const rivals = Object.entries(check.rivals ?? {})
    .map(([name, value]) => markup`${name} (${fine(value)})`);
  const isExact = guarantee === "deterministic", isDrawn = !isExact && guarantee !== "search";
  const facts: [string, Content][] = [
    [
      "Theory",
      theory !== undefined && [sign, Number.isInteger(theory) ? numberHtml(theory) : fine(theory)],
    ],
    [isExact ? "Computed" : "Estimate", fine(estimate)],
    ["Interval", interval && markup`[${fine(interval[0])}, ${fine(interval[1])}]`],
    ["Resolution", coarse(resolution)],
    ["Tolerance", coarse(tolerance)],
    [isDrawn ? "Draws" : "Cases", !!draws && !(isExact && draws === 1) && numberHtml(draws)],
    ["Measured", check.quantity],
    ["Guarantee", guarantee],
    [
      check.verdict === "confirmed" ? "Rules out" : "Rivals",
      rivals.length > 0 && joined(rivals, "; "),
    ],
  ];
  return new Map(facts.filter(([, content]) => content));
}

/** Enough digits to see a discrepancy as small as the check can. */
function styleFor({ theory, resolution, verdict }: Check<StoredNumber>): NumberStyle {
  const size = Number(theory), step = Number(resolution);
  if (!(Number.isFinite(size + step) && step > 0)) {
    return { digits: verdict === "confirmed" ? 6 : 10 };
  }
  const decimals = decimalsFor(step, 2);
  // A tiny bound must not be shown as zero.
  const isVisible = size === 0 || Math.abs(size) >= step / 10;
  if (decimals <= 6 && isVisible) return { decimals };
  return {
    digits: Math.min(8, Math.max(3, size && scientific(size)[1] - scientific(step)[1] + 2)),
  };
}
