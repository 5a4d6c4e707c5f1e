import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { quote } from "shlex";
import { InputError } from "../../lib/input_error.ts";
import { filesBelow, portablePath } from "../folder/files.ts";
import { STAGING } from "../folder/write_folder.ts";
import { SPECS } from "../workers/find_specs.ts";
import { ARTIFACTS, realPath } from "./out_folder.ts";

/** The folder with mod.ts in a clone, or with mod.js in the npm package. */
const HOME = fileURLToPath(new URL("../..", import.meta.url));
const IS_COMPILED = import.meta.url.endsWith(".js");

/** `assay init`: makes a project that uses this copy of Assay. It never replaces a file. */
export function initCommand(folder: string, { book }: { book?: boolean }): void {
  const source = join(HOME, book ? "" : "template", SPECS), config = projectConfig(folder);
  const files = new Map<string, string | Uint8Array>([
    ["deno.json", config],
    ...filesBelow(source).map((name) =>
      [`${SPECS}/${name}`, readFileSync(join(source, name))] as const
    ),
  ]);
  const taken = [...files.keys(), "deno.jsonc"].find((name) =>
    lstatSync(join(folder, name), { throwIfNoEntry: false })
  );
  if (taken) {
    const advice = taken.startsWith("deno.")
      ? `To add Assay to that project, merge this into it:\n${config}`
      : "Choose another folder.";
    throw new InputError(`${join(folder, taken)} exists, so nothing was written. ${advice}`);
  }
  if (!existsSync(join(folder, ".gitignore"))) {
    files.set(".gitignore", `node_modules/\n.assay/\n${STAGING}/\nreplay/\n`);
  }
  // Git on Windows would otherwise change the line ends, and no snapshot would match.
  const attributes = [".gitattributes", `${SPECS}/.gitattributes`].find((name) =>
    !existsSync(join(folder, name))
  );
  if (attributes) files.set(attributes, `*.snap text eol=lf\n${ARTIFACTS}/** -text\n`);

  for (const [name, contents] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents, { flag: "wx" });
  }
  console.log(
    `Made a project. Next:\n  cd ${quote(folder)}\n  deno test specs/\n  deno task report`,
  );
  if (IS_COMPILED) {
    console.log(
      `If Deno is not installed, write \`npx -y deno@${Deno.version.deno}\` for \`deno\`.`,
    );
  }
}

function projectConfig(folder: string): string {
  const relative = portablePath(HOME, realPath(folder));
  const home = isAbsolute(relative) || relative.startsWith("..") ? relative : `./${relative}`;
  const link = IS_COMPILED
    ? { nodeModulesDir: "manual", imports: { "@assay/assay": `${home}/mod.js` } }
    : { nodeModulesDir: "none", links: [home] };
  const assay = `deno run -A --config deno.json ${
    IS_COMPILED ? quote(`${home}/verify/cli/main.js`) : "@assay/assay/cli"
  }`;
  const tasks = { assay, report: `${assay} report`, update: `${assay} update` };
  return `${
    JSON.stringify({ ...link, tasks, fmt: { lineWidth: 100 }, exclude: [`${ARTIFACTS}/`] }, null, 2)
  }\n`;
}
