import { InputError } from "../../lib/input_error.ts";

/** Some whole lines of a file, without the indentation that they share. */
export interface Excerpt {
  /** The number of its first line in the file, from 1. */
  readonly firstLine: number;
  readonly text: string;
}

/**
 * Cuts the declaration of the function `name`, with the comment above it, out of a spec's code.
 * It ends where the indentation does, as in any formatted file.
 */
export function declarationOf(name: string, code: string): Excerpt {
  const lines = code.split(/\r?\n/), word = name.replace(/[^\p{L}\p{N}_]/gu, "\\$&");
  const opening = new RegExp(`^\\s*(export )?(function\\*? ${word} ?[<(]|const ${word} ?[:=])`);
  const starts = lines.flatMap((line, i) => opening.test(line) ? [i] : []);
  if (starts.length !== 1) {
    throw new InputError(
      `Cannot list "${name}": the spec's own file must declare it once, not ${starts.length} times`,
    );
  }
  const depth = lines[starts[0]].search(/\S/);
  const continues = (line: string): boolean =>
    !line.trim() || line.search(/\S/) > depth || /^[)\]}>]/.test(line.slice(depth)) &&
      line.search(/\S/) === depth;
  let first = starts[0], end = first + 1;
  while (first > 0 && /^\s*(\/\/|\/?\*)/.test(lines[first - 1])) first--;
  while (end < lines.length && continues(lines[end])) end++;
  const text = lines.slice(first, end).map((line) => line.slice(depth)).join("\n").trimEnd();
  return { firstLine: first + 1, text };
}
