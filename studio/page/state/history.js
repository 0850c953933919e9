// The changes that can be made to the die, and undoing them.

import { amend, state, update } from "./store.js";

/** @import { Die } from "./die.js" */
/** @import { Label } from "../types.js" */

const MOST_STEPS = 100;

/** The run that the last step was part of. */
let lastRun = /** @type {unknown} */ (null);

/**
 * The open die's values of these fields.
 * @param {Partial<Die>} fields
 * @returns {Partial<Die>}
 */
const present = (fields) =>
  Object.fromEntries(Object.entries(state.die).filter(([name]) => name in fields));

/**
 * @template T
 * @param {T[]} steps
 * @param {T} step
 */
const pushed = (steps, step) => [...steps, step].slice(-MOST_STEPS);

/**
 * Makes a step that can be undone.
 * @param {Partial<Die>} fields
 * @param {unknown} [run] Changes in a row that give the same run are one step.
 */
export function commit(fields, run = null) {
  const past = run !== null && run === lastRun ? state.past : pushed(state.past, present(fields));
  lastRun = run;
  amend(fields, { past, future: [] });
}

/**
 * Puts another die in the open one's place, which Undo brings back whole.
 * @param {Die} die
 * @param {string} tab
 */
export function replaceDie(die, tab) {
  lastRun = null;
  const past = state.die.name ? pushed(state.past, state.die) : [];
  update({ die, past, future: [], tab, turn: null });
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
 * Undoes or redoes a step: of the route in Tilt, and of the die elsewhere.
 * @param {Way} way
 */
export function go(way) {
  if (!canGo(way)) return;
  if (state.tab === "tilt") {
    const { route, routes } = state.die;
    const moved = { [way]: routes[way].slice(0, -1), [other(way)]: [...routes[other(way)], route] };
    return amend({ route: nextRoute(way), routes: { ...routes, ...moved } });
  }
  const step = state[way][state[way].length - 1];
  lastRun = null;
  update({
    die: { ...state.die, ...step },
    [way]: state[way].slice(0, -1),
    [other(way)]: [...state[other(way)], present(step)],
    ...("id" in step && { turn: null }),
  });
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
  return pins.filter((face) => labels[face] !== own[face]).map((face) => own[face]);
}

/**
 * @param {Label[]} labels
 * @throws If they would move a pinned number.
 */
function checkPins(labels) {
  const [moved] = displaced(labels);
  if (moved !== undefined) throw new Error(`that would move the pinned ${moved}; unpin it first`);
}

/**
 * @param {Label[]} labels
 * @param {unknown} [run]
 * @throws If that would move a pinned number.
 */
export function renumber(labels, run) {
  checkPins(labels);
  if (!isOnDie(labels)) commit({ labels, own: false, standIn: false }, run);
}

/**
 * @param {number} first
 * @param {number} second
 */
export function swap(first, second) {
  const { labels } = state.die;
  renumber(labels.with(first, labels[second]).with(second, labels[first]));
}

/** @param {number} face */
export function togglePin(face) {
  const { pins } = state.die;
  const others = pins.filter((pinned) => pinned !== face);
  commit({ pins: pins.includes(face) ? others : [...pins, face] });
}
