import assert from "node:assert/strict";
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
