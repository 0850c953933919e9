// The last state of every die that has been worked on, in any tab.
//
// Each change moves a die to a new key. So two tabs that change one die leave two entries, and
// neither writes over the other's.

import { freshKey } from "../lib/keys.js";
import { checkedDie } from "./die.js";

/** @import { Die } from "./die.js" */

const PREFIX = "dicewright.die.2.";

/**
 * @param {Die} die
 * @returns {string | null} Its new place, or `null` if there is no room.
 */
export function shelve(die) {
  const shelved = freshKey();
  try {
    const entry = { time: Date.now(), die: { ...die, shelved } };
    localStorage.setItem(PREFIX + shelved, JSON.stringify(entry));
    unshelve(die);
    return shelved;
  } catch {
    return null;
  }
}

/** @param {Die} die */
export const unshelve = (die) => localStorage.removeItem(PREFIX + die.shelved);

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
 * @returns {{time: number, die: Die}[]}
 */
export function shelf() {
  const entries = storedKeys().flatMap((key) => {
    if (!key.startsWith(PREFIX)) return [];
    try {
      const { time, die } = JSON.parse(localStorage.getItem(key) ?? "");
      return [{ time: Number(time) || 0, die: checkedDie(die) }];
    } catch {
      return [];
    }
  });
  return entries.sort((a, b) => b.time - a.time);
}
