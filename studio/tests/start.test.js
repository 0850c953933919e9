import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { drop, flows, labels, open, PHONE, pick, press, reads, runCommand } from "./studio.js";

const flow = flows();
const folder = mkdtempSync(join(tmpdir(), "studio-"));
after(() => rmSync(folder, { recursive: true }));

const D4 = "1: 2 3 4\n2: 1 4 3\n3: 1 2 4\n4: 1 3 2\n";
const PRISM = "1: 3 4 5\n2: 5 4 3\n3: 1 5 2 4\n4: 1 3 2 5\n5: 1 4 2 3\n";

flow("it opens on the perfect d20 beside the shop d20", async (page) => {
  await reads(page, "#perfect-range", /52 to 53/);
  await reads(page, "#shop-range", /41 to 64/);
  await reads(page, "#shop-worth", /by 0.095/);
  await reads(page, "#steady-worth", /by 0.024/);
  await page.locator("#shop-sums .chip").last().hover();
  await reads(page, "#rivals-readout", /= 64, 11.5 over/);
  assert.equal(await page.locator("#shop .face.lit").count(), 5);
  assert.equal((await runCommand(page, /compare/)).dice.length, 3);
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
  await page.setInputFiles("#choose-file-input", {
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

flow(
  "a typed shape opens as its card does, and a mesh says that it has stand-ins",
  async (page) => {
    await open(page, "D12");
    await reads(page, "#title", /balanced-d12/);
    await reads(page, "#standing", /best numbering, proven/);
    await press(page, "Start");
    await page.getByLabel("Faces, if").fill("4");
    const corners = "1 1 1\n1 -1 -1\n-1 1 -1\n-1 -1 1";
    await drop(page, "d4.off", `OFF\n4 4 0\n${corners}\n3 0 1 2\n3 0 3 1\n3 0 2 3\n3 1 3 2\n`);
    await reads(page, "#title", /d4.off/);
    await reads(page, "#stand-in", /no engraving is read/);
    await drop(page, "prism.txt", PRISM);
    await reads(page, "#subtitle", /5 faces/);
  },
);

flow("a list can be typed, and its fault is shown beside it", async (page) => {
  await press(page, "Fill in a d8 as an example");
  const list = await page.getByLabel("Neighbor list").inputValue();
  await page.getByLabel("Neighbor list").fill(list.replace("1: 3 4 7", "1: 3 4 8"));
  await press(page, "Open the list");
  await reads(page, "#by-list #notice", /line \d/);
  await page.getByLabel("Neighbor list").fill(list);
  await press(page, "Open the list");
  await reads(page, "#subtitle", /Octahedron/);
  assert(await page.locator("#notice").isHidden());
});

flow("the command names a file that looks like a shape or a flag", async (page) => {
  for (const name of ["d20", "-d8.txt"]) {
    writeFileSync(join(folder, name), D4);
    await drop(page, name, D4);
    const checked = await runCommand(page, new RegExp(`check ./${name}$`), folder);
    assert.deepEqual(checked.labels, [1, 2, 3, 4]);
  }
});

flow("the browser's Back and Forward move between tabs", async (page) => {
  await open(page, "d6", "Tilt");
  await page.goBack();
  await reads(page, "#panel-edit", /How balanced/);
  await page.goForward();
  await reads(page, "#panel-tilt", /tilt puzzle/);
});

flow(
  "a tap or a key on a sum turns its faces into view",
  async (page) => {
    const seen = page.locator("#shop .face.lit:not([display])");
    await page.locator("#shop-sums .chip").first().tap();
    await reads(page, "#rivals-readout", /= 41/);
    assert.equal(await seen.count(), 5);
    await page.locator("#shop-sums .chip").first().press("ArrowRight");
    await reads(page, "#rivals-readout", /= 44/);
    assert.equal(await seen.count(), 5);
  },
  PHONE,
);

flow("each offer leads to its work, and keeps the open die", async (page) => {
  const offers = [
    ["Test my die", "#panel-test", /Which die is it/],
    ["Find the best numbering", "#solve", /Find the best/],
    ["Solve a puzzle", "#classic-list", /magic cube/],
    ["Make a set", "#save-set", /Download the set/],
  ];
  for (const [name, selector, words] of offers) {
    await press(page, "Start");
    await page.getByRole("button", { name }).click();
    await reads(page, selector, words);
    await reads(page, "#title", name === "Make a set" ? /Your set/ : /chessex-d20/);
  }
});
