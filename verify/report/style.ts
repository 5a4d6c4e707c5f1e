import { BLOCKS } from "./styles/blocks.ts";
import { LAYOUT } from "./styles/layout.ts";
import { PRINT } from "./styles/print.ts";
import { TEXT } from "./styles/text.ts";

/** The report's own CSS. It is kept in strings so that it survives bundling. */
export const STYLE: string = TEXT + LAYOUT + BLOCKS + PRINT;
