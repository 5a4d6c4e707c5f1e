import { plot } from "../../verify/figures/mod.ts";
import { roundChart } from "../../verify/figures/round_chart.ts";
import type {
  Block,
  ClaimBlock,
  ProseBlock,
  ProseRole,
  Result,
  Verdict,
} from "../../verify/result/result.ts";

/** Text that would run, or be typeset, or break the layout, if it were taken for anything else. */
export const HOSTILE = `<script>console.error("ran")</script> $x$ **b** "q" \\ & ${"w".repeat(70)}`;

/** A passage, written as a spec would write it. */
export function passage(
  role: ProseRole,
): (template: TemplateStringsArray, ...values: (number | string)[]) => ProseBlock {
  return (template, ...values) => ({ kind: "prose", role, template: [...template.raw], values });
}

function claim(verdict: Verdict, cases: number): ClaimBlock {
  const estimate = verdict === "confirmed" ? 0.501 : 0.56;
  const checks = Array.from({ length: cases }, (_, i) => ({
    label: cases > 1 ? `n = ${i} <b>` : undefined,
    verdict,
    guarantee: "finite-sample" as const,
    theory: 0.5,
    estimate,
    interval: [
      estimate - 0.008,
      verdict === "inconclusive" ? "Infinity" : estimate + 0.008,
    ] as const,
    resolution: 0.01,
    rivals: { [HOSTILE]: 0.6 },
    draws: 12345,
    reason: verdict === "confirmed" ? undefined : HOSTILE,
  }));
  return {
    kind: "claim",
    statement: `A ${verdict} claim ${HOSTILE}`,
    verdict,
    alpha: 1e-6,
    checks,
  };
}

const BLOCKS: readonly Block[] = [
  passage("question")`What is the mean of ${HOSTILE}?`,
  { kind: "value", name: HOSTILE, value: 0.123456, standardError: 0.0021, headline: true },
  passage("derivation")`It is ${2.1e-11}, or $m = ${2.1e-11}$, for $${"<i>$x$ \\ {"}$.`,
  claim("confirmed", 3),
  claim("refuted", 1),
  claim("inconclusive", 2),
  { ...claim("skipped", 0), reason: HOSTILE },
  passage("erratum")`The sheet has ${HOSTILE}.`,
  {
    kind: "table",
    name: "cells #1",
    caption: HOSTILE,
    columns: ["<script>", "$x$", "=1+1"],
    rows: Array.from(
      { length: 30 },
      (_, i) => [i ? "@cell" : HOSTILE, -i / 8, i % 2 ? null : 1e-9],
    ),
  },
  {
    kind: "figure",
    name: "picture #1",
    caption: HOSTILE,
    alt: HOSTILE,
    chart: roundChart({
      x: { label: "<script>" },
      y: { label: "$x$ \u0000" },
      layers: [plot.line({ x: [0, 1], y: [0, 1], label: HOSTILE })],
    }),
  },
  { kind: "listing", functions: ["fit"], caption: HOSTILE },
  { kind: "sheetData", name: "given", caption: HOSTILE, columns: ["<i>", "y"], rows: [[1, 2]] },
  passage("conclusion")`The answer is forty-two.`,
];

/** A failed variant run with every kind of block, and hostile text wherever a user's can stand. */
export const HOSTILE_RESULT: Result = {
  format: 1,
  id: "deep/er/a #1?",
  title: `Title ${HOSTILE}`,
  chapter: HOSTILE,
  source: { course: "<script>", question: "$x$" },
  seed: 9,
  alpha: 1e-6,
  params: { gammas: [1, 10] },
  dataFile: "<script>.csv",
  replay: `assay run --data '${HOSTILE}'`,
  dataNotes: [HOSTILE],
  code:
    `function fit() {\n  return '</pre>${HOSTILE}';\n}\nclaim.mean(\`A confirmed claim \${text}\`);\n`,
  setting: [passage("setting")`The file has a column named ${"<script>"}.`],
  error: HOSTILE,
  parts: [
    { id: "b.ii", title: `Part ${HOSTILE}`, blocks: BLOCKS },
    { id: '"><script>', title: "Stopped", blocks: [], error: HOSTILE },
  ],
};

/** The least that a result can hold. */
export const BARE_RESULT: Result = {
  format: 1,
  id: "mine",
  title: "My own spec",
  chapter: "",
  seed: 1,
  alpha: 1e-6,
  params: {},
  replay: "assay run mine.test.ts",
  setting: [],
  parts: [],
};
