import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { filesBelow } from "../verify/folder/files.ts";

// Each layer may import only from itself and from those before it.
const LAYERS = [
  "lib/",
  "verify/result/",
  "verify/figures/",
  "verify/claims/",
  "verify/snapshot/",
  "verify/spec/",
  "verify/mod.ts",
  "mod.ts claims.ts",
  "verify/tasks/",
  "verify/report/",
  "verify/live/",
  "verify/folder/",
  "verify/workers/",
  "verify/audit/ verify/diff/ verify/check/",
  "verify/cli/",
].map((layer) => layer.split(" "));

const below = (folder) =>
  filesBelow(folder).map((file) => `${folder}/${file}`).filter((file) => file.endsWith(".ts"));
const sources = ["mod.ts", "claims.ts", ...below("lib"), ...below("verify")].filter((file) =>
  !file.endsWith(".test.ts")
);
const layerOf = (file) =>
  LAYERS.findIndex((layer) => layer.some((start) => file.startsWith(start)));

const codeOf = (file) => readFileSync(file, "utf8").replace(/^ *(\/\/|\/?\*).*/gm, "");

function importsOf(file) {
  return [...codeOf(file).matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)]
    .map(([, specifier]) => specifier.startsWith(".") ? join(dirname(file), specifier) : specifier);
}
const localImportsOf = (file) =>
  importsOf(file).filter((path) => path.endsWith(".ts") && existsSync(path));

function reachableFrom(file, trail = [], seen = new Set()) {
  assert.ok(!trail.includes(file), `a cycle: ${[...trail, file].join(" -> ")}`);
  if (seen.has(file)) return seen;
  seen.add(file);
  for (const next of localImportsOf(file)) reachableFrom(next, [...trail, file], seen);
  return seen;
}

Deno.test("imports run one way", () => {
  for (const file of sources) {
    assert.ok(layerOf(file) >= 0, `${file} is in no layer`);
    for (const imported of localImportsOf(file)) {
      assert.ok(
        layerOf(imported) >= 0 && layerOf(imported) <= layerOf(file),
        `${file} imports ${imported}`,
      );
    }
  }
});

Deno.test("no file is in a cycle, and none is left unused", () => {
  const used = new Set(
    ["mod.ts", "claims.ts", "verify/cli/main.ts"].flatMap((entry) => [...reachableFrom(entry)]),
  );
  assert.deepEqual(sources.filter((file) => !used.has(file)), []);
});

const specs = [...below("specs"), ...below("template/specs")];

Deno.test("specs import only the package and their support modules", () => {
  for (const file of specs) {
    const others = importsOf(file).filter((path) => path !== "@assay/assay");
    assert.deepEqual(others.filter((path) => !specs.includes(path) || /\.test\./.test(path)), []);
  }
});

Deno.test("the core uses no host's API", () => {
  const entries = ["mod.ts", "verify/report/render_report.ts", "verify/live/page.ts"];
  const core = new Set([...specs, ...entries.flatMap((entry) => [...reachableFrom(entry)])]);
  core.delete("verify/spec/deno_adapter.ts");
  const host = /"node:|import defer|\bDeno\.\w|\bBuffer\.\w|\bprocess\.(env|argv|exit|std|cwd)/;
  for (const file of core) assert.equal(codeOf(file).match(host)?.[0], undefined, file);
});

Deno.test("the package calls nothing that Node 20 lacks", () => {
  const newer = [
    /\b(Map|Object)\.groupBy|\bIterator\.|RegExp\.escape|Float16Array|\busing \w+ =/,
    /\.(withResolvers|sumPrecise|fromAsync|toHex|toBase64|toArray|isSubsetOf|union|intersection)\(/,
    /\.(keys|values|entries)\(\)\s*\.(map|filter|some|every|flatMap|reduce|find|take|drop)\(/,
  ];
  for (const file of reachableFrom("mod.ts")) {
    for (const use of newer) assert.equal(codeOf(file).match(use)?.[0], undefined, file);
  }
});

Deno.test("each entry point loads no more than it needs", () => {
  const loadedBy = (entry) => [...reachableFrom(entry)].flatMap(importsOf);
  const heavy = /^(chart\.js|katex|markdown-it|commander)$/;
  assert.deepEqual(loadedBy("mod.ts").filter((path) => heavy.test(path)), []);
  const beyondClaims = /^(verify\/(spec|figures)|lib\/(learners|datasets|resampling))\//;
  assert.deepEqual(loadedBy("claims.ts").filter((path) => beyondClaims.test(path)), []);
});

Deno.test("the data sets know nothing of the learners", () => {
  const imported = sources.filter((file) => file.startsWith("lib/datasets/")).flatMap(importsOf);
  assert.deepEqual(imported.filter((path) => path.startsWith("lib/learners/")), []);
});
