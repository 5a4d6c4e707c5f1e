import type { DataFile } from "../../lib/datasets/data_file.ts";
import type { ClaimSettings } from "../claims/standalone.ts";
import type { Parameter, ParameterValue, Source } from "../result/result.ts";
import type { Page } from "./page.ts";

/** The values of a spec's parameters, by name. */
export type Values = Record<string, ParameterValue>;

/** What a spec says about itself. */
export interface SpecHeader<Params extends Values, Data> {
  /** The page's heading, in plain text. */
  readonly title: string;
  /** The heading of its chapter. The name of its folder by default. */
  readonly chapter?: string;
  /** The assignment that it answers. */
  readonly source?: Source;
  /** What a variant may change, declared with `parameter`. */
  readonly params?: { readonly [Name in keyof Params]: Parameter<Params[Name]> };
  /** Lets the spec take `--data FILE`. What it returns is the body's third argument. */
  readonly readData?: (file: DataFile) => Data;
}

/** What a spec's file exports: all that `run` needs. */
export interface Definition {
  /** The spec's path below specs/, without `.test.ts`. */
  readonly id: string;
  /** The spec's file, from the project's root. */
  readonly path: string;
  /** The page's heading. */
  readonly title: string;
  /** The heading of its chapter. */
  readonly chapter: string;
  /** The assignment that it answers. */
  readonly source?: Source;
  /** What a variant may change. */
  readonly params: Readonly<Record<string, Parameter>>;
  /** Whether it takes `--data FILE`. */
  readonly takesData: boolean;
  /** Declares the setting and the parts. */
  write(page: Page, params: Values, file?: DataFile): unknown;
}

/** What a run changes from the book's own. */
export interface RunOptions extends ClaimSettings {
  /** Other values for some parameters. */
  readonly params?: Readonly<Values>;
  /** The user's data, with the path to show in the replay command. */
  readonly data?: DataFile & { readonly path?: string };
  /** Moves each two-sided theory down (-1) or up (1) by its resolution, to audit power. */
  readonly shift?: -1 | 0 | 1;
}

/** The id, path and default chapter of the spec at an address or a path. */
export function locate(url: string): Pick<Definition, "id" | "path" | "chapter"> {
  const steps = URL.canParse(url)
    ? new URL(url).pathname.split("/").map(decodeURIComponent)
    : url.split("/");
  const root = steps.lastIndexOf("specs");
  const inner = steps.slice(root < 0 ? -1 : root + 1);
  const folder = inner.length > 1
    ? inner[0].replace(/^\d+[_-]/, "").replace(/[_-]/g, " ")
    : "specs";
  return {
    id: specId(inner.join("/")),
    path: steps.slice(root).join("/"),
    chapter: folder.charAt(0).toUpperCase() + folder.slice(1),
  };
}

/** The id of a spec from its path, with or without `specs/` and `.test.ts`. */
export function specId(path: string): string {
  return path.replace(/^(\.\/)?specs\//, "").replace(/([._]test)?\.[jt]s$/, "");
}
