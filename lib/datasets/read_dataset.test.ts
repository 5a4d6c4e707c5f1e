import assert from "node:assert/strict";
import fc from "fast-check";
import { type DataFile, MAX_FILE_BYTES } from "./data_file.ts";
import { readDataset, readRegressionDataset } from "./read_dataset.ts";

const fileOf = (text: string, choice: Partial<DataFile> = {}) => ({
  name: "data.txt",
  bytes: new TextEncoder().encode(text),
  ...choice,
});

function numbers(text: string, choice?: Partial<DataFile>) {
  const { x, y } = readDataset(fileOf(text, choice));
  return { x: [...x.data], y: [...y] };
}

const CLEAN = "width,height,ripe\n1.5,-2,yes\n0.25,30,no\n4,0,yes\n";
const BODY = CLEAN.slice(CLEAN.indexOf("\n") + 1);
const EXPECTED = { x: [1.5, -2, 0.25, 30, 4, 0], y: [1, -1, 1] };

Deno.test("a table gives numbers, labels and names", () => {
  const { featureNames, labelName, classNames } = readDataset(fileOf(CLEAN));
  assert.deepEqual(numbers(CLEAN), EXPECTED);
  assert.deepEqual([featureNames, labelName, classNames], [["width", "height"], "ripe", [
    "no",
    "yes",
  ]]);
});

Deno.test("the same data read alike however they were saved", () => {
  const variants = {
    "no header": BODY,
    "a byte-order mark": `\ufeff${BODY}`,
    "CRLF": CLEAN.replaceAll("\n", "\r\n"),
    "CR": CLEAN.replaceAll("\n", "\r"),
    "empty rows": `\n${CLEAN.replaceAll("\n", "\n\n,,\n")}`,
    "padding": CLEAN.replaceAll(",", " ,  "),
    "padded quotes": CLEAN.replace(/[^,\n]+/g, ' "$&"'),
    "a title": `Fruit, picked in 2024\nExported,2024\n\n${CLEAN}`,
    "a padded title": `Fruit,,\n${CLEAN}`,
    "a padded title and no header": `Fruit,,\n,,\n${BODY}`,
    "many comments": "# A licence, in full.\n".repeat(1000) + CLEAN,
    "a note below": `${CLEAN}\nSource: our orchard`,
    "no name for the label": CLEAN.replace("ripe", ""),
    "a title and no header": `Fruit\n${BODY}`,
    "comments": `# ${CLEAN.replace("0.25", "# second batch\n0.25")}`,
    "trailing separators": CLEAN.replaceAll("\n", ",\n"),
    "an empty first column": CLEAN.replace(/^(?=.)/gm, ","),
    "row numbers": ",width,height,ripe\n0,1.5,-2,yes\n1,0.25,30,no\n2,4,0,yes",
    "tabs": CLEAN.replaceAll(",", "\t"),
    "semicolons": CLEAN.replaceAll(",", ";"),
    "decimal commas": CLEAN.replaceAll(",", ";").replaceAll(".", ","),
    "tabs and decimal commas": CLEAN.replaceAll(",", "\t").replaceAll(".", ","),
    "white space": ` ${CLEAN.replaceAll(",", "  ").replace("30 ", "30\t")}`,
    "letter case": CLEAN.replace("yes", "YES"),
    "labels 0 and 1": CLEAN.replaceAll("yes", "1").replace("no", "0"),
    "labels 1 and 2": CLEAN.replace("yes", "2.0").replace("yes", "2").replace("no", "1"),
    "LIBSVM": "+1 1:1.5 2:-2\n-1 2:3e1 1:.25 # note\n\n1 1:4",
    "LIBSVM from 0": "1 0:1.5 1:-2\r\n0 0:0.25 1:30\r\n1 0:4\r\n",
  };
  for (const [name, text] of Object.entries(variants)) {
    assert.deepEqual(numbers(text), EXPECTED, name);
  }
});

Deno.test("a quoted first name survives a byte-order mark", () => {
  assert.deepEqual(readDataset(fileOf('\ufeff"a,b",c\n1,0\n2,1')).featureNames, ["a,b"]);
});

Deno.test("columns are chosen by name, in any letter case, or by number", () => {
  const text = "kind,when,size,weight\na,2024-01-01 12:30,1,2\nb,,3,4";
  assert.deepEqual(numbers(text, { label: "Kind", features: ["4", "size"] }), {
    x: [2, 1, 4, 3],
    y: [-1, 1],
  });
  const { y } = readRegressionDataset(fileOf(text, { features: ["size"] }));
  assert.deepEqual([...y], [2, 4]);
});

Deno.test("each fault is named with its place", () => {
  const faults: [string, RegExp, Partial<DataFile>?][] = [
    ["", /^Cannot read data.txt: the file is empty/],
    ["a,b\n", /no rows were found/],
    [CLEAN.replace("30", ""), /line 3, column "height" is missing/],
    [BODY.replace("1.5,-2", "?,NA"), /line 1, column "x1" is missing \("\?"\)/],
    [BODY.replace("1.5", "tall"), /line 1, column "x1" holds "tall"/],
    [CLEAN.replace("30", "1e999"), /line 3, column "height" holds Infinity/],
    [CLEAN.replace("30", "0x1F"), /holds "0x1F"/],
    [CLEAN.replace("30,", ""), /line 3 has 2 cells where the table has 3/],
    [CLEAN.replace("no", "no,7"), /line 3 has 4 cells/],
    [CLEAN.replace("width,", ""), /line 1 has 2 cells/],
    [CLEAN.replace("no", '"no'), /line 3 has a quote/],
    [CLEAN.replace("no", "?"), /line 3, column "ripe" has no label/],
    [CLEAN.replace("no", "yes"), /"ripe" has only one class: "yes"/],
    [`${CLEAN}1,1,maybe`, /more than two classes: .*"maybe" \(line 5\)/],
    ["1,234\t0\n2,500\t1", /line 1.*"1,234", where "," could mark decimals or thousands/],
    ["1,5;0\n2.500;1", /line 2.*"2.500"/],
    [CLEAN, /no column "colour".*"width", "height", "ripe"/, { label: "colour" }],
    [CLEAN, /"ripe" is both the label and a feature/, { features: ["3"] }],
    ["a,a,b\n1,2,0\n3,4,1", /several columns are called "a"/, { features: ["a"] }],
    ["1 1:2\n0 1:x", /line 2 holds "1:x"/],
    ["1 1:2 1:3\n0 1:1", /line 1 gives feature 1 twice/],
    ["1 99999999999:2", /line 1 has more than 100,000 columns/],
    ["1 99999:2\n".repeat(200), /by line 151 .* more than 15,000,000 cells/],
    ["", /more than 150,000,000 bytes/, { bytes: new Uint8Array(MAX_FILE_BYTES + 1) }],
    ["1,0\n".repeat(1_000_001), /more than 1,000,000 lines/],
    ["", /save it as CSV in UTF-8/, { bytes: Uint8Array.of(0xff, 0xfe, 49, 0) }],
  ];
  for (const [text, message, choice] of faults) {
    assert.throws(() => numbers(text, choice), { name: "InputError", message });
  }
});

Deno.test("any table of numbers comes back exactly", () => {
  const cell = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const tables = fc.array(fc.tuple(cell, cell), { minLength: 2 });
  const property = fc.property(tables, fc.constantFrom(",", "\t", " ", "|"), (rows, separator) => {
    const text = rows.map((row, i) => [...row, i % 2].join(separator)).join("\n");
    assert.deepEqual(numbers(text).x, rows.flat());
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

Deno.test("damaged text gives a data set or an InputError", () => {
  const scrap = fc.constantFrom(...',;:"#\t\n -.e9x', "", "99999999", "1:1");
  const edits = fc.array(fc.tuple(fc.nat(60), fc.nat(3), scrap), { maxLength: 6 });
  const originals = fc.constantFrom(CLEAN, BODY, "+1 1:1.5 2:-2\n-1 1:.25 2:30\n1 1:4\n");
  const property = fc.property(originals, edits, (text, changes) => {
    for (const [at, cut, added] of changes) text = text.slice(0, at) + added + text.slice(at + cut);
    try {
      const { x, y } = numbers(text);
      return x.every(Number.isFinite) && new Set(y).size === 2;
    } catch (error) {
      return (error as Error).name === "InputError";
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
