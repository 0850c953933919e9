// Compares each test logo's engraving with what Chromium shows of it on a white page.
// Usage: node check_logos.js PATH_TO_DICEWRIGHT [FILE.svg...]

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

const LOGOS = new URL("../../crates/dicewright-make/tests/logos/", import.meta.url);

/** The files that are refused, and what the program must say of them. */
const EXCEPTIONS = new Map([
  ["foreign-object.svg", "<foreignObject>"],
  ["huge-arc.svg", "past the limit"],
  ["huge-page.svg", "past the limit"],
]);

/** The share of the ink that may differ, which allows for the pixels along its edges. */
const TOLERANCE = 0.03;

/** @returns {[name: string, svg: string][]} */
function testLogos() {
  const read = (/** @type {string} */ name) => readFileSync(new URL(name, LOGOS), "utf8");
  const files = readdirSync(LOGOS).filter((name) => name.endsWith(".svg"));
  const lines = read("holed-disc.txt")
    .replaceAll("DISC", '<circle cx="50" cy="50" r="40"')
    .replaceAll("HOLE", '<rect x="30" y="25" width="30" height="30"')
    .split("\n");
  const page = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="100" height="100">';
  const cases = lines.flatMap((line, index) => {
    const svg = line.endsWith("</svg>") ? line : `${page}${line}</svg>`;
    return line.startsWith("<") ? [[`holed-disc.txt:${index + 1}`, svg]] : [];
  });
  return [...files.map((name) => [name, read(name)]), ...cases];
}

/**
 * The logo's outline as path data, from a net on which it stands upright, or else the refusal.
 * @param {string} program
 * @param {string} folder
 * @param {string} svg
 * @returns {{ outline?: string, refusal: string }}
 */
function engrave(program, folder, svg) {
  const [logo, net] = [join(folder, "logo.svg"), join(folder, "net.svg")];
  writeFileSync(logo, svg);
  const flags = ["--numbers", "1..6", "--logo", `1=${logo}`, "--logo-ink", "dark", "-o", net];
  const run = spawnSync(program, ["draw", "d6", ...flags], { encoding: "utf8" });
  if (run.status !== 0) return { refusal: run.stderr.trim() };
  return { outline: readFileSync(net, "utf8").match(/aria-label=""[^>]* d="([^"]*)"/)?.[1], refusal: "" };
}

/**
 * Runs in the page. The share of the dark pixels that differ from the outline, laid over them.
 * @param {{ svg: string, outline: string }} logo
 * @returns {Promise<number>}
 */
async function difference({ svg, outline }) {
  const { Image, OffscreenCanvas, Path2D } = globalThis;
  const SIDE = 800;
  const darkPixels = (/** @type {(canvas: OffscreenCanvasRenderingContext2D) => void} */ draw) => {
    const canvas = new OffscreenCanvas(SIDE, SIDE).getContext("2d");
    canvas.fillStyle = "white";
    canvas.fillRect(0, 0, SIDE, SIDE);
    canvas.fillStyle = "black";
    draw(canvas);
    const { data } = canvas.getImageData(0, 0, SIDE, SIDE);
    const lightness = (/** @type {number} */ at) => 0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2];
    return Array.from({ length: SIDE * SIDE }, (_, pixel) => lightness(4 * pixel) < 128);
  };
  const range = (/** @type {number[]} */ all) => [
    all.reduce((a, b) => Math.min(a, b), Infinity),
    all.reduce((a, b) => Math.max(a, b), -Infinity),
  ];

  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const zoom = SIDE / Math.max(image.width, image.height);
  const shown = darkPixels((canvas) => {
    canvas.scale(zoom, zoom);
    canvas.drawImage(image, 0, 0, image.width, image.height);
  });
  const ink = shown.flatMap((isDark, pixel) => (isDark ? [pixel] : []));
  const [left, right] = range(ink.map((pixel) => pixel % SIDE));
  const [top, bottom] = range(ink.map((pixel) => Math.floor(pixel / SIDE)));

  const numbers = outline.split(/[MZ ]+/).filter(Boolean).map(Number);
  const [[x0, x1], [y0, y1]] = [0, 1].map((axis) => range(numbers.filter((_, i) => i % 2 === axis)));
  const scale = (Math.max(right - left, bottom - top) + 1) / Math.max(x1 - x0, y1 - y0);
  const engraved = darkPixels((canvas) => {
    canvas.setTransform(scale, 0, 0, scale, left - scale * x0, top - scale * y0);
    canvas.fill(new Path2D(outline));
  });
  return shown.filter((isDark, pixel) => isDark !== engraved[pixel]).length / ink.length;
}

const [program, ...paths] = process.argv.slice(2);
const logos = paths.length > 0 ? paths.map((path) => [path, readFileSync(path, "utf8")]) : testLogos();
const folder = mkdtempSync(join(tmpdir(), "logos-"));
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"],
});
try {
  const page = await browser.newPage({ colorScheme: "light", locale: "en-GB" });
  for (const [name, svg] of logos) {
    const { outline, refusal } = engrave(program, folder, svg);
    const expected = EXCEPTIONS.get(name);
    let fault = "";
    if (expected) {
      if (!refusal.includes(expected)) fault = `not refused for ${expected}`;
    } else if (!outline) {
      fault = refusal || "no logo is on the net";
    } else {
      const share = await page.evaluate(difference, { svg, outline });
      if (!(share <= TOLERANCE)) fault = `${(100 * share).toFixed(1)}% of the ink differs`;
    }
    console.log(`${name}: ${fault || "ok"}`);
    if (fault) process.exitCode = 1;
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
