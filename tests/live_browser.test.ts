import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { QUIET_FLAGS } from "../verify/cli/browser.ts";
import { coinSpec, expect, newProject } from "./support/project.ts";
import { findTool, testWith } from "./support/tools.ts";

/** Its theory is wrong above p = 0.9, and its second part takes as long as `wait` says. */
const COIN = `import { parameter, plot, readDataset, spec } from "@assay/assay";
  import { twice } from "./support.ts";
  const one = await Promise.resolve(1);
  export default spec(import.meta, {
    title: "A coin",
    params: {
      p: parameter.number(0.5, { above: 0, below: 1, about: "the chance of heads" }),
      wait: parameter.integer(0, { atLeast: 0, atMost: 600000 }),
      sizes: parameter.list([1, 2]),
    },
    readData: readDataset,
  }, (page, { p, wait, sizes }, data) => {
    const { prose, value, claim, table, figure, random } = page;
    page.part("a", "Heads", () => {
      for (let i = 0; i < 12; i++) prose\`Heads has chance $\${p}$, or ρ.\`;
      value("Twice", twice(p));
      claim.probability("Heads has chance p", {
        theory: p > 0.9 ? 1 - p : p, resolution: 0.05, trial: (rng) => rng.bernoulli(p),
      });
      table("draws", { caption: "Draws.", rows: sizes.map((n) => ({ n, p, u: random("u" + n).uniform() })) });
      figure("line", { caption: "A line.", alt: "A line.", x: { label: "x" }, y: { label: "y" },
        layers: [plot.line({ label: "p is " + p, x: [0, 1], y: [0, p] })] });
    });
    page.part("b", "Slow", () => {
      claim.forAll("One is one", { given: [1], holds(x) {
        for (const end = Date.now() + wait; Date.now() < end;);
        return x === one;
      } });
      value("Rows", data?.y.length ?? 0);
      for (let i = 0; i < 12; i++) prose\`Some more text.\`;
    });
  });`;
const ROWS = "width,depth,class\n0.5,1.25,a\n1.5,0.75,b\n2.5,2.25,a\n3.5,0.25,b\n";
const HOSTILE = `<img src=x onerror="window.attacked=1">`;

testWith(["Chromium"], "the live page", async (t) => {
  using project = await newProject();
  project.write("specs/coins/coin.test.ts", COIN);
  project.write("specs/coins/support.ts", "export const twice = (x: number) => 2 * x;");
  project.write("specs/coins/host.test.ts", coinSpec({ shown: "Deno.build.os.length" }));
  const sly = "p < 0.5 ? Deno.pid : (typeof Deno).length";
  project.write("specs/coins/sly.test.ts", coinSpec({ shown: sly }));
  project.write("rows.csv", ROWS);
  expect(await project.assay("update"), 0, /host\.test\.ts stays static/);
  const executablePath = findTool("Chromium");
  await using browser = await chromium.launch({ executablePath, args: [...QUIET_FLAGS] });

  function visit(name, { path = "artifacts/coins/coin", query = "", ...options }, body) {
    return t.step(name, async () => {
      await using context = await browser.newContext({ offline: true, ...options });
      const page = await context.newPage(), errors = [], requests = [];
      page.on("pageerror", (error) => errors.push(error));
      page.on("request", (request) => requests.push(request.url()));
      await page.goto(`${pathToFileURL(join(project.root, path, "index.html"))}${query}`);
      const text = (selector) => page.locator(selector).first().innerText();
      const settled = () => page.waitForSelector("main:not([aria-busy=true])");
      await body({
        page,
        requests,
        text,
        settled,
        box: (name) => page.locator(`input[name=${name}]`),
        twice: () => text("#part-a-value-1 dd"),
        async set(name, value) {
          await page.fill(`input[name=${name}]`, value);
          await settled();
        },
      });
      assert.deepEqual(errors, []);
      assert.deepEqual(requests.filter((url) => !/^(file|data|blob):/.test(url)), []);
      assert.equal(await page.evaluate("window.attacked"), undefined);
    });
  }

  const query = "?p=0.25&sizes=3,4,5&seed=9";
  await visit(
    "an address gives the result, the files and the command of `assay run`",
    { query },
    async ({ page, settled, text }) => {
      const flags = ["--seed", "9", "--set", "p=0.25", "--set", "sizes=3,4,5", "--out", "variant"];
      expect(await project.assay("run", "specs/coins/coin.test.ts", ...flags), 0);
      await settled();
      const result = JSON.parse(project.read("variant/coins/coin/results.json"));
      assert.deepEqual(JSON.parse(await page.evaluate("JSON.stringify(assay.result)")), result);
      assert.equal(await text(".command"), result.replay);
      for (const name of ["draws.csv", "line.svg"]) {
        const arriving = page.waitForEvent("download");
        await page.click(`[download="${name}"]`);
        const saved = readFileSync(await (await arriving).path(), "utf8");
        assert.equal(saved, project.read(`variant/coins/coin/${name}`));
      }
    },
  );

  await visit("the large scripts wait until they are wanted", {}, async ({ requests, set }) => {
    const scripts = () => requests.filter((url) => url.endsWith(".js")).length;
    assert.equal(scripts(), 1);
    await set("p", "0.2");
    assert.equal(scripts(), 4);
  });

  await visit(
    "a drag cancels a run, and no stale number meets a green mark",
    {},
    async ({ page, box, twice, settled, text }) => {
      await page.evaluate(() => {
        const look = () => {
          const shown = document.querySelector("#part-a-value-1 dd").textContent;
          const wanted = 2 * document.querySelector("[name=p]").value;
          if (+shown !== wanted && document.querySelector("main .confirmed")) {
            globalThis.wasStale = true;
          }
        };
        new MutationObserver(look).observe(document.querySelector("main"), {
          subtree: true,
          childList: true,
        });
        addEventListener("input", look);
      });
      await box("wait").fill("600000");
      await page.waitForSelector("#part-a .claim.confirmed");
      await page.waitForSelector("#part-b:not(.stale) .claim.pending");
      assert.match(await text("#live [role=status]"), /Checking part \(b\)/);
      assert.ok(await page.isVisible("progress"));

      await page.locator("#part-a-figure-1").evaluate((figure) => figure.scrollIntoView());
      const top = async () => (await page.locator("#part-a-figure-1").boundingBox()).y;
      const before = await top(), steps = await page.evaluate("history.length");
      const { x, y, width, height } = await page.locator("[type=range]").first().boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width / 5, y + height / 2, { steps: 25 });
      await page.mouse.up();
      await box("sizes").fill("1,2,3,4,5,6");
      await box("wait").fill("0");
      await settled();
      const p = await box("p").inputValue();
      assert.ok(p < 0.3);
      assert.equal(Number(await twice()), 2 * p);
      assert.equal(await page.locator(".claim.confirmed").count(), 2);
      assert.equal(await page.evaluate("globalThis.wasStale"), undefined);
      assert.ok(Math.abs(await top() - before) < 2);
      assert.equal(await page.evaluate("history.length"), steps + 3);
    },
  );

  await visit("Back, reload and Reset", {}, async ({ page, set, twice, settled, box, text }) => {
    const original = await text("main");
    await set("p", "0.1");
    await set("p", "0.2");
    await page.goBack();
    await settled();
    assert.deepEqual([await box("p").inputValue(), await twice()], ["0.1", "0.2"]);
    await page.reload();
    await settled();
    assert.deepEqual([new URL(page.url()).search, await twice()], ["?p=0.1", "0.2"]);
    await page.getByRole("button", { name: "Reset" }).click();
    assert.deepEqual([new URL(page.url()).search, await text("main")], ["", original]);
  });

  const bad = `?${new URLSearchParams({ p: HOSTILE, seed: "-1", [HOSTILE]: "1" })}`;
  await visit(
    "a bad address or value is answered beside its box",
    { query: bad },
    async ({ page, text, twice, set }) => {
      assert.match(await text(".field:has([name=p])"), /above 0 and below 1, but is <img src=x/);
      assert.match(await text(".field:has([name=seed])"), /at least 0, but is -1/);
      assert.match(await text("#live [role=status]"), /shows its own run.*sets "<img/);
      await set("seed", "3");
      await set("p", "1");
      assert.deepEqual([await twice(), await page.locator("[aria-invalid=true]").count()], [
        "1",
        1,
      ]);
      await set("p", "0.3");
      assert.deepEqual([await twice(), new URL(page.url()).search], ["0.6", "?p=0.3&seed=3"]);
    },
  );

  await visit(
    "a dropped file is read, and a bad one is refused",
    {},
    async ({ page, text, settled }) => {
      async function drop(name, contents) {
        const dataTransfer = await page.evaluateHandle(([name, contents]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([contents], name));
          return transfer;
        }, [name, contents]);
        await page.dispatchEvent("main", "drop", { dataTransfer });
        await settled();
      }
      await drop(`${HOSTILE}.csv`, ROWS.replaceAll(",a\n", ",<b>\n"));
      assert.equal(await text("#part-b-value-1 dd"), "4");
      assert.ok((await text("main header")).includes(HOSTILE));
      await drop("three.csv", `${ROWS}4.5,1,<i>\n`);
      assert.match(await text("#live-file-message"), /--classes[^]*does not use this file/);
      assert.equal(await text("#part-b-value-1 dd"), "0");
      await page.fill("#live-classes", "a,b");
      await page.press("#live-classes", "Enter");
      await settled();
      assert.match(await text(".command"), /--data three\.csv --classes a,b/);
    },
  );

  expect(
    await project.assay("run", "specs/coins/coin.test.ts", "--data", "rows.csv", "--out", "own"),
    0,
  );
  await visit("a report on a data file does not hold it, and asks for it", {
    path: "own/coins/coin",
  }, async ({ page, set, text, twice, settled }) => {
    assert.ok(!Object.values(project.contents("own")).some((file) => file.includes("2.5,2.25")));
    await set("p", "0.2");
    assert.match(await text("#live [role=status]"), /does not hold rows\.csv/);
    assert.equal(await twice(), "1");
    await page.setInputFiles("[type=file]", join(project.root, "rows.csv"));
    await settled();
    assert.deepEqual([await twice(), await text("#part-b-value-1 dd")], ["0.4", "4"]);
  });

  for (const [colorScheme, width] of [["light", 1280], ["dark", 375]]) {
    const options = { query: "?p=0.95", colorScheme, viewport: { width, height: 800 } };
    await visit(
      `a refuted claim shows, and axe is content in the ${colorScheme}`,
      options,
      async ({ page, settled, text, set }) => {
        await settled();
        assert.match(await text("#exceptions"), /refuted.*Heads has chance p/is);
        assert.match(await text("#live [role=status]"), /1 confirmed, 1 refuted/);
        await set("wait", "-1");
        await page.click("#live summary");
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate("axe.run()");
        assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
        assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
      },
    );
  }

  await visit("the keyboard alone", {}, async ({ page, settled, twice, box }) => {
    async function tabTo(selector) {
      for (let i = 0; i < 40 && !await page.locator(`${selector}:focus`).count(); i++) {
        await page.keyboard.press("Tab");
      }
    }
    await tabTo("[type=range]");
    await page.keyboard.press("ArrowLeft");
    await tabTo("#live-seed");
    await page.keyboard.press("Enter");
    await settled();
    assert.equal(await twice(), "0.98");
    assert.equal(new URL(page.url()).search, `?p=0.49&seed=${await box("seed").inputValue()}`);
  });

  await visit(
    "a spec that needs Deno stays static, and says why",
    { path: "artifacts/coins/host" },
    async ({ page, text }) => {
      assert.match(await text(".not-live"), /uses Deno\.build/);
      assert.equal(await page.locator("#live").count(), 0);
      assert.ok((await page.locator("main").boundingBox()).width > 600);
    },
  );

  await visit("one that needs it only now and then says so when it does", {
    path: "artifacts/coins/sly",
  }, async ({ set, text }) => {
    await set("p", "0.2");
    assert.match(await text("#live [role=status]"), /could not run here.*Deno is not defined/);
    assert.doesNotMatch(await text("main"), /checking|error\b(?! rates)/);
  });

  await t.step("without JavaScript there are no controls", async () => {
    const page = await browser.newPage({ javaScriptEnabled: false });
    await page.goto(`${pathToFileURL(join(project.root, "artifacts/coins/coin/index.html"))}`);
    assert.deepEqual([await page.isVisible("#live"), await page.isVisible(".claim")], [
      false,
      true,
    ]);
  });

  await t.step("a page that a failed run leaves alone keeps its script", async () => {
    const before = project.contents("artifacts");
    project.write("specs/coins/support.ts", "export const twice = (x: number) => 3 * x;");
    expect(await project.assay("report"), 1);
    assert.deepEqual(project.contents("artifacts"), before);
  });
});
