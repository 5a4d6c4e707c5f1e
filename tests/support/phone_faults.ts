/// <reference lib="dom" />
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";

/** What a reader on this page's narrow screen cannot see whole, or cannot read. */
export async function phoneFaults(page: Page): Promise<string[]> {
  const { faults, pictures } = await page.evaluate(measure);
  for (const { source, scale } of pictures) {
    const svg = readFileSync(new URL(source), "utf8"), name = source.split("/").at(-1);
    const sizes = [...svg.matchAll(/font-size="([\d.]+)"/g)].map(([, size]) => scale * +size);
    if (Math.min(...sizes) < 11) faults.push(`Text of ${Math.min(...sizes)} px in ${name}`);
    for (const [, text] of svg.matchAll(/>([^<>]*…)<\/text>/g)) {
      faults.push(`Shortened in ${name}: ${text}`);
    }
    const outside = await page.evaluate(textOutside, svg);
    faults.push(...outside.map((text) => `Cut off in ${name}: ${text}`));
  }
  return faults;
}

/** Runs in the page, with every fold opened. */
async function measure() {
  const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
  all("details").forEach((fold) => fold.setAttribute("open", ""));
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  const faults: string[] = [], { clientWidth, scrollWidth } = document.documentElement;
  for (const formula of all(".katex")) {
    const room = formula.closest(".katex-display, p, li, td, th")!.getBoundingClientRect();
    const pieces = [...formula.querySelectorAll(".katex-html > *")];
    const excess = Math.max(...pieces.map((piece) => piece.getBoundingClientRect().right)) -
      room.right;
    const tex = formula.querySelector("annotation")?.textContent?.replace(/\s+/g, " ").trim();
    if (excess > 0.5) faults.push(`Formula ${Math.ceil(excess)} px too wide: ${tex}`);
  }
  for (const box of all(".scroll, .long, pre")) {
    if (box.scrollWidth <= box.clientWidth + 1) continue;
    faults.push(`${box.scrollWidth - box.clientWidth} px hidden: ${box.innerText.slice(0, 60)}`);
  }
  if (scrollWidth > clientWidth) faults.push(`The page is ${scrollWidth} px wide`);
  const pictures = (all("main img") as HTMLImageElement[]).map((image) => ({
    source: image.currentSrc,
    scale: image.getBoundingClientRect().width / image.naturalWidth,
  }));
  return { faults, pictures };
}

/** Runs in the page: the words that reach past the edge of a drawing. */
function textOutside(svg: string): string[] {
  const host = document.body.appendChild(document.createElement("div"));
  host.attachShadow({ mode: "open" }).innerHTML = svg;
  const edge = host.shadowRoot!.querySelector("svg")!.getBoundingClientRect();
  const outside = [...host.shadowRoot!.querySelectorAll("text")].filter((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    return Math.max(edge.left - left, right - edge.right, edge.top - top, bottom - edge.bottom) > 2;
  });
  host.remove();
  return outside.map(({ textContent }) => textContent ?? "");
}
