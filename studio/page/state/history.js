// The changes that can be made to the die and the set, and undoing them.

import { tell } from "../lib/notice.js";
import { amend, apply, state } from "./store.js";

/** @import { Die } from "./die.js" */
/** @import { Change, Step } from "./store.js" */
/** @import { Label } from "../types.js" */

const MOST_STEPS = 100;

/** Every tab that shows the die shows these, so undoing them needs no other tab. */
const ON_STAGE = ["id", "labels", "pins"];

/** The run that the last step was part of. */
let lastRun = /** @type {unknown} */ (null);

/**
 * What the fields of a change hold now.
 * @param {Change} change
 * @returns {Required<Change>}
 */
function present({ die = {}, set = {} }) {
  const held = (/** @type {object} */ whole, /** @type {object} */ fields) =>
    Object.fromEntries(Object.entries(whole).filter(([name]) => name in fields));
  return { die: held(state.die, die), set: held(state.set, set) };
}

/**
 * @template T
 * @param {T[]} steps
 * @param {T} step
 */
const pushed = (steps, step) => [...steps, step].slice(-MOST_STEPS);

/**
 * Makes a step that can be undone. A whole die or set takes the open one's place.
 * @param {Change} change
 * @param {string} what What the user did, such as "a swap".
 * @param {{run?: unknown, tab?: string}} [more] Changes in a row that give one run are one step.
 */
export function commit(change, what, { run = null, tab = state.tab } = {}) {
  const [old, last] = [present(change), state.past.at(-1)];
  const isJoined = last && run !== null && run === lastRun;
  const step = isJoined
    ? { ...last, die: { ...old.die, ...last.die }, set: { ...old.set, ...last.set } }
    : { what, tab, ...old };
  // Before the first die is opened there is none to go back to.
  if (!state.die.name) step.die = {};
  const isEmpty = Object.keys({ ...step.die, ...step.set }).length === 0;
  const earlier = isJoined ? state.past.slice(0, -1) : state.past;
  lastRun = run;
  tell("");
  apply(change, { past: isEmpty ? earlier : pushed(earlier, step), future: [], tab });
}

/** @typedef {"past" | "future"} Way */

/** @param {Way} way */
const other = (way) => (way === "past" ? "future" : "past");

/**
 * The route that Undo or Redo leads to. One that is older than its record goes back move by move.
 * @param {Way} way
 */
function nextRoute(way) {
  const { route, routes } = state.die;
  return routes[way].at(-1) ?? (way === "past" && route.length ? route.slice(0, -1) : undefined);
}

/** @param {Way} way */
export const canGo = (way) =>
  (state.tab === "tilt" ? nextRoute(way) : state[way].at(-1)) !== undefined;

/**
 * Undoes or redoes a step where it can be seen: of the route in Tilt, and of the work elsewhere.
 * @param {Way} way
 */
export function go(way) {
  if (!canGo(way)) return;
  if (state.tab === "tilt") {
    const { route, routes } = state.die;
    const moved = { [way]: routes[way].slice(0, -1), [other(way)]: [...routes[other(way)], route] };
    return amend({ route: nextRoute(way), routes: { ...routes, ...moved } });
  }
  /** @type {Step} */
  const step = state[way][state[way].length - 1];
  const isInView = state.tab !== "set" && ON_STAGE.some((name) => name in step.die);
  lastRun = null;
  apply(step, {
    [way]: state[way].slice(0, -1),
    [other(way)]: [...state[other(way)], { ...step, ...present(step) }],
    tab: isInView || !step.tab ? state.tab : step.tab,
  });
  tell(`${way === "past" ? "undid" : "redid"} ${step.what}`);
}

/** @param {number[]} route */
export function walk(route) {
  const { route: before, routes } = state.die;
  if (`${route}` === `${before}`) return;
  amend({ route, routes: { past: pushed(routes.past, before), future: [] } });
}

/** @param {Label[] | null | undefined} labels */
export const isOnDie = (labels) => `${labels}` === `${state.die.labels}`;

/**
 * The pinned numbers that a numbering would move.
 * @param {Label[]} labels
 */
export function displaced(labels) {
  const { pins, labels: own } = state.die;
  return pins.filter((place) => labels[place] !== own[place]).map((place) => own[place]);
}

/**
 * @param {Label[]} labels
 * @param {string} what
 * @param {unknown} [run]
 * @throws If that would move a pinned number.
 */
export function renumber(labels, what, run) {
  const [moved] = displaced(labels);
  if (moved !== undefined) throw new Error(`that would move the pinned ${moved}; unpin it first`);
  if (isOnDie(labels) && !state.die.standIn) return;
  commit({ die: { labels, own: false, standIn: false } }, what, { run });
}

/**
 * @param {number} first
 * @param {number} second
 */
export function swap(first, second) {
  const { labels } = state.die;
  const what = `the swap of ${labels[first]} and ${labels[second]}`;
  renumber(labels.with(first, labels[second]).with(second, labels[first]), what);
}

/** @param {number} place */
export function togglePin(place) {
  const { pins, labels } = state.die;
  const [others, isPinned] = [pins.filter((pinned) => pinned !== place), pins.includes(place)];
  const what = `${isPinned ? "unpinning" : "pinning"} ${labels[place]}`;
  commit({ die: { pins: isPinned ? others : [...pins, place] } }, what);
}

/**
 * Puts the labels on other places. The work on the present ones is set aside until they return.
 * @param {string} on
 */
export function movePlaces(on) {
  const { problem, labels, own, standIn, pins, solved, interim, counted, route, aside } = state.die;
  const cleared = { on, rules: null, goals: null, labels: "", groups: "", pins: "" };
  /** @type {Partial<Die>} */
  const afresh = {
    ...{ problem: { ...problem, ...cleared }, labels: [], own: false, standIn: true, pins: [] },
    ...{ solved: null, interim: null, counted: null, route: [] },
  };
  const left = { problem, labels, own, standIn, pins, solved, interim, counted, route };
  const back = aside.find((work) => work.problem?.on === on);
  const die = { ...afresh, ...back, aside: [...aside.filter((work) => work !== back), left] };
  commit({ die }, "moving the labels");
}
