// The script of a live page: it ties the controls, the address and the text to a rerun.
import { type DataFile, MAX_FILE_BYTES } from "../../lib/datasets/data_file.ts";
import type { ParameterValue, Result } from "../result/result.ts";
import { claimsOf, passed } from "../result/verdicts.ts";
import { Address } from "./address.ts";
import { type PageSettings, readChoices, readField, scaleOf } from "./fields.ts";
import { Rerun, type Viewer } from "./rerun.ts";
import type { Scripts } from "./runner.ts";
import { Sheet } from "./sheet.ts";

const dock = document.getElementById("live")!, main = document.querySelector("main")!;
const settings: PageSettings = JSON.parse(dock.dataset.settings!);
const find = <Found extends HTMLElement = HTMLInputElement>(selector: string): Found =>
  dock.querySelector(selector)!;
const fields = Object.entries(settings.fields).map(([name, rule], i) => ({
  name,
  rule,
  scale: scaleOf(rule),
  box: find(`#live-${i}`),
  slider: dock.querySelector<HTMLInputElement>(`#live-${i}-slider`),
  message: find<HTMLElement>(`#live-${i}-message`),
  /** A number box cannot hold every text that an address can. */
  text: String(rule.default),
}));
type Field = typeof fields[number];
const status = find<HTMLElement>("[role=status]"), bar = find<HTMLProgressElement>("progress");
const picker = dock.querySelector<HTMLInputElement>("[type=file]");
const phone = matchMedia(settings.phone), address = new Address(followAddress);

/** The scripts fill in their texts here. `result` is that of the last rerun, for the console. */
const shared: { scripts: Partial<Scripts>; result?: Result } = { scripts: {} };
Object.assign(globalThis, { assay: shared });

let sheet: Sheet | undefined, rerun: Rerun | undefined, loading: Promise<Rerun> | undefined;
let file: Pick<DataFile, "name" | "bytes"> | undefined;
/** What the page shows or is working on: its values as an address, and whether it has the file. */
let current: { query: string; data?: DataFile } = { query: "" };
let strayNote = "";

const viewer: Viewer = {
  isPhone: () => phone.matches,
  show(regions, { result, finished }, isLatest): void {
    sheet!.show(regions);
    if (!isLatest) return sheet!.withdraw();
    const isDecided = ({ verdict }: { verdict: string }): boolean => verdict !== "pending";
    const shares = result.parts.map((part, i) => {
      const claims = claimsOf(part), decided = claims.filter(isDecided).length;
      return i < finished ? (1 + decided) / (1 + claims.length) : 0;
    });
    bar.value = shares.reduce((total, share) => total + share, 0) / (shares.length || 1);
    const working = result.parts[shares.findIndex((share) => share < 1)];
    if (working) say(`Checking part (${working.id})…`);
  },
  finish(result): void {
    shared.result = result;
    sheet!.settle();
    const verdicts = result.parts.flatMap(claimsOf).map(({ verdict }) => verdict);
    const counts = [...new Set(verdicts)].sort()
      .map((verdict) => `${verdicts.filter((each) => each === verdict).length} ${verdict}`);
    const errors = [result, ...result.parts].some(({ error }) => error !== undefined);
    rest(`Checked here: ${[...counts, ...errors ? ["stopped by an error"] : []].join(", ")}.`);
    status.classList.toggle("fault", !passed(result));
  },
  fail(message, isInput): void {
    if (isInput && current.data) return refuseFile(message);
    showOriginal(`This variant could not run here, so the page shows its own run. ${message}`);
    status.classList.add("fault");
  },
};

function say(text: string): void {
  const whole = `${text} ${strayNote}`.trim();
  if (status.textContent !== whole) status.textContent = whole;
  status.classList.remove("fault");
}

function rest(text: string): void {
  bar.hidden = true;
  say(text);
  address.endGesture();
}

function showOriginal(text: string): void {
  current = { query: "" };
  shared.result = undefined;
  rerun?.stop();
  sheet?.restore();
  rest(text);
}

/** Modules and `fetch` do not work from file://, so each script comes as a text in a classic one. */
function load(): Promise<Rerun> {
  const add = (src: string): Promise<unknown> =>
    new Promise((onload, reject) => {
      const onerror = (): void => reject(new Error(`The report lacks ${src}.`));
      document.head.append(
        Object.assign(document.createElement("script"), { src, onload, onerror }),
      );
    });
  return loading ??= Promise.all(settings.scripts.map(add)).then(async () => {
    const scripts = shared.scripts as Scripts;
    const [runner, painter] = await Promise.all([scripts.runner, scripts.painter].map(unpack));
    const code = document.querySelector("#source code")?.textContent ?? undefined;
    return rerun = new Rerun({ ...scripts, runner, painter }, code, viewer);
  });
}

async function unpack(base64: string): Promise<string> {
  const { body } = await fetch(`data:;base64,${base64}`);
  return new Response(body!.pipeThrough(new DecompressionStream("deflate-raw"))).text();
}

/** The boxes' values, or undefined if any is not allowed, which is then said beside it. */
function readFields(): Record<string, ParameterValue> | undefined {
  const values = fields.flatMap(({ name, rule, scale, box, slider, message, text }) => {
    try {
      const value = readField(name, rule, text);
      if (slider) {
        // Rounding must not push a slider back from where the reader has it.
        if (scale.valueAt(slider.valueAsNumber) !== value) {
          slider.value = String(scale.positionOf(value as number));
        }
        slider.ariaValueText = String(value);
      }
      [message.textContent, box.ariaInvalid] = ["", "false"];
      return [[name, value]];
    } catch (error) {
      [message.textContent, box.ariaInvalid] = [(error as Error).message, "true"];
      return [];
    }
  });
  return values.length === fields.length ? Object.fromEntries(values) : undefined;
}

/** Makes the page follow the controls. `control` is the one that the reader has just changed. */
function update(
  { withFile = true, control }: { withFile?: boolean; control?: unknown } = {},
): void {
  if (control) strayNote = "";
  const values = readFields();
  if (!values) return say("The page keeps its last values until every box is allowed.");
  const changed = fields.filter(({ name, rule }) => `${values[name]}` !== `${rule.default}`);
  const query = new URLSearchParams(changed.map(({ name }) => [name, `${values[name]}`]))
    .toString().replaceAll("%2C", ",");
  if (control) address.set(query, control);
  let data: DataFile | undefined;
  if (file && withFile) {
    find("#live-file-message").textContent = "";
    try {
      data = { ...file, ...readChoices(choice) };
    } catch (error) {
      return refuseFile((error as Error).message);
    }
  }
  if (!data && !query) {
    return showOriginal("Change a value to rerun this page.");
  }
  if (!data && settings.dataFile !== undefined) {
    openFilePanel();
    return showOriginal(
      `The report does not hold ${settings.dataFile}. Choose it to rerun; until then the page shows its own run.`,
    );
  }
  const run = current = { query, data }, { seed, ...params } = values;
  (sheet ??= new Sheet(main)).withdraw();
  bar.hidden = false;
  bar.value = 0;
  say("Running…");
  const options = { seed: seed as number, alpha: settings.alpha, params, data };
  // At once if it can be, so that no verdict of the last run slips in.
  if (rerun) return rerun.start(options);
  load().then((loaded) => run === current && loaded.start(options))
    .catch((error) => viewer.fail(error.message, false));
}

function choice(flag: string): string {
  const box = find(`#live-${flag}`);
  return box.type === "checkbox" ? box.checked ? "yes" : "" : box.value.trim();
}

function openFilePanel(): void {
  fold(false);
  find<HTMLDetailsElement>("details").open = true;
}

function refuseFile(message: string): void {
  openFilePanel();
  find("#live-file-message").textContent = `${message}\nThe page does not use this file.`;
  update({ withFile: false });
}

async function chooseFile(): Promise<void> {
  const chosen = picker!.files?.[0];
  file = undefined;
  find("#live-file-message").textContent = "";
  if (!chosen) return update();
  if (chosen.size > MAX_FILE_BYTES) {
    return refuseFile(
      `${chosen.name} has ${chosen.size} bytes, and the limit is ${MAX_FILE_BYTES}`,
    );
  }
  if (bar.hidden) main.ariaBusy = "true";
  const bytes = await chosen.arrayBuffer().catch(() => undefined);
  if (bar.hidden) main.ariaBusy = "false";
  if (chosen !== picker!.files?.[0]) return;
  if (!bytes) return refuseFile(`${chosen.name} is not a file that can be read.`);
  file = { name: chosen.name, bytes: new Uint8Array(bytes) };
  update();
}

function setText(field: Field, text: string): void {
  field.box.value = field.text = text;
}

function followAddress(): void {
  const query = new URLSearchParams(location.search);
  for (const field of fields) {
    const given = query.getAll(field.name);
    setText(field, given.length > 0 ? given.join(",") : String(field.rule.default));
  }
  const stray = [...query.keys()].find((name) => !Object.hasOwn(settings.fields, name));
  strayNote = stray === undefined
    ? ""
    : `The address sets "${stray.slice(0, 40)}", which this page does not have.`;
  if (readFields()) return update();
  fold(false);
  showOriginal("The address has a value that is not allowed, so the page shows its own run.");
}

function fold(isFolded: boolean): void {
  find("#live-fields").hidden = isFolded;
  Object.assign(find("#live-fold"), {
    ariaExpanded: `${!isFolded}`,
    textContent: isFolded ? "Show" : "Hide",
  });
}

for (const field of fields) {
  const { box, slider, scale } = field;
  box.addEventListener("input", () => {
    field.text = box.value;
    update({ control: box });
  });
  slider?.addEventListener("input", () => {
    setText(field, String(scale.valueAt(slider.valueAsNumber)));
    update({ control: slider });
  });
}
find("#live-seed").addEventListener("click", (click) => {
  const seed = fields.find(({ name }) => name === "seed")!;
  setText(seed, String(1 + crypto.getRandomValues(new Uint32Array(1))[0] % 999_999));
  update({ control: click });
});
find("#live-reset").addEventListener("click", (click) => {
  for (const field of fields) setText(field, String(field.rule.default));
  file = undefined;
  if (picker) picker.value = find("#live-file-message").textContent = "";
  update({ control: click });
});
find("#live-fold").addEventListener("click", () => fold(!find("#live-fields").hidden));

if (picker) {
  find("details").addEventListener("change", ({ target }) => {
    if (target === picker) chooseFile();
    else if (file) update();
  });
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    openFilePanel();
    picker.files = event.dataTransfer!.files;
    chooseFile();
  });
}

// A reader who reaches for the controls is about to want the scripts. A failure is said on use.
for (const event of ["pointermove", "focusin"]) {
  dock.addEventListener(event, () => load().catch(() => {}), { once: true });
}
phone.addEventListener("change", () => rerun?.repaint());
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`)
)
  .observe(dock);
dock.hidden = false;
followAddress();
