// Puts each fault of faults.json into a copy of lib/, one at a time, and runs the specs that use it
// with no snapshots. Arguments choose faults by a part of their name.
import { cpSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import faults from "./faults.json" with { type: "json" };

const LEAST_SHARE = 0.95, TIME_LIMIT_MS = 120_000;

/** Prints the first failed claim. An error that a part throws does not count: theory must catch it. */
const FIRST_FAILURE = `
  import { startRun } from "./verify/spec/run.ts";
  for (const path of Deno.args) {
    for (const { run } of startRun((await import("./" + path)).default, {}).pending) {
      const failed = run().part.blocks.find(({ verdict }) => verdict === "refuted" || verdict === "inconclusive");
      if (failed) console.log(failed.statement), Deno.exit();
    }
  }`;

using copy = mkdtempDisposableSync(join(tmpdir(), "assay-faults-"));
for (const name of ["deno.json", "deno.lock", "package.json", "mod.ts", "lib", "verify", "specs"]) {
  cpSync(name, join(copy.path, name), { recursive: true });
}

const chosen = faults.filter(({ name }) =>
  Deno.args.length === 0 || Deno.args.some((word) => name.includes(word))
);
let caught = 0;
for (const { name, file, find, replace, specs } of chosen) {
  const source = readFileSync(file, "utf8"), pieces = source.split(find);
  if (pieces.length !== 2) {
    throw new Error(`The text of "${name}" must occur exactly once in ${file}`);
  }
  writeFileSync(join(copy.path, file), pieces.join(replace));
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["eval", FIRST_FAILURE, ...specs],
    cwd: copy.path,
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  }).output();
  writeFileSync(join(copy.path, file), source);
  const claim = new TextDecoder().decode(stdout).trim();
  caught += Number(claim !== "");
  console.log(claim ? `caught  ${name}: ${claim}` : `MISSED  ${name}`);
}
console.log(`${caught} of ${chosen.length} faults fail a claim`);
Deno.exitCode = caught >= LEAST_SHARE * chosen.length && caught > 0 ? 0 : 1;
