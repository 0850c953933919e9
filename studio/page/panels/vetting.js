// Asking the server whether a problem is sound, what else it could ask, and whether
// a search can begin from the die.

import { call, follower, isPassing } from "../lib/api.js";
import { listOf } from "../lib/labels.js";
import { made } from "../lib/sources.js";
import { designWith, isPuzzle, question, shapeRequest } from "../requests.js";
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

/** @typedef {{value: string, title: string}} Entry A rule or a goal, as a request has it and in words. */
/** @typedef {{title: string, choices: Entry[]}} Subject */

/**
 * @typedef {object} Menu
 * @property {Entry[]} rules The usual ones, and those in force.
 * @property {Entry[]} goals Those in force.
 * @property {Subject[]} conditions A value follows one that ends in `=`.
 * @property {Subject[]} subjects
 * @property {{title: string, groups: {places: number[], value: number}[]}[] | null} about
 */

/** @type {Menu | null} */
export let menu = null;

/**
 * A rule or a goal in words, if the server has given any.
 * @param {string} value
 */
export const titleOf = (value) =>
  [...(menu?.rules ?? []), ...(menu?.goals ?? [])].find((entry) => entry.value === value)?.title ??
  value;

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
  return {
    ...request,
    start: start.own && !isPuzzle(die) ? shapeRequest(die).source : made("-", design),
  };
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
  if (die.standIn) return ask(null);
  return ask({ labels: die.labels, own: die.own }).catch(afresh);
}

/** @type {Shown} */
let latest;

const follow = follower(
  async (/** @type {unknown[]} */ _, overtaken) => {
    const [{ die }, view] = [state, latest];
    const asked = { search: question(die, view.scene), numbers: listOf(die.labels) };
    // A fault in the labels or the groups leaves the last menu, and is told by the vetting.
    const offered = await call("menu", asked).catch(() => menu);
    if (!overtaken.aborted) menu = offered;
    const answer = await vet(die, view);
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
  if (view.id !== latest?.id || view.on !== latest.on) [vetted, fault, menu] = [null, null, null];
  latest = view;
  follow([id, problem, labels, pins]);
}
