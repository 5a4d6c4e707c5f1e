import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { languageOf } from "./languages.ts";

/** The longest line that is taken from an adapter. */
export const LONGEST_REPLY = 2 ** 22;
const OUTPUT_KEPT = 400;

/** Libraries must not open windows, or take every core for each of many submissions. */
const ENVIRONMENT = {
  NO_COLOR: "1",
  RUST_BACKTRACE: "0",
  DENO_NO_PACKAGE_JSON: "1",
  MPLBACKEND: "Agg",
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
};

/** A submission in a process of its own. */
export interface AdapterProcess extends Disposable {
  /**
   * Sends a line, if given one, and waits for the adapter's next. Once the process has exited or
   * been too slow, that is `["gone", why]`.
   */
  exchange(line?: string): Promise<string>;
}

export function startAdapter(
  path: string,
  { name, seconds, signal }: { name: string; seconds: number; signal: AbortSignal },
): AdapterProcess {
  const file = resolve(path), marker = `assay-${crypto.randomUUID()}:`;
  const scratch = mkdtempSync(join(tmpdir(), "assay-check-"));
  const removeScratch = (): void => rmSync(scratch, { recursive: true, force: true });
  let child: Deno.ChildProcess;
  try {
    const [program, ...args] = languageOf(path).command({ file, name, marker, scratch });
    const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    // Not node:child_process, which gives every permission to a Deno that it starts.
    child = new Deno.Command(program, { args, cwd: dirname(file), env: ENVIRONMENT, ...pipes })
      .spawn();
  } catch (error) {
    removeScratch();
    throw error;
  }
  const requests = child.stdin.getWriter();
  const replies: string[] = [];
  let output = "", partial = "", gone: string | undefined, wake = (): void => {};

  function end(why: string): void {
    gone ??= JSON.stringify(["gone", why]);
    try {
      child.kill("SIGKILL");
    } catch {
      // It has exited, perhaps too lately for its status to say so.
    }
    wake();
  }
  const remember = (text: string): string => output = (output + text).slice(-OUTPUT_KEPT);
  const interrupt = (): void => end("was interrupted");

  function hear(text: string): void {
    const lines = text.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop()!;
    for (const line of lines) {
      if (line.startsWith(marker)) replies.push(line.slice(marker.length));
      else if (line.trim()) remember(`${line}\n`);
    }
    if (partial.length > LONGEST_REPLY) {
      if (partial.startsWith(marker)) {
        end(`gave an answer of more than ${LONGEST_REPLY} characters`);
      }
      partial = "";
    }
    if (replies.length > 0) wake();
  }
  async function listen(
    stream: typeof child.stdout,
    onText: (text: string) => void,
  ): Promise<void> {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) onText(text);
  }
  Promise.all([child.status, listen(child.stdout, hear), listen(child.stderr, remember)]).then(
    ([status]) => {
      const last = stripVTControlCharacters(output).replace(/[\s\p{Cc}]+/gu, " ").trim();
      end(
        `exited with ${status.signal ?? `code ${status.code}`}${
          last && `, after printing: ${last}`
        }`,
      );
    },
  );
  signal.addEventListener("abort", interrupt);

  return {
    async exchange(line): Promise<string> {
      if (gone === undefined && replies.length === 0) {
        // Writing to a process that has exited fails, and its exit says more.
        if (line !== undefined) {
          requests.write(new TextEncoder().encode(`${line}\n`)).catch(() => {});
        }
        // Loading libraries takes longer than any right answer does.
        const limit = line === undefined ? 2 * seconds : seconds;
        const timer = setTimeout(end, 1000 * limit, `timed out: it gave no answer in ${limit} s`);
        await new Promise<void>((resolve) => wake = resolve);
        clearTimeout(timer);
      }
      return replies.shift() ?? gone!;
    },
    [Symbol.dispose](): void {
      signal.removeEventListener("abort", interrupt);
      end("was ended");
      removeScratch();
    },
  };
}
