// `deno task test`: runs every test that this machine can, then names what it left out.
import { spawnSync } from "node:child_process";
import { findTool, type Tool, TOOLS } from "../tests/support/tools.ts";

const FOLDERS = ["lib/", "verify/", "scripts/", "tests/", "specs/", "template/"];
const { status } = spawnSync(
  Deno.execPath(),
  ["test", "-A", "--no-check", "--doc", "--parallel", ...FOLDERS, ...Deno.args],
  { stdio: "inherit" },
);
const missing = (Object.keys(TOOLS) as Tool[]).filter((tool) => !findTool(tool));
if (missing.length > 0) {
  console.log(
    `Left out, since this machine lacks them: the tests that need ${missing.join(", ")}. ` +
      `Each is listed above as "[needs …] ... ignored".`,
  );
}
Deno.exit(status ?? 1);
