// The worker that turns a result into HTML, with the very renderer that built the page.
import { Links, sectionFiles, sectionOf } from "../report/book.ts";
import { runRegions } from "../report/section.ts";
import type { Progress } from "./progress.ts";

/** What to paint, and for which width of screen. */
export interface Sitting extends Progress {
  readonly isPhone: boolean;
}

/** Each region's id and HTML, in the page's order. A part that is not ready has no HTML. */
export type Regions = [id: string, html: string | undefined][];

/** The answer to a sitting. */
export type Painting = { regions: Regions } | { failure: string };

addEventListener("message", ({ data }: MessageEvent<Sitting>) => {
  try {
    postMessage({ regions: paint(data) } satisfies Painting);
  } catch (error) {
    postMessage({ failure: (error as Error).message } satisfies Painting);
  }
});

function paint({ result, finished, isPhone }: Sitting): Regions {
  const section = sectionOf(result, { only: isPhone ? "phone" : "wide" });
  const files = sectionFiles(section);
  // The files on disk hold the numbers of another run.
  const links = new class extends Links {
    override file(path: string): string {
      const contents = files.get(path)?.();
      if (contents === undefined) return super.file(path);
      const type = path.endsWith(".svg") ? "image/svg+xml" : "text/csv";
      return `data:${type};charset=utf-8,${encodeURIComponent(contents)}`;
    }
  }(section.path);
  const unready = result.parts.slice(finished).map((part) => links.anchor(section, part));
  return [...runRegions(section, links)]
    .map(([id, { source }]) => [id, unready.includes(id) ? undefined : source]);
}
