import morphdomModule from "morphdom";
import type { Regions } from "./painter.ts";

// Its types describe a module with a default export, but the module is that function itself.
const morphdom = morphdomModule as unknown as typeof morphdomModule.default;

/** The text of a spec's page, changed in place so that the reader keeps their place in it. */
export class Sheet {
  readonly #main: HTMLElement;
  readonly #original: HTMLElement;
  /** The HTML that each region was last given, or undefined once that has been altered. */
  readonly #shown = new Map<string, string | undefined>();
  /** By id. A claim that is being checked keeps the room and the fold that it had. */
  readonly #claims = new Map<string, { height: number; isOpen: boolean }>();

  constructor(main: HTMLElement) {
    this.#main = main;
    this.#original = main.cloneNode(true) as HTMLElement;
  }

  /** Takes every verdict off the page at once, since its numbers are no longer the reader's. */
  withdraw(): void {
    const all = (
      selector: string,
    ): HTMLElement[] => [...this.#main.querySelectorAll<HTMLElement>(selector)];
    const claims = all(".claim:not(.pending)");
    for (const claim of claims) {
      const isOpen = claim.matches(".confirmed:has(> details[open])");
      this.#claims.set(claim.id, { height: claim.getBoundingClientRect().height, isOpen });
    }
    for (const claim of claims) {
      const head = claim.querySelector(".verdict")!.parentElement!;
      head.querySelector(".tally")?.remove();
      const line = document.createElement("p");
      line.append(...head.childNodes);
      claim.replaceChildren(...claim.querySelectorAll(":scope > .lines"), line);
      claim.className = "claim pending";
      this.#keepShape(claim);
    }
    for (const mark of all(".verdict + .verdict, .label .verdict")) mark.remove();
    for (const mark of all(".verdict:not(.pending)")) {
      mark.className = "verdict pending";
      mark.textContent = "checking…";
    }
    for (const region of all("#exceptions, #the-setting, .part[id]")) region.classList.add("stale");
    for (const id of this.#shown.keys()) this.#shown.set(id, undefined);
    this.#main.ariaBusy = "true";
  }

  /** Puts in the regions that have changed. */
  show(regions: Regions): void {
    this.#inPlace(() => {
      const ids = regions.map(([id]) => id);
      // A variant may have other parts than the page was built with.
      for (const part of this.#main.querySelectorAll(".part[id^=part-]")) {
        if (!ids.includes(part.id)) part.remove();
      }
      for (const [i, [id, html]] of regions.entries()) {
        const old = document.getElementById(id);
        if (html === undefined || old && html === this.#shown.get(id)) continue;
        this.#shown.set(id, html);
        const template = Object.assign(document.createElement("template"), { innerHTML: html });
        const fresh = template.content.firstElementChild!;
        if (old) this.#morph(old, fresh);
        else document.getElementById(ids[i - 1])?.after(fresh);
      }
    });
  }

  /** Says that the page is whole again. */
  settle(): void {
    for (const part of this.#main.querySelectorAll(".stale")) part.classList.remove("stale");
    this.#main.ariaBusy = "false";
  }

  /** Brings back the run that the page was built with. */
  restore(): void {
    this.#shown.clear();
    this.#inPlace(() => this.#morph(this.#main, this.#original.cloneNode(true) as Element));
    this.settle();
  }

  #morph(old: Element, fresh: Element): void {
    for (const claim of fresh.querySelectorAll<HTMLElement>(".claim")) this.#keepShape(claim);
    morphdom(old, fresh, {
      onBeforeElUpdated(from, to): boolean {
        if (from.matches("details[open]")) to.setAttribute("open", "");
        return !from.isEqualNode(to);
      },
    });
  }

  #keepShape(claim: HTMLElement): void {
    const { height = 0, isOpen = false } = this.#claims.get(claim.id) ?? {};
    if (claim.matches(".pending")) claim.style.minHeight = `${height}px`;
    else if (isOpen) claim.querySelector("details")?.setAttribute("open", "");
  }

  /** Not every browser holds the text still when what is above it changes height. */
  #inPlace(change: () => void): void {
    const topOf = (element: Element): number => element.getBoundingClientRect().top;
    const mark = scrollY > 0 && [...this.#main.querySelectorAll("[id]")]
      .find((element) => topOf(element) > 0 && topOf(element) < innerHeight);
    const before = mark ? topOf(mark) : 0;
    change();
    const moved = mark && document.getElementById(mark.id);
    if (moved) scrollBy({ top: topOf(moved) - before, behavior: "instant" });
  }
}
