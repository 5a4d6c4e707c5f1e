import dedent from "dedent";
import { refuse } from "../../lib/arguments.ts";
import type { Estimate } from "../../lib/statistics/summaries.ts";
import type { ProseBlock, ProseRole } from "../result/result.ts";
import { round, store } from "../result/round.ts";

const HOLE = "\u{F8FF}";
const dedentRaw = dedent.withOptions({ escapeSpecialCharacters: false });

/** Reads a template raw, so that TeX needs no doubled backslashes, and keeps its values apart. */
export function proseBlock(
  role: ProseRole,
  template: TemplateStringsArray,
  values: readonly (number | string | Estimate)[],
): ProseBlock {
  const text = dedentRaw(template.raw.join(HOLE)).replaceAll("\\`", "`");
  const unbalanced = text.split(/\n\s*\n/).find((paragraph) =>
    paragraph.replace(/\\./gs, "").replace(/\$\$[^$]+\$\$|\$[^$]+\$/g, "").includes("$")
  );
  if (unbalanced !== undefined) {
    throw new SyntaxError(
      "Cannot read prose with an unbalanced $. Write $${x}$ for a value in maths, and \\$ for a dollar sign, in:\n" +
        unbalanced.replaceAll(HOLE, "${…}"),
    );
  }
  const stored = values.map((value, i) => {
    if (typeof value === "string") return value;
    const number = typeof value === "number" ? value : value?.estimate;
    if (typeof number !== "number" || Number.isNaN(number)) {
      refuse(
        "write prose",
        `the value after '${template.raw[i].slice(-30).trim()}'`,
        "a number or text",
        value,
      );
    }
    return store(number);
  });
  const errors = values.map((value) =>
    typeof value === "object" && Number.isFinite(value.standardError)
      ? round(value.standardError, { digits: 2 })
      : null
  );
  const standardErrors = errors.some((error) => error !== null) ? errors : undefined;
  return { kind: "prose", role, template: text.split(HOLE), values: stored, standardErrors };
}
