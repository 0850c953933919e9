// Saving everything as one file, or the set's style alone, and opening those again.

import { call } from "../lib/api.js";
import { bytesIn, offer, stemOf, textOf } from "../lib/bytes.js";
import { button } from "../lib/dom.js";
import { onAction } from "../lib/notice.js";
import { listed } from "../lib/words.js";
import { isPuzzle } from "../requests.js";
import { sheetOf } from "../sheet.js";
import { keep, MOST_MEGABYTES } from "../state/files.js";
import { commit } from "../state/history.js";
import { blankSet } from "../state/set.js";
import { shelf, shelve } from "../state/shelf.js";
import { state } from "../state/store.js";
import { readWork, written } from "../state/work.js";
import { otherSets } from "./members.js";

/** @import { Work } from "../state/work.js" */

const MOST_WORK_MEGABYTES = 100;

/** The set with its changes written into its text, unless one of them is at fault. */
async function writtenSet() {
  const { set } = state;
  const sheet = await sheetOf(set).catch(() => null);
  const files = set.files.filter(({ name }) => sheet?.paths.includes(name));
  return sheet?.dice ? { ...set, text: sheet.text, changes: {}, files } : set;
}

/**
 * @param {Work} work
 * @param {string} stem
 */
async function save(work, stem) {
  const { text, lacking } = await written(work);
  offer(text, `${stem}.dicewright`);
  if (lacking.length)
    throw new Error(`it was saved without ${listed(lacking)}, which the browser no longer has`);
}

async function saveEverything() {
  const { die } = state;
  const others = shelf("die").flatMap(({ thing }) => (thing.shelved === die.shelved ? [] : thing));
  const [dice, sets] = [
    [...(die.name ? [die] : []), ...others],
    otherSets().map(({ thing }) => thing),
  ];
  await save(
    { set: await writtenSet(), dice, sets },
    `dice-${new Date().toLocaleDateString("sv")}`,
  );
}

for (const id of ["save-work", "save-shelf"]) onAction(button(id), saveEverything);

// A style that names files would be of no use without them.
onAction(button("save-style"), async () => {
  const { text, paths } = await sheetOf(state.set);
  if (paths.length === 0) return offer(text, state.set.name);
  await save({ set: await writtenSet(), dice: [], sets: [] }, stemOf(state.set.name));
});

/**
 * Puts on the shelf each die or set that is not there already.
 * @template {"die" | "set"} K
 * @param {K} kind
 * @param {import("../state/shelf.js").Kinds[K][]} things
 */
function shelveNew(kind, things) {
  const content = (/** @type {{name: string}} */ thing) =>
    JSON.stringify({ ...thing, id: "", shelved: "", name: stemOf(thing.name) });
  const known = new Map(shelf(kind).map(({ thing }) => [content(thing), thing.shelved]));
  return things.map((thing) => {
    const shelved = known.get(content(thing)) ?? shelve(kind, thing);
    if (shelved === null)
      throw new Error("the browser has no room for it; remove some of your dice on Start");
    return { ...thing, shelved };
  });
}

/** @param {File} file */
export async function openWork(file) {
  const work = await readWork(await textOf(await bytesIn(file, MOST_WORK_MEGABYTES))).catch(
    (error) => {
      throw new Error(`${file.name}: ${error.message}`);
    },
  );
  const isBlank = work.set.text === blankSet().text && !Object.keys(work.set.changes).length;
  const sets = shelveNew("set", [...(isBlank ? [] : [work.set]), ...work.sets]);
  const [[die], set] = [shelveNew("die", work.dice), isBlank ? undefined : sets[0]];
  const tab = !die ? "set" : isPuzzle(die) ? "solve" : "edit";
  commit({ die, set }, `opening ${file.name}`, { tab });
}

/**
 * The file that a style's path stands for. A browser tells only a file's own name.
 * @param {string} path
 * @param {File[]} files
 */
export const fileAt = (path, files) =>
  files.find(({ name }) => name === path.split(/[\\/]/).at(-1));

/**
 * @param {string} path
 * @param {File} file
 */
export const keptAt = async (path, file) => keep(path, await bytesIn(file, MOST_MEGABYTES));

/**
 * Opens a style, which comes with the files that it names.
 * @param {File} file
 * @param {File[]} others
 * @returns {Promise<File[]>} Those that it took.
 */
export async function openStyle(file, others) {
  const style = { name: file.name, text: await textOf(await bytesIn(file, 0.1)) };
  /** @type {{paths: string[]}} */
  const { paths } = await call("style", style);
  const named = paths.flatMap((path) => fileAt(path, others) ?? []);
  if (named.length < paths.length) {
    throw new Error(`${file.name} needs ${listed(paths)}; choose them all together`);
  }
  const files = await Promise.all(paths.map((path, index) => keptAt(path, named[index])));
  const [set] = shelveNew("set", [{ ...blankSet(), ...style, files }]);
  commit({ set }, `opening ${file.name}`, { tab: "set" });
  return named;
}
