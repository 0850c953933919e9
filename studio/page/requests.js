// A die and its problem, as the server's requests give them.

import { stemOf } from "./lib/bytes.js";
import { areSymbols, ascending, listOf } from "./lib/labels.js";
import { made, pathOf } from "./lib/sources.js";

/** @import { Die } from "./state/die.js" */
/** @import { Design, Label, Scene } from "./types.js" */

/** @typedef {Pick<Die, "name" | "file"> & {problem: {on: string}}} Shaped */

/**
 * Whether some of its labels are on corners or edges, so that it is no die to roll.
 * @param {{problem: {on: string}}} die
 */
export const isPuzzle = ({ problem }) => problem.on !== "faces";

/**
 * A design file of these labels on a design's places, with no problem.
 * @param {Design} design
 * @param {Label[]} labels
 */
export function designWith({ format, shape, on, groups }, labels) {
  if (!areSymbols(labels)) return { format, shape, labels, on, groups };
  const words = [...new Set(labels)];
  const symbols = Object.fromEntries(words.map((word, index) => [index + 1, word]));
  const numbers = labels.map((word) => words.indexOf(word) + 1);
  return { format: 2, shape, labels: numbers, on, groups, symbols };
}

/**
 * A file goes as its design under its own name, so the command line names the user's file. One that
 * has its labels on other places gives only its shape.
 * @param {Shaped} die
 */
export function shapeRequest({ name, file, problem }) {
  if (file === null) return { source: { name } };
  const { format, shape, on = "faces" } = file.design;
  const source =
    on === problem.on || on === "faces"
      ? made(pathOf(name), JSON.stringify(file.design), !/\.json$/i.test(name))
      : made(`${stemOf(name)}-shape.json`, JSON.stringify({ format, shape, labels: null }));
  return { source, faces: file.faces };
}

/**
 * A die is balanced against the labels that it bears, and not against any that were spare.
 * @param {Shaped & Pick<Die, "labels" | "own">} die
 */
export function dieRequest(die) {
  const isAsRead = die.own && !die.file?.design.spare;
  return { ...shapeRequest(die), numbers: isAsRead ? null : listOf(die.labels) };
}

/**
 * The same with its places, for `check` and `draw`.
 * @param {Parameters<typeof dieRequest>[0]} die
 */
export const placesRequest = (die) => ({
  die: dieRequest(die),
  on: isPuzzle(die) ? die.problem.on : undefined,
});

/** @param {Die} die */
export const groupsOf = ({ problem: { groups } }) =>
  groups.trim() ? made("groups.txt", groups) : undefined;

/**
 * What groups and pins call a place.
 * @param {{problem: {on: string}}} die
 * @param {Scene} scene
 * @param {number} place
 */
export const placeName = (die, scene, place) =>
  isPuzzle(die) ? `${place}` : scene.faces[place].name;

/**
 * The problem, without its time limit.
 * @param {Die} die
 * @param {Scene} scene
 */
export function question(die, scene) {
  const { rules, goals, labels, on, spare, pins } = die.problem;
  const own = ascending(die.labels);
  const isUsual = own.every((label, index) => label === index + 1);
  const held = die.pins.map((place) => `${placeName(die, scene, place)}=${die.labels[place]}`);
  return {
    shape: shapeRequest(die),
    labels: labels.trim() || (isUsual ? null : listOf(own)),
    require: rules && (rules.join(",") || "none"),
    goals: goals?.length === 0 ? ["none"] : (goals ?? []),
    pins: [...held, ...[pins.trim()].filter(Boolean)],
    on: on === "faces" ? undefined : on,
    spare: spare || undefined,
    groups: groupsOf(die),
  };
}

/**
 * What tells whether a result answers a die's problem. Answers are stored with it, so it must keep
 * its form, and a new field of the question must be `undefined` until it is used.
 * @param {Die} die
 * @param {Scene} scene
 */
export function signature(die, scene) {
  const asked = question(die, scene);
  const bytes = [...new TextEncoder().encode(die.problem.groups)];
  const groups = asked.groups && { bytes: { name: "groups.txt", bytes } };
  return JSON.stringify({ ...asked, shape: null, groups });
}
