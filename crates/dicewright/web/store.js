// Everything that the user has done. It is saved on each change, so a reload loses nothing.
//
// Users keep this for good: add fields with defaults, and never change what one means.

import { complain } from "./lib/notice.js";

/** @import { Counted, Design, Remarks, Solved } from "./types.js" */

/**
 * @typedef {object} Die
 * @property {string} name A built-in die, a shape, or what its file was called.
 * @property {string | null} file Its key in `files`.
 * @property {number[]} labels
 * @property {boolean} own Whether these are the labels that it came with.
 * @property {number[]} pins Faces.
 */

/** @typedef {Remarks & {design: Design, faces: number | null}} Upload */

/**
 * @typedef {object} Problem
 * @property {string[] | null} rules `null` leaves it to the server, as for `goals`.
 * @property {string[] | null} goals
 * @property {string} labels Empty for the numbers now on the die.
 * @property {string} seconds
 */

const VERSION = 1;
const KEY = `dicewright.studio.${VERSION}`;

export const fresh = () => ({
  version: VERSION,
  tab: "start",
  family: "vertex",
  die: /** @type {Die | null} */ (null),
  past: /** @type {Die[]} */ ([]),
  future: /** @type {Die[]} */ ([]),
  files: /** @type {Record<string, Upload>} */ ({}),
  turn: /** @type {number[] | null} */ (null),
  problem: /** @type {Problem} */ ({ rules: null, goals: null, labels: "", seconds: "10" }),
  solved: /** @type {(Solved & {asked: string}) | null} */ (null),
  counted: /** @type {(Counted & {asked: string}) | null} */ (null),
  puzzle: { visit: "", cost: "descents", closed: false },
  route: /** @type {number[]} */ ([]),
  make: {
    size: "",
    depth: "",
    edges: "sharp",
    chamfer: "0.4",
    font: "",
    mark: "dot",
    inlay: false,
    pose: "face",
    view: "net",
    sums: "none",
    format: "stl",
  },
});

/** @typedef {ReturnType<typeof fresh>} State */

/**
 * A tab's own copy comes first, so that two tabs can hold two dice.
 * @returns {State}
 */
function restore() {
  const state = fresh();
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}");
    for (const form of /** @type {const} */ (["problem", "puzzle", "make"])) {
      saved[form] = { ...state[form], ...saved[form] };
    }
    return { ...state, ...saved };
  } catch {
    complain("the saved work could not be read, so the studio has started afresh");
    return state;
  }
}

export const state = restore();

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
  try {
    const text = JSON.stringify(state);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, text);
  } catch {
    complain("the browser has no room to save this work; download the design file from Make");
  }
  refresh();
}
