import { InputError } from "../../lib/input_error.ts";
import { renderChart } from "../figures/render_chart.ts";
import type { Block, FigureBlock, PartResult, Result } from "../result/result.ts";

/** One spec's place in a report. */
export interface Section {
  readonly result: Result;
  /** Such as "3.2", from the numbers that its folders and file begin with. Empty without them. */
  readonly number: string;
  /** The number and the title. */
  readonly heading: string;
  /** The path of its page. */
  readonly path: string;
  /** The SVG of each figure. */
  readonly drawings: ReadonlyMap<FigureBlock, string>;
}

/** The specs that share a chapter heading. */
export interface Chapter {
  /** The number of its folder, or empty. */
  readonly number: string;
  readonly title: string;
  readonly sections: readonly Section[];
}

/** The results in reading order. */
export interface Book {
  readonly chapters: readonly Chapter[];
  readonly sections: readonly Section[];
}

/** A block, and where it stands. */
export interface Located<Found extends Block> {
  readonly section: Section;
  readonly part: PartResult;
  readonly block: Found;
}

/** Orders the results, numbers them and draws their figures. */
export function bookOf(results: readonly Result[]): Book {
  const ordered = results.toSorted((a, b) => compareNaturally(a.id, b.id)).map(sectionOf);
  const chapters = [...Map.groupBy(ordered, ({ result }) => result.chapter)]
    .map(([title, sections]) => ({
      number: /^\d+(?=\.)/.exec(sections[0].number)?.[0] ?? "",
      title: title || "Specs",
      sections,
    }));
  return { chapters, sections: chapters.flatMap(({ sections }) => sections) };
}

/** Every block of one kind, in reading order. */
export function blocksOf<Kind extends Block["kind"]>(
  sections: readonly Section[],
  kind: Kind,
): Located<Extract<Block, { kind: Kind }>>[] {
  return sections.flatMap((section) =>
    section.result.parts.flatMap((part) =>
      part.blocks.filter((block): block is Extract<Block, { kind: Kind }> => block.kind === kind)
        .map((block) => ({ section, part, block }))
    )
  );
}

/** Puts "2" before "10", the same way in every locale. */
export function compareNaturally(a: string, b: string): number {
  const [left, right] = [a, b].map((text) => text.replace(/\d+/g, (run) => run.padStart(12, "0")));
  return left === right ? Number(a > b) - Number(a < b) : left < right ? -1 : 1;
}

/** The path of a spec's page, table or figure within the report. */
export function pathOf({ id }: Result, name: string): string {
  const steps = [...id.split("/"), name];
  if (steps.some((step) => /^\.{0,2}$|[/\\]/.test(step))) {
    throw new InputError(`Cannot write "${id}/${name}": it is not a path within the report`);
  }
  return steps.join("/");
}

function sectionOf(result: Result): Section {
  const prefixes = result.id.split("/").map((step) => /^0*(\d+)[_-]/.exec(step)?.[1]);
  const number = prefixes.every(Boolean) ? prefixes.join(".") : "";
  const figures = result.parts.flatMap(({ blocks }) => blocks.filter((b) => b.kind === "figure"));
  return {
    result,
    number,
    heading: `${number} ${result.title}`.trim(),
    path: pathOf(result, "index.html"),
    drawings: new Map(figures.map((figure) => [figure, renderChart(figure)])),
  };
}
