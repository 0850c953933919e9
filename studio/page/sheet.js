// The set as the server reads and writes it: its style's text, and the uses of flags in that.

import { attempt, cleaned, declarations, declared, outcome } from "./forms/declared.js";
import { call, follower } from "./lib/api.js";
import { onChange, refresh, state } from "./state/store.js";

/** @import { DiceSet } from "./state/set.js" */
/** @import { Declared, Uses } from "./types.js" */

/**
 * @typedef {object} Sheet
 * @property {Record<string, Uses>} uses Those of the set's own text, by section.
 * @property {string} text With the form's changes written in.
 * @property {string[]} paths
 * @property {[name: string, copies: number][] | null} dice
 */

/**
 * A section's name may be any word, such as `constructor`.
 * @param {Record<string, Uses> | undefined} sections
 * @param {string} name
 * @returns {Uses}
 */
export const sectionOf = (sections, name) =>
  new Map(Object.entries(sections ?? {})).get(name) ?? {};

/**
 * @param {Declared} all
 * @param {DiceSet} set
 * @throws If a number is badly typed.
 */
function request(all, { name, text, changes }) {
  const flags = Object.values(all).flat();
  const clean = (/** @type {Uses} */ uses) =>
    flags.flatMap((flag) =>
      flag.name in uses ? [[flag.name, uses[flag.name].map((entry) => cleaned(flag, entry))]] : [],
    );
  const sections = Object.entries(changes).map(([key, uses]) => [
    key,
    Object.fromEntries(clean(uses)),
  ]);
  return { name, text, changes: Object.fromEntries(sections) };
}

/**
 * @param {DiceSet} set
 * @param {Record<string, Uses | null>} [more] Further changes, where `null` removes a section.
 * @returns {Promise<Sheet>}
 */
export async function sheetOf(set, more) {
  const asked = request(await declarations, set);
  return call("style", { ...asked, changes: { ...asked.changes, ...more } });
}

/**
 * The style as a request gives it.
 * @param {DiceSet} set
 * @param {Sheet} sheet
 */
export function styleOf({ name, files }, { text, paths }) {
  const named = files.filter((file) => paths.includes(file.name));
  return { name, text, files: Object.fromEntries(named.map((kept) => [kept.name, { kept }])) };
}

/** The last that could be read of the open set, and the text that it was read from. */
let latest = /** @type {{id: string, base: string, sheet: Sheet} | null} */ (null);

/** Why the set cannot be read now, or `null`. */
export let unreadable = /** @type {unknown} */ (null);

/** It trails a change by one call. */
export const sheet = () => (latest?.id === state.set.id ? latest.sheet : null);

/** Whether the form shows what the text says, and so can be used. */
export const isInStep = () => sheet() !== null && latest?.base === state.set.text;

const follow = follower(
  async (
    /** @type {{id: string, base: string, asked: ReturnType<typeof attempt<object>>}} */ {
      id,
      base,
      asked,
    },
    overtaken,
  ) => {
    // The text alone still fills the form while something typed there is at fault.
    const plain = { name: state.set.name, text: base };
    const read = await call("style", asked.value ?? plain);
    if (overtaken.aborted) return;
    if (!asked.fault || !isInStep()) latest = { id, base, sheet: read };
    outcome(asked);
    unreadable = null;
    refresh();
  },
  (error) => {
    unreadable = error;
    refresh();
  },
);

onChange(() => {
  const [all, { set }] = [declared, state];
  if (state.tab !== "set" || !all) return;
  follow({ id: set.id, base: set.text, asked: attempt(() => request(all, set)) });
});
