import { join } from "shlex";
import { mean, quantiles } from "../../lib/statistics/summaries.ts";
import { round } from "../result/round.ts";
import type { Journal } from "./journal.ts";
import type { Outcome } from "./outcome.ts";
import type { Plan } from "./plan.ts";
import { type Tallies, type Tally, tally } from "./tally.ts";

const VERDICTS = ["confirmed", "refuted", "inconclusive", "skipped"] as const;
const MOST_RANKED = 15, MOST_REASONS = 3;

/** The account of an audit. It depends on the outcomes alone, and not on how they were shared out. */
export function summarise({ plan, shard, outcomes }: Journal): { text: string; holds: boolean } {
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
  const isTested = (path: string): boolean =>
    stated.claims.some((claim) =>
      claim.path === path && claim.runs.some(({ verdict }) => verdict !== "skipped")
    );
  // In a shard, one spec may have only runs in which it rightly skips all. The merge judges that.
  const ran = shard[1] > 1 ? [...new Set(outcomes.map(({ path }) => path))] : plan.specs;
  const untested = shard[1] > 1 && ran.some(isTested) ? [] : ran.filter((path) => !isTested(path));
  const faults = [
    !(stated.holds && moved.holds) &&
    (plan.settings
      ? "a claim fails at some setting"
      : "there is more here than chance can explain"),
    errors.length > 0 && "a spec stopped with an error",
    untested.length > 0 && `nothing was tested in ${untested.join(", ")}`,
  ].filter(Boolean);
  const skips = listSkips(stated.claims, plan), skipping = skips.filter((line) => line[0] !== " ");
  const verdict = outcomes.length > 0 ? "The promises hold." : "This shard has no runs.";

  const sections = [
    plan.power
      ? rankings(stated.claims)
      : plan.settings
      ? settingsTable(outcomes)
      : verdictTable(stated.claims),
    titled("Skipped", skips),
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
        outcomes.reduce((last, { seed }) => Math.max(last, seed), plan.firstSeed)
      }, at alpha = ${plan.alpha}.`,
      totals(stated, "claims, as stated,", "failed"),
      ...plan.power
        ? [totals(moved, "two-sided claims, with the theory moved each way,", "passed")]
        : [],
      ...skipping.length > 0 ? [`${skipping.length} of them had skips, listed above.`] : [],
      faults.length === 0 ? verdict : `FAILED: ${faults.join("; ")}.`,
    ],
  ];
  return {
    text: sections.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join(
      "\n\n",
    ),
    holds: faults.length === 0,
  };
}

function verdictTable(claims: readonly Tally[]): string[] {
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

/** One line a spec, since a claim's statement may change with the setting. */
function settingsTable(outcomes: readonly Outcome[]): string[] {
  const lines = [...Map.groupBy(outcomes, ({ path }) => path)].map(([path, runs]) => {
    const claims = runs.flatMap(({ claims }) => claims);
    const counts = VERDICTS.map((each) => claims.filter(({ verdict }) => verdict === each).length);
    return `${row([runs.length, ...counts])}  ${path}`;
  });
  return [row(["runs", ...VERDICTS]), ...lines];
}

function row(cells: readonly (string | number)[]): string {
  return cells.map((cell) => `${cell}`.padStart(13)).join("");
}

/** The claims that were skipped in whole or in part, each with a few of its reasons. */
function listSkips(claims: readonly Tally[], { settings }: Plan): string[] {
  return claims.flatMap(({ path, statement, runs }) => {
    const skipped = runs.filter(({ verdict, skips }) => skips || verdict === "skipped");
    if (skipped.length === 0) return [];
    const reasons = [...Map.groupBy(skipped, ({ skips }) => skips?.join("; ") ?? "no reason kept")];
    const isByChance = !settings && skipped.length < runs.length;
    return [
      `${path}: ${statement}: in ${skipped.length} of ${runs.length} runs${
        isByChance ? ", so it depends on what a run finds" : ""
      }`,
      ...reasons.slice(0, MOST_REASONS).map(([reason, [{ outcome }]]) =>
        `  ${reason}\n    ${outcome.replay}`
      ),
    ];
  });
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
