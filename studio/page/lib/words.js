// The program's terms and numbers, as a person reads them.

/** @type {Record<string, {name: string, sum: string}>} */
const FAMILIES = {
  vertex: { name: "Corners", sum: "corner" },
  neighbor: { name: "Neighbors", sum: "neighbor" },
  opposite: { name: "Opposites", sum: "opposite" },
  edge: { name: "Edges", sum: "edge" },
  "vertex+neighbor": { name: "Corners and neighbors", sum: "corner and neighbor" },
  face: { name: "Faces", sum: "face" },
  moment: { name: "Lopsidedness", sum: "moment" },
  odds: { name: "Drift of the odds", sum: "odds" },
};

/** @type {Record<string, string>} */
export const MEASURES = {
  squared: "least squared error",
  absolute: "least total error",
  worst: "smallest worst error",
  misses: "fewest off target",
  highest: "lowest top sum",
  clashes: "fewest like pairs",
  "max:squared": "most squared error",
  "max:absolute": "most total error",
  "max:worst": "largest worst error",
  "max:misses": "most off target",
  "max:highest": "highest top sum",
  "max:clashes": "most like pairs",
};

/** @type {Record<string, string>} The measures of the goals that are about the whole die. */
export const EXTREMES = { squared: "least", "max:squared": "most" };

/** @type {Record<string, string>} What a rule can ask of a family. A value follows an `=`. */
export const CONDITIONS = {
  "": "are balanced",
  "=": "add up to",
  ":equal": "have equal sums",
  ":distinct": "have different sums",
  ":consecutive": "have consecutive sums",
  ":progression": "have evenly spaced sums",
  ":prime": "have prime sums",
  ".difference:distinct": "have different differences",
  ":unlike": "hold no label twice",
  ":gap=": "have labels apart by",
};

/** @type {Record<string, string>} */
export const RULES = {
  opposite: "Opposite faces add up alike",
  vertex: "Every corner is balanced",
  neighbor: "Each face's neighbors are balanced",
  edge: "Every edge is balanced",
  moment: "No side is higher than another",
  spindown: "Each number touches the next",
  apart: "No number touches the next",
  "apart:cyclic": "No number touches the next, in a circle",
};

/** @param {string} family */
export const familyName = (family) =>
  Object.hasOwn(FAMILIES, family) ? FAMILIES[family].name : family;

/** @param {string} family */
export const sumName = (family) => `${FAMILIES[family]?.sum ?? family} sum`;

/** @param {string} subject */
export const isWholeDie = (subject) => subject === "moment" || subject === "odds";

/**
 * A goal's subject, and its key in `MEASURES`.
 * @param {string} goal
 */
export function goalParts(goal) {
  const [subject, measure] = goal.replace(/^max:/, "").split(":");
  return [subject, `${goal.startsWith("max:") ? "max:" : ""}${measure}`];
}

/** @param {string} goal */
export function goalName(goal) {
  const [subject, measure] = goalParts(goal);
  if (isWholeDie(subject)) return `${familyName(subject)}${measure === "squared" ? "" : ", most"}`;
  return `${familyName(subject)}, ${MEASURES[measure] ?? measure}`;
}

/** @param {string} rule */
export function ruleName(rule) {
  if (Object.hasOwn(RULES, rule)) return RULES[rule];
  const [, family, condition, value] = rule.match(/^([^.:=]*)([^=]*=?)(.*)$/s) ?? [];
  const ofSums = CONDITIONS[condition.replace(".difference", "")];
  const ofDifferences = ofSums?.replace("sums", "differences").replace("add up to", "differ by");
  const demand = CONDITIONS[condition] ?? ofDifferences ?? condition;
  return `${capitalised(familyName(family))} ${demand} ${value.replace("..", " to ")}`.trim();
}

/**
 * A goal's value. Lopsidedness is the moment's length everywhere on the page, and not its square.
 * @param {string} goal
 * @param {number} value
 */
export const goalFigure = (goal, value) =>
  number(goal.endsWith("moment:squared") ? Math.sqrt(value) : value, 3);

/** @param {import("../state/die.js").Die} die */
export const dieTitle = ({ name, own, standIn, labels }) =>
  own || standIn ? name : `Your d${labels.length}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Making a format is slow, and a large die has hundreds of numbers. */
const FORMATS = [0, 1, 2, 3, 4].map(
  (places) => new Intl.NumberFormat("en", { maximumFractionDigits: places }),
);

/**
 * @param {number | bigint} value
 * @param {number} [places]
 */
export const number = (value, places = 2) => FORMATS[places].format(value);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number[]} values */
export function range(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return least === most ? `${least}` : `${least} to ${most}`;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * One of the server's lines, which have no capital and no full stop. A file's name keeps its case.
 * @param {string} line
 */
export const sentence = (line) => `${/^[a-z]+ /.test(line) ? capitalised(line) : line}.`;

/** @param {unknown} error */
export const cause = (error) => sentence(error instanceof Error ? error.message : String(error));

/**
 * A sum written out, such as "Corner sum: 1 + 2 + 3 = 6, 1.5 under the target of 7.5".
 * @param {string} family
 * @param {import("../types.js").Group} group
 * @param {import("../types.js").Label[]} labels
 */
export function working(family, { faces, sum, target, deviation, balanced }, labels) {
  const terms = faces.map((face) => labels[face]).join(" + ");
  const miss = `${number(Math.abs(deviation))} ${deviation < 0 ? "under" : "over"}`;
  const verdict = balanced ? "balanced; the target is" : `${miss} the target of`;
  return `${capitalised(sumName(family))}: ${terms} = ${sum}, ${verdict} ${number(target)}.`;
}
