// A die, with all the work that has been done on it.
//
// Users keep these for good: add fields with defaults, and never change what one means.

import { freshKey } from "../lib/keys.js";
import { checkedPart } from "./conform.js";
import { KEPT } from "./files.js";
import { checkedSet, USES } from "./set.js";

/** @import { Counted, Design, Label, Remarks, Solved, Uses } from "../types.js" */
/** @import { KeptFile } from "./files.js" */
/** @import { DiceSet } from "./set.js" */

/** @typedef {Remarks & {design: Design, has_problem?: boolean, faces: number | null}} Upload */
/** @typedef {{labels: Label[], own: boolean}} Numbering */

/**
 * @typedef {object} AnswerFields
 * @property {string} asked The signature of its problem.
 * @property {Numbering | null} [start] What the search began from.
 * @property {boolean} [isFromFile] Whether a design file says it, and no search here.
 */
/** @typedef {Solved & AnswerFields} Answer */

export const blankDie = () => ({
  /** It lasts from the opening of the die, through every change. */
  id: freshKey(),
  /** Its place on the shelf, once it has been worked on. */
  shelved: "",
  /** A built-in die, a shape, or what its file was called. It is empty until a die is opened. */
  name: "",
  /** What its user calls it. */
  title: "",
  /** Whether the page opened it unasked, so that it says nothing of the user's own die. */
  isSample: false,
  file: /** @type {Upload | null} */ (null),
  /** On the places of `problem.on`. With none, stand-ins follow once its shape is known. */
  labels: /** @type {Label[]} */ ([]),
  /** Whether these are the labels that it came with. */
  own: false,
  /** Whether it came with none, and these only fill the places. */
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
  /** The numbering, the problem and the answers that it had on other kinds of place. */
  aside: /** @type {Record<string, any>[]} */ ([]),
  rolls: "",
  rollsName: "rolls.txt",
  /** How the rolls are read and tested. */
  reading: /** @type {Uses} */ ({}),
  isLayoutKnown: false,
  odds: /** @type {Uses} */ ({}),
  puzzle: { visit: "", cost: "descents", closed: false },
  route: /** @type {number[]} */ ([]),
  /** The route has its own undo, so that playing never costs the die's. */
  routes: { past: /** @type {number[][]} */ ([]), future: /** @type {number[][]} */ ([]) },
  /** Its body and its lettering. */
  look: /** @type {Uses} */ ({}),
  /** The fonts and logos that its look names. */
  files: /** @type {KeptFile[]} */ ([]),
  picture: /** @type {Uses} */ ({}),
  /** Of its last download. */
  format: "stl",
  /** A set from the time when each die had its own. */
  keptSet: /** @type {DiceSet | null} */ (null),
});

/** @typedef {ReturnType<typeof blankDie>} Die */

/** The settings that suit only one shape or one numbering. */
const OWN = ["size", "height", "stretch", "numerals", "pips", "title"];

/**
 * The files that some uses name.
 * @param {KeptFile[]} files
 * @param {Uses} uses
 */
export const filesIn = (files, uses) =>
  files.filter(({ name }) =>
    Object.values(uses)
      .flat()
      .some((entry) => entry.endsWith(name)),
  );

/**
 * What the next die takes from this one's look: nothing that is said of one label.
 * @param {Pick<Die, "look" | "files">} die
 */
export function handedOn({ look, files }) {
  const shared = Object.entries(look).filter(([flag]) => !OWN.includes(flag));
  const general = shared.map(([flag, all]) => [flag, all.filter((entry) => !entry.includes("="))]);
  /** @type {Uses} */
  const uses = Object.fromEntries(general.filter(([, all]) => all.length));
  return { look: uses, files: filesIn(files, uses) };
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
const COUNTS = { "total?": /^\d+$/, "up_to_rotation?": /^\d+$/, "numberings?": [[0]] };

/** What the blank die's values cannot show of their fields. */
const PATTERN = {
  "file?": { design: {}, "plain?": PLAIN, ...REMARKS },
  "labels?": [LABEL],
  "pins?": [0],
  "problem?": {
    "rules?": [""],
    "goals?": [""],
    "on?": /^(faces(,vertices)?(,edges)?|vertices(,edges)?|edges)$/,
  },
  "solved?": ANSWER,
  "interim?": ANSWER,
  "counted?": { report: COUNTS, verdict: "", asked: "" },
  "route?": [0],
  "routes?": { past: [[0]], future: [[0]] },
  "aside?": [{ problem: {} }],
  "reading?": USES,
  "odds?": USES,
  "look?": USES,
  "files?": [KEPT],
  "picture?": USES,
};

/**
 * Some of a die's fields, from outside the page.
 * @param {unknown} fields
 * @returns {Partial<Die>}
 * @throws If they are damaged.
 */
export function checkedFields(fields) {
  const part = checkedPart(fields, blankDie(), PATTERN);
  if (part.aside) part.aside = part.aside.map(checkedFields);
  if (part.keptSet) part.keptSet = checkedSet(part.keptSet);
  return part;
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
    throw new Error("a pin or a route is on no place");
  }
  return die;
}
