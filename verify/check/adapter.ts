/**
 * Runs a TypeScript or JavaScript submission for `assay check`. Its text is put beside the
 * submission's import in a process with no permissions, so it can use nothing outside itself.
 */
export async function serve(
  exported: Record<string, unknown>,
  name: string,
  marker: string,
): Promise<never> {
  const { stdin, stdout, exit } = Deno, buffer = new Uint8Array(65_536);

  function plain(_: string, value: unknown): unknown {
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (typeof value === "bigint") return Number(value);
    const isIterable = typeof value === "object" && value !== null && Symbol.iterator in value;
    return isIterable && !Array.isArray(value) ? [...value as Iterable<unknown>] : value;
  }

  function send(...message: unknown[]): void {
    let bytes = new TextEncoder().encode(`\n${marker}${JSON.stringify(message, plain)}\n`);
    while (bytes.length > 0) bytes = bytes.subarray(stdout.writeSync(bytes));
  }

  function receive<Message>(): Message {
    let line = "";
    while (!line.endsWith("\n")) {
      line += new TextDecoder().decode(buffer.subarray(0, stdin.readSync(buffer) ?? exit(0)));
    }
    return JSON.parse(line);
  }

  function native([kind, value]: [string, unknown]): unknown {
    if (kind !== "function") return structuredClone(value);
    return (...passed: unknown[]) => {
      send("callback", value, passed);
      return receive();
    };
  }

  const submitted = (exported[name] ?? exported.default) as (...given: unknown[]) => unknown;
  send("ready", typeof submitted === "function");
  for (;;) {
    const [times, given]: [number, [string, unknown][]] = receive(), answers = [];
    try {
      // Each is copied at once, in case the function hands out one list again and again.
      for (let i = 0; i < times; i++) {
        answers.push(...JSON.parse(JSON.stringify([await submitted(...given.map(native))], plain)));
      }
      send("return", answers);
    } catch (error) {
      const line = (error as Error)?.stack?.match(/^ +at .*file:.*?:(\d+):\d+/m)?.[1];
      send("error", `${error}${line ? ` (line ${line})` : ""}`);
    }
  }
}
