import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import {
  download,
  drop,
  flows,
  labels,
  open,
  pick,
  press,
  program,
  reads,
  runCommand,
  unfold,
} from "./studio.js";

const flow = flows();
const folder = mkdtempSync(join(tmpdir(), "puzzles-"));
after(() => rmSync(folder, { recursive: true }));

flow("every classic puzzle loads and is solved", async (page) => {
  await open(page, "d4", "Solve");
  await unfold(page, "Classic puzzles");
  const shown = [/face=26/, /face:equal/, /prime/, /cyclic/, /highest/, /unlike/, /sword/];
  for (const [index, command] of shown.entries()) {
    await page.locator("#classic-list button").nth(index).click();
    await reads(page, "#command", command);
    await press(page, "Find the best");
    await reads(page, "#headline", /Proven best|Every rule is met/);
    if (index === 0) await page.locator('#net .face[data-label="(26)"]').nth(5).waitFor();
  }
  assert.equal(await page.locator('#net .face[data-label="sword"]').count(), 3);
  await press(page, "Make");
  await reads(page, "#command", /model d6 --numbers \S*skull/);
  assert.equal(JSON.parse(await download(page, "design file")).symbols[3], "skull");
});

flow("groups are picked on corners, and take a rule and a pin", async (page) => {
  await open(page, "balanced-d4", "Solve");
  const before = await labels(page);
  const corner = (place) => page.locator(`#places [data-place="${place}"]`);
  await unfold(page, "Corners, edges");
  await page.getByLabel("Put the labels on").selectOption("corners");
  await press(page, "Pick a group on the die");
  await page.locator('#net .badge[data-group="0"]:not([display])').first().click();
  await corner(1).press("ArrowRight");
  await page.keyboard.press("Enter");
  await press(page, "Add the group");
  assert.equal(await page.getByLabel("Your groups").inputValue(), "mine: 0 2");
  await unfold(page, "Another rule");
  await page.getByLabel("Which groups").selectOption("mine");
  await page.getByLabel("What must hold").selectOption("add up to");
  await page.getByLabel("Value").fill("7");
  await press(page, "Add the rule");
  await corner(2).click();
  await press(page, "Pin 3");
  await reads(page, "#command", /--pin '2=3'/);
  await press(page, "Find the best");
  await reads(page, "#headline", /Every rule is met/);
  const placed = await page.locator("#solid .badge").allTextContents();
  assert.deepEqual([placed[0], placed[2]], ["4", "3"]);
  await reads(page, "#about", /mine: sums\s+7/);
  writeFileSync(join(folder, "groups.txt"), await download(page, "groups.txt"));
  assert.equal((await runCommand(page, /--groups groups.txt/, folder)).status, "optimal");
  const answer = await download(page, "what is on the die");
  await press(page, "Count the best");
  await reads(page, "#count-total", /^2$/);
  await press(page, "Next numbering");
  await reads(page, "#page", /^1 of/);
  await press(page, "Make");
  assert.match(`${await download(page, "SVG")}`, /^<svg/);
  await press(page, "Tilt");
  await press(page, "Put the labels on the faces");
  assert.deepEqual(await labels(page), before);

  await drop(page, "puzzle.json", answer);
  await reads(page, "#headline", /Every rule is met, says the file/);
  await reads(
    page,
    "#command",
    /--on vertices --groups groups.txt --require 'mine=7' .*--pin '2=3'/,
  );
  assert.deepEqual(await page.locator("#solid .badge").allTextContents(), placed);
  assert(answer.equals(await download(page, "what is on the die")));
});

flow("the odds and a largest value can be goals", async (page) => {
  await open(page, "chessex-d8", "Solve");
  await page.getByLabel("Goal 1: what").selectOption("Drift of the odds");
  await page.getByLabel("Goal 2: how").selectOption("highest top sum");
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  const solved = await runCommand(page, /--goal odds:squared --goal max:neighbor:highest/);
  assert.deepEqual(solved.labels, await labels(page));
  assert(await page.locator("#certify").isHidden());
});

flow("a proof's certificate is one that verify accepts", async (page) => {
  await open(page, "chessex-d12", "Solve");
  await press(page, "Find the best");
  const input = await download(page, "certificate");
  assert.equal(JSON.parse(input).status, "optimal");
  execFileSync(program, ["verify", "-"], { input });
});

flow("a link carries a die and its problem, and a bad one changes nothing", async (page) => {
  await open(page, "chessex-d8", "Solve");
  await pick(page, 1, 2, 8);
  await press(page, "Pin 8");
  await press(page, "Remove Goal 2");
  const shared = await labels(page);
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  await press(page, "Copy link");
  const link = await page.evaluate(() => window.copied);
  await open(page, "d4");
  const other = await page.context().newPage();
  await other.goto(link);
  await reads(other, "#command", /solve chessex-d8 --goal vertex:squared --pin/);
  assert.deepEqual(await labels(other), shared);

  const follow = (carried) => other.evaluate((hash) => (location.hash = hash), `die=${carried}`);
  await follow("%7B");
  await reads(other, "#notice", /link is damaged/);
  await follow(JSON.stringify({ name: "d6", labels: [1, 2] }));
  await reads(other, "#notice", /6 faces/);
  assert.deepEqual(await labels(other), shared);
  const problem = { rules: ["<b id=planted>", "constructor"], goals: ["__proto__"] };
  await follow(JSON.stringify({ name: "d4", labels: [1, 2, 3, 4], problem, solved: {} }));
  await reads(other, "#rules", /<b id.*planted>[^]*constructor/);
  assert.equal(await other.locator("#planted, #result:not([hidden])").count(), 0);
});

flow("the page of a count that is on screen is the one that is downloaded", async (page) => {
  await page.getByRole("button", { name: "Solve a puzzle" }).click();
  await press(page, "A magic cube, on its edges");
  await press(page, "Count the best");
  for (let pages = 0; pages < 4; pages++) await press(page, "Next numbering");
  await reads(page, "#page", /^4 of/);
  await labels(page);
  const { labels: saved, problem } = JSON.parse(await download(page, "what is on the die"));
  assert.deepEqual(saved.map(String), await page.locator("#places button").allTextContents());
  assert.deepEqual(problem.rules, ["face=26"]);
});

flow("a group leaves the default rule and goals as they were", async (page) => {
  await open(page, "d12", "Solve");
  await reads(page, "#command", /solve/);
  await unfold(page, "Corners, edges");
  await page.getByLabel("Your groups").fill("mine: 0 1");
  await reads(
    page,
    "#command",
    /groups.txt --require opposite --goal vertex:squared --goal neighbor/,
  );
});

flow("a link is copied where there is no clipboard API", async (page) => {
  await open(page, "d6");
  await page.evaluate(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    addEventListener("copy", ({ target }) => (window.copied = target.value));
  });
  await press(page, "Copy link");
  assert.match(await page.evaluate(() => window.copied), /#die=/);
});
