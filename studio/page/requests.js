// A die and its problem, as the server's requests give them.

/** @import { Die } from "./state/die.js" */
/** @import { Scene } from "./types.js" */

/** @param {number[]} labels */
export const ascending = (labels) => labels.toSorted((a, b) => a - b);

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
 * A file goes as its design under its own name, so the command line names the user's file.
 * @param {Pick<Die, "name" | "file">} die
 */
export function shapeRequest({ name, file }) {
  if (file === null) return { source: { name } };
  return { source: fileSource(pathOf(name), JSON.stringify(file.design)), faces: file.faces };
}

/** @param {Pick<Die, "name" | "file" | "labels" | "own">} die */
export function dieRequest(die) {
  return { ...shapeRequest(die), numbers: die.own ? null : die.labels.join(",") };
}

/**
 * Whether a problem's answers are no die: they are on corners or edges, or are symbols. A list
 * of symbols starts with no number.
 * @param {Pick<Die, "problem">} die
 */
export const isPuzzle = ({ problem: { on, labels } }) =>
  on !== "faces" || /^[\s"[]*[^\s"[\d+−.(-]|^\s*[+−-]\s*([:,;]|$)/.test(labels);

/**
 * The problem, without its time limit.
 * @param {Die} die
 * @param {Scene} scene
 */
export function question(die, scene) {
  const { rules, goals, labels, on, spare, groups, pins } = die.problem;
  const own = ascending(die.labels);
  const isUsual = own.every((label, index) => label === index + 1);
  return {
    shape: shapeRequest(die),
    labels: labels.trim() || (isUsual || on !== "faces" ? null : own.join(",")),
    require: rules && (rules.join(",") || "none"),
    goals: goals?.length === 0 ? ["none"] : (goals ?? []),
    pins: isPuzzle(die)
      ? [pins.trim()].filter(Boolean)
      : die.pins.map((face) => `${scene.faces[face].name}=${die.labels[face]}`),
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
