// The last state of every die that has been worked on, in any tab.
//
// Each change moves a die to a new key. So two tabs that change one die leave two entries, and
// neither writes over the other's.

import { freshKey } from "../lib/keys.js";
import { checkedDie } from "./die.js";
import { dieFromVersion2 } from "./version-2.js";

/** @import { Die } from "./die.js" */

const [PREFIX, OLD_PREFIX] = ["dicewright.die.3.", "dicewright.die.2."];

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
export function unshelve(die) {
  for (const prefix of [PREFIX, OLD_PREFIX]) localStorage.removeItem(prefix + die.shelved);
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
 * @returns {{time: number, die: Die}[]}
 */
export function shelf() {
  const entries = storedKeys().flatMap((key) => {
    const isOld = key.startsWith(OLD_PREFIX);
    if (!isOld && !key.startsWith(PREFIX)) return [];
    try {
      const { time, die } = JSON.parse(localStorage.getItem(key) ?? "");
      return [{ time: Number(time) || 0, die: checkedDie(isOld ? dieFromVersion2(die) : die) }];
    } catch {
      return [];
    }
  });
  return entries.sort((a, b) => b.time - a.time);
}
