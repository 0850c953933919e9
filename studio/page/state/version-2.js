// Stored state 2 kept a design stripped to numbers on faces, beside its file's text. Symbols were
// never on a die, and a problem had either the die's pins or typed ones.

import { labelsOf } from "../lib/labels.js";

/** What state 2 took for a list of symbols. It must not follow the program's own rule. */
const SYMBOLS = /^[\s"[]*[^\s"[\d+−.(-]|^\s*[+−-]\s*([:,;]|$)/;

/** @param {any} problem */
const hadSymbols = (problem) =>
  (problem?.on ?? "faces") === "faces" && SYMBOLS.test(problem?.labels ?? "");

/**
 * Both kinds of pin now count on faces, so the kind that was ignored goes.
 * @param {any} fields Those of a die, of a step to undo, or of a link.
 */
export function withPinsInForce(fields) {
  const { problem, pins } = fields;
  if (hadSymbols(problem)) return pins ? { ...fields, pins: [] } : fields;
  return problem?.on === "faces" ? { ...fields, problem: { ...problem, pins: "" } } : fields;
}

/** @param {any} fields */
function withWholeDesign(fields) {
  if (!fields.file?.original) return fields;
  const { original, ...file } = fields.file;
  const design = designIn(original) ?? file.design;
  const labels = design.symbols && !design.on && hadSymbols(fields.problem) && labelsOf(design);
  const numbering = labels && fields.standIn ? { labels, own: true, standIn: false } : {};
  return { ...fields, file: { ...file, design }, ...numbering };
}

/**
 * The text of any file that began with a brace was kept.
 * @param {string} text
 */
function designIn(text) {
  try {
    const design = JSON.parse(text);
    return design.format && design.shape ? design : null;
  } catch {
    return null;
  }
}

/**
 * @param {any} fields Those of a die, or of a step to undo.
 * @returns {object} As state 3 has them. They have still to be checked.
 */
export const dieFromVersion2 = (fields) => withPinsInForce(withWholeDesign(fields));

/**
 * @param {any} old
 * @returns {object} Stored state 3, which has still to be checked.
 */
export const fromVersion2 = (old) => ({
  ...old,
  die: dieFromVersion2(old.die),
  past: old.past?.map(dieFromVersion2),
  future: old.future?.map(dieFromVersion2),
});
