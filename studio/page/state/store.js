// Everything that the user has done. It is saved on each change, so a reload loses nothing.

import { complain, resolve } from "../lib/notice.js";
import { conform } from "./conform.js";
import { blankDie, checkedDie, checkedFields } from "./die.js";
import { shelve } from "./shelf.js";
import { fromVersion1 } from "./version-1.js";
import { fromVersion2 } from "./version-2.js";

/** @import { Die } from "./die.js" */

export const TABS = ["start", "edit", "solve", "test", "tilt", "make"];

const VERSION = 3;

/** @type {[number, (saved: any) => object][]} How to read each version, from the newest. */
const READERS = [
  [VERSION, (saved) => saved],
  [2, fromVersion2],
  [1, (saved) => fromVersion2(fromVersion1(saved))],
];

const keyOf = (/** @type {number | string} */ version) => `dicewright.studio.${version}`;

const fresh = () => ({
  version: VERSION,
  tab: "start",
  family: "vertex",
  turn: /** @type {number[] | null} */ (null),
  /** The neighbor list that is being typed. */
  typed: "",
  die: blankDie(),
  /** Each step holds the fields that it changed, as they were. Opening a die changes them all. */
  past: /** @type {Partial<Die>[]} */ ([]),
  future: /** @type {Partial<Die>[]} */ ([]),
});

/** @typedef {ReturnType<typeof fresh>} State */

/**
 * @param {any} saved
 * @returns {State}
 */
function checked(saved) {
  conform(saved, { "family?": "", "turn?": [0], "typed?": "", "past?": [{}], "future?": [{}] });
  const [usual, die] = [fresh(), checkedDie(saved.die)];
  const steps = (/** @type {object[] | undefined} */ all) =>
    (all ?? []).map((step) => ("id" in step ? checkedDie(step) : checkedFields(step)));
  return {
    version: VERSION,
    tab: die.name && TABS.includes(saved.tab) ? saved.tab : usual.tab,
    family: saved.family ?? usual.family,
    turn: saved.turn?.length === 16 ? saved.turn : null,
    typed: saved.typed ?? usual.typed,
    die,
    past: steps(saved.past),
    future: steps(saved.future),
  };
}

/** The copy that all tabs share, as this one last saw it. */
let shared = /** @type {string | null} */ (null);

/**
 * A tab's own copy comes first, so that two tabs can hold two dice.
 * @returns {State}
 */
function restore() {
  for (const storage of /** @type {const} */ (["sessionStorage", "localStorage"])) {
    let text = null;
    try {
      shared = localStorage.getItem(keyOf(VERSION));
      for (const [version, read] of READERS) {
        text = window[storage].getItem(keyOf(version));
        if (text !== null) return checked(read(JSON.parse(text)));
      }
    } catch {
      complain("some saved work could not be read, so the studio has started without it");
      if (text !== null) write(keyOf("damaged"), text, ["localStorage"]);
    }
  }
  return fresh();
}

/**
 * @param {string} key
 * @param {string} text
 * @param {("sessionStorage" | "localStorage")[]} storages
 * @returns {boolean} Whether each had room.
 */
function write(key, text, storages) {
  return storages
    .map((storage) => {
      try {
        window[storage].setItem(key, text);
        if (storage === "localStorage" && key === keyOf(VERSION)) shared = text;
        return true;
      } catch {
        return false;
      }
    })
    .every(Boolean);
}

export const state = restore();

/** Whether the open die's last change found room on the shelf. */
let isShelved = true;

/** @param {boolean} isWork Looking round must not replace what another tab has done since. */
function save(isWork) {
  const isOurs = isWork || shared === null || localStorage.getItem(keyOf(VERSION)) === shared;
  const put = (/** @type {State} */ saved) =>
    write(keyOf(VERSION), JSON.stringify(saved), [
      "sessionStorage",
      ...(isOurs ? /** @type {const} */ (["localStorage"]) : []),
    ]);
  const isWhole = put(state);
  if (isWhole && isShelved) return resolve("storage");
  if (!isWhole) put({ ...state, past: [], future: [] });
  const remedy = "download the design file from Make, or remove some of your dice on Start";
  complain(`the browser has no room to save all of this work; ${remedy}`, { topic: "storage" });
}

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Called after every change. */
export function onChange(listener) {
  listeners.push(listener);
}

/** Redraws after a change to something that is not saved. */
export function refresh() {
  for (const listener of listeners) listener();
}

/** @param {Partial<State>} change */
export function update(change) {
  Object.assign(state, change);
  save("die" in change);
  refresh();
}

/**
 * Changes the open die, and its copy on the shelf. It makes no step to undo.
 * @param {Partial<Die>} fields
 * @param {Partial<State>} [more]
 */
export function amend(fields, more) {
  const die = { ...state.die, ...fields };
  const shelved = shelve(die);
  isShelved = shelved !== null;
  update({ ...more, die: { ...die, shelved: shelved ?? die.shelved } });
}
