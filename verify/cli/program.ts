import { Command } from "commander";
import config from "../../deno.json" with { type: "json" };
import { commaList, errorRate, setting, wholeNumber } from "./flags.ts";

export const program: Command = new Command("assay")
  .description("Machine-learning theory that you can run.")
  .version(config.version)
  .addHelpText("afterAll", "\nExit codes: 0 if all is well, 1 if a check failed, 2 for bad input.")
  .exitOverride();

function command(usage: string, { about, example }: { about: string; example: string }): Command {
  return program.command(usage).description(about).addHelpText("after", `\nExample:\n  ${example}`);
}

function exitWith(isWell: boolean): void {
  Deno.exitCode = isWell ? 0 : 1;
}

const PATHS = "spec files or folders (default: specs/)";

// Each command loads its own code, so that none waits for the renderers unless it draws.
command("report", { about: "test the specs and rebuild artifacts/", example: "assay report" })
  .argument("[paths...]", PATHS)
  .action(async (paths) =>
    exitWith(await (await import("./report_command.ts")).reportCommand(paths, { update: false }))
  );

command("update", {
  about: "the same, accepting changed numbers if every claim holds",
  example: "assay update specs/1_concentration",
})
  .argument("[paths...]", PATHS)
  .action(async (paths) =>
    exitWith(await (await import("./report_command.ts")).reportCommand(paths, { update: true }))
  );

command("run", {
  about: "run a variant, and write its report to a folder",
  example: "assay run specs/2_optimal_prediction --set rho=0.5 --seed 9 --out variant",
})
  .argument("[paths...]", PATHS)
  .requiredOption("--out <dir>", "the folder for the report")
  .option("--seed <n>", "the seed (default: 1)", wholeNumber(0))
  .option(
    "--set <name=value>",
    "a parameter, for each chosen spec that has it; repeatable",
    setting,
  )
  .option("--params <file>", "a stored variant: a seed and parameters by spec, as JSON")
  .option("--data <file>", "your own data: delimited text, LIBSVM text or a .mat file")
  .option("--label <column>", "the label column, by name or number (default: the last)")
  .option(
    "--features <columns>",
    "the feature columns, with commas (default: all others)",
    commaList,
  )
  .option("--alpha <a>", "each claim's error rates (default: 1e-6)", errorRate)
  .option("--jobs <n>", "how many cores to use (default: all)", wholeNumber(1, 256))
  .action(async (paths, flags) =>
    exitWith(await (await import("./run_command.ts")).runCommand(paths, flags))
  );
