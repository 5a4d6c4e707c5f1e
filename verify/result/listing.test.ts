import assert from "node:assert/strict";
import { declarationOf } from "./listing.ts";

const code = `spec(() => {
  const one = () => 1;
  /**
   * Adds.
   */
  function add(
    a: number,
  ): number {
    const twice = 1;

    return a + one();
  }

  const twice = (x) =>
    2 * x;
  const last = () => {
  };
});
`;

Deno.test("a declaration is cut with its comment, and nothing more", () => {
  assert.deepEqual(declarationOf("add", code.replaceAll("\n", "\r\n")), {
    firstLine: 3,
    text: code.split("\n").slice(2, 12).map((line) => line.slice(2)).join("\n"),
  });
  assert.equal(declarationOf("one", code).text, "const one = () => 1;");
  assert.equal(declarationOf("last", code).text, "const last = () => {\n};");
});

Deno.test("a name that is missing, or declared twice, is refused", () => {
  assert.throws(() => declarationOf("ad", code), /not 0 times/);
  assert.throws(() => declarationOf("twice", code), /not 2 times/);
});
