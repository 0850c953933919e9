// Starts the program and Chromium, and gives the tests a user's view of the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

assert(process.env.DICEWRIGHT, "set DICEWRIGHT to the path of the program");
export const program = resolve(process.env.DICEWRIGHT);

/** The studio as one file, if the tests are to open that instead of the server. */
export const oneFile = process.env.ONE_FILE;

const PATIENCE = Number(process.env.PATIENCE ?? 30_000);

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Chromium reaches nothing but the studio, and draws WebGL without a graphics card. */
export const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--enable-unsafe-swiftshader",
];

/** @param {string} name */
export function onPath(name) {
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  return paths.find(existsSync) ?? assert.fail(`${name} is not on the PATH`);
}

/** The one place that knows where the page is. */
export async function site() {
  if (oneFile) return { address: pathToFileURL(oneFile).href, close() {} };
  const server = spawn(program, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  return { address: line.match(/http:\S+/)[0], close: () => server.kill() };
}

export async function launch() {
  const browser = await chromium.launch({ executablePath: onPath("chromium"), args: FLAGS });
  const { address, close } = await site();
  return { browser, address, close: () => browser.close().finally(close) };
}

/**
 * Gives a file of tests one server and one browser. Each flow gets a fresh profile, and fails on
 * any script error, breach of the content policy, or request to another host.
 * @param {boolean} [apply] Whether these flows apply to the page under test.
 */
export function flows(apply = true) {
  if (!apply) return (/** @type {string} */ name) => test.skip(name);
  /** @type {Awaited<ReturnType<typeof launch>>} */
  let studio;
  before(async () => (studio = await launch()));
  after(() => studio.close());
  /**
   * @param {string} name
   * @param {(page: Page) => Promise<void>} steps
   * @param {BrowserContextOptions} [options]
   */
  return (name, steps, options) =>
    test(name, async (t) => {
      const context = await studio.browser.newContext({ reducedMotion: "reduce", ...options });
      t.after(() => context.close());
      context.setDefaultTimeout(PATIENCE);
      const faults = [];
      context.on("weberror", (error) => faults.push(error.error().stack));
      const isOwn = (url) => url.startsWith(studio.address) || /^(blob|data):/.test(url);
      context.on("request", (sent) => isOwn(sent.url()) || faults.push(sent.url()));
      context.on(
        "console",
        (said) => said.text().includes("Security Policy") && faults.push(said.text()),
      );
      const page = await context.newPage();
      await page.goto(studio.address);
      await steps(page).finally(() => assert.deepEqual(faults, []));
    });
}

/**
 * Tries a check until it passes.
 * @param {() => Promise<void>} check
 */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(25)) {
    if (
      await check().then(
        () => true,
        () => false,
      )
    )
      return;
  }
  await check();
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {RegExp} pattern
 */
export const reads = (page, selector, pattern) =>
  eventually(async () => {
    assert(await page.locator(selector).isVisible(), `${selector} is hidden`);
    assert.match(await page.locator(selector).innerText(), pattern);
  });

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * @param {Page} page
 * @param {number | string} label
 */
export const face = (page, label) => page.locator(`#net .face[data-label="${label}"]`);

/** @param {Page} page */
export async function settled(page) {
  await page.locator('#stage[aria-busy="false"]').waitFor();
}

/**
 * The labels on the net, in face order.
 * @param {Page} page
 */
export async function words(page, selector = "#net .face") {
  await settled(page);
  return page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => dataset.label));
}

/** @type {(...given: Parameters<typeof words>) => Promise<number[]>} */
export const labels = async (...given) => (await words(...given)).map(Number);

/**
 * @param {Page} page
 * @param {string} name
 */
export async function open(page, name, tab = "Edit") {
  await press(page, "Start");
  await page.getByLabel("Shape's name").fill(name);
  await press(page, "Open");
  await settled(page);
  await press(page, tab);
}

/**
 * @param {Page} page
 * @param {...number} picked
 */
export async function pick(page, ...picked) {
  for (const label of picked) await face(page, label).locator(".numeral").click({ force: true });
  await settled(page);
}

/**
 * Runs the command that the page shows, once it matches, and gives its document.
 * @param {Page} page
 * @param {RegExp} pattern
 * @param {string} [cwd]
 */
export async function runCommand(page, pattern, cwd) {
  await reads(page, "#command", pattern);
  const script = `dicewright() { "$0" "$@"; }; ${await page.innerText("#command")} --json`;
  return JSON.parse(execFileSync("sh", ["-c", script, program], { cwd, encoding: "utf8" }));
}

/**
 * @param {Page} page
 * @param {string} kind
 */
export async function download(page, kind) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, `Download ${kind}`),
  ]);
  return readFileSync(await file.path());
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
export async function drop(page, name, content, more = {}) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files)
        transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries({ [name]: content, ...more }).map(([name, all]) => [
      name,
      [...Buffer.from(all)],
    ]),
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/**
 * Another tab of the same browser.
 * @param {Page} page
 */
export async function anotherTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  return other;
}

/** The system's serif and monospaced TrueType fonts. */
export function fonts() {
  const all = execFileSync("fc-list", [":lang=en:fontformat=TrueType", "-f", "%{file}\n"]);
  return `${all}`
    .split("\n")
    .sort()
    .filter((path) => /(Serif|Mono).*\.ttf$/.test(path));
}

/**
 * Starts a search that will not end by itself, from a d120 that breaks its rule.
 * @param {Page} page
 */
export async function searchLong(page) {
  await open(page, "d120", "Solve");
  await pick(page, 7, 8);
  await page.getByLabel("Give up after").selectOption("10 minutes");
  await press(page, "Find the best");
  await reads(page, "#gauges", /best [\d,]+, bound [\d,]+/);
}

/**
 * Opens the fold with this title on the tab that is shown.
 * @param {Page} page
 * @param {string} title
 */
export const unfold = (page, title) => page.locator("summary:visible", { hasText: title }).click();
