#!/usr/bin/env -S npx -y deno@2.9.6 run -A --node-modules-dir=manual --ext=js
// Deno comes through npx. As a dependency its binary would shadow `deno` in the user's own tasks.
import { existsSync } from "node:fs";
import process from "node:process";

// Deno looks for a configuration beside this script, but the specs need that of their own project.
const config = ["deno.json", "deno.jsonc"].filter((name) => existsSync(name)).slice(0, 1);
const main = import.meta.resolve("../dist/verify/cli/main.js");
const flags = ["-A", "--node-modules-dir=manual", ...config.map((name) => `--config=${name}`)];
const stop = new AbortController(), args = ["run", ...flags, main, ...Deno.args];
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stop.abort());
const command = new Deno.Command(Deno.execPath(), { args, signal: stop.signal });
Deno.exit((await command.spawn().status).code);
