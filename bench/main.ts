import { Argument, Command, InvalidArgumentError } from "commander";
import { mean } from "@assay/assay";
import { EVERYDAY_JOBS } from "./everyday_jobs.ts";
import { HEAVY_JOBS } from "./heavy_jobs.ts";
import { type Job, measure, measurePeer, prepare, type Settings } from "./measure.ts";

const JOBS = [...HEAVY_JOBS, ...EVERYDAY_JOBS];

type Options = Settings & { everyday?: boolean; json?: boolean; peers?: string };

const command = new Command("deno task bench")
  .description("Times the book's heavy jobs on one thread, alone or beside their Python peers.")
  .addArgument(
    new Argument("[jobs...]", "the heavy six by default").choices(JOBS.map(({ name }) => name)),
  )
  .option("--everyday", "time the twelve everyday calls instead")
  .option("--json", "print one JSON line a job")
  .option("--data <dir>", "take artificial.csv and dataset2.csv from here, not the stand-ins")
  .option("--peers <python>", "also time the peers, with a Python that has scikit-learn")
  .option("--scale <factor>", "multiply the rows of generated data", positive, 1)
  .option("--features <count>", "use this many features, where a job has a choice", count)
  .option("--runs <count>", "report the best of this many runs, on both sides", count, 5)
  .option("--cpu", "count processor time and not elapsed time, for a busy machine")
  .exitOverride(({ exitCode }) => Deno.exit(exitCode && 2))
  .parse();

function positive(text: string): number {
  if (Number(text) > 0 && Number(text) < Infinity) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0.");
}

function count(text: string): number {
  if (Number.isInteger(positive(text))) return Number(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

/** Prints one job's line, and returns how many times as fast as its peer it ran. */
function compare(job: Job, options: Options): number | undefined {
  const { json, peers } = options, input = prepare(job, options);
  const { seconds, value } = measure(job, input, options);
  const theirs = peers === undefined ? undefined : measurePeer(job, input, { ...options, peers });
  const ratio = theirs && theirs.seconds / seconds;
  const shape = `${input.rows} x ${input.features}`;
  const cells = [job.name, shape, `${seconds.toFixed(4)} s`, value.toPrecision(5)];
  if (theirs) {
    cells.push(theirs.peer, `${theirs.seconds.toFixed(4)} s`, theirs.value.toPrecision(5));
    cells.push(`${ratio!.toFixed(2)}x`);
  }
  console.log(
    json ? JSON.stringify({ job: job.name, seconds, value, theirs, ratio }) : line(cells),
  );
  if (theirs && !agrees(value, theirs.value, job)) {
    console.error(`${job.name}: our value ${value} disagrees with the peer's ${theirs.value}`);
    Deno.exitCode = 1;
  }
  return ratio;
}

function agrees(ours: number, theirs: number, { agreement }: Job): boolean {
  return Math.abs(ours - theirs) <= agreement * Math.abs(theirs) + 1e-9;
}

function line([name, ...cells]: string[]): string {
  return name.padEnd(20) + cells.map((cell) => cell.padStart(13)).join("");
}

const options = command.opts<Options>();
const named = JOBS.filter(({ name }) => command.args.includes(name));
const chosen = named.length > 0 ? named : options.everyday ? EVERYDAY_JOBS : HEAVY_JOBS;
if (!options.json) {
  const peerColumns = options.peers ? ["peer", "its time", "its value", "speed-up"] : [];
  console.log(line(["job", "shape", "time", "value", ...peerColumns]));
}
try {
  const ratios = chosen.flatMap((job) => compare(job, options) ?? []);
  if (ratios.length > 0 && !options.json) {
    console.log(`geometric mean: ${Math.exp(mean(ratios.map(Math.log))).toFixed(2)}x`);
  }
} catch (error) {
  // A missing file or interpreter is the user's to fix, and needs no stack trace.
  if (!(error instanceof Error && ("code" in error || error.name === "InputError"))) throw error;
  command.error(error.message);
}
