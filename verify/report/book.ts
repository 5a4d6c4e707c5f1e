// The results as a book: their order, their numbers, their files and the links between them.
import { InputError } from "../../lib/input_error.ts";
import { PHONE_WIDTH, renderChart } from "../figures/render_chart.ts";
import type { Block, FigureBlock, PartResult, Result } from "../result/result.ts";
import { type Markup, markup, remembering } from "./markup.ts";
import { tableCsv } from "./table.ts";

/** The screens that get the narrow drawing of a figure, since the wide one would have to shrink. */
export const PHONE = "screen and (max-width: 611px)";

/** The two drawings of a figure. */
type Layout = "wide" | "phone";

/** One spec's place in a report. */
export interface Section {
  readonly result: Result;
  /** Such as "3.2", from the numbers that its folders and file begin with. Empty without them. */
  readonly number: string;
  /** The number and the title. */
  readonly heading: string;
  /** The path of its page. */
  readonly path: string;
  /** The one drawing of each figure to show. Without it, the reader's browser chooses. */
  readonly only?: Layout;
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

/** Orders the results and numbers them. */
export function bookOf(results: readonly Result[]): Book {
  const ordered = results.toSorted((a, b) => compareNaturally(a.id, b.id))
    .map((result) => sectionOf(result));
  const chapters = [...Map.groupBy(ordered, ({ result }) => result.chapter)]
    .map(([title, sections]) => ({
      number: /^\d+(?=\.)/.exec(sections[0].number)?.[0] ?? "",
      title: title || "Specs",
      sections,
    }));
  return { chapters, sections: chapters.flatMap(({ sections }) => sections) };
}

/** A result, whole or still growing, as a section. */
export function sectionOf(result: Result, { only }: { only?: Layout } = {}): Section {
  const prefixes = result.id.split("/").map((step) => /^0*(\d+)[_-]/.exec(step)?.[1]);
  const number = prefixes.every(Boolean) ? prefixes.join(".") : "";
  const heading = `${number} ${result.title}`.trim();
  return { result, number, heading, path: pathOf(result, "index.html"), only };
}

/** The SVG and CSV files of a section, by path within the report. Each is made when it is called. */
export function sectionFiles({ result }: Section): Map<string, () => string> {
  const files = new Map<string, () => string>();
  for (const block of result.parts.flatMap(({ blocks }) => blocks)) {
    if (block.kind === "table" || block.kind === "sheetData") {
      files.set(pathOf(result, `${block.name}.csv`), () => tableCsv(block));
    } else if (block.kind === "figure") {
      for (const layout of ["wide", "phone"] as const) {
        files.set(drawingPath(result, block, layout), () => drawing(block, layout));
      }
    }
  }
  return files;
}

const drawAfresh = remembering((figure: FigureBlock, layout: Layout): string =>
  renderChart(figure, layout === "phone" ? PHONE_WIDTH : undefined)
);
const earlierDrawings = new WeakMap<FigureBlock, Record<Layout, string>>();

function drawing(figure: FigureBlock, layout: Layout): string {
  return earlierDrawings.get(figure)?.[layout] ?? drawAfresh(figure, layout);
}

/** Takes a stored result's figures from its report, where they are whole. Drawing is half of a rebuild. */
export function reuseDrawings(result: Result, read: (path: string) => string | undefined): void {
  for (const { block } of blocksOf([sectionOf(result)], "figure")) {
    const [wide, phone] = (["wide", "phone"] as const)
      .map((layout) => read(drawingPath(result, block, layout)) ?? "");
    const isWhole = (svg: string): boolean =>
      /^<svg [^>]*viewBox="0 0 \d+ \d+"[^]*<\/svg>\s*$/.test(svg);
    if (isWhole(wide) && isWhole(phone)) earlierDrawings.set(block, { wide, phone });
  }
}

// No figure's own name can hold an "@".
function drawingPath(result: Result, { name }: FigureBlock, layout: Layout): string {
  return pathOf(result, `${name}${layout === "phone" ? "@phone" : ""}.svg`);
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

/** A part's label, such as "(b.ii)". A part that is all of its question needs none. */
export function partLabel({ id }: PartResult): string {
  return id === "all" ? "" : id === "star" ? "★" : `(${id})`;
}

/** How one page refers to the rest of the report. */
export class Links {
  /** The page's own path, or undefined if it stands alone and must hold all that it shows. */
  readonly from: string | undefined;
  /** Whether every section is on this one page. */
  readonly isPrint: boolean;

  constructor(from: string | undefined, { isPrint = false }: { isPrint?: boolean } = {}) {
    this.from = from;
    this.isPrint = isPrint;
  }

  /** The address of a file of the report. */
  file(path: string): string {
    const depth = (this.from ?? "").split("/").length - 1;
    return "../".repeat(depth) + path.split("/").map(encodeURIComponent).join("/");
  }

  /** The id of a section, of one of its parts, or of a block of that part. */
  anchor(section: Section, part?: PartResult, block?: Block): string {
    const steps = [
      (this.isPrint || !part) && section.result.id,
      part && `part-${part.id}`,
      part && block &&
      `${block.kind}-${part.blocks.filter(({ kind }) => kind === block.kind).indexOf(block) + 1}`,
    ];
    return steps.filter(Boolean).join("-")
      .replace(/[^\w./-]/gu, (character) => `_${character.codePointAt(0)!.toString(16)}_`);
  }

  /** The address of the same. */
  to(section: Section, part?: PartResult, block?: Block): string {
    const fragment = `#${this.anchor(section, part, block)}`;
    if (this.isPrint) return fragment;
    if (!part) return this.file(section.path);
    return this.from === section.path ? fragment : this.file(section.path) + fragment;
  }

  /** A link such as "3.2 (b)", which also names the section if it has no number. */
  cite(section: Section, part: PartResult, block?: Block): Markup {
    const name = `${section.number || section.result.title}\u00A0${partLabel(part)}`.trim();
    return markup`<a href="${this.to(section, part, block)}">${name}</a>`;
  }

  /** A figure's picture, drawn for the width that the reader has. */
  image({ result, only }: Section, figure: FigureBlock): Markup {
    const sized = (layout: Layout): Markup => {
      const svg = drawing(figure, layout),
        [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg)!;
      const address = this.from === undefined
        ? `data:image/svg+xml;base64,${new TextEncoder().encode(svg).toBase64()}`
        : this.file(drawingPath(result, figure, layout));
      return markup`"${address}" width="${width}" height="${height}"`;
    };
    const image = markup`<img src=${sized(only ?? "wide")} alt="${figure.alt}">`;
    if (only || this.from === undefined) return image;
    return markup`<picture><source media="${PHONE}" srcset=${sized("phone")}>${image}</picture>`;
  }
}
