// The documents that the server sends, as far as the page reads them.

/** @typedef {number | string} Label A number, or a symbol's word. */
/** @typedef {Record<string, string> | null} Symbols The word that each integer stands for. */
/** @typedef {Record<string, string[]>} Uses What follows each use of each flag. A switch has `true` or `false`. */
/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number]} Vector */

/**
 * @typedef {object} Face
 * @property {string} name
 * @property {boolean} bare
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
 * @property {number[][]} vertex_faces
 * @property {number[][]} edge_faces
 * @property {Record<string, string>} glyphs
 * @property {number | null} size
 * @property {number[] | null} labels
 * @property {Symbols} symbols
 */

/**
 * @typedef {object} Group
 * @property {number[]} faces
 * @property {number | null} site
 * @property {number} sum
 * @property {number} target
 * @property {number} deviation
 * @property {boolean} balanced
 * @property {string} fill
 * @property {string} ink
 */

/** @typedef {{family: string, span: number, scale: string[], groups: Group[]}} Balance */

/**
 * A design file.
 * @typedef {object} Design
 * @property {number} format
 * @property {{name: string}} shape
 * @property {number[] | null} labels
 * @property {string} [on] Left out for faces.
 * @property {{family: string, places: number[][]}[]} [groups]
 * @property {Symbols} [symbols]
 * @property {number[]} [spare]
 * @property {{rules: string[], goals: string[], labels: number[], pins: {face: number, label: number}[]}} [problem]
 * @property {string} [status]
 * @property {Goal[]} [goals]
 * @property {{nodes: number, seconds: number}} [stats]
 */

/** @typedef {"notes" | "warnings" | "impossible"} RemarkKind */
/** @typedef {Partial<Record<RemarkKind, {message: string, settings: string[]}[]>>} Plain */
/** @typedef {Partial<Record<RemarkKind, string[]>> & {plain?: Plain}} Remarks */

/**
 * @typedef {object} CheckFields
 * @property {number | null} moment
 * @property {Record<string, {mean: number, odds: number}> | null} flaws
 * @property {Record<string, {sums: number[] | null, worst: number, misses: number, clashes: number}>} families
 * @property {Record<string, boolean>} rules
 * @property {{die: string, relation: string}[]} built_in
 */

/** @typedef {{report: Design & Remarks & CheckFields, balance: Balance[], plain: Plain, standing: string | null, worth: string[], holds: string[]}} Check */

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
 * @property {{labels: number[] | null, on?: string, symbols?: Symbols, status: string, goals: Goal[], stats: {nodes: number, seconds: number}}} report
 * @property {string} verdict
 * @property {string[]} [impossible]
 * @property {Plain} [plain]
 */

/**
 * @typedef {object} CountReport
 * @property {boolean} exact
 * @property {string} [total]
 * @property {string} [up_to_rotation]
 * @property {string} up_to_reflection
 * @property {Goal[]} [goals]
 * @property {number[][]} [numberings]
 * @property {Symbols} [symbols]
 */

/** @typedef {{report: CountReport, verdict: string}} Counted */

/**
 * @typedef {object} Preview
 * @property {Remarks & {size: number, volume: number, centre_shift: number, reading: string} & Record<"digit_height" | "thinnest_stroke" | "thinnest_wall", number | null>} report
 * @property {Vector[]} vertices
 * @property {Vector[]} triangles
 * @property {boolean[]} engraved
 * @property {Vector[]} placement
 * @property {Vector[]} colours
 * @property {Design} design
 * @property {Plain} plain
 */

/**
 * @typedef {object} Catalogue
 * @property {{name: string, alias: string | null, faces: number}[]} shapes
 * @property {{name: string, shape: string, about: string}[]} dice
 */

/** @typedef {{fill: string, ink: string}} Paint */

/** @typedef {{family: string, groups: (Paint & {faces: number[], kind?: string, site?: number | null, sum: Label})[]}} Discs */

/** @typedef {{number: number, count: number, chance: number, fair: number, interval: Point}} Frequency */

/**
 * @typedef {object} Tested
 * @property {{rolls: number, verdict: string, flaws: object | null, numbers: Frequency[], symbols?: Symbols}} report
 * @property {string} verdict
 * @property {string[]} lines
 * @property {(Paint & {luck: number[]})[]} colours
 * @property {{size: number, interval: Point}} bias
 * @property {string} working
 * @property {boolean} takes_taps
 * @property {Plain} plain
 */

/**
 * The declaration of a setting.
 * @typedef {object} Flag
 * @property {string} name
 * @property {string} field
 * @property {string} takes
 * @property {boolean} repeats
 * @property {string} value
 * @property {string} help
 * @property {string | null} default
 * @property {string[]} choices
 * @property {number[]} range
 */

/** @typedef {Record<"model" | "lettering" | "draw" | "rolls" | "odds" | "contents" | "set" | "piece", Flag[]>} Declared */

export {};
