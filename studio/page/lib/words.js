// The program's terms and numbers, as a person reads them.

/** @type {Record<string, {name: string, sum: string}>} */
const FAMILIES = {
  vertex: { name: "Corners", sum: "corner" },
  neighbor: { name: "Neighbors", sum: "neighbor" },
  opposite: { name: "Opposites", sum: "opposite" },
  edge: { name: "Edges", sum: "edge" },
  face: { name: "Faces", sum: "face" },
};

/** @type {Record<string, string>} */
export const PLACES = { faces: "face", vertices: "corner", edges: "edge" };

/** @param {string} family */
export const familyName = (family) =>
  Object.hasOwn(FAMILIES, family) ? FAMILIES[family].name : family;

/** @param {string} family */
export const sumName = (family) => `${FAMILIES[family]?.sum ?? family} sum`;

/**
 * A goal's value. Lopsidedness is the moment's length everywhere on the page, and not its square.
 * @param {string} goal
 * @param {number} value
 */
export const goalFigure = (goal, value) =>
  number(goal.endsWith("moment:squared") ? Math.sqrt(value) : value, 3);

/** @param {import("../state/die.js").Die} die */
export const dieTitle = ({ title, name, own, standIn, labels, problem }) =>
  title.trim() ||
  (own || standIn ? name : problem.on === "faces" ? `Your d${labels.length}` : "Your puzzle");

/**
 * What the names of a die's downloads begin with.
 * @param {import("../state/die.js").Die} die
 */
export const dieStem = (die) =>
  dieTitle(die)
    .replace(/^Your /, "my-")
    .replace(/\.\w+$/, "")
    .replace(/[^\p{L}\p{N}_]+/gu, "-");

/** @param {number} share */
export const percent = (share, places = 1) => `${number(100 * share, places)}%`;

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
export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** @param {number} time */
export const when = (time) => WHEN.format(time);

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
