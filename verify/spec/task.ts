import { type Definition, locate } from "./definition.ts";
import type { Page } from "./page.ts";
import type {
  Answers,
  ArgumentType,
  CheckOptions,
  CompareOptions,
  Connection,
  Flaw,
  Formula,
  Input,
  Submission,
} from "./submission.ts";

/** What a task asks for. The starter files are made from it. */
export interface TaskHeader<Shape extends keyof Answers = keyof Answers> {
  /** The name of the function that a submission defines. */
  readonly name: string;
  /** The page's heading, in plain text. */
  readonly title: string;
  /** What the function must do, in plain text. */
  readonly about: string;
  /** Its arguments in order, each with its type and its meaning. */
  readonly arguments: Readonly<Record<string, readonly [ArgumentType, string]>>;
  /** The shape of what it returns, and the meaning. */
  readonly returns: readonly [Shape, string];
  /** The page that teaches it: a web address, or the id of a spec in the book. */
  readonly lesson?: string;
}

/** What a task's file exports. */
export interface Task extends TaskHeader {
  /** The spec that judges one submission. `link` leads to the lesson. */
  specFor(connection: Connection, link?: string): Definition;
}

/** A submission threw, exited, hung or returned the wrong shape. The message follows its call. */
export class Misbehaviour extends Error {}

/** The name of the value that holds the known mistake, if one fits. */
export const MISTAKE = "The mistake that fits";

const PRECISION = 1e-4;
const LONGEST_SHOWN = 400;

/**
 * Defines a task for `assay check`: a spec whose body is handed a submission. Export it as the
 * default of a file.
 */
export function task<Shape extends keyof Answers>(
  meta: { readonly url: string },
  header: TaskHeader<Shape>,
  body: (page: Page, submission: Submission<Answers[Shape]>) => void,
): Task {
  const { name, title, about, returns } = header;
  if (!/^[A-Za-z]\w*$/.test(name)) {
    throw new TypeError(`Cannot define a task: "${name}" is no name for a function`);
  }
  const signature = `${name}(${Object.keys(header.arguments).join(", ")})`;
  const specFor: Task["specFor"] = (connection, link) => ({
    ...locate(meta.url),
    id: name,
    title,
    chapter: title,
    params: {},
    takesData: false,
    write(page): void {
      page.setting`${about} The function ${signature} returns ${returns[1]}.`;
      if (link) page.setting`[The page that teaches it](${link}) derives the answer.`;
      body(page, submissionOf(header, connection, page));
    },
  });
  return { ...header, specFor };
}

function submissionOf<Shape extends keyof Answers>(
  header: TaskHeader<Shape>,
  { firstRow, send }: Connection,
  page: Page,
): Submission<Answers[Shape]> {
  const [shape, meaning] = header.returns, names = Object.keys(header.arguments);
  let isNamed = false;

  function repeat(times: number, input: Input): Answers[Shape][] {
    const given = names.map((name) => [header.arguments[name][0], input[name]] as const);
    return send(times, given).map((returned) => {
      const answer = SHAPES[shape](returned);
      if (answer !== undefined) return answer as Answers[Shape];
      const found = returned === null ? "nothing" : show(returned);
      const fault = /NaN|Infinity/.test(found) ? "is not finite" : "has the wrong shape";
      throw new Misbehaviour(`gave ${found}, which ${fault}`);
    });
  }
  const call = (input: Input): Answers[Shape] => repeat(1, input)[0];

  function check<Given extends Input>(
    statement: string,
    { inputs, examine, smaller = [] }: CheckOptions<Given>,
  ): boolean {
    function flawAt(input: Given): Flaw | undefined {
      const flaw = attempt(() => examine(input));
      return flaw instanceof Misbehaviour ? { found: flaw.message, expected: meaning } : flaw;
    }
    const flaws = new Map(inputs.map((input) => [input, flawAt(input)]));
    // At one small input a mistake may fit by chance, so the one that fits most often is named.
    const names = [...flaws.values()].flatMap((flaw) => flaw?.mistake ?? []);
    const timesOf = (name: string): number => names.filter((other) => other === name).length;
    const [mistake] = names.toSorted((a, b) => timesOf(b) - timesOf(a));
    function explain(): string {
      for (const input of [...mistake ? smaller : [], ...inputs]) {
        const flaw = flaws.has(input) ? flaws.get(input) : flawAt(input);
        if (flaw && flaw.mistake === mistake) return describe(input, flaw);
      }
      return "";
    }
    page.claim.forAll(statement, { given: inputs, holds: (input) => !flaws.get(input), explain });
    if (mistake && !isNamed) isNamed = !!page.value(MISTAKE, mistake);
    return ![...flaws.values()].some(Boolean);
  }

  function describe(input: Input, { found, expected, mistake }: Flaw): string {
    const shown = names.map((name) =>
      typeof input[name] === "function" ? name : `${name} = ${show(input[name])}`
    );
    return `${header.name}(${shown.join(", ")})\n${found}.\nExpected ${expected}.` +
      (mistake ? `\nThis fits a known mistake: ${mistake}.` : "");
  }

  function compare<Given extends Input>(
    statement: string,
    { inputs, right, mistakes }: CompareOptions<Given>,
  ): boolean {
    const answers = new Map(inputs.map((input) => [input, attempt(() => numbersOf(call(input)))]));
    const candidates = (
      formulas: Formula<Given> | readonly Formula<Given>[],
      input: Given,
      answer: number[],
    ): number[][] =>
      [formulas].flat().map((formula) => numbersOf(formula(input, answer)))
        .filter((numbers) => numbers.every(Number.isFinite));

    function examine(input: Given): Flaw | undefined {
      const answer = answers.get(input)!;
      if (answer instanceof Misbehaviour) throw answer;
      const expected = candidates(right, input, answer);
      if (expected.some((each) => agree(answer, each))) return;
      // Elsewhere a mistake may have no answer, or make the submission throw.
      const mistake = Object.keys(mistakes).find((name) =>
        [...answers].every(([other, answer]) => {
          if (answer instanceof Misbehaviour) return true;
          const forms = candidates(mistakes[name], other, answer);
          return forms.some((form) => agree(answer, form)) ||
            other !== input && forms.length < [mistakes[name]].flat().length;
        })
      );
      const brief = (numbers: number[]): string => show(shape === "number" ? numbers[0] : numbers);
      const readings = [...new Set(expected.map(brief))].join(" or ");
      return { found: `gave ${brief(answer)}`, expected: readings, mistake };
    }
    return check(statement, { inputs, examine });
  }

  return { firstRow, call, repeat, check, compare };
}

function attempt<Value>(work: () => Value): Value | Misbehaviour {
  try {
    return work();
  } catch (error) {
    if (error instanceof Misbehaviour) return error;
    throw error;
  }
}

/** R has no lone numbers, so a list of one is as good as a number. */
const SHAPES: { [Shape in keyof Answers]: (value: unknown) => Answers[Shape] | undefined } = {
  number(value) {
    const list = asVector(value);
    return list?.length === 1 ? list[0] : undefined;
  },
  vector: asVector,
  lists(value) {
    const lists = Array.isArray(value) ? value.map(asVector) : [undefined];
    return lists.every((list) => list !== undefined) ? lists : undefined;
  },
};

/** The finite numbers of a list, however they are nested: a column, or (intercept, slopes). */
export function asVector(value: unknown): number[] | undefined {
  const entries = [value].flat(4);
  return entries.every(Number.isFinite) ? entries as number[] : undefined;
}

function numbersOf(value: unknown): number[] {
  return [value].flat(2) as number[];
}

/** Whether two answers are the same, but for what an optimiser or rounding may leave. */
export function agree(answer: readonly number[], other: readonly number[]): boolean {
  return answer.length === other.length &&
    answer.every((value, i) => Math.abs(value - other[i]) <= PRECISION * (1 + Math.abs(other[i])));
}

/** A value for a message, to six digits and of bounded length. */
export function show(value: unknown): string {
  const rounded = (_: string, entry: unknown): unknown =>
    typeof entry === "number" && !Number.isInteger(entry) ? Number(entry.toPrecision(6)) : entry;
  const text = JSON.stringify(value, rounded).replace(/,(?! )/g, ", ")
    .replace(/"(NaN|-?Infinity)"/g, "$1");
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}
