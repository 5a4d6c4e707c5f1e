// Tests that need more than Node. Without their tools they are left out, and say so. CI installs
// the tools and sets ASSAY_REQUIRE_TOOLS, and then a missing one is a failure.
import { spawnSync } from "node:child_process";
// @ts-types="@types/which"
import which from "which";
import { findBrowser } from "../../verify/cli/browser.ts";

function working(name: string, ...args: string[]): string | undefined {
  const path = which.sync(name, { nothrow: true });
  return path && spawnSync(path, args).status === 0 ? path : undefined;
}

/** How to find each tool. */
export const TOOLS = {
  "Chromium": () => findBrowser(),
  // The program of the same name in moreutils has no such flag.
  "GNU parallel": () => working("parallel", "--version"),
  "Git": () => working("git", "--version"),
  "Python": () => working("python3", "--version"),
  "NumPy": () => working("python3", "-c", "import numpy"),
  "scikit-learn": () => working("python3", "-c", "import sklearn"),
  "R": () => working("Rscript", "--version"),
};
export type Tool = keyof typeof TOOLS;

const found = new Map<Tool, string | undefined>();

/** The program that provides a tool, if this machine has it. */
export function findTool(tool: Tool): string | undefined {
  if (!found.has(tool)) found.set(tool, TOOLS[tool]());
  return found.get(tool);
}

/** Registers a test that needs some tools. CI picks these out by the `[needs …]` in their names. */
export function testWith(
  tools: readonly Tool[],
  name: string,
  fn: (t: Deno.TestContext) => void | Promise<void>,
): void {
  const missing = tools.filter((tool) => !findTool(tool));
  Deno.test({
    name: tools.length > 0 ? `${name} [needs ${tools.join(", ")}]` : name,
    ignore: missing.length > 0 && !Deno.env.get("ASSAY_REQUIRE_TOOLS"),
    fn(t) {
      if (missing.length > 0) throw new Error(`This machine lacks ${missing.join(" and ")}`);
      return fn(t);
    },
  });
}
