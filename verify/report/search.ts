// Search with no server: an index of every part's words, and the script that looks through it.
import { zlibSync } from "fflate/browser";
import type { Block } from "../result/result.ts";
import { type Book, Links, partLabel } from "./book.ts";
import { proseText } from "./prose.ts";

/** The index is a script, since a page on disk may not fetch. It loads when the box is first used. */
export const SEARCH_INDEX_PATH = "assets/search.js";

/** The address, place, title and words of each setting and part. */
export function searchIndex({ sections }: Book): string {
  const links = new Links("");
  const wordsOf = (blocks: readonly Block[]): string =>
    blocks.map((block) => {
      if (block.kind === "prose") return proseText(block);
      if (block.kind === "claim") return `${block.statement}.`;
      if (block.kind === "value") return `${block.name}.`;
      if (block.kind === "listing") return `${block.caption} ${block.functions.join(", ")}.`;
      const names = block.kind === "figure"
        ? block.chart.layers.map(({ label }) => label)
        : [...block.columns, ...block.rows.slice(0, 20).map(([first]) => first)];
      const distinct = new Set(names.filter((name) => typeof name === "string"));
      return `${block.caption} ${[...distinct].join(", ")}`;
    }).join(" ").replace(/\s+/g, " ").replace(/…[…,. ]*[…,.]/g, "…");
  const entries = sections.flatMap((section) => {
    const { title, chapter, source, setting, parts } = section.result;
    const origin = `${chapter}. ${source?.course ?? ""}`;
    return [
      [links.to(section), section.number, title, `${wordsOf(setting)} ${origin}`],
      ...parts.map((part) => [
        links.to(section, part),
        `${section.number || title} ${partLabel(part)}`.trim(),
        part.title,
        wordsOf(part.blocks),
      ]),
    ];
  });
  // Packed, it is under half the size, and the report's scripts have 1.5 MB between them.
  const packed = zlibSync(new TextEncoder().encode(JSON.stringify(entries)), { level: 9 });
  return `assaySearch("${packed.toBase64()}");\n`;
}

/** Runs in the page. A hit has every word of the query; a phrase and a title count for more. */
export const SEARCH_SCRIPT: string = String.raw`
const form = document.querySelector(".search"), box = form.querySelector("input");
const panel = form.querySelector(".hits"), [status, list] = panel.children;
// One character for each, so that a place in the folded text is a place in the original.
const fold = (text) => text.replace(/[^a-z\d ]/g, (character) => {
  const [base] = character.normalize("NFKD").toLowerCase();
  return /[\p{L}\p{N}]/u.test(base) && base.length === 1 ? base : " ";
}).replace(/([yi])z/g, "$1s");
const element = (tag, ...children) => {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
};
let entries, loader;
window.assaySearch = async (packed) => {
  const bytes = new Blob([Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))]);
  const index = await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  entries = index.map(([address, place, title, text]) =>
    ({ address, place, title, text, head: " " + fold(place + " " + title), body: " " + fold(text) })
  );
  show();
};
function show() {
  loader ??= document.head.appendChild(Object.assign(element("script"), {
    src: form.dataset.root + "${SEARCH_INDEX_PATH}",
  }));
  const words = fold(box.value.normalize()).split(" ").filter(Boolean).map((word) => " " + word);
  const phrase = words.join("");
  panel.hidden = !phrase || !entries;
  if (panel.hidden) return;
  const count = (text, word) => text.split(word).length - 1;
  const hits = entries
    .filter(({ head, body }) => words.every((word) => head.includes(word) || body.includes(word)))
    .map((hit) => ({
      ...hit,
      score: 100 * count(hit.head, phrase) + 10 * Math.min(9, count(hit.body, phrase)) +
        words.filter((word) => hit.head.includes(word)).length,
    }))
    .sort((a, b) => b.score - a.score);
  status.textContent = hits.length + (hits.length === 1 ? " place" : " places") + " found";
  list.replaceChildren(...hits.map(({ address, place, title, text, body }) => {
    const found = [phrase, ...words].find((word) => body.includes(word)) ?? "";
    const at = body.indexOf(found), end = at + Math.max(0, found.length - 1);
    const start = at < 50 ? 0 : Math.min(at, text.indexOf(" ", at - 50) + 1);
    const excerpt = element("small", (start ? "…" : "") + text.slice(start, at).replace(/^[…\s]+/, ""),
      element("mark", text.slice(at, end)), text.slice(end, end + 90).replace(/\s\S*$/, "…"));
    const link = element("a", element("b", place), " ", title, excerpt);
    link.href = form.dataset.root + address;
    // On this very page, only move: its address may hold a variant.
    if (link.pathname === location.pathname) link.href = link.hash || "#main";
    return element("li", link);
  }));
}
box.addEventListener("focus", show);
box.addEventListener("input", show);
form.addEventListener("keydown", (event) => {
  const stops = [box, ...panel.hidden ? [] : list.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target === box) stops[1]?.click();
  else if (event.key === "Escape") box.focus(), panel.hidden = true;
  else return;
  event.preventDefault();
});
form.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget && !form.contains(relatedTarget)) panel.hidden = true;
});
addEventListener("click", ({ target }) => {
  if (!form.contains(target) || target.closest("a")) panel.hidden = true;
});`;
