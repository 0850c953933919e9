// The changes that can be made to the die, and undoing them.

import { fresh, state, update } from "./store.js";

/** @import { Die, State } from "./store.js" */

const MOST_STEPS = 100;

/**
 * @param {Die} die
 * @param {Die[]} past
 * @param {Die[]} future
 * @param {Partial<State>} [more]
 */
function move(die, past, future, more = {}) {
  const { problem, solved, counted, puzzle, route, turn } = fresh();
  const isSameShape = die.name === state.die?.name && die.file === state.die.file;
  const cleared = isSameShape ? {} : { problem, solved, counted, puzzle, route, turn };
  const used = new Set([die, ...past, ...future].map(({ file }) => file));
  const files = Object.entries(more.files ?? state.files).filter(([key]) => used.has(key));
  update({ ...cleared, ...more, die, past, future, files: Object.fromEntries(files) });
}

/**
 * Makes a step that can be undone.
 * @param {Die} die
 * @param {Partial<State>} [more]
 */
export function commit(die, more) {
  move(die, state.die ? [...state.past, state.die].slice(-MOST_STEPS) : [], [], more);
}

export function undo() {
  const [earlier, { die, past, future }] = [state.past.at(-1), state];
  if (earlier && die) move(earlier, past.slice(0, -1), [...future, die]);
}

export function redo() {
  const [later, { die, past, future }] = [state.future.at(-1), state];
  if (later && die) move(later, [...past, die], future.slice(0, -1));
}

/**
 * The die with other labels. A pin stays only where its label does.
 * @param {Die} die
 * @param {number[]} labels
 * @returns {Die}
 */
export function renumbered(die, labels) {
  const pins = die.pins.filter((face) => labels[face] === die.labels[face]);
  return { ...die, labels, pins, own: false };
}

/** @param {number[] | null | undefined} labels */
export const isOnDie = (labels) => `${labels}` === `${state.die?.labels}`;

/** @param {number[]} labels */
export function renumber(labels) {
  if (state.die && !isOnDie(labels)) commit(renumbered(state.die, labels));
}

/**
 * @param {number} first
 * @param {number} second
 */
export function swap(first, second) {
  const labels = state.die?.labels;
  if (labels) renumber(labels.with(first, labels[second]).with(second, labels[first]));
}

/** @param {number} face */
export function togglePin(face) {
  if (!state.die) return;
  const { pins } = state.die;
  const others = pins.filter((pinned) => pinned !== face);
  commit({ ...state.die, pins: pins.includes(face) ? others : [...pins, face] });
}
