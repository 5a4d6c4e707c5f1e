// A run in the browser is two: a quick preview with its claims put off, and the real one. Only the
// real one gives verdicts, and it has the last word on every block.
import type { Block, ClaimBlock, PartResult, Result } from "../result/result.ts";

/** The reason for which a preview skips every claim. */
export const PENDING = "\0pending";

/** What a runner reports, in this order. A failure may come at any point, and is the last. */
export type Step =
  | { readonly started: Result }
  | { readonly block: Block }
  | { readonly partError: string | undefined }
  | { readonly ended: Pick<Result, "error" | "dataNotes"> }
  | { readonly failure: string; readonly isInput: boolean };

/** As much of a run as is known. */
export interface Progress {
  /** It lists every part from the start. */
  readonly result: Result;
  /** How many parts have ended. */
  readonly finished: number;
}

/** The progress after one more step. */
export function advance(progress: Progress | undefined, step: Step): Progress {
  if ("started" in step) return { result: step.started, finished: 0 };
  const { result, finished } = progress!;
  if ("ended" in step) return { result: { ...result, ...step.ended }, finished };
  const withPart = (change: Partial<PartResult>): Result => ({
    ...result,
    parts: result.parts.with(finished, { ...result.parts[finished], ...change }),
  });
  if ("partError" in step) {
    return { result: withPart({ error: step.partError }), finished: finished + 1 };
  }
  if (!("block" in step)) return progress!;
  const { block } = step;
  const shown = block.kind === "claim" && block.reason === PENDING
    ? pendingClaim(block.statement)
    : block;
  return { result: withPart({ blocks: [...result.parts[finished].blocks, shown] }), finished };
}

/** What to show: the real run as far as it has come, then the preview. Later parts are unknown. */
export function merge(preview?: Progress, real?: Progress): Progress | undefined {
  const lead = real ?? preview;
  if (!lead) return undefined;
  let finished = real?.finished ?? 0;
  const parts = lead.result.parts.map((part, i) => {
    if (i < (real?.finished ?? 0)) return part;
    const early = i === finished && i < (preview?.finished ?? 0) && preview!.result.parts[i];
    // A part may need what its claims drew, so an error in a preview proves nothing.
    if (!early || early.error !== undefined) {
      return { id: part.id, title: part.title, blocks: [pendingClaim(part.title)] };
    }
    finished++;
    return { ...part, blocks: [...part.blocks, ...early.blocks.slice(part.blocks.length)] };
  });
  return { result: { ...lead.result, parts }, finished };
}

/** How many blocks a run has made. A preview and its real run make the same ones, in one order. */
export function blocksMade(progress?: Progress): number {
  return progress?.result.parts.reduce((count, { blocks }) => count + blocks.length, 0) ?? 0;
}

function pendingClaim(statement: string): ClaimBlock {
  return { kind: "claim", statement, verdict: "pending" as never, alpha: 0, checks: [] };
}
