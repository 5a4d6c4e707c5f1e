/** What an argument is. A matrix is a list of rows, and an array or a matrix in Python and R. */
export type ArgumentType = "number" | "integer" | "vector" | "matrix" | "function";

/** The value of an argument. A function gets what the submission passes, and gives numbers. */
export type Argument =
  | number
  | readonly number[]
  | readonly (readonly number[])[]
  | ((...passed: unknown[]) => readonly number[]);

/** The arguments of one call, by name. */
export type Input = Readonly<Record<string, Argument>>;

/** What a submission's function may return, in the form in which a task sees it. */
export interface Answers {
  /** One number. */
  number: number;
  /** A list of numbers. */
  vector: number[];
  /** A list of such lists. */
  lists: number[][];
}

/** What is wrong with a submission at one input. */
export interface Flaw {
  /** What it did, to follow the call in a sentence: "gave 3". */
  readonly found: string;
  /** What it should have done, to follow "Expected": "2". */
  readonly expected: string;
  /** The known mistake that fits. */
  readonly mistake?: string;
}

/** One way to answer, right or wrong. It is also shown what the submission answered. */
export type Formula<Given> = (input: Given, answer: number[]) => number | readonly number[];

/** A claim that a submission has no flaw at any input. */
export interface CheckOptions<Given> {
  /** The inputs, from the smallest up. The first that shows the mistake is the one reported. */
  readonly inputs: readonly Given[];
  /** Calls the submission, and says what is wrong, if anything is. */
  readonly examine: (input: Given) => Flaw | undefined;
  /** Inputs too small to judge by, of which one is shown if it brings out the same mistake. */
  readonly smaller?: readonly Given[];
}

/** A claim that a submission computes what a formula does, to four digits. */
export interface CompareOptions<Given> {
  /** The inputs, from the smallest up. */
  readonly inputs: readonly Given[];
  /** The right answer, or each of several readings. */
  readonly right: Formula<Given> | readonly Formula<Given>[];
  /** Known mistakes by name, each in one form or several. One that fits every input is named. */
  readonly mistakes: Readonly<Record<string, Formula<Given> | readonly Formula<Given>[]>>;
}

/** Somebody's function, in any language. A call that throws, exits or hangs throws here. */
export interface Submission<Answer> {
  /** The number of the first row in its language: 1 in R, else 0. */
  readonly firstRow: number;
  /** Calls it once. */
  call(input: Input): Answer;
  /** Calls it many times, which is quicker than one call at a time. */
  repeat(times: number, input: Input): Answer[];
  /** Makes a claim about its behaviour. True if the claim holds. */
  check<Given extends Input>(statement: string, options: CheckOptions<Given>): boolean;
  /** Makes a claim about its answers. True if the claim holds. */
  compare<Given extends Input>(statement: string, options: CompareOptions<Given>): boolean;
}

/** The way to a running submission, which a host provides. */
export interface Connection {
  /** The number of the first row in its language. */
  readonly firstRow: number;
  /** Calls it `times` times, and gives what it returned, as JSON would hold it. */
  send(times: number, given: readonly (readonly [ArgumentType, Argument])[]): unknown[];
}
