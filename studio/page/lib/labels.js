// Labels as a person writes them. The server sends a symbol as an integer, beside a table of words.

/** @import { Label, Symbols } from "../types.js" */

/**
 * @param {number[]} labels
 * @param {Symbols} [symbols]
 * @returns {Label[]}
 */
export const worded = (labels, symbols) => labels.map((label) => symbols?.[label] ?? label);

/**
 * The numbering of a design, a report or a scene, if it has one.
 * @param {{labels: number[] | null, symbols?: Symbols} | null | undefined} holder
 */
export const labelsOf = (holder) => (holder?.labels ? worded(holder.labels, holder.symbols) : null);

/** @param {Label[]} labels */
export const areSymbols = (labels) => typeof labels[0] === "string";

/**
 * @param {Label} a
 * @param {Label} b
 */
export const compare = (a, b) =>
  typeof a === "number" && typeof b === "number" ? a - b : +(a > b) - +(a < b);

/** @param {Label[]} labels */
export const ascending = (labels) => labels.toSorted(compare);

/**
 * As a request lists them, where the last colon of an entry starts its count.
 * @param {Label[]} labels
 */
export const listOf = (labels) =>
  labels.map((label) => (`${label}`.includes(":") ? `${label}:1` : label)).join(",");
