// Asking the server whether a problem is sound, and whether a search can begin from the die.

import { call, follower, isPassing } from "../lib/api.js";
import { designWith, fileSource, isPuzzle, question, shapeRequest } from "../requests.js";
import { refresh, state } from "../state/store.js";

/** @import { Shown } from "../current.js" */
/** @import { Die, Numbering } from "../state/die.js" */

/**
 * The problem with the server's defaults filled in.
 * @typedef {object} Vetted
 * @property {string[]} rules
 * @property {string[]} goals
 * @property {number[]} labels
 * @property {Record<string, string> | null} symbols
 * @property {boolean} certifiable
 * @property {Numbering | null} start
 */

/** @type {Vetted | null} */
export let vetted = null;

/** Why the problem is refused, or `null`. */
export let fault = /** @type {unknown} */ (null);

/**
 * @param {Die} die
 * @param {Shown} view
 * @param {Numbering | null} start
 */
export function solveRequest(die, { scene, report }, start) {
  const { seconds } = die.problem;
  const request = { ...question(die, scene), time_limit: seconds === "10" ? null : +seconds };
  if (!start) return request;
  const design = JSON.stringify(designWith(report, start.labels));
  return { ...request, start: start.own ? shapeRequest(die).source : fileSource("-", design) };
}

/**
 * @param {Die} die
 * @param {Shown} view
 * @returns {Promise<Vetted>}
 */
export async function vet(die, view) {
  const ask = async (/** @type {Numbering | null} */ start) => ({
    ...(await call("command", { solve: solveRequest(die, view, start) })),
    start,
  });
  const afresh = (/** @type {unknown} */ error) =>
    isPassing(error) ? Promise.reject(error) : ask(null);
  if (die.standIn || isPuzzle(die)) return ask(null);
  return ask({ labels: die.labels, own: die.own }).catch(afresh);
}

/** @type {Shown} */
let latest;

const follow = follower(
  async (/** @type {unknown[]} */ _, overtaken) => {
    const answer = await vet(state.die, latest);
    if (!overtaken.aborted) [vetted, fault] = [answer, null];
    refresh();
  },
  (error) => {
    fault = error;
    refresh();
  },
);

/**
 * Keeps `vetted` and `fault` in step with the open die.
 * @param {Shown} view
 */
export function keepVetted(view) {
  const { id, problem, labels, pins } = state.die;
  if (view.id !== latest?.id) [vetted, fault] = [null, null];
  latest = view;
  follow([id, problem, labels, pins]);
}
