import { renderChart } from "../figures/render_chart.ts";
import { type Content, type Markup, markup } from "../report/markup.ts";
import { standalonePage } from "../folder/assets.ts";
import { type Move, shown, type SpecChange } from "./compare_reports.ts";
import type { Entry } from "./entries.ts";

/** The names of the two reports. */
interface Sides {
  readonly before: string;
  readonly after: string;
}

/** A page that needs no other file: the changed figures side by side, then the changed numbers. */
export function diffPage(changes: readonly SpecChange[], sides: Sides): string {
  const summary = changes.length === 0
    ? "No number, verdict or figure differs."
    : "Runs on different seeds differ by a standard error or two. A move of five or more points to a real change.";
  const body = markup`<h1>From ${sides.before} to ${sides.after}</h1>
    <p>${summary}</p>${changes.map((change) => section(change, sides))}`;
  return standalonePage({ title: "What moved", body, style: "wide" });
}

function section({ id, onlyIn, moves }: SpecChange, sides: Sides): Markup {
  const { figures = [], numbers = [] } = Object.groupBy(
    moves,
    ({ before, after }) => (before ?? after)?.figure ? "figures" : "numbers",
  );
  const pairs = figures.map(({ name, before, after }) =>
    markup`<h3>${name}</h3><div style="display:grid;grid-template-columns:1fr 1fr;gap:1rem">${
      picture(before, sides.before)
    }${picture(after, sides.after)}</div>`
  );
  const table = numbers.length > 0 && markup`<div class="scroll table" tabindex="0"><table>
    <thead><tr><th class="text">What</th><th>${sides.before}</th><th>${sides.after}</th><th>Standard errors</th></tr></thead>
    <tbody>${numbers.map(row)}</tbody></table></div>`;
  return markup`<h2>${id}</h2>${
    onlyIn && markup`<p>Only in ${onlyIn === "first" ? sides.before : sides.after}.</p>`
  }${pairs}${table}`;
}

function row({ name, before, after, standardErrors }: Move): Markup {
  return markup`<tr><td class="text">${name}</td><td>${shown(before)}</td><td>${
    shown(after)
  }</td><td>${standardErrors}</td></tr>\n`;
}

function picture(entry: Entry | undefined, side: string): Content {
  if (!entry?.figure) return markup`<p>Not in ${side}.</p>`;
  const source = `data:image/svg+xml;base64,${
    new TextEncoder().encode(renderChart(entry.figure)).toBase64()
  }`;
  return markup`<figure><img src="${source}" alt="${entry.figure.alt}"><figcaption>${side}</figcaption></figure>`;
}
