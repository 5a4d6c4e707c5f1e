import assert from "node:assert/strict";
import process from "node:process";
import { setTimeout } from "node:timers/promises";
import { coinSpec, expect, ONE, TWO, twoCoins } from "../support/project.ts";

const SNAPSHOTS = "specs/coins/__snapshots__", RESULTS = "artifacts/coins/two/results.json";
const stored = (project) => [project.contents(SNAPSHOTS), project.contents("artifacts")];

Deno.test("a solver that gives up fails its part, and nothing stored changes", async () => {
  using project = await twoCoins();
  const before = stored(project);
  const extra = `throw new SolverError("The SVM gave up");`;
  project.write(ONE, `import { SolverError } from "@assay/assay";\n${coinSpec({ extra })}`);
  project.write(TWO, coinSpec({ shown: "p / 4" }));
  const update = await project.assay("update");
  expect(update, 1, /FAILED coins.one[^]*The SVM gave up/, /no snapshot was updated/);
  assert.doesNotMatch(update.text, /Every claim holds/);
  assert.deepEqual(stored(project), before);

  expect(await project.assay("run", ONE, "--out", "a"), 1, /The SVM gave up/);
  assert.match(project.read("a/coins/one/index.html"), /The SVM gave up/);
});

Deno.test("a spec that exits, or claims too late, fails through every command", async () => {
  using project = await twoCoins();
  const before = stored(project), late = `claim.equals("Late", { actual: 1, theory: 2 })`;
  for (
    const [extra, cause] of [
      [`Promise.resolve().then(() => ${late});`, /never awaited/],
      [`setTimeout(() => ${late}, 50);`, /never awaited|timer/],
      ["Deno.exit(0);", /exit/],
    ]
  ) {
    project.write(ONE, coinSpec({ extra, shown: "p / 4" }));
    for (const line of ["run --out a", "update", "audit --seeds 1"]) {
      expect(await project.assay(...line.split(" "), ONE), 1, cause);
    }
  }
  assert.deepEqual(stored(project), before);
});

Deno.test("an update that is killed leaves the old snapshot or the new one", async () => {
  using project = await twoCoins();
  const path = `${SNAPSHOTS}/one.test.ts.snap`, old = project.read(path);
  const fresh = old.replace("Chance = 0.5", "Chance = 0.125");
  project.write(ONE, coinSpec({ shown: "p / 4" }));
  const update = project.startAssay("update", ONE);
  for (let text = old; text !== fresh; await setTimeout(1)) {
    text = project.read(path);
    assert.ok(text === old || text === fresh, text);
  }
  update.kill("SIGKILL");
  await update.output();
  expect(await project.assay("report"), 0);
  assert.match(project.read("artifacts/coins/one/results.json"), /0\.125/);
});

Deno.test("a damaged results.json is left alone and named, until its spec is run", async () => {
  using project = await twoCoins();
  const whole = project.contents("artifacts"), text = project.read(RESULTS);
  for (
    const [damaged, fault] of [
      [text.slice(0, 200), /cut short/],
      [JSON.stringify({ ...JSON.parse(text), parts: [{}] }), /parts\.0\.id is missing/],
    ]
  ) {
    project.write(RESULTS, damaged);
    const before = project.contents("artifacts/coins/two");
    expect(await project.assay("report", ONE), 1, /two.results\.json is damaged/, fault);
    assert.deepEqual(project.contents("artifacts/coins/two"), before);
    expect(await project.assay("diff", "artifacts", "artifacts"), 2, fault);
    expect(await project.assay("update"), 0);
    assert.deepEqual(project.contents("artifacts"), whole);
  }

  project.write(RESULTS, text.replace('"format": 1', '"format": 2'));
  expect(await project.assay("update"), 2, /needs a newer version/);
});

Deno.test("two specs that would share a page are refused", async () => {
  using project = await twoCoins();
  project.write("specs/coins/one_test.ts", coinSpec());
  for (const line of ["report", `update ${ONE}`, "run --out a", "audit --seeds 1", "list"]) {
    expect(await project.assay(...line.split(" ")), 2, /would both write the page coins.one/);
  }
});

Deno.test("a spec that does not load or type-check fails alone", async () => {
  using project = await twoCoins();
  for (const text of ["export default (", `${coinSpec()} export const n: number = "1";`]) {
    project.write(TWO, text);
    const report = await project.assay("report");
    expect(report, 1, /ok +coins.one/, /FAILED specs.coins.two/, /were:\n +specs.coins.two\S+\n$/);
  }
});

Deno.test("SIGTERM ends the command's children, and changes nothing", async () => {
  using project = await twoCoins();
  const before = stored(project);
  // The test may write only to the folder that it was given.
  const extra = `const folder = Deno.args[Deno.args.indexOf("--stage") + 1];
    Deno.writeTextFileSync(folder + "/pid", String(Deno.pid));
    for (;;);`;
  project.write(ONE, coinSpec({ extra }));
  const update = project.startAssay("update", ONE);
  let pid;
  while (!pid) {
    await setTimeout(20);
    pid = Object.entries(project.contents(".assay-staging")).find(([name]) => name.endsWith("pid"))
      ?.[1];
  }
  update.kill("SIGTERM");
  assert.equal((await update.output()).code, 143);
  assert.throws(() => process.kill(Number(pid), 0), { code: "ESRCH" });
  assert.deepEqual(stored(project), before);
  assert.ok(!project.has(".assay-staging"));
});
