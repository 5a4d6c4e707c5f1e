// The controls of a live page, as the build writes them. They stay hidden until the script runs.
import { split } from "shlex";
import { type Links, PHONE } from "../report/book.ts";
import { type Content, type Markup, markup } from "../report/markup.ts";
import type { Parameter, Result } from "../result/result.ts";
import { type PageSettings, scaleOf } from "./fields.ts";

/** The scripts that all pages share, by name. */
export const SHARED_SCRIPTS = {
  page: "assets/live.js",
  runner: "assets/runner.js",
  painter: "assets/painter.js",
} as const;
export const LIVE_STYLE_PATH = "assets/live.css";
/** How the script of a spec that cannot run in a browser begins. The reason follows. */
export const STATIC = "// Static: ";

export function scriptPath(id: string): string {
  return `${id}/spec.js`;
}

/** The controls of a page with this script, or else a line that says why it has none. */
export function renderControls(result: Result, links: Links, script?: string): Markup {
  const style = markup`<link rel="stylesheet" href="${links.file(LIVE_STYLE_PATH)}">`;
  const reason = whyStatic(result, script);
  if (reason !== undefined) {
    return markup`${style}<aside class="not-live" aria-label="Rerun">This page cannot rerun in the
      browser: ${reason}</aside>`;
  }
  const { declared, params, seed, alpha, dataFile, id } = result;
  const fields: Record<string, Parameter> = {
    ...Object.fromEntries(
      Object.entries(declared!.params).map((
        [name, rule],
      ) => [name, { ...rule, default: params[name] }]),
    ),
    seed: { type: "integer", default: seed, atLeast: 0, about: "the luck of the draws" },
  };
  const scripts = [SHARED_SCRIPTS.runner, SHARED_SCRIPTS.painter, scriptPath(id)];
  const settings: PageSettings = {
    alpha,
    fields,
    dataFile,
    scripts: scripts.map((path) => links.file(path)),
    phone: PHONE,
  };
  return markup`${style}<aside id="live" aria-label="Rerun" data-settings="${
    JSON.stringify(settings)
  }" hidden>
    <progress aria-label="Progress of the run" hidden></progress>
    <div id="live-fields"><div class="fields">${Object.entries(fields).map(renderField)}</div>
    ${declared!.takesData && renderFilePanel(result)}</div>
    <div class="actions"><p role="status"></p>
    <button type="button" id="live-seed">New seed</button>
    <button type="button" id="live-reset">Reset</button>
    <button type="button" id="live-fold" aria-controls="live-fields" aria-expanded="true">Hide</button>
    </div></aside>
    <script defer src="${links.file(SHARED_SCRIPTS.page)}"></script>`;
}

function whyStatic({ declared }: Result, script?: string): string | undefined {
  if (!declared || script === undefined) return "it was built without its script. Build it again.";
  if (Object.hasOwn(declared.params, "seed")) return 'it has a parameter that is named "seed".';
  return script.startsWith(STATIC) ? script.slice(STATIC.length).trim() : undefined;
}

function renderField([name, rule]: [string, Parameter], i: number): Markup {
  const id = `live-${i}`, isList = rule.type === "list", scale = scaleOf(rule);
  const slider = !isList && name !== "seed" &&
    markup`<input type="range" id="${id}-slider" aria-labelledby="${id}-label" autocomplete="off"
      min="${scale.min}" max="${scale.max}" step="${scale.step}">`;
  const step = rule.type === "integer" ? 1 : "any";
  const type = isList ? markup`type="text"` : markup`type="number" step="${step}"`;
  return markup`<div class="field${name === "seed" && " seed"}">
    <label id="${id}-label" for="${id}" title="${rule.about ?? name}"><b>${name}</b> ${
    name !== "seed" && rule.about
  }</label>${slider}
    <input ${type} id="${id}" name="${name}" value="${String(rule.default)}" autocomplete="off"
    aria-describedby="${id}-message"><p class="fault" id="${id}-message" aria-live="polite"></p></div>`;
}

/** The choices start as those of the page's own run, which only its command records. */
function renderFilePanel({ replay }: Result): Markup {
  const words = split(replay);
  const choice = (flag: string, hint: string): Content => {
    const at = words.indexOf(`--${flag}`);
    return markup`<label><code>--${flag}</code> <input type="text" id="live-${flag}"
      placeholder="${hint}" value="${at >= 0 && words[at + 1]}" autocomplete="off"></label>`;
  };
  return markup`<details><summary>Use your own data</summary>
    <label>Drop a file on the page, or choose one. It never leaves this machine.
    <input type="file" id="live-file" aria-describedby="live-file-message" autocomplete="off"></label>
    <p class="fault" id="live-file-message" aria-live="polite"></p>
    <div class="choices">${choice("label", "a column")}${choice("features", "a,b or 3-32")}
    ${choice("header", "a line, or none")}${choice("classes", "A,B")}
    <label><input type="checkbox" id="live-drop-missing" autocomplete="off"${
    words.includes("--drop-missing") && markup` checked`
  }> <code>--drop-missing</code></label></div></details>`;
}

/** The style of the controls, and of text that is out of date. */
export const LIVE_STYLE = `
.not-live { display: none; }
@media screen and (scripting: enabled) {
  .not-live {
    display: block; order: -1; grid-column: 1 / -1; padding: 0.4rem 1rem; text-align: center;
    font: 0.78rem/1.4 var(--sans); color: var(--muted); background: var(--tint);
  }
}
@media screen {
  :root { scroll-padding-bottom: calc(var(--dock, 0px) + 1rem); }
  body { padding-bottom: var(--dock, 0); }
  .sheet .chapters { max-height: calc(100vh - var(--dock, 0px)); }
}
@media print { #live { display: none; } }
#live {
  position: fixed; inset: auto 0 0; z-index: 3; padding: 0.45rem max(1rem, 50vw - 32rem);
  font: 0.78rem/1.3 var(--sans); background: var(--tint); border-top: 1px solid var(--rule);
  accent-color: var(--accent);
}
#live p { margin: 0; }
#live progress { position: absolute; inset: -6px 0 auto; width: 100%; height: 10px; }
#live-fields { max-height: 38vh; overflow-y: auto; margin: -3px -3px 0.2rem; padding: 3px; }
#live .fields { display: flex; flex-wrap: wrap; gap: 0.3rem 1.4rem; }
#live .field {
  flex: 1 1 12rem; min-width: 0; display: grid; grid-template-columns: minmax(0, 1fr) 5.2rem;
  gap: 0.1rem 0.5rem; align-items: center; align-content: start;
}
#live .field.seed { flex: 0 1 auto; grid-template-columns: 5.6rem; }
#live .field > :is(label, p, [type=text]) { grid-column: 1 / -1; }
#live .field label { color: var(--muted); white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
#live b { color: var(--ink); }
#live :is([type=number], [type=text], button) {
  min-width: 0; min-height: 26px; padding: 0.15rem 0.45rem; font: inherit; color: var(--ink);
  background: var(--paper); border: 1px solid var(--muted); border-radius: 4px;
}
#live [type=range] { width: 100%; height: 26px; margin: 0; }
#live [type=file] { font: inherit; max-width: 100%; }
#live [aria-invalid=true] { border-color: var(--bad); outline-color: var(--bad); }
#live button { flex: none; cursor: pointer; }
#live .actions { display: flex; gap: 0.5rem; align-items: center; }
#live [role=status] { flex: 1; max-height: 20vh; overflow-y: auto; color: var(--muted); }
#live p.fault { color: var(--bad); white-space: pre-line; }
#live summary { padding: 0.3rem 0; cursor: pointer; color: var(--accent); width: fit-content; }
#live .choices { display: flex; flex-wrap: wrap; gap: 0.3rem 1rem; align-items: center; margin-top: 0.3rem; }
#live .choices [type=text] { width: 7rem; }
@media (max-width: 40rem) {
  #live .field { flex-basis: 100%; grid-template-columns: 7rem minmax(0, 1fr) 5.2rem; }
  #live .field.seed { flex-basis: 100%; grid-template-columns: minmax(0, 1fr) 5.2rem; }
  #live .field > label[for] { grid-column: 1; }
  #live .field > input[type=text] { grid-column: 2 / -1; }
}
/* The delay spares a quick rerun from flickering. */
.stale { opacity: 0.45; transition: opacity 0.2s 0.3s; }
`.trimStart();
