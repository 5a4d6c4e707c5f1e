import { Command, Option } from "commander";
import config from "../../deno.json" with { type: "json" };
import { DEFAULT_ALPHA } from "../claims/standalone.ts";
import { commaList, errorRate, setting, shard, wholeNumber } from "./flags.ts";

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
const ALPHA = new Option("--alpha <a>", "each claim's error rates").argParser(errorRate).default(
  DEFAULT_ALPHA,
  "1e-6",
);
const JOBS = new Option("--jobs <n>", "how many cores to use (default: all)").argParser(
  wholeNumber(1, 256),
);

// Each command loads its own code, so that none waits for the renderers unless it draws.
command("report", { about: "test the specs and rebuild artifacts/", example: "assay report" })
  .argument("[paths...]", PATHS)
  .addOption(JOBS)
  .action(async (paths, { jobs }) =>
    exitWith(
      await (await import("./report_command.ts")).reportCommand(paths, { jobs, update: false }),
    )
  );

command("update", {
  about: "the same, accepting changed numbers if every claim holds",
  example: "assay update specs/1_concentration",
})
  .argument("[paths...]", PATHS)
  .addOption(JOBS)
  .action(async (paths, { jobs }) =>
    exitWith(
      await (await import("./report_command.ts")).reportCommand(paths, { jobs, update: true }),
    )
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
  .option("--data <file>", "your own data: delimited text, ARFF, LIBSVM text or a .mat file")
  .option(
    "--label <column>",
    "the label column, by name or number (default: the last, or the only one with two values)",
  )
  .option(
    "--features <columns>",
    "the feature columns, such as age,3-32 (default: all others but IDs and free text)",
    commaList,
  )
  .option(
    "--header <line>",
    "the line that names the columns, or none (default: found from the file)",
    (text) => text.toLowerCase() === "none" ? "none" : wholeNumber(1)(text),
  )
  .option("--classes <A,B>", "keep only these two classes, as -1 and +1", commaList)
  .option("--drop-missing", "leave out the rows that lack the label or a feature")
  .addOption(ALPHA)
  .addOption(JOBS)
  .action(async (paths, flags) =>
    exitWith(await (await import("./run_command.ts")).runCommand(paths, flags))
  );

command("check", {
  about: "check code in Python, R or TypeScript against theory; alone, list the tasks",
  example: "assay check ridge solution.py",
})
  .argument("[task]", "a task's name, or the file of your own task")
  .argument("[files...]", "the files to check, each of which defines the task's function")
  .addOption(
    new Option("--starter <language>", "print a file to fill in").choices(["py", "r", "ts"])
      .argParser((text) => text.toLowerCase()),
  )
  .option("--out <dir>", "the folder for the pages and marks.csv", ".assay/check")
  .option("--timeout <seconds>", "how long a file may stay silent", wholeNumber(1, 3600), 10)
  .addOption(JOBS)
  .action(async (task, files, flags) =>
    exitWith(await (await import("./check_command.ts")).checkCommand(task, files, flags))
  );

command("list", {
  about: "show the specs, with their sources and parameters",
  example: "assay list specs/5_resampling",
})
  .argument("[paths...]", PATHS)
  .action(async (paths) => (await import("./list_command.ts")).listCommand(paths));

command("pdf", {
  about: "print a report, or its question sheet",
  example: "assay pdf --course liege --out liege.pdf",
})
  .argument("[paths...]", "spec files or folders (default: the whole report)")
  .option("--from <dir>", "the report to print", "artifacts")
  .option("--course <name>", "only the questions of the course whose name holds this")
  .option(
    "--browser <path>",
    "the Chrome, Chromium or Edge to print with (default: one that is found)",
  )
  .option("--questions-only", "leave out the answers")
  .option("--out <file>", "the PDF (default: report.pdf, or questions.pdf)")
  .action(async (paths, flags) =>
    exitWith(await (await import("./pdf_command.ts")).pdfCommand(paths, flags))
  );

command("diff", {
  about: "list what moved between two reports; exits 1 if anything did",
  example: "assay diff artifacts variant",
})
  .argument("<before>", "a report folder")
  .argument("<after>", "another")
  .option("--out <dir>", "the folder for the page", ".assay/diff")
  .action(async (before, after, flags) =>
    exitWith(await (await import("./diff_command.ts")).diffCommand(before, after, flags))
  );

command("audit", {
  about: "rerun the specs on fresh seeds, and count the failures",
  example: "assay audit --seeds 100",
})
  .argument("[paths...]", PATHS)
  .option(
    "--seeds <n>",
    "how many seeds (default with --power or --vary: 1)",
    wholeNumber(1, 100_000),
  )
  .option("--first-seed <n>", "the first of them", wholeNumber(0, 1e15), 1001)
  .addOption(ALPHA)
  .option("--power", "also move each theory by its resolution, and rank the loosest claims")
  .addOption(
    new Option("--vary <n>", "run at the ends of every parameter's range, and at n random settings")
      .argParser(wholeNumber(0, 10_000)).conflicts("power"),
  )
  .option("--shard <i/n>", "run only this share, for `assay merge` to join", shard)
  .option("--out <file>", "the audit file, from which a rerun resumes (default: in .assay/)")
  .addOption(JOBS)
  .action(async (paths, flags) =>
    exitWith(await (await import("./audit_command.ts")).auditCommand(paths, flags))
  );

command("merge", {
  about: "join the shards of an audit",
  example: "assay merge shards/*.jsonl --out audit.jsonl",
})
  .argument("<files...>", "one audit file for each shard")
  .option("--out <file>", "where to keep the joined audit")
  .action(async (files, flags) =>
    exitWith(await (await import("./audit_command.ts")).mergeCommand(files, flags))
  );

command("init", {
  about: "make a new project, with one example spec",
  example: "assay init my-course --book",
})
  .argument("<dir>", "its folder")
  .option("--book", "copy the whole book's specs and snapshots instead")
  .action(async (folder, flags) => (await import("./init_command.ts")).initCommand(folder, flags));
