/** Passages, values, claims, tables and figures. */
export const BLOCKS = `
.confirmed { --tone: var(--good); --sign: "✓"; }
.refuted, .alarm { --tone: var(--bad); --sign: "✗"; }
.inconclusive, .erratum, .notice { --tone: var(--doubt); --sign: "?"; }
.skipped { --tone: var(--doubt); --sign: "–"; }
.conclusion { --tone: var(--accent); }
.evidence + .derivation { margin-top: 1.2rem; }
.question, .conclusion, .erratum, .alarm, .notice { margin: 1.1rem 0; padding: 0.7rem 1rem; }
:is(.question, .conclusion, .erratum, .alarm, .notice) > :first-child { margin-top: 0; }
:is(.question, .conclusion, .erratum, .alarm, .notice) > :last-child { margin-bottom: 0; }
.question { background: var(--tint); border-radius: 4px; }
.conclusion, .erratum, .alarm, .notice { border-left: 3px solid var(--tone); }
.conclusion { padding-block: 0.1rem; margin-top: 1.5rem; }
:is(.conclusion, .erratum, .alarm, .notice) > .label { color: var(--tone); }
.erratum, .alarm, .notice, .claim:not(.confirmed) {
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
.claim:not(.confirmed) { border-color: var(--tone); }
.claim:target { outline: 2px solid var(--tone); }
.claim p { margin: 0; }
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
.claim tbody th { text-align: left; font-weight: 400; }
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
.key a { display: inline-block; min-width: 1.6em; }
.terms, .asked { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.5rem 1rem; align-items: baseline; }
.terms dt { font: 600 0.78rem var(--sans); }
.asked dd > :first-child { margin-top: 0; }
.asked dd > :last-child { margin-bottom: 0; }

figure { margin: 1.6rem 0; }
.label + figure { margin-top: 0.5rem; }
figure img { display: block; max-width: 100%; height: auto; margin: 0 auto 0.4rem; }
figcaption { font-size: 0.86rem; line-height: 1.42; }
.table figcaption { margin-bottom: 0.5rem; }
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
.source pre { white-space: pre; overflow-x: auto; font-size: 0.64rem; line-height: 1.5; }
.index { width: 100%; font-size: 0.84rem; line-height: 1.7; }
.index th:first-child:nth-last-child(3) { width: 6.5em; }
.index th:last-child { width: 32%; }
@media screen and (max-width: 30rem) {
  figure.chart img { max-width: calc(100% + 1.5rem); margin-inline: -0.75rem; }
}
`;
