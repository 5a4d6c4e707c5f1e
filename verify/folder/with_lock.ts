import { hash } from "node:crypto";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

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
