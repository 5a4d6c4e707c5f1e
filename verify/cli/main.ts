import { CommanderError } from "commander";
import { SpecCrash } from "../workers/run_in_workers.ts";
import { program } from "./program.ts";

/** A file that is missing, locked or on a full disk is the user's to fix, so it gets no stack. */
function isUsersToFix(error: Error): boolean {
  return error.name === "InputError" || "syscall" in error ||
    Object.values(Deno.errors).some((kind) => error instanceof kind);
}

try {
  await program.parseAsync(Deno.args, { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) Deno.exit(error.exitCode === 0 ? 0 : 2);
  if (!(error instanceof Error && (error instanceof SpecCrash || isUsersToFix(error)))) throw error;
  console.error(`error: ${error.message}`);
  Deno.exit(error instanceof SpecCrash ? 1 : 2);
}
