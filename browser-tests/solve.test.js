import assert from "node:assert/strict";
import { eventually, flows, labels, open, pick, press, reads, runCommand } from "./studio.js";

const flow = flows();

/** @param {import("playwright-core").Page} page */
async function searchLong(page) {
  await open(page, "d120", "Solve");
  await page.getByLabel("Give up after").selectOption("10 minutes");
  await press(page, "Find the best");
  await reads(page, "#gauges", /best [\d,]+, bound [\d,]+/);
}

flow("the defaults give a proven d20 that keeps its pin, as the command does", async (page) => {
  await open(page, "chessex-d20", "Solve");
  const before = await labels(page);
  await pick(page, 7);
  await press(page, "Pin 7");
  await reads(page, "#command", /--pin/);
  assert(await page.getByLabel("Opposite faces add up alike").isChecked());
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  await reads(page, "#gauges", /3, proven[^]*5, proven/);
  const solved = await labels(page);
  assert.equal(solved.indexOf(7), before.indexOf(7));
  assert.deepEqual((await runCommand(page, /solve/)).labels, solved);
  await press(page, "Undo");
  assert.deepEqual(await labels(page), before);
});

flow("rules, goals and labels can be chosen", async (page) => {
  await open(page, "d12", "Solve");
  await page.getByLabel("Every corner is balanced").check();
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven impossible/);
  await page.getByLabel("Every corner is balanced").uncheck();
  await reads(page, "#effort", /as it was before/);
  await page.getByLabel("Opposite faces add up alike").uncheck();
  await press(page, "Remove Goal 2");
  await page.getByLabel("Goal 1: how").selectOption("least total error");
  await page.getByLabel("Numbers to place").fill("0..5");
  await reads(page, "#problem-fault", /Too few labels/);
  await page.getByLabel("Numbers to place").fill("0..11");
  await press(page, "Find the best");
  await reads(page, "#gauges", /34, proven/);
  assert.equal(Math.min(...(await labels(page))), 0);
});

flow("the optima are counted and paged through", async (page) => {
  await open(page, "d20", "Solve");
  await press(page, "Count the best");
  await reads(page, "#count-verdict", /Exactly 6 optimal/);
  await reads(page, "#count-total", /^720$/);
  const seen = [];
  for (const place of [1, 2, 3, 4, 5, 6]) {
    await press(page, "Next numbering");
    await reads(page, "#page", new RegExp(`^${place} of 6$`));
    seen.push(await labels(page));
  }
  assert.deepEqual((await runCommand(page, /count/)).numberings, seen);
  await press(page, "Remove Goal 2");
  await press(page, "Remove Goal 1");
  await press(page, "Count the best");
  await reads(page, "#count-verdict", /Exactly 30,965,760/);
  await reads(page, "#page", /the first 200/);
});

flow("an edit is answered during a search, which stops with its best so far", async (page) => {
  await searchLong(page);
  await pick(page, 1);
  await page.keyboard.press("Escape");
  const before = await labels(page);
  await pick(page, 2, 120);
  const edited = await labels(page);
  assert.equal(edited.indexOf(2), before.indexOf(120));
  await reads(page, "#headline", /Searching/);
  await press(page, "Stop");
  await reads(page, "#headline", /not proven/);
  assert.deepEqual(await labels(page), edited, "the search leaves an edited die alone");
  await press(page, "Put it on the die");
  assert.notDeepEqual(await labels(page), edited);
  await press(page, "Edit");
  await reads(page, '[data-family="opposite"]', /Balanced/);
});

flow("a second tab is refused until the first is closed", async (page) => {
  await searchLong(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await open(other, "d6", "Solve");
  await press(other, "Find the best");
  await reads(other, "#notice", /1 search at a time/);
  await page.close();
  await eventually(async () => {
    await press(other, "Find the best");
    await other.locator("#headline", { hasText: "Proven best" }).waitFor({ timeout: 3000 });
  });
});
