// The report's own CSS. It is kept in strings so that it survives bundling.
import { NEUTRALS } from "../figures/theme.ts";
import { PHONE } from "./book.ts";

// Colours, type and the plain elements.
const TEXT = `
:root {
  color-scheme: light dark;
  --paper: light-dark(${NEUTRALS.paper});
  --ink: light-dark(${NEUTRALS.ink});
  --rule: light-dark(#dcdfe4, #343943);
  --muted: light-dark(#59616c, #a3abb7);
  --tint: light-dark(#f5f6f8, #1e2128);
  --mark: light-dark(#fff3c4, #3a3210);
  --accent: light-dark(#0b5c96, #7dbdf0);
  --good: light-dark(#0a6b4d, #5bd0a8);
  --bad: light-dark(#b3261e, #ff9488);
  --doubt: light-dark(#835400, #e9bd5c);
  --sans: -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, Arial, sans-serif;
  --mono: ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
  font-size: clamp(100%, 90% + 0.4vw, 112.5%);
  -webkit-text-size-adjust: 100%;
  scroll-padding-top: 1rem;
}
*, ::before, ::after { box-sizing: border-box; }
body {
  margin: 0; background: var(--paper); color: var(--ink);
  font: 1rem/1.55 "Source Serif 4", Georgia, serif; overflow-wrap: anywhere;
}
h1, h2, h3, h4 { font-weight: 600; line-height: 1.2; margin: 1.8em 0 0.6em; text-wrap: balance; }
h1 { font-size: 2rem; margin-top: 0.2em; letter-spacing: -0.01em; }
h2 { font-size: 1.35rem; }
h3, h2.minor { font-size: 1.1rem; }
h4 { font-size: 1rem; }
b, strong { font-weight: 600; }
p, ul, ol, dl, pre { margin: 0.7em 0; }
dd { margin: 0; }
sup { line-height: 0; font-size: 0.72em; }
a { color: var(--accent); text-decoration-thickness: 1px; text-underline-offset: 0.15em; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
summary { cursor: pointer; }
code, pre { font-family: var(--mono); font-size: 0.82em; }
pre { background: var(--tint); padding: 0.8em 1em; border-radius: 4px; white-space: pre-wrap; }
pre code { font-size: 1em; }
blockquote { margin: 1em 0; padding-left: 1em; border-left: 2px solid var(--rule); }
.number { color: var(--muted); font-weight: 400; margin-right: 0.2em; text-decoration: none; }
a.number:hover { color: var(--accent); }
.whole { white-space: nowrap; }
.error { color: var(--muted); }
.lead { font-size: 1.12rem; }
.byline { font: 0.8rem/1.7 var(--sans); color: var(--muted); }
.label {
  font: 600 0.66rem/1.4 var(--sans); letter-spacing: 0.09em; text-transform: uppercase;
  color: var(--muted); margin: 1.5rem 0 0.3rem;
}
.label + p { margin-top: 0; }
.katex { font-size: 1.1em; }
.katex-display { overflow: auto hidden; margin: 0.6em 0; padding: 0.3em 2px; position: relative; }
.hljs-keyword, .hljs-literal, .hljs-built_in { color: light-dark(#8a2b8f, #dba3e8); }
.hljs-string, .hljs-regexp { color: var(--good); }
.hljs-number { color: var(--doubt); }
.hljs-title { color: var(--accent); }
.hljs-subst { color: var(--ink); }
.hljs-comment { color: var(--muted); font-style: italic; }
`;

// The bar, the columns, the navigation and the front page. Narrow screens come first.
const LAYOUT = `
.skip { position: absolute; top: -4rem; left: 0.5rem; padding: 0.5rem; background: var(--paper); }
.skip:focus { top: 0.5rem; }
nav ul, .sections { list-style: none; margin: 0; padding: 0; }
nav a, .sections a, .brand { color: inherit; text-decoration: none; }
nav a:hover, .sections a:hover { color: var(--accent); text-decoration: underline; }
nav a[aria-current] { color: var(--accent); font-weight: 600; }
nav li span, .sections span { color: var(--muted); font-variant-numeric: tabular-nums; }
.bar {
  display: flex; flex-wrap: wrap; align-items: center; gap: 0 1.1rem; padding: 0.5rem 1rem;
  border-bottom: 1px solid var(--rule);
}
.brand { font-size: 1.25rem; font-weight: 600; margin-right: auto; }
.bar nav { order: 1; width: 100%; font: 0.8rem var(--sans); }
.bar ul { display: flex; flex-wrap: wrap; gap: 0 clamp(0.65rem, 2.5vw, 1.1rem); }
.bar li a { display: block; padding: 0.4rem 0; }
#theme {
  display: none; width: 28px; height: 28px; padding: 6px; border: 0; cursor: pointer;
  background: none;
}
#theme::before {
  content: ""; display: block; height: 100%; border: 1.5px solid var(--ink); border-radius: 50%;
  background: linear-gradient(90deg, var(--ink) 50%, transparent 50%);
}
.scripted :is(#theme, .search, .copy) { display: block; }
.search { display: none; flex: 0 1 11rem; min-width: 0; font: 0.8rem/1.4 var(--sans); }
.search input {
  width: 100%; padding: 0.2rem 0.6rem; border: 1px solid var(--muted); border-radius: 1rem;
  font: 16px var(--sans); color: var(--ink); background: var(--paper);
}
.search ::placeholder { color: var(--muted); }
.hits {
  position: absolute; z-index: 20; right: 0.5rem; width: min(30rem, 100% - 1rem); max-height: 70vh;
  overflow-y: auto; margin-top: 0.4rem; background: var(--paper); border: 1px solid var(--muted);
  border-radius: 6px; box-shadow: 0 6px 24px #0003;
}
.hits p { margin: 0.5rem 0.8rem; color: var(--muted); }
.bar .hits ul { display: block; list-style: none; margin: 0; padding: 0; }
.bar .hits a { padding: 0.5rem 0.8rem; border-top: 1px solid var(--rule); text-decoration: none; }
.hits a:is(:hover, :focus) { background: var(--tint); outline-offset: -2px; }
.hits small { display: block; font-size: 0.92em; color: var(--muted); }
.hits mark { background: var(--mark); color: var(--ink); }
main { position: relative; max-width: 42rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; }
main.wide { max-width: 60rem; }
main > .label:first-child { margin-top: 0; }
.chapters { display: none; }
.chapters, .parts { font: 0.76rem/1.35 var(--sans); }
.chapters p { font-weight: 600; margin: 1.1rem 0 0.2rem; }
.chapters a, .parts a, .sections a { display: flex; gap: 0.55em; padding: 0.25rem 0; }
.chapters span, .parts span, .sections span { flex: none; min-width: 1.4em; }
.parts { margin-bottom: 1.5rem; }
.parts ul { columns: 14rem; }
.parts li { break-inside: avoid; }
.part { margin-top: 2.6rem; }
.turn {
  display: flex; gap: 2rem; margin-top: 3rem; padding-top: 1rem; border-top: 1px solid var(--rule);
}
.turn a { flex: 1; color: var(--accent); line-height: 1.3; min-width: 0; }
.turn [rel=next] { text-align: right; }
.turn span { display: block; font: 0.72rem/1.8 var(--sans); color: var(--muted); }
.opening { max-width: 44rem; }
.opening h1 { font-size: clamp(2rem, 6vw, 2.9rem); line-height: 1.1; margin: 0.6em 0 0.5em; }
.score { display: flex; flex-wrap: wrap; gap: 0.5rem 2.4rem; margin: 1.4rem 0 1rem; }
.score div { display: flex; flex-direction: column-reverse; color: var(--tone, var(--muted)); }
.score dt { font: 0.78rem var(--sans); }
.score dd { font-size: 2rem; line-height: 1.15; font-weight: 600; }
.chapter { margin-top: 1.8rem; padding-top: 1.8rem; border-top: 1px solid var(--rule); }
.chapter h2 { margin-top: 0; }
.chapter .sections a { color: var(--accent); line-height: 1.3; }
.chapter figure.chart { margin-block: 0; }
@media screen and (max-width: 30rem) {
  h1 { font-size: 1.65rem; }
  .score { gap: 0.5rem 1.3rem; }
}
@media screen and (min-width: 48rem) {
  .bar { padding-inline: 1.5rem; }
  .bar nav { order: 0; width: auto; }
  main { padding-top: 2.5rem; }
}
@media screen and (min-width: 58rem) {
  .chapter { display: grid; grid-template-columns: minmax(0, 1fr) 580px; gap: 2.5rem; }
}
@media screen and (min-width: 66rem) {
  .sheet:has(.chapters) {
    display: grid; grid-template-columns: 15rem minmax(0, 42rem); gap: 1.5rem;
    justify-content: center; align-items: start;
  }
  .sheet:has(.chapters) main { width: 100%; }
  .chapters {
    display: block; position: sticky; top: 0; max-height: 100vh; overflow-y: auto;
    padding: 1.4rem 0.5rem 2rem 1rem; scrollbar-width: thin;
  }
}
@media screen and (min-width: 84rem) {
  .sheet:has(.chapters) { grid-template-columns: 15rem 42rem 13rem; }
  .margin { position: absolute; inset: 1rem auto 0 calc(100% + 1.5rem); width: 12.5rem; }
  .parts { position: sticky; top: 1.5rem; }
}
`;

// Passages, values, claims, tables, listings and figures.
const BLOCKS = `
.confirmed { --tone: var(--good); --sign: "✓"; }
.refuted, .alarm { --tone: var(--bad); --sign: "✗"; }
.inconclusive, .erratum, .notice { --tone: var(--doubt); --sign: "?"; }
.skipped { --tone: var(--doubt); --sign: "–"; }
.pending { --tone: var(--muted); --sign: "○"; }
.conclusion { --tone: var(--accent); }
.evidence + .derivation { margin-top: 1.2rem; }
.question, .conclusion, .erratum, .alarm, .notice { margin: 1.1rem 0; padding: 0.7rem 1rem; }
:is(.question, .conclusion, .erratum, .alarm, .notice) > :first-child { margin-top: 0; }
:is(.question, .conclusion, .erratum, .alarm, .notice) > :last-child { margin-bottom: 0; }
.question { background: var(--tint); border-radius: 4px; }
.conclusion, .erratum, .alarm, .notice { border-left: 3px solid var(--tone); }
.conclusion { padding-block: 0.1rem; margin-top: 1.5rem; }
:is(.conclusion, .erratum, .alarm, .notice) > .label { color: var(--tone); }
.erratum, .alarm, .notice, .claim:not(.confirmed, .pending) {
  background: color-mix(in srgb, var(--tone) 6%, var(--paper));
}
:is(.alarm, .notice) ul { list-style: none; padding: 0; margin-top: 0; }
:is(.alarm, .notice) li { margin-top: 0.3rem; }
.alarm pre { background: none; padding: 0; margin-top: 0; }

.verdict { font: 600 0.74rem var(--sans); color: var(--tone); white-space: nowrap; margin-right: 0.4em; }
.label .verdict { text-transform: none; letter-spacing: 0; margin-left: 0.6em; }
.verdict::before { content: var(--sign) "\\a0" / ""; }
.claim {
  margin: 0.6rem 0; padding: 0.55rem 0.8rem; border: 1px solid var(--rule); border-radius: 4px;
  font-size: 0.94rem; line-height: 1.4;
}
.claim.confirmed:has(+ .claim.confirmed) { margin-bottom: -1px; border-radius: 4px 4px 0 0; }
.claim.confirmed + .claim.confirmed { margin-top: 0; border-top-left-radius: 0; border-top-right-radius: 0; }
.claim:not(.confirmed, .pending) { border-color: var(--tone); }
.claim:target { outline: 2px solid var(--tone); }
.claim p { margin: 0; }
.lines { position: relative; float: right; margin-left: 0.8rem; font: 0.68rem/1.3rem var(--sans); }
.claim summary { list-style: none; }
.claim summary::-webkit-details-marker { display: none; }
.tally { font: 0.72rem var(--sans); color: var(--accent); margin-left: 0.3em; display: inline-block; }
.tally::after { content: "\\a0▸" / ""; }
[open] > summary .tally::after { content: "\\a0▾" / ""; }
.check { display: flex; flex-wrap: wrap; align-items: center; gap: 0.2rem 1rem; margin-top: 0.35rem; }
.check dl {
  display: flex; flex: 1 1 20rem; flex-wrap: wrap; gap: 0.2rem 0.95rem; margin: 0;
  font: 0.72rem/1.35 var(--sans); font-variant-numeric: tabular-nums;
}
.check dt { color: var(--muted); font-size: 0.9em; }
.claim :is(.note, .half, .reason) { font: 0.72rem/1.45 var(--sans); margin-top: 0.25rem; }
.note { color: var(--muted); }
.note b { color: var(--ink); font-weight: 400; }
.claim .half { font-weight: 600; margin-top: 0.6rem; }
.half::first-letter { text-transform: uppercase; }
.claim .reason { white-space: pre-wrap; font-size: 0.8rem; }
.claim table { width: 100%; margin-top: 0.5rem; font-size: 0.72rem; white-space: nowrap; }
.claim :is(th, td) { padding-inline: 0.45em; }
.claim tbody th { text-align: left; font-weight: 400; white-space: normal; min-width: 5em; }
.claim .aside td { padding-top: 0; text-align: left; white-space: normal; color: var(--muted); }
.claim td .interval { width: 5.5rem; }
.interval { flex: none; display: block; width: 7rem; height: auto; fill: var(--tone); }
.interval .axis { stroke: var(--rule); }
.interval .band { fill: var(--muted); fill-opacity: 0.2; }
.interval .theory { stroke: var(--ink); stroke-width: 1.5; }
.interval .limits { stroke: var(--tone); stroke-width: 2.5; stroke-linecap: round; }

.values { margin: 0.6rem 0 1rem; font-size: 0.94rem; line-height: 1.35; }
.values div {
  display: flex; justify-content: space-between; gap: 1.5rem; padding: 0.28rem 0;
  border-bottom: 1px solid var(--rule);
}
.values dt { min-width: 0; }
.values dd { flex: none; max-width: 55%; text-align: right; font-variant-numeric: tabular-nums; }
.headline dd { font-weight: 600; }
.headline .error { font-weight: 400; }
.terms { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.5rem 1rem; align-items: baseline; }
.terms dt { font: 600 0.78rem var(--sans); }
.item { display: flex; gap: 0.6rem; margin: 0.6rem 0; align-items: baseline; }
.item > span { flex: none; min-width: 1.7em; max-width: 30%; }
.item > div { flex: 1; min-width: 0; }
.item > div > :first-child { margin-top: 0; }
.item > div > :last-child { margin-bottom: 0; }
.item .values { margin-top: -0.3rem; }
.key h2 a { color: inherit; text-decoration: none; }
.data { font-size: 0.9rem; }
.copyable { display: flex; align-items: start; margin: 0.7em 0; background: var(--tint); border-radius: 4px; }
.copyable pre { flex: 1; min-width: 0; margin: 0; }
.copy {
  display: none; margin: 0.45rem 0.45rem 0 0; padding: 0.25rem 0.6rem; font: 0.72rem var(--sans);
  color: var(--accent); background: var(--paper); border: 1px solid var(--rule); border-radius: 4px;
  cursor: pointer;
}
.copy::before { content: "Copy"; }
.copy[data-state]::before { content: attr(data-state); }

figure { margin: 1.6rem 0; }
.label + figure { margin-top: 0.5rem; }
figure img { display: block; max-width: 100%; height: auto; margin: 0 auto 0.4rem; }
figcaption { font-size: 0.86rem; line-height: 1.42; }
.table figcaption, .listing figcaption { margin-bottom: 0.5rem; }
.file { font: 0.68rem var(--sans); margin-left: 0.3em; }
.scroll, .long { overflow-x: auto; }
/* A shadow shows on the side where more is hidden; the paper covers it when nothing is. */
@media screen {
  .katex-display, .table .scroll {
    background:
      linear-gradient(to left, var(--paper) 50%, transparent) right -2px top / 2rem 100% local,
      linear-gradient(to right, var(--paper) 50%, transparent) left -2px top / 2rem 100% local,
      linear-gradient(to left, var(--rule), transparent) right 1px top / 0.7rem 100%,
      linear-gradient(to right, var(--rule), transparent) left 1px top / 0.7rem 100%;
    background-repeat: no-repeat;
  }
  :is(.question, .erratum) .katex-display { background: none; }
}
.table table, .written table { min-width: 55%; }
.written { margin: 1rem 0; }
.written table { font: inherit; font-size: 0.9rem; }
.scroll, .long, .index th, .terms dt { overflow-wrap: normal; }
table {
  margin: 0 auto; border-collapse: collapse; border-block: 1.5px solid var(--muted);
  font: 0.78rem/1.35 var(--sans); font-variant-numeric: tabular-nums;
}
thead { border-bottom: 1px solid var(--muted); }
th, td { padding: 0.28em 0.7em; text-align: right; }
thead th { font-weight: 600; vertical-align: bottom; padding-block: 0.45em; }
td { vertical-align: top; }
.claim td { vertical-align: middle; }
.text, :is(.index, .written) :is(th, td) { text-align: left; }
.table tbody tr:nth-child(even) { background: light-dark(#1f23280a, #ffffff0a); }
.preview table { border-bottom-style: dashed; }
.preview:has(+ [open]) { display: none; }
.table summary, .source summary { font: 0.78rem/2.2 var(--sans); color: var(--accent); }
.table summary { text-align: center; }
pre.code { margin-top: 0; padding-inline: 0 0.4em; font-size: max(0.62rem, 11px); line-height: 1.5; }
[data-line] { display: block; padding-left: 11ch; text-indent: -6ch; scroll-margin-top: 25vh; }
[data-line]::before {
  content: attr(data-line) / ""; float: left; width: 4ch; margin-left: -11ch; text-align: right;
  color: var(--muted); white-space: nowrap; text-indent: 0;
}
[data-line].marked, [data-line]:target { background: var(--mark); }
.index { width: 100%; font-size: 0.84rem; line-height: 1.7; }
.index th:first-child:nth-last-child(3) { width: 6.5em; }
.index th:last-child { width: 32%; }
@media ${PHONE} {
  /* A long formula breaks after a relation or an operator, as it would within a line of text. */
  .katex-display > .katex { white-space: normal; text-wrap: balance; font-size: 1.05em; }
  .katex-display .katex-base { margin-block: 0.15em; }
  .item { display: block; }
  .item > span { float: left; margin-right: 0.4em; }
  .question, .erratum { margin-inline: -1rem; border-radius: 0; }
  .conclusion { margin-inline: -1rem; padding-left: calc(1rem - 3px); }
  .table :is(th, td) { padding-inline: 0.45em; }
  /* Each row becomes a card, and each cell names its column. */
  table.stack, .stack tbody { display: block; white-space: normal; }
  .stack thead, .stack td:empty { display: none; }
  .stack tr { display: grid; grid-template-columns: 1fr 1fr; gap: 0 0.6em; padding: 0.4em 0; }
  .stack tr + tr:not(.aside) { border-top: 1px solid var(--rule); }
  .stack tr > * { min-width: 0; text-align: left; overflow-wrap: anywhere; }
  .stack tr > :first-child { grid-column: 1 / -1; }
  .stack tr:not(.aside) > :first-child { font-weight: 600; }
  .stack [data-label]::before { content: attr(data-label); display: block; font-weight: 400; color: var(--muted); }
  .stack [data-label]:first-child::before { display: inline; content: attr(data-label) ": "; }
  .written :is(th, td) { padding-inline: 0.3em; }
  .written table { font-size: 0.82rem; }
  .stack .whole { white-space: normal; }
}
`;

// The one-page book, and every page on paper.
const PRINT = `
.leaf { margin-top: 4rem; }
article > header h2 { font-size: 1.5rem; margin-bottom: 0.3em; }
article h3 { font-size: 1.15rem; }
article footer { margin-top: 1.5rem; font-size: 0.82rem; color: var(--muted); }
.contents { margin-top: 2rem; columns: 17rem; column-gap: 2rem; }
.contents div { break-inside: avoid; padding-bottom: 0.9rem; }
.contents h2 { font-size: 1.05rem; margin: 0 0 0.2em; }
.contents a { padding: 0.15rem 0; line-height: 1.3; }
.long { font: 0.68rem var(--sans); column-gap: 1.5em; }
.long table { width: 100%; font-size: 1em; }
.long td { padding: 0.12em 0.5em; }
@page {
  size: A4; margin: 20mm 22mm 22mm;
  font: 9pt "Source Serif 4", serif; color: #59616c;
  @bottom-right { content: counter(page); }
}
@media print {
  :root { color-scheme: light !important; font-size: 10.5pt; print-color-adjust: exact; }
  body { line-height: 1.42; }
  main, main.wide { max-width: none; padding: 0; }
  .skip, .bar, .margin, .turn, .file, .lines, .source, .preview, .table summary { display: none; }
  .scripted .copy { display: none; }
  .table details::details-content { content-visibility: visible; }
  .tally { color: var(--muted); }
  .tally::after { display: none; }
  a { color: inherit; text-decoration: none; }
  /* Nothing forces a new page, and the end is kept together, so that no page is nearly empty. */
  .leaf { margin-top: 3rem; }
  .questions article:last-child, .closing { break-inside: avoid; }
  .part { margin-top: 1.6rem; }
  article + article { margin-top: 3rem; }
  h1, h2, h3, h4, .label, article > header, .table figcaption, .listing figcaption { break-after: avoid; }
  .chart, .table:not(:has(tr:nth-child(36))), .claim, .question, .conclusion, .erratum,
  .values div, .questions .item, pre.code, .katex-display, tr, article > :is(header, footer) { break-inside: avoid; }
  article > footer { break-before: avoid; }
  figure { margin: 1.1rem 0; }
  .key .values div { padding: 0.15rem 0; }
  figure img { zoom: 0.74; }
  .scroll, .long, .katex-display { overflow: visible; }
  .scroll table { font-size: 0.74rem; }
  .scroll :is(th, td) { padding-inline: 0.5em; }
}
`;

/** The whole style sheet, but for the fonts. */
export const STYLE: string = TEXT + LAYOUT + BLOCKS + PRINT;
