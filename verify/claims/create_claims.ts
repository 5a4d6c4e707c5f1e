import { refuse } from "../../lib/arguments.ts";
import type { Check, ClaimBlock, Verdict } from "../result/result.ts";
import { round } from "../result/round.ts";
import { AS_PRINTED, isStatistical } from "../result/verdicts.ts";
import { IGNORED_STREAM } from "./bench.ts";
import { checkOptions, isList, isRecord, type Kind, numberOf } from "./check_options.ts";
import type { AsyncClaims, Claims, StandaloneClaims } from "./claims.ts";
import { answerLater, answerNow, type Asking } from "./draws.ts";
import { METHODS } from "./methods.ts";
import { storeCheck } from "./store_check.ts";
import type { Context } from "./target.ts";

/** What claims need of the place where they are made. */
export interface Host {
  /** The stream and the error rate of a new claim. */
  open(statement: string): Context;
  /** Receives each decided claim. */
  record(claim: ClaimBlock): void;
  /** Wraps the promise of each asynchronous claim. A host without it cannot wait for one. */
  follow?(statement: string, decision: Promise<void>): Promise<void>;
}

type Options = Record<string, unknown>;
type Point = Record<string, number | string>;

/** One check of a claim, before it is run. */
interface Case {
  readonly label?: string;
  readonly options: unknown;
}

/** A claim as it was called. Its cases are made late, so that their errors can name it. */
interface Call {
  readonly statement: string;
  readonly kind: Kind;
  readonly cases: () => Case[];
  readonly erratum?: true;
}

const ACTION = "state a claim";

export function createClaims(host: Host): StandaloneClaims {
  const now = (call: Call): void => answerNow(decide(call, host, false));
  function later(call: Call): Promise<void> {
    if (host.follow) return host.follow(call.statement, answerLater(decide(call, host, true)));
    throw new TypeError(
      "A spec cannot wait for claim.async: await the draws at the top of the file, " +
        'and pass them as "sample"',
    );
  }
  return {
    ...everyForm(now) as Claims,
    async: everyForm(later) as AsyncClaims,
    skip(statement, reason): void {
      const options = { skip: reason || "no reason given" };
      now({ statement, kind: "equals", cases: () => [{ options }] });
    },
  };
}

/** The single claims, the grids and the errata, each handed to `run`. */
function everyForm(run: (call: Call) => unknown): unknown {
  const everyKind = (cases: (argument: never) => Case[], erratum?: true): object =>
    Object.fromEntries((Object.keys(METHODS) as Kind[]).map((kind) => [
      kind,
      (statement: string, argument: never) =>
        run({ statement, kind, cases: () => cases(argument), erratum }),
    ]));
  return {
    ...everyKind((options) => [{ options }]),
    over: (axes: unknown) => everyKind((optionsAt) => gridCases(axes, optionsAt)),
    erratum: everyKind(halvesOfErratum, true),
  };
}

function* decide(call: Call, host: Host, isAsync: boolean): Asking<void> {
  const { statement, kind, erratum } = call;
  if (typeof statement !== "string" || !statement.trim()) {
    refuse(ACTION, "statement", "some text, before the options", statement);
  }
  const context = host.open(statement), checks: Check[] = [], verdicts: Verdict[] = [];
  let place: string | undefined;
  try {
    const cases = call.cases(), alpha = context.alpha / cases.length;
    for (const { label, options } of cases) {
      place = label;
      const rng = label === undefined ? context.rng : context.rng.split(label);
      const found = yield* runCase(kind, options, { ...context, rng, alpha, isAsync });
      const verdict = overall(found.map((check) => check.verdict));
      verdicts.push(erratum && label === AS_PRINTED ? opposite(verdict) : verdict);
      for (const { notes, ...rest } of found) {
        // A printed version that falls as it should needs no advice on how to see that again.
        const kept = notes?.filter((note) =>
          note !== IGNORED_STREAM || verdicts.at(-1) !== "confirmed"
        );
        const check = { ...rest, notes: kept?.length ? kept : undefined };
        checks.push({
          ...check,
          label: [label, check.label].filter(Boolean).join(": ") || undefined,
        });
      }
    }
  } catch (error) {
    const where = ` (in the claim "${statement}"${place ? `, ${place}` : ""})`;
    // Reflect, since the message of a DOMException cannot be set.
    if (error instanceof Error) Reflect.set(error, "message", error.message + where);
    throw error;
  }
  const verdict = overall(verdicts);
  host.record({
    kind: "claim",
    statement,
    verdict,
    alpha: checks.some(isStatistical) ? context.alpha : 0,
    erratum,
    reason: verdict === "skipped" ? checks[0].reason : undefined,
    checks: checks.map(storeCheck),
  });
}

function* runCase(
  kind: Kind,
  given: unknown,
  context: Context & { isAsync: boolean },
): Asking<Check[]> {
  const { options, notes } = checkOptions(kind, given);
  const { skip, measures } = options as { skip?: string; measures?: string };
  if (skip) return [{ verdict: "skipped", reason: skip }];
  return (yield* METHODS[kind](options as never, context)).map((check) => ({
    ...check,
    measures,
    notes: [...notes, ...check.notes ?? []],
  }));
}

function halvesOfErratum(given: Options): Case[] {
  if (!isRecord(given)) refuse(ACTION, "options", "an object", given);
  const { printed, ...corrected } = given;
  if (!isRecord(printed) || Object.keys(printed).length === 0 || "skip" in printed) {
    refuse(ACTION, "printed", 'the options that differ in print, with no "skip"', printed);
  }
  const [wrong, right] = [numberOf(printed.theory), numberOf(corrected.theory)];
  if (typeof wrong === "number" && "resolution" in corrected && Object.keys(printed).length === 1) {
    corrected.rivals = { ...corrected.rivals as object, "the printed value": wrong };
    if (Math.abs(wrong - right) <= 4 * Number.EPSILON * Math.abs(right)) {
      corrected.skip ||= "the printed value equals the corrected one here";
    }
  }
  return [
    { label: AS_PRINTED, options: { ...corrected, rivals: undefined, ...printed } },
    { label: "corrected", options: corrected },
  ];
}

function gridCases(axes: unknown, optionsAt: (point: Point) => unknown): Case[] {
  const action = "claim over a grid";
  if (!isRecord(axes) || Object.keys(axes).length === 0) {
    refuse(action, "axes", "lists of values by name, as in { n: [1, 2] }", axes);
  }
  if (typeof optionsAt !== "function") {
    refuse(action, "options", "a function of the grid's point", optionsAt);
  }
  let points: { point: Point; labels: string[] }[] = [{ point: {}, labels: [] }];
  for (const [name, axis] of Object.entries(axes)) {
    if (!isList(axis)) refuse(action, name, "a list of values", axis);
    if (axis.length === 0) refuse(action, `${name}.length`, "at least 1", 0);
    const values = Array.from(axis) as (number | string)[];
    const brief = values.map((value) => typeof value === "number" ? round(value) : value);
    // A label keys a stream and names a failure, so values that differ must not share one.
    const shown = new Set(brief).size === new Set(values).size ? brief : values;
    points = points.flatMap(({ point, labels }) =>
      values.map((value, i) => ({
        point: { ...point, [name]: value },
        labels: [...labels, `${name} = ${shown[i]}`],
      }))
    );
  }
  return points.map(({ point, labels }) => ({
    label: labels.join(", "),
    options: optionsAt(point),
  }));
}

/** An erratum stands when its printed version falls. */
function opposite(verdict: Verdict): Verdict {
  return verdict === "confirmed" ? "refuted" : verdict === "refuted" ? "confirmed" : verdict;
}

function overall(verdicts: readonly Verdict[]): Verdict {
  return (["refuted", "inconclusive", "confirmed"] as const).find((verdict) =>
    verdicts.includes(verdict)
  ) ?? "skipped";
}
