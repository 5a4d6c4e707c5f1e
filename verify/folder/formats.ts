// What a stored file must hold to be read. Fields that a later release adds are let through.
import * as v from "valibot";
import { InputError } from "../../lib/input_error.ts";

const text = v.string(), number = v.number(), maybeText = v.optional(text);
const count = v.pipe(number, v.safeInteger(), v.minValue(0));
const positiveCount = v.pipe(count, v.minValue(1));
const rate = (most = 1): v.GenericSchema<number> => v.pipe(number, v.minValue(0), v.maxValue(most));
const cell = v.union([number, text]);
const figure = v.union([number, v.picklist(["Infinity", "-Infinity", "NaN"])]);
const verdict = v.picklist(["confirmed", "refuted", "inconclusive", "skipped"]);
const params = v.record(text, v.union([number, v.array(number)]));

const prose = v.looseObject({
  kind: v.literal("prose"),
  role: v.picklist(["setting", "question", "derivation", "conclusion", "erratum"]),
  template: v.array(text),
  values: v.array(cell),
  standardErrors: v.optional(v.array(v.nullable(number))),
});
const axis = v.looseObject({ label: text }), coordinates = v.array(v.nullable(number));
const check = v.looseObject({
  label: maybeText,
  verdict,
  theory: v.optional(figure),
  bound: v.optional(figure),
  estimate: v.optional(figure),
  standardError: v.optional(figure),
  interval: v.optional(v.tuple([figure, figure])),
  rivals: v.optional(v.record(text, figure)),
  notes: v.optional(v.array(text)),
});
const block = v.variant("kind", [
  prose,
  v.looseObject({ kind: v.literal("value"), name: text, value: cell }),
  v.pipe(
    v.looseObject({
      kind: v.picklist(["table", "sheetData"]),
      name: text,
      caption: text,
      columns: v.array(text),
      rows: v.array(v.array(v.nullable(cell))),
      standardErrors: v.optional(v.array(v.array(v.nullable(number)))),
    }),
    v.check(
      ({ columns, rows, standardErrors = rows }) =>
        standardErrors.length === rows.length &&
        rows.every(({ length }) => length === columns.length),
      "its rows do not match its columns",
    ),
  ),
  v.looseObject({
    kind: v.literal("figure"),
    name: text,
    caption: text,
    alt: text,
    chart: v.looseObject({
      x: axis,
      y: axis,
      layers: v.array(v.looseObject({ mark: text, x: coordinates, y: coordinates })),
    }),
  }),
  v.looseObject({
    kind: v.literal("claim"),
    statement: text,
    verdict,
    alpha: rate(),
    checks: v.array(check),
  }),
  v.looseObject({ kind: v.literal("listing"), functions: v.array(text) }),
]);

/** A results.json. */
export const RESULT = v.looseObject({
  format: v.literal(1),
  id: text,
  title: text,
  chapter: text,
  source: v.optional(v.looseObject({ course: text, question: text })),
  seed: count,
  alpha: rate(),
  params,
  declared: v.optional(v.looseObject({
    params: v.record(text, v.looseObject({ type: v.picklist(["number", "integer", "list"]) })),
    takesData: v.boolean(),
  })),
  dataNotes: v.optional(v.array(text)),
  replay: text,
  code: maybeText,
  setting: v.array(prose),
  error: maybeText,
  parts: v.array(
    v.looseObject({ id: text, title: text, blocks: v.array(block), error: maybeText }),
  ),
});

/** The first line of an audit file. */
export const AUDIT_HEADING = v.looseObject({
  format: v.literal(1),
  plan: v.looseObject({
    specs: v.pipe(v.array(text), v.nonEmpty()),
    firstSeed: count,
    seeds: v.pipe(positiveCount, v.maxValue(100_000)),
    alpha: rate(0.5),
    power: v.boolean(),
    code: text,
    settings: v.optional(v.record(text, v.pipe(v.array(params), v.nonEmpty()))),
  }),
  shard: v.pipe(
    v.tuple([positiveCount, v.pipe(count, v.maxValue(10_000))]),
    v.check(([index, shards]) => index <= shards, "it is past the last one"),
  ),
});

/** Each further line. A claim's error rate cannot pass the audit's, or it would excuse failures. */
export function auditRun(alpha: number) {
  return v.looseObject({
    path: text,
    seed: count,
    shift: v.picklist([-1, 0, 1]),
    params: v.optional(params),
    replay: text,
    errors: v.array(text),
    claims: v.array(v.looseObject({
      statement: text,
      verdict,
      alpha: rate(alpha),
      draws: count,
      looseness: v.optional(number),
      slack: v.optional(number),
      skips: v.optional(v.array(text)),
    })),
  });
}

/** The value of some JSON from the file at `path`, or else what is wrong with it. */
export function parseStored<Value>(
  json: string,
  schema: v.GenericSchema<Value>,
  path: string,
): { value?: Value; fault?: string } {
  let stored: { format?: number } | null;
  try {
    stored = JSON.parse(json);
  } catch (error) {
    return { fault: `it is cut short, or is not JSON (${(error as Error).message})` };
  }
  if (Number(stored?.format) > 1) {
    throw new InputError(
      `${path} has format ${stored!.format}, which needs a newer version of Assay`,
    );
  }
  const [issue] = v.safeParse(schema, stored, { abortEarly: true }).issues ?? [];
  // The original, since the parsed copy has its keys in another order.
  if (!issue) return { value: stored as Value };
  const place = v.getDotPath(issue) ?? "its contents";
  return {
    fault: issue.input === undefined ? `${place} is missing` : `${place}: ${issue.message}`,
  };
}
