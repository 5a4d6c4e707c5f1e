// Builds dist/ for npm. Deno does not run TypeScript from node_modules, so it ships as JavaScript.
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import config from "../deno.json" with { type: "json" };
import published from "../package.json" with { type: "json" };

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
execFileSync(Deno.execPath(), [
  "pack",
  "--quiet",
  "--allow-dirty",
  "--no-source-maps",
  "--output",
  "dist/packed.tgz",
]);
execFileSync("tar", ["-xzf", "packed.tgz", "--strip-components=1"], { cwd: "dist" });

// A linked clone reads only deno.json and npm reads only package.json, so the two must agree.
const { version, dependencies } = JSON.parse(readFileSync("dist/package.json", "utf8"));
deepStrictEqual([published.version, published.dependencies], [version, dependencies]);
for (const [name, range] of Object.entries(dependencies)) {
  deepStrictEqual(config.imports[name as keyof typeof config.imports], `npm:${name}@${range}`);
}
for (const file of ["packed.tgz", "package.json"]) rmSync(`dist/${file}`);
// Node takes as long to load our many small files as all our dependencies, so it gets them joined.
// Deno keeps the files, which it must share with the command line.
execFileSync(Deno.execPath(), [
  ...["bundle", "--quiet", "--code-splitting", "--outdir=dist/joined", "--platform=browser"],
  ...Object.keys(dependencies).map((name) => `--external=${name}`),
  ...["mod.ts", "claims.ts"],
]);
// The command line reads its version from here.
writeFileSync("dist/deno.json", JSON.stringify({ version }));
// `assay init` copies these as they are.
for (const folder of ["specs", "template"]) cpSync(folder, `dist/${folder}`, { recursive: true });
// `assay check` starts these, and links to the book's pages.
for (const path of ["verify/check/adapter.py", "verify/check/adapter.R", "artifacts"]) {
  cpSync(path, `dist/${path}`, { recursive: true });
}
