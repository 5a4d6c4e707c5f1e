import type { DataFile } from "../../lib/datasets/data_file.ts";
import type { ClaimSettings } from "../claims/standalone.ts";
import type { Values } from "./definition.ts";

/** What a run changes from the book's own. */
export interface RunOptions extends ClaimSettings {
  /** Other values for some parameters. */
  readonly params?: Readonly<Values>;
  /** The user's data, with the path to show in the replay command. */
  readonly data?: DataFile & { readonly path?: string };
  /** Moves each two-sided theory down (-1) or up (1) by its resolution, to audit power. */
  readonly shift?: -1 | 0 | 1;
}
