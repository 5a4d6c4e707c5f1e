import type { Verdict } from "../result/result.ts";
import { type Markup, markup } from "./markup.ts";

/** A verdict in words. Its colour and sign only repeat them. */
export function verdictBadge(verdict: Verdict, words: string = verdict): Markup {
  return markup`<span class="verdict ${verdict}">${words}</span>`;
}
