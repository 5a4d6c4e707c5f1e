import type { Check, StoredNumber } from "../result/result.ts";
import { round } from "../result/round.ts";
import { type Markup, markup } from "./markup.ts";

const WIDTH = 168, MARGIN = 10;

/**
 * A statistical check at a glance: the theory as a tick, the region that confirms it as a band,
 * and the estimate with its interval. Undefined for a check that has no interval.
 */
export function intervalGraphic(check: Check<StoredNumber>): Markup | undefined {
  const theory = Number(check.theory), estimate = Number(check.estimate);
  if (!check.interval || !Number.isFinite(theory)) return undefined;
  const interval = check.interval.map(Number);
  if (interval.some(Number.isNaN)) return undefined;
  const reach = Number(check.resolution ?? 0) + Number(check.tolerance ?? 0);
  const band = [
    check.relation === "at most" ? -Infinity : theory - reach,
    check.relation === "at least" ? Infinity : theory + reach,
  ];
  const shown = [theory - reach, theory + reach, estimate, ...interval].filter(Number.isFinite);
  const least = Math.min(...shown), length = Math.max(...shown) - least || 1;
  const at = (value: number): number => {
    const x = MARGIN + (value - least) / length * (WIDTH - 2 * MARGIN);
    return round(Math.min(WIDTH, Math.max(0, x)), { digits: 4 });
  };
  const dot = Number.isFinite(estimate) && markup`<circle cx="${at(estimate)}" cy="12" r="3.2"/>`;
  // The figures beside it say the same, so a screen reader may pass it by.
  return markup`<svg class="interval ${check.verdict}" viewBox="0 0 ${WIDTH} 24" aria-hidden="true">\
<path class="axis" d="M0 12H${WIDTH}"/>\
<path class="band" d="M${at(band[0])} 4H${at(band[1])}V20H${at(band[0])}z"/>\
<path class="theory" d="M${at(theory)} 1V23"/>\
<path class="limits" d="M${at(interval[0])} 12H${at(interval[1])}"/>${dot}</svg>`;
}
