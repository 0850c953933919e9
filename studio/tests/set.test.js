import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import {
  download,
  drop,
  eventually,
  flows,
  labels,
  oneFile,
  open,
  pick,
  press,
  program,
  reads,
  runCommand,
  unfold,
} from "./studio.js";

const flow = flows();
const folder = mkdtempSync(join(tmpdir(), "set-"));
after(() => rmSync(folder, { recursive: true }));

const styles = (name) => join(import.meta.dirname, "../../styles", name);
const chips = (page) => page.locator("#set-dice-list button").allTextContents();

/** The report of the command line on a style or a work file. */
function madeFrom(content) {
  writeFileSync(join(folder, "saved"), content);
  const given = ["set", "--style", "saved", "-o", "out", "--json"];
  return JSON.parse(execFileSync(program, given, { cwd: folder }));
}

flow("the set has its own dice and style, whatever die is open", async (page) => {
  await open(page, "chessex-d20", "Set");
  await page.locator("#set-dice").fill("d6,2xd20");
  await page.locator("#set-layouts").selectOption("balanced");
  await page.locator("#set-depth").fill("0,6");
  await press(page, "d6");
  assert.equal(await page.getAttribute("#set-depth", "placeholder"), "0,6");
  await unfold(page, "More lettering");
  await page.locator("#set-pips").check();
  await reads(page, "#piece-model", /16 mm/);
  const [own, archive] = [await download(page, "this die"), await download(page, "the set")];
  const style = await download(page, "style.toml");
  assert.match(`${style}`, /depth = 0.6\n[^]*\[d6\]\npips = true/);
  writeFileSync(join(folder, "style.toml"), style);
  const { dice } = await runCommand(page, /set --style style.toml/, folder);
  assert.deepEqual(
    dice.map(({ die, copies }) => [die, copies]),
    [
      ["balanced-d6", 1],
      ["balanced-d20", 2],
    ],
  );
  // WebAssembly's sines may differ from the system's in the last bit.
  assert(
    archive.includes(own) && (oneFile || own.equals(readFileSync(join(folder, "dice/d6.stl")))),
  );
});

flow("a style opens with its files, fills the form, and keeps its comments", async (page) => {
  await press(page, "Set");
  await unfold(page, "The style file");
  await page.setInputFiles("#choose-style-input", styles("tumbled.toml"));
  await reads(page, "#notice", /needs star.svg/);
  await page.setInputFiles("#choose-style-input", ["tumbled.toml", "star.svg"].map(styles));
  await eventually(async () => assert.equal(await page.inputValue("#set-round"), "1.0"));
  await press(page, "d20");
  assert.equal(await page.inputValue("#set-round"), "1.5");
  await page.locator("#set-round").fill("1.2");
  await eventually(async () =>
    assert.match(await page.inputValue("#style-text"), /^# Rounded[^]*round = 1.2\nlogo/),
  );
  await page.getByLabel("The style").fill("sise = 30");
  await reads(page, "#set-fault", /line 1: unknown key 'sise'/);
  await page.getByLabel("The style").fill("dice = 'd20'\ntext.max = 'CRITICAL'");
  await press(page, "All dice");
  await reads(page, "#set-remarks", /d20: strokes thinner/i);
});

flow("a die joins the set beside the others, and can be taken out", async (page) => {
  await open(page, "fate-d6", "Make");
  await page.locator("#look-size").fill("19");
  await press(page, "Add this die to the set");
  await reads(page, "#piece-model", /19 mm/);
  assert.deepEqual((await chips(page)).slice(1), [
    "d4",
    "d6",
    "d8",
    "d10",
    "d00",
    "d12",
    "d20",
    "fate-d6",
  ]);
  await press(page, "Take it out");
  await eventually(async () => assert.equal((await chips(page)).length, 8));
  await press(page, "Undo");
  await eventually(async () => assert.equal((await chips(page)).length, 9));
});

flow("one file keeps everything, and the command line makes its set", async (page) => {
  await open(page, "chessex-d8");
  await pick(page, 1, 2, 8);
  await press(page, "Pin 8");
  const edited = await labels(page);
  await drop(page, "rolls.txt", "1\n2\n8\n", { "star.svg": readFileSync(styles("star.svg")) });
  await reads(page, "#command", /max=star.svg/);
  await press(page, "Add this die to the set");
  await reads(page, "#piece-model", /15 mm/);
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save everything"),
  ]);
  const work = readFileSync(await saved.path());
  assert.deepEqual(madeFrom(work).dice.at(-1).replaced, ["8"]);

  const other = await (await page.context().browser().newContext()).newPage();
  await other.goto(page.url());
  await drop(other, "mine.dicewright", work);
  assert.deepEqual([await labels(other), await labels(other, "#net .pinned")], [edited, [8]]);
  await press(other, "Test");
  await reads(other, "#finding-headline", /3 rolls/);
  await press(other, "Make");
  await reads(other, "#model", /15 mm/);
  await drop(other, "cut.dicewright", work.subarray(0, 500));
  await reads(other, "#notice", /damaged/);
  await other.context().close();
});

// Users have this on their disks. Never change the file: add another for a new version.
flow("a work file of version 1 still opens", async (page) => {
  const work = readFileSync(new URL("data/work-1.dicewright", import.meta.url));
  assert.equal(madeFrom(work).dice.length, 8);
  await drop(page, "work-1.dicewright", work);
  assert.deepEqual(await labels(page, "#net .pinned"), [8]);
  await press(page, "Make");
  await reads(page, "#command", /max=star.svg/);
  await reads(page, "#model", /15 mm/);
  await press(page, "Test");
  await reads(page, "#finding-headline", /3 rolls/);
});

flow("a logo finds its symbol in the set, and a copy of a die has its look", async (page) => {
  await drop(
    page,
    "game.toml",
    "dice = 'd4,attack'\nround = 1\n[attack]\ndie = 'd6'\nlabels = 'sword:3,miss:3'",
  );
  await page.locator("#lineup:not([aria-busy])").waitFor();
  await drop(page, "sword.svg", readFileSync(styles("star.svg")));
  await reads(page, "#told", /now on sword/);
  await press(page, "attack");
  await page.locator("#set-chamfer").fill("0.3");
  await press(page, "d4");
  await press(page, "Undo");
  await reads(page, "#set-heading", /attack/);
  await reads(page, "#piece-model", /16 mm/);
  await press(page, "Open a copy");
  await press(page, "Make");
  await reads(page, "#command", /--size 16 --round 1 --logo 'sword=sword.svg'/);
});
