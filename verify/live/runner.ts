// The worker that runs a spec in the reader's browser, and reports each block as it comes.
import * as assay from "../../mod.ts";
import type { Claims } from "../claims/claims.ts";
import type { Definition, RunOptions } from "../spec/definition.ts";
import { startRun } from "../spec/run.ts";
import { PENDING, type Step } from "./progress.ts";

/** What a spec learns from its address, which a bundle has lost. The id keys every random stream. */
export type Place = Pick<Definition, "id" | "path" | "chapter">;

/** The text of each script that a rerun needs. The first two travel deflated, in base 64. */
export interface Scripts {
  readonly runner: string;
  readonly painter: string;
  /** A module that imports only `@assay/assay`. */
  readonly spec: { readonly code: string; readonly place: Place };
}

/** One run of the page's spec. */
export interface Job {
  readonly spec: Scripts["spec"];
  readonly options: RunOptions;
  /** A preview decides no claim, so that the numbers and figures need not wait for them. */
  readonly isPreview: boolean;
}

let loading: Promise<Definition> | undefined;
const post = (step: Step): void => postMessage(step);

addEventListener("message", async ({ data: job }: MessageEvent<Job>) => {
  try {
    const definition = await (loading ??= load(job.spec));
    const { result, pending, cause } = startRun(
      job.isPreview ? undecided(definition) : definition,
      job.options,
      { onBlock: (block) => post({ block }) },
    );
    requireBrowserOnly(cause);
    const parts = pending.map(({ id, title }) => ({ id, title, blocks: [] }));
    post({ started: { ...result, parts } });
    for (const { run } of pending) {
      const { part, cause } = run();
      requireBrowserOnly(cause);
      post({ partError: part.error });
    }
    post({ ended: { error: result.error, dataNotes: result.dataNotes } });
  } catch (error) {
    // A module's address is its whole text.
    const failure = String((error as Error)?.message ?? error).replace(/data:\S+/g, "the spec");
    post({ failure, isInput: error instanceof assay.InputError });
  }
});

/** A spec that reaches for another host has not failed: it cannot run here. */
function requireBrowserOnly(thrown: unknown): void {
  if (
    thrown instanceof ReferenceError && /\b(Deno|process|Buffer|require)\b/.test(thrown.message)
  ) {
    throw thrown;
  }
}

async function load({ code, place }: Job["spec"]): Promise<Definition> {
  const moduleUrl = (code: string): string => `data:text/javascript,${encodeURIComponent(code)}`;
  Object.assign(globalThis, { assay });
  const library = moduleUrl(`export const { ${Object.keys(assay)} } = globalThis.assay;`);
  const linked = code.replace(
    /(?<=\b(?:from|import) ?\(?")@assay\/assay(\/claims)?(?=")/g,
    library,
  );
  const { default: definition } = await import(moduleUrl(linked));
  return { ...definition, ...place };
}

function undecided(definition: Definition): Definition {
  function putOff(claim: Claims): Claims {
    const every: Claims = new Proxy(claim, {
      get(_, kind): unknown {
        if (kind === "over") return () => every;
        return kind === "erratum" ? every : (statement: string) => claim.skip(statement, PENDING);
      },
    });
    return every;
  }
  return {
    ...definition,
    write: (page, ...rest) =>
      definition.write({ ...page, claim: putOff({ ...page.claim }) }, ...rest),
  };
}
