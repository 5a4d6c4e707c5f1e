import assert from "node:assert/strict";
import { claim, fc, normal } from "../../claims.ts";

const later = (value) => new Promise((resolve) => setTimeout(resolve, 1, value));
const coin = (theory) => ({
  theory,
  resolution: 0.1,
  trial: (rng) => Promise.resolve(rng.bernoulli()),
});
const slow = (answer) => ({ given: [1, 2], holds: () => later(answer) });

/** The messages of the unhandled rejections that `body` causes. */
async function rejectionsOf(body) {
  const messages = [];
  function listen(event) {
    event.preventDefault();
    messages.push(event.reason.message);
  }
  addEventListener("unhandledrejection", listen);
  await body();
  await new Promise((resolve) => setTimeout(resolve, 50));
  removeEventListener("unhandledrejection", listen);
  return messages;
}

Deno.test("an asynchronous claim gives the verdict and the figures of the plain one", async () => {
  await claim.async.probability("Heads", coin(0.5));
  const plain = { cdf: normal(1).cdf, resolution: 0.1, draw: (rng) => rng.normal() };
  const failure = await claim.async
    .distribution("Law", { ...plain, draw: (rng) => Promise.resolve(rng.normal()) })
    .catch((error) => error);
  assert.throws(() => claim.distribution("Law", plain), { message: failure.message });
  await claim.async.over({ p: [0.5] }).probability("Grid", ({ p }) => coin(p));
  await claim.async.erratum.probability("Misprint", { ...coin(0.5), printed: { theory: 0.8 } });
  const small = { given: fc.nat(), holds: (n) => Promise.resolve(n < 9) };
  await assert.rejects(claim.async.forAll("Small", small), /counterexample: 9\b/);
  const broken = { ...coin(0.5), trial: () => Promise.reject(new Error("offline")) };
  await assert.rejects(claim.async.probability("Broken", broken), /offline .*"Broken"/);
});

Deno.test("a claim that is not awaited is an error, even if it would never end", async () => {
  const endless = { given: [1], holds: () => new Promise(() => {}) };
  const bodies = [
    () => void claim.async.forAll("Lost", endless),
    () => void claim.async.forAll("Lost", slow(true)).then(() => {}),
    async () => {
      claim.async.forAll("Lost", slow(false));
      await claim.async.forAll("Kept", slow(true));
    },
  ];
  for (const body of bodies) {
    assert.match((await rejectionsOf(body)).join(), /^The claim "Lost" was never awaited/);
  }
});

Deno.test("claims may be awaited together, in turn, or by being returned", async () => {
  const messages = await rejectionsOf(async () => {
    await Promise.all(["A", "B"].map((name) => claim.async.forAll(name, slow(true))));
    const first = claim.async.forAll("First", slow(true));
    const second = claim.async.probability("Second", coin(0.9));
    await first;
    await assert.rejects(second, /REFUTED/);
    return claim.async.forAll("Last", slow(true)).then(() => {});
  });
  assert.deepEqual(messages, []);
});
