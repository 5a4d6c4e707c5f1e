import { CommanderError } from "commander";
import { program } from "./program.ts";

// Loading a spec takes this function away.
const { exit } = Deno;

/** A file that is missing, locked or on a full disk is the user's to fix, so it gets no stack. */
function isUsersToFix(error: Error): boolean {
  return error.name === "InputError" || "syscall" in error ||
    Object.values(Deno.errors).some((kind) => error instanceof kind);
}

try {
  await program.parseAsync(Deno.args, { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) exit(error.exitCode === 0 ? 0 : 2);
  if (!(error instanceof Error && ("exitCode" in error || isUsersToFix(error)))) throw error;
  console.error(`error: ${error.message}`);
  exit("exitCode" in error ? Number(error.exitCode) : 2);
}
// A timer that a spec's file started must not keep the command waiting.
exit();
