import assert from "node:assert/strict";
import {
  download,
  drop,
  flows,
  labels,
  open,
  pick,
  press,
  reads,
  runCommand,
  searchLong,
} from "./studio.js";

const flow = flows();

flow("the defaults give a proven d20 that keeps its pin, as the command does", async (page) => {
  await open(page, "chessex-d20", "Solve");
  const before = await labels(page);
  await pick(page, 7);
  await press(page, "Pin 7");
  await reads(page, "#command", /--pin/);
  assert(await page.getByLabel("Opposites are balanced").isChecked());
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
  await page.getByLabel("Corners are balanced").check();
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven impossible/);
  await page.getByLabel("Corners are balanced").uncheck();
  await reads(page, "#effort", /as it was before/);
  await page.getByLabel("Opposites are balanced").uncheck();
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

flow("a search starts from the die, and never makes it worse", async (page) => {
  await open(page, "d120", "Solve");
  await reads(page, "#command", /--start balanced-d120/);
  await page.getByLabel("Give up after").selectOption("1 second");
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best|not proven/);
  await press(page, "Edit");
  await reads(page, '[data-family="vertex"]', /Balanced/);
  await reads(page, "#targets", /242 for 4 faces, 363 for 6 faces and 605 for 10/);

  await open(page, "chessex-d12", "Solve");
  await pick(page, 1, 12);
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  assert.deepEqual((await runCommand(page, /\| .*--start -/)).labels, await labels(page));
});

flow("a verdict is green only while it holds of the die, and spares a pin", async (page) => {
  await open(page, "chessex-d12", "Solve");
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  await pick(page, 1, 2);
  await reads(page, "#headline", /An earlier answer/);
  await pick(page, 1);
  await press(page, "Pin 1");
  await press(page, "Put it on the die");
  await reads(page, "#notice", /pinned 1/);
  assert.deepEqual(await labels(page, "#net .pinned"), [1]);
  for (const step of ["Undo", "Undo"]) await press(page, step);
  await reads(page, "#headline", /Proven best/);
});

flow("a count outlives a search, and paging through it is one step", async (page) => {
  await open(page, "chessex-d20", "Solve");
  const before = await labels(page);
  await press(page, "Count the best");
  await reads(page, "#count-verdict", /Exactly 6/);
  for (let pages = 0; pages < 4; pages++) await press(page, "Next numbering");
  await press(page, "Undo");
  assert.deepEqual(await labels(page), before);
  await page.getByRole("button", { name: "Find the best" }).dblclick();
  await reads(page, "#headline", /Proven best/);
  await reads(page, "#count-verdict", /Exactly 6/);
});

flow("a solved design file keeps its problem, its pins and its proof", async (page) => {
  await open(page, "chessex-d12", "Solve");
  await pick(page, 12);
  await press(page, "Pin 12");
  await page.getByLabel("Goal 2: what").selectOption("Lopsidedness");
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  const [, lopsidedness] = (await page.innerText("#gauges")).match(
    /Lopsidedness, least\s+([\d.]+)/,
  );
  await press(page, "Edit");
  assert.equal(await page.innerText("#moment"), lopsidedness);
  await press(page, "Make");
  const design = await download(page, "design file");
  await drop(page, "solved.json", design);
  await reads(page, "#title", /solved.json/);
  await labels(page);
  assert(design.equals(await download(page, "design file")));
  await press(page, "Solve");
  await reads(page, "#headline", /Proven best, says the file/);
  await reads(page, "#command", /--goal moment:squared --pin/);
});

flow("a new number can be pinned before the first search", async (page) => {
  await open(page, "chessex-d10", "Solve");
  await page.getByLabel("Numbers to place").fill("10..100:10");
  await press(page, "Put these on the die now, to pin one");
  const before = await labels(page);
  await pick(page, 100);
  await press(page, "Pin 100");
  await press(page, "Find the best");
  await reads(page, "#headline", /Proven best/);
  assert.equal((await labels(page)).indexOf(100), before.indexOf(100));
});
