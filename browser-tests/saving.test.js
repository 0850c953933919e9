import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { flows, labels, open, pick, press, reads } from "./studio.js";

/** @import { Page } from "playwright-core" */

const flow = flows();

/**
 * @param {Page} page
 * @param {string} text
 */
async function reloadWith(page, text) {
  await page.evaluate((text) => localStorage.setItem("dicewright.studio.1", text), text);
  await page.reload();
}

flow(
  "a reload keeps the die, its history, its verdict, the route and the settings",
  async (page) => {
    await open(page, "chessex-d12", "Solve");
    await pick(page, 12);
    await press(page, "Pin 12");
    await reads(page, "#command", /--pin/);
    const shop = await labels(page);
    await press(page, "Find the best");
    await reads(page, "#headline", /Proven best/);
    const solved = await labels(page);
    await press(page, "Make");
    await page.getByLabel("Size, mm").fill("22");
    await press(page, "Tilt");
    await pick(page, 3);
    await reads(page, "#route", /^3$/);
    const inView = await labels(page, "#solid .face:not([display])");

    await page.reload();
    await reads(page, "#route", /^3$/);
    assert.deepEqual(await labels(page), solved);
    assert.deepEqual(await labels(page, "#solid .face:not([display])"), inView);
    await press(page, "Make");
    await reads(page, "#model-size", /22 mm/);
    await press(page, "Solve");
    await reads(page, "#headline", /Proven best/);
    await reads(page, "#pins", /12/);
    await press(page, "Undo");
    assert.deepEqual(await labels(page), shop);
  },
);

// Users have this in their browsers. Never change the file: add another for a new version.
flow("work that version 1 saved still opens", async (page) => {
  await reloadWith(page, readFileSync(new URL("data/state-1.json", import.meta.url), "utf8"));
  await reads(page, "#headline", /Proven best/);
  await reads(page, "#effort", /Searched/);
  await reads(page, "#count-verdict", /Exactly 1 optimal/);
  await reads(page, "#command", /count mine.txt .*vertex:worst --pin '0=4'/);
  assert.deepEqual(await labels(page, "#net .pinned"), [4]);
  await press(page, "Tilt");
  await reads(page, "#command", /--visit 4..1 --score 4,1$/);
  await press(page, "Make");
  await reads(page, "#command", /--size 20 --chamfer 0.4/);
  for (let steps = 0; steps < 4; steps++) await page.keyboard.press("Control+z");
  await reads(page, "#title", /chessex-d8/);
});

flow("damaged saved work is reported, and the studio starts afresh", async (page) => {
  await reloadWith(page, "{");
  await reads(page, "#notice", /could not be read/);
  await reads(page, "#perfect-range", /52 to 53/);
});
