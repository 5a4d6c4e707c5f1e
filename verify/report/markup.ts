import { escapeXml } from "../figures/text.ts";

/** HTML that is safe to put in a page as it stands. */
export class Markup {
  /** The HTML. */
  readonly source: string;

  /** Vouches for a string. Text from a Result goes through {@linkcode markup} instead. */
  constructor(source: string) {
    this.source = source;
  }
}

/** What a template can hold. Text is escaped, lists are joined, and the rest leaves no trace. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/**
 * A template tag for HTML that escapes whatever is not already `Markup`.
 * It is not called `html`, because `deno fmt` would then rewrite the white space inside.
 */
export function markup(pieces: TemplateStringsArray, ...contents: Content[]): Markup {
  // The indentation of our own source is of no use to a reader's browser.
  const trimmed = pieces.map((piece) => piece.replace(/\n +/g, "\n"));
  return new Markup(String.raw({ raw: trimmed }, ...contents.map(sourceOf)));
}

/** The items with a separator between them, leaving out those that are absent. */
export function joined(items: readonly Content[], separator: Content): Markup {
  return markup`${items.filter(Boolean).map((item, i) => [i > 0 && separator, item])}`;
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  return content === false || content == null ? "" : escapeXml(String(content));
}

/** Remembers recent results, since a live page renders the same passage or chart many times. */
export function remembering<Inputs extends unknown[], Output>(
  make: (...inputs: Inputs) => Output,
): (...inputs: Inputs) => Output {
  const made = new Map<string, Output>();
  let characters = 0;
  return (...inputs) => {
    const key = JSON.stringify(inputs);
    if (made.has(key)) return made.get(key)!;
    // The inputs of a whole book fit. A long session of dragging starts afresh now and then.
    if ((characters += key.length + 1000) > 4e6) {
      made.clear();
      characters = 0;
    }
    return made.set(key, make(...inputs)).get(key)!;
  };
}
