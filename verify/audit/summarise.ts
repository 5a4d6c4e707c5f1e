import { join } from "shlex";
import { mean, quantiles } from "../../lib/statistics/summaries.ts";
import { round } from "../result/round.ts";
import type { Journal } from "./journal.ts";
import type { Outcome } from "./outcome.ts";
import { type Tallies, type Tally, tally } from "./tally.ts";

const VERDICTS = ["confirmed", "refuted", "inconclusive", "skipped"] as const;
const MOST_RANKED = 15;

/** The account of an audit. It depends on the outcomes alone, and not on how they were shared out. */
export function summarise({ plan, outcomes }: Journal): { text: string; holds: boolean } {
  const stated = tally(outcomes.filter(({ shift }) => shift === 0));
  const moved = tally(outcomes.filter(({ shift }) => shift !== 0));
  const errors = outcomes.flatMap(({ path, seed, replay, errors }) =>
    errors.map((error) => `${path}, seed ${seed}: ${error}\n  ${replay}`)
  );
  const replayMoved = ({ path, seed }: Outcome): string =>
    join([
      "deno",
      "task",
      "assay",
      "audit",
      path,
      "--power",
      "--first-seed",
      `${seed}`,
      "--alpha",
      `${plan.alpha}`,
    ]);
  const holds = stated.holds && moved.holds && errors.length === 0;

  const sections = [
    plan.power ? rankings(stated.claims) : verdictTable(stated.claims),
    titled("Errors", errors),
    titled("Failed claims", listFailures(stated, ({ verdict }) => verdict, ({ replay }) => replay)),
    titled(
      "Wrong theories that passed",
      listFailures(
        moved,
        ({ outcome }) => `moved ${outcome.shift > 0 ? "up" : "down"}`,
        replayMoved,
      ),
    ),
    [
      `${outcomes.length} runs on seeds ${plan.firstSeed} to ${
        plan.firstSeed + plan.seeds - 1
      }, at alpha = ${plan.alpha}.`,
      totals(stated, "claims, as stated,", "failed"),
      ...plan.power
        ? [totals(moved, "two-sided claims, with the theory moved each way,", "passed")]
        : [],
      holds ? "The promises hold." : "FAILED: there is more here than chance can explain.",
    ],
  ];
  return {
    text: sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join(
      "\n\n",
    ),
    holds,
  };
}

function verdictTable(claims: readonly Tally[]): string[] {
  const row = (cells: readonly (string | number)[]): string =>
    cells.map((cell) => `${cell}`.padStart(13)).join("");
  return [...Map.groupBy(claims, ({ path }) => path)].flatMap(([path, own]) => [
    `${row([...VERDICTS, "allowed", "mean draws"])}  ${path}`,
    ...own.map(({ statement, runs, allowed }) => {
      const counts = VERDICTS.map((each) => runs.filter(({ verdict }) => verdict === each).length);
      return `${
        row([...counts, allowed, Math.round(mean(runs.map(({ draws }) => draws)))])
      }    ${statement}`;
    }),
  ]);
}

function rankings(claims: readonly Tally[]): string[] {
  function ranked(
    title: string,
    measure: (run: Tally["runs"][number]) => number | undefined,
  ): string[] {
    const scored = claims.flatMap(({ path, statement, runs }) => {
      const values = runs.flatMap((run) => measure(run) ?? []);
      return values.length === 0 ? [] : {
        score: round(quantiles(values, [0.5])[0], { digits: 3 }),
        name: `${path}: ${statement}`,
      };
    });
    const lines = scored.sort((a, b) => b.score - a.score).slice(0, MOST_RANKED).map((
      { score, name },
    ) => `${`${score}`.padStart(9)}  ${name}`);
    return titled(`${title} (${lines.length} of ${scored.length})`, lines);
  }
  return [
    ...ranked(
      "Loosest claims: resolution plus tolerance, over the theory",
      (run) => run.isAbsolute ? undefined : run.looseness,
    ),
    ...ranked(
      "Loosest claims whose theory is 0: resolution plus tolerance",
      (run) => run.isAbsolute ? run.looseness : undefined,
    ),
    ...ranked(
      "Slackest bounds: how far the mean could move unnoticed, over its size or the bound's",
      (run) => run.slack,
    ),
  ];
}

function listFailures(
  { claims }: Tallies,
  how: (run: Tally["runs"][number]) => string,
  replay: (outcome: Outcome) => string,
): string[] {
  return claims.filter(({ failures }) => failures.length > 0).flatMap((
    { path, statement, runs, failures, allowed },
  ) => [
    `${path}: ${statement}: ${failures.length} of ${runs.length} runs, where chance allows ${allowed}`,
    ...failures.map((run) => `  ${how(run)}: ${replay(run.outcome)}`),
  ]);
}

function totals({ claims, seeds }: Tallies, subject: string, verb: string): string {
  const counts = claims.map(({ failures }) => failures.length);
  return `${claims.length} ${subject} ${verb} ${
    counts.reduce((a, b) => a + b, 0)
  } times in all, and at most ${Math.max(0, ...counts)} for any one. ` +
    `That was on ${seeds.failed} seeds, where chance allows ${seeds.allowed}.`;
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${title}:`, ...lines];
}
