import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Job } from "./job.ts";
import type { Input, Settings, Timing } from "./measure.ts";

const SCRIPT = fileURLToPath(new URL("peers.py", import.meta.url));

/** Times the same job in peers.py, on one thread, and says which tool did the work. */
export function measurePeer(
  { name }: Job,
  { rows, features, data }: Input,
  { runs, cpu, peers }: Settings & { peers: string },
): Timing & { peer: string } {
  const examples = data && { x: [...data.x.data], y: [...data.y] };
  const input = JSON.stringify({ job: name, rows, features, runs, cpu: !!cpu, ...examples });
  return JSON.parse(execFileSync(peers, [SCRIPT], { input, encoding: "utf8" }));
}
