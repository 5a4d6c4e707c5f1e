#!/usr/bin/env node
// npm starts a command with Node, and Assay runs on Deno, which npm installs beside it.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import process from "node:process";

const { resolve } = createRequire(import.meta.url);
const main = resolve("../dist/verify/cli/main.js");
const args = [
  resolve("deno/bin.cjs"),
  "run",
  "-A",
  "--node-modules-dir=manual",
  main,
  ...process.argv.slice(2),
];
process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
