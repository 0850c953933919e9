import assert from "node:assert/strict";
import { download, drop, flows, open, pick, press, reads } from "./studio.js";

const flow = flows();

flow("rolls are tapped, taken back, kept and downloaded", async (page) => {
  await open(page, "chessex-d8", "Test");
  for (const label of [3, 3, 8]) await press(page, `Rolled ${label}`);
  await pick(page, 5, 1);
  await press(page, "Take one back");
  await page.reload();
  await reads(page, "#finding-headline", /Too few rolls: 4 rolls/);
  assert.equal(`${await download(page, "rolls")}`, "3\n3\n8\n5\n");
  await press(page, "Clear");
  await press(page, "Undo");
  await reads(page, "#hint", /4 rolls; the last was 5/);
  await reads(page, "#panel-test", /false alarm/);
});

flow("a dropped tally gives a verdict, a chart and colours", async (page) => {
  await open(page, "balanced-d6", "Test");
  const tally = "number,count\n1,100\n2,100\n3,100\n4,100\n5,100\n6,190\n";
  await drop(page, "tally.csv", Buffer.from(`\ufeff${tally}`, "utf16le"));
  await reads(page, "#finding-headline", /Biased: 690 rolls/);
  await reads(page, "#command", /rolls balanced-d6 tally.csv/);
  assert.equal(await page.locator("#chart rect").count(), 6);
  const disc = page.locator("#net .badge", { hasText: "190" }).locator("circle");
  assert.equal(await disc.getAttribute("fill"), "#b04c08");
  await press(page, "Rolled 6");
  await reads(page, "#notice", /plain list/);
  await page.getByLabel("My die is laid out").uncheck();
  await reads(page, "#command", /rolls cube tally.csv/);
  await page.getByLabel("Rolls: a list").fill("1\n2\n9");
  await reads(page, "#test-fault", /line 3/);
  assert(await page.locator("#finding").isHidden());
});

flow("one tap for each number is rolls, and a file of two dice is named as such", async (page) => {
  await open(page, "balanced-d6", "Test");
  for (const label of [6, 5, 6, 4, 5, 6]) await press(page, `Rolled ${label}`);
  await reads(page, "#finding-headline", /Too few rolls: 6 rolls/);
  const rows = "2,6\n1,6\n4,6\n3,6\n6,6\n5,5\n".repeat(10);
  await drop(page, "two.csv", Buffer.from(`red,blue\n${rows}`));
  await reads(page, "#test-fault", /one die at a time.*Biased: blue, of 2 dice/);
  await page.locator("#column-field input").fill("blue");
  await reads(page, "#finding-headline", /Biased: 60 rolls/);
});
