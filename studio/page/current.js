// The open die as the server sees it: its scene and its sums.

import { call, follower } from "./lib/api.js";
import { ascending } from "./lib/labels.js";
import { complain, resolve } from "./lib/notice.js";
import { dieRequest, isPuzzle, placesRequest, shapeRequest } from "./requests.js";
import { sitesOf } from "./stage/sites.js";
import { onChange, refresh, state, update } from "./state/store.js";

/** @import { Die } from "./state/die.js" */
/** @import { Check, Label, Scene } from "./types.js" */
/** @typedef {Check & {scene: Scene, id: string, on: string, labels: Label[]}} Shown */
/** @typedef {Pick<Die, "id" | "name" | "file" | "labels" | "own"> & {problem: {on: string}}} Asked */

/** @type {Shown | null} */
let latest = null;
let sceneKey = "";

/** What is drawn. It trails an edit by one call, and is `null` while another die loads. */
export const shown = () =>
  latest?.id === state.die.id && latest.on === state.die.problem.on ? latest : null;

/** Whether what is drawn has caught up with the die. */
export const isSettled = () => `${shown()?.labels}` === `${state.die.labels}`;

/**
 * @param {Asked} die
 * @param {AbortSignal} overtaken
 */
async function giveStandIns(die, overtaken) {
  const sites = sitesOf(await call("scene", shapeRequest(die)), die.problem.on);
  const labels = sites.map((_, place) => place + 1);
  if (!overtaken.aborted) update({ die: { ...state.die, labels } });
}

const load = follower(
  async (/** @type {Asked} */ die, overtaken) => {
    const { id, labels, problem } = die;
    if (labels.length === 0) return giveStandIns(die, overtaken);
    const key = `${id} ${isPuzzle(die) ? problem.on : ascending(labels)}`;
    const request = isPuzzle(die) ? shapeRequest(die) : dieRequest(die);
    const [scene, check] = await Promise.all([
      key === sceneKey ? latest?.scene : call("scene", request),
      call("check", placesRequest(die)),
    ]);
    [latest, sceneKey] = [{ ...check, scene, id, on: problem.on, labels }, key];
    resolve("die");
    refresh();
  },
  (error) => complain(error, { topic: "die" }),
);

onChange(() => {
  const { id, name, file, labels, own, problem } = state.die;
  if (name) load({ id, name, file, labels, own, problem: { on: problem.on } });
});
