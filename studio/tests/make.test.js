import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after } from "node:test";
import {
  download,
  drop,
  eventually,
  flows,
  fonts,
  labels,
  oneFile,
  open,
  pick,
  press,
  reads,
  runCommand,
  unfold,
} from "./studio.js";

/** @import { Page } from "playwright-core" */

const flow = flows();
const folder = mkdtempSync(join(tmpdir(), "studio-"));

/**
 * What a binary STL encloses, in mm³.
 * @param {Buffer} stl
 */
function volume(stl) {
  let sum = 0;
  for (let at = 96; at < stl.length; at += 50) {
    const [a, b, c, d, e, f, g, h, i] = [...Array(9).keys()].map((n) =>
      stl.readFloatLE(at + 4 * n),
    );
    sum += a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
  }
  return sum / 6;
}
after(() => rmSync(folder, { recursive: true }));

/**
 * How many pixels of the preview have the colour of the engraving.
 * @param {Page} page
 */
async function paint(page) {
  await page.locator('[data-preview="ready"]').waitFor();
  return page.locator("#engraving").evaluate((canvas) => {
    const flat = new OffscreenCanvas(300, 300).getContext("2d");
    flat.drawImage(canvas, 0, 0, 300, 300);
    const { data } = flat.getImageData(0, 0, 300, 300);
    return data.filter((red, index) => index % 4 === 0 && red > data[index + 2] + 30).length;
  });
}

flow("the settings shape the preview, and the STL is the command's", async (page) => {
  await open(page, "balanced-d6", "Make");
  await reads(page, "#model", /16 mm/);
  assert((await paint(page)) > 500);
  await page.locator("#look-size").fill("24");
  await page.locator("#look-depth").fill("1.2");
  await page.locator("#look-chamfer").fill("0.4");
  await reads(page, "#model", /24 mm/);
  const stl = await download(page, "STL");
  await runCommand(page, /--size 24 --depth 1.2 --chamfer 0.4 -o die.stl/, folder);
  assert(stl.equals(readFileSync(join(folder, "die.stl"))));
  await page.locator("#look-depth").fill("30");
  await reads(page, "#make-fault", /depth/);
});

flow("a font is used, and is still there after a reload", async (page) => {
  const [font] = fonts();
  await open(page, "balanced-d6", "Make");
  const [usual, usualPaint] = [await download(page, "STL"), await paint(page)];
  await page.setInputFiles("#look-font-file", font);
  await eventually(async () => assert.notEqual(await paint(page), usualPaint));
  const own = await download(page, "STL");
  await page.reload();
  await reads(page, "#command", new RegExp(basename(font, ".ttf")));
  assert(!own.equals(usual) && own.equals(await download(page, "STL")));
});

flow("every kind of file downloads, and the design file opens again", async (page) => {
  await open(page, "chessex-d8");
  await pick(page, 1, 2);
  const edited = await labels(page);
  await press(page, "Make");
  for (const [kind, start] of Object.entries({ "3MF": "PK", SVG: "<svg", PDF: "%PDF" })) {
    assert.equal(`${(await download(page, kind)).subarray(0, start.length)}`, start);
  }
  const buffer = await download(page, "design file");
  await open(page, "d4");
  await page.setInputFiles("#choose-file-input", { name: "saved.json", mimeType: "", buffer });
  await reads(page, "#title", /saved.json/);
  assert.deepEqual(await labels(page), edited);
});

flow("a file that is no font changes nothing, and a font can be dropped", async (page) => {
  await open(page, "balanced-d6");
  await drop(page, "mine.ttf", readFileSync(fonts()[0]));
  await reads(page, "#look-font-name", /mine.ttf/);
  const first = await download(page, "STL");
  const buffer = Buffer.from("no font");
  await page.setInputFiles("#look-font-file", { name: "mine.ttf", mimeType: "", buffer });
  await reads(page, "#settings #notice", /mine.ttf/);
  assert(first.equals(await download(page, "STL")));
  await drop(page, "mine.ttf", readFileSync(fonts().at(-1)));
  await eventually(async () => assert(!first.equals(await download(page, "STL"))));
  await press(page, "Undo");
  assert(first.equals(await download(page, "STL")), "two fonts of one name are both kept");
});

flow("a bad number is refused beside its field, and size stays with its die", async (page) => {
  await open(page, "balanced-d6", "Make");
  await page.locator("#look-size").fill("2o");
  await reads(page, ".field:has(#look-size[aria-invalid]) + #make-fault", /'2o' is not a number/);
  await page.locator("#look-size").fill("20,5");
  await reads(page, "#model", /20.5 mm/);
  await page.locator("#look-depth").fill("30");
  await reads(page, "#make-fault", /^(?!.*--).*depth/);
  await page.locator("#look-depth").fill("1");
  await open(page, "chessex-d10", "Make");
  await reads(page, "#command", /chessex-d10 --depth 1 -o/);
});

flow("a paper model has a sheet and a size, and a d10 has numerals", async (page) => {
  await open(page, "chessex-d10", "Make");
  await unfold(page, "More lettering");
  await page.locator("#look-numerals").selectOption("00-90");
  await page.locator("#picture-view").selectOption("paper");
  await page.locator("#picture-paper").selectOption("letter");
  const pdf = await download(page, "PDF");
  await runCommand(page, /--paper letter --size 4\d --numerals 00-90 -o die.pdf/, folder);
  assert(pdf.equals(readFileSync(join(folder, "die.pdf"))));
});

const STAR = readFileSync(new URL("../../styles/star.svg", import.meta.url));

flow("a picked face takes text or a logo, as the command gives them", async (page) => {
  writeFileSync(join(folder, "star.svg"), STAR);
  await open(page, "balanced-d6", "Make");
  await paint(page);
  await page.locator("#solid").click();
  await page.keyboard.type("Hi");
  await page.locator("#look-face-scale").fill("0,8");
  await page.locator("#look-face-label").selectOption("1");
  const logo = (buffer) =>
    page.setInputFiles("#look-face-logo-file", { name: "star.svg", mimeType: "", buffer });
  await logo(Buffer.from("no picture"));
  await reads(page, "#look #notice", /star.svg/);
  await logo(STAR);
  await reads(page, "#look-face-logo-name", /star.svg/);
  await page.locator("#look-round").fill("1");
  await unfold(page, "More lettering");
  await page.locator("#look-thicken").fill("0.1");
  await page.locator("#look-shift").fill("0,-0.2");
  await page.reload();
  const stl = await download(page, "STL");
  const flags =
    /--round 1 --thicken 0.1 --scale '6=0.8' --shift 0,-0.2 --text '6=Hi' --logo '1=star.svg'/;
  await runCommand(page, flags, folder);
  const made = readFileSync(join(folder, "die.stl"));
  // WebAssembly's sines may differ from the system's in the last bit, and so cut curves otherwise.
  assert(oneFile ? Math.abs(volume(stl) - volume(made)) < 0.001 : stl.equals(made));
});

flow("the newest settings have fields, and what a die's says stays with it", async (page) => {
  await open(page, "balanced-d6", "Make");
  await page.locator("#look-fins").check();
  await unfold(page, "More lettering");
  await page.locator("#look-pips").check();
  await page.locator("#look-colour").fill("navy");
  await reads(page, "#look-spacing-help", /from -20 to 20/);
  await runCommand(page, /--fins --pips --colour/, folder);
  assert((await download(page, "OBJ")).includes("balanced-d6.mtl"));
  await press(page, "Set");
  assert.equal(`${await download(page, "style")}`, "format = 1\n");
});

flow("several files go each to its place, and one that has none is named", async (page) => {
  await open(page, "balanced-d6");
  const others = {
    "star.svg": STAR,
    "2.svg": STAR,
    "notes.txt": "buy resin",
    "a.txt": "1\n6\n6\n",
  };
  await drop(page, "mine.ttf", readFileSync(fonts()[0]), others);
  await reads(page, "#command", /--font mine.ttf --logo 'max=star.svg' --logo '2=2.svg'/);
  await reads(page, "#notice", /^notes.txt/);
  await press(page, "Test");
  await reads(page, "#finding-headline", /3 rolls/);
});

flow("a mesh's warning shows on every tab", async (page) => {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (n) => `${n & 1} ${(n >> 1) & 1} ${(n >> 2) * 1.08}`,
  );
  const faces = ["0 2 3 1", "4 5 7 6", "0 1 5 4", "2 6 7 3", "0 4 6 2", "1 3 7 5"];
  await drop(page, "box.off", `OFF\n8 6 0\n${corners.join("\n")}\n4 ${faces.join("\n4 ")}\n`);
  await reads(page, "#title", /box.off/);
  await press(page, "Make");
  await reads(page, "#warnings", /%/);
});
