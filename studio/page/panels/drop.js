// Sending each file that is dropped or chosen to where it belongs. None is passed over in silence.

import { takeFile } from "../forms/editor.js";
import { isPassing } from "../lib/api.js";
import { stemOf } from "../lib/bytes.js";
import { button, input, onFiles } from "../lib/dom.js";
import { complain, dismiss, tell } from "../lib/notice.js";
import { dieIn, openDie, openSample } from "../opening.js";
import { isPuzzle } from "../requests.js";
import { sheet } from "../sheet.js";
import { commit } from "../state/history.js";
import { shelve } from "../state/shelf.js";
import { state, update } from "../state/store.js";
import { labelWords, look, lookEditor } from "./make.js";
import { areRolls, takeRolls } from "./records.js";
import { setEditor, setLabels, setLook } from "./set.js";
import { fileAt, keptAt, openStyle, openWork } from "./work.js";

/**
 * What has come of one drop so far.
 * @typedef {object} Batch
 * @property {File[]} left
 * @property {Set<string>} filled The font, and each label that has been given a logo.
 * @property {boolean} hasDie
 */

/** @typedef {(file: File, batch: Batch) => Promise<string | void>} Taker It may say what it did. */

/** @type {Taker} */
async function style(file, batch) {
  const taken = await openStyle(file, batch.left);
  batch.left = batch.left.filter((other) => !taken.includes(other));
  return batch.left.some(({ name }) => /\.toml$/i.test(name))
    ? `${file.name} is among your other sets`
    : undefined;
}

/** The form that fonts and logos go to. */
async function target() {
  if (state.tab === "set") return { editor: setEditor, labels: setLabels(), form: setLook };
  if (!state.die.name) await openSample("make");
  if (isPuzzle(state.die)) throw new Error("a puzzle is not engraved; open a die first");
  return { editor: lookEditor, labels: labelWords(), form: look };
}

function showLook() {
  if (state.tab !== "set") update({ tab: "make" });
}

/** @type {Taker} */
async function font(file, { filled }) {
  if (filled.has("")) throw new Error(`${file.name} was not used, as one font is enough`);
  await takeFile((await target()).editor, "font", null, file);
  filled.add("");
  showLook();
  return `the font is now ${file.name}`;
}

/** @type {Taker} A logo goes on the label of its name, or the one on show, or else the highest. */
async function logo(file, { filled }) {
  const { editor, labels, form } = await target();
  const named = labels.find((word) => word.toLowerCase() === stemOf(file.name).toLowerCase());
  const label = named ?? form?.chosen() ?? (labels.includes("max") ? "max" : labels[0]);
  if (filled.has(label))
    throw new Error(`${file.name} was not used; name it after its face, as in 6.svg`);
  await takeFile(editor, "logo", label, file);
  filled.add(label);
  showLook();
  form?.choose(label);
  return `${file.name} is now on ${label === "max" ? "the highest face" : label}`;
}

/** @type {Taker} */
async function die(file, batch) {
  // The number is about one mesh, and would bend the next.
  const faces = input("file-faces").value;
  input("file-faces").value = "";
  const opened = await dieIn(file, faces);
  if (batch.hasDie) {
    if (!shelve("die", opened)) throw new Error(`the browser has no room for ${file.name}`);
    return `${file.name} is among your dice, on Start`;
  }
  batch.hasDie = true;
  await openDie(async () => opened);
}

/** @type {Taker} A die's reader is the stricter, so it goes first. */
const dieOrRolls = (file, batch) =>
  die(file, batch).catch(async (error) => {
    if (isPassing(error) || !(state.tab === "test" || (await areRolls(file)))) throw error;
    return takeRolls(file);
  });

/** @type {[RegExp, Taker][]} In the order of taking, so that a look and rolls find their die. */
const KINDS = [
  [/\.dicewright$/i, openWork],
  [/\.toml$/i, style],
  [/\.(stl|obj|off)$/i, die],
  [/\.json$/i, dieOrRolls],
  [/^(?!.*\.(ttf|otf|ttc|woff2?|svgz?|xlsx|ods)$)/i, dieOrRolls],
  [/\.(xlsx|ods)$/i, takeRolls],
  [/\.(ttf|otf|ttc|woff2?)$/i, font],
  [/\.svgz?$/i, logo],
];

/** @param {File} file */
const kindOf = (file) => KINDS.findIndex(([pattern]) => pattern.test(file.name));

/** @type {Taker} The style's text may name a file that the set has yet to get. */
async function take(file, batch) {
  const { files } = state.set;
  const lacking =
    state.tab === "set"
      ? sheet()?.paths.filter((path) => files.every(({ name }) => name !== path))
      : [];
  const path = lacking?.find((path) => fileAt(path, [file]));
  if (path === undefined) return KINDS[kindOf(file)][1](file, batch);
  commit({ set: { files: [...files, await keptAt(path, file)] } }, `adding ${file.name}`);
}

/**
 * @param {File[]} files
 * @param {Element | null} [beside]
 */
async function bring(files, beside) {
  dismiss();
  /** @type {Batch} */
  const batch = {
    left: files.toSorted((a, b) => kindOf(a) - kindOf(b)),
    filled: new Set(),
    hasDie: false,
  };
  const [done, faults] = /** @type {string[][]} */ ([[], []]);
  for (let file; (file = batch.left.shift());) {
    const { name } = file;
    await take(file, batch).then(
      (line) => line && done.push(line),
      ({ message }) => faults.push(message.includes(name) ? message : `${name}: ${message}`),
    );
  }
  if (done.length) tell(done.join("; "));
  if (faults.length)
    complain(faults.join(". "), { beside: beside?.checkVisibility() ? beside : null });
}

for (const id of ["choose-file", "choose-rolls", "choose-style"]) {
  onFiles(button(id), input(`${id}-input`), (files) => bring(files, button(id).parentElement));
}

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") bring([...event.dataTransfer.files]);
  });
}
