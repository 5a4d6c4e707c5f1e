import assert from "node:assert/strict";
import { coinSpec, expect, newProject } from "../support/project.ts";

const COIN = "specs/coins/coin.test.ts";
const resultIn = (project, folder) => JSON.parse(project.read(`${folder}/coins/coin/results.json`));

Deno.test("a variant follows its flags and its file, and leaves the baseline alone", async () => {
  using project = await newProject();
  project.write(COIN, coinSpec());
  expect(await project.assay("run", "--set", "p=0.25", "--seed", "9", "--out", "a"), 0);
  const { format, seed, params, replay, parts: [{ blocks }] } = resultIn(project, "a");
  assert.deepEqual([format, seed, params, blocks[0].values, blocks[1].value], [1, 9, { p: 0.25 }, [
    0.25,
  ], 0.25]);
  assert.ok(!project.has("artifacts") && !project.has("specs/coins/__snapshots__"));

  expect(await project.shell(replay), 0);
  project.write("variant.json", `\uFEFF{ "seed": 9, "specs": { "${COIN}": { "p": 0.25 } } }`);
  expect(await project.assay("run", "--params", "variant.json", "--out", "b"), 0);
  for (const folder of ["replay", "b"]) {
    assert.deepEqual(project.contents(folder), project.contents("a"));
  }
  expect(await project.assay("diff", "a", "b"), 0, /No number/);

  expect(await project.assay("run", "--out", "b"), 0);
  expect(
    await project.assay("diff", "a", "b", "--out", "d"),
    1,
    /Chance: 0\.25 -> 0\.5/,
    /estimate: .* \(\d+ standard errors\)/,
  );
  assert.equal(project.read("d/index.html").match(/<img /g).length, 2);
  expect(await project.assay("diff", "a", "b", "--out", "a"), 2, /holds a report/);
});

Deno.test("a failed variant still gets its report", async () => {
  using project = await newProject();
  project.write(COIN, coinSpec({ theory: "0.5" }));
  expect(
    await project.assay("run", "--set", "p=0.25", "--out", "a"),
    1,
    /REFUTED/,
    /--set p=0\.25/,
  );
  assert.match(project.read("a/coins/coin/index.html"), /refuted/i);
});

Deno.test("--out keeps every file that Assay did not write", async () => {
  using project = await newProject();
  project.write(COIN, coinSpec());
  project.write("site/index.html", "mine");
  expect(await project.assay("run", "--out", "site"), 2, /not written by Assay/);
  project.write("a/coins/coin/notes.txt", "mine");
  expect(await project.assay("run", "--out", "a"), 0);
  project.remove(COIN);
  project.write("specs/other.test.ts", coinSpec());
  project.write("a/assay-files.txt", `${project.read("a/assay-files.txt")}../site/index.html\n`);
  expect(await project.assay("run", "--out", "a"), 0);
  assert.deepEqual(project.contents("a/coins"), { "coin/notes.txt": "mine" });
  assert.equal(project.read("site/index.html"), "mine");
});

Deno.test("bad input exits with 2 and names the cause", async () => {
  using project = await newProject();
  project.write(COIN, coinSpec());
  project.write("plain/helper.test.ts", "export const notASpec = 1;");
  project.write("typo.json", `{ "specs": { "coins/coim": { "p": 0.1 } } }`);
  const cases = [
    ["run --set q=1 --out a", /no parameter "q"[^]*p: a number, above 0 and below 1/],
    ["run --set p=1 --out a", /"p" must be a number, above 0 and below 1, but is 1/],
    ["run --set p= --out a", /NAME=NUMBER/],
    ["run --seed 1.5 --out a", /whole number/],
    ["run --params typo.json --out a", /"coins.coim", which is no spec/],
    ["run --params absent.json --out a", /absent\.json/],
    ["run --data typo.json --out a", /None of the chosen specs takes --data/],
    ["run specs/absent --out a", /No spec matches specs.absent/],
    ["run plain --out a", /is not a spec/],
    ["run --out artifacts/a", /holds the baseline/],
    ["run", /--out/],
    ["report deno.json", /No spec matches/],
    ["diff specs specs", /not a report folder/],
    ["init .", /deno\.json exists, so nothing was written/],
    ["repotr", /Did you mean report/],
  ];
  for (const [line, pattern] of cases) expect(await project.assay(...line.split(" ")), 2, pattern);
  assert.ok(!project.has("a"));
});

Deno.test("every command has help with an example", async () => {
  using project = await newProject();
  project.write(COIN, coinSpec());
  for (const name of ["report", "update", "run", "list", "pdf", "diff", "audit", "merge", "init"]) {
    expect(await project.assay(name, "--help"), 0, new RegExp(`Example:\n +assay ${name}`));
  }
  expect(await project.assay("--version"), 0, /^\d+\.\d+\.\d+\n/);
  expect(await project.assay("list"), 0, /--set p=0\.5 +a number, above 0 and below 1/);
});
