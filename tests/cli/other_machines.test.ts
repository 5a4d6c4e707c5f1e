import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { installedPlaces } from "../../verify/cli/browser.ts";
import { filesBelow } from "../../verify/folder/files.ts";
import { coinSpec, expect, newProject, ONE, twoCoins } from "../support/project.ts";
import { testWith } from "../support/tools.ts";

Deno.test("the first update says what it stored, with a comma in TMPDIR too", async () => {
  using project = await newProject();
  project.write(ONE, coinSpec());
  project.write("odd, name/keep", "");
  const update = await project.shell(`TMPDIR="$PWD/odd, name" deno task update`);
  expect(update, 0, /Stored for the first time:\n +specs.coins.__snapshots__.one\.test\.ts\.snap/);
  assert.doesNotMatch(update.text, /FAILED|error/);
});

testWith(["Git"], "a clone with core.autocrlf=true passes, and has the same report", async () => {
  using project = await twoCoins();
  const script = `git init -q . && git add -A
    git -c user.name=a -c user.email=a@example.com commit -qm first
    git config core.autocrlf true && git rm -qr --cached . && git reset -q --hard
    grep -q $'\\r' ${ONE}
    deno task report
    git diff --exit-code artifacts`;
  expect(await project.shell(script), 0);
  assert.match(readFileSync(".gitattributes", "utf8"), /^\* text=auto eol=lf$/m);
});

Deno.test("a browser is looked for where macOS and Windows install it, or can be named", async () => {
  assert.ok(
    installedPlaces({ platform: "darwin", env: {} })
      .includes("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
  );
  assert.ok(
    installedPlaces({ platform: "win32", env: { PROGRAMFILES: "C:\\Program Files" } })
      .includes("C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe"),
  );
  using project = await twoCoins();
  expect(await project.assay("pdf", "--browser", "absent"), 2, /absent: there is no such program/);
  const program = "Odd Name.app/Contents/MacOS/Odd Name";
  project.write(
    program,
    `#!/bin/sh\nfor a; do case $a in --print-to-pdf=*) echo made >"\${a#*=}";; esac; done`,
  );
  Deno.chmodSync(join(project.root, program), 0o755);
  expect(await project.assay("pdf", "--browser", "./Odd Name.app"), 0, /PDF: report\.pdf/);
  assert.equal(project.read("report.pdf"), "made\n");
});

Deno.test("the results and audit files of release 0.1.0 open", async () => {
  using project = await newProject();
  cpSync("tests/fixtures/0.1.0", project.root, { recursive: true });
  expect(await project.assay("diff", "report", "report"), 0, /No number/);
  expect(
    await project.assay("merge", "shard-1.jsonl", "shard-2.jsonl", "--out", "whole.jsonl"),
    0,
    /6 runs on seeds 1001 to 1002[^]*The promises hold/,
  );
  expect(await project.assay("merge", "whole.jsonl"), 0, /The promises hold/);

  // A report on another spec renders the old page again, from its results alone.
  cpSync("tests/fixtures/0.1.0/report", join(project.root, "artifacts"), { recursive: true });
  project.write(ONE, coinSpec());
  expect(await project.assay("update", ONE), 0);
  const path = "1_coins/1_heads/results.json";
  assert.equal(project.read(`artifacts/${path}`), project.read(`report/${path}`));
  assert.match(project.read("artifacts/1_coins/1_heads/index.html"), /A run has chance p/);
});

Deno.test("init --book copies support modules, which are not taken for specs", async () => {
  using project = await newProject("--book");
  assert.deepEqual(Object.keys(project.contents("specs")), filesBelow("specs"));
  project.write("specs/1_concentration/support.ts", "export const half = 0.5;");
  const list = await project.assay("list", "specs/1_concentration");
  expect(list, 0, /1_coin_bounds\.test\.ts/);
  assert.doesNotMatch(list.text, /support\.ts/);
});
