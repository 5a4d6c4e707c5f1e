import type { Check, ClaimBlock, StoredNumber, Verdict } from "../result/result.ts";
import { isFailure } from "../result/verdicts.ts";
import { checkFacts } from "./check_facts.ts";
import { intervalGraphic } from "./interval_graphic.ts";
import { type Content, joined, type Markup, markup } from "./markup.ts";
import { counted } from "./numbers.ts";

type StoredCheck = Check<StoredNumber>;

/** Facts that read better as a sentence than as a figure. */
const WORDY = ["Measured", "Rules out", "Rivals"];

/** A verdict in words. Its colour and sign only repeat them. */
export function verdictBadge(verdict: Verdict): Markup {
  return markup`<span class="verdict ${verdict}">${verdict}</span>`;
}

/** A claim with its evidence. A grid of checks folds into one line unless it failed. */
export function renderClaim(claim: ClaimBlock, id?: string): Markup {
  const { verdict, checks, statement, erratum } = claim;
  const attributes = markup`class="claim ${verdict}"${id && markup` id="${id}"`}`;
  const head = markup`${verdictBadge(verdict)} <span class="statement">${statement}</span>`;
  const reason = reasonOf(claim);
  if (checks.length > 1 && !erratum && verdict !== "skipped") {
    return markup`<details ${attributes}${isFailure(verdict) && markup` open`}>
      <summary>${head} <span class="tally">${tally(checks)}</span></summary>
      ${reason}${grid(checks)}</details>`;
  }
  const shown = verdict === "skipped" ? checks.slice(0, claim.reason ? 0 : 1) : checks;
  return markup`<div ${attributes}><p>${head}</p>
    ${reason}${shown.map((check) => single(check, claim))}</div>`;
}

function single(check: StoredCheck, claim: ClaimBlock): Markup {
  const label = check.label &&
    markup`<p class="half">${check.label}${claim.erratum && [": ", check.verdict]}</p>`;
  if (check.guarantee === "search" && check.verdict === "confirmed" && check.draws) {
    const cases = counted(check.draws, "generated case");
    return markup`${label}<p class="note">A search of ${cases} found no counterexample.</p>`;
  }
  const facts = checkFacts(check);
  const notes = [...facts].filter(([name]) => WORDY.includes(name));
  const figures = [...facts].filter(([name]) => !WORDY.includes(name))
    .map(([name, content]) => markup`<div><dt>${name}</dt><dd>${content}</dd></div>`);
  // In an erratum that holds, the printed version is meant to fail: that needs no excuse.
  const needsReason = claim.verdict !== "confirmed" && check.reason !== claim.reason;
  return markup`${label}${
    figures.length > 0 &&
    markup`<div class="check">${intervalGraphic(check)}<dl>${figures}</dl></div>`
  }${sentences(notes)}${needsReason && reasonOf(check)}`;
}

function grid(checks: readonly StoredCheck[]): Markup {
  const facts = checks.map(checkFacts), graphics = checks.map(intervalGraphic);
  const names = [...new Set(facts.flatMap((row) => [...row.keys()]))];
  const isShared = (name: string): boolean =>
    name !== "Estimate" && name !== "Computed" &&
    new Set(facts.map((row) => markup`${row.get(name)}`.source)).size === 1;
  const columns = names.filter((name) => !isShared(name)), hasGraphics = graphics.some(Boolean);
  const rows = checks.map((check, i) =>
    markup`<tr><th scope="row">${check.label ?? i + 1}${
      check.verdict !== "confirmed" && [" ", verdictBadge(check.verdict)]
    }</th>${hasGraphics && markup`<td>${graphics[i]}</td>`}${
      columns.map((name) => markup`<td>${facts[i].get(name)}</td>`)
    }</tr>\n`
  );
  const reasons = checks.filter(({ reason }) => reason)
    .map(({ label, reason }) => reasonOf({ reason: [label, reason].filter(Boolean).join(": ") }));
  return markup`<div class="scroll" tabindex="0"><table>
    <thead><tr><th scope="col" class="text">Case</th>${hasGraphics && markup`<td></td>`}${
    columns.map((name) => markup`<th scope="col">${name}</th>`)
  }</tr></thead>
    <tbody>${rows}</tbody></table></div>
    ${sentences(names.filter(isShared).map((name) => [name, facts[0].get(name)]))}${
    reasons.slice(0, 5)
  }`;
}

function tally(checks: readonly StoredCheck[]): string {
  const others = Map.groupBy(
    checks.filter(({ verdict }) => verdict !== "confirmed"),
    (c) => c.verdict,
  );
  const guarantees = new Set(checks.flatMap(({ guarantee }) => guarantee ?? []));
  const counts = [...others].map(([verdict, { length }]) => `${length} ${verdict}`);
  return [counted(checks.length, "case"), ...counts, ...guarantees].join(", ");
}

function sentences(facts: readonly (readonly [string, Content])[]): Content {
  const all = facts.map(([name, content]) => markup`${name}: ${content}.`);
  return all.length > 0 && markup`<p class="note">${joined(all, " ")}</p>`;
}

function reasonOf({ reason }: { reason?: string }): Content {
  return reason && markup`<p class="reason">${reason}</p>`;
}
