import type { ClaimBlock } from "../result/result.ts";
import { isFailure } from "../result/verdicts.ts";
import { type Markup, markup } from "./markup.ts";
import { renderCheck, renderReason } from "./render_check.ts";
import { describeGrid, renderGrid } from "./render_grid.ts";
import { verdictBadge } from "./verdict_badge.ts";

/** Paper cannot unfold, so a grid of up to this many checks is printed open. */
const LARGEST_PRINTED_GRID = 6;

/** A claim with its evidence. A grid of checks folds into one line unless it failed. */
export function renderClaim(
  claim: ClaimBlock,
  { id, isPrint }: { id?: string; isPrint?: boolean } = {},
): Markup {
  const { verdict, checks, statement, erratum } = claim;
  const attributes = markup`class="claim ${verdict}"${id && markup` id="${id}"`}`;
  const head = markup`${verdictBadge(verdict)} ${statement}`;
  if (verdict === "skipped") {
    const reason = renderReason(claim.reason ?? checks[0]?.reason);
    return markup`<div ${attributes}><p>${head}</p>${reason}</div>\n`;
  }
  if (checks.length > 1 && !erratum) {
    const isOpen = isFailure(verdict) || isPrint && checks.length <= LARGEST_PRINTED_GRID;
    return markup`<details ${attributes}${isOpen && markup` open`}>
      <summary>${head} <span class="tally">${describeGrid(checks)}</span></summary>
      ${renderReason(claim.reason)}${renderGrid(checks)}</details>\n`;
  }
  const evidence = checks.map((check) => [
    check.label && markup`<p class="half">${check.label}${erratum && `: ${check.verdict}`}</p>`,
    renderCheck(check),
    // In an erratum that holds, the printed version is meant to fail: that needs no excuse.
    isFailure(verdict) && renderReason(check.reason),
  ]);
  return markup`<div ${attributes}><p>${head}</p>${renderReason(claim.reason)}${evidence}</div>\n`;
}
