import assert from "node:assert/strict";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { filesBelow } from "./files.ts";
import { writeFolder } from "./write_folder.ts";

Deno.test("a write that fails part of the way changes nothing", () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "assay-"));
  const contents = () =>
    filesBelow(folder.path).map((file) => [file, readFileSync(join(folder.path, file), "utf8")]);
  writeFolder(folder.path, new Map([["a/one.txt", "old"], ["stale.txt", "old"]]));
  const before = contents(), unwritable = null;
  assert.throws(() =>
    writeFolder(folder.path, new Map([["a/one.txt", "new"], ["two.txt", unwritable]]))
  );
  assert.deepEqual(contents(), before);

  writeFolder(folder.path, new Map([["a/one.txt", "new"]]));
  assert.deepEqual(contents(), [["a/one.txt", "new"], ["assay-files.txt", "a/one.txt\n"]]);
});
