import { parse } from "@babel/parser";

/** One small fault: the text from `start` to `end` gives way to `replacement`. */
export interface Mutation {
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly replacement: string;
  /** The change in a few characters, such as "+ to -". */
  readonly change: string;
  /** Whether it is in the arguments of a claim, and so more likely to break the test than an answer. */
  readonly isInClaim: boolean;
}

/** As much of a syntax tree's node as is read here. */
interface Node {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly loc: { readonly start: { readonly line: number } };
  readonly operator?: string;
  readonly left?: Node;
  readonly right?: Node;
  readonly argument?: Node;
  readonly callee?: Node;
  readonly key?: Node;
}

const SWAPS = new Map([
  ...[
    ["+", "-"],
    ["*", "/"],
    ["+=", "-="],
    ["*=", "/="],
    ["<", ">"],
    ["<=", ">="],
    ["===", "!=="],
    ["&&", "||"],
    ["Math.min", "Math.max"],
    ["Math.floor", "Math.ceil"],
  ].flatMap(([a, b]): [string, string][] => [[a, b], [b, a]]),
  ["**", "*"],
  ["%", "*"],
  ["Math.sqrt", "Number"],
  ["Math.abs", "Number"],
]);

// These draw, refuse bad input or tune a claim. No answer depends on them, so a run would be wasted.
const IDLE_CALL = /^((page\.)?figure|plot\.\w+|refuse|require[A-Z]\w*|parameter\.\w+)$/;
const IDLE_OPTION = /^(resolution|tolerance|margin|rivals|firstLook|maxDraws|skip|caption|alt)$/;

/** Every swap of an operator that could change what a TypeScript module computes. */
export function mutationsOf(source: string): Mutation[] {
  const text = (node?: Node): string => node ? source.slice(node.start, node.end) : "";
  const mutations: Mutation[] = [];

  function swap(node: Node): Pick<Mutation, "replacement" | "change"> | undefined {
    const { type, left, right, argument, callee, operator = text(callee) } = node;
    if (type === "UnaryExpression" && (operator === "-" || operator === "!")) {
      return { replacement: `(${text(argument)})`, change: `${operator} dropped` };
    }
    const other = SWAPS.get(operator), change = `${operator} to ${other}`;
    if (!other || type === "UnaryExpression") return undefined;
    if (callee) return { replacement: other + source.slice(callee.end, node.end), change };
    const joinsText = operator[0] === "+" &&
      [left, right].some((side) => /^(String|Template)Literal$/.test(side!.type));
    if (joinsText) return undefined;
    const first = type === "AssignmentExpression" ? text(left) : `(${text(left)})`;
    return { replacement: `(${first} ${other} (${text(right)}))`, change };
  }

  function visit(node: Node, isInClaim: boolean): void {
    const { type, start, end, loc, callee, key } = node;
    const isIdle = type === "ThrowStatement" || type === "TSLiteralType" ||
      IDLE_CALL.test(text(callee)) || isInClaim && IDLE_OPTION.test(text(key));
    if (isIdle) return;
    const swapped = swap(node);
    if (swapped) mutations.push({ start, end, line: loc.start.line, isInClaim, ...swapped });
    for (const child of Object.values(node).flat()) {
      if (child?.type) visit(child, isInClaim || /^(page\.)?claim\b/.test(text(callee)));
    }
  }

  const { program } = parse(source, { sourceType: "module", plugins: ["typescript"] });
  visit(program as unknown as Node, false);
  return mutations;
}

export function mutate(source: string, { start, end, replacement }: Mutation): string {
  return source.slice(0, start) + replacement + source.slice(end);
}

/** The same program, which also sets the global `reached[id]` when it comes to a mutation's place. */
export function withProbes(source: string, probes: readonly (Mutation & { id: number })[]): string {
  const insertions = probes.flatMap(({ id, start, end }) => [
    { at: start, span: end - start, text: `(reached[${id}] = 1, ` },
    { at: end, span: Infinity, text: ")" },
  ]);
  // From the back, so that the places stay valid. At one place, the outer probe ends up first.
  return insertions.sort((a, b) => b.at - a.at || a.span - b.span || 0)
    .reduce((code, { at, text }) => code.slice(0, at) + text + code.slice(at), source);
}
