import type { Random } from "../../lib/random/random.ts";
import type { Estimate } from "../../lib/statistics/summaries.ts";
import type { Claims } from "../claims/claims.ts";
import type { Chart } from "../result/chart.ts";
import type { Precision } from "../result/round.ts";
import type { Experiment } from "./experiment.ts";

/** A tag for Markdown with `$maths$`. What it interpolates is set as a number or as plain text. */
export type ProseTag = (
  template: TemplateStringsArray,
  ...values: (number | string | Estimate)[]
) => void;

/** How a value is pinned and shown. */
export interface ValueOptions extends Precision {
  /** Puts the value in the answer key. */
  readonly headline?: boolean;
}

/** One entry of a table. Null leaves it empty. */
export type Cell = number | string | Estimate | null;

/** The contents of a table. */
export interface TableOptions extends Precision {
  /** What the table shows, in plain text. */
  readonly caption: string;
  /** One object a row, keyed by the column headings. */
  readonly rows: readonly Readonly<Record<string, Cell>>[];
  /** Another precision for some columns, by heading. */
  readonly columns?: Readonly<Record<string, Precision>>;
}

/** The contents of a figure. */
export interface FigureOptions extends Chart<number | Estimate> {
  /** What the figure shows, in plain text. */
  readonly caption: string;
  /** A description for readers who cannot see it. */
  readonly alt: string;
  /** Makes it stand for its chapter on the front page. */
  readonly key?: boolean;
}

/** Sources of randomness, each keyed by the seed, the spec and its own name. */
export interface Streams {
  /** A stream for a table or a figure. */
  random(name: string): Random;
  /** Costly draws that several claims, tables and figures share. */
  experiment<Outcome>(name: string, draw: (rng: Random) => Outcome): Experiment<Outcome>;
}

/** What writes into the part that is running. Blocks appear in the order of the calls. */
export interface PartTools {
  /** Restates the question. The question sheet shows it, so it must not give the answer away. */
  readonly question: ProseTag;
  /** A passage of the derivation or the discussion. */
  readonly prose: ProseTag;
  /** The answer, in a sentence or two. */
  readonly conclusion: ProseTag;
  /** What the handout gets wrong. It also goes on the page of errata. */
  readonly erratum: ProseTag;
  /** Makes claims. A part needs at least one. */
  readonly claim: Claims;
  /** Shows and pins a result of this run, and returns it unrounded. */
  value<Value extends number | string | Estimate>(
    name: string,
    value: Value,
    options?: ValueOptions,
  ): Value;
  /** Shows and pins a table, also written as `<name>.csv`. */
  table(name: string, options: TableOptions): void;
  /** Shows and pins a chart, also written as `<name>.svg`. */
  figure(name: string, options: FigureOptions): void;
  /** Shows the source of functions that the spec's own file declares: `listing({ fit }, …)`. */
  listing(
    functions: Readonly<Record<string, (...args: never[]) => unknown>>,
    options: { readonly caption: string },
  ): void;
  /** Pins data that a student needs for the question. The page and the sheet link `<name>.csv`. */
  sheetData(name: string, options: TableOptions): void;
}

/** What a spec writes with. Its members need no `this`, so they can be destructured. */
export interface Page extends PartTools, Streams {
  /** The set-up that all parts share. The question sheet shows it. */
  readonly setting: ProseTag;
  /** Adds a part. The parts run in order once the body has returned, and fail independently. */
  part(id: string, title: string, body: () => void): void;
}
