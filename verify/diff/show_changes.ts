// A diff for the terminal and as a page. Both open with what matters, and fold the rest.
import { renderChart } from "../figures/render_chart.ts";
import { standalonePage } from "../folder/assets.ts";
import { type Content, type Markup, markup } from "../report/markup.ts";
import { counted } from "../report/numbers.ts";
import type { Change, Entry } from "./compare_reports.ts";

/** The names of the two reports. */
interface Sides {
  readonly before: string;
  readonly after: string;
}

/** A list of changes, of which the first `open` are shown at once. */
interface Section {
  readonly title: string;
  readonly changes: readonly Change[];
  readonly open: number;
}

const SAME = "No number, verdict or figure differs.";
const SAMPLE_NOTE =
  "Another seed can do that to a number that is about one sample, since it draws another.";
const SURPRISING = 4, LEAST_OPEN = 5, MOST_OPEN = 20;

function sectionsOf(changes: readonly Change[]): Section[] {
  const { verdict = [], measured = [], answer = [], number = [], row = [] } = Object.groupBy(
    changes,
    ({ kind, before, after, standardErrors }) =>
      standardErrors !== undefined
        ? "measured"
        : (kind === "answer" || kind === "number") && !(before && after)
        ? "row"
        : kind,
  );
  const size = ({ standardErrors }: Change): number => Math.abs(standardErrors!);
  const surprising = measured.filter((change) => size(change) >= SURPRISING).length;
  // On another seed, numbers that have no standard error move too, and how far says nothing.
  const open = differInSeed(changes) ? LEAST_OPEN : MOST_OPEN;
  return [
    { title: "Changed verdicts", changes: verdict, open: Infinity },
    {
      title: "Moves in standard errors",
      changes: largestFirst(measured, size),
      open: Math.min(MOST_OPEN, Math.max(LEAST_OPEN, surprising)),
    },
    {
      title: "Headlines and theories with no standard error",
      changes: largestFirst(answer, relativeSize),
      open,
    },
    { title: "Other values", changes: largestFirst(number, relativeSize), open },
    { title: "In one report only", changes: row, open },
  ].filter(({ changes }) => changes.length > 0);
}

function differInSeed(changes: readonly Change[]): boolean {
  return changes.some(({ name }) => name === "seed");
}

function largestFirst(changes: readonly Change[], size: (change: Change) => number): Change[] {
  return changes.toSorted((a, b) => size(b) - size(a));
}

/** From 0 to 2 for numbers. A changed word counts as 1. */
function relativeSize({ before, after }: Change): number {
  const a = Number(before!.value), b = Number(after!.value);
  return Math.abs(a - b) / Math.max(Math.abs(a), Math.abs(b)) || 1;
}

/** What differs in how the two were run, and the outcome in a few sentences. */
function overview(changes: readonly Change[]): string[] {
  if (changes.length === 0) return [SAME];
  const settings = Map.groupBy(changes.filter(({ kind }) => kind === "setting"), move);
  const verdicts = changes.filter(({ kind }) => kind === "verdict").length;
  const sizes = changes.flatMap(({ standardErrors }) => standardErrors ?? []).map(Math.abs);
  const surprising = sizes.filter((size) => size >= SURPRISING).length;
  return [
    verdicts === 0 ? "No verdict changed." : `${counted(verdicts, "verdict")} changed.`,
    ...sizes.length === 0 ? [] : [
      `Of ${counted(sizes.length, "simulated number")} that moved, ${
        surprising || "none"
      } moved by ${SURPRISING} standard errors or more.`,
    ],
    ...surprising > 0 && settings.size === 1 && differInSeed(changes) ? [SAMPLE_NOTE] : [],
    ...[...settings].map(([text, [{ spec }, ...others]]) =>
      `${text}, in ${others.length > 0 ? `${others.length + 1} specs` : spec}`
    ),
  ];
}

function shown(entry?: Entry): string {
  return `${entry?.value ?? "absent"}`;
}

function move({ name, before, after, standardErrors }: Change): string {
  const size = standardErrors === undefined ? "" : ` (${standardErrors} standard errors)`;
  return `${name}: ${shown(before)} -> ${shown(after)}${size}`;
}

export function diffText(changes: readonly Change[]): string {
  const lists = sectionsOf(changes).map(({ title, changes, open }) => {
    const lines = changes.slice(0, open).map((change) => `${change.spec} ${move(change)}`);
    if (changes.length > open) lines.push(`and ${changes.length - open} more, on the page`);
    return [`${title}:`, ...lines].join("\n  ");
  });
  const figures = changes.filter(({ kind }) => kind === "figure").length;
  if (figures > 0) lists.push(`Changed figures: ${figures}, on the page`);
  return [overview(changes).join("\n"), ...lists].join("\n\n");
}

/** A page that needs no other file. */
export function diffPage(changes: readonly Change[], sides: Sides): string {
  const lists = sectionsOf(changes).map(({ title, changes, open }) =>
    markup`<h2>${title}</h2>${table(changes.slice(0, open), sides)}${
      folded(changes.slice(open), "more change", (own) => table(own, sides))
    }`
  );
  const figures = changes.filter(({ kind }) => kind === "figure");
  const pairs = (own: readonly Change[]): Content =>
    own.map(({ name, before, after }) =>
      markup`<h3>${name}</h3>
      <div style="display:grid;grid-template-columns:repeat(auto-fit,minmax(18rem,1fr));gap:1rem">${
        picture(before, sides.before)
      }${picture(after, sides.after)}</div>`
    );
  const body = markup`<h1>From ${sides.before} to ${sides.after}</h1>
    <ul>${
    overview(changes).map((line) => markup`<li>${line.replace("->", "→")}</li>`)
  }</ul>${lists}${
    figures.length > 0 && markup`<h2>Changed figures</h2>${folded(figures, "figure", pairs)}`
  }`;
  return standalonePage({ title: "What moved", body, style: "wide" });
}

/** A fold that holds a fold for each spec. */
function folded(
  changes: readonly Change[],
  noun: string,
  show: (own: Change[]) => Content,
): Content {
  const specs = [...Map.groupBy(changes, ({ spec }) => spec)].map(([spec, own]) =>
    markup`<details style="margin-left:1em"><summary>${spec}: ${own.length}</summary>${
      show(own)
    }</details>`
  );
  return specs.length > 0 &&
    markup`<details style="margin-top:0.6em"><summary>${
      counted(changes.length, noun)
    }</summary>${specs}</details>`;
}

function table(changes: readonly Change[], sides: Sides): Content {
  if (changes.length === 0) return undefined;
  const hasSizes = changes[0].standardErrors !== undefined;
  const headings = [sides.before, sides.after, ...hasSizes ? ["Standard errors"] : []];
  const rows = changes.map(({ spec, name, before, after, standardErrors }) => {
    const cells = [shown(before), shown(after), standardErrors];
    return markup`<tr><td class="text" style="white-space:normal"><small>${spec}</small><br>${name}</td>${
      headings.map((heading, i) =>
        markup`<td data-label="${heading}" style="white-space:normal">${cells[i]}</td>`
      )
    }</tr>\n`;
  });
  return markup`<div class="scroll table" tabindex="0"><table class="stack" style="width:100%">
    <thead><tr><th class="text">What</th>${
    headings.map((text) => markup`<th>${text}</th>`)
  }</tr></thead>
    <tbody>${rows}</tbody></table></div>`;
}

function picture(entry: Entry | undefined, side: string): Markup {
  if (!entry?.figure) return markup`<p>Not in ${side}.</p>`;
  const svg = new TextEncoder().encode(renderChart(entry.figure)).toBase64();
  return markup`<figure><img src="data:image/svg+xml;base64,${svg}" alt="${entry.figure.alt}"><figcaption>${side}</figcaption></figure>`;
}
