import katex from "katex";
import MarkdownIt from "markdown-it";
import { InputError } from "../../lib/input_error.ts";
import { proseTokens, VALUE_MARK } from "../result/prose_tokens.ts";
import type { ProseBlock } from "../result/result.ts";
import { Markup, markup, remembering } from "./markup.ts";
import { estimateHtml, numberHtml, numberTex } from "./numbers.ts";

// Images would need the network, and the replacements would turn "(c)" into a copyright sign.
const markdown = new MarkdownIt({ html: false, typographer: true })
  .disable(["image", "replacements"]);

/** The significant digits to which a value in prose is stored. */
const STORED_DIGITS = 6;
/** A formula of up to so many symbols stays on one line, and still fits a phone. */
const LONGEST_UNBROKEN = 18;
const TEX_NAMES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
};
const RELATION = String.raw`[=<>,;:&]|\\(?:approx|[lg]eq?|neq?|sim|to|q?quad|\\)`;
const OPENS = new RegExp(String.raw`(^|${RELATION}|[(\[])\s*$`);
const CLOSES = new RegExp(String.raw`^\s*($|${RELATION}|[.)\]]|\\end|\\text\{[.,;:]\}$)`);

/**
 * A passage as HTML. Only its template is Markdown and TeX: the values stay numbers and text.
 * `where` names the passage in the InputError that bad maths throws.
 */
export function renderProse(block: ProseBlock, where: string): Markup {
  try {
    return new Markup(proseHtml(block));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new InputError(`Cannot typeset ${where}: ${error.message}`);
  }
}

/** The words of a passage, for a search. Of its formulas, only short and plain ones are kept. */
export function proseText({ template, values }: ProseBlock): string {
  return proseTokens(template)
    .map(({ kind, source }) =>
      kind === "text"
        ? source.replace(/\]\(\S*\)|[*`[\]#|]/g, "")
        : /^[^\\^_{]{1,12}$/.test(source)
        ? source
        : "…"
    )
    .join("").replace(
      VALUE_MARK,
      (_, i) =>
        typeof values[i] === "number"
          ? numberHtml(values[i]).source.replace(/<sup>/, "^").replace(/<.*?>/g, "")
          : values[i],
    );
}

const proseHtml = remembering((block: ProseBlock): string => {
  // Values and formulas pass through Markdown as marks, and are put back in their own forms.
  const inserts = block.values.map((value, i) => ({
    plain: String(value),
    html: (value === "Infinity" || value === "-Infinity"
      ? numberHtml(value)
      : typeof value === "number"
      ? estimateHtml(value, block.standardErrors?.[i] ?? 0, { known: STORED_DIGITS })
      : markup`${value}`).source,
  }));
  const fill = (text: string, form: "plain" | "html"): string =>
    text.replace(VALUE_MARK, (mark, i) =>
      inserts[i]?.[form] ?? mark);
  const pieces = proseTokens(block.template);
  const masked = pieces.map(({ kind, source }, i) => {
    // A closing stop joins its formula, or it could fall to the next line alone.
    const stopAfter = (at: number): string =>
      pieces[at]?.kind === "inline" && /^[.,;:](?!\S)/.exec(pieces[at + 1].source)?.[0] || "";
    if (kind === "text") return source.slice(stopAfter(i - 1).length);
    const tex = withValues(stopAfter(i) ? `${source}\\text{${stopAfter(i)}}` : source, block);
    const html = formulaHtml(tex, kind === "display");
    return `\uE000${inserts.push({ plain: fill(source, "plain") + stopAfter(i), html }) - 1}\uE001`;
  });

  const tokens = markdown.parse(masked.join(""), {});
  const all = tokens.flatMap((token) => token.children ?? [token]);
  all.forEach((token, i) => {
    if (
      /^(code_|fence)/.test(token.type) ||
      all[i - 1]?.markup === "autolink" && all[i - 1].nesting === 1
    ) {
      token.content = fill(token.content, "plain");
      token.info = fill(token.info, "plain");
    }
    if (token.type !== "link_open") return;
    // A value may be a whole address. Within an address, it is one component.
    const href = String(token.attrGet("href")).replace(
      /%EE%80%80(\d+)%EE%80%81/g,
      (_, i, offset) =>
        (offset === 0 ? markdown.normalizeLink : encodeURIComponent)(
          inserts[i].plain.toWellFormed(),
        ),
    );
    const title = token.attrGet("title");
    token.attrs = markdown.validateLink(href) ? [["href", href]] : [];
    if (title) token.attrSet("title", fill(String(title), "plain"));
  });
  const html = markdown.renderer.render(tokens, markdown.options, {})
    .replace(/<(\/?)h[1-3]>/g, "<$1h4>")
    .replace(/<table>.*?<\/table>/gs, '<div class="scroll written" tabindex="0">$&</div>');
  return fill(html, "html");
});

function withValues(tex: string, { values, standardErrors }: ProseBlock): string {
  return tex.replace(VALUE_MARK, (mark, i, offset) => {
    const value = values[i] ?? mark, after = tex.slice(offset + mark.length);
    if (typeof value === "string" && !/^-?Infinity$/.test(value)) return textTex(value);
    return numberTex(Number(value), {
      isBase: after.startsWith("^"),
      isOperand: !(OPENS.test(tex.slice(0, offset)) && CLOSES.test(after)),
      standardError: standardErrors?.[i] ?? 0,
      known: STORED_DIGITS,
    });
  });
}

function textTex(text: string): string {
  const escaped = text.replace(/[\p{Cc}\p{Co}\s]/gu, " ").normalize()
    .replace(/[\\^~{}$&#%_]/g, (special) => TEX_NAMES[special] ?? `\\${special}`)
    // KaTeX rejects most combining accents, but draws any character that is given by its code.
    .replace(/\p{M}/gu, (accent) => `\\char${accent.codePointAt(0)}{}`);
  return `{\\text{${escaped}}}`;
}

const formulaHtml = remembering((tex: string, displayMode: boolean): string => {
  try {
    const html = katex.renderToString(tex, { displayMode, strict: "ignore" })
      .replace(/<[^<>]+>/g, lean);
    // A displayed formula may scroll on a phone, so the keyboard must be able to reach it.
    if (displayMode) return html.replace("<span", '<span tabindex="0"');
    const symbols = html.replace(/<math.*<\/math>|<[^>]*>/gs, "").length;
    return symbols <= LONGEST_UNBROKEN ? `<span class="whole">${html}</span>` : html;
  } catch (error) {
    if (!(error instanceof katex.ParseError)) throw error;
    throw new SyntaxError(`${error.rawMessage}, in $${tex.trim()}$`);
  }
});

/** One of KaTeX's tags, without what no style sheet or browser reads. Formulas are most of a page. */
function lean(tag: string): string {
  return tag.replace(/ class="([^"]*)"/, (_, names: string) => {
    const kept = names.replace(/\bm(ord|rel|bin|open|close|punct|inner|tight)\b/g, "").trim();
    return kept && ` class="${kept.replace(/ +/g, " ")}"`;
  }).replace(/ xmlns="[^"]*"|;(?=")|(?<=:-?)0(?=\.)/g, "");
}
