// What the page does when the server is slow, busy or gone.

import assert from "node:assert/strict";
import {
  anotherTab,
  download,
  eventually,
  flows,
  labels,
  oneFile,
  open,
  press,
  reads,
  searchLong,
} from "./studio.js";

const flow = flows(!oneFile);

flow("the page catches up by itself when the server is back", async (page) => {
  await open(page, "chessex-d8", "Solve");
  const before = await labels(page);
  await page.route("**/api/*", (route) => route.abort());
  for (const label of [1, 2]) await page.locator(`#net [data-label="${label}"] .numeral`).click();
  await reads(page, "#notice", /not answering/);
  await page.unrouteAll();
  const after = await labels(page);
  assert.equal(after.indexOf(1), before.indexOf(2));
  assert(await page.locator("#notice").isHidden());
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  await press(page, "Undo");
  await press(page, "Make");
  assert.deepEqual(JSON.parse(await download(page, "design file")).labels, after);
});

flow("the old die cannot be picked while another loads", async (page) => {
  await open(page, "d4");
  await open(page, "d20");
  const held = [];
  await page.route("**/api/check", (route) => held.push(route));
  await press(page, "Undo");
  await page.locator('#net [data-label="20"] .numeral').click({ force: true });
  assert(await page.locator("#pin").isHidden());
  await Promise.all(held.map((route) => route.continue()));
  assert.equal((await labels(page)).length, 4);
});

flow("a refused search leaves the last verdict and count", async (page) => {
  await open(page, "chessex-d8", "Solve");
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  await press(page, "Count the best");
  await reads(page, "#count-verdict", /Exactly/);
  await searchLong(await anotherTab(page));
  for (const search of ["Find the best", "Count the best"]) {
    await press(page, search);
    await reads(page, "#notice", /1 search at a time/);
    await reads(page, "#headline", /Proven best/);
    await reads(page, "#count-verdict", /Exactly/);
  }
});

flow("a second tab is refused until the first is closed", async (page) => {
  await searchLong(page);
  const other = await anotherTab(page);
  await open(other, "d6", "Solve");
  await press(other, "Find the best");
  await reads(other, "#notice", /1 search at a time/);
  await page.close();
  await eventually(async () => {
    await press(other, "Find the best");
    await other.locator("#headline", { hasText: "Proven best" }).waitFor({ timeout: 3000 });
  });
});
