import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { coinSpec, newProject } from "../../tests/support/project.ts";
import { runChild, withChildren } from "./child.ts";
import { inParallel, progressLines } from "./in_parallel.ts";
import { runInWorkers } from "./run_in_workers.ts";

Deno.test("inParallel() performs each task once, and no more at a time than asked", async () => {
  const done = [];
  let running = 0, most = 0;
  await inParallel([9, 1, 5, 2, 3], 2, async (task) => {
    most = Math.max(most, ++running);
    await setTimeout(task);
    running--;
    done.push(task);
  });
  assert.deepEqual([done.sort(), most], [[1, 2, 3, 5, 9], 2]);
});

Deno.test("progress names the part, and warns of hours once a pace is known", () => {
  const activities = ["coin, part b: Tails"];
  assert.deepEqual(progressLines({ done: 0, total: 1, elapsed: 70, activities }), {
    status: "0 of 1 runs in 70 s: coin, part b: Tails",
    warning: undefined,
  });
  const warning = (done) => progressLines({ done, total: 5000, elapsed: 10, activities }).warning;
  assert.equal(warning(2), "At this pace, the 5000 runs will take about 7 h.");
  assert.equal(warning(0), "At this pace, the 5000 runs will take more than 14 h.");
  assert.equal(warning(100), undefined);
});

Deno.test("a child that outlasts its limit is ended, and has failed", async () => {
  const command = [Deno.execPath(), "eval", "setInterval(() => {}, 1000)"];
  const { success } = await withChildren((signal) => runChild(command, { signal, seconds: 0.2 }));
  assert.equal(success, false);
});

Deno.test("a spec that crashes its worker spoils no other run", async () => {
  using project = await newProject();
  project.write("good.test.ts", coinSpec());
  project.write("crash.test.ts", `${coinSpec()} throw new Error("At the top");`);
  const tasks = ["good", "crash", "good"].map((name, seed) => ({
    path: join(project.root, `${name}.test.ts`),
    options: { seed },
  }));
  const seen = [];
  await runInWorkers(tasks, {
    jobs: 1,
    onResult: ({ seed }) => void seen.push(seed),
    onError: ({ message }) => seen.push(message.split(": ").pop()),
  });
  assert.deepEqual(seen, [0, "At the top", 2]);
});
