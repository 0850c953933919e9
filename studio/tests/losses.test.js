// Each way in which work could be lost, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { launchPuppet } from "./puppet.js";
import { eventually, site } from "./studio.js";

const STAR = readFileSync(new URL("../../styles/star.svg", import.meta.url), "utf8");
const rolls = (count) => Array.from({ length: count }, (_, roll) => `${(roll % 6) + 1}\n`).join("");

/** What a user does with a page. */
function hands(page) {
  const holds = (selector, key, pattern) =>
    eventually(async () =>
      assert.match(await page.$eval(selector, (x, key) => `${x[key]}`, key), pattern),
    );
  const user = {
    reads: (selector, pattern) => holds(selector, "innerText", pattern),
    has: (selector, pattern) => holds(selector, "value", pattern),
    async click(...selectors) {
      for (const selector of selectors) await page.locator(selector).click();
    },
    /** It stands for a paste, or for a choice from a list. */
    async put(selector, value) {
      await eventually(() =>
        page.$eval(
          selector,
          (field, value) => {
            field.value = value;
            if (field.value !== value || field.closest("[inert]"))
              throw new Error("it is not ready");
            for (const type of ["input", "change"])
              field.dispatchEvent(new Event(type, { bubbles: true }));
          },
          value,
        ),
      );
    },
    async open(name, tab) {
      await user.click("#tab-start");
      await user.put("#shape-name", name);
      // A click could land on the gallery, which moves the form as it arrives.
      await page.$eval("#by-name", (form) => form.requestSubmit());
      await user.reads("#title", new RegExp(name));
      await user.settled();
      await user.click(`#tab-${tab}`);
    },
    settled: () => page.waitForSelector('#stage[aria-busy="false"]'),
    async places() {
      await user.settled();
      return page.$$eval("#places button", (all) => all.map(({ textContent }) => +textContent));
    },
    async solve(headline) {
      await user.click("#solve");
      await user.reads("#headline", headline);
    },
    drop: (name, text) =>
      page.evaluate(
        (name, text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
        },
        name,
        text,
      ),
    async download(selector) {
      await page.evaluate(() => {
        window.offered = new Promise((resolve) => {
          URL.createObjectURL = (blob) => (resolve(blob.text()), "#");
          HTMLAnchorElement.prototype.click = () => {};
        });
      });
      await user.click(selector);
      return page.evaluate(() => window.offered);
    },
    page,
  };
  return user;
}

/** @type {Record<string, (user: ReturnType<typeof hands>) => Promise<void>>} */
const LOSSES = {
  async "Undo takes back one tap, even after a reload"({ open, click, reads, page }) {
    await open("shop-d6", "test");
    await page.waitForSelector("#pad button");
    await page.$eval("#pad button", (key) => Array.from({ length: 120 }, () => key.click()));
    await page.reload();
    await click("#undo");
    await reads("#told", /Undid a roll of 1/);
    await click("#pad button");
    await reads("#finding-headline", /120 rolls/);
  },
  async "Undo reaches the die on the shelf"({ open, click, put, reads }) {
    await open("shop-d6", "test");
    await put("[name=rolls]", rolls(500));
    await click("#clear-rolls", "#undo");
    await open("chessex-d8", "start");
    await click("#shelf .saved", "#tab-test");
    await reads("#finding-headline", /500 rolls/);
  },
  async "each paste is a step, and Undo shows its tab"({ open, click, put, reads }) {
    await open("shop-d6", "test");
    for (const count of [500, 200]) await put("[name=rolls]", rolls(count));
    await click("#tab-edit", "#undo");
    await reads("#tab-test[aria-current]", /Test/);
    await reads("#finding-headline", /500 rolls/);
  },
  async "a logo stays with its symbol through another mix"({
    open,
    click,
    put,
    reads,
    solve,
    drop,
  }) {
    await open("shop-d6", "solve");
    await put("#labels", "sword:3,shield:3");
    await reads("#command", /shield/);
    await solve(/Proven best/);
    await drop("sword.svg", STAR);
    await reads("#command", /sword=sword.svg/);
    await click("#tab-solve");
    await put("#labels", "skull,shield,sword:4");
    await reads("#command", /skull/);
    await solve(/Proven best/);
    await click("#tab-make");
    await reads("#command", /--numbers \S*skull.*sword=sword.svg/);
  },
  async "a search that is stopped never leaves a worse answer"({
    open,
    click,
    put,
    reads,
    solve,
    page,
  }) {
    const best = async () =>
      +(await page.$eval("#gauges", (x) => x.innerText))
        .match(/best ([\d,]+)/)[1]
        .replaceAll(",", "");
    await open("d60", "solve");
    await put("[name=on]", "edges");
    await reads("#command", /--on edges/);
    await click("#add-goal");
    await put("[name=seconds]", "1");
    await put("#labels", "1..119,100000");
    await reads("#command", /--goal/);
    await solve(/not proven/);
    const first = await best();
    await put("[name=seconds]", "600");
    await solve(/Searching/);
    await solve(/not proven/);
    assert((await best()) <= first);
  },
  async "a puzzle's design file is the puzzle"({ click, solve, reads, download }) {
    await click("#offer-puzzle", "#classic-list button");
    await reads("#command", /face=26/);
    await solve(/Every rule is met/);
    await click("#tab-make");
    const { on, problem, status } = JSON.parse(await download('[data-format="json"]'));
    assert.deepEqual([on, problem.rules, status], ["edges", ["face=26"], "optimal"]);
  },
  async "Undo of a search keeps the group, the rule and the pin"({
    open,
    click,
    put,
    reads,
    solve,
    places,
  }) {
    await open("shop-d6", "solve");
    await put("[name=on]", "edges");
    await reads("#command", /--on edges/);
    await put("[name=groups]", "mine: 0 5");
    await put("#rule-family", "mine");
    await put("#rule-condition", "add up to");
    await put("#rule-value", "20");
    await click("#problem summary", "#add-rule", '[data-place="2"]', "#pin");
    const before = await places();
    await solve(/Every rule is met/);
    await click("#undo");
    assert.deepEqual(await places(), before);
    await reads("#command", /--groups groups.txt --require 'mine=20' .*--pin '2=3'/);
  },
  async "an opened style fills the form, and the set before it is kept"({
    click,
    put,
    has,
    drop,
    reads,
  }) {
    await click("#tab-set");
    await put("#set-size", "21");
    await drop("mine.toml", "depth = 1.1");
    await has("#set-depth", /^1.1$/);
    await click("#set-form > details > summary");
    await reads("#other-sets", /style.toml/);
    await click("#other-sets button");
    await has("#set-size", /^21$/);
  },
  async "the style of a typed-in die carries the die"({ click, reads, download, drop }) {
    await click("#example", "#by-list > button");
    await reads("#subtitle", /Octahedron/);
    await click("#tab-make", "#add-to-set");
    await reads("#set-heading", /my-die/);
    const style = await download("#save-style");
    await click("#set-form > details > summary", "#new-set");
    await drop("style.dicewright", style);
    await reads("#set-dice-list", /my-die/);
    assert((await download("#save-piece")).length > 10_000);
  },
};

for (const name of ["chrome", "firefox"]) {
  describe(`in ${name}`, () => {
    let browser, studio;
    before(async () => ([studio, browser] = [await site(), await launchPuppet(name)]));
    after(() => browser?.close().finally(studio.close));
    for (const [title, steps] of Object.entries(LOSSES)) {
      test(title, async (t) => {
        const context = await browser.createBrowserContext();
        t.after(() => context.close());
        const [page, faults] = [await context.newPage(), []];
        page.on("pageerror", (error) => faults.push(`${error}`));
        await page.goto(studio.address);
        await steps(hands(page));
        assert.deepEqual(faults, []);
      });
    }
  });
}
