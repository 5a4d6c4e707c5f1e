import assert from "node:assert/strict";
import fc from "fast-check";
import { round } from "../result/round.ts";
import { range } from "../../lib/statistics/sequences.ts";
import { renderTable, tableCsv } from "./table.ts";

function render(column: number[], { isPrint = false, errors = [] as number[] } = {}) {
  const rows = column.map((cell) => [cell]), standardErrors = errors.map((error) => [error]);
  const table = {
    kind: "table",
    name: "t",
    caption: "",
    columns: ["x"],
    rows,
    standardErrors,
  } as const;
  return renderTable(table, { isPrint }).source;
}

const cells = (html: string) =>
  [...html.matchAll(/<td>(.*?)<\/td>/g)].map(([, cell]) => cell.replace(/<.*?>/g, ""));

Deno.test("renderTable() lines up numbers of a like size, and no others", () => {
  assert.deepEqual(cells(render([0.25, 0.123456, -1])), ["0.250", "0.123", "−1.000"]);
  assert.deepEqual(cells(render([5, 1000])), ["5", "1,000"]);
  assert.deepEqual(cells(render([0.001, 100])), ["0.001", "100"]);
  assert.deepEqual(cells(render([0.5, 0.999999])), ["0.5", "0.999999"]);
  assert.deepEqual(cells(render([0.123456], { errors: [0.0123] })), ["0.123 ± 0.012"]);
});

Deno.test("renderTable() folds a long table on screen, and prints all of it", () => {
  const [preview, fold] = render(range(1, 100)).split("<details>");
  assert.deepEqual([cells(preview).length, cells(fold).length], [6, 100]);
  const printed = render(range(1, 100), { isPrint: true });
  assert.equal(cells(printed).length, 100);
  assert.doesNotMatch(printed, /<details/);
});

const table = { kind: "table", name: "t", caption: "" } as const;

Deno.test("tableCsv() disarms formulas and keeps negative numbers", () => {
  const rows = [[-1.5, "-Infinity", "=a\nb"], [null, "-1+cmd", " @x"]];
  assert.equal(
    tableCsv({ ...table, columns: ["=1+1", "$x$", "a,b"], rows }),
    `"'=1+1",$x$,"a,b"\n-1.5,-Infinity,"'=a\nb"\n,"'-1+cmd","' @x"\n`,
  );
});

Deno.test("tableCsv() gives a Monte Carlo column its standard errors", () => {
  assert.equal(
    tableCsv({
      ...table,
      columns: ["n", "risk"],
      rows: [[5, 0.123456]],
      standardErrors: [[null, 0.01]],
    }),
    "n,risk,risk (standard error)\n5,0.123456,0.01\n",
  );
});

Deno.test("renderTable() pads no digit that was not stored, and shows no number as 0", () => {
  assert.deepEqual(cells(render([0.316, 0.0123])), ["0.316", "0.0123"]);
  const number = fc.double({ min: -30, max: 4, noNaN: true }).map((power) => 10 ** power);
  const column = fc.tuple(
    number,
    fc.array(fc.double({ min: 1, max: 999, noNaN: true }), { minLength: 1 }),
  )
    .map(([scale, sizes]) => sizes.map((size) => size * scale));
  fc.assert(
    fc.property(column, fc.integer({ min: 1, max: 10 }), (truths, digits) => {
      const shown = cells(
        render(truths.map((truth) => round(truth, { digits })), { isPrint: true }),
      );
      return shown.every((text, i) => {
        const [, decimals] = /^[\d,]+\.(\d+)$/.exec(text) ?? [];
        const error = Math.abs(Number(text.replaceAll(",", "")) - truths[i]);
        return text !== "0" && (!decimals || error <= 0.56 * 10 ** -decimals.length);
      });
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("renderTable() stacks on a phone only what is too wide for one", () => {
  const wide = (count: number) =>
    renderTable({
      ...table,
      columns: range(1, count).map(String),
      rows: [Array(count).fill(0.1234)],
    }, {
      isPrint: false,
    }).source;
  assert.doesNotMatch(wide(4), /stack/);
  assert.match(wide(8), /class="stack".*data-label="8"/s);
});
