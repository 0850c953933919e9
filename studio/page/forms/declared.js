// The program's own declarations of its settings, and uses of them as the fields of a request.

import { call, follower } from "../lib/api.js";
import { complain, resolve } from "../lib/notice.js";
import { refresh } from "../state/store.js";

/** @import { KeptFile } from "../state/files.js" */
/** @import { Declared, Flag, Uses } from "../types.js" */

/** It is `null` until the server has answered. */
export let declared = /** @type {Declared | null} */ (null);

/** @type {Promise<Declared>} */
export const declarations = new Promise((answer) => {
  const load = async () => {
    const all = await call("settings", {});
    answer((declared = all));
    resolve("settings");
    // Whoever awaits them builds its form first.
    setTimeout(refresh);
  };
  follower(load, (error) => complain(error, { topic: "settings" }))("once");
});

/**
 * Whether a use of it may be for one label, as in `LABEL=VALUE`.
 * @param {Flag} flag
 */
export const isByLabel = (flag) => flag.repeats && !flag.value.startsWith("NAME=");

/**
 * Whether a use of it may be for the whole die.
 * @param {Flag} flag
 */
export const isGeneral = (flag) => !flag.value.startsWith("LABEL=");

/**
 * The label that a use is for, or `null`, and the rest of it.
 * @param {Flag} flag
 * @param {string} entry
 * @returns {[string | null, string]}
 */
export function parts(flag, entry) {
  const at = flag.repeats ? entry.indexOf("=") : -1;
  return [at < 0 ? null : entry.slice(0, at), entry.slice(at + 1)];
}

/**
 * A use as the program reads it. A decimal comma will do, and so will a unit.
 * @param {Flag} flag
 * @param {string} entry
 * @throws If a number is badly typed.
 */
export function cleaned(flag, entry) {
  if (flag.takes !== "number" && !["X", "DEG"].includes(flag.value)) return entry;
  const [label, text] = parts(flag, entry);
  const typed = text.replace(",", ".").replace(/ *(mm|°)? *$/i, "");
  if (!/^ *-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/.test(typed)) {
    const message = `'${text}' is not a number; give the ${flag.name.replace("-", " ")} in digits`;
    throw Object.assign(new Error(message), { settings: [flag.name] });
  }
  return `${label === null ? "" : `${label}=`}${Number(typed)}`;
}

/**
 * The fields of a request. A setting that has no use is left out, for a short command.
 * @param {Flag[]} flags
 * @param {Uses} uses
 * @param {KeptFile[]} [files]
 * @returns {Record<string, unknown>}
 * @throws If a number is badly typed.
 */
export function fieldsOf(flags, uses, files = []) {
  const file = (/** @type {string} */ path) => ({
    kept: files.find(({ name }) => name === path) ?? { name: path, key: "lost" },
  });
  /** @type {(flag: Flag, entry: string) => unknown} */
  function value(flag, entry) {
    const [label, rest] = parts(flag, entry);
    if (flag.takes === "switch") return entry === "true";
    if (flag.takes === "number") return Number(entry);
    if (flag.takes === "file") return file(entry);
    return flag.takes === "labelled_file" ? [label, file(rest)] : entry;
  }
  const fields = flags.flatMap((flag) => {
    const all = (uses[flag.name] ?? []).map((entry) => value(flag, cleaned(flag, entry)));
    return all.length ? [[flag.field, flag.repeats ? all : all.at(-1)]] : [];
  });
  return Object.fromEntries(fields);
}

/**
 * What some work gives, or else its fault in a form that can be compared with the last.
 * @template T
 * @param {() => T} work
 * @returns {{value?: T, fault?: {message: string, settings?: string[]}}}
 */
export function attempt(work) {
  try {
    return { value: work() };
  } catch (error) {
    const { message, settings } = /** @type {Error & {settings?: string[]}} */ (error);
    return { fault: { message, settings } };
  }
}

/**
 * @template T
 * @param {ReturnType<typeof attempt<T>>} attempted
 * @throws Its fault.
 */
export function outcome({ value, fault }) {
  if (fault) throw Object.assign(new Error(), fault);
  return /** @type {T} */ (value);
}
