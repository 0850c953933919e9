import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { flows, labels, open, pick, press, reads, runCommand } from "./studio.js";

const flow = flows();
const folder = mkdtempSync(join(tmpdir(), "studio-"));
after(() => rmSync(folder, { recursive: true }));

const D4 = "1: 2 3 4\n2: 1 4 3\n3: 1 2 4\n4: 1 3 2\n";
const PRISM = "1: 3 4 5\n2: 5 4 3\n3: 1 5 2 4\n4: 1 3 2 5\n5: 1 4 2 3\n";

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @param {string} text
 */
async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

flow("it opens on the perfect d20 beside the shop d20", async (page) => {
  await reads(page, "#perfect-range", /52 to 53/);
  await reads(page, "#shop-range", /41 to 64/);
  await page.locator("#shop-sums .chip").last().hover();
  await reads(page, "#rivals-readout", /= 64, 11.5 over/);
  assert.equal(await page.locator("#shop .face.lit").count(), 5);
  assert.equal((await runCommand(page, /compare/)).dice.length, 2);
});

flow("the gallery opens shapes and built-in dice", async (page) => {
  await page.locator("#gallery-dice .card:last-child svg").waitFor();
  assert.equal(await page.locator("#gallery-shapes .card svg").count(), 19);
  await page.getByRole("button", { name: "d30" }).click();
  assert.equal((await labels(page)).length, 30);
  await reads(page, '[data-family="vertex"]', /Balanced/);
  await press(page, "Start");
  await page.getByRole("button", { name: "spindown-d20" }).click();
  await reads(page, '[data-family="vertex"]', /15 to 90/);
  await open(page, "sphere-14");
  await reads(page, "#remarks", /not fair by symmetry/);
});

flow("a dropped file opens, and the command names it", async (page) => {
  writeFileSync(join(folder, "my die.txt"), D4);
  await drop(page, "my die.txt", D4);
  await reads(page, "#subtitle", /Tetrahedron/);
  await pick(page, 1, 4);
  const checked = await runCommand(page, /'my die.txt' --numbers/, folder);
  assert.deepEqual(checked.labels, await labels(page));
});

flow("a shape with no coordinates can still be edited", async (page) => {
  await page.setInputFiles("#file", {
    name: "prism.txt",
    mimeType: "",
    buffer: Buffer.from(PRISM),
  });
  const before = await labels(page);
  await pick(page, 1, 3);
  assert.equal((await labels(page)).indexOf(3), before.indexOf(1));
  await press(page, "Make");
  await reads(page, "#make-fault", /no coordinates/);
});

flow("names from files stay text", async (page) => {
  await drop(page, "<img src=x id=planted>.txt", PRISM);
  await reads(page, "#title", /^<img src=x id=planted>\.txt$/);
  await reads(page, "#subtitle", /<img src=x id=planted>/);
  await drop(page, "<b id=planted>.txt", "");
  await reads(page, "#notice", /<b id=planted>\.txt: the file is empty/);
  assert.equal(await page.locator("#planted").count(), 0);
});

flow("a bad name is explained and loses nothing", async (page) => {
  await open(page, "chessex-d8");
  const before = await labels(page);
  await press(page, "Start");
  await page.getByLabel("Shape's name").fill("d7");
  await press(page, "Open");
  await reads(page, "#notice", /d7/);
  await press(page, "Edit");
  assert.deepEqual(await labels(page), before);
});
