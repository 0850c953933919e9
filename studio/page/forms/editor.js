// Changing the uses of flags that a die, a set or one of its dice holds.

import { post } from "../lib/api.js";
import { bytesIn } from "../lib/bytes.js";
import { dismiss } from "../lib/notice.js";
import { pathOf } from "../lib/sources.js";
import { filesIn } from "../state/die.js";
import { keep, MOST_MEGABYTES, withFile } from "../state/files.js";
import { commit } from "../state/history.js";
import { state } from "../state/store.js";
import { declarations, parts } from "./declared.js";

/** @import { KeptFile } from "../state/files.js" */
/** @import { Flag, Uses } from "../types.js" */

/**
 * @typedef {object} Editor
 * @property {() => string} scope It changes when the editor comes to hold something else.
 * @property {() => Uses} uses
 * @property {() => Uses} inherited What holds where it says nothing.
 * @property {() => KeptFile[]} files
 * @property {(uses: Uses, what: string, more: {run?: unknown, files?: KeptFile[]}) => void} change
 */

/** A face has one of these, and not both. */
const RIVALS = ["text", "logo"];

/**
 * @param {"look" | "picture" | "reading" | "odds"} field
 * @returns {Editor}
 */
export const dieEditor = (field) => ({
  scope: () => state.die.id,
  uses: () => state.die[field],
  inherited: () => ({}),
  files: () => state.die.files,
  change(changes, what, { run, files = state.die.files }) {
    const uses = { ...state.die[field], ...changes };
    const die = { [field]: uses, ...(field === "look" && { files: filesIn(files, uses) }) };
    commit({ die }, what, { run });
  },
});

/**
 * What some uses say of one label, or with `null` of the whole.
 * @param {Uses} uses
 * @param {Flag} flag
 * @param {string | null} label
 */
export const valueIn = (uses, flag, label) =>
  uses[flag.name]?.map((entry) => parts(flag, entry)).findLast(([own]) => own === label)?.[1];

/**
 * @param {Editor} editor
 * @param {Flag} flag
 * @param {string | null} label
 * @param {string | null} value `null` says nothing of it.
 * @param {{run?: unknown, files?: KeptFile[]}} [more]
 */
export function put(editor, flag, label, value, more = {}) {
  const others = (/** @type {string} */ name) =>
    (editor.uses()[name] ?? []).filter((entry) => parts(flag, entry)[0] !== label);
  const displaced = value !== null && RIVALS.includes(flag.name) ? RIVALS : [];
  const entry = value === null ? [] : [label === null ? value : `${label}=${value}`];
  const uses = Object.fromEntries(displaced.map((name) => [name, others(name)]));
  const what = `the ${flag.name.replace("-", " ")}${label === null ? "" : ` of ${label}`}`;
  dismiss();
  editor.change({ ...uses, [flag.name]: [...others(flag.name), ...entry] }, what, more);
}

/**
 * Takes a font or a logo only once the server has drawn with it.
 * @param {Editor} editor
 * @param {string} name That of a flag of the lettering.
 * @param {string | null} label
 * @param {File} file
 */
export async function takeFile(editor, name, label, file) {
  const [scope, bytes] = [editor.scope(), await bytesIn(file, MOST_MEGABYTES)];
  const flag = /** @type {Flag} */ ((await declarations).lettering.find((f) => f.name === name));
  const source = { bytes: { name: pathOf(file.name), bytes: [...bytes] } };
  // A font of symbols for one face may have no digits.
  const bare = name === "label-font" ? { texts: ["1="] } : {};
  const lettering = { [flag.field]: flag.repeats ? [["1", source]] : source, ...bare };
  await post("draw", { die: { source: { name: "chessex-d10" } }, format: "svg", lettering });
  const kept = await keep(file.name.replaceAll("=", "-"), bytes);
  if (editor.scope() !== scope)
    throw new Error(`${file.name} was not used, as another die is open`);
  const added = withFile(editor.files(), kept);
  put(editor, flag, label, added.name, { files: added.files });
}
