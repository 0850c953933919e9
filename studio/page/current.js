// The open die as the server sees it: its scene and its sums.

import { call, follower } from "./lib/api.js";
import { ascending } from "./lib/labels.js";
import { complain, resolve } from "./lib/notice.js";
import { dieRequest } from "./requests.js";
import { onChange, refresh, state } from "./state/store.js";

/** @import { Die } from "./state/die.js" */
/** @import { Check, Label, Scene } from "./types.js" */
/** @typedef {Check & {scene: Scene, id: string, labels: Label[]}} Shown */

/** @type {Shown | null} */
let latest = null;
let sceneKey = "";

/** What is drawn. It trails an edit by one call, and is `null` while another die loads. */
export const shown = () => (latest?.id === state.die.id ? latest : null);

/** Whether what is drawn has caught up with the die. */
export const isSettled = () => `${shown()?.labels}` === `${state.die.labels}`;

const load = follower(
  async (/** @type {Pick<Die, "id" | "name" | "file" | "labels" | "own">} */ die) => {
    const { id, labels } = die;
    const [request, key] = [dieRequest(die), `${id} ${ascending(labels)}`];
    const [scene, check] = await Promise.all([
      key === sceneKey ? latest?.scene : call("scene", request),
      call("check", { die: request }),
    ]);
    [latest, sceneKey] = [{ ...check, scene, id, labels }, key];
    resolve("die");
    refresh();
  },
  (error) => complain(error, { topic: "die" }),
);

onChange(() => {
  const { id, name, file, labels, own } = state.die;
  if (name) load({ id, name, file, labels, own });
});
