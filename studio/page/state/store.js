// Everything that the user has done. It is saved on each change, so a reload loses nothing.

import { complain, resolve } from "../lib/notice.js";
import { conform } from "./conform.js";
import { blankDie, checkedDie, checkedFields } from "./die.js";
import { blankSet, checkedSet, checkedSetFields } from "./set.js";
import { placeNow, shelve } from "./shelf.js";
import { fromVersion1 } from "./version-1.js";
import { fromVersion2 } from "./version-2.js";
import { fromVersion3 } from "./version-3.js";

/** @import { Die } from "./die.js" */
/** @import { DiceSet } from "./set.js" */

/** @typedef {{die?: Partial<Die>, set?: Partial<DiceSet>}} Change With an `id`, it is another. */
/** @typedef {Required<Change> & {what: string, tab: string}} Step The fields as they were. */

export const TABS = ["start", "edit", "solve", "test", "odds", "tilt", "make", "set"];

/** @param {string} tab */
export const needsDie = (tab) => tab !== "start" && tab !== "set";

const VERSION = 4;

/** @type {[number, (saved: any) => object][]} How to read each version, from the newest. */
const READERS = [
  [VERSION, (saved) => withRolls(saved, unpacked)],
  [3, fromVersion3],
  [2, (saved) => fromVersion3(fromVersion2(saved))],
  [1, (saved) => fromVersion3(fromVersion2(fromVersion1(saved)))],
];

/**
 * Each tap is a step, so a step's rolls are stored as how much they share with the next, and the rest.
 * @type {(rolls: string, next: string) => [unknown, string]}
 */
function packed(rolls, next) {
  const shared = next.startsWith(rolls) ? rolls.length : rolls.startsWith(next) ? next.length : 0;
  return [[shared, rolls.slice(shared)], rolls];
}

/** @type {(stored: [number, string], next: string) => [unknown, string]} */
function unpacked([shared, rest], next) {
  const rolls = next.slice(0, shared) + rest;
  return [rolls, rolls];
}

/**
 * @param {any} saved
 * @param {(rolls: any, next: string) => [unknown, string]} convert Gives the new form, and the text.
 */
function withRolls(saved, convert) {
  const converted = (/** @type {Step[]} */ steps) => {
    let [rolls, next] = [/** @type {unknown} */ (null), saved.die.rolls];
    const one = (/** @type {Step} */ step) => {
      if (step.die.rolls === undefined) return step;
      [rolls, next] = convert(step.die.rolls, next);
      return { ...step, die: { ...step.die, rolls } };
    };
    return steps.toReversed().map(one).reverse();
  };
  return { ...saved, past: converted(saved.past), future: converted(saved.future) };
}

const keyOf = (/** @type {number | string} */ version) => `dicewright.studio.${version}`;

const fresh = () => ({
  version: VERSION,
  tab: "start",
  family: "vertex",
  turn: /** @type {number[] | null} */ (null),
  /** The neighbor list that is being typed. */
  typed: "",
  die: blankDie(),
  set: blankSet(),
  past: /** @type {Step[]} */ ([]),
  future: /** @type {Step[]} */ ([]),
});

/** @typedef {ReturnType<typeof fresh>} State */

/**
 * @param {any} saved
 * @returns {State}
 */
function checked(saved) {
  const all = [{ "what?": "", die: {} }];
  conform(saved, { "family?": "", "turn?": [0], "typed?": "", past: all, future: all });
  const [usual, die] = [fresh(), checkedDie(saved.die)];
  const step = (/** @type {any} */ { what = "a change", tab, die, set = {} }) => ({
    what,
    tab: TABS.includes(tab) ? tab : "",
    die: "id" in die ? checkedDie(die) : checkedFields(die),
    set: checkedSetFields(set),
  });
  return {
    version: VERSION,
    tab: (die.name || !needsDie(saved.tab)) && TABS.includes(saved.tab) ? saved.tab : usual.tab,
    family: saved.family ?? usual.family,
    turn: saved.turn?.length === 16 ? saved.turn : null,
    typed: saved.typed ?? usual.typed,
    die,
    set: checkedSet(saved.set),
    past: saved.past.map(step),
    future: saved.future.map(step),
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

/** Whether the last change found room on the shelf. */
let isShelved = true;

/** @param {boolean} isWork Looking round must not replace what another tab has done since. */
function save(isWork) {
  const isOurs = isWork || shared === null || localStorage.getItem(keyOf(VERSION)) === shared;
  const put = (/** @type {State} */ saved) =>
    write(keyOf(VERSION), JSON.stringify(withRolls(saved, packed)), [
      "sessionStorage",
      ...(isOurs ? /** @type {const} */ (["localStorage"]) : []),
    ]);
  const isWhole = put(state);
  if (isWhole && isShelved) return resolve("storage");
  if (!isWhole) put({ ...state, past: [], future: [] });
  const remedy = "save everything as a file, and then remove some of your dice on Start";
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
  save("die" in change || "set" in change);
  refresh();
}

/** Whether the browser has been asked not to clear the storage when it is short of room. */
let hasAskedToKeep = false;

/**
 * A die or a set once it is changed, and its copy on the shelf with it.
 * @template {"die" | "set"} K
 * @param {K} kind
 * @param {Change[K]} fields
 * @returns {Partial<State>}
 */
function changed(kind, fields) {
  if (!fields || Object.keys(fields).length === 0) return {};
  const whole = { ...state[kind], ...fields };
  whole.shelved = placeNow(whole.shelved);
  if ("id" in fields) return { [kind]: whole, ...(kind === "die" && { turn: null }) };
  const shelved = shelve(kind, /** @type {any} */ (whole));
  isShelved = shelved !== null;
  if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
  return { [kind]: { ...whole, shelved: shelved ?? whole.shelved } };
}

/**
 * It makes no step to undo.
 * @param {Change} change
 * @param {Partial<State>} [more]
 */
export const apply = ({ die, set }, more) =>
  update({ ...more, ...changed("die", die), ...changed("set", set) });

/** @param {Partial<Die>} die */
export const amend = (die) => apply({ die });
