import assert from "node:assert/strict";
import { expect, newProject } from "../support/project.ts";

const SPEC = `import { readDataset, spec } from "@assay/assay";
  export default spec(import.meta, { title: "Trees", readData: readDataset }, (page, _, data) => {
    page.part("a", "Rows", () => {
      page.claim.equals("Three rows are kept", { actual: data?.x.rows ?? 3, theory: 3 });
    });
  });`;

Deno.test("the data flags reach the reader and the replay, and its decisions are told", async () => {
  using project = await newProject();
  project.write("specs/trees.test.ts", SPEC);
  project.write("t.csv", "7,8,9\n1.5,2,-1\n2.5,NA,1\n3.5,4,0\n4.5,1,1\n5.5,3,-1\n");
  const run = (flags) => project.assay(...`run --data t.csv --out a ${flags}`.split(" "));
  expect(await run("--header 1"), 2, /line 3.*--drop-missing/, /--classes A,B/);
  expect(await run("--header first"), 2, /--header/);

  const told = /Left out 1 row with a missing cell \(line 3\)/;
  expect(await run("--header 1 --classes -1,1 --features 1-2 --drop-missing"), 0, told);
  assert.match(project.read("a/trees/index.html"), told);
  expect(await project.shell(JSON.parse(project.read("a/trees/results.json")).replay), 0);
  assert.deepEqual(project.contents("replay"), project.contents("a"));
});
