/** The page's query, which holds the variant. One gesture, such as a drag, is one step of Back. */
export class Address {
  #seen = location.search;
  #waiting?: string;
  #gesture?: unknown;
  #isPointerDown = false;

  /** `onMove` is called when Back or Forward has brought another query. */
  constructor(onMove: () => void) {
    addEventListener("popstate", () => {
      this.#waiting = this.#gesture = undefined;
      if (location.search === this.#seen) return;
      this.#seen = location.search;
      onMove();
    });
    addEventListener("pointerdown", () => {
      this.endGesture();
      this.#isPointerDown = true;
    });
    for (const event of ["pointerup", "pointercancel"]) {
      addEventListener(event, () => this.#isPointerDown = false);
    }
  }

  /** Records what the reader has just done with `control`. */
  set(query: string, control: unknown): void {
    if (control === this.#gesture) {
      // Browsers refuse a stream of changes to the address.
      if (this.#waiting === undefined) setTimeout(() => this.#flush(), 200);
      this.#waiting = query;
      return;
    }
    this.#flush();
    if (query === location.search.slice(1)) return;
    this.#write("pushState", query);
    this.#gesture = control;
  }

  /** The next change is a new step, unless a drag is still going on. */
  endGesture(): void {
    if (this.#isPointerDown) return;
    this.#flush();
    this.#gesture = undefined;
  }

  #flush(): void {
    if (this.#waiting !== undefined) this.#write("replaceState", this.#waiting);
    this.#waiting = undefined;
  }

  #write(method: "pushState" | "replaceState", query: string): void {
    history[method](null, "", `${location.pathname}${query && "?"}${query}${location.hash}`);
    this.#seen = location.search;
  }
}
