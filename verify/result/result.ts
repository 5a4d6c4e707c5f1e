// What running a spec yields: plain JSON, already rounded. Everything downstream reads only this.
// Every string is plain text, except the `template` of a prose block.
import type { Chart } from "./chart.ts";

/** A number as JSON can hold it. */
export type StoredNumber = number | "Infinity" | "-Infinity" | "NaN";

/** The value of a spec's parameter. */
export type ParameterValue = number | readonly number[];

/** What a parameter means, and the values that it may take. */
export interface ParameterOptions {
  /** A few words for `assay list`. */
  readonly about?: string;
  /** An exclusive lower limit. */
  readonly above?: number;
  /** An inclusive lower limit. */
  readonly atLeast?: number;
  /** An exclusive upper limit. */
  readonly below?: number;
  /** An inclusive upper limit. */
  readonly atMost?: number;
}

/** A number that a variant of the spec may change. */
export interface Parameter<Value extends ParameterValue = ParameterValue> extends ParameterOptions {
  /** What sort of value it takes. */
  readonly type: "number" | "integer" | "list";
  /** The value in the book. */
  readonly default: Value;
}

/** The assignment that a spec answers. */
export interface Source {
  /** The course, year and sheet. */
  readonly course: string;
  /** The question's number on the sheet. */
  readonly question: string;
}

/** One run of one spec: the contents of results.json. */
export interface Result {
  /** The version of this format. */
  readonly format: 1;
  /** The spec's path below specs/, without `.test.ts`. */
  readonly id: string;
  /** The page's heading. */
  readonly title: string;
  /** The heading of the chapter that the spec's folder stands for. */
  readonly chapter: string;
  /** The assignment, if the spec answers one. */
  readonly source?: Source;
  /** The seed that every stream derives from. */
  readonly seed: number;
  /** Each claim's chance of a false alarm, and of a miss. */
  readonly alpha: number;
  /** The value of each parameter in this run. */
  readonly params: Readonly<Record<string, ParameterValue>>;
  /** What a variant may change, for the page's controls. Version 0.1.0 did not record it. */
  readonly declared?: {
    readonly params: Readonly<Record<string, Parameter>>;
    readonly takesData: boolean;
  };
  /** The name of the user's data file, if the run had one. */
  readonly dataFile?: string;
  /** What the reader of that file decided for the user, in plain sentences. */
  readonly dataNotes?: readonly string[];
  /** The command that repeats this run. */
  readonly replay: string;
  /** The text of the spec's file, which the command line adds. */
  readonly code?: string;
  /** The set-up that all parts share. */
  readonly setting: readonly ProseBlock[];
  /** What was thrown outside any part. */
  readonly error?: string;
  /** The parts of the question, in order. */
  readonly parts: readonly PartResult[];
}

/** One part of a question. */
export interface PartResult {
  /** The handout's label, such as "b.ii". */
  readonly id: string;
  /** The part's heading. */
  readonly title: string;
  /** What the part emitted, in order. */
  readonly blocks: readonly Block[];
  /** What the part threw, which fails it. */
  readonly error?: string;
}

/** One thing that a part shows. */
export type Block =
  | ProseBlock
  | ValueBlock
  | ClaimBlock
  | TableBlock
  | FigureBlock
  | ListingBlock
  | SheetDataBlock;

/** What a passage does on the page. */
export type ProseRole = "setting" | "question" | "derivation" | "conclusion" | "erratum";

/** A passage of Markdown with `$maths$`. */
export interface ProseBlock {
  /** Marks the block's type. */
  readonly kind: "prose";
  /** What the passage does. */
  readonly role: ProseRole;
  /** The author's dedented text, cut at each interpolation: one piece more than `values`. */
  readonly template: readonly string[];
  /** The interpolated numbers and plain text. */
  readonly values: readonly (number | string)[];
  /** The standard error of each Monte Carlo value, laid out like `values`. */
  readonly standardErrors?: readonly (number | null)[];
}

/** A named number or word that the run produced. */
export interface ValueBlock {
  /** Marks the block's type. */
  readonly kind: "value";
  /** What the value is. */
  readonly name: string;
  /** The value. An infinity is stored as text. */
  readonly value: number | string;
  /** Its standard error, if it is a Monte Carlo figure. */
  readonly standardError?: number;
  /** Whether it belongs in the answer key. */
  readonly headline?: boolean;
}

/** A table, also written as `<name>.csv`. */
export interface TableBlock {
  /** Marks the block's type. */
  readonly kind: "table";
  /** A file name without its extension, unique within the spec. */
  readonly name: string;
  /** What the table shows. */
  readonly caption: string;
  /** The column headings. */
  readonly columns: readonly string[];
  /** The cells, row by row. An empty cell is null. */
  readonly rows: readonly (readonly (number | string | null)[])[];
  /** The standard error of each Monte Carlo cell, laid out like `rows`. */
  readonly standardErrors?: readonly (readonly (number | null)[])[];
}

/** Data that a student needs for the question: written as `<name>.csv`, linked and not printed. */
export interface SheetDataBlock extends Omit<TableBlock, "kind"> {
  /** Marks the block's type. */
  readonly kind: "sheetData";
}

/** Functions to show as they stand in the result's `code`. */
export interface ListingBlock {
  /** Marks the block's type. */
  readonly kind: "listing";
  /** The names that they are declared with. */
  readonly functions: readonly string[];
  /** What the code does. */
  readonly caption: string;
}

/** A chart, also written as `<name>.svg`. */
export interface FigureBlock {
  /** Marks the block's type. */
  readonly kind: "figure";
  /** A file name without its extension, unique within the spec. */
  readonly name: string;
  /** What the figure shows. */
  readonly caption: string;
  /** A description for readers who cannot see it. */
  readonly alt: string;
  /** Whether it stands for its chapter on the front page. */
  readonly key?: boolean;
  /** The axes and the rounded data. */
  readonly chart: Chart;
}

/** How a claim ended. Refuted and inconclusive fail the test. */
export type Verdict = "confirmed" | "refuted" | "inconclusive" | "skipped";

/** What a verdict rests on. */
export type Guarantee = "finite-sample" | "asymptotic" | "deterministic" | "search";

/** A statement and its evidence. */
export interface ClaimBlock {
  /** Marks the block's type. */
  readonly kind: "claim";
  /** What is claimed. Unique within the spec. */
  readonly statement: string;
  /** The verdict on the whole claim. */
  readonly verdict: Verdict;
  /** The chance of a false alarm, shared by all checks. It is 0 when nothing is left to chance. */
  readonly alpha: number;
  /** Marks an erratum: its checks are the printed version, then the corrected one. */
  readonly erratum?: boolean;
  /** Why the claim was skipped. */
  readonly reason?: string;
  /** One check, or one for each point of a grid, or the two halves of an erratum. */
  readonly checks: readonly Check<StoredNumber>[];
}

/** One comparison of evidence with theory. A search has no figures beyond `draws`. */
export interface Check<Figure = number> {
  /** The grid point, such as "n = 10", or "as printed" and "corrected". */
  readonly label?: string;
  /** How this comparison ended. */
  readonly verdict: Verdict;
  /** What the verdict rests on. Absent when skipped. */
  readonly guarantee?: Guarantee;
  /** What was measured: "mean", "variance", "largest gap between distribution functions", … */
  readonly quantity?: string;
  /** What was measured, in the author's words. */
  readonly measures?: string;
  /** How the measured quantity should stand to `theory`. */
  readonly relation?: "equals" | "at most" | "at least";
  /** The predicted value, or the bound. */
  readonly theory?: Figure;
  /** What a claim with a margin proves the mean to be clear of. `theory` is a margin beyond it. */
  readonly bound?: Figure;
  /** The measured or computed value. */
  readonly estimate?: Figure;
  /** The standard error of `estimate`. */
  readonly standardError?: Figure;
  /** The confidence limits that the verdict was read from. */
  readonly interval?: readonly [Figure, Figure];
  /** The least discrepancy, beyond the tolerance, that is sure to be noticed. */
  readonly resolution?: Figure;
  /** The discrepancy that still counts as true. */
  readonly tolerance?: Figure;
  /** Wrong answers that the resolution rules out, by name. */
  readonly rivals?: Readonly<Record<string, Figure>>;
  /** How many draws, cases or numbers were looked at. */
  readonly draws?: number;
  /** Why it failed or was skipped. */
  readonly reason?: string;
  /** Sentences that qualify the verdict: a rival that was dropped, or what it may have missed. */
  readonly notes?: readonly string[];
}
