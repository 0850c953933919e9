// Opening a die: by name, from a file, or from the shelf.

import { call, isPassing, send } from "./lib/api.js";
import { labelsOf } from "./lib/labels.js";
import { dismiss } from "./lib/notice.js";
import { isPuzzle } from "./requests.js";
import { withSavedProblem } from "./saved-problem.js";
import { blankDie, handedOn } from "./state/die.js";
import { replaceDie } from "./state/history.js";
import { state } from "./state/store.js";

/** @import { Die, Upload } from "./state/die.js" */
/** @import { Scene } from "./types.js" */

const MOST_MEGABYTES = 200;

/** Of two dice that are asked for, the later one stays, whichever loads first. */
let asked = 0;

/**
 * @param {() => Promise<Die>} load
 * @param {string} [tab]
 */
export async function openDie(load, tab) {
  const turn = ++asked;
  const die = await load();
  if (turn !== asked) return;
  dismiss();
  replaceDie(die, tab ?? (isPuzzle(die) ? "solve" : state.tab === "start" ? "edit" : state.tab));
}

/**
 * A shape with no labels on its faces gets stand-in numbers, in order.
 * @param {string} name
 * @param {Upload | null} [file]
 * @returns {Promise<Die>}
 */
export async function newDie(name, file = null) {
  /** @type {Scene} */
  const scene = await call("scene", { source: file ? { design: file.design } : { name } });
  const labels = labelsOf(scene) ?? scene.faces.flatMap(({ bare }, face) => (bare ? [] : face + 1));
  const own = scene.labels !== null;
  const die = { ...blankDie(), ...handedOn(state.die), name, file, labels, own, standIn: !own };
  return file ? withSavedProblem(die, file, scene) : die;
}

/**
 * A shape opens with its best numbering, if the atlas has one.
 * @param {string} name
 * @param {string} [tab]
 */
export function openName(name, tab) {
  const bare = (/** @type {unknown} */ error) =>
    isPassing(error) ? Promise.reject(error) : newDie(name);
  const isDie = /^(balanced|steady|chessex|dicelab|spindown)-/i.test(name);
  const best = () => newDie(`balanced-${name.toLowerCase()}`).catch(bare);
  return openDie(isDie ? () => newDie(name) : best, tab);
}

/**
 * @param {File} file
 * @param {number} megabytes The most that it may have.
 */
export async function contentOf(file, megabytes) {
  if (file.size > megabytes * 1e6) {
    throw new Error(`${file.name} is past the studio's limit of ${megabytes} MB for such a file`);
  }
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read; if it is a folder, drop one of its files`);
  });
  return new Uint8Array(content);
}

/**
 * A file's text, in UTF-8 or in the encoding that its byte-order mark gives.
 * @param {File} file
 * @param {number} megabytes
 * @returns {Promise<string>}
 */
export async function textOf(file, megabytes) {
  const reader = new FileReader();
  reader.readAsText(new Blob([await contentOf(file, megabytes)]));
  return new Promise((resolve) => (reader.onload = () => resolve(`${reader.result}`)));
}

/**
 * @param {File} file
 * @param {string} [faces] How many a mesh has.
 */
export function openFile(file, faces = "") {
  return openDie(async () => {
    const body = await contentOf(file, MOST_MEGABYTES);
    const query = new URLSearchParams({ name: file.name, ...(faces && { faces }) });
    const read = await (await send(`read?${query}`, { method: "POST", body })).json();
    return newDie(file.name, { ...read, faces: +faces || null });
  });
}
