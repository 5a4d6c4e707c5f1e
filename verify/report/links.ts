import { Buffer } from "node:buffer";
import type { Block, FigureBlock, PartResult } from "../result/result.ts";
import { pathOf, type Section } from "./book.ts";
import { type Markup, markup } from "./markup.ts";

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
    const name = `${section.number || section.result.title}\u00A0(${part.id})`;
    return markup`<a href="${this.to(section, part, block)}">${name}</a>`;
  }

  /** A figure's picture. */
  image(section: Section, figure: FigureBlock): Markup {
    const svg = section.drawings.get(figure)!;
    const [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg)!;
    const source = this.from === undefined
      ? `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`
      : this.file(pathOf(section.result, `${figure.name}.svg`));
    return markup`<img src="${source}" width="${width}" height="${height}" alt="${figure.alt}">`;
  }
}
