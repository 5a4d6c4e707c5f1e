import katex from "katex";
import MarkdownIt from "markdown-it";
import { InputError } from "../../lib/input_error.ts";
import type { ProseBlock } from "../result/result.ts";
import { Markup, markup } from "./markup.ts";
import { numberHtml, numberTex } from "./numbers.ts";

// Images would need the network, and the replacements would turn "(c)" into a copyright sign.
const markdown = new MarkdownIt({ html: false, typographer: true })
  .disable(["image", "replacements"]);

// Values and formulas pass through Markdown as private-use characters around an index.
const VALUE = /\uE000(\d+)\uE001/g, FORMULA = /\uE002(\d+)\uE003/g;
// A formula ends at the next "$" that is neither escaped nor inside \text{…}.
const TEX = /((?:\\text\{[^{}]*\}|\\(?!text\{[^{}]*\})[^]|[^\\$])+)/.source;
const ESCAPE_CODE_OR_MATHS = new RegExp(
  String.raw`\\[^]|(${"`"}+)[^]*?\1|\$\$${TEX}\$\$|\$${TEX}\$([.,;:](?!\S))?|\$`,
  "g",
);
/** A formula of up to so many symbols stays on one line, and still fits a phone. */
const LONGEST_UNBROKEN = 18;
const TEX_NAMES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
};

/**
 * A passage as HTML. Only its template is Markdown and TeX: the values stay numbers and text.
 * `where` names the passage in the InputError that bad maths throws.
 */
export function renderProse({ template, values }: ProseBlock, where: string): Markup {
  const formulas: string[] = [];
  const text = template.map((piece, i) => i === 0 ? piece : `\uE000${i - 1}\uE001${piece}`).join(
    "",
  );
  const typeset = (tex: string, displayMode: boolean): string => {
    const filled = tex.replace(VALUE, (match, index, offset) => {
      const value = values[index], isBase = tex[offset + match.length] === "^";
      return typeof value === "number" ? numberTex(value, { isBase }) : textTex(value);
    });
    formulas.push(formulaHtml(filled, displayMode, where));
    return `\uE002${formulas.length - 1}\uE003`;
  };
  const masked = text.replace(ESCAPE_CODE_OR_MATHS, (match, _, display, inline, stop, offset) => {
    if (display) return typeset(display, true);
    // A closing stop joins its formula, or it could fall to the next line alone.
    if (inline) return typeset(stop ? `${inline}\\text{${stop}}` : inline, false);
    if (match !== "$") return match;
    const near = text.slice(offset, offset + 40).replace(VALUE, "…");
    throw new InputError(`Cannot typeset ${where}: a "$" is never closed, at "${near}"`);
  });
  const html = markdown.render(masked)
    .replace(/<(\/?)h[1-3]>/g, "<$1h4>")
    .replace(/<table>.*?<\/table>/gs, '<div class="scroll written" tabindex="0">$&</div>')
    .replace(new RegExp(`${VALUE.source}|${FORMULA.source}`, "g"), (_, index, formula) => {
      if (formula !== undefined) return formulas[formula];
      const value = values[index];
      return markup`${typeof value === "number" ? numberHtml(value) : value}`.source;
    });
  return new Markup(html);
}

function textTex(text: string): string {
  const escaped = text.replace(/[\p{Cc}\p{Co}\s]/gu, " ").normalize()
    .replace(/[\\^~{}$&#%_]/g, (special) => TEX_NAMES[special] ?? `\\${special}`)
    // KaTeX rejects most combining accents, but draws any character that is given by its code.
    .replace(/\p{M}/gu, (accent) => `\\char${accent.codePointAt(0)}{}`);
  return `{\\text{${escaped}}}`;
}

function formulaHtml(tex: string, displayMode: boolean, where: string): string {
  try {
    const html = katex.renderToString(tex, { displayMode, strict: "ignore" });
    // A displayed formula may scroll on a phone, so the keyboard must be able to reach it.
    if (displayMode) return html.replace("<span", '<span tabindex="0"');
    const symbols = html.replace(/<math.*<\/math>|<[^>]*>/gs, "").length;
    return symbols <= LONGEST_UNBROKEN ? `<span class="whole">${html}</span>` : html;
  } catch (error) {
    if (!(error instanceof katex.ParseError)) throw error;
    throw new InputError(`Cannot typeset ${where}: ${error.rawMessage}, in $${tex.trim()}$`);
  }
}
