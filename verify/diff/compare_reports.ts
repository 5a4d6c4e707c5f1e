import { inBookOrder } from "../folder/stored_results.ts";
import type { Result } from "../result/result.ts";
import { round } from "../result/round.ts";
import { entriesOf, type Entry } from "./entries.ts";

/** One entry that differs. It is absent on a side that does not have it. */
export interface Move {
  readonly name: string;
  readonly before?: Entry;
  readonly after?: Entry;
  /** The move over its standard error, were the two runs independent. */
  readonly standardErrors?: number;
}

/** How one spec differs between two reports. */
export interface SpecChange {
  readonly id: string;
  /** Set if only one of the reports has the spec. */
  readonly onlyIn?: "first" | "second";
  readonly moves: readonly Move[];
}

/** The specs that differ. Within each, exact changes come first, then the least explained by chance. */
export function compareReports(before: readonly Result[], after: readonly Result[]): SpecChange[] {
  const ids = [...new Set([...before, ...after].map(({ id }) => id))].sort(inBookOrder);
  return ids.flatMap((id): SpecChange[] => {
    const [first, second] = [before, after].map((results) =>
      results.find((result) => result.id === id)
    );
    if (!first || !second) return [{ id, onlyIn: first ? "first" : "second", moves: [] }];
    const moves = movesBetween(entriesOf(first), entriesOf(second));
    const surprise = ({ standardErrors }: Move): number =>
      Math.abs(standardErrors ?? Number.MAX_VALUE);
    return moves.length === 0
      ? []
      : [{ id, moves: moves.sort((a, b) => surprise(b) - surprise(a)) }];
  });
}

function movesBetween(first: Map<string, Entry>, second: Map<string, Entry>): Move[] {
  return [...new Set([...first.keys(), ...second.keys()])].flatMap((name) => {
    const before = first.get(name), after = second.get(name);
    if (before?.value === after?.value) return [];
    const ratio = (Number(after?.value) - Number(before?.value)) /
      Math.hypot(before?.standardError ?? 0, after?.standardError ?? 0);
    return {
      name,
      before,
      after,
      standardErrors: Number.isFinite(ratio) ? round(ratio, { digits: 2 }) : undefined,
    };
  });
}

/** One side of a move, in a word or a number. */
export function shown(entry: Entry | undefined): string {
  return entry === undefined ? "absent" : entry.figure ? "drawn" : `${entry.value}`;
}
