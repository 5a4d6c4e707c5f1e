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

Deno.test("a skip shows in every count, and an audit of nothing but skips fails", async () => {
  using project = await newProject();
  const extra = `claim.over({ n: [1, 2] }).equals("Grid", ({ n }) =>
    ({ actual: n, theory: n, skip: n === 2 ? "too large" : undefined }));`;
  project.write("specs/coin.test.ts", coinSpec({ extra }));
  for (const line of ["run --out a", "update"]) {
    expect(
      await project.assay(...line.split(" ")),
      0,
      /1 case skipped\n.*Grid: at n = 2: too large/,
    );
  }
  expect(await project.assay("audit", "--seeds", "2"), 0, /Grid: in 2 of 2 runs\n +at n = 2: too/);

  project.write("specs/coin.test.ts", coinSpec({ theory: `p, skip: "not today"` }));
  for (const flags of ["--seeds 2", "--seeds 2 --shard 1/2", "--power", "--vary 1"]) {
    const audit = await project.assay("audit", ...flags.split(" "));
    expect(audit, 1, /FAILED: nothing was tested/);
    assert.doesNotMatch(audit.text, /promises hold/);
  }
});

Deno.test("--vary finds a claim that is false at one end, in shards too", async () => {
  using project = await newProject();
  project.write("specs/coin.test.ts", coinSpec({ theory: "p > 0.99 ? 0.5 : p" }));
  const whole = await project.assay("audit", "--vary", "3");
  expect(whole, 1, /refuted: .* --set p=0\.999 /, /5 runs[^]*fails at some setting/);
  expect(await project.shell(whole.out.match(/deno task assay run.*/)[0]), 1, /REFUTED/);
  for (const index of [1, 2]) {
    await project.assay("audit", "--vary", "3", "--shard", `${index}/2`, "--out", `s${index}`);
  }
  assert.equal((await project.assay("merge", "s1", "s2")).out, whole.out);
});
