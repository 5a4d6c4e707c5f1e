import assert from "node:assert/strict";
import fc from "fast-check";
import { passage } from "../../tests/support/hostile_result.ts";
import type { ProseBlock } from "../result/result.ts";
import { proseBlock } from "../spec/blocks.ts";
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

Deno.test("A spec accepts the prose that a page can render, and no other", () => {
  const cases = [
    ["`$HOME` and ``a ` $b``", "<p><code>$HOME</code> and <code>a ` $b</code></p>"],
    [
      "```sh\necho $A\n\necho $B$\n```",
      '<pre><code class="language-sh">echo $A\n\necho $B$\n</code></pre>',
    ],
    ["~~~\n$A\n~~~", "<pre><code>$A\n</code></pre>"],
    ["\n  Run:\n\n      echo $A", "<p>Run:</p>\n<pre><code>echo $A\n</code></pre>"],
    ["[a](https://e.org/$b)", '<p><a href="https://e.org/$b">a</a></p>'],
    ["<https://e.org/$b>", '<p><a href="https://e.org/$b">https://e.org/$b</a></p>'],
    ['[a](b "of $x^2$")', '<p><a href="b" title="of $x^2$">a</a></p>'],
    ["[a]\n\n[a]: b 'for $5'", '<p><a href="b" title="for $5">a</a></p>'],
    ["Costs $5", undefined],
    ["From $a\n\nto b$", undefined],
    ["A `tick\n\nand $5 `", undefined],
  ];
  for (const [text, html] of cases) {
    const write = () => proseBlock("derivation", Object.assign([text!], { raw: [text!] }), []);
    if (html) assert.equal(render(write()), html);
    else {
      assert.throws(write, /unbalanced \$/);
      assert.throws(() => render({ ...prose``, template: [text!] }), /unbalanced \$/);
    }
  }
  const list = { ...prose``, template: ["1. One\n\n    with $x$\n\n    and $y$"] };
  assert.deepEqual(formulas(list), ["x", "y"]);
});

Deno.test("renderProse() puts plain values in code and in links, and no script", () => {
  assert.equal(
    render(prose`[$n$](p.html?n=${12345}&q=${'a&"b'} "n is ${1e-9}")`).match(/<a.*?>/)![0],
    '<a href="p.html?n=12345&amp;q=a%26%22b" title="n is 1e-9">',
  );
  assert.match(render(prose`[a](${"https://e.org/a b"})`), /href="https:\/\/e.org\/a%20b"/);
  assert.doesNotMatch(render(prose`[a](${"javascript:go()"}) [b](java${"script"}:x)`), /href/);
  const code = { ...prose``, template: ["`--seed ", "`"], values: [2028] };
  assert.equal(render(code), "<p><code>--seed 2028</code></p>");
});

Deno.test("renderProse() gives a simulated value its error, in brackets beside an operator", () => {
  const simulated = (block: ProseBlock) => ({ ...block, standardErrors: [0.06] });
  assert.match(render(simulated(prose`${0.9432} times`)).replace(/<.*?>/g, ""), /^0.94 ± 0.06 t/);
  const group = String.raw`\text{$0.90\pm0.06$}`;
  assert.deepEqual(formulas(simulated(prose`$r = ${0.9}$`)), [`r = {${group}}`]);
  assert.deepEqual(formulas(simulated(prose`$2 \cdot ${0.9}$`)), [`2 \\cdot {(${group})}`]);
});
