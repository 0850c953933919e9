// The last state of every die and every set that has been worked on, in any tab.
//
// Each change moves one to a new key. So two tabs that change one die leave two entries, and
// neither writes over the other's.

import { freshKey } from "../lib/keys.js";
import { checkedDie } from "./die.js";
import { checkedSet } from "./set.js";
import { dieFromVersion2 } from "./version-2.js";
import { dieFromVersion3 } from "./version-3.js";

/** @typedef {{die: import("./die.js").Die, set: import("./set.js").DiceSet}} Kinds */

/** @type {{[K in keyof Kinds]: [number, (saved: any) => Kinds[K]][]}} From the newest version. */
const READERS = {
  die: [
    [4, checkedDie],
    [3, dieFromVersion3],
    [2, (saved) => dieFromVersion3(dieFromVersion2(saved))],
  ],
  set: [[4, checkedSet]],
};

/** @type {(kind: keyof Kinds, version: number) => string} */
const prefix = (kind, version) => `dicewright.${kind}.${version}.`;

/** @type {Map<string, string>} Where this tab has moved each entry to. */
const moves = new Map();

/**
 * Where an entry is now. Undo can bring back a die that knows only an earlier place.
 * @param {string} shelved
 */
export function placeNow(shelved) {
  for (let next; (next = moves.get(shelved));) shelved = next;
  return shelved;
}

/**
 * @template {keyof Kinds} K
 * @param {K} kind
 * @param {Kinds[K]} thing
 * @returns {string | null} Its new place, or `null` if there is no room.
 */
export function shelve(kind, thing) {
  const shelved = freshKey();
  try {
    const entry = { time: Date.now(), [kind]: { ...thing, shelved } };
    localStorage.setItem(prefix(kind, READERS[kind][0][0]) + shelved, JSON.stringify(entry));
    unshelve(kind, thing);
    if (thing.shelved) moves.set(thing.shelved, shelved);
    return shelved;
  } catch {
    return null;
  }
}

/**
 * @param {keyof Kinds} kind
 * @param {{shelved: string}} thing
 */
export function unshelve(kind, { shelved }) {
  for (const [version] of READERS[kind]) localStorage.removeItem(prefix(kind, version) + shelved);
}

/** A browser may be set to refuse storage, and the store says so when there is work to save. */
function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * The newest first. An entry that cannot be read stays where it is.
 * @template {keyof Kinds} K
 * @param {K} kind
 * @returns {{time: number, thing: Kinds[K]}[]}
 */
export function shelf(kind) {
  const entries = storedKeys().flatMap((key) => {
    const reader = READERS[kind].find(([version]) => key.startsWith(prefix(kind, version)));
    if (!reader) return [];
    try {
      const entry = JSON.parse(localStorage.getItem(key) ?? "");
      return [{ time: Number(entry.time) || 0, thing: reader[1](entry[kind]) }];
    } catch {
      return [];
    }
  });
  return entries.sort((a, b) => b.time - a.time);
}
