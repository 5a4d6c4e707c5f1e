// Files as other tools write them, the choices that settle doubts, and what the reader says.
import assert from "node:assert/strict";
import fc from "fast-check";
import { readDataset, readRegressionDataset } from "./read_dataset.ts";

function read(text, choices = {}, reader = readDataset) {
  const notes = [], bytes = new TextEncoder().encode(text);
  const data = reader({ name: "f", bytes, onDecision: (note) => notes.push(note), ...choices });
  return { ...data, x: [...data.x.data], y: [...data.y], notes: notes.join(" ") };
}
const refuses = (text, message, choices?, reader?) =>
  assert.throws(() => read(text, choices, reader), { name: "InputError", message });

const ROWS = [[4.5, 0.125, 1], [2.25, 7.5, 0], [6.75, 3.5, 0], [1.5, 9.25, 1]];
const X = ROWS.flatMap(([a, b]) => [a, b]), Y = [1, -1, -1, 1];
const file = (header, row = (cells, _i) => cells.join(",")) =>
  [header, ...ROWS.map(row)].join("\n").replace(/^\n/, "");
const after = (firsts) => (cells, i) => [firsts[i], ...cells].join(",");
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

Deno.test("what pandas, NumPy, R, Weka and Kaggle write is read with no options", () => {
  const spaced = (cells, i) => `"${[7, 2, 9, 4][i]}" ${cells.join(" ")}`;
  const arff = "% Soil\n@RELATION r\n@attribute mass real\n@ATTRIBUTE 'p H' NUMERIC\n" +
    "@attribute fit {0, 1}\n@DATA";
  const files = {
    "numbered columns": file("0,1,2"),
    "numbered columns and an index": file(",0,1,2", after([0, 1, 2, 3])),
    "numbered columns and a label": file("0,1,fit"),
    "a shuffled index": file(",mass,pH,fit", after([7, 2, 9, 4])),
    "an index saved twice": file("Unnamed: 0,mass,pH,fit", after([7, 2, 9, 4])),
    "an index and no header": file("", after([0, 1, 2, 3])),
    "two levels of names": file("in,in,out\nmass,pH,fit"),
    "savetxt": file("# mass pH fit", (cells) => cells.map((c) => c.toExponential(18)).join(" ")),
    "write.table": file('"mass" "pH" "fit"', spaced),
    "write.csv2": file(
      '"";"mass";"pH";"fit"',
      (cells, i) => `"${i + 1}";${cells.join(";").replaceAll(".", ",")}`,
    ),
    "a column called #": file("#,mass,pH,fit", after([7, 2, 9, 4])),
    "readr": file("...1,mass,pH,fit", after([7, 2, 9, 4])),
    "the label first": file("fit,mass,pH", ([a, b, y]) => `${y ? "yes" : "no"},${a},${b}`),
    "an ID last": file("mass,pH,fit,id", (cells, i) => `${cells},${i % 3}`),
    "comments": file("mass,pH,fit\n# grams", (cells) => `${cells}\n#checked`),
    "free text": file("note,mass,pH,fit", (cells, i) => `"pot ${i},\n""dry""",${cells}`),
    "ARFF": file(arff, (cells) => `${cells}\n% checked, twice`),
    "sparse ARFF": file(arff, ([a, b, y]) => `{0 ${a}, 1 ${b}${y ? ", 2 1" : ""}}`),
    "ranked LIBSVM": file("", ([a, b, y], i) => `${y} qid:${i >> 1} 1:${a} 2:${b}`),
  };
  for (const [name, text] of Object.entries(files)) {
    const { x, y } = read(text);
    assert.deepEqual({ x, y }, { x: X, y: Y }, name);
  }
  assert.deepEqual(read(files.ARFF).featureNames, ["mass", "p H"]);
  assert.deepEqual(read(files["numbered columns"], {}, readRegressionDataset).y, [1, 0, 0, 1]);
  assert.match(read(files["the label first"]).notes, /The label is "fit", as the only column/);
  assert.match(read(files.comments).notes, /Passed over .* 5 lines \(2, 4, 6, 8, 10\)/);
});

Deno.test("a faulty first row is refused, and passes for neither title nor header", () => {
  for (const bad of ["<0.1", "inf", "#DIV/0!", "ND", "12%"]) {
    const rows = `${bad},yes\n${bad},no\n${bad},no\n0.3,yes\n0.6,no\n0.8,yes`;
    refuses(`level,ill\n${rows}`, /line 2, column "level" holds/);
    refuses(rows, /line 1, column "x1" holds/);
  }
  assert.equal(read("hue,size,y\n#f00,big,a\nred,small,b\nred,big,a\nblue,big,b").y.length, 4);
});

Deno.test("no ID becomes a feature", () => {
  const names = ["Plot ID", "id", "PassengerId", "SK_ID_CURR", "CLIENTNUM", "Sample code number"];
  for (const name of names) {
    const { x, notes } = read(file(`${name},mass,pH,fit`, after([5310, 5022, 5987, 5444])));
    assert.deepEqual(x, X, name);
    assert.ok(notes.includes(`"${name}", since the name marks an ID`), notes);
  }
  assert.match(read(file("n,mass,pH,fit", after([1, 2, 3, 4]))).notes, /"n", since it counts/);
  assert.equal(read(file("acid,mass,pH,fit", after([31, 12, 57, 44]))).featureNames[0], "acid");

  const nameless = file("", after([531077, 502210, 598703, 544409]));
  refuses(nameless, /column 1 .* could be IDs: leave it out with --features 2-3, or keep/);
  assert.deepEqual(read(nameless, { features: ["2-3"] }).x, X);
  assert.equal(read(nameless, { features: ["1-3"] }).x[0], 531077);
  refuses(lines(40, (i) => `${i % 20},${i / 8},${i % 2}`), /column 1 .* could be IDs/);
});

Deno.test("a column of a few words becomes indicators", () => {
  const { x, featureNames, notes } = read(
    "rock,wet,y\nshale,no,0\nchalk,yes,1\n?,No,0\nShale,no,1",
  );
  assert.deepEqual(featureNames, ["rock=(missing)", "rock=chalk", "rock=shale", "wet=yes"]);
  assert.deepEqual(x, [0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0]);
  assert.match(notes, /"rock" becomes 3 indicators/);
});

Deno.test("--header settles a doubt about the first line", () => {
  const text = "0,1,2\n5,3,8\n4,9,7\n6,2,9";
  refuses(text, /--header 1 or --header none/, {}, readRegressionDataset);
  assert.deepEqual(read(text, { header: 1 }, readRegressionDataset).y, [8, 7, 9]);
  assert.deepEqual(read(text, { header: "none" }, readRegressionDataset).y, [2, 8, 7, 9]);
  refuses(file("0,1,0"), /--header 1 or --header none/);
  assert.deepEqual(read(file("4,2,0\nmass,pH,fit"), { header: 2 }).x, X);
  refuses(text, /--header names line 9/, { header: 9 });
});

Deno.test("--classes keeps two classes, in the order given", () => {
  const text = "size,tree\n1.5,ash\n2.5,elm\n3.5,oak\n4.5,ash";
  refuses(text, /more than two classes.*--classes A,B/);
  const { x, y, classNames, notes } = read(text, { classes: ["Oak", "ash"] });
  assert.deepEqual([x, y, classNames], [[1.5, 3.5, 4.5], [1, -1, 1], ["oak", "ash"]]);
  assert.match(notes, /Left out 1 row of other classes \("elm"\)/);
  refuses(text, /"ash", "elm", "oak", and not "oak", "fir"/, { classes: ["oak", "fir"] });
});

Deno.test("one message names every faulty column, and --drop-missing drops only the missing", () => {
  const text = "a,b,c,y\n.5,2,3,0\nNA,5,6,1\n7,,9,0\n2,4,x,1\n8,1,2,1\n3,3,1,";
  refuses(
    text,
    /4 faults:\n.*line 3.*"a".*--drop-missing\n.*line 4.*"b".*\n.*line 5.*"c".*\n.*line 7/,
  );
  refuses(text, /^[^\n]*line 5, column "c" holds "x"[^\n]*$/, { dropMissing: true });
  const { x, notes } = read(text, { dropMissing: true, features: ["1-2"] });
  assert.deepEqual(x, [0.5, 2, 2, 4, 8, 1]);
  assert.match(notes, /Left out 3 rows with a missing cell \(line 3, line 4, line 7\)/);
  refuses(text, /no column "2-9"/, { features: ["2-9"] });
});

Deno.test("every row of a file is in the result, or the file is refused", () => {
  const number = fc.integer({ min: -999, max: 999 }).map((value) => `${value / 4}`);
  const faults = ["<0.1", ">9", "inf", "#DIV/0!", "#N/A", "NA", "?", "ND", "1.2.3", '"', "5%"];
  const tables = fc.record({
    rows: fc.array(fc.tuple(number, number), { minLength: 4, maxLength: 14 }),
    damage: fc.array(fc.tuple(fc.nat(5), fc.nat(1), fc.constantFrom(...faults)), { maxLength: 3 }),
    labels: fc.constantFrom(["0", "1"], ["no", "yes"]),
    format: fc.constantFrom(",", ";", "\t", " ", "|", "ARFF", "LIBSVM"),
    above: fc.constantFrom("", "Survey\n\n", "# made today\n"),
    hasHeader: fc.boolean(),
    dropMissing: fc.boolean(),
  });
  let accepted = 0;
  const property = fc.property(tables, (table) => {
    const { rows, damage, labels, format, above, hasHeader, dropMissing } = table;
    const cells = rows.map((row, i) => [...row, labels[i % 2]]);
    for (const [i, j, fault] of damage) cells[i % cells.length][j] = fault;
    const joined = (all, separator) => all.map((row) => row.join(separator)).join("\n");
    const text = format === "LIBSVM"
      ? joined(cells.map(([a, b, y]) => [y, `1:${a}`, `2:${b}`]), " ")
      : format === "ARFF"
      ? `@attribute a real\n@attribute b real\n@attribute y {${labels}}\n@data\n${
        joined(cells, ",")
      }`
      : above + joined(hasHeader ? [["a", "b", "y"], ...cells] : cells, format);
    let data;
    try {
      data = read(text, { dropMissing, label: "3", features: ["1-2"] });
    } catch (error) {
      if (error.name === "InputError" && damage.length > 0) return;
      throw error;
    }
    accepted++;
    const kept = cells.filter((row) => !dropMissing || !row.some((c) => /N\/?A|\?/.test(c)));
    assert.deepEqual(data.x, kept.flatMap(([a, b]) => [+a, +b]), text);
    assert.deepEqual(data.y, kept.map(([, , y]) => y === labels[1] ? 1 : -1), text);
    if (kept.length < cells.length) {
      assert.match(data.notes, new RegExp(`Left out ${cells.length - kept.length} row`));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  assert.ok(accepted > 600, `only ${accepted} files were read`);
});
