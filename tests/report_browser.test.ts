/// <reference lib="dom" />
import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";
import { sum } from "../lib/statistics/summaries.ts";
import { QUIET_FLAGS } from "../verify/cli/browser.ts";
import { assets } from "../verify/folder/assets.ts";
import { renderReport } from "../verify/report/render_report.ts";
import { BARE_RESULT, HOSTILE_RESULT } from "./support/hostile_result.ts";
import { phoneFaults } from "./support/phone_faults.ts";
import { findTool, testWith } from "./support/tools.ts";

// Another report can be named after `--`.
const ARTIFACTS = resolve(Deno.args[0] ?? fileURLToPath(new URL("../artifacts", import.meta.url)));

function browserTest(name: string, body: (browser: Browser, t: Deno.TestContext) => Promise<void>) {
  testWith(["Chromium"], name, async (t) => {
    const executablePath = findTool("Chromium");
    await using browser = await chromium.launch({ executablePath, args: [...QUIET_FLAGS] });
    await body(browser, t);
  });
}

browserTest("Every page of the committed report is sound", async (browser, t) => {
  assert.ok(existsSync(join(ARTIFACTS, "index.html")), "Run `deno task report` first");
  await checkFolder(ARTIFACTS, browser, t);
  await t.step("it is under 15 MB, and its scripts under 1.5 MB", () => {
    for (const [pattern, most] of [["**/*.*", 15e6], ["**/*.js", 1.5e6]] as const) {
      const sizes = globSync(pattern, { cwd: ARTIFACTS })
        .map((path) => Deno.statSync(join(ARTIFACTS, path)).size);
      assert.ok(sum(sizes) < most, `${pattern}: ${sum(sizes)} bytes`);
    }
  });
});

browserTest("A failed run with hostile text makes a sound report", async (browser, t) => {
  const folder = await Deno.makeTempDir();
  try {
    for (const [path, contents] of [...assets(), ...renderReport([HOSTILE_RESULT, BARE_RESULT])]) {
      await Deno.mkdir(dirname(join(folder, path)), { recursive: true });
      await Deno.writeFile(join(folder, path), await new Blob([contents as BlobPart]).bytes());
    }
    await checkFolder(folder, browser, t);

    const page = await browser.newPage({ colorScheme: "dark" });
    await page.goto(pathToFileURL(join(folder, HOSTILE_RESULT.id, "index.html")).href);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await t.step("the keyboard reaches the text, a fold and the theme", async () => {
      assert.equal(await background(), "rgb(22, 24, 29)");
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      assert.match(page.url(), /#main$/);
      await page.locator(".source summary").press("Enter");
      assert.ok(await page.locator(".source pre").isVisible());
      await page.locator("#theme").press("Enter");
      await page.reload();
      assert.equal(await background(), "rgb(255, 255, 255)");
    });
    await t.step("a claim's link opens the listing at its lines", async () => {
      await page.locator(".claim .lines").first().click();
      assert.match(await page.locator(".source .marked").first().innerText(), /^claim.mean/);
      assert.equal(await page.locator("#source code").textContent(), HOSTILE_RESULT.code);
      assert.deepEqual(await seriousViolations(page), []);
    });
    await t.step("the button copies the command", async () => {
      await page.getByRole("button", { name: "Copy" }).click();
      await page.getByRole("button", { name: "Copied" }).waitFor();
      await page.getByRole("searchbox").press("ControlOrMeta+V");
      assert.equal(await page.getByRole("searchbox").inputValue(), HOSTILE_RESULT.replay);
    });
    await t.step(
      "a search leads to the part, by the keyboard, and shows text as text",
      async () => {
        await page.goto(pathToFileURL(join(folder, "mine/index.html")).href);
        assert.equal(await page.locator("script[src]").count(), 0);
        await page.getByRole("searchbox").fill("FORTY twó scri");
        assert.match(await page.locator(".hits a").innerText(), /\(b\.ii\) Part <script>/);
        assert.deepEqual(await seriousViolations(page), []);
        await page.keyboard.press("ArrowDown");
        await page.keyboard.press("Enter");
        await page.waitForURL(/index.html#part-b.ii$/);
        await page.getByRole("searchbox").fill("nowhere to be found");
        await page.getByText("0 places found").waitFor();
        await page.keyboard.press("Escape");
        assert.ok(await page.locator(".hits").isHidden());
      },
    );
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

async function checkFolder(folder: string, browser: Browser, t: Deno.TestContext) {
  const viewport = { width: 375, height: 800 };
  const page = await browser.newPage({ viewport, offline: true });
  const scriptless = await browser.newPage({ viewport, offline: true, javaScriptEnabled: false });
  const faults: string[] = [], anchors = new Set<string>(), links = new Set<string>();
  const root = `${pathToFileURL(folder).href}/`;
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("requestfailed", (request) => faults.push(`Failed to load ${request.url()}`));
  page.on("request", (request) => {
    if (!request.url().startsWith(root)) faults.push(`Asked for ${request.url()}`);
  });

  for (const path of globSync("**/*.html", { cwd: folder }).sort()) {
    await t.step(path, async () => {
      const url = pathToFileURL(join(folder, path)).href;
      await Promise.all([page.goto(url), scriptless.goto(url)]);
      assert.equal(await scriptless.innerText("main"), await page.innerText("main"));
      const found = await page.evaluate(inspect);
      found.ids.forEach((id) => anchors.add(`${fileURLToPath(url)}#${id}`));
      found.links.forEach((link) => links.add(link));
      assert.deepEqual([...faults.splice(0), ...found.faults], []);
      // Hostile text is too long for any figure.
      const cut = (await phoneFaults(page))
        .filter((fault) => folder === ARTIFACTS || !fault.startsWith("Shortened"));
      assert.deepEqual(cut, []);
      // The book's print page repeats the others, and would take as long as all of them.
      if (folder === ARTIFACTS && path === "print.html") return;
      for (const colorScheme of ["dark", "light"] as const) {
        await page.emulateMedia({ colorScheme });
        // Only the colours differ between the themes.
        const runOnly = colorScheme === "dark"
          ? ["color-contrast", "link-in-text-block"]
          : undefined;
        assert.deepEqual(await seriousViolations(page, runOnly), []);
      }
    });
  }
  await t.step("every link leads somewhere", () => {
    const broken = [...links].filter((link) => link.startsWith("file:")).filter((link) => {
      const { hash } = new URL(link), path = fileURLToPath(link);
      return !link.startsWith(root) || !(hash ? anchors.has(path + hash) : existsSync(path));
    });
    assert.ok(links.size > 0);
    assert.deepEqual(broken, []);
  });
}

/** Runs in the page, with every fold opened. */
async function inspect() {
  const all = <Found extends Element>(
    selector: string,
  ) => [...document.querySelectorAll<Found>(selector)];
  all<HTMLDetailsElement>("details").forEach((fold) => fold.open = true);
  await document.fonts.ready;
  const ids = all("[id]").map(({ id }) => id);
  const faults = [
    ...all(".katex-error").map(({ textContent }) => `Bad maths: ${textContent}`),
    ...all("main script").map(({ textContent }) => `A script in the text: ${textContent}`),
    ...all<HTMLImageElement>("img").filter((image) => !image.naturalWidth)
      .map(({ src }) => `Broken picture: ${src}`),
    ...ids.filter((id, i) => ids.indexOf(id) !== i).map((id) => `Repeated id: ${id}`),
  ];
  return { ids, faults, links: all<HTMLAnchorElement>("a[href]").map(({ href }) => href) };
}

async function seriousViolations(page: Page, runOnly?: string[]) {
  await page.evaluate(axe.source);
  // A formula's inner spans and the listing's are most of a page, and all of a kind.
  const { violations } = await page.evaluate<axe.AxeResults>(`
    document.querySelectorAll(".katex-mathml").forEach((copy) => copy.remove());
    axe.run({ exclude: [".katex", "[data-line]:nth-child(n + 20)", "tr:nth-child(n + 8)"] },
      ${JSON.stringify({ resultTypes: ["violations"], preload: false, runOnly })})`);
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}
