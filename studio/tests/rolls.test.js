import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { download, drop, flows, open, pick, press, reads, runCommand } from "./studio.js";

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
});

flow("a dropped tally gives a verdict, a chart and colours", async (page) => {
  await open(page, "balanced-d6", "Test");
  const tally = "number,count\n1,100\n2,100\n3,100\n4,100\n5,100\n6,190\n";
  await page.getByLabel("My die is laid out").check();
  await drop(page, "tally.csv", Buffer.from(`\ufeff${tally}`, "utf16le"));
  await reads(page, "#finding-headline", /Biased: 690 rolls/);
  await reads(page, "#command", /rolls balanced-d6 tally.csv/);
  assert.equal(await page.locator("#chart rect").count(), 6);
  const disc = page.locator("#net .badge", { hasText: "190" }).locator("circle");
  assert.equal(await disc.getAttribute("fill"), "#b04c08");
  for (const [kind, start] of Object.entries({
    chart: /^<svg/,
    handout: /^%PDF/,
    "chi-square": /"190","115.0"/,
  })) {
    assert.match(`${await download(page, kind)}`, start);
  }
  await press(page, "Rolled 6");
  await reads(page, "#notice", /plain list/);
  await page.getByLabel("My die is laid out").uncheck();
  await reads(page, "#command", /rolls balanced-d6 tally.csv --any-layout/);
  await page.getByLabel("Rolls: a list").fill("1\n2\n9");
  await reads(page, "#test-fault", /line 3/);
  assert(await page.locator("#finding").isHidden());
});

flow("one tap for each number is rolls, and a file of two dice fills the shelf", async (page) => {
  await open(page, "balanced-d6", "Test");
  for (const label of [6, 5, 6, 4, 5, 6]) await press(page, `Rolled ${label}`);
  await reads(page, "#finding-headline", /Too few rolls: 6 rolls/);
  const rows = "2,6\n1,6\n4,6\n3,6\n6,6\n5,5\n".repeat(10);
  await drop(page, "two.csv", Buffer.from(`red,blue\n${rows}`));
  await reads(page, "#title", /^red$/);
  await reads(
    page,
    "#tested-shelf",
    /6 rolls[^]*blue[^]*Biased: 60 rolls[^]*Bias \d+%[^]*red[^]*No bias/,
  );
  await press(page, "Another die like this");
  await reads(page, "#title", /^red 2$/);
  await page.getByLabel("Rolls: a list").fill("My rolls\n3\n4");
  await reads(page, "#finding-headline", /2 rolls/);
  for (const label of [1, 2]) await press(page, `Rolled ${label}`);
  await reads(page, "#hint", /4 rolls; the last was 2/);
});

flow("rolls wait to be told their die, and no layout is assumed", async (page) => {
  await drop(page, "mine.txt", "1\n2\n3\n4\n5\n6\n".repeat(30));
  await reads(page, "#which-title", /Which die is it/);
  await press(page, "d6");
  await reads(page, "#finding-headline", /No bias found.*180 rolls/);
  await reads(page, "#command", /rolls d6 mine.txt --ongoing$/);
});

flow("a workbook opens", async (page) => {
  await open(page, "d20", "Test");
  const path = "../../crates/dicewright-formats/tests/formats/data/rolls.xlsx";
  await drop(page, "rolls.xlsx", readFileSync(new URL(path, import.meta.url)));
  await reads(page, "#finding-headline", /120 rolls/);
});

flow("the odds of the open die are the command's", async (page) => {
  await open(page, "d6", "Odds");
  await page.getByLabel("How many").fill("2");
  await page.getByLabel("Other dice").fill("d4");
  await reads(page, "#odds-tables", /9.5 on average/);
  assert.equal((await runCommand(page, /odds 2xbalanced-d6 d4/)).mean.toFixed(1), "9.5");
  assert.match(`${await download(page, "handout of the odds")}`, /^%PDF/);
});

flow("several files that wait each get a die, and Undo makes no twins", async (page) => {
  await drop(page, "red.txt", "1\n2\n", { "blue.txt": "3\n4\n5\n" });
  await reads(page, "#told", /blue.txt/);
  await press(page, "d6");
  await reads(page, "#tested-shelf", /blue[^]*3 rolls[^]*My d6[^]*2 rolls/);
  await page.locator("#tested-shelf .saved").last().click();
  await reads(page, "#title", /My d6/);
  await press(page, "Rolled 6");
  for (let steps = 0; steps < 4; steps++) await press(page, "Undo");
  await press(page, "Start");
  await reads(page, "#shelf", /blue/);
  assert.equal(await page.locator("#shelf .saved").count(), 2);
});

flow("the command for the odds has the die's own labels", async (page) => {
  await press(page, "Test");
  await press(page, "d00");
  await reads(page, "#title", /d00/);
  await press(page, "Odds");
  await reads(page, "#command", /odds My-d00.json/);
  assert.equal(Math.max(...JSON.parse(await download(page, "My-d00.json")).labels), 90);
});
