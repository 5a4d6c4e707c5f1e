import assert from "node:assert/strict";
import { advance, merge, PENDING } from "./progress.ts";

const started = { started: { parts: ["a", "b"].map((id) => ({ id, title: id, blocks: [] })) } };
const value = (value) => ({ block: { kind: "value", value } });
const claim = (verdict, reason) => ({ block: { kind: "claim", verdict, reason } });
const putOff = claim("skipped", PENDING), end = { partError: undefined };
const after = (...steps) => [started, ...steps].reduce(advance, undefined);
const outline = ({ result, finished }) => [
  finished,
  ...result.parts.map(({ blocks }) => blocks.map((block) => block.verdict ?? block.value).join()),
];

Deno.test("the real run replaces the preview block by block", () => {
  const preview = after(value(1), putOff, value(2), putOff, end);
  assert.deepEqual(outline(merge(preview)), [1, "1,pending,2,pending", "pending"]);
  const real = after(value(7), claim("refuted"));
  assert.deepEqual(outline(merge(preview, real)), [1, "7,refuted,2,pending", "pending"]);
  const stopped = after(value(7), { partError: "boom" }, claim("skipped", "why"), end);
  assert.deepEqual(outline(merge(preview, stopped)), [2, "7", "skipped"]);
});

Deno.test("a part that fails in the preview waits for the real run", () => {
  const preview = after(value(1), { partError: "boom" }, value(2), end);
  assert.deepEqual(outline(merge(preview)), [0, "pending", "pending"]);
  assert.deepEqual(outline(merge(preview, after(value(1), end))), [2, "1", "2"]);
});
