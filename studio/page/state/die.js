// A die, with all the work that has been done on it.
//
// Users keep these for good: add fields with defaults, and never change what one means.

import { freshKey } from "../lib/keys.js";
import { conform } from "./conform.js";

/** @import { Counted, Design, Label, Remarks, Solved } from "../types.js" */

/** @typedef {Remarks & {design: Design, has_problem?: boolean, faces: number | null}} Upload */
/** @typedef {{name: string, key: string}} KeptFile A file in the store of `files.js`. */
/** @typedef {{labels: Label[], own: boolean}} Numbering */

/**
 * @typedef {object} AnswerFields
 * @property {string} asked The signature of its problem.
 * @property {Numbering | null} [start] What the search began from.
 * @property {boolean} [isFromFile] Whether a design file says it, and no search here.
 */
/** @typedef {Solved & AnswerFields} Answer */

/** What is changed of one label's lettering. */
export const blankArt = () => ({
  label: /** @type {Label} */ (0),
  text: "",
  isBare: false,
  logo: /** @type {KeptFile | null} */ (null),
  font: /** @type {KeptFile | null} */ (null),
  mark: "",
  scale: "",
  turn: "",
  right: "",
  up: "",
});

/** @typedef {ReturnType<typeof blankArt>} Art */
/** @typedef {{name: string, text: string, files: {path: string, file: KeptFile}[]}} Style */

export const blankDie = () => ({
  /** It lasts from the opening of the die, through every change. */
  id: freshKey(),
  /** Its place on the shelf, once it has been worked on. */
  shelved: "",
  /** A built-in die, a shape, or what its file was called. It is empty until a die is opened. */
  name: "",
  file: /** @type {Upload | null} */ (null),
  labels: /** @type {Label[]} */ ([]),
  /** Whether these are the labels that it came with. */
  own: false,
  /** Whether it came with none, and these only fill the faces. */
  standIn: false,
  pins: /** @type {number[]} */ ([]),
  problem: {
    /** `null` leaves it to the server, as for `goals`. */
    rules: /** @type {string[] | null} */ (null),
    goals: /** @type {string[] | null} */ (null),
    /** Empty for the numbers now on the die. */
    labels: "",
    seconds: "10",
    on: "faces",
    spare: false,
    /** As in a groups file. */
    groups: "",
    /** As `PLACE=LABEL`: those that are not on the die, whose own are its `pins`. */
    pins: "",
  },
  solved: /** @type {Answer | null} */ (null),
  /** The best of a search that has not given its answer. */
  interim: /** @type {Answer | null} */ (null),
  counted: /** @type {(Counted & {asked: string, place?: number}) | null} */ (null),
  rolls: { text: "", name: "rolls.txt", column: "", isLayoutKnown: true },
  puzzle: { visit: "", cost: "descents", closed: false },
  route: /** @type {number[]} */ ([]),
  /** The route has its own undo, so that playing never costs the die's. */
  routes: { past: /** @type {number[][]} */ ([]), future: /** @type {number[][]} */ ([]) },
  font: /** @type {KeptFile | null} */ (null),
  art: /** @type {Art[]} */ ([]),
  /** A style file. While there is one, it stands in for `font`, `art` and the look in `make`. */
  style: /** @type {Style | null} */ (null),
  make: {
    size: "",
    depth: "",
    edges: "sharp",
    chamfer: "0.4",
    mark: "dot",
    numerals: "labels",
    inlay: false,
    pose: "face",
    view: "net",
    sums: "none",
    paper: "a4",
    paperSize: "",
    format: "stl",
    round: "1",
    blank: false,
    margin: "",
    counterweight: false,
    slicer: "prusa",
    weight: "",
    thicken: "",
    scale: "",
    turn: "",
    right: "",
    up: "",
    pips: false,
    d4Numbers: "corner",
    logoInk: "auto",
    logoPage: false,
    mirror: false,
    title: "",
    set: "standard",
    layouts: "shop",
    enlarge: "",
  },
});

/** @typedef {ReturnType<typeof blankDie>} Die */

/**
 * What the next die takes from this one: the style, and nothing that suits only one shape.
 * @param {Die} die
 * @returns {Partial<Die>}
 */
export function handedOn({ font, style, make }) {
  const { size, paperSize, numerals, title } = blankDie().make;
  return { font, style, make: { ...make, size, paperSize, numerals, title } };
}

const LABEL = (/** @type {unknown} */ value) => ["number", "string"].includes(typeof value);
const GOALS = [{ goal: "", "value?": 0, bound: 0, proven: false }];
const STATS = { nodes: 0, seconds: 0 };
const REMARKS = { "notes?": [""], "warnings?": [""], "impossible?": [""] };
const MESSAGES = [{ message: "" }];
const PLAIN = { "notes?": MESSAGES, "warnings?": MESSAGES, "impossible?": MESSAGES };
const ANSWER = {
  report: { status: "", "labels?": [0], goals: GOALS, stats: STATS },
  verdict: "",
  asked: "",
  "start?": { labels: [LABEL] },
  "plain?": PLAIN,
  ...REMARKS,
};
const KEPT = { name: "", key: "" };
const COUNTS = { total: /^\d+$/, up_to_rotation: /^\d+$/, "numberings?": [[0]] };

/** What the blank die's values cannot show of their fields. */
const PATTERN = {
  "file?": { design: {}, "plain?": PLAIN, ...REMARKS },
  "labels?": [LABEL],
  "pins?": [0],
  "problem?": { "rules?": [""], "goals?": [""], "on?": /^(faces(,vertices)?(,edges)?|vertices(,edges)?|edges)$/ },
  "solved?": ANSWER,
  "interim?": ANSWER,
  "counted?": { report: COUNTS, verdict: "", asked: "" },
  "route?": [0],
  "routes?": { past: [[0]], future: [[0]] },
  "font?": KEPT,
  "art?": [
    {
      label: LABEL,
      text: "",
      scale: "",
      turn: "",
      right: "",
      up: "",
      "logo?": KEPT,
      "font?": KEPT,
    },
  ],
  "style?": { name: "", text: "", files: [{ path: "", file: KEPT }] },
};

/**
 * Some of a die's fields, from outside the page. Each form gains any settings that it lacks.
 * @param {any} fields
 * @returns {Partial<Die>}
 * @throws If they are damaged.
 */
export function checkedFields(fields) {
  conform(fields, PATTERN);
  const known = Object.entries(blankDie()).filter(([name]) => name in fields);
  return Object.fromEntries(known.map(([name, usual]) => [name, filled(fields[name], usual)]));
}

/**
 * @param {any} value
 * @param {any} usual
 * @returns {unknown}
 */
function filled(value, usual) {
  if (usual === null) return value;
  conform(value, Array.isArray(usual) ? [] : typeof usual === "object" ? {} : usual);
  if (typeof usual !== "object" || Array.isArray(usual)) return value;
  const fill = (/** @type {string} */ key) => [key, filled(value[key] ?? usual[key], usual[key])];
  return Object.fromEntries(Object.keys(usual).map(fill));
}

/**
 * A whole die, from outside the page.
 * @param {unknown} fields
 * @returns {Die}
 * @throws If it is damaged.
 */
export function checkedDie(fields) {
  const die = { ...blankDie(), ...checkedFields(fields) };
  if (![...die.pins, ...die.route].every((face) => face in die.labels)) {
    throw new Error("a pin or a route is on no face");
  }
  return die;
}
