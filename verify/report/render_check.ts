import type { Check, StoredNumber } from "../result/result.ts";
import { checkFacts } from "./check_facts.ts";
import { intervalGraphic } from "./interval_graphic.ts";
import { type Content, joined, markup } from "./markup.ts";
import { counted } from "./numbers.ts";

/** Facts that read better as a sentence than as a figure. */
const WORDY = ["Guarantee", "Measured", "Rules out", "Rivals"];

/** The evidence of one check: a graphic and figures if it is statistical, else a sentence. */
export function renderCheck(check: Check<StoredNumber>): Content {
  const { guarantee, verdict, draws } = check;
  if (guarantee === "deterministic") return markup`<p class="note">${describeExact(check)}</p>`;
  if (guarantee === "search" && verdict === "confirmed" && draws) {
    const cases = counted(draws, "generated case");
    return markup`<p class="note">A search of ${cases} found no counterexample.</p>`;
  }
  const facts = [...checkFacts(check)];
  const figures = facts.filter(([name]) => !WORDY.includes(name))
    .map(([name, content]) => markup`<div><dt>${name}</dt><dd>${content}</dd></div>`);
  const row = markup`<div class="check">${intervalGraphic(check)}<dl>${figures}</dl></div>`;
  return [figures.length > 0 && row, renderNotes(facts.filter(([name]) => WORDY.includes(name)))];
}

/** Named facts as a line of small print. */
export function renderNotes(facts: readonly (readonly [string, Content])[]): Content {
  const sentences = facts.map(([name, content]) => markup`${name}: ${content}.`);
  return facts.length > 0 && markup`<p class="note">${joined(sentences, " ")}</p>`;
}

/** Why something failed or was skipped, if a reason was given. */
export function renderReason(reason: string | undefined): Content {
  return reason && markup`<p class="reason">${reason}</p>`;
}

function describeExact(check: Check<StoredNumber>): Content {
  const facts = checkFacts(check), { draws = 1, verdict } = check;
  const scope = draws > 1 ? `Deterministic, ${counted(draws, "case")}.` : "Deterministic.";
  if (!facts.has("Computed")) return scope;
  const opening = draws > 1
    ? `${verdict === "confirmed" ? "For one" : "At fault"}: computed`
    : "Computed";
  const tolerance = facts.has("Tolerance") && markup`, tolerance ${facts.get("Tolerance")}`;
  return markup`${scope} ${opening} <b>${facts.get("Computed")}</b>,
    theory <b>${facts.get("Theory")}</b>${tolerance}.`;
}
