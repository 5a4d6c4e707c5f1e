import assert from "node:assert/strict";
import type { Markup } from "./markup.ts";
import { estimateHtml, numberHtml, numberTex } from "./numbers.ts";

const text = ({ source }: Markup) =>
  source.replaceAll("<sup>", "^").replace(/<.*?>/g, "").replaceAll("\u2009", " ");

Deno.test("numberHtml() shows four digits, whole numbers whole and tiny ones as powers", () => {
  const cases = [
    [0.230053, "0.2301"],
    [0.1 + 0.2, "0.3"],
    [-0.5, "−0.5"],
    [-0, "0"],
    [290174, "290,174"],
    [12345.6, "12,346"],
    [2.13925e-11, "2.139 × 10^−11"],
    [1e-6, "10^−6"],
    [9.99999e-7, "10^−6"],
    [2 ** 256, "1.158 × 10^77"],
    [3e-20, "3 × 10^−20"],
    [5e-324, "5 × 10^−324"],
    [0.999999, "0.999999"],
    ["-Infinity", "−∞"],
  ] as const;
  for (const [value, expected] of cases) assert.equal(text(numberHtml(value)), expected);
});

Deno.test("numberTex() is one group, bracketed where a power could be misread", () => {
  assert.equal(numberTex(-1200), "{-1{,}200}");
  assert.equal(numberTex(-2, { isBase: true }), "{(-2)}");
  assert.equal(
    numberTex(2.14e-11, { standardError: 4e-13 }),
    String.raw`{\text{$(2.14\pm0.04)\times10^{-11}$}}`,
  );
  assert.equal(numberTex(2, { isBase: true }), "{2}");
  assert.equal(numberTex(2.1e-11), String.raw`{\text{$2.1\times10^{-11}$}}`);
});

Deno.test("estimateHtml() stops where the standard error does", () => {
  assert.equal(text(estimateHtml(0.230053, 0.0013)), "0.2301 ± 0.0013");
  assert.equal(text(estimateHtml(0.9432, 0.06)), "0.94 ± 0.06");
  assert.equal(text(estimateHtml(123456, 4200)), "123,000 ± 4,000");
  assert.equal(text(estimateHtml(0.316, 0.00012)), "0.316 ± 0.0001");
  assert.equal(text(estimateHtml(1e9 + 0.003, 2e-5)), "1,000,000,000.003 ± 0.00002");
  assert.equal(text(estimateHtml(0.5, 3e-20)), "0.5 ± 3 × 10^−20");
  assert.equal(text(estimateHtml(0, 3e-20)), "(0 ± 3) × 10^−20");
  assert.equal(text(estimateHtml(1234.56, 21)), "1,235 ± 21");
  assert.equal(text(estimateHtml(2.34567e-9, 1.2e-11)), "(2.346 ± 0.012) × 10^−9");
});

Deno.test("a stored number is not rounded a second time at a tie", () => {
  assert.equal(numberHtml(0.05455, { decimals: 4 }).source, "0.05455");
  assert.equal(numberHtml(0.054545, { decimals: 4 }).source, "0.0545");
  assert.equal(numberHtml(1.2345).source, "1.2345");
});
