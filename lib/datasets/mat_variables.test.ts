import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { readDataset } from "./read_dataset.ts";
import { readMatVariables } from "./mat_variables.ts";

const HEADER = new TextEncoder().encode("MATLAB 5.0 MAT-file".padEnd(124) + "\x00\x01IM");
const fileOf = (bytes: Uint8Array) => ({ name: "data.mat", bytes });
const matFile = (body: string) => Uint8Array.of(...HEADER, ...Uint8Array.fromBase64(body));

// What follows the header in files written by scipy.io.savemat, with X = [1.5 -2; 0.25 30; 4 0]
// and y = [1; 0; 1]. The compressed one holds both transposed, as single and logical.
const PLAIN = matFile(
  "DgAAAGAAAAAGAAAACAAAAAYAAAAAAAAABQAAAAgAAAADAAAAAgAAAAEAAQBYAAAACQAAADAAAAAAAAAAAAD4PwAAAA" +
    "AAANA/AAAAAAAAEEAAAAAAAAAAwAAAAAAAAD5AAAAAAAAAAAAOAAAAMAAAAAYAAAAIAAAACQAAAAAAAAAFAAAACAAA" +
    "AAMAAAABAAAAAQABAHkAAAACAAMAAQABAA4AAAAwAAAABgAAAAgAAAAEAAAAAAAAAAUAAAAIAAAAAQAAAAIAAAABAA" +
    "QAbm90ZRAAAgBoaQAADgAAADgAAAAGAAAACAAAAA4AAAAAAAAABQAAAAgAAAABAAAAAQAAAAEAAQBuAAAADAAAAAgA" +
    "AAADAAAAAAAAAA==",
);
const COMPRESSED = matFile(
  "DwAAADcAAAB4nONjYGDwAGI2IOYAYnYGCGCF8pmAmBmIGYEwAiovAVZxwB5EMDA02DEwfHAE0g4gUQBv5AVlDwAAAC" +
    "kAAAB4nONjYGAwAGI2IOYAYk4mBjBghfIZgZgZTDMyVAJpJiAPxAYAGQQA6w==",
);
const SPARSE = matFile(
  "DgAAAJAAAAAGAAAACAAAAAUAAAAFAAAABQAAAAgAAAADAAAAAgAAAAEAAQBYAAAABQAAABQAAAAAAAAAAQAAAAIAAA" +
    "AAAAAAAQAAAAAAAAAFAAAADAAAAAAAAAADAAAABQAAAAAAAAAJAAAAKAAAAAAAAAAAAPg/AAAAAAAA0D8AAAAAAAAQ" +
    "QAAAAAAAAADAAAAAAAAAPkAOAAAAMAAAAAYAAAAIAAAACQAAAAAAAAAFAAAACAAAAAMAAAABAAAAAQABAHkAAAACAA" +
    "MAAQABAA==",
);
const TWO_SETS = matFile(
  "DwAAADkAAAB4nONjYGBIAGI2IOaA0iDACuUzAzETEDMCYQSQ5gRiAwYY+GEPoS9AaQEHqMQBCGUH4zMAAMjABPwPAA" +
    "AAKAAAAHic42NgYDAAYjYg5gBiTgYIYIXymYGYEYwZGSqBNBNQBMQGABi+AOkPAAAAMQAAAHic42NgYAgAYjYg5oDS" +
    "IMAK5TNBMSMQRgFpTiBWYICBH/YQ+gKUZjgAoewcAHiwBI0PAAAAJgAAAHic42NgYDAAYjYg5gBiTgYIYIXymYCYEY" +
    "wZGarAfCYwHwAYqgDn",
);

const ENTRIES = [1.5, -2, 0.25, 30, 4, 0];

Deno.test("real matrices are read by name, and text is left out", () => {
  const variables = readMatVariables(fileOf(PLAIN));
  assert.deepEqual([...variables.keys()], ["X", "y", "n"]);
  assert.deepEqual(variables.get("X"), { rows: 3, columns: 2, data: new Float64Array(ENTRIES) });
});

Deno.test("plain, compressed and sparse files give one data set", () => {
  for (const bytes of [PLAIN, COMPRESSED, SPARSE]) {
    const { x, y, featureNames } = readDataset(fileOf(bytes));
    assert.deepEqual([[...x.data], [...y], featureNames], [ENTRIES, [1, -1, 1], ["X_1", "X_2"]]);
  }
});

Deno.test("a sparse logical is read, though MATLAB tags its bytes as doubles", () => {
  const words = (...values) => [...new Uint8Array(Uint32Array.of(...values).buffer)];
  const labels = [
    ...words(6, 8, 0x205, 2), // A sparse logical,
    ...words(5, 8, 3, 1, 0x10001, 121), // 3 by 1, called y,
    ...words(5, 8, 0, 2, 5, 8, 0, 2), // with entries in rows 0 and 2.
    ...words(9, 2, 0x101, 0),
  ];
  const bytes = Uint8Array.of(...PLAIN.subarray(0, 232), ...words(14, labels.length), ...labels);
  const { x, y } = readDataset(fileOf(bytes));
  assert.deepEqual([[...x.data], [...y]], [ENTRIES, [1, -1, 1]]);
});

Deno.test("damage to compressed numbers never passes unnoticed", () => {
  for (let at = 138; at < 191; at++) {
    for (const bit of [1, 8, 64]) {
      try {
        const { x } = readDataset(fileOf(COMPRESSED.with(at, COMPRESSED[at] ^ bit)));
        assert.deepEqual([...x.data], ENTRIES);
      } catch (error) {
        if (error.name !== "InputError") throw error;
      }
    }
  }
});

Deno.test("a file with two data sets needs a choice", () => {
  assert.throws(() => readDataset(fileOf(TWO_SETS)), /with --label: .*"Z" \(2 by 2\)/);
  const chosen = (
    label: string,
    features: string[],
  ) => [...readDataset({ ...fileOf(TWO_SETS), label, features }).x.data];
  assert.deepEqual(chosen("y", ["X"]), ENTRIES);
  assert.deepEqual(chosen("z", ["Z_2"]), [-2, 30]);
});

Deno.test("truncated, HDF5-based and oversized files are refused by name", () => {
  const refuses = (bytes: Uint8Array, message: RegExp) =>
    assert.throws(() => readDataset(fileOf(bytes)), { name: "InputError", message });
  refuses(PLAIN.subarray(0, 50), /header is cut short at byte 50/);
  refuses(COMPRESSED.subarray(0, -5), /at byte \d+, is cut short: the file is truncated/);
  refuses(PLAIN.with(125, 2), /HDF5-based/);
  refuses(COMPRESSED.with(150, 0), /variable 1 .* cannot be decompressed/);
  refuses(PLAIN.with(163, 0x7f), /"X" the file has more than 15,000,000 cells/);

  const bomb = deflateSync(new Uint8Array(200_000_001), { level: 1 });
  const tag = new Uint8Array(Uint32Array.of(15, bomb.length).buffer);
  const bytes = new Uint8Array(136 + bomb.length);
  bytes.set([...HEADER, ...tag]);
  bytes.set(bomb, 136);
  refuses(bytes, /inflated the file has more than 200,000,000 bytes/);
});

Deno.test("a damaged file gives a data set or an InputError", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const files = fc.constantFrom(PLAIN, COMPRESSED, SPARSE);
  const property = fc.property(files, edits, fc.nat(3), (original, changes, cut) => {
    const bytes = original.slice(0, original.length - (cut === 3 ? changes[0][1] : 0));
    for (const [at, byte] of changes) bytes[124 + at % (original.length - 124)] = byte;
    try {
      return readDataset(fileOf(bytes)).x.data.every(Number.isFinite);
    } catch (error) {
      return (error as Error).name === "InputError";
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
