import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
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
  program,
  reads,
  runCommand,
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
    const [a, b, c, d, e, f, g, h, i] = [...Array(9).keys()].map((n) => stl.readFloatLE(at + 4 * n));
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
  await reads(page, "#model-size", /16 mm/);
  assert((await paint(page)) > 500);
  await page.getByLabel("Size, mm").fill("24");
  await page.getByLabel("Depth, mm").fill("1.2");
  await page.getByLabel("Chamfered").check();
  await reads(page, "#model-size", /24 mm/);
  const stl = await download(page, "STL");
  await runCommand(page, /--size 24 --depth 1.2 --chamfer 0.4 -o die.stl/, folder);
  assert(stl.equals(readFileSync(join(folder, "die.stl"))));
  await page.getByLabel("Depth, mm").fill("30");
  await reads(page, "#make-fault", /depth/);
});

flow("a font is used, and is still there after a reload", async (page) => {
  const [font] = fonts();
  await open(page, "balanced-d6", "Make");
  const [usual, usualPaint] = [await download(page, "STL"), await paint(page)];
  await page.setInputFiles("#font-file", font);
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
  await page.setInputFiles("#file", { name: "saved.json", mimeType: "", buffer });
  await reads(page, "#title", /saved.json/);
  assert.deepEqual(await labels(page), edited);
});

flow("a file that is no font changes nothing, and a font can be dropped", async (page) => {
  await open(page, "balanced-d6");
  await drop(page, "mine.ttf", readFileSync(fonts()[0]));
  await reads(page, "#font-name", /mine.ttf/);
  const first = await download(page, "STL");
  const buffer = Buffer.from("no font");
  await page.setInputFiles("#font-file", { name: "mine.ttf", mimeType: "", buffer });
  await reads(page, "#settings #notice", /mine.ttf/);
  assert(first.equals(await download(page, "STL")));
  await drop(page, "mine.ttf", readFileSync(fonts().at(-1)));
  await eventually(async () => assert(!first.equals(await download(page, "STL"))));
  await press(page, "Undo");
  assert(first.equals(await download(page, "STL")), "two fonts of one name are both kept");
});

flow("a bad number is refused beside its field, and size stays with its die", async (page) => {
  await open(page, "balanced-d6", "Make");
  await page.getByLabel("Size, mm").fill("2o");
  await reads(page, ".row:has(#size[aria-invalid]) + #make-fault", /'2o' is not a number/);
  await page.getByLabel("Size, mm").fill("20,5");
  await reads(page, "#model-size", /20.5 mm/);
  await page.getByLabel("Depth, mm").fill("30");
  await reads(page, "#make-fault", /^(?!.*--).*depth/);
  await page.getByLabel("Depth, mm").fill("1");
  await page.getByLabel("Chamfered").check();
  await page.getByLabel("Chamfer, mm").fill("");
  await reads(page, "#make-fault", /chamfer is empty/);
  await page.getByLabel("Sharp edges").check();
  await open(page, "chessex-d10", "Make");
  await reads(page, "#command", /chessex-d10 --depth 1 -o/);
});

flow("a paper model has a sheet and a size, and a d10 has numerals", async (page) => {
  await open(page, "chessex-d10", "Make");
  await page.getByLabel("Write the numbers as").selectOption("00 to 90");
  await page.getByLabel("Picture").selectOption("Model to cut and fold");
  await page.getByLabel("Sheet").selectOption("Letter");
  const pdf = await download(page, "PDF");
  await runCommand(page, /--paper letter --size 4\d --numerals 00-90 -o die.pdf/, folder);
  assert(pdf.equals(readFileSync(join(folder, "die.pdf"))));
});

const STAR = readFileSync(new URL("../../styles/star.svg", import.meta.url));
const unfold = (page, name) => page.locator("summary", { hasText: name }).click();

flow("a picked face takes text or a logo, as the command gives them", async (page) => {
  writeFileSync(join(folder, "star.svg"), STAR);
  await open(page, "balanced-d6", "Make");
  await paint(page);
  await page.locator("#solid").click();
  await page.keyboard.type("Hi");
  await page.getByLabel("Its scale").fill("0,8");
  await page.getByLabel("On the number").selectOption("1");
  const logo = (buffer) =>
    page.setInputFiles("#art-logo-file", { name: "star.svg", mimeType: "", buffer });
  await logo(Buffer.from("no picture"));
  await reads(page, "#art #notice", /star.svg/);
  await logo(STAR);
  await reads(page, "#art-files", /star.svg/);
  await page.getByLabel("Rounded").check();
  await unfold(page, "More lettering");
  await page.getByLabel("Thicken by").fill("0.1");
  await page.getByLabel("Shift up, mm", { exact: true }).fill("-0.2");
  await page.reload();
  const stl = await download(page, "STL");
  const flags =
    /--round 1 --thicken 0.1 --scale '6=0.8' --shift 0,-0.2 --text '6=Hi' --logo '1=star.svg'/;
  await runCommand(page, flags, folder);
  const made = readFileSync(join(folder, "die.stl"));
  // WebAssembly's sines may differ from the system's in the last bit, and so cut curves otherwise.
  assert(oneFile ? Math.abs(volume(stl) - volume(made)) < 0.001 : stl.equals(made));
});

flow("the set is shown and downloaded, and its style gives the same dice", async (page) => {
  await page.getByRole("button", { name: "Make a set" }).click();
  await page.getByLabel("Depth, mm").fill("0.6");
  await unfold(page, "Text or a logo");
  await page.getByLabel("Its text").fill('"A"');
  await page.locator("#lineup:not([aria-busy])").waitFor();
  const [archive, style] = [await download(page, "the set"), await download(page, "style")];
  const own = await download(page, "STL");
  writeFileSync(join(folder, "style.toml"), style);
  execFileSync(program, ["set", "--style", "style.toml", "-o", "set"], { cwd: folder });
  assert.equal(`${archive.subarray(0, 2)}`, "PK");
  for (const die of ["d4", "d00", "d20"]) {
    assert(archive.includes(readFileSync(join(folder, "set", `${die}.stl`))), die);
  }
  await page.getByLabel("Depth, mm").fill("1");
  await drop(page, "style.toml", style);
  await reads(page, "#style-name", /style.toml/);
  assert(own.equals(await download(page, "STL")));
});

flow("a style opens with the files that it names, or not at all", async (page) => {
  await open(page, "balanced-d20", "Make");
  const paths = ["tumbled.toml", "star.svg"].map((name) =>
    join(import.meta.dirname, "../../styles", name),
  );
  await unfold(page, "The whole set");
  await page.setInputFiles("#style-files", paths[0]);
  await reads(page, "#notice", /needs star.svg/);
  await page.setInputFiles("#style-files", paths);
  await reads(page, "#command", /--style tumbled.toml/);
  await page.getByLabel("The style").fill("sise = 30");
  await reads(page, "#make-fault", /line 1: unknown key 'sise'/);
  await page.getByLabel("The style").fill("size = 30");
  await reads(page, "#model-size", /30 mm/);
  await press(page, "Go back to the form");
  await reads(page, "#model-size", /20 mm/);
});
