import type { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
// Besides its use here, this import is what makes Deno fetch the package that holds the fonts.
import ranges from "@fontsource/source-serif-4/unicode.json" with { type: "json" };
import { Markup, markup } from "../report/markup.ts";
import { type PageContent, shell, STYLE_PATH } from "../report/shell.ts";
import { STYLE } from "../report/style.ts";

const MATHS = "katex", TEXT = "@fontsource/source-serif-4";
const FONT_URL = /url\((fonts\/[\w-]+\.woff2)\)/g;

/** The style sheet, the fonts and their licences, by path within a report. */
export function assets(): Map<string, string | Uint8Array> {
  const css = styleSheet();
  const licences = [MATHS, TEXT].map((name) => `${name}\n\n${read(`${name}/LICENSE`)}`);
  return new Map<string, string | Uint8Array>([
    [STYLE_PATH, css],
    ["assets/fonts/LICENSES.txt", licences.join("\n\n")],
    ...[...css.matchAll(FONT_URL)].map(([, path]) => [`assets/${path}`, font(path)] as const),
  ]);
}

/** A page in the report's style that needs no other file: its style sheet and fonts are inside. */
export function standalonePage(content: PageContent): string {
  const css = styleSheet()
    .replace(FONT_URL, (_, path) => `url(data:font/woff2;base64,${font(path).toString("base64")})`);
  return shell(content, { head: markup`<style>${new Markup(css)}</style>` });
}

function styleSheet(): string {
  // Every current browser reads WOFF2, so the older formats need not be carried.
  const maths = String(read(`${MATHS}/dist/katex.min.css`))
    .replace(/,url\([^)]*\.(woff|ttf)\) format\("\w+"\)/g, "");
  const faces = (["latin", "greek"] as const).flatMap((script) =>
    [[400, "normal"], [400, "italic"], [600, "normal"]].map(([weight, style]) =>
      `@font-face{font-family:"Source Serif 4";font-weight:${weight};font-style:${style};` +
      `src:url(fonts/source-serif-4-${script}-${weight}-${style}.woff2);` +
      `unicode-range:${ranges[script]}}`
    )
  );
  const credit =
    "/* Fonts: KaTeX (MIT licence), Source Serif 4 by Adobe (SIL Open Font License) */";
  return [credit, maths.trim(), ...faces, STYLE].join("\n");
}

function font(path: string): Buffer {
  return read(
    path.includes("KaTeX") ? `${MATHS}/dist/${path}` : `${TEXT}/${path.replace("fonts", "files")}`,
  );
}

function read(specifier: string): Buffer {
  return readFileSync(createRequire(import.meta.url).resolve(specifier));
}
