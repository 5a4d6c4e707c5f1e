import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { Buffer } from "node:buffer";
import { hash } from "node:crypto";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../lib/input_error.ts";
import { filesBelow } from "./files.ts";

/** Lists the files that Assay wrote, which are the only ones that it replaces or deletes. */
const MANIFEST = "assay-files.txt";
export const STAGING = ".assay-staging";

export type Files = ReadonlyMap<string, string | Uint8Array>;

interface WriteOptions {
  /** Where files are put together: a folder on the same disk. It is emptied first. */
  readonly staging?: string;
  /** Files that count as Assay's own although the manifest does not list them. */
  readonly alsoOurs?: readonly string[];
  /** Which of Assay's earlier files stay as they are, although they are not written again. */
  readonly keeps?: (name: string) => boolean;
}

/**
 * Makes `folder` hold `files`, and none of Assay's earlier ones. Every file is written in full
 * before any is moved in, so a failed write changes nothing and a kill leaves only whole files.
 * The caller holds the lock.
 */
export function writeFolder(folder: string, files: Files, options: WriteOptions = {}): void {
  const { staging = join(folder, STAGING), alsoOurs = [], keeps = () => false } = options;
  const ours = new Set([...listedFiles(folder), ...alsoOurs]);
  const changed = [...files].filter(([name, contents]) => !holds(join(folder, name), contents));
  refuseForeignFiles(folder, changed.map(([name]) => name).filter((name) => !ours.has(name)));
  // Only what is really in the folder can be deleted, whatever the manifest says.
  const others = filesBelow(folder).filter((name) => ours.has(name) && !files.has(name));
  const stale = others.filter((name) => !keeps(name));
  const manifest = (
    names: string[],
  ): [string, string] => [MANIFEST, `${names.sort().join("\n")}\n`];
  // Until the last move, the manifest covers both the old files and the new.
  const moves = [
    manifest([...files.keys(), ...others]),
    ...changed,
    manifest([...files.keys(), ...others.filter(keeps)]),
  ];

  rmSync(staging, { recursive: true, force: true });
  mkdirSync(staging, { recursive: true });
  try {
    moves.forEach(([, contents], i) => writeFileSync(join(staging, `${i}`), contents));
    moves.forEach(([name], i) => {
      if (i === moves.length - 1) stale.forEach((each) => removeFile(join(folder, each)));
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      renameSync(join(staging, `${i}`), join(folder, name));
    });
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Refuses a folder in which writing one of `names` would replace somebody else's file. */
export function refuseForeignFiles(folder: string, names: readonly string[]): void {
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new InputError(`${folder} is a file, not a folder`);
  }
  const ours = listedFiles(folder);
  const foreign = names.find((name) => !ours.includes(name) && existsSync(join(folder, name)));
  if (foreign === undefined) return;
  throw new InputError(
    `${
      join(folder, foreign)
    } was not written by Assay, and would be replaced. Move it, or use another folder.`,
  );
}

/** Gives a file new contents. A kill or a full disk leaves it with the old ones, whole. */
export function replaceFile(path: string, contents: string): void {
  const partial = join(dirname(path), `.${basename(path)}.assay-partial`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(partial, contents, { flush: true });
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Removes a file, and the folders that this leaves empty. */
export function removeFile(path: string): void {
  rmSync(path);
  for (let folder = dirname(path); readdirSync(folder).length === 0; folder = dirname(folder)) {
    rmdirSync(folder);
  }
}

/** The files that Assay last wrote to a folder. */
export function listedFiles(folder: string): string[] {
  const path = join(folder, MANIFEST);
  return existsSync(path) ? readFileSync(path, "utf8").split(/\r?\n/) : [];
}

function holds(path: string, contents: string | Uint8Array): boolean {
  return existsSync(path) && readFileSync(path).equals(Buffer.from(contents));
}

/** Does `work` while no other Assay process works on `path`. The system frees a dead one's lock. */
export async function withLock<Outcome>(
  path: string,
  work: () => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  const name = `assay-${hash("sha256", `${Deno.uid()} ${resolve(path)}`).slice(0, 16)}.lock`;
  using file = await Deno.open(join(tmpdir(), name), { create: true, write: true });
  if (!await file.tryLock(true)) {
    console.error(`Waiting for another run to finish with ${path}`);
    await file.lock(true);
  }
  return await work();
}
