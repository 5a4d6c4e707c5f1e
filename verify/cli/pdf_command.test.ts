import assert from "node:assert/strict";
import { mkdtempDisposableSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HOSTILE_RESULT } from "../../tests/support/hostile_result.ts";
import { testWith } from "../../tests/support/tools.ts";
import { findBrowser } from "./browser.ts";
import { printPdf } from "./pdf_command.ts";

const scratch = () => mkdtempDisposableSync(join(tmpdir(), "assay-test-"));

async function pageWithoutBrowser(questionsOnly: boolean) {
  using folder = scratch();
  const out = join(folder.path, "book.pdf");
  const data = questionsOnly ? ["book-1-given.csv"] : [];
  const printed = await printPdf([HOSTILE_RESULT], { out, questionsOnly });
  assert.deepEqual(printed, {
    format: "html",
    path: join(folder.path, "book.print.html"),
    data: data.map((name) => join(folder.path, name)),
  });
  assert.deepEqual(readdirSync(folder.path).sort(), [...data, "book.print.html"]);
  return readFileSync(printed.path, "utf8");
}

Deno.test("Without a browser, printPdf() writes one page that needs no other file", async () => {
  const page = await pageWithoutBrowser(false);
  assert.match(page, /The answer is forty-two/);
  assert.doesNotMatch(page, /(src="|href="|url\()(?!data:|#)/);
});

Deno.test("The question sheet holds the setting and the questions, and nothing else", async () => {
  const [body] = /<body>.*/s.exec(await pageWithoutBrowser(true))!;
  assert.match(body, /The file has a column.*What is the mean/s);
  assert.doesNotMatch(
    body,
    /forty-two|It is|claim|0\.123|The sheet has|Title|Part|<img|<table|assay/,
  );
});

testWith(["Chromium"], "printPdf() prints with a browser", async () => {
  using folder = scratch();
  const out = join(folder.path, "new", "book.pdf");
  assert.deepEqual(await printPdf([HOSTILE_RESULT], { out, browser: findBrowser() }), {
    format: "pdf",
    path: out,
    data: [],
  });
  assert.match(readFileSync(out, "latin1"), /^%PDF/);
  assert.deepEqual(readdirSync(join(folder.path, "new")), ["book.pdf"]);
});
