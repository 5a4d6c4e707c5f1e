import { embeddedStyleSheet, STYLE_PATH } from "./assets.ts";
import type { Book } from "./book.ts";
import type { Links } from "./links.ts";
import { type Content, Markup, markup } from "./markup.ts";

/** The pages that every report has, besides those of its specs. */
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
}

// The only script of a report. Without it, the theme simply follows the system's.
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

/** A page in the report's style that needs no other file: its style sheet and fonts are inside. */
export function standalonePage(content: PageContent): string {
  return shell(content, { head: markup`<style>${new Markup(embeddedStyleSheet())}</style>` });
}

/** A page of a report, with the bar on top and the chapters at its side. */
export function reportPage(
  content: PageContent,
  { book, links }: { book: Book; links: Links },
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
  const head = markup`<link rel="stylesheet" href="${links.file(STYLE_PATH)}">${THEME_SWITCH}`;
  return shell(content, { head, bar, side });
}

function shell(
  { title, body, style }: PageContent,
  { head, bar, side }: { head: Content; bar?: Content; side?: Content },
): string {
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <link rel="icon" href="data:,">
    ${head}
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
