import { writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
// @ts-types="@types/which"
import which from "which";
import { InputError } from "../../lib/input_error.ts";
import type { ArgumentType } from "../spec/submission.ts";
import type { TaskHeader } from "../spec/task.ts";
import { serve } from "./adapter.ts";

/** What an adapter is started with. */
export interface Launch {
  /** The submission's whole path. */
  readonly file: string;
  /** The function's name. */
  readonly name: string;
  /** What starts each line of the adapter's, to tell it from what the submission prints. */
  readonly marker: string;
  /** A folder that lasts as long as the process. */
  readonly scratch: string;
}

export interface Language {
  readonly extensions: readonly string[];
  readonly firstRow: number;
  /** The adapter's command. Throws an InputError if the interpreter is missing. */
  command(launch: Launch): string[];
  readonly comment: string;
  stub(task: TaskHeader): string;
}

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const namesOf = (task: TaskHeader): string => Object.keys(task.arguments).join(", ");

function interpreter(language: string, ...programs: string[]): string {
  const found = programs.map((program) => which.sync(program, { nothrow: true })).find(Boolean);
  if (found) return found;
  throw new InputError(`${language} is not installed: there is no ${programs[0]} on the PATH`);
}

const TYPES: Record<ArgumentType | "lists", string> = {
  number: "number",
  integer: "number",
  vector: "number[]",
  matrix: "number[][]",
  lists: "number[][]",
  function: "(...data: (number[] | number[][])[]) => number[]",
};

/** By the name that `--starter` takes. */
export const LANGUAGES: Readonly<Record<string, Language>> = {
  py: {
    extensions: [".py"],
    firstRow: 0,
    command: ({ file, name, marker }) => [
      interpreter("Python", "python3", "python"),
      ...["-B", beside("adapter.py"), file, name, marker],
    ],
    comment: "#",
    stub: (task) =>
      "# Lists of numbers come as NumPy arrays, or as plain lists if NumPy is not installed.\n\n\n" +
      `def ${task.name}(${namesOf(task)}):\n    raise NotImplementedError("write your code here")`,
  },
  r: {
    extensions: [".r"],
    firstRow: 1,
    command: ({ file, name, marker }) => [
      interpreter("R", "Rscript"),
      ...["--vanilla", beside("adapter.R"), file, name, marker],
    ],
    comment: "#",
    stub: (task) =>
      "# A list of rows comes as a matrix, and a list of numbers as a vector.\n\n" +
      `${task.name} <- function(${namesOf(task)}) {\n  stop("write your code here")\n}`,
  },
  ts: {
    extensions: [".ts", ".js", ".mts", ".mjs"],
    firstRow: 0,
    command({ file, name, marker, scratch }): string[] {
      // A static import needs no permission to read.
      const entry = join(scratch, "adapter.mjs"), quoted = JSON.stringify;
      const source = `import * as exported from ${quoted(pathToFileURL(file).href)};\n` +
        `await (${serve})(exported, ${quoted(name)}, ${quoted(marker)});\n`;
      writeFileSync(entry, source);
      const nothing = ["--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm"];
      return [Deno.execPath(), "run", "--quiet", ...nothing, entry];
    },
    comment: "//",
    stub(task): string {
      const typed = Object.entries(task.arguments).map(([name, [type]]) =>
        `  ${name}: ${TYPES[type]},`
      );
      return `\nexport function ${task.name}(\n${typed.join("\n")}\n): ${
        TYPES[task.returns[0]]
      } {\n` +
        '  throw new Error("write your code here");\n}';
    },
  },
};

export function languageOf(file: string): Language {
  const extension = extname(file).toLowerCase(), all = Object.values(LANGUAGES);
  const language = all.find(({ extensions }) => extensions.includes(extension));
  if (language) return language;
  throw new InputError(
    `${file} is not Python, R, TypeScript or JavaScript: its name must end in .py, .R, .ts or .js`,
  );
}

/** A commented file for a student to fill in. */
export function starter(task: TaskHeader, { comment, firstRow, stub }: Language): string {
  const text = [
    `${task.title}. ${task.about}`,
    "",
    ...Object.entries(task.arguments).map(([name, [, meaning]]) => `${name}: ${meaning}`),
    `Returns ${task.returns[1]}.`,
    ...task.returns[1].includes("row numbers") ? [`Row numbers start at ${firstRow}.`] : [],
  ];
  const lines = text.flatMap((line) => line.match(/\S.{0,84}(?=\s|$)|\S+/g) ?? [""]);
  return [...lines.map((line) => `${comment} ${line}`.trim()), stub(task)].join("\n");
}
