// The work file: every die and set, with their fonts, logos and rolls.
//
// Users keep it for good. `set --style` reads its `set` and `contents` too.

import { fromBase64, stemOf, toBase64 } from "../lib/bytes.js";
import { freshKey } from "../lib/keys.js";
import { conform, recordOf } from "./conform.js";
import { checkedDie } from "./die.js";
import { bytesOf, keep } from "./files.js";
import { checkedSet } from "./set.js";

/** @import { Die } from "./die.js" */
/** @import { KeptFile } from "./files.js" */
/** @import { DiceSet } from "./set.js" */

/** @typedef {{set: DiceSet, dice: Die[], sets: DiceSet[]}} Work The first die is the open one. */

const VERSION = 1;

/**
 * @param {Work} work
 * @returns {Promise<{text: string, lacking: string[]}>} With any files that the browser has lost.
 */
export async function written({ set, dice, sets }) {
  /** @type {Record<string, string>} */
  const contents = {};
  /** @type {string[]} */
  const lacking = [];
  /** @param {KeptFile[]} files */
  async function carried(files) {
    for (const file of files) {
      const bytes = await bytesOf(file).catch(() => void lacking.push(file.name));
      if (bytes) contents[file.key || file.name] ??= await toBase64(bytes);
    }
    return Object.fromEntries(files.map(({ name, key }) => [name, key || name]));
  }
  /** @param {Die | DiceSet} thing */
  const stored = async (thing) => ({ ...thing, shelved: "", files: await carried(thing.files) });
  const work = {
    dicewright_work: VERSION,
    set: await stored(set),
    dice: await Promise.all(dice.map((die) => stored({ ...die, keptSet: null }))),
    sets: await Promise.all(sets.map(stored)),
    contents,
  };
  return { text: `${JSON.stringify(work)}\n`, lacking };
}

/**
 * The mesh or the list that a die came from may be gone, so its commands name its design instead.
 * @param {Die} die
 */
const withDesignFile = (die) => (die.file ? { ...die, name: `${stemOf(die.name)}.json` } : die);

/**
 * @param {string} text
 * @returns {Promise<Work>}
 * @throws If it is damaged, or from a later release.
 */
export async function readWork(text) {
  const damaged = new Error("the work file is damaged or cut short");
  const work = await Promise.resolve(text)
    .then(JSON.parse)
    .catch(() => Promise.reject(damaged));
  if (work?.dicewright_work > VERSION)
    throw new Error("a later release saved it; update dicewright");
  /** @type {(thing: any) => Promise<object>} */
  async function restored(thing) {
    const files = [];
    for (const [name, key] of Object.entries(thing.files)) {
      const isCarried = Object.hasOwn(work.contents, key);
      files.push(isCarried ? await keep(name, fromBase64(work.contents[key])) : { name, key });
    }
    return { ...thing, id: freshKey(), shelved: "", files };
  }
  try {
    const holder = { files: recordOf("") };
    conform(work, { dicewright_work: 0, set: holder, dice: [holder], sets: [holder] });
    conform(work.contents, recordOf(""));
    return {
      set: checkedSet(await restored(work.set)),
      dice: (await Promise.all(work.dice.map(restored))).map(checkedDie).map(withDesignFile),
      sets: (await Promise.all(work.sets.map(restored))).map(checkedSet),
    };
  } catch (error) {
    throw error instanceof RangeError ? error : damaged;
  }
}
