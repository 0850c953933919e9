// A die and its problem, as the server's requests give them.

import { areSymbols, ascending, listOf } from "./lib/labels.js";

/** @import { Die } from "./state/die.js" */
/** @import { Design, Label, Scene } from "./types.js" */

/**
 * What the command line must call a file, which could else be taken for a shape or a flag.
 * @param {string} name
 */
export const pathOf = (name) => (/^-|^[^.]*$/.test(name) ? `./${name}` : name);

/**
 * @param {string} path
 * @param {Uint8Array | string} content
 */
export function fileSource(path, content) {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return { bytes: { name: path, bytes: [...bytes] } };
}

/**
 * The die that a design opens as. Labels on corners or edges give it only their shape.
 * @param {Design} design
 * @returns {Design}
 */
export const asDie = (design) =>
  design.on ? { format: design.format, shape: design.shape, labels: null } : design;

/**
 * A design file of these labels on a design's faces, with no problem.
 * @param {Design} design
 * @param {Label[]} labels
 */
export function designWith({ format, shape, groups }, labels) {
  if (!areSymbols(labels)) return { format, shape, labels, groups };
  const words = [...new Set(labels)];
  const symbols = Object.fromEntries(words.map((word, index) => [index + 1, word]));
  return {
    format: 2,
    shape,
    labels: labels.map((word) => words.indexOf(word) + 1),
    groups,
    symbols,
  };
}

/**
 * A file goes as its design under its own name, so the command line names the user's file.
 * @param {Pick<Die, "name" | "file">} die
 */
export function shapeRequest({ name, file }) {
  if (file === null) return { source: { name } };
  return {
    source: fileSource(pathOf(name), JSON.stringify(asDie(file.design))),
    faces: file.faces,
  };
}

/**
 * A die is balanced against the labels that it bears, and not against any that were spare.
 * @param {Pick<Die, "name" | "file" | "labels" | "own">} die
 */
export function dieRequest(die) {
  const isAsRead = die.own && !die.file?.design.spare;
  return { ...shapeRequest(die), numbers: isAsRead ? null : listOf(die.labels) };
}

/**
 * Whether a problem's answers are on corners or edges, and so cannot go on the die.
 * @param {Pick<Die, "problem">} die
 */
export const isPuzzle = ({ problem }) => problem.on !== "faces";

/**
 * The problem, without its time limit.
 * @param {Die} die
 * @param {Scene} scene
 */
export function question(die, scene) {
  const { rules, goals, labels, on, spare, groups, pins } = die.problem;
  const own = ascending(die.labels);
  const isUsual = own.every((label, index) => label === index + 1);
  const [held, typed] = [isPuzzle(die) ? [] : die.pins, [pins.trim()].filter(Boolean)];
  return {
    shape: shapeRequest(die),
    labels: labels.trim() || (isUsual || on !== "faces" ? null : listOf(own)),
    require: rules && (rules.join(",") || "none"),
    goals: goals?.length === 0 ? ["none"] : (goals ?? []),
    pins: [...held.map((face) => `${scene.faces[face].name}=${die.labels[face]}`), ...typed],
    on: on === "faces" ? undefined : on,
    spare: spare || undefined,
    groups: groups.trim() ? fileSource("groups.txt", groups) : undefined,
  };
}

/**
 * What tells whether a result answers a die's problem. Answers are stored with it, so a new field
 * of the question must be `undefined` until it is used.
 * @param {Die} die
 * @param {Scene} scene
 */
export const signature = (die, scene) => JSON.stringify({ ...question(die, scene), shape: null });
