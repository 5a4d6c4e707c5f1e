/** The one-page book, and every page on paper. */
export const PRINT = `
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
  @bottom-center { content: counter(page); font: 9pt "Source Serif 4", serif; color: #59616c; }
}
@page :first { @bottom-center { content: none; } }
@media print {
  :root { color-scheme: light !important; font-size: 10.5pt; print-color-adjust: exact; }
  body { line-height: 1.42; }
  main, main.wide { max-width: none; padding: 0; }
  .skip, .bar, .margin, .turn, .file, .source, .preview, .table summary { display: none; }
  .table details::details-content { content-visibility: visible; }
  .tally { color: var(--muted); }
  .tally::after { display: none; }
  a { color: inherit; text-decoration: none; }
  .leaf { break-before: page; margin-top: 0; }
  .part { margin-top: 1.6rem; }
  article + article { margin-top: 3rem; }
  h1, h2, h3, h4, .label, article > header, .table figcaption { break-after: avoid; }
  .chart, .table:not(:has(tr:nth-child(36))), .claim, .question, .conclusion, .erratum,
  .values div, .asked dd, .katex-display, tr, article > :is(header, footer) { break-inside: avoid; }
  article > footer { break-before: avoid; }
  figure { margin: 1.1rem 0; }
  .key div { padding: 0.15rem 0; }
  figure img { zoom: 0.74; }
  .scroll, .long, .katex-display { overflow: visible; }
  .scroll table { font-size: 0.74rem; }
  .scroll :is(th, td) { padding-inline: 0.5em; }
}
`;
