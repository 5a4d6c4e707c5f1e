import { availableParallelism } from "node:os";
import process from "node:process";

/** What one of the parallel jobs can tell the user. */
export interface Lane {
  /** Says what the job is doing now. */
  show(activity: string): void;
  /** Prints a line that stays. */
  print(line: string): void;
}

const CLEAR_LINE = "\r\x1b[K";
const HOUR = 3600, WARM_UP = 5;

/**
 * Performs the tasks in order, `jobs` at a time: one for each core by default. It tells what is
 * running and how long is left, in one live line on a terminal, or else in one line every 10 s.
 */
export async function inParallel<Task>(
  tasks: readonly Task[],
  jobs: number = Number(process.env.DENO_JOBS) || availableParallelism(),
  perform: (task: Task, lane: Lane) => Promise<void>,
  finish?: (lane: Lane) => Promise<void>,
): Promise<void> {
  const isLive = process.stderr.isTTY && process.env.TERM !== "dumb", start = performance.now();
  const activities = new Map<Lane, string>(), waiting = tasks.toReversed();
  let done = 0, hasWarned = false;

  function clear(): void {
    if (isLive) process.stderr.write(CLEAR_LINE);
  }

  function draw(): void {
    const elapsed = (performance.now() - start) / 1000;
    const { status, warning } = progressLines({
      done,
      total: tasks.length,
      elapsed,
      activities: [...activities.values()],
    });
    clear();
    if (warning && !hasWarned) console.error(warning);
    hasWarned ||= warning !== undefined;
    process.stderr.write(isLive ? status.slice(0, process.stderr.columns - 1) : `${status}\n`);
  }

  async function work(): Promise<void> {
    const lane: Lane = {
      show: (activity) => activities.set(lane, activity),
      print(line): void {
        clear();
        console.log(line);
      },
    };
    while (waiting.length > 0) {
      await perform(waiting.pop()!, lane);
      activities.delete(lane);
      done++;
    }
    await finish?.(lane);
  }

  const timer = setInterval(draw, isLive ? 200 : 10_000);
  try {
    await Promise.all(Array.from({ length: jobs }, work));
  } finally {
    waiting.length = 0;
    clearInterval(timer);
    clear();
  }
}

/** How far the work is after `elapsed` seconds, and a warning if it will take over an hour. */
export function progressLines(
  { done, total, elapsed, activities }:
    & Record<"done" | "total" | "elapsed", number>
    & { activities: readonly string[] },
): { status: string; warning?: string } {
  // Until a run has ended, the pace is at most that of all the running ones ending now.
  const whole = elapsed * total / (done || activities.length || 1);
  const left = done > 0 ? `, about ${duration(whole - elapsed)} left` : "";
  const isLong = whole - elapsed > HOUR && elapsed > WARM_UP;
  const estimate = `${done > 0 ? "about" : "more than"} ${duration(whole)}`;
  return {
    status: `${done} of ${total} runs in ${duration(elapsed)}${left}: ${
      activities.slice(0, 2).join("; ")
    }`,
    warning: isLong ? `At this pace, the ${total} runs will take ${estimate}.` : undefined,
  };
}

function duration(seconds: number): string {
  if (seconds < 100) return `${Math.round(seconds)} s`;
  return seconds < 2 * HOUR ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / HOUR)} h`;
}
