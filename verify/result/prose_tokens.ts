// The one reading of a prose template, which both checks it in a spec and renders it on a page.

/** A stretch of a template. Code and links' targets are text, so a `$` in them opens no formula. */
export interface ProseToken {
  readonly kind: "text" | "inline" | "display";
  /** Markdown, or TeX without its dollars. The i-th value stands in it as U+E000, i, U+E001. */
  readonly source: string;
}

/** Finds the place of a value in a token's source, and captures its index. */
export const VALUE_MARK: RegExp = /\uE000(\d+)\uE001/g;

// Any character, short of the blank line that ends a paragraph.
const ON = String.raw`(?!\n\s*\n)`;
// A formula ends at the next "$" that is neither escaped nor inside \text{…}.
const TEX = String.raw`(?:\\text\{[^{}]*\}|\\(?!text\{[^{}]*\})[^]|${ON}[^\\$])+`;
const TITLE = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\([^()]*\)`;
const TOKEN = new RegExp(
  [
    /\\[^]/.source,
    /^[ >]*(?<fence>`{3,}(?!.*`)|~{3,}).*(?:\n.*)*?(?:\n[ >]*\k<fence>|(?![^]))/.source,
    // Indented code. After an item of a list, the same indentation only continues that item.
    /(?<=\n\n)(?= {4})(?<!^ *(?:[-+*]|\d+[.)]) .*(?:\n.+|\n\n+ .+)*\n+)(?: {4}.*\n?)+/
      .source,
    String.raw`(?<!${"`"})(?<ticks>${"`"}+)(?!${"`"})(?:${ON}[^])*?(?<!${"`"})\k<ticks>(?!${"`"})`,
    String.raw`\]\((?:<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))*)(?:\s+(?:${TITLE}))?\s*\)`,
    String.raw`^ *\[[^\]\n$]+\]: +\S+(?: +(?:${TITLE}))? *$`,
    /<[a-z][a-z\d+.-]+:[^\s<>]*>/.source,
    String.raw`\$\$(?<display>${TEX})\$\$|\$(?<inline>${TEX})\$|(?<unclosed>\$)`,
  ].join("|"),
  "gmi",
);

/** Cuts a template into text and formulas. Throws a SyntaxError if a formula is never closed. */
export function proseTokens(template: readonly string[]): ProseToken[] {
  const text = template.map((piece, i) => i === 0 ? piece : `\uE000${i - 1}\uE001${piece}`).join(
    "",
  );
  const tokens: ProseToken[] = [];
  let start = 0;
  for (const { 0: match, index, groups } of text.matchAll(TOKEN)) {
    const { display, inline, unclosed } = groups!;
    if (unclosed) {
      const near = text.replace(/\n\s*\n/g, (blank) => "\0".repeat(blank.length));
      const end = near.indexOf("\0", index);
      const paragraph = near.slice(near.lastIndexOf("\0", index) + 1, end < 0 ? undefined : end);
      throw new SyntaxError(
        "Cannot read prose with an unbalanced $, which is never closed. Write $${x}$ for a value " +
          `in maths, and \\$ for a dollar sign, in:\n${paragraph.replace(VALUE_MARK, "$${…}")}`,
      );
    }
    if (!display && !inline) continue;
    tokens.push(
      { kind: "text", source: text.slice(start, index) },
      { kind: display ? "display" : "inline", source: display ?? inline },
    );
    start = index + match.length;
  }
  return [...tokens, { kind: "text", source: text.slice(start) }];
}
