import assert from "node:assert/strict";
import { coinSpec, expect, newProject } from "../support/project.ts";

Deno.test("shards, and an interrupted audit, give the same result as one machine", async () => {
  using project = await newProject();
  for (const name of ["one", "two"]) project.write(`specs/${name}.test.ts`, coinSpec());
  const audit = (...flags) => project.assay("audit", "--seeds", "30", "--alpha", "0.2", ...flags);
  const whole = await audit("--out", "whole");
  expect(whole, 0, /refuted: deno task assay run specs.one\.test\.ts --seed \d+ --alpha 0\.2/);
  expect(await project.shell(whole.out.match(/deno task assay run.*/)[0]), 1, /REFUTED/);

  for (const index of [1, 2, 3]) {
    expect(await audit("--shard", `${index}/3`, "--out", `s${index}`), 0);
  }
  const merged = await project.assay("merge", "s3", "s1", "s2", "--out", "merged");
  assert.deepEqual([merged.out, project.read("merged")], [whole.out, project.read("whole")]);

  expect(await project.assay("merge", "s1", "s2"), 2, /missing: 3\/3/);
  expect(await project.assay("merge", "s1", "s2", "s3", "s2"), 2, /2\/3 is repeated/);
  expect(await project.assay("merge", "s1", "deno.json"), 2, /not an audit file/);
  expect(await audit("--out", "deno.json"), 2, /not an audit file/);
  expect(await audit("--out", "s1"), 2, /holds another audit/);

  const finished = project.read("s2");
  project.write("s2", finished.slice(0, finished.length / 2));
  expect(await project.assay("merge", "s1", "s2", "s3"), 2, /s2 is unfinished/);
  expect(await audit("--shard", "2/3", "--out", "s2"), 0, /already holds \d+ of the 20 runs/);
  assert.equal(project.read("s2"), finished);

  project.write("specs/two.test.ts", coinSpec({ resolution: 0.1 }));
  expect(await audit("--shard", "3/3", "--out", "newer"), 0);
  expect(await project.assay("merge", "s1", "s2", "newer"), 2, /differ in the code/);
});

Deno.test("an audit fails a theory that passes only by luck", async () => {
  using project = await newProject();
  project.write("specs/coin.test.ts", coinSpec({ theory: "p + 0.025" }));
  expect(await project.assay("audit", "--seeds", "20"), 1, /more here than chance can explain/);
  expect(
    await project.assay("audit", "--power", "--seeds", "10"),
    1,
    /Wrong theories that passed[^]*moved down/,
  );

  project.write("specs/coin.test.ts", coinSpec());
  expect(
    await project.assay("audit", "--power"),
    0,
    /0\.1 +specs.coin\.test\.ts: Heads has chance p/,
  );
});
