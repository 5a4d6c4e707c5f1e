import type { Block, FigureBlock, Result } from "../result/result.ts";

/** One number, word or figure of a result, as a diff sees it. */
export interface Entry {
  readonly value: number | string;
  readonly standardError?: number;
  readonly figure?: FigureBlock;
}

type Named = [name: string, entry: Entry];

/** Everything in a result that can move, by a name that is the same in another run. */
export function entriesOf(
  { seed, alpha, params, dataFile, error, parts }: Result,
): Map<string, Entry> {
  const settings = words({ seed, alpha, "data file": dataFile, error });
  const parameters = Object.entries(params).map((
    [name, value],
  ): Named => [`parameter ${name}`, { value: `${value}` }]);
  const contents = parts.flatMap(({ id, blocks, error }) =>
    [...words({ error }), ...blocks.flatMap(entriesOfBlock)].map((
      [name, entry],
    ): Named => [`(${id}) ${name}`, entry])
  );
  return new Map([...settings, ...parameters, ...contents]);
}

function entriesOfBlock(block: Block): Named[] {
  switch (block.kind) {
    case "prose":
    case "listing":
      return [];
    case "value":
      return [[block.name, { value: block.value, standardError: block.standardError }]];
    case "figure":
      return [[`figure ${block.name}`, { value: JSON.stringify(block.chart), figure: block }]];
    case "sheetData":
    case "table":
      return block.rows.flatMap((row, i) =>
        row.flatMap((value, j): Named[] =>
          value === null ? [] : [[`table ${block.name}, row ${i + 1}, ${block.columns[j]}`, {
            value,
            standardError: block.standardErrors?.[i][j] ?? undefined,
          }]]
        )
      );
    case "claim":
      return [
        [`${block.statement}: verdict`, { value: block.verdict }],
        ...block.checks.flatMap(({ label, theory, estimate, standardError }): Named[] => {
          if (theory === undefined || estimate === undefined) return [];
          const name = label ? `${block.statement} (${label})` : block.statement;
          return [[`${name}: theory`, { value: theory }], [`${name}: estimate`, {
            value: estimate,
            standardError: Number(standardError) || undefined,
          }]];
        }),
      ];
  }
}

function words(fields: Record<string, number | string | undefined>): Named[] {
  return Object.entries(fields).flatMap(([name, value]): Named[] =>
    value === undefined ? [] : [[name, { value: `${value}` }]]
  );
}
