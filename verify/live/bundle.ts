// Makes the scripts of a report with `deno bundle`, which resolves imports just as a run does.
import { Buffer } from "node:buffer";
import { extname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { deflateSync, strToU8 } from "fflate/browser";
import { scriptPath, SHARED_SCRIPTS, STATIC } from "./controls.ts";
import type { Place, Scripts } from "./runner.ts";
// A package holds only the files that are imported.
import type {} from "./page.ts";

const LIBRARY = ["@assay/assay", "@assay/assay/claims"];
/** Where it finds a Path2D, chart.js puts lines in one, and our SVG canvas could not read them. */
const WITHOUT_PATH_2D = `"use strict"; delete self.Path2D;`;
/** Signs, in a minified bundle, of what no browser has. The first group is a global's name. */
const HOST_APIS = [
  /(?<=\b(?:from|import) ?\(?")node:[\w/]+/,
  /(?<![\w$.])(Deno|Buffer)\.[a-z]\w+/,
  /(?<![\w$.])(process)\.(?:env|argv|cwd|exit|stdout|stderr)\b/,
  /import\.meta\.(?:dirname|filename|resolve)/,
];

/**
 * The scripts that all pages share, and each spec's own, by path within a report. Where a spec
 * cannot run in a browser, its script only says why.
 */
export async function bundleScripts(
  specs: readonly Place[],
  early = startBundling(specs.map(({ path }) => path)),
): Promise<Map<string, string>> {
  const [scripts, codes] = await early;
  if (scripts instanceof Error) {
    console.error(`The pages will be static, since \`deno bundle\` failed: ${scripts}`);
    return new Map(specs.map(({ id }) => [scriptPath(id), `${STATIC}bundling failed.\n`]));
  }
  for (const { id, path, chapter } of specs) {
    scripts.set(scriptPath(id), specScript({ id, path, chapter }, codes.get(path)!));
  }
  return scripts;
}

/** The shared scripts, and each spec's code by its path. They can be made while the specs run. */
export async function startBundling(
  paths: readonly string[],
): Promise<[Map<string, string> | Error, Map<string, string | Error>]> {
  const codes = new Map<string, string | Error>();
  async function bundleSpecs(): Promise<void> {
    const flags = LIBRARY.map((name) => `--external=${name}`);
    for (const path of paths) {
      codes.set(
        path,
        await bundle(resolve(path), flags).catch((error) => error),
      );
    }
  }
  const shared = (name: string): Promise<string> => {
    const entry = new URL(`${name}${extname(import.meta.url)}`, import.meta.url);
    return bundle(fileURLToPath(entry), ["--format=iife"]);
  };
  try {
    // Alone, since Deno fetches its bundler on first use.
    const page = await shared("page");
    const [runner, painter] = await Promise.all([
      shared("runner"),
      shared("painter"),
      bundleSpecs(),
    ]);
    return [
      new Map([
        [SHARED_SCRIPTS.page, page],
        [SHARED_SCRIPTS.runner, provide({ runner: packed(runner) })],
        [SHARED_SCRIPTS.painter, provide({ painter: packed(WITHOUT_PATH_2D + painter) })],
      ]),
      codes,
    ];
  } catch (error) {
    return [error as Error, codes];
  }
}

function specScript(place: Place, code: string | Error): string {
  let reason = "`deno bundle` could not make a script of its spec.";
  // The bundler's words hold paths of this machine, so they stay off the page.
  if (code instanceof Error) console.error(`${place.path}: ${code.message}`);
  else {
    // Libraries often look for a global before they use it.
    const api = HOST_APIS.map((sign) => code.match(sign))
      .find((found) => found && !(found[1] && code.includes(`typeof ${found[1]}`)))?.[0];
    if (!api) return provide({ spec: { code, place } });
    reason = `its spec uses ${api}, which browsers lack.`;
  }
  console.error(`The page of ${place.path} stays static: ${reason}`);
  return `${STATIC}${reason}\n`;
}

/** Nothing compresses a file on a disk or in a mail. fflate gives the same bytes on any machine. */
function packed(code: string): string {
  return Buffer.from(deflateSync(strToU8(code), { level: 4 })).toString("base64");
}

/** A classic script that hands texts to the page, which starts its workers on them. */
function provide(scripts: Partial<Scripts>): string {
  return `Object.assign(assay.scripts, ${JSON.stringify(scripts)});\n`;
}

async function bundle(entry: string, flags: readonly string[]): Promise<string> {
  const args = ["bundle", "--quiet", "--minify", "--platform=browser", ...flags, entry];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  const text = new TextDecoder().decode(success ? stdout : stderr);
  if (!success) {
    throw new Error(stripVTControlCharacters(text).split("\nStack backtrace")[0].trim());
  }
  return text;
}
