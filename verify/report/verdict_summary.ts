import type { PartResult, Verdict } from "../result/result.ts";
import { isFailure } from "../result/verdicts.ts";
import { blocksOf, type Section } from "./book.ts";
import type { Links } from "./links.ts";
import { type Content, joined, type Markup, markup } from "./markup.ts";
import { counted, numberHtml } from "./numbers.ts";
import { verdictBadge } from "./verdict_badge.ts";

const VERDICTS: readonly Verdict[] = ["confirmed", "refuted", "inconclusive", "skipped"];

/** The verdicts that occur, with their counts, on one line. */
export function renderTally(sections: readonly Section[]): Markup {
  const counts = countVerdicts(sections).filter(([, count]) => count > 0)
    .map(([verdict, count]) => verdictBadge(verdict, `${count} ${verdict}`));
  const stopped = errorsOf(sections).length;
  const errors = stopped > 0 &&
    verdictBadge("refuted", counted(stopped, "error"));
  return joined([...counts, errors], " ");
}

/** The count of each verdict, and the chance that any true claim fails. */
export function renderScore(sections: readonly Section[]): Markup {
  const tiles = countVerdicts(sections).map(([verdict, count]) =>
    markup`<div class="${count > 0 && verdict}"><dt>${verdict}</dt><dd>${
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
  const list = (isWanted: (verdict: Verdict) => boolean): Markup[] =>
    blocksOf(sections, "claim").filter(({ block }) => isWanted(block.verdict))
      .map(({ section, part, block }) =>
        markup`<li>${verdictBadge(block.verdict)} ${
          links.cite(section, part, block)
        } ${block.statement}</li>`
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
    box("alarm", "Failed in this run", [...stopped, ...list(isFailure)]),
    box("notice", "Skipped in this run", list((verdict) => verdict === "skipped")),
  ];
}

function countVerdicts(sections: readonly Section[]): [Verdict, number][] {
  const claims = blocksOf(sections, "claim");
  return VERDICTS.map((
    verdict,
  ) => [verdict, claims.filter(({ block }) => block.verdict === verdict).length]);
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
