/** The bar, the columns, the navigation and the front page. Narrow screens come first. */
export const LAYOUT = `
.skip { position: absolute; top: -4rem; left: 0.5rem; padding: 0.5rem; background: var(--paper); }
.skip:focus { top: 0.5rem; }
nav ul, .sections { list-style: none; margin: 0; padding: 0; }
nav a, .sections a, .brand { color: inherit; text-decoration: none; }
nav a:hover, .sections a:hover { color: var(--accent); text-decoration: underline; }
nav a[aria-current] { color: var(--accent); font-weight: 600; }
nav li span, .sections span { color: var(--muted); font-variant-numeric: tabular-nums; }
.bar {
  display: flex; flex-wrap: wrap; align-items: center; gap: 0 1.5rem; padding: 0.5rem 1rem;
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
.scripted #theme { display: block; }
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
.chapter img { max-height: 20rem; object-fit: contain; }
@media screen and (max-width: 30rem) {
  h1 { font-size: 1.65rem; }
  .score { gap: 0.5rem 1.3rem; }
}
@media screen and (min-width: 48rem) {
  .bar { padding-inline: 1.5rem; }
  .bar nav { order: 0; width: auto; }
  main { padding-top: 2.5rem; }
  .chapter { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 6fr); gap: 2.5rem; }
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
