// Runs the manual: each `ts` block as a test file, and each `sh` block in a shell, in a new project.
// A `json NAME` block is saved under that name. `console` blocks install or take minutes.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { filesBelow } from "../verify/folder/files.ts";
import { expect, newProject } from "./support/project.ts";

for (
  const page of [
    "README.md",
    "CHANGELOG.md",
    ...filesBelow("docs").map((file) => `docs/${file}`),
  ]
) {
  if (!page.endsWith(".md")) continue;
  const text = readFileSync(page, "utf8");
  const blocks = [...text.matchAll(/^```(ts|sh|json) ?(.*)\n([^]*?)^```$/gm)];

  Deno.test(`${page}: links lead somewhere, and examples run`, async () => {
    for (const [, target] of text.matchAll(/\]\((?!https:)([^)#]+)/g)) {
      assert.ok(existsSync(join(dirname(page), target)), target);
    }
    if (blocks.length === 0) return;
    using project = await newProject("--book");
    for (const [, language, name, code] of blocks) {
      if (language === "json" && name) project.write(name, code);
      if (language === "sh") expect(await project.shell(code), 0);
      if (language !== "ts") continue;
      project.write("example.test.ts", code);
      expect(await project.deno("test", "-u", "example.test.ts"), 0);
    }
  });
}
