import assert from "node:assert/strict";
import { markup } from "./markup.ts";
import { linesLink, renderSource } from "./source.ts";

const CODE = `page.part("a", "First", () => {
  prose\`The claim's "twin" spans
    two lines.\`;
  claim.mean("It's plain", {
    theory: 1,

    draw,
  });
  claim.over({
    n: [1, 2],
  }).equals(
    \`At n = \${size({ n })}, it is exact\`,
    () => ({ actual, theory }),
  );
  claim.equals('One "line"', { actual, theory });
  claimElsewhere(page, \`At n = 12\${unit}, it is exact\`);
});
`;
const linesOf = (statement: string) =>
  markup`${linesLink(statement, "a", CODE)}`.source.replace(/<.*?>/g, "");

Deno.test("linesLink() finds the call that makes a claim, or else its part", () => {
  assert.equal(linesOf("It's plain"), "lines 4–8");
  assert.equal(linesOf("At n = 12, it is exact"), "lines 9–14");
  assert.equal(linesOf('One "line"'), "line 15");
  assert.equal(linesOf("Made in a support module"), "lines 1–17");
});

Deno.test("renderSource() numbers every line, and keeps the text of the file", () => {
  const [, html] = /<code>(.*)<\/code>/s.exec(renderSource(CODE).source)!;
  const lines = html.split(/(?=<span id="L)/);
  assert.equal(lines.filter((line) => line.includes("\n")).length, 17);
  for (const line of lines) assert.equal(line.split("<span").length, line.split("</span").length);
  const text = html.replace(/<.*?>/g, "").replaceAll("&quot;", '"').replaceAll("&#x27;", "'");
  assert.equal(text.replaceAll("&gt;", ">"), CODE);
});
