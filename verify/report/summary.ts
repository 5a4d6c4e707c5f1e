// The verdicts of one spec or of many, counted and listed.
import type { ClaimBlock, PartResult, Verdict } from "../result/result.ts";
import { isFailure, skippedCases } from "../result/verdicts.ts";
import { blocksOf, type Links, type Section } from "./book.ts";
import { claimBadge, isPending, verdictBadge } from "./claim.ts";
import { type Content, joined, type Markup, markup } from "./markup.ts";
import { counted, numberHtml } from "./numbers.ts";

const VERDICTS: readonly Verdict[] = ["confirmed", "refuted", "inconclusive", "skipped"];

/** The verdicts that occur, with their counts, on one line. */
export function renderTally(sections: readonly Section[]): Markup {
  const counts = countVerdicts(sections).filter(({ count }) => count > 0)
    .map(({ verdict, words, count }) => verdictBadge(verdict, `${count} ${words}`));
  const pending = blocksOf(sections, "claim").filter(({ block }) => isPending(block)).length;
  const stopped = errorsOf(sections).length;
  return joined([
    ...counts,
    stopped && verdictBadge("refuted", counted(stopped, "error")),
    pending && verdictBadge("pending", `${pending} being checked`),
  ], " ");
}

/** The count of each verdict, and the chance that any true claim fails. */
export function renderScore(sections: readonly Section[]): Markup {
  const tiles = countVerdicts(sections).map(({ verdict, words, count }) =>
    markup`<div class="${count > 0 && verdict}"><dt>${words}</dt><dd>${
      numberHtml(count)
    }</dd></div>`
  );
  const tested = blocksOf(sections, "claim").map(({ block }) => block)
    .filter(({ verdict, alpha }) => verdict !== "skipped" && alpha > 0);
  const chance = Math.min(1, tested.reduce((total, { alpha }) => total + alpha, 0));
  const asymptotic =
    tested.filter(({ checks }) => checks.some(({ guarantee }) => guarantee === "asymptotic"))
      .length;
  const caveat = asymptotic > 0 &&
    ` (${asymptotic} with a large-sample guarantee)`;
  const promise = tested.length === 0
    ? "No claim here is left to chance, so there can be no false alarm."
    : markup`If all the theory is right, the chance of even one false alarm in this whole report is
      at most <strong>${numberHtml(chance)}</strong>. That adds up the rates of
      ${counted(tested.length, "statistical claim")}${caveat}.`;
  return markup`<dl class="score">${tiles}</dl><p>${promise}</p>`;
}

/** Links to all that failed and all that was skipped. */
export function renderExceptions(sections: readonly Section[], links: Links): Content {
  const list = (isWanted: (claim: ClaimBlock) => boolean): Markup[] =>
    blocksOf(sections, "claim").filter(({ block }) => isWanted(block))
      .map(({ section, part, block }) =>
        markup`<li>${claimBadge(block)} ${links.cite(section, part, block)} ${block.statement}</li>`
      );
  const stopped = errorsOf(sections).map(({ section, part, error }) =>
    markup`<li>${verdictBadge("refuted", "error")} ${
      part
        ? links.cite(section, part)
        : markup`<a href="${links.to(section)}">${section.heading}</a>`
    } ${error.split("\n")[0]}</li>`
  );
  const box = (style: string, label: string, items: Markup[]): Content =>
    items.length > 0 &&
    markup`<div class="${style}"><p class="label">${label}</p><ul>${items}</ul></div>`;
  return [
    box("alarm", "Failed in this run", [...stopped, ...list(({ verdict }) => isFailure(verdict))]),
    box(
      "notice",
      "Skipped in this run",
      list((claim) => claim.verdict === "skipped" || skippedCases(claim).length > 0),
    ),
  ];
}

/** The claims of each verdict, and then any cases that were skipped within the others. */
function countVerdicts(
  sections: readonly Section[],
): { verdict: Verdict; words: string; count: number }[] {
  const claims = blocksOf(sections, "claim").map(({ block }) => block);
  const counts = VERDICTS.map((verdict) => ({
    verdict,
    words: verdict as string,
    count: claims.filter((claim) => claim.verdict === verdict).length,
  }));
  const count = claims.flatMap(skippedCases).length;
  const words = count === 1 ? "case skipped" : "cases skipped";
  return count > 0 ? [...counts, { verdict: "skipped", words, count }] : counts;
}

function errorsOf(
  sections: readonly Section[],
): { section: Section; part?: PartResult; error: string }[] {
  return sections.flatMap((section) =>
    [undefined, ...section.result.parts].flatMap((part) => {
      const { error } = part ?? section.result;
      return error === undefined ? [] : [{ section, part, error }];
    })
  );
}
