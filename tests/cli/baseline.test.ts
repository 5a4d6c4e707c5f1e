import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { coinSpec, expect, newProject, ONE, TWO, twoCoins } from "../support/project.ts";

Deno.test("a missing snapshot fails, and says how to store it", async () => {
  using project = await newProject();
  project.write(ONE, coinSpec());
  expect(await project.deno("test", "specs/"), 1, /no snapshot.*deno task update/);
  expect(await project.assay("report"), 1);
  assert.ok(!project.has("artifacts"));
});

Deno.test("update accepts a changed number, and never a failed claim", async () => {
  using project = await twoCoins();
  const snapshots = () => project.contents("specs/coins/__snapshots__");
  const before = [snapshots(), project.contents("artifacts")];

  project.write(ONE, coinSpec({ shown: "p / 4" }));
  const changed = await project.deno("test", "specs/");
  expect(changed, 1, /was \(a\) value Chance = 0\.5\n +now \(a\) value Chance = 0\.125/);
  assert.doesNotMatch(changed.text, /Steady/);

  project.write(TWO, coinSpec({ theory: "p / 2" }));
  expect(
    await project.assay("update"),
    1,
    /REFUTED: Heads has chance p/,
    /theory +0\.25/,
    /assay run specs.coins.two\.test\.ts --seed 1/,
  );
  expect(await project.deno("test", "-u", TWO), 1);
  assert.deepEqual([snapshots(), project.contents("artifacts")], before);

  project.write(TWO, coinSpec());
  expect(await project.assay("update"), 0);
  assert.match(project.read("artifacts/coins/one/results.json"), /0\.125/);
  expect(await project.deno("test", "specs/"), 0);
});

Deno.test("only a whole update removes what a deleted spec left", async () => {
  using project = await twoCoins();
  project.write("artifacts/notes.txt", "mine");
  const before = project.contents("artifacts");
  project.remove(TWO);
  expect(
    await project.assay("report"),
    1,
    /belong to no spec[^]*artifacts.coins.two[^]*two\.test\.ts\.snap/,
  );
  expect(await project.assay("update", ONE), 0);
  assert.deepEqual(project.contents("artifacts"), before);

  expect(await project.assay("update"), 0);
  assert.ok(
    !project.has("artifacts/coins/two") &&
      !project.has("specs/coins/__snapshots__/two.test.ts.snap"),
  );
  assert.equal(project.read("artifacts/notes.txt"), "mine");
});

Deno.test("a report comes back byte for byte, after a kill or beside another run", async () => {
  using project = await twoCoins();
  const whole = project.contents("artifacts");
  project.remove("artifacts");

  const killed = project.startAssay("report");
  while (!project.has("artifacts")) await setTimeout(1);
  killed.kill("SIGKILL");
  await killed.output();
  for (const [file, text] of Object.entries(project.contents("artifacts"))) {
    assert.equal(text, whole[file], file);
  }

  for (const outcome of await Promise.all([project.assay("report"), project.assay("update")])) {
    expect(outcome, 0);
  }
  assert.deepEqual(project.contents("artifacts"), whole);
  assert.ok(!project.has(".assay-staging"));
});

Deno.test("a report on one spec is the whole report, and mends the others' figures", async () => {
  using project = await twoCoins();
  const whole = project.contents("artifacts"), figure = "artifacts/coins/two/line.svg";
  for (const text of [project.read(figure), project.read(figure).slice(0, 300)]) {
    project.write(figure, text);
    expect(await project.assay("report", ONE), 0);
    assert.deepEqual(project.contents("artifacts"), whole);
  }
  const page = "artifacts/coins/two/index.html";
  project.write(page, project.read(page).replace("Steady", "Edited"));
  expect(await project.assay("report", ONE), 0);
  assert.deepEqual(project.contents("artifacts"), whole);
});

Deno.test("update repairs a snapshot that was cut short", async () => {
  using project = await twoCoins();
  const snapshot = "specs/coins/__snapshots__/one.test.ts.snap";
  const stored = project.read(snapshot);
  project.write(snapshot, stored.slice(0, 90));
  expect(await project.assay("update"), 0);
  assert.equal(project.read(snapshot), stored);
});
