import process from "node:process";

const CLEAR_LINE = "\r\x1b[K";

/** Tells what is running and how long is left: one live line on a terminal, else one every 10 s. */
export class Progress {
  readonly #isLive = process.stderr.isTTY && process.env.TERM !== "dumb";
  readonly #start = performance.now();
  readonly #activities = new Map<unknown, string>();
  readonly #timer = setInterval(() => this.#draw(), this.#isLive ? 200 : 10_000);
  #done = 0;

  constructor(readonly total: number) {}

  show(worker: unknown, activity: string): void {
    this.#activities.set(worker, activity);
  }

  finish(worker: unknown, line: string | void): void {
    this.#activities.delete(worker);
    this.#done++;
    this.#clear();
    if (line) console.log(line);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#clear();
  }

  #clear(): void {
    if (this.#isLive) process.stderr.write(CLEAR_LINE);
  }

  #draw(): void {
    const elapsed = (performance.now() - this.#start) / 1000;
    const left = this.#done > 0
      ? `, about ${duration(elapsed * (this.total / this.#done - 1))} left`
      : "";
    const running = [...this.#activities.values()].slice(0, 2).join(", ");
    const line = `${this.#done} of ${this.total} runs in ${duration(elapsed)}${left}: ${running}`;
    process.stderr.write(
      this.#isLive ? CLEAR_LINE + line.slice(0, process.stderr.columns - 1) : `${line}\n`,
    );
  }
}

function duration(seconds: number): string {
  return seconds < 100 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
