import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  anotherTab,
  download,
  flows,
  fonts,
  labels,
  oneFile,
  open,
  pick,
  press,
  reads,
  searchLong,
  words,
} from "./studio.js";

/** @import { Page } from "playwright-core" */

const flow = flows();
const saved = (name) => readFileSync(new URL(`data/${name}.json`, import.meta.url), "utf8");

/**
 * @param {Page} page
 * @param {string} text
 */
async function reloadWith(page, text, version = 1) {
  await page.evaluate(
    ([key, text]) => {
      sessionStorage.clear();
      localStorage.clear();
      localStorage.setItem(key, text);
    },
    [`dicewright.studio.${version}`, text],
  );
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
    await page.locator("#look-size").fill("22");
    await press(page, "Tilt");
    await pick(page, 3);
    await reads(page, "#route", /^3$/);
    const inView = await labels(page, "#solid .face:not([display])");

    await page.reload();
    await reads(page, "#route", /^3$/);
    assert.deepEqual(await labels(page), solved);
    assert.deepEqual(await labels(page, "#solid .face:not([display])"), inView);
    await press(page, "Make");
    await reads(page, "#model", /22 mm/);
    await press(page, "Solve");
    await reads(page, "#headline", /Proven best/);
    await reads(page, "#pins", /12/);
    for (const step of ["Undo", "Undo"]) await press(page, step);
    assert.deepEqual(await labels(page), shop);
  },
);

// Users have this in their browsers. Never change the file: add another for a new version.
flow("work that version 1 saved still opens", async (page) => {
  await reloadWith(page, saved("state-1"));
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

// Version 1 kept its font in a cache, which only a served page has.
const servedFlow = oneFile ? flows(false) : flow;

servedFlow("version 1's history, its redo and its font come through whole", async (page) => {
  const old = JSON.parse(saved("state-1"));
  old.future = [old.past[0]];
  old.make.font = "old.ttf";
  await page.evaluate(
    async (bytes) => {
      const cache = await caches.open("dicewright.fonts");
      await cache.put("/fonts?name=old.ttf", new Response(new Uint8Array(bytes)));
    },
    [...readFileSync(fonts()[0])],
  );
  await reloadWith(page, JSON.stringify(old));
  await press(page, "Redo");
  await reads(page, "#title", /chessex-d8/);
  for (const step of [old.die, ...old.past.toReversed()]) {
    await press(page, "Undo");
    assert.deepEqual(await labels(page), step.labels);
    assert.equal((await labels(page, "#net .pinned")).length, step.pins.length);
  }
  for (let steps = 0; steps < 4; steps++) await press(page, "Redo");
  await reads(page, "#headline", /Proven best/);
  await press(page, "Make");
  await reads(page, "#look-font-name", /old.ttf/);
  await reads(page, "#model", /20 mm/);
});

flow("work that version 2 saved still opens", async (page) => {
  await reloadWith(page, saved("state-2"), 2);
  await reads(page, "#headline", /Proven best/);
  await reads(page, "#count-verdict", /Exactly 1 optimal/);
  assert.deepEqual(await labels(page, "#net .pinned"), [4]);
  await press(page, "Tilt");
  await reads(page, "#command", /--visit 4..1 --score 4,1$/);
  await press(page, "Make");
  await reads(page, "#command", /--size 20 --chamfer 0.4/);
  for (let steps = 0; steps < 4; steps++) await page.keyboard.press("Control+z");
  await reads(page, "#title", /chessex-d8/);
});

flow("a saved die keeps its numbering when the atlas gets a better one", async (page) => {
  const state = JSON.parse(saved("state-2"));
  const numbers = Array.from({ length: 120 }, (_, face) => face + 1);
  const die = { name: "balanced-d120", file: null, labels: numbers, own: true, pins: [] };
  const blank = { solved: null, counted: null, route: [] };
  await reloadWith(page, JSON.stringify({ ...state, die: { ...state.die, ...die, ...blank } }), 2);
  await press(page, "Make");
  assert.deepEqual(JSON.parse(await download(page, "design file")).labels, numbers);
});

/**
 * @param {Page} page
 * @param {string} name A file that holds all of local storage.
 */
async function reloadWithStorage(page, name) {
  await page.evaluate(
    (entries) => {
      sessionStorage.clear();
      localStorage.clear();
      Object.assign(localStorage, entries);
    },
    JSON.parse(saved(name)),
  );
  await page.reload();
}

// Each has opened the same three design files. Version 2 kept them stripped, beside their text.
for (const version of [2, 3]) {
  flow(`the design files that version ${version} saved still open whole`, async (page) => {
    await reloadWithStorage(page, `storage-${version}`);
    await reads(page, "#headline", /Proven best, says the file/);
    await reads(page, "#command", /solve symbols.json .*--pin '0=skull'/);
    assert.equal((await words(page))[0], "skull");
    await press(page, "Make");
    assert.equal(JSON.parse(await download(page, "design file")).status, "optimal");
    await press(page, "Solve");
    await press(page, "Undo");
    await reads(page, "#headline", /Every rule is met, says the file/);
    await press(page, "Undo");
    await reads(page, "#command", /solve spare.json .*--spare/);
    await reads(page, "#headline", /Proven best, says the file/);

    await press(page, "Start");
    await page.locator("#shelf .saved", { hasText: "corners.json" }).click();
    const { on, groups, problem } = JSON.parse(await download(page, "what is on the die"));
    assert.deepEqual([on, groups[0].family, problem.rules], ["vertices", "pair", ["pair=7"]]);
    await page.getByLabel("Give up after").selectOption({ index: 0 });
    await press(page, "Start");
    assert.equal(await page.locator("#shelf .saved", { hasText: "corners" }).count(), 1);
  });
}

flow("a link with no version keeps only the pins that were in force", async (page) => {
  const follow = (problem) => {
    const carried = JSON.stringify({ name: "d4", labels: [1, 2, 3, 4], pins: [0], problem });
    return page.evaluate((hash) => (location.hash = hash), `die=${carried}`);
  };
  await follow({ on: "faces", labels: "a:3,b", pins: "1=b" });
  await reads(page, "#command", /a:3,b'? --pin '1=b'$/);
  await follow({ on: "faces", labels: "", pins: "1=b" });
  await reads(page, "#command", /solve d4 --pin '0=1'( --start -)?$/);
});

flow("saved work of the wrong form is set aside, and breaks nothing", async (page) => {
  const good = JSON.parse(saved("state-2"));
  const dice = [{ labels: "1" }, { pins: [9] }, { solved: {} }, { make: { size: 3 } }];
  const damaged = [null, { ...good, past: [7] }];
  damaged.push(...dice.map((fields) => ({ ...good, die: { ...good.die, ...fields } })));
  for (const text of damaged.map((state) => JSON.stringify(state))) {
    await reloadWith(page, text, 2);
    await reads(page, "#notice", /could not be read/);
    assert.equal(await page.evaluate(() => localStorage["dicewright.studio.damaged"]), text);
  }
  await open(page, "d6");
  assert.equal((await labels(page)).length, 6);
});

flow("a full storage is reported until there is room, and work goes on", async (page) => {
  await open(page, "chessex-d8");
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  await pick(page, 1, 2);
  await reads(page, "#notice", /no room/);
  const edited = await labels(page);
  await page.reload();
  assert.deepEqual(await labels(page), edited);
  await press(page, "Make");
  assert.deepEqual(JSON.parse(await download(page, "design file")).labels, edited);
  await press(page, "Edit");
  await page.evaluate(() => localStorage.clear());
  await pick(page, 1, 2);
  assert(await page.locator("#notice").isHidden());
});

flow("an older tab never writes over another's work", async (page) => {
  await open(page, "chessex-d8");
  const other = await anotherTab(page);
  await pick(other, 1, 2);
  const theirs = await labels(other);
  await other.close();
  await page.locator("#solid").press("ArrowUp");
  assert.deepEqual(await labels(await anotherTab(page)), theirs);
  await pick(page, 3, 4);
  await press(page, "Start");
  assert.equal(await page.locator("#shelf .saved").count(), 2);
  await page.locator("#shelf li").last().getByText("Remove").click();
  await press(page, "Put it back");
  await page.locator("#shelf .saved").last().click();
  assert.deepEqual(await labels(page), theirs);
});

flow("Undo and Redo bring back each die with its problem and its verdict", async (page) => {
  await open(page, "chessex-d8");
  await open(page, "chessex-d12", "Solve");
  await press(page, "Remove Goal 2");
  await page.getByLabel("Numbers to place").fill("0..11");
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  const solved = await labels(page);
  for (let steps = 0; steps < 4; steps++) await press(page, "Undo");
  await reads(page, "#title", /chessex-d8/);
  await reads(page, "#told", /Undid opening chessex-d12/);
  await labels(page);
  assert(await page.locator("#result").isHidden());
  for (let steps = 0; steps < 4; steps++) await press(page, "Redo");
  await reads(page, "#headline", /Proven best/);
  assert.deepEqual(await labels(page), solved);
  assert.equal(await page.getByLabel("Numbers to place").inputValue(), "0..11");
  assert.equal(await page.locator("#goals li").count(), 1);
});

flow("a reload during a search keeps its best, even off the die", async (page) => {
  await searchLong(page);
  await pick(page, 2, 120);
  const edited = await labels(page);
  await page.reload();
  await reads(page, "#verdict", /search ended/);
  await press(page, "Put it on the die");
  assert.notDeepEqual(await labels(page), edited);
});
