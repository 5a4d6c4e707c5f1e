// What surrounds the text of a page: its head, the bar, the chapters and the scripts.
import type { Book, Links } from "./book.ts";
import { type Content, Markup, markup } from "./markup.ts";
import { SEARCH_SCRIPT } from "./search.ts";

/** The path of the style sheet within a report. */
export const STYLE_PATH = "assets/style.css";

/** The path of the question sheet. */
export const SHEET_PATH = "sheet.html";

/** The pages that the bar lists. */
export const PAGES = {
  contents: { path: "index.html", title: "Contents" },
  questions: { path: "questions.html", title: "Questions" },
  answers: { path: "answers.html", title: "Answer key" },
  errata: { path: "errata.html", title: "Errata" },
  claims: { path: "claims.html", title: "Claims" },
  print: { path: "print.html", title: "Print" },
} as const;

/** What a page holds. */
export interface PageContent {
  /** The name of the browser's tab. */
  readonly title: string;
  /** The main text, from the first heading on. */
  readonly body: Content;
  /** Classes for the main text: "wide" widens it, and "print" sets it as a book. */
  readonly style?: string;
  /** What stands at the foot of each printed page. */
  readonly footer?: string;
}

// In the head, so that no page flashes. Without it, the theme simply follows the system's.
const THEME_SWITCH = new Markup(`<script>{
const root = document.documentElement;
root.className = "scripted";
try { root.style.colorScheme = localStorage.assayTheme ?? ""; } catch {}
addEventListener("click", ({ target }) => {
  if (target.id !== "theme") return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  root.style.colorScheme = other === system ? "" : other;
  try { localStorage.assayTheme = root.style.colorScheme; } catch {}
});
}</script>`);

// These listen on the window, since a live page replaces its buttons and links.
const COPY_AND_LINES = `
function markLines(first, last = first) {
  if (!document.getElementById("L" + first)) return;
  document.getElementById("source").open = true;
  for (const line of document.querySelectorAll("#source [data-line]")) {
    line.classList.toggle("marked", +line.dataset.line >= first && +line.dataset.line <= last);
  }
}
addEventListener("click", async ({ target }) => {
  if (target.matches(".lines")) markLines(+target.hash.slice(2), +target.dataset.last);
  if (!target.matches(".copy")) return;
  const command = target.previousElementSibling;
  try {
    await navigator.clipboard.writeText(command.textContent);
    target.dataset.state = target.ariaLabel = "Copied";
  } catch {
    getSelection().selectAllChildren(command);
    target.dataset.state = target.ariaLabel = "Selected";
  }
  setTimeout(() => {
    delete target.dataset.state;
    target.ariaLabel = "Copy the command";
  }, 2000);
});`;
const SCRIPTS = new Markup(
  `<script>addEventListener("DOMContentLoaded", () => {${COPY_AND_LINES}${SEARCH_SCRIPT}\n});</script>`,
);

/** A page of a report, with the bar on top and the chapters at its side. */
export function reportPage(
  content: PageContent,
  { book, links, live }: { book: Book; links: Links; live?: Content },
): string {
  const item = (path: string, text: Content): Markup =>
    markup`<li><a href="${links.file(path)}"${
      path === links.from && markup` aria-current="page"`
    }>${text}</a></li>`;
  const bar = markup`<a class="skip" href="#main">Skip to the text</a>
    <header class="bar"><a class="brand" href="${links.file(PAGES.contents.path)}">Assay</a>
    <nav aria-label="Report"><ul>${
    Object.values(PAGES).map(({ path, title }) => item(path, title))
  }</ul></nav>
    <div class="search" role="search" data-root="${links.file("")}">
    <input type="search" aria-label="Search the report" placeholder="Search" autocomplete="off">
    <div class="hits" hidden><p role="status"></p><ul></ul></div></div>
    <button id="theme" type="button" aria-label="Switch between light and dark"></button></header>`;
  const chapters = book.chapters.map(({ title, sections }) =>
    markup`<p>${title}</p><ul>${
      sections.map(({ path, number, result }) =>
        item(path, markup`${number && markup`<span>${number}</span> `}${result.title}`)
      )
    }</ul>\n`
  );
  const side = content.style === undefined &&
    markup`<nav class="chapters" aria-label="Chapters">${chapters}</nav>`;
  const head = markup`<link rel="stylesheet" href="${
    links.file(STYLE_PATH)
  }">${THEME_SWITCH}${SCRIPTS}`;
  return shell(content, { head, bar, side: [side, live] });
}

/** A whole HTML document. */
export function shell(
  { title, body, style, footer }: PageContent,
  { head, bar, side }: { head: Content; bar?: Content; side?: Content },
): string {
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <link rel="icon" href="data:,">
    ${head}${
    footer &&
    markup`<style>@page { @bottom-left { content: "${footer.replace(/[^\w ·-]/g, "")}"; } }</style>`
  }
    </head>
    <body>
    ${bar}
    <div class="sheet">${side}
    <main id="main"${style && markup` class="${style}"`}>
    ${body}
    </main></div>
    </body>
    </html>
  `.source;
}
