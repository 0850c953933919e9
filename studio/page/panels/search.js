// The one search that may be running.

import { call, lines, post } from "../lib/api.js";
import { refresh, state } from "../state/store.js";

/** @import { Progress } from "../types.js" */

/**
 * @typedef {object} Search
 * @property {string} route
 * @property {Progress | null} progress
 * @property {number} id The server's number for it, or 0 until that is known.
 * @property {boolean} isStopping
 * @property {AbortController} line
 */

/** @type {Search | null} */
export let running = null;

/**
 * Runs a search to its last document. That is `null` if the search ended with none.
 * @param {string} route
 * @param {object} request
 * @param {(progress: Progress) => void} [onProgress]
 */
export async function search(route, request, onProgress) {
  /** @type {Search} */
  const own = { route, progress: null, id: 0, isStopping: false, line: new AbortController() };
  running = own;
  refresh();
  try {
    for await (const line of lines(await post(route, request, own.line.signal))) {
      if (line.error) throw new Error(line.message);
      if (line.stopped) return null;
      if (line.report) return own.line.signal.aborted ? null : line;
      if (line.search) {
        own.id = line.search;
        if (own.isStopping) await stop();
      } else if (line.progress && !own.line.signal.aborted) {
        own.progress = line.progress;
        onProgress?.(line.progress);
        if (state.tab === "solve") refresh();
      }
    }
    throw new TypeError();
  } catch (error) {
    if (own.line.signal.aborted) return null;
    // A connection that breaks is a TypeError too.
    if (!(error instanceof TypeError)) throw error;
    throw new Error("the studio stopped before the search ended; the best so far is kept");
  } finally {
    running = null;
    refresh();
  }
}

/** Asks for the best so far. */
export async function stop() {
  if (!running) return;
  running.isStopping = true;
  if (running.id) await call("stop", { search: running.id });
}

/** Hangs up, which ends the search with no answer. */
export const abandon = () => running?.line.abort();

// A page that the browser keeps for its Back button would otherwise keep searching.
addEventListener("pagehide", abandon);
