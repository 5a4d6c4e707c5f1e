import { NEUTRALS } from "../../figures/theme.ts";

/** Colours, type and the plain elements. */
export const TEXT: string = `
:root {
  color-scheme: light dark;
  --paper: light-dark(${NEUTRALS.paper});
  --ink: light-dark(${NEUTRALS.ink});
  --rule: light-dark(#dcdfe4, #343943);
  --muted: light-dark(#59616c, #a3abb7);
  --tint: light-dark(#f5f6f8, #1e2128);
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
