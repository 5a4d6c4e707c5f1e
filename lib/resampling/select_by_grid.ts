import { requireInteger } from "../arguments.ts";
import type { Learner } from "../learners/learner.ts";
import {
  crossValidate,
  type CrossValidation,
  type CrossValidationOptions,
} from "./cross_validate.ts";

/** How to judge the candidates of a grid. All of them meet the same splits. */
export interface GridOptions<Candidate> extends CrossValidationOptions {
  /** The learner that a candidate stands for. */
  readonly learner: (candidate: Candidate) => Learner;
}

/** The winner of a grid, and how every candidate fared. */
export interface GridSelection<Candidate> {
  /** The candidate with the least error. */
  readonly best: Candidate;
  /** Its error. This is optimistic, because the same figure chose it. */
  readonly error: number;
  /** Each candidate's cross-validation, in the order given. */
  readonly scores: readonly (CrossValidation & { readonly candidate: Candidate })[];
}

/** Equal error counts, summed in another order, differ in their last bits. */
const TIE = 1e-10;

/**
 * Cross-validates every candidate and picks the one with the least error. Errors that agree to ten
 * digits are tied, and the earliest candidate wins a tie: list the simplest first.
 */
export function selectByGrid<Candidate>(
  candidates: readonly Candidate[],
  options: GridOptions<Candidate>,
): GridSelection<Candidate> {
  requireInteger("select from a grid", "candidates.length", candidates.length, 1);
  const scores = candidates.map((candidate) => ({
    candidate,
    ...crossValidate(options.learner(candidate), options),
  }));
  const least = scores.reduce((low, { error }) => Math.min(low, error), Infinity);
  const { candidate, error } = scores.find(({ error }) => error - least <= TIE * Math.abs(least))!;
  return { best: candidate, error, scores };
}
