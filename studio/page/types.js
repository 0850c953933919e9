// The documents that the server sends, as far as the page reads them.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number]} Vector */

/**
 * @typedef {object} Face
 * @property {string} name
 * @property {number[]} vertices
 * @property {number[]} neighbors
 * @property {Point[]} net
 * @property {Point} centre
 * @property {Point} rise
 * @property {Vector} right
 * @property {Vector} up
 */

/**
 * @typedef {object} Scene
 * @property {Vector[]} vertices
 * @property {Face[]} faces
 * @property {[number, number][]} edges
 * @property {Record<string, string>} glyphs
 * @property {number | null} size
 * @property {number[] | null} labels
 */

/**
 * @typedef {object} Group
 * @property {number[]} faces
 * @property {number} sum
 * @property {number} target
 * @property {number} deviation
 * @property {boolean} balanced
 * @property {string} fill
 * @property {string} ink
 */

/** @typedef {{family: string, span: number, scale: string[], groups: Group[]}} Balance */
/** @typedef {{format: number, shape: {name: string}, labels: number[] | null}} Design */
/** @typedef {"notes" | "warnings" | "impossible"} RemarkKind */
/** @typedef {Partial<Record<RemarkKind, {message: string, settings: string[]}[]>>} Plain */
/** @typedef {Partial<Record<RemarkKind, string[]>> & {plain?: Plain}} Remarks */

/**
 * @typedef {object} CheckFields
 * @property {number | null} moment
 * @property {Record<string, {sums: number[], worst: number, misses: number}>} families
 * @property {Record<string, boolean>} rules
 * @property {{die: string, relation: string}[]} built_in
 */

/** @typedef {{report: Design & Remarks & CheckFields, balance: Balance[], plain: Plain, standing: string | null, worth: string[]}} Check */

/** @typedef {{goal: string, value: number | null, bound: number, proven: boolean}} Goal */

/**
 * @typedef {object} Progress
 * @property {number[] | null} labels
 * @property {Goal[]} goals
 * @property {string | null} classes
 * @property {number} nodes
 * @property {number} seconds
 */

/**
 * @typedef {object} Solved
 * @property {{labels: number[] | null, on?: string, symbols?: Record<string, string> | null, status: string, goals: Goal[], stats: {nodes: number, seconds: number}}} report
 * @property {string} verdict
 * @property {string[]} [impossible]
 * @property {Plain} [plain]
 */

/**
 * @typedef {object} CountReport
 * @property {boolean} exact
 * @property {string} total
 * @property {string} up_to_rotation
 * @property {string} up_to_reflection
 * @property {Goal[]} [goals]
 * @property {number[][]} [numberings]
 */

/** @typedef {{report: CountReport, verdict: string}} Counted */

/**
 * @typedef {object} Preview
 * @property {Remarks & {size: number, volume: number, centre_shift: number, reading: string}} report
 * @property {Vector[]} vertices
 * @property {Vector[]} triangles
 * @property {boolean[]} engraved
 * @property {Vector[]} placement
 * @property {Plain} plain
 */

/**
 * @typedef {object} Catalogue
 * @property {{name: string, alias: string | null, faces: number}[]} shapes
 * @property {{name: string, shape: string, about: string}[]} dice
 */

/** @typedef {{fill: string, ink: string}} Paint */

/** @typedef {{family: string, groups: (Paint & {faces: number[], sum: number | string})[]}} Discs */

/** @typedef {{number: number, count: number, chance: number, fair: number, interval: Point}} Frequency */

/**
 * @typedef {object} Tested
 * @property {{rolls: number, verdict: string, flaws: object | null, numbers: Frequency[]}} report
 * @property {string} verdict
 * @property {string[]} lines
 * @property {Paint[]} colours
 * @property {Plain} plain
 */

export {};
