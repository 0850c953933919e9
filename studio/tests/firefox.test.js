// The main flows, in Firefox.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { eventually, fonts, site } from "./studio.js";
import { launchPuppet } from "./puppet.js";

const folder = mkdtempSync(join(tmpdir(), "studio-"));
const faults = [];
let browser, studio, page;

before(async () => {
  studio = await site();
  browser = await launchPuppet("firefox", {
    "browser.download.folderList": 2,
    "browser.download.dir": folder,
  });
  page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(`${error}`));
  await page.goto(studio.address);
});

after(async () => {
  await browser?.close();
  studio.close();
  rmSync(folder, { recursive: true });
});

const reads = (selector, pattern) =>
  eventually(async () => assert.match(await page.$eval(selector, (x) => x.innerText), pattern));

async function click(...selectors) {
  for (const selector of selectors) await page.locator(selector).click();
}

async function labels() {
  await page.waitForSelector('#stage[aria-busy="false"]');
  return page.$$eval("#net .face", (all) => all.map(({ dataset }) => +dataset.label));
}

test("in Firefox, a die is edited, solved, counted, kept and played", async () => {
  await reads("#shop-range", /41 to 64/);
  await click("#shop-open");
  await labels();
  await click('#net [data-label="20"] .numeral', '#net [data-label="3"] .numeral');
  await reads('[data-family="opposite"]', /2 of 10 off/);
  const edited = await labels();
  await click("#tab-solve", "#solve");
  await reads("#headline", /Proven best/);
  await click("#count");
  await reads("#count-verdict", /Exactly 6/);
  await page.reload();
  await reads("#headline", /Proven best/);
  await click("#undo", "#undo");
  assert.deepEqual(await labels(), edited);
  await click("#tab-tilt", "#moves button", '[aria-label="Tip onto 13"]');
  await reads(".scores", /You\s+0\s+1/);
  assert.deepEqual(faults, []);
});

test("in Firefox, a typed die is engraved in the user's font", async () => {
  await click("#tab-start", "#example", "#by-list > button");
  await reads("#subtitle", /Octahedron/);
  await click("#tab-make");
  await (await page.$("#look-font-file")).uploadFile(fonts()[0]);
  await reads("#command", /--font/);
  await reads("#model", /cm³/);
  await click('[data-format="stl"]');
  await eventually(async () => {
    const stl = readFileSync(join(folder, "my-die.stl"));
    assert.equal(stl.length, 84 + 50 * stl.readUInt32LE(80));
  });
  assert.deepEqual(faults, []);
});
