import { hash } from "node:crypto";
import { inBookOrder } from "../folder/stored_results.ts";
import type {
  Block,
  ClaimBlock,
  FigureBlock,
  ProseBlock,
  Result,
  TableBlock,
} from "../result/result.ts";
import { round } from "../result/round.ts";

/** One number, word or figure of a result. */
export interface Entry {
  /** An answer is a headline value or a claim's theory. A `row` only marks that something is there. */
  readonly kind: "setting" | "verdict" | "answer" | "number" | "row" | "figure";
  readonly value: number | string;
  readonly standardError?: number | null;
  readonly figure?: FigureBlock;
  /** What it holds, which is compared only if the other report has this entry too. */
  readonly inside?: (other: Entry) => Named[];
  readonly table?: Pick<TableBlock, "rows" | "standardErrors">;
}

/** One entry that differs. It is absent on a side that does not have it. */
export interface Change {
  /** The id of its spec. */
  readonly spec: string;
  readonly name: string;
  readonly kind: Entry["kind"];
  readonly before?: Entry;
  readonly after?: Entry;
  /** The move over its standard error, were the two runs independent. */
  readonly standardErrors?: number;
}

type Named = [name: string, entry: Entry];

const MOST_LABEL_COLUMNS = 3;

/** All that differs, in the book's order. Cases and rows are matched by their labels. */
export function compareReports(before: readonly Result[], after: readonly Result[]): Change[] {
  const ids = [...new Set([...before, ...after].map(({ id }) => id))].sort(inBookOrder);
  return ids.flatMap((spec) => {
    const [first, second] = [before, after].map((results) =>
      results.filter(({ id }) => id === spec).map((result): Named => [
        "the spec",
        { kind: "verdict", value: "present", inside: () => entriesOf(result) },
      ])
    );
    return compare(first, second).map((change) => ({ spec, ...change }));
  });
}

function compare(firsts: Named[], seconds: Named[]): Omit<Change, "spec">[] {
  const first = byName(firsts), second = byName(seconds);
  return [...new Set([...first.keys(), ...second.keys()])].flatMap((name) => {
    const before = first.get(name), after = second.get(name);
    const inner = before?.inside && after?.inside
      ? compare(before.inside(after), after.inside(before))
      : [];
    if (before?.value === after?.value) return inner;
    const ratio = (Number(after?.value) - Number(before?.value)) /
      Math.hypot(before?.standardError ?? 0, after?.standardError ?? 0);
    const standardErrors = Number.isFinite(ratio) ? round(ratio, { digits: 2 }) : undefined;
    const { kind, value } = (after ?? before)!;
    // A claim whose title holds a parameter comes and goes, and that is no change of verdict.
    const isRenamed = !(before && after) && value === "confirmed";
    return [{ name, kind: isRenamed ? "row" : kind, before, after, standardErrors }, ...inner];
  });
}

/** Sentences may open alike, so a name that is taken gets a mark. */
function byName(entries: Named[]): Map<string, Entry> {
  const named = new Map<string, Entry>();
  for (let [name, entry] of entries) {
    while (named.has(name)) name += "′";
    named.set(name, entry);
  }
  return named;
}

function entriesOf({ seed, alpha, params, dataFile, error, setting, parts }: Result): Named[] {
  const parameters = Object.entries(params).map(([name, value]) => [`parameter ${name}`, value]);
  const settings = { seed, alpha, "data file": dataFile, ...Object.fromEntries(parameters) };
  return [
    ...words("setting", settings),
    ...words("verdict", { error }),
    ...setting.flatMap((block) => entriesOfProse(block, "")),
    ...parts.flatMap(({ id, blocks, error }) => [
      ...words("verdict", { [`(${id}) error`]: error }),
      ...blocks.flatMap((block) => entriesOfBlock(block, `(${id}) `)),
    ]),
  ];
}

function entriesOfBlock(block: Block, part: string): Named[] {
  switch (block.kind) {
    case "listing":
      return [];
    case "prose":
      return entriesOfProse(block, part);
    case "value":
      return [[part + block.name, { ...block, kind: block.headline ? "answer" : "number" }]];
    case "figure": {
      const value = JSON.stringify(block.chart);
      return [[`${part}figure ${block.name}`, { kind: "figure", value, figure: block }]];
    }
    case "sheetData": {
      const value = `${block.rows.length} rows #${
        hash("sha256", JSON.stringify(block.rows)).slice(0, 8)
      }`;
      return [[`${part}data ${block.name}`, { kind: "number", value }]];
    }
    case "table": {
      const name = `${part}table ${block.name}`;
      const inside = (other: Entry): Named[] => rowsOf(block, name, other.table ?? block);
      return [[name, { kind: "row", value: "present", table: block, inside }]];
    }
    case "claim": {
      const name = part + block.statement;
      return [[name, {
        kind: "verdict",
        value: block.verdict,
        inside: () => casesOf(block, name),
      }]];
    }
  }
}

/** Each value is named by the words that lead up to it. */
function entriesOfProse(block: ProseBlock, part: string): Named[] {
  return block.values.map((value, i) => {
    const lead = block.template.slice(0, i + 1).join("…").replace(/\s+/g, " ").slice(-40);
    const standardError = block.standardErrors?.[i];
    return [`${part}${block.role} "${lead}…"`, { kind: "number", value, standardError }];
  });
}

function casesOf({ checks }: ClaimBlock, claim: string): Named[] {
  return checks.flatMap((check): Named[] => {
    const { label, verdict, theory, estimate, standardError, guarantee, draws = 1 } = check;
    const name = label ? `${claim} (${label})` : claim;
    // Of a list that is compared exactly, one pair is stored, and each run may store another.
    const isOneOfMany = guarantee === "deterministic" && draws > 1;
    const figures: Named[] = theory === undefined || estimate === undefined || isOneOfMany ? [] : [
      [`${name}: theory`, { kind: "answer", value: theory }],
      [`${name}: estimate`, {
        kind: "number",
        value: estimate,
        standardError: Number(standardError) || 0,
      }],
    ];
    return label ? [[name, { kind: "verdict", value: verdict, inside: () => figures }]] : figures;
  });
}

/** A row's label is its fewest first cells that tell the rows apart in both tables, or else its place. */
function rowsOf(
  table: TableBlock,
  name: string,
  other: NonNullable<Entry["table"]>,
): Named[] {
  const { columns, rows, standardErrors } = table;
  const isLabel = (width: number): boolean =>
    [table, other].every(({ rows, standardErrors = [] }) =>
      width < rows[0]?.length &&
      standardErrors.every((row) => row.slice(0, width).every((error) => error === null)) &&
      new Set(rows.map((row) => JSON.stringify(row.slice(0, width)))).size === rows.length
    );
  const widths = Array.from({ length: MOST_LABEL_COLUMNS + 1 }, (_, width) => width);
  const width = widths.find(isLabel);
  return rows.map((row, i) => {
    const label = width === undefined
      ? [`row ${i + 1}`]
      : row.slice(0, width).map((cell, j) => `${columns[j]} = ${cell}`);
    const place = [name, ...label].join(", ");
    const inside = (): Named[] =>
      row.flatMap((value, j): Named[] =>
        value === null ? [] : [[
          `${place}: ${columns[j]}`,
          { kind: "number", value, standardError: standardErrors?.[i][j] },
        ]]
      );
    return [place, { kind: "row", value: "present", inside }];
  });
}

function words(kind: Entry["kind"], fields: Record<string, unknown>): Named[] {
  return Object.entries(fields).flatMap(([name, value]): Named[] =>
    value === undefined ? [] : [[name, { kind, value: `${value}` }]]
  );
}
