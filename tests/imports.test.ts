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
  "mod.ts",
  "verify/report/",
  "verify/folder/",
  "verify/workers/",
  "verify/audit/ verify/diff/",
  "verify/cli/",
].map((layer) => layer.split(" "));

const below = (folder) =>
  filesBelow(folder).map((file) => `${folder}/${file}`).filter((file) => file.endsWith(".ts"));
const sources = ["mod.ts", ...below("lib"), ...below("verify")].filter((file) =>
  !file.endsWith(".test.ts")
);
const layerOf = (file) =>
  LAYERS.findIndex((layer) => layer.some((start) => file.startsWith(start)));

function importsOf(file) {
  const code = readFileSync(file, "utf8").replace(/^ *(\/\/|\/?\*).*/gm, "");
  return [...code.matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)]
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
    ["mod.ts", "verify/cli/main.ts"].flatMap((entry) => [...reachableFrom(entry)]),
  );
  assert.deepEqual(sources.filter((file) => !used.has(file)), []);
});

Deno.test("specs import only the package", () => {
  for (const file of [...below("specs"), ...below("template")]) {
    assert.deepEqual(importsOf(file), ["@assay/assay"], file);
  }
});

Deno.test("a bare run loads no renderer and no command line", () => {
  const packages = [...reachableFrom("mod.ts")].flatMap(importsOf);
  for (const heavy of ["chart.js", "katex", "markdown-it", "commander"]) {
    assert.ok(!packages.includes(heavy), heavy);
  }
});
