// `deno task mutants`: how many of the faults that matter do the claims catch? See docs/audit.md.
import { cpSync, globSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { Random } from "../../lib/random/random.ts";
import { wholeNumber } from "../../verify/cli/flags.ts";
import { filesBelow, portablePath, readText } from "../../verify/folder/files.ts";
import type { Result } from "../../verify/result/result.ts";
import { claimsOf, isFailure, passed } from "../../verify/result/verdicts.ts";
import { runChild, withChildren } from "../../verify/workers/child.ts";
import { findSpecs } from "../../verify/workers/find_specs.ts";
import { inParallel } from "../../verify/workers/in_parallel.ts";
import { isNoise, type Move, movesBetween } from "./moves.ts";
import { mutate, type Mutation, mutationsOf, withProbes } from "./mutations.ts";
import type { Order, Reply } from "./trial.ts";

type Mutant = Mutation & { readonly file: string; readonly source: string; readonly id: number };

const FATES = {
  caught: "failed a claim",
  SURVIVED: "moved an answer by a tenth, and failed no claim",
  noise: "moved an answer by a tenth, but within simulation noise",
  wording: "changed only words",
  harmless: "moved no answer by a tenth",
  error: "threw an error",
  slow: "ran out of time",
};
type Finding = { readonly fate: keyof typeof FATES; readonly details: readonly string[] };

const LEAST_SHARE = 0.98, OTHER_SEEDS = [2, 3], MOST_DETAILS = 3;

const command = new Command("deno task mutants")
  .argument("[paths...]", "files, folders or FILE:LINE to put faults in", ["specs", "lib"])
  .option("--count <n>", "how many mutants to try", wholeNumber(1), 100)
  .option("--seed <n>", "which sample of them", wholeNumber(0), 1)
  .option("--minutes <n>", "start no mutant after this much processor time", wholeNumber(1))
  .option("--patience <n>", "call it harmless if so many specs show nothing", wholeNumber(1), 4)
  .option("--jobs <n>", "how many cores to use (default: all)", wholeNumber(1))
  .parse();
const { count, seed, minutes = Infinity, patience, jobs } = command.opts();

// Some are never reached, so more are drawn than will be tried.
const all = command.processedArgs[0].flatMap(mutantsIn) as Omit<Mutant, "id">[];
const drawn = new Random(seed).shuffle(all).slice(0, 10 * count)
  .map((mutant, id) => ({ ...mutant, id }));
const baselines = new Map<string, Reply>(), findings = new Map<Mutant, Finding>();
let seconds = 0;

const scratch = mkdtempSync(join(tmpdir(), "assay-mutants-"));
addEventListener("unload", () => rmSync(scratch, { recursive: true }));
// The work may take long, and the checkout may change meanwhile.
const ORIGINAL = join(scratch, "original"), idleCopies: string[] = [];
for (const name of globSync("{*.ts,*.json,deno.lock,lib,verify,specs,scripts}")) {
  cpSync(name, join(ORIGINAL, name), { recursive: true });
}

await withChildren(async (signal) => {
  /** Runs the specs in a copy of the project, with some files changed for that time. */
  async function trial(
    order: Order,
    changes = new Map<string, string>(),
  ): Promise<Reply | string> {
    const cwd = idleCopies.pop() ?? newCopy();
    for (const [file, text] of changes) writeFileSync(join(cwd, file), text);
    const { success, out, err } = await runChild(
      [Deno.execPath(), "run", "-A", "scripts/mutants/trial.ts", JSON.stringify(order)],
      { signal, cwd },
    );
    for (const file of changes.keys()) cpSync(join(ORIGINAL, file), join(cwd, file));
    idleCopies.push(cwd);
    const reply: Reply | undefined = success
      ? JSON.parse(out.trim().split("\n").pop()!)
      : undefined;
    seconds += reply?.seconds ?? (err.includes("out of time") ? order.specs[0].seconds : 0);
    return reply ?? err;
  }

  const reseeded = new Map<string, Result[]>();
  async function onOtherSeeds(path: string): Promise<Result[]> {
    if (!reseeded.has(path)) {
      const results = [];
      for (const seed of OTHER_SEEDS) {
        const reply = await trial({ specs: [{ path, seconds: 3600 }], seed });
        if (typeof reply !== "string") results.push(...reply.results);
      }
      reseeded.set(path, results);
    }
    return reseeded.get(path)!;
  }

  /** A harmless mutant in a much-used function would cost a run of the whole book. */
  async function judge(mutant: Mutant): Promise<Finding> {
    const specs = specsReaching(mutant), first = await judgeOn(mutant, specs.slice(0, patience));
    // Only one that changed an answer has details, and another spec may still catch it.
    return first.details.length > 0 && specs.length > patience ? judgeOn(mutant, specs) : first;
  }

  async function judgeOn(mutant: Mutant, specs: [string, Reply][]): Promise<Finding> {
    const reply = await trial(
      { specs: specs.map(([path, { seconds }]) => ({ path, seconds: 2 + 3 * seconds })) },
      new Map([[mutant.file, mutate(mutant.source, mutant)]]),
    );
    if (typeof reply === "string") {
      return { fate: reply.includes("out of time") ? "slow" : "error", details: [] };
    }
    const last = reply.results.at(-1)!;
    const failed = last.parts.flatMap(claimsOf).find(({ verdict }) => isFailure(verdict));
    if (!passed(last)) return { fate: failed ? "caught" : "error", details: [] };

    const moved = { SURVIVED: [] as string[], noise: [] as string[], wording: [] as string[] };
    for (const [i, [path, { results: [original] }]] of specs.entries()) {
      for (const move of movesBetween(original, reply.results[i])) {
        const fate = move.isWording
          ? "wording"
          : await isNoise(move, () => onOtherSeeds(path))
          ? "noise"
          : "SURVIVED";
        moved[fate].push(describeMove(original, move));
      }
    }
    const [fate, details] = Object.entries(moved).find(([, { length }]) => length > 0) ??
      ["harmless", []];
    return { fate: fate as Finding["fate"], details };
  }

  const probed = new Map(
    [...Map.groupBy(drawn, ({ file }) => file)]
      .map(([file, own]) => [file, withProbes(own[0].source, own)]),
  );
  const needed = findSpecs([]).filter((spec) =>
    [...probed.keys()].some((file) => uses(spec, file))
  );
  await inParallel(needed, jobs, async (path, lane) => {
    lane.show(`${path}, as it is`);
    const order = { specs: [{ path, seconds: 3600 }], probes: drawn.length };
    const reply = await trial(order, probed);
    if (typeof reply !== "string" && passed(reply.results[0])) baselines.set(path, reply);
    else {throw new Error(
        `${path} fails with no mutant in it. ${typeof reply === "string" ? reply : ""}`,
      );}
  });
  const sample = drawn.filter((mutant) => specsReaching(mutant).length > 0).slice(0, count);
  await inParallel(sample, jobs, async (mutant, lane) => {
    if (seconds > 60 * minutes) return;
    lane.show(`${mutant.file}:${mutant.line}`);
    const finding = await judge(mutant);
    findings.set(mutant, finding);
    if (finding.details.length > 0) lane.print(describe(mutant, finding));
  });
});
console.log(summary());
const [caught, mattering] = tally(() => true);
Deno.exitCode = mattering > 0 && caught >= LEAST_SHARE * mattering ? 0 : 1;

function newCopy(): string {
  const copy = mkdtempSync(join(scratch, "copy-"));
  cpSync(ORIGINAL, copy, { recursive: true });
  return copy;
}

function mutantsIn(place: string): Omit<Mutant, "id">[] {
  const [, path, line] = place.match(/^(.*?)(?::(\d+))?$/)!;
  const below = statSync(path).isDirectory() ? filesBelow(path) : [""];
  return below.map((name) => portablePath(join(path, name)))
    .filter((file) => /^specs\/.*\.ts$|^lib\/.*(?<!\.test)\.ts$/.test(file))
    .flatMap((file) => {
      const source = readText(file);
      return mutationsOf(source).map((mutation) => ({ ...mutation, file, source }));
    })
    .filter((mutant) => !line || mutant.line === Number(line));
}

/** Whether a module may run code of `file`. Every spec imports the library. */
function uses(module: string, file: string, seen = new Set<string>()): boolean {
  if (module === file || file.startsWith("lib/")) return true;
  if (seen.has(module)) return false;
  seen.add(module);
  return [...readText(module).matchAll(/ from "(\.[^"]+)";$/gm)]
    .some(([, path]) => uses(portablePath(join(dirname(module), path)), file, seen));
}

/** The quickest first, since the first to fail settles the matter. */
function specsReaching({ id }: Mutant): [string, Reply][] {
  return [...baselines].filter(([, { reached }]) => reached.includes(id))
    .sort(([, a], [, b]) => a.seconds - b.seconds);
}

function describeMove({ id }: Result, { name, before, after }: Move): string {
  return `${id} ${name}: ${before.value} -> ${after.value}`;
}

function describe(mutant: Mutant, { fate, details }: Finding): string {
  const { file, line, change, source, start, end } = mutant;
  const code = source.slice(start, end).replace(/\s+/g, " ").slice(0, 80);
  const rest = details.length > MOST_DETAILS ? [`and ${details.length - MOST_DETAILS} more`] : [];
  return [
    `${fate.padEnd(8)} ${file}:${line}  ${change} in \`${code}\``,
    ...details.slice(0, MOST_DETAILS),
    ...rest,
  ].join("\n           ");
}

/** How many of some mutants failed a claim, and how many did that or moved an answer. */
function tally(belongs: (mutant: Mutant) => boolean): [caught: number, mattering: number] {
  const fates = [...findings].filter(([mutant]) => belongs(mutant)).map(([, { fate }]) => fate);
  const caught = fates.filter((fate) => fate === "caught").length;
  return [caught, caught + fates.filter((fate) => fate === "SURVIVED").length];
}

function summary(): string {
  const groups: Record<string, (mutant: Mutant) => boolean> = {
    "in the specs' claims": ({ isInClaim }) => isInClaim,
    "in the rest of specs/": ({ file, isInClaim }) => file.startsWith("specs/") && !isInClaim,
    "in lib/": ({ file }) => file.startsWith("lib/"),
  };
  const [caught, mattering] = tally(() => true);
  return [
    `\nTried ${findings.size} of ${all.length} mutants, drawn with seed ${seed} from those that a spec reaches, in ${
      Math.round(seconds)
    } s of processor time:`,
    ...Object.entries(FATES).map(([fate, words]) =>
      `${
        `${[...findings.values()].filter((each) => each.fate === fate).length}`.padStart(6)
      } ${words}`
    ),
    `Of those that failed a claim or moved an answer, ${caught} of ${mattering} failed a claim${
      mattering > 0 ? ` (${(100 * caught / mattering).toFixed(1)}%)` : ""
    }:`,
    ...Object.entries(groups).map(([name, belongs]) => `  ${tally(belongs).join(" of ")} ${name}`),
  ].join("\n");
}
