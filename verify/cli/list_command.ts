import { styleText } from "node:util";
import { describeParameter } from "../spec/parameter.ts";
import { loadSpecs } from "../workers/find_specs.ts";

/** `assay list`: each spec, its source and its parameters. */
export async function listCommand(paths: string[]): Promise<void> {
  const entries = (await loadSpecs(paths)).map(({ path, title, source, params, takesData }) =>
    [
      styleText("bold", path),
      title,
      ...source ? [`${source.course}, question ${source.question}`] : [],
      ...Object.entries(params).map(([name, rule]) =>
        `--set ${name}=${rule.default}  ${rule.about ? `${rule.about}: ` : ""}${
          describeParameter(rule)
        }`
      ),
      ...takesData ? ["--data FILE  your own data"] : [],
    ].join("\n  ")
  );
  console.log(entries.join("\n\n"));
}
