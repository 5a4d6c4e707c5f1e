import { requireInteger } from "../../lib/arguments.ts";
import type { Check, ClaimBlock, Verdict } from "../result/result.ts";
import { round } from "../result/round.ts";
import { AS_PRINTED, isStatistical } from "../result/verdicts.ts";
import { checkForAll } from "./check_for_all.ts";
import type { Claims } from "./claims.ts";
import { type Method, METHODS } from "./methods.ts";
import type { CommonOptions, Rivals } from "./options.ts";
import { storeCheck } from "./store_check.ts";
import type { Context } from "./target.ts";

/** What claims need of the place where they are made. */
export interface Host {
  /** The stream and the error rate of a new claim. */
  open(statement: string): Context;
  /** Receives each decided claim. */
  record(claim: ClaimBlock): void;
}

type Options = CommonOptions & { theory?: unknown; rivals?: Rivals };
type Point = Record<string, number | string>;

/** One check of a claim, before it is run. */
interface Case {
  readonly label?: string;
  readonly options: Options;
}

export function createClaims(host: Host): Claims {
  function decide(
    statement: string,
    method: Method<never>,
    cases: readonly Case[],
    erratum?: true,
  ): void {
    const context = host.open(statement);
    const share = { ...context, alpha: context.alpha / cases.length };
    const checks = cases.flatMap((each) => runCase(each, { statement, method, context: share }));
    const verdict = overall(
      checks.map(({ verdict, label }) =>
        erratum && label?.startsWith(AS_PRINTED) ? opposite(verdict) : verdict
      ),
    );
    const alpha = checks.some(isStatistical) ? context.alpha : 0;
    const reason = verdict === "skipped" ? checks[0].reason : undefined;
    host.record({
      kind: "claim",
      statement,
      verdict,
      alpha,
      erratum,
      reason,
      checks: checks.map(storeCheck),
    });
  }

  /** One function for each kind of claim. */
  function everyKind<Argument>(cases: (argument: Argument) => Case[], erratum?: true): never {
    const entries = Object.entries(METHODS).map(([kind, method]) => [
      kind,
      (statement: string, argument: Argument) =>
        decide(statement, method, cases(argument), erratum),
    ]);
    return Object.fromEntries(entries) as never;
  }

  return {
    ...everyKind((options: Options) => [{ options }]) as Claims,
    forAll: (statement, options) => decide(statement, checkForAll, [{ options }]),
    over: (axes) =>
      everyKind((optionsAt: (point: Point) => Options) =>
        gridPoints(axes).map((point) => ({ label: labelOf(point), options: optionsAt(point) }))
      ),
    erratum: everyKind(halvesOfErratum, true),
    skip: (statement, reason) =>
      decide(statement, () => [], [{ options: { skip: reason || "no reason given" } }]),
  };
}

function runCase(
  { label, options }: Case,
  { statement, method, context }: { statement: string; method: Method<never>; context: Context },
): Check[] {
  if (options.skip) return [{ label, verdict: "skipped", reason: options.skip }];
  try {
    const rng = label === undefined ? context.rng : context.rng.split(label);
    return [method(options as never, { ...context, rng })].flat().map((check) => ({
      ...check,
      label: [label, check.label].filter(Boolean).join(": ") || undefined,
    }));
  } catch (error) {
    if (error instanceof Error) {
      error.message += ` (in the claim "${statement}"${label ? `, ${label}` : ""})`;
    }
    throw error;
  }
}

function halvesOfErratum({ printed, ...corrected }: Options & { printed: Options }): Case[] {
  const rivals = typeof printed.theory === "number"
    ? { ...corrected.rivals, "the printed value": printed.theory }
    : corrected.rivals;
  return [
    { label: AS_PRINTED, options: { ...corrected, rivals: undefined, ...printed } },
    { label: "corrected", options: { ...corrected, rivals } },
  ];
}

function gridPoints(axes: Readonly<Record<string, readonly (number | string)[]>>): Point[] {
  return Object.entries(axes).reduce<Point[]>((points, [name, values]) => {
    requireInteger("claim over a grid", `${name}.length`, values.length, 1);
    return points.flatMap((point) => values.map((value) => ({ ...point, [name]: value })));
  }, [{}]);
}

function labelOf(point: Point): string {
  const shown = (value: number | string): number | string =>
    typeof value === "number" ? round(value) : value;
  return Object.entries(point).map(([name, value]) => `${name} = ${shown(value)}`).join(", ");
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
