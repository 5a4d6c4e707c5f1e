// Runs the manual: each `ts` block as a test file, and each `sh` block in a shell, in a new project.
// A block with a name, as in `json NAME`, is saved as that file. `console` and `ts ignore` are not run.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { filesBelow } from "../verify/folder/files.ts";
import { expect, newProject } from "./support/project.ts";
import { testWith, type Tool } from "./support/tools.ts";

const PAGES = ["README.md", "CHANGELOG.md", ...filesBelow("docs").map((file) => `docs/${file}`)];

/** A shell block that matches needs the tool. */
const SIGNS: [RegExp, Tool][] = [
  [/^parallel /m, "GNU parallel"],
  [/\.py\b|\bpython3 /, "NumPy"],
  [/\.R\b|\bRscript /, "R"],
];

function toolsOf({ language, code }) {
  return language === "sh" ? SIGNS.filter(([sign]) => sign.test(code)).map(([, tool]) => tool) : [];
}

async function runBlocks(blocks) {
  using project = await newProject("--book");
  for (const { language, name, code } of blocks) {
    if (name && name !== "ignore") project.write(name, code);
    else if (language === "sh") expect(await project.shell(code), 0);
    else if (language === "ts" && !name) {
      project.write("example.test.ts", code);
      expect(await project.deno("test", "-u", "example.test.ts"), 0);
    }
  }
}

for (const page of PAGES.filter((page) => page.endsWith(".md"))) {
  const text = readFileSync(page, "utf8");
  const blocks = [...text.matchAll(/^```(ts|js|sh|json|python|r|csv)\b ?(.*)\n([^]*?)^```$/gm)]
    .map(([, language, name, code]) => ({ language, name, code }));
  const plain = blocks.filter((block) => toolsOf(block).length === 0);

  Deno.test(`${page}: links lead somewhere, and examples run`, async () => {
    for (const [, target] of text.matchAll(/\]\((?!https:)([^)#]+)/g)) {
      assert.ok(existsSync(join(dirname(page), target)), target);
    }
    if (plain.length > 0) await runBlocks(plain);
  });
  for (const block of blocks.filter((block) => !plain.includes(block))) {
    testWith(
      toolsOf(block),
      `${page}: the example "${block.code.slice(0, 40)}…" runs`,
      () => runBlocks([...blocks.filter(({ name }) => name), block]),
    );
  }
}
