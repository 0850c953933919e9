// The open die as the server sees it: its scene and its sums.

import { commit } from "./history.js";
import { call, follower, send } from "./lib/api.js";
import { complain, dismiss } from "./lib/notice.js";
import { onChange, refresh, state } from "./store.js";

/** @import { Die, Upload } from "./store.js" */
/** @import { Check, Scene } from "./types.js" */
/** @typedef {Check & {scene: Scene, die: Die}} Shown */

const MOST_MEGABYTES = 200;

/** @type {Shown | null} */
let latest = null;
let sceneKey = "";

/** @param {number[]} labels */
export const ascending = (labels) => labels.toSorted((a, b) => a - b);

/** What is drawn. It trails an edit by one call, and is `null` while another shape loads. */
export function shown() {
  const isOpen = latest?.die.name === state.die?.name && latest?.die.file === state.die?.file;
  return isOpen ? latest : null;
}

/**
 * A die's shape, as a request gives it. A file goes as its design under its own name, so the
 * command line names the user's file.
 * @param {Die} die
 */
export function shapeRequest({ name, file }) {
  if (file === null) return { source: { name } };
  const { design, faces } = state.files[file];
  const bytes = [...new TextEncoder().encode(JSON.stringify(design))];
  return { source: { bytes: { name, bytes } }, faces };
}

/** @param {Die} die */
export function dieRequest(die) {
  return { ...shapeRequest(die), numbers: die.own ? null : die.labels.join(",") };
}

const load = follower(async (/** @type {Die} */ die) => {
  const [request, key] = [dieRequest(die), `${die.name} ${die.file} ${ascending(die.labels)}`];
  const [scene, check] = await Promise.all([
    key === sceneKey ? latest?.scene : call("scene", request),
    call("check", { die: request }),
  ]);
  [latest, sceneKey] = [{ ...check, scene, die }, key];
  refresh();
}, complain);

onChange(() => state.die && load(state.die));

/**
 * A bare shape opens with its faces numbered in order.
 * @param {string} name
 * @param {object} request
 * @param {Upload} [upload]
 */
async function open(name, request, upload) {
  /** @type {Scene} */
  const scene = await call("scene", request);
  const labels = scene.labels ?? scene.faces.map((_, face) => face + 1);
  const file = upload ? crypto.randomUUID() : null;
  const files = upload && file ? { ...state.files, [file]: upload } : state.files;
  const tab = state.tab === "start" ? "edit" : state.tab;
  dismiss();
  commit({ name, file, labels, own: scene.labels !== null, pins: [] }, { files, tab });
}

/** @param {string} name */
export const openName = (name) => open(name, { source: { name } });

/**
 * @param {File} file
 * @param {string} faces How many a mesh has, or empty.
 */
export async function openFile(file, faces) {
  // A browser shows the server's refusal of an unfinished upload as a lost connection.
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(
      `${file.name} is past the limit of ${MOST_MEGABYTES} MB; export a coarser mesh`,
    );
  }
  const query = new URLSearchParams({ name: file.name, ...(faces && { faces }) });
  const read = await (await send(`read?${query}`, { method: "POST", body: file })).json();
  await open(file.name, { source: { design: read.design } }, { ...read, faces: +faces || null });
}
