import { type Definition, locate, type SpecHeader, type Values } from "./definition.ts";
import type { Page } from "./page.ts";
import { registerTest } from "./deno_adapter.ts";

/**
 * Defines a spec: one question, as prose and code. Export it as the default of a `.test.ts` file
 * under specs/. Under `deno test` it also registers a test, with a step for each part.
 *
 * @example
 * ```ts ignore
 * import { parameter, spec } from "@assay/assay";
 *
 * export default spec(import.meta, {
 *   title: "Two heads in a row",
 *   params: { p: parameter.number(0.5, { above: 0, below: 1 }) },
 * }, (page, { p }) => {
 *   page.part("a", "Independent flips multiply", () => {
 *     page.prose`The flips are independent, so the chance is $p^2$.`;
 *     page.claim.probability("Two heads have chance p²", {
 *       theory: p * p,
 *       resolution: 0.01,
 *       trial: (rng) => rng.bernoulli(p) && rng.bernoulli(p),
 *     });
 *   });
 * });
 * ```
 */
export function spec<Params extends Values, Data = never>(
  meta: { readonly url: string },
  header: SpecHeader<Params, Data>,
  body: (page: Page, params: Params, data: Data | undefined) => void,
): Definition {
  const { title, source, params = {}, readData } = header;
  // In a bundle it has no address, and whoever loads it must give it back its id.
  const place = locate(meta.url?.startsWith("data:") ? "" : meta.url ?? "");
  const definition: Definition = {
    ...place,
    title,
    chapter: header.chapter ?? place.chapter,
    source,
    params,
    takesData: readData !== undefined,
    write: (page, values, file) => body(page, values as Params, file && readData?.(file)),
  };
  registerTest(definition);
  return definition;
}
