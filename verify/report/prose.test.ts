import assert from "node:assert/strict";
import fc from "fast-check";
import { passage } from "../../tests/support/hostile_result.ts";
import type { ProseBlock } from "../result/result.ts";
import { renderProse } from "./prose.ts";

const prose = passage("derivation");
const render = (block: ProseBlock) => renderProse(block, "a/b, part c").source.trim();
const formulas = (block: ProseBlock) =>
  [...render(block).matchAll(/<annotation.*?>(.*?)<\/annotation>/gs)].map(([, tex]) => tex);

Deno.test("renderProse() reads maths before Markdown", () => {
  const block = prose`*Both* $a_1 * b_1$ and $$a_2 * b_2 \text{ if $c$}$$`;
  assert.deepEqual(formulas(block), ["a_1 * b_1", String.raw`a_2 * b_2 \text{ if $c$}`]);
  assert.match(render(block), /<em>Both<\/em>/);
});

Deno.test("renderProse() leaves escaped dollars, code, HTML and part labels alone", () => {
  assert.equal(render(prose`\$5 <b> (c)`), "<p>$5 &lt;b&gt; (c)</p>");
  assert.equal(render({ ...prose``, template: ["`$HOME`"] }), "<p><code>$HOME</code></p>");
  assert.doesNotMatch(render(prose`![a](picture.png)`), /<img/);
});

Deno.test("renderProse() formats a value for where it stands", () => {
  assert.match(render(prose`${2.1e-11}`), /10<sup>−11<\/sup>/);
  assert.deepEqual(formulas(prose`$2^${10} + ${-3}^2$`), ["2^{10} + {(-3)}^2"]);
  assert.equal(formulas(prose`$\text{about ${2.1e-11}}$`).length, 1);
});

Deno.test("renderProse() keeps interpolated text as text", () => {
  assert.equal(render(prose`${"<script>$x$ *a* $&"}`), "<p>&lt;script&gt;$x$ *a* $&amp;</p>");
  assert.deepEqual(formulas(prose`$${"}\\x$"}$`), [String.raw`{\text{\}\textbackslash{}x\$}}`]);
  const unit = fc.oneof(
    fc.constantFrom(..."<>\\{}$^_%#&~\n"),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  fc.assert(
    fc.property(
      fc.string({ unit }),
      (text) => !render(prose`${`<x${text}`} $${text}$`).includes("<x"),
    ),
    { seed: 1 },
  );
});

Deno.test("renderProse() names the place of bad maths", () => {
  const error = (message: RegExp) => ({ name: "InputError", message });
  assert.throws(() => render(prose`$\nope$`), error(/a\/b, part c: .*\\nope/));
  assert.throws(() => render(prose`Costs $5`), error(/a\/b, part c: .*never closed/));
});
