import assert from "node:assert/strict";
import {
  eventually,
  face,
  flows,
  labels,
  open,
  PHONE,
  pick,
  press,
  reads,
  runCommand,
} from "./studio.js";

/** @import { Page } from "playwright-core" */

const flow = flows();

/** @param {Page} page */
const inView = async (page) => `${await labels(page, "#solid .face:not([display])")}`;

/** @param {Page} page */
const lit = async (page) => (await labels(page, "#net .lit")).sort((a, b) => a - b);

flow("the die turns by mouse and by keys, and a drag picks nothing", async (page) => {
  await open(page, "chessex-d20");
  const first = await inView(page);
  await page.locator("#solid").hover();
  await page.mouse.down();
  await page.mouse.move(500, 300, { steps: 4 });
  await page.mouse.up();
  const second = await inView(page);
  assert.notEqual(second, first);
  assert.equal(await page.locator(".chosen").count(), 0);
  for (let presses = 0; presses < 6; presses++) await page.locator("#solid").press("ArrowUp");
  assert.notEqual(await inView(page), second);
});

flow("sums are coloured, and pointing lights the faces that add to one", async (page) => {
  await open(page, "chessex-d20");
  const badge = (sum) => page.locator("#net .badge", { hasText: sum }).first();
  const warmth = async (sum) => {
    const fill = await badge(sum).locator("circle").getAttribute("fill");
    return parseInt(fill.slice(1, 3), 16) - parseInt(fill.slice(5), 16);
  };
  assert((await warmth("41")) < -50 && (await warmth("64")) > 50);
  await badge("64").hover();
  assert.deepEqual(await lit(page), [6, 8, 14, 16, 20]);
  await face(page, 20).locator(".numeral").hover();
  assert.deepEqual(await lit(page), [2, 8, 14]);
  await reads(page, "#readout", /= 24, 7.5 under the target of 31.5/);
  await page.getByRole("radio", { name: "Opposites" }).check();
  await face(page, 20).locator(".numeral").hover();
  assert.deepEqual(await lit(page), [1, 20]);
});

flow("a swap changes the sums, and can be undone and redone", async (page) => {
  await open(page, "balanced-d20");
  const before = await labels(page);
  await pick(page, 20, 3);
  const after = await labels(page);
  assert.deepEqual(
    after,
    before.map((label) => ({ 20: 3, 3: 20 })[label] ?? label),
  );
  const { sums } = (await runCommand(page, /--numbers/)).families.vertex;
  const written = await page.locator("#solid .badge").allTextContents();
  assert.deepEqual(written.map(Number), sums);
  await reads(page, '[data-family="opposite"]', /2 of 10 off/);
  await press(page, "Undo");
  assert.deepEqual(await labels(page), before);
  await press(page, "Redo");
  assert.deepEqual(await labels(page), after);
});

flow("a pinned number stays put until it is unpinned", async (page) => {
  await open(page, "chessex-d12");
  const before = await labels(page);
  await pick(page, 12);
  await press(page, "Pin 12");
  await pick(page, 5, 12);
  await reads(page, "#hint", /12 is pinned/);
  assert.deepEqual(await labels(page), before);
  await press(page, "Unpin 12");
  await pick(page, 5, 12);
  assert.equal((await labels(page)).indexOf(12), before.indexOf(5));
});

flow("the keyboard alone can swap, pin, undo and read a sum", async (page) => {
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key);
  };
  const tabTo = (selector) =>
    eventually(async () => {
      await keys("Tab");
      assert.equal(await page.locator(`${selector}:focus`).count(), 1);
    });
  await reads(page, "#shop-range", /41/);
  await tabTo("#shop-open");
  await keys("Enter");
  const before = await labels(page);
  await tabTo("#net .face");
  await keys("Enter", "ArrowRight", "Space");
  assert.equal((await labels(page)).filter((label, index) => label !== before[index]).length, 2);
  await keys("p");
  assert.equal((await labels(page, "#net .pinned")).length, 1);
  await keys("Control+z", "Control+z");
  assert.deepEqual(await labels(page), before);
  await tabTo("#sums .chip");
  await keys("ArrowRight");
  await reads(page, "#readout", /= 44/);
});

flow(
  "on a phone it turns and swaps by touch, and every step fits",
  async (page) => {
    await open(page, "chessex-d20");
    const [first, before] = [await inView(page), await labels(page)];
    const { x, y } = await page.locator("#solid").boundingBox();
    const screen = await page.context().newCDPSession(page);
    for (const [type, across] of [["Start", 40], ["Move", 90], ["Move", 160], ["End"]]) {
      const touchPoints = across ? [{ x: x + across, y: y + 100 }] : [];
      await screen.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
    }
    await eventually(async () => assert.notEqual(await inView(page), first));
    for (const label of [17, 18]) await face(page, label).locator(".numeral").tap();
    await eventually(async () =>
      assert.equal((await labels(page)).indexOf(17), before.indexOf(18)),
    );
    for (const tab of ["Solve", "Test", "Odds", "Tilt", "Make", "Set", "Start", "Edit"]) {
      await press(page, tab);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
    }
  },
  PHONE,
);

flow("it follows the system's light or dark theme", async (page) => {
  const red = () =>
    page.evaluate(() => +getComputedStyle(document.body).backgroundColor.match(/\d+/));
  assert((await red()) > 200);
  await page.emulateMedia({ colorScheme: "dark" });
  assert((await red()) < 50);
});

flow("holding P is one step, and the Pin button hands on the focus", async (page) => {
  await open(page, "chessex-d8");
  await pick(page, 8);
  await press(page, "Pin 8");
  assert.deepEqual(await labels(page, "#net .face:focus"), [8]);
  for (let repeats = 0; repeats < 6; repeats++) await page.keyboard.down("p");
  assert.deepEqual(await labels(page, "#net .pinned"), []);
  for (const step of ["Undo", "Undo"]) await press(page, step);
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
});

flow("a large die zooms about the picked face, and its sums can be read", async (page) => {
  for (const name of ["d60", "d120"]) {
    await open(page, name);
    for (const family of ["Edges", "Corners"]) {
      await page.getByRole("radio", { name: family }).check();
      const discs = await page
        .locator("#net .badge:not([display]) circle")
        .evaluateAll((all) => all.map((disc) => disc.getBoundingClientRect().toJSON()));
      const apart = (a, b) => a === b || Math.hypot(a.x - b.x, a.y - b.y) > 0.9 * a.width;
      assert(discs.length >= 62 && discs.every((a) => discs.every((b) => apart(a, b))), name);
    }
  }
  await pick(page, 77);
  for (let steps = 0; steps < 2; steps++) await press(page, "Enlarge the net");
  const [pane, picked] = [
    await page.locator("#net").boundingBox(),
    await face(page, 77).boundingBox(),
  ];
  assert(picked.x > pane.x && picked.x < pane.x + pane.width, "across");
  assert(picked.y > pane.y && picked.y < pane.y + pane.height, "down");
  await page.keyboard.press("Escape");
  await page.setViewportSize(PHONE.viewport);
  await page.locator("#sums .chip", { hasText: "605" }).first().focus();
  await reads(page, "#readout", /= 605, balanced; the target is 605/);
  const height = async (selector) => (await page.locator(selector).boundingBox()).height;
  assert((await height("#readout")) <= (await height(".status")));
});

flow("Edit says what the numbering is worth", async (page) => {
  await open(page, "chessex-d20");
  await reads(page, "#worth", /offset .* can move the mean roll by 0.095/);
});
