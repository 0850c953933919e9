// A die's style: the file that was opened, or else the form written as one.

import { listOf } from "../lib/labels.js";
import { asDie, fileSource } from "../requests.js";
import { bodyOf, letteringOf, optional, unless } from "./look.js";

/** @import { Die } from "../state/die.js" */

/** The settings that would not suit a set's other dice. */
const OWN = ["size", "numerals"];
const SET_FACES = [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30];

/**
 * What a set calls the die, which takes that one's place.
 * @param {Die["labels"]} labels
 */
function sectionOf(labels) {
  if (labels.length === 10 && labels.every((label) => Number(label) % 10 === 0)) return "d00";
  return SET_FACES.includes(labels.length) ? `d${labels.length}` : "mine";
}

/**
 * The style as a request gives it.
 * @param {Die} die
 * @returns {{name: string, text: string, files: Record<string, object>}}
 */
export function styleOf(die) {
  if (!die.style) return written(die);
  const { name, text, files } = die.style;
  return {
    name,
    text,
    files: Object.fromEntries(files.map(({ path, file }) => [path, { kept: file }])),
  };
}

/** @param {Die} die */
function written(die) {
  const { make, name, file, labels } = die;
  /** @type {Map<string, any>} */
  const files = new Map(file ? [[name, fileSource(name, JSON.stringify(asDie(file.design)))]] : []);
  /** @type {(value: any) => unknown} */
  const plain = (value) => {
    if (Array.isArray(value)) return value.map(plain).join("=");
    if (!value?.kept) return value;
    const known = files.get(value.kept.name);
    if (known && known.kept?.key !== value.kept.key) {
      throw new Error(`two files are called ${value.kept.name}; rename one and choose it again`);
    }
    files.set(value.kept.name, value);
    return value.kept.name;
  };
  const section = sectionOf(labels);
  const [shared, own] = /** @type {[string, unknown][][]} */ ([
    [
      ["format", 1],
      ["dice", [make.set, section]],
      ["layouts", unless("shop", make.layouts)],
      ["enlarge", optional(make.enlarge, "enlargement", "enlarge")],
    ],
    [
      ["die", name],
      ["numbers", die.own ? null : listOf(labels)],
    ],
  ]);
  for (const [field, value] of Object.entries({ ...bodyOf(make), ...letteringOf(die) })) {
    const key = field.replaceAll("_", "-");
    if (!Array.isArray(value)) (OWN.includes(key) ? own : shared).push([key, plain(value)]);
    else {
      // A list's field is its flag in the plural, and an entry for one label is the die's own.
      const [flag, entries] = [key.slice(0, -1), value.map((entry) => `${plain(entry)}`)];
      shared.push([flag, entries.filter((entry) => !entry.includes("="))]);
      own.push([flag, entries.filter((entry) => entry.includes("="))]);
    }
  }
  // JSON's strings, numbers and lists are TOML's too.
  const lines = (/** @type {[string, unknown][]} */ entries) =>
    entries
      .map(([key, value]) => [key, JSON.stringify(value)])
      .filter(([, value]) => !["null", "false", "[]"].includes(value))
      .map(([key, value]) => `${key} = ${value}\n`)
      .join("");
  const text = `${lines(shared)}\n[${section}]\n${lines(own)}`;
  return { name: "style.toml", text, files: Object.fromEntries(files) };
}
