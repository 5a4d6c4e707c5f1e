import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type DataFile, MAX_FILE_BYTES } from "../../lib/datasets/data_file.ts";
import { InputError } from "../../lib/input_error.ts";
import { portablePath, readText } from "../folder/files.ts";
import { reportFiles, withCode } from "../folder/report_files.ts";
import { withLock, writeFolder } from "../folder/write_folder.ts";
import { bundleScripts } from "../live/bundle.ts";
import type { Result } from "../result/result.ts";
import { passed } from "../result/verdicts.ts";
import { type Definition, type RunOptions, specId, type Values } from "../spec/definition.ts";
import { resolveParameters, unknownParameter } from "../spec/parameter.ts";
import { findSpecs, loadSpecs } from "../workers/find_specs.ts";
import { runInWorkers } from "../workers/run_in_workers.ts";
import type { Task } from "../workers/spec_worker.ts";
import { requireOutFolder } from "./out_folder.ts";
import { outcomeLine } from "./outcome_line.ts";

/** `assay run`: a variant, with a whole report of its own. True if every claim holds. */
export async function runCommand(
  paths: string[],
  flags: VariantFlags & { out: string; jobs?: number },
): Promise<boolean> {
  const specs = await loadSpecs(paths), tasks = variantTasks(specs, flags);
  requireOutFolder(flags.out);
  const results: Result[] = [], bundling = bundleScripts(specs);
  await runInWorkers(tasks, {
    jobs: flags.jobs,
    onResult(result, { path }): string {
      results.push(withCode(result, path));
      return outcomeLine(result);
    },
  });
  const files = reportFiles(results, await bundling);
  await withLock(flags.out, () => writeFolder(flags.out, files));
  console.log(`Report: ${join(flags.out, "index.html")}`);
  return results.every(passed);
}

/** What the command line may change about a run. */
interface VariantFlags extends Omit<DataFile, "name" | "bytes" | "onDecision"> {
  readonly seed?: number;
  readonly alpha?: number;
  readonly set?: Values;
  readonly params?: string;
  readonly data?: string;
}

/** One task a spec. Every flag is checked here, before any long run starts. */
function variantTasks(specs: readonly Definition[], flags: VariantFlags): Task[] {
  const variant: Variant = flags.params === undefined ? { specs: {} } : readVariant(flags.params);
  refuseUnknownSpecs(variant, specs);
  const declared = specs.flatMap(({ params }) => Object.entries(params));
  const unknown = Object.keys(flags.set ?? {}).find((name) =>
    !declared.some(([each]) => each === name)
  );
  if (unknown !== undefined) throw unknownParameter(unknown, declared);
  const data = readData(specs, flags);

  return specs.map(({ id, path, params: rules, takesData }) => {
    const set = Object.entries(flags.set ?? {}).filter(([name]) => Object.hasOwn(rules, name));
    try {
      const params = resolveParameters(rules, { ...variant.specs[id], ...Object.fromEntries(set) });
      return {
        path,
        options: {
          seed: flags.seed ?? variant.seed,
          alpha: flags.alpha,
          params,
          data: takesData ? data : undefined,
        },
      };
    } catch (error) {
      throw new InputError(`${path}: ${(error as Error).message}`);
    }
  });
}

/** A variant may cover more specs than this run, but a mistyped name must not pass unnoticed. */
function refuseUnknownSpecs(variant: Variant, chosen: readonly Definition[]): void {
  const others = Object.keys(variant.specs).filter((name) => !chosen.some(({ id }) => id === name));
  if (others.length === 0) return;
  const known = findSpecs([]).map(specId);
  const unknown = others.find((name) => !known.includes(name));
  if (unknown) {
    throw new InputError(
      `The variant names "${unknown}", which is no spec. The specs are:\n  ${known.join("\n  ")}`,
    );
  }
}

function readData(
  specs: readonly Definition[],
  { data: path, label, features, header, classes, dropMissing }: VariantFlags,
): RunOptions["data"] {
  const choices = { label, features, header, classes, dropMissing };
  if (path === undefined) {
    if (Object.values(choices).some((choice) => choice !== undefined)) {
      throw new InputError(
        "--label, --features, --header, --classes and --drop-missing say how to read --data FILE, which is missing",
      );
    }
    return undefined;
  }
  if (!specs.some(({ takesData }) => takesData)) {
    throw new InputError("None of the chosen specs takes --data. `assay list` shows which do.");
  }
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError(`${path} is not a regular file`);
  if (stats.size > MAX_FILE_BYTES) {
    throw new InputError(`${path} has ${stats.size} bytes, and the limit is ${MAX_FILE_BYTES}`);
  }
  return {
    name: basename(path),
    path: portablePath(path),
    bytes: new Uint8Array(readFileSync(path)),
    ...choices,
  };
}

/** A stored variant of the book: a seed, and parameters by spec. */
interface Variant {
  readonly seed?: number;
  readonly specs: Readonly<Record<string, Values>>;
}

const EXAMPLE =
  `{ "seed": 2027, "specs": { "2_optimal_prediction/1_bayes_error": { "rho": 0.5 } } }`;

function readVariant(path: string): Variant {
  const fault = (cause: string): InputError =>
    new InputError(`${path}: ${cause}. A variant looks like:\n  ${EXAMPLE}`);
  const text = readText(path);
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch (error) {
    throw fault((error as Error).message);
  }
  if (!isRecord(stored)) throw fault("it is not an object");
  const { seed, specs = {}, ...others } = stored;
  if (Object.keys(others).length > 0) {
    throw fault(`"${Object.keys(others)[0]}" is neither "seed" nor "specs"`);
  }
  if (seed !== undefined && !(Number.isSafeInteger(seed) && Number(seed) >= 0)) {
    throw fault(`"seed" must be a whole number, but is ${JSON.stringify(seed)}`);
  }
  if (!isRecord(specs) || !Object.values(specs).every(isRecord)) {
    throw fault(`"specs" must map each spec to its parameters`);
  }
  // A spec may be named by its id or by its file.
  const byId = Object.fromEntries(
    Object.entries(specs).map(([name, values]) => [specId(name), values as Values]),
  );
  if (Object.keys(byId).length < Object.keys(specs).length) throw fault("it names one spec twice");
  return { seed: seed as number | undefined, specs: byId };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
