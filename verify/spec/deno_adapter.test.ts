import assert from "node:assert/strict";
import { coinSpec, expect, newProject } from "../../tests/support/project.ts";
import { snapshotFile } from "./deno_adapter.ts";

const SPEC = "specs/one.test.ts", SNAPSHOT = "specs/__snapshots__/one.test.ts.snap";
const test = (project, ...flags) => project.deno("test", "--no-check", SPEC, ...flags);

Deno.test("a spec that puts a claim off, or exits, fails and keeps its snapshot", async () => {
  using project = await newProject();
  project.write(SPEC, coinSpec());
  expect(await test(project, "-u"), 0);
  const stored = project.read(SNAPSHOT);
  const late = `() => claim.equals("Late", { actual: 1, theory: 2 })`;
  for (
    const [text, message] of [
      [coinSpec({ shown: 1, extra: `setTimeout(${late}, 60000)` }), /leave a timer/],
      [coinSpec({ shown: 1, extra: `setInterval(() => {}, 10)` }), /leave a timer/],
      [coinSpec({ shown: 1, extra: `Promise.resolve().then(${late}).catch(() => {})` }), /awaited/],
      [coinSpec({ shown: 1, extra: "Deno.exit(0)" }), /exit/],
      [`${coinSpec({ shown: 1 })}\nDeno.exit(0);`, /cannot exit/],
      [`process.exit(0);\n${coinSpec({ shown: 1 })}`, /cannot exit/],
    ]
  ) {
    project.write(SPEC, text);
    expect(await test(project, "-u"), 1, message);
    assert.equal(project.read(SNAPSHOT), stored);
  }
});

Deno.test("a snapshot outlives CRLF, one ulp and reordered keys, and not a new skip", async () => {
  using project = await newProject();
  const write = ({ big = 123456789, axis = `label: "x", min: 0`, tiny = 3e-20, skipped = 2 }) =>
    project.write(
      SPEC,
      coinSpec({
        extra: `value("Big", ${big}); value("A \`tiny\` $ \\\\", ${tiny});
          figure("f", { caption: "C", alt: "A", x: { ${axis} }, y: { label: "y" }, layers: [plot.line({ x: [0, 1], y: [0, 1] })] });
          claim.over({ n: [1, 2, 3] }).equals("Grid", ({ n }) => ({ actual: n, theory: n, skip: n === ${skipped} && "why" }));`,
      }),
    );
  write({});
  expect(await test(project, "-u"), 0, /skipped: Grid, n = 2 \(why\) \.\.\. ignored/);
  const stored = project.read(SNAPSHOT);
  project.write(SNAPSHOT, stored.replaceAll("\n", "\r\n"));
  write({ big: "123456789 + 2 ** -26", axis: `min: 0, label: "x"` });
  expect(await test(project), 0);
  write({ tiny: 9e-13, skipped: 3 });
  expect(await test(project), 1, /now \(a\) +n = 3: skipped/, /are tiny.*floor/);

  write({});
  project.write(SNAPSHOT, stored.slice(0, 90));
  project.write("stage/.keep", "");
  expect(await test(project, "-A", "--", "--stage", "stage", "--accept"), 0);
  const staged = JSON.parse(Object.values(project.contents("stage")).join(""));
  assert.equal(staged.matchesSnapshot, false);
  const other = "\nsnapshot[`mine 1`] = `a \\` b`;\n";
  assert.equal(snapshotFile("one", staged.snapshot, stored + other), stored + other);
});
