// Every kind of design opens whole, and is then a die like any other.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import {
  download,
  drop,
  face,
  flows,
  labels,
  open,
  pick,
  press,
  program,
  reads,
  runCommand,
  settled,
  unfold,
  words,
} from "./studio.js";

const flow = flows();
const folder = mkdtempSync(join(tmpdir(), "designs-"));
after(() => rmSync(folder, { recursive: true }));

/**
 * The file that a command writes, which its last word names.
 * @param {string} command
 */
function made(command, status = 0) {
  const given = command.split(" ");
  try {
    execFileSync(program, given, { cwd: folder, timeout: 60_000 });
  } catch (error) {
    if (error.status !== status) throw error;
  }
  return readFileSync(join(folder, given.at(-1)));
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
async function bring(page, name, content, tab = "Solve") {
  await drop(page, name, content);
  await reads(page, "#title", new RegExp(name));
  await settled(page);
  await press(page, tab);
}

flow("a crystal is edited, solved, tilted and made, and its ends stay bare", async (page) => {
  await open(page, "crystal-7");
  assert.deepEqual(await labels(page), [1, 2, 3, 4, 5, 6, 7]);
  assert.deepEqual(await page.locator("#net .bare").allTextContents(), Array(14).fill(""));
  assert((await page.locator("#solid .bare:not([display])").count()) > 0);
  await page.locator("#net .bare .body").first().click({ force: true });
  assert.equal(await page.locator("#net .chosen").count(), 0);
  await pick(page, 1, 3);
  const checked = await runCommand(page, /check crystal-7 --numbers 3,2,1,4/);
  await page.locator("#families").getByText("Edges").click();
  await reads(page, "#sums-title", /Edge sums/);
  const sums = await page.locator("#solid .badge").allTextContents();
  assert.deepEqual(sums.map(Number), checked.families.edge.sums);

  await press(page, "Solve");
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  const solved = await labels(page);
  await press(page, "Tilt");
  await pick(page, 1);
  assert.equal(await page.locator("#moves button").count(), 2);
  await press(page, "Make");
  await reads(page, "#model", /mm/);
  const design = JSON.parse(await download(page, "design file"));
  assert.deepEqual([design.labels, design.shape.numbered_faces], [solved, 7]);
  await press(page, "Add this die to the set");
  assert((await download(page, "the set")).includes("my-d7.stl"));
});

flow("a crystal's mesh opens with bare ends, and its corners take labels", async (page) => {
  await bring(page, "long.stl", made("model crystal-4 --blank -o long.stl"));
  assert.deepEqual(await labels(page), [1, 2, 3, 4]);
  await page.locator("summary", { hasText: "Corners, edges" }).click();
  await page.getByLabel("Put the labels on").selectOption("corners");
  await reads(page, "#command", /--on vertices/);
  await page.locator("#places button").nth(9).waitFor();
  assert.equal(await page.locator("#solid .badge").count(), 10);
});

flow("a design in symbols is a die: it is swapped, tested, lettered and linked", async (page) => {
  const file = made("solve d6 --labels 0,0,1,1,2,skull --pin 0=skull -o mixed.json");
  const design = JSON.parse(file);
  const own = design.labels.map((label) => design.symbols[label]);
  await bring(page, "mixed.json", file);
  assert.deepEqual(await words(page), own);
  await reads(page, "#headline", /Proven best, says the file/);
  await reads(page, "#pins", /skull/);
  await press(page, "Make");
  assert.deepEqual(JSON.parse(await download(page, "design file")), design);

  await press(page, "Edit");
  await reads(page, "#balance", /like pair/);
  for (const word of ["2", "0"]) await face(page, word).first().press("Enter");
  const swapped = await words(page);
  assert.notDeepEqual(swapped, own);
  await press(page, "Test");
  for (const word of ["skull", "2", "skull"]) await press(page, `Rolled ${word}`);
  await reads(page, "#finding-headline", /3 rolls/);
  assert.match(await page.getAttribute("#chart svg", "aria-label"), /skull: 2/);
  await press(page, "Make");
  await unfold(page, "Text or a logo");
  await page.locator("#look-face-label").selectOption("skull");
  await page.locator("#look-face-text").fill("X");
  assert((await download(page, "STL")).length > 1000);
  await reads(page, "#command", /--text 'skull=X'/);
  const saved = JSON.parse(await download(page, "design file"));
  assert.deepEqual(
    saved.labels.map((label) => saved.symbols[label]),
    swapped,
  );

  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  await press(page, "Copy link");
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => window.copied));
  await reads(other, "#command", /--pin '0=skull'/);
  assert.deepEqual(await words(other), swapped);
  assert(await other.locator("#result").isHidden());
});

flow("a list that mixes numbers and words is solved and paged as symbols", async (page) => {
  await open(page, "chessex-d8", "Solve");
  const before = await words(page);
  await page.getByLabel("Numbers to place").fill("0,0,1,1,2,2,3,bad luck");
  await reads(page, "#command", /bad luck/);
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  const mix = ["0", "0", "1", "1", "2", "2", "3", "bad luck"];
  assert.deepEqual((await words(page)).sort(), mix);
  await press(page, "Count the best");
  await press(page, "Next numbering");
  await reads(page, "#page", /^1 of/);
  assert.deepEqual((await words(page)).sort(), mix);
  for (const step of ["Undo", "Undo", "Undo"]) await press(page, step);
  assert.deepEqual(await words(page), before);
});

flow("spare labels, groups and pins that have no numbering all open", async (page) => {
  writeFileSync(join(folder, "groups.txt"), "pair: 0 2\n");
  const asked = "--spare --groups groups.txt --goal vertex:highest";
  await bring(page, "a.json", made(`solve d4 --labels 1..6 ${asked} --require pair=9 -o a.json`));
  await reads(page, "#headline", /Proven best, says the file/);
  const again = await runCommand(page, /--labels 1,2,3,4,5,6 --spare --groups/, folder);
  assert.deepEqual(again.labels, await labels(page));
  await press(page, "Edit");
  await reads(page, '#balance [data-family="pair"]', /pair\s+9/);

  await bring(page, "no.json", made("solve d6 --pin 0=1 --require vertex -o no.json", 1));
  await reads(page, "#headline", /Proven impossible, says the file/);
  await reads(page, "#command", /--pin '0=1'/);
});

flow("a certificate opens with its problem, its numbering and its verdict", async (page) => {
  const file = made("solve d8 --pin 0=5 --goal vertex:worst --certificate proof.json");
  await bring(page, "proof.json", file);
  await reads(page, "#headline", /Proven best, says the file/);
  await reads(page, "#command", /--goal vertex:worst --pin '0=5'/);
  assert.deepEqual(await labels(page), JSON.parse(file).labels);
});

flow("a numbering opens with no verdict, a stale one or a damaged problem", async (page) => {
  await bring(page, "plain.json", made("check d4 --on vertices --numbers 5,6,8,7 -o plain.json"));
  assert(await page.locator("#result").isHidden());
  assert.deepEqual(await page.locator("#solid .badge").allTextContents(), ["5", "6", "8", "7"]);

  const design = JSON.parse(made("solve d8 -o solved.json"));
  const edits = { stale: { labels: [1, 2, 3, 4, 5, 6, 7, 8] }, damaged: { problem: { pins: 7 } } };
  for (const [name, edit] of Object.entries(edits)) {
    const edited = { ...design, ...edit };
    await bring(page, `${name}.json`, JSON.stringify(edited));
    assert.deepEqual(await labels(page), edited.labels);
    assert(await page.locator("#result").isHidden());
  }
  await press(page, "Edit");
  await reads(page, "#warnings", /problem is left out/);
});

flow("a labelling of several kinds of place shows each label on its own place", async (page) => {
  const rule = "--require edge.difference:distinct";
  const file = made(`solve d4 --on faces,vertices,edges ${rule} -o total.json`);
  const all = JSON.parse(file).labels.map(String);
  await bring(page, "total.json", file);
  await reads(page, "#command", /--on '?faces,vertices,edges/);
  await reads(page, "#rules", /Edges have different differences/);
  await page.locator(`#net .face[data-label="${all[0]}"]`).waitFor();
  assert.deepEqual(await page.locator("#solid .badge").allTextContents(), all.slice(4));
  await press(page, "Find the best");
  await reads(page, "#headline", /Every rule is met/);
});
