// A claim on a page: its verdict, what was measured, and how that stands to the theory.
import { scientific } from "../figures/ticks.ts";
import type { Check, ClaimBlock, StoredNumber, Verdict } from "../result/result.ts";
import { round } from "../result/round.ts";
import { fittingRival, isFailure, skippedCases, weakestNotes } from "../result/verdicts.ts";
import { type Content, joined, type Markup, markup } from "./markup.ts";
import { counted, decimalsFor, estimateHtml, numberHtml, type NumberStyle } from "./numbers.ts";

type StoredCheck = Check<StoredNumber>;

/** Paper cannot unfold, so a grid of up to this many checks is printed open. */
const LARGEST_PRINTED_GRID = 6;
const MOST_REASONS = 5;
/** Facts that read better as a sentence than as a figure. */
const WORDY = ["Guarantee", "Rules out", "Rivals"];

/** A verdict in words. Its colour and sign only repeat them. */
export function verdictBadge(verdict: Verdict | "pending", words: string = verdict): Markup {
  return markup`<span class="verdict ${verdict}">${words}</span>`;
}

/** Whether a live page has yet to decide a claim. No stored claim is pending. */
export function isPending({ verdict }: ClaimBlock): boolean {
  return verdict as string === "pending";
}

/** A claim's verdict, and beside it the cases that the verdict leaves out. */
export function claimBadge(claim: ClaimBlock): Markup {
  if (isPending(claim)) return verdictBadge("pending", "checking…");
  const { length } = skippedCases(claim), cases = counted(claim.checks.length, "case");
  return joined(
    [
      verdictBadge(claim.verdict),
      length && verdictBadge("skipped", `${length} of ${cases} skipped`),
    ],
    " ",
  );
}

/** A claim with its evidence. A grid of checks folds into one line unless it failed. */
export function renderClaim(
  claim: ClaimBlock,
  { id, isPrint, link }: { id?: string; isPrint?: boolean; link?: Content } = {},
): Markup {
  const { verdict, checks, statement, erratum } = claim;
  const head = markup`${claimBadge(claim)} ${statement}`;
  const box = (body: Markup): Markup =>
    markup`<div class="claim ${verdict}"${id && markup` id="${id}"`}>${link}${body}</div>\n`;
  if (verdict === "skipped") {
    return box(markup`<p>${head}</p>${renderReason(claim.reason ?? checks[0]?.reason)}`);
  }
  if (checks.length > 1 && !erratum) {
    const isOpen = isFailure(verdict) ||
      isPrint && (checks.length <= LARGEST_PRINTED_GRID || skippedCases(claim).length > 0);
    return box(markup`<details${isOpen && markup` open`}>
      <summary>${head} <span class="tally">${describeGrid(checks)}</span></summary>
      ${renderReason(claim.reason)}${renderGrid(checks)}</details>`);
  }
  const evidence = checks.map((check) => [
    check.label && markup`<p class="half">${check.label}${erratum && `: ${check.verdict}`}</p>`,
    renderCheck(check),
    // In an erratum that holds, the printed version is meant to fail: that needs no excuse.
    (isFailure(verdict) || check.verdict === "skipped") && renderReason(causeOf(check)),
  ]);
  return box(markup`<p>${head}</p>${renderReason(claim.reason)}${evidence}`);
}

/** The evidence of one check: a graphic and figures if it is statistical, else a sentence. */
function renderCheck(check: StoredCheck): Content {
  const { guarantee, verdict, draws, notes = [] } = check;
  if (guarantee === "deterministic") return renderNote([describeExact(check), ...notes]);
  if (guarantee === "search" && verdict === "confirmed" && draws) {
    return renderNote([`A search of ${counted(draws, "generated case")} found no counterexample.`]);
  }
  const { Measured, ...facts } = factsOf(check), entries = Object.entries(facts);
  const figures = entries.filter(([name]) => !WORDY.includes(name))
    .map(([name, content]) => markup`<div><dt>${name}</dt><dd>${content}</dd></div>`);
  return [
    renderNote([Measured && markup`Measured: <b>${Measured}</b>.`]),
    figures.length > 0 &&
    markup`<div class="check">${intervalGraphic(check)}<dl>${figures}</dl></div>`,
    renderNote([...entries.filter(([name]) => WORDY.includes(name)).map(sentenceOf), ...notes]),
  ];
}

/** Many checks as a table. What they all share is said once. */
function renderGrid(checks: readonly StoredCheck[]): Markup {
  const facts = checks.map(factsOf), graphics = checks.map(intervalGraphic);
  const tested = facts.filter((_, i) => checks[i].verdict !== "skipped");
  const names = [...new Set(facts.flatMap(Object.keys))];
  const isShared = (name: string): boolean =>
    name !== "Estimate" && name !== "Computed" &&
    new Set(tested.map((row) => markup`${row[name]}`.source)).size === 1;
  const columns = names.filter((name) => !isShared(name)), hasGraphics = graphics.some(Boolean);
  const isWordy = (name: string): boolean => name === "Measured" || WORDY.includes(name);
  // Sentences go on a line of their own under the figures, which then fit the page.
  const figures = columns.filter((name) => !isWordy(name));
  const head = [
    markup`<th scope="col" class="text">Case</th>`,
    hasGraphics && markup`<td></td>`,
    figures.map((name) => markup`<th scope="col">${name}</th>`),
  ];
  const rows = checks.map(({ label, verdict }, i) => {
    const badge = verdict !== "confirmed" && [" ", verdictBadge(verdict)];
    const cells = figures.map((name) => markup`<td data-label="${name}">${facts[i][name]}</td>`);
    const words = columns.filter((name) => isWordy(name) && facts[i][name])
      .map((name) => sentenceOf([name, facts[i][name]]));
    return markup`<tr><th scope="row">${label ?? i + 1}${badge}</th>${
      hasGraphics && markup`<td>${graphics[i]}</td>`
    }${cells}</tr>${
      words.length > 0 &&
      markup`<tr class="aside"><td colspan="${1 + Number(hasGraphics) + figures.length}">${
        joined(words, " ")
      }</td></tr>`
    }\n`;
  });
  const shared = names.filter((name) => isShared(name) && name !== "Measured")
    .map((name) => sentenceOf([name, tested[0][name]]));
  const measured = isShared("Measured") && tested[0].Measured;
  // Failures come first, since only a few reasons are shown.
  const reasons = checks.filter(causeOf)
    .sort((a, b) => Number(isFailure(b.verdict)) - Number(isFailure(a.verdict)))
    .slice(0, MOST_REASONS)
    .map((check) => renderReason([check.label && `${check.label}: `, causeOf(check)]));
  return markup`${renderNote([measured && markup`Measured: <b>${measured}</b>.`])}
    <div class="scroll" tabindex="0"><table class="stack">
    <thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>
    ${renderNote([...shared, ...weakestNotes(checks)])}${reasons}`;
}

/** The line that stands for a folded grid, such as "12 cases, 1 refuted, finite-sample". */
function describeGrid(checks: readonly StoredCheck[]): string {
  const exceptions = [...Map.groupBy(checks, ({ verdict }) => verdict)]
    .filter(([verdict]) => isFailure(verdict))
    .map(([verdict, { length }]) => `${length} ${verdict}`);
  const guarantees = new Set(checks.flatMap(({ guarantee }) => guarantee ?? []));
  return [counted(checks.length, "case"), ...exceptions, ...guarantees].join(", ");
}

function describeExact(check: StoredCheck): Content {
  const facts = factsOf(check), { draws = 1, verdict } = check;
  const scope = [
    draws > 1 ? `Deterministic, ${counted(draws, "case")}.` : "Deterministic.",
    facts.Measured && markup` Measured: <b>${facts.Measured}</b>.`,
  ];
  if (!facts.Computed) return scope;
  const opening = draws > 1
    ? `${verdict === "confirmed" ? "For one" : "At fault"}: computed`
    : "Computed";
  const tolerance = facts.Tolerance && markup`, tolerance ${facts.Tolerance}`;
  return markup`${scope} ${opening} <b>${facts.Computed}</b>,
    theory <b>${facts.Theory}</b>${tolerance}.`;
}

/** Why a check failed or was skipped, with the rival that its draws fit. */
function causeOf(check: StoredCheck): Content {
  const { reason } = check, rival = fittingRival(check);
  if (!rival) return reason;
  const value = numberHtml(rival[1], styleFor(check));
  return joined([reason, markup`The draws fit <b>${rival[0]}</b> (${value}) instead.`], "\n");
}

function renderReason(reason: Content): Content {
  return reason && markup`<p class="reason">${reason}</p>`;
}

function renderNote(sentences: readonly Content[]): Content {
  const whole = sentences.map((text) =>
    typeof text === "string" && text
      ? text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".")
      : text
  );
  return sentences.some(Boolean) && markup`<p class="note">${joined(whole, " ")}</p>`;
}

function sentenceOf([name, content]: readonly [string, Content]): Markup {
  return markup`${name}: ${content}.`;
}

/** The facts of a check that it has, by name, in the order that they are shown. */
function factsOf(check: StoredCheck): Record<string, Content> {
  const { theory, estimate, interval, resolution, tolerance, relation, guarantee, draws } = check;
  const { standardError, quantity, measures } = check, style = styleFor(check);
  const fine = (value?: StoredNumber): Content => value !== undefined && numberHtml(value, style);
  const coarse = (value?: StoredNumber): Content => !!value && numberHtml(value, { digits: 3 });
  const sign = relation === "at most" ? "≤\u00A0" : relation === "at least" ? "≥\u00A0" : "";
  const rivals = Object.entries(check.rivals ?? {})
    .map(([name, value]) => markup`${name} (${fine(value)})`);
  const isExact = guarantee === "deterministic", isDrawn = !isExact && guarantee !== "search";
  const { bound } = check, hasMargin = bound !== undefined;
  const facts: Record<string, Content> = {
    Claimed: hasMargin &&
      [relation === "at most" ? "<\u00A0" : ">\u00A0", bound === 0 ? "0" : fine(bound)],
    Theory: !hasMargin && theory !== undefined &&
      [sign, Number.isInteger(theory) ? numberHtml(theory) : fine(theory)],
    [isExact ? "Computed" : "Estimate"]:
      typeof estimate === "number" && typeof standardError === "number" && standardError > 0
        ? estimateHtml(estimate, standardError, { known: style.known })
        : fine(estimate),
    Interval: interval && markup`[${fine(interval[0])}, ${fine(interval[1])}]`,
    [hasMargin ? "Margin" : "Resolution"]: coarse(resolution),
    Tolerance: coarse(tolerance),
    [isDrawn ? "Draws" : "Cases"]: !!draws && !(isExact && draws === 1) && numberHtml(draws),
    Measured: quantity && measures ? `${measures} (${quantity})` : quantity ?? measures,
    Guarantee: guarantee,
    [check.verdict === "confirmed" ? "Rules out" : "Rivals"]: rivals.length > 0 &&
      joined(rivals, "; "),
  };
  return Object.fromEntries(Object.entries(facts).filter(([, content]) => content));
}

/** Enough digits to see a discrepancy as small as the check can. */
function styleFor({ theory, resolution, verdict }: StoredCheck): NumberStyle {
  const size = Number(theory), step = Number(resolution);
  if (!(Number.isFinite(size + step) && step > 0)) {
    return { digits: verdict === "confirmed" ? 6 : 17 };
  }
  // A check's figures are stored to a hundredth of its resolution, or finer.
  const decimals = decimalsFor(step, 2), known = decimals + 1 + Math.max(0, scientific(size)[1]);
  if (decimals <= 6) return { decimals, known };
  return { digits: Math.max(3, size && scientific(size)[1] - scientific(step)[1] + 2) };
}

const WIDTH = 168, MARGIN = 10;

/**
 * A statistical check at a glance: the theory as a tick, the region that confirms it as a band,
 * and the estimate with its interval. Undefined for a check that has no interval.
 */
function intervalGraphic(check: StoredCheck): Markup | undefined {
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
