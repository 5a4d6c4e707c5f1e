import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { filesBelow } from "../../verify/folder/files.ts";

const MAIN = fileURLToPath(new URL("../../verify/cli/main.ts", import.meta.url));

/** A throwaway project, made by `assay init`. Without flags it starts with no spec. */
export async function newProject(...flags) {
  const root = Deno.makeTempDirSync({ prefix: "assay-project-" });
  const start = (program, args) =>
    new Deno.Command(program, {
      args,
      cwd: root,
      env: { NO_COLOR: "1" },
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  async function finish(child) {
    const { code, stdout, stderr } = await child.output();
    const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
    return { code, out, text: out + err };
  }
  const project = {
    root,
    startAssay: (...args) =>
      start(Deno.execPath(), ["run", "-A", "--config", "deno.json", "@assay/assay/cli", ...args]),
    assay: (...args) => finish(project.startAssay(...args)),
    deno: (...args) => finish(start(Deno.execPath(), args)),
    shell: (script) =>
      finish(
        start("bash", ["-euc", `PATH="$1:$PATH"\n${script}`, "bash", dirname(Deno.execPath())]),
      ),
    has: (path) => existsSync(join(root, path)),
    read: (path) => readFileSync(join(root, path), "utf8"),
    remove: (path) => rmSync(join(root, path), { recursive: true }),
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    },
    contents: (folder) =>
      Object.fromEntries(
        filesBelow(join(root, folder)).map((file) => [file, project.read(join(folder, file))]),
      ),
    [Symbol.dispose]: () => rmSync(root, { recursive: true }),
  };
  expect(await finish(start(Deno.execPath(), ["run", "-A", MAIN, "init", ".", ...flags])), 0);
  if (flags.length === 0) project.remove("specs");
  return project;
}

/** Checks a command's exit code and output, and that a refusal comes with no stack trace. */
export function expect({ code, text }, wanted, ...patterns) {
  assert.equal(code, wanted, text);
  for (const pattern of patterns) assert.match(text, pattern);
  if (wanted === 2) assert.doesNotMatch(text, /\n\s+at /);
}

/** The text of a small spec about a coin. */
export function coinSpec({ theory = "p", shown = "p", resolution = 0.05, extra = "" } = {}) {
  return `import { parameter, plot, spec } from "@assay/assay";
    export default spec(import.meta, {
      title: "A coin",
      params: { p: parameter.number(0.5, { above: 0, below: 1 }) },
    }, (page, { p }) => {
      const { prose, value, claim, figure } = page;
      page.part("a", "Heads", () => {
        prose\`Heads has chance $\${p}$.\`;
        value("Chance", ${shown});
        value("Steady", 7);
        claim.probability("Heads has chance p", { theory: ${theory}, resolution: ${resolution}, trial: (rng) => rng.bernoulli(p) });
        figure("line", { caption: "A line.", alt: "A line.", x: { label: "x" }, y: { label: "y" }, layers: [plot.line({ x: [0, 1], y: [0, p] })] });
        ${extra}
      });
    });`;
}

export const ONE = "specs/coins/one.test.ts", TWO = "specs/coins/two.test.ts";

/** A project with two specs, their snapshots and their report. */
export async function twoCoins() {
  const project = await newProject();
  for (const path of [ONE, TWO]) project.write(path, coinSpec());
  expect(await project.assay("update"), 0, /artifacts.index\.html/);
  return project;
}
