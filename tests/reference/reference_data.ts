import { existsSync } from "node:fs";
import type { DataFile } from "@assay/assay";

const FOLDER = new URL("../../../shared/data/", import.meta.url);
const isReadable = Deno.permissions.querySync({ name: "read", path: FOLDER }).state === "granted";

/** Registers a test on other people's data, which are not shipped. Without them it is ignored. */
export function referenceTest(name: string, fn: () => void): void {
  Deno.test({ name, ignore: !isReadable || !existsSync(FOLDER), fn });
}

/** One of those files. */
export function referenceFile(name: string): DataFile {
  return { name, bytes: Deno.readFileSync(new URL(name, FOLDER)) };
}
