import assert from "node:assert/strict";
import { tableCsv } from "./table_csv.ts";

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
