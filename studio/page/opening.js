// Opening a die: by name, from a file, or from the shelf.

import { call, isPassing, send } from "./lib/api.js";
import { bytesIn } from "./lib/bytes.js";
import { labelsOf } from "./lib/labels.js";
import { dismiss } from "./lib/notice.js";
import { dieTitle } from "./lib/words.js";
import { isPuzzle } from "./requests.js";
import { withSavedProblem } from "./saved-problem.js";
import { sitesOf } from "./stage/sites.js";
import { blankDie, handedOn } from "./state/die.js";
import { commit } from "./state/history.js";
import { needsDie, state, update } from "./state/store.js";

/** @import { Die, Upload } from "./state/die.js" */
/** @import { Scene } from "./types.js" */

const MOST_MEGABYTES = 200;

/** Of two dice that are asked for, the later one stays, whichever loads first. */
let asked = 0;
let loading = /** @type {Promise<unknown>} */ (Promise.resolve());

/**
 * @param {() => Promise<Die>} load
 * @param {string} [tab]
 */
export async function openDie(load, tab) {
  const [turn, loaded] = [++asked, load()];
  loading = loaded.catch(() => null);
  const die = await loaded;
  if (turn !== asked) return;
  dismiss();
  tab ??= isPuzzle(die) ? "solve" : needsDie(state.tab) ? state.tab : "edit";
  commit({ die }, `opening ${dieTitle(die)}`, { tab });
}

/**
 * Places with no labels get stand-in numbers, in order.
 * @param {string} name
 * @param {Upload | null} [file]
 * @returns {Promise<Die>}
 */
export async function newDie(name, file = null, on = file?.design.on ?? "faces") {
  /** @type {Scene} */
  const scene = await call("scene", { source: file ? { design: file.design } : { name } });
  const isOwn = on === (file?.design.on ?? "faces");
  const given = isOwn ? labelsOf(file?.design ?? scene) : null;
  const blank = blankDie();
  const die = {
    ...{ ...blank, ...handedOn(state.die), name, file, problem: { ...blank.problem, on } },
    labels: given ?? sitesOf(scene, on).map((_, place) => place + 1),
    own: given !== null,
    standIn: given === null,
    // A built-in layout is seldom that of the die in the user's hand.
    isLayoutKnown: file !== null && given !== null,
  };
  return file && isOwn ? withSavedProblem(die, file, scene) : die;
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
 * Opens a die that the user did not choose, so that a tab has something to show. It gives way to
 * one that is on its way.
 * @param {string} tab
 */
export async function openSample(tab, name = "chessex-d20") {
  await loading;
  if (state.die.name) update({ tab });
  else await openDie(async () => ({ ...(await newDie(name)), isSample: true }), tab);
}

/**
 * @param {File} file
 * @param {string} [faces] How many a mesh has.
 */
export async function dieIn(file, faces = "", name = file.name) {
  const body = await bytesIn(file, MOST_MEGABYTES);
  const query = new URLSearchParams({ name: file.name, ...(faces && { faces }) });
  const read = await (await send(`read?${query}`, { method: "POST", body })).json();
  return newDie(name, { ...read, faces: +faces || null });
}
