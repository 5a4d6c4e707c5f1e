import { stripVTControlCharacters } from "node:util";
import { bareError } from "../bare_error.ts";

/** The part of Deno's test context that snapshots need. */
export interface SnapshotContext {
  /** Compares with the stored snapshot, or stores it under `deno test -u`. */
  assertSnapshot(actual: string, options: { serializer: (text: string) => string }): Promise<void>;
}

const MOST_LINES = 20;

/** Compares `text` with its snapshot. Deno would print all of it; this keeps the changed lines. */
export async function assertText(
  test: SnapshotContext,
  { text, accept }: { text: string; accept: string },
): Promise<void> {
  try {
    await test.assertSnapshot(text, { serializer: (same) => same });
  } catch (error) {
    const message = stripVTControlCharacters((error as Error).message);
    if (message.startsWith("Missing snapshot")) {
      throw bareError(
        `There is no snapshot to compare with. To store the first one, run: ${accept}`,
      );
    }
    if (!message.startsWith("Snapshot does not match")) throw error;
    const side = (mark: string, word: string): string[] => {
      const lines = message.split("\n").filter((line) => line.startsWith(`${mark} `));
      const shown = lines.slice(0, MOST_LINES).map((line) => `  ${word} ${line.slice(4)}`);
      return lines.length > MOST_LINES
        ? [...shown, `  ${word} … and ${lines.length - MOST_LINES} more lines`]
        : shown;
    };
    const lines = [...side("-", "was"), ...side("+", "now")];
    throw bareError(
      `The numbers differ from the snapshot:\n${
        lines.join("\n")
      }\nIf the change is meant, run: ${accept}`,
    );
  }
}
