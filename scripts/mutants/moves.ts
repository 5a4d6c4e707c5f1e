import type { Block, Result } from "../../verify/result/result.ts";

/** A headline value, a value in a conclusion, or a cell of a table. */
interface Answer {
  readonly value: number | string;
  readonly standardError?: number | null;
}

/** An answer that a mutant changed: a number by a tenth or more, or a word. */
export interface Move {
  readonly name: string;
  readonly before: Answer;
  readonly after: Answer;
  /** Whether only the wording of a conclusion or a table changed. */
  readonly isWording: boolean;
}

const NUMBER = /[-−]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?|-?Infinity/g;
const HEADLINE = "headline";

/** The answers that differ between two runs of a spec. One that is gone has not moved. */
export function movesBetween(original: Result, mutant: Result): Move[] {
  const answers = answersOf(mutant);
  return [...answersOf(original)].flatMap(([name, before]) => {
    const after = answers.get(name);
    if (!after || after.value === before.value) return [];
    if (typeof before.value === "string" || typeof after.value === "string") {
      return { name, before, after, isWording: !name.includes(`) ${HEADLINE} `) };
    }
    const isSmall = Math.abs(after.value - before.value) < Math.abs(before.value) / 10;
    return isSmall ? [] : { name, before, after, isWording: false };
  });
}

/**
 * Whether simulation noise explains a move: it is within three standard errors or, for an answer
 * that has none, within twice the most that `otherSeeds` move it.
 */
export async function isNoise(
  { name, before, after }: Move,
  otherSeeds: () => Promise<readonly Result[]>,
): Promise<boolean> {
  const distance = ({ value }: Answer = before): number =>
    value === before.value ? 0 : Math.abs(Number(value) - Number(before.value));
  if (before.standardError) return distance(after) <= 3 * Math.SQRT2 * before.standardError;
  const others = (await otherSeeds()).map((result) => answersOf(result).get(name));
  return others.some((other) =>
    other?.value === after.value || distance(after) <= 2 * distance(other)
  );
}

function answersOf({ parts }: Result): Map<string, Answer> {
  return new Map(
    parts.flatMap(({ id, blocks }) =>
      blocks.flatMap(answersIn).flatMap(([name, answer]) => split(`(${id}) ${name}`, answer))
    ),
  );
}

function answersIn(block: Block): [string, Answer][] {
  if (block.kind === "value" && block.headline) return [[`${HEADLINE} "${block.name}"`, block]];
  if (block.kind === "prose" && block.role === "conclusion") {
    const opening = block.template.join("…").replace(/\s+/g, " ").slice(0, 30);
    return block.values.map((value, i) => [
      `conclusion "${opening}…", value ${i + 1}`,
      { value, standardError: block.standardErrors?.[i] },
    ]);
  }
  if (block.kind !== "table") return [];
  return block.rows.flatMap((row, i) =>
    row.map((value, j): [string, Answer] => [
      `table ${block.name}, row ${i + 1}, ${block.columns[j]}`,
      { value: value ?? "", standardError: block.standardErrors?.[i][j] },
    ])
  );
}

/** A text, such as "12% of 40", is its words and each of its numbers. */
function split(name: string, answer: Answer): [string, Answer][] {
  if (typeof answer.value === "number") return [[name, answer]];
  const words = answer.value.replace(NUMBER, "#");
  const numbers = (answer.value.match(NUMBER) ?? []).map((digits) => ({
    value: Number(digits.replace("−", "-").replaceAll(",", "")),
  }));
  if (words === "#") return [[name, numbers[0]]];
  return [
    [name, { value: words }],
    ...numbers.map((
      number,
      i,
    ): [string, Answer] => [`${name}, number ${i + 1} in "${words}"`, number]),
  ];
}
