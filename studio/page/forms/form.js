// Forms of settings. A setting that no heading here names still gets a field, under the last one.

import { html, offerOptions } from "../lib/dom.js";
import { refresh } from "../state/store.js";
import { isByLabel, isGeneral, parts } from "./declared.js";
import { put, valueIn } from "./editor.js";
import { field } from "./field.js";

/** @import { Declared, Flag } from "../types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

const FIRST = ["size", "depth", "round", "chamfer", "font", "fins", "bumpers"];

/** @type {Record<string, string>} */
const EXTREMES = { max: "The highest", min: "The lowest" };

/**
 * @param {Field[]} fields
 * @param {HTMLElement} element
 * @returns {Field}
 */
const together = (fields, element) => ({
  element,
  show: () => fields.forEach(({ show }) => show()),
});

/**
 * @param {string} id What the ids of its controls begin with.
 * @param {Flag[]} flags
 * @param {Editor} editor
 * @returns {Field}
 */
export function plainForm(id, flags, editor) {
  const fields = flags.map((flag) =>
    field({ id: `${id}-${flag.name}`, flag, editor, label: () => null }),
  );
  return together(fields, html("div", { class: "fields" }, ...fields.map((one) => one.element)));
}

/**
 * @param {string} title
 * @param {Field} content
 * @returns {Field}
 */
const folded = (title, { element, show }) => ({
  element: html("details", {}, html("summary", {}, title), element),
  show,
});

/**
 * What is said of one label.
 * @param {string} id
 * @param {Flag[]} flags
 * @param {Editor} editor
 * @param {() => string[]} labels
 */
function faceForm(id, flags, editor, labels) {
  const chooser = html("select", { id: `${id}-label` });
  const label = () => chooser.value;
  const text = /** @type {Flag} */ (flags.find(({ name }) => name === "text"));
  const ordered = flags
    .toSorted((a, b) => +isGeneral(a) - +isGeneral(b))
    .sort((a, b) => +(b === text) - +(a === text));
  const fields = ordered.map((flag) =>
    field({ id: `${id}-${flag.name}`, flag, editor, label }, true),
  );
  const bare = html("input", { type: "checkbox" });
  bare.addEventListener("input", () => put(editor, text, label(), bare.checked ? "" : null));
  chooser.addEventListener("change", refresh);
  const element = html(
    "div",
    { class: "fields" },
    html("div", { class: "field" }, html("label", { for: chooser.id }, "On the face"), chooser),
    ...fields.map((one) => one.element),
    html("label", { class: "check" }, bare, "Leave it bare"),
  );
  function show() {
    const entries = flags.flatMap(
      (flag) => editor.uses()[flag.name]?.map((x) => parts(flag, x)) ?? [],
    );
    const named = entries.flatMap(([word]) => word ?? []);
    const title = (/** @type {string} */ word) =>
      `${Object.hasOwn(EXTREMES, word) ? EXTREMES[word] : word}${named.includes(word) ? " •" : ""}`;
    offerOptions(
      chooser,
      [...new Set([...labels(), ...named])].map((word) => [word, title(word)]),
    );
    together(fields, element).show();
    bare.checked = valueIn(editor.uses(), text, label()) === "";
  }
  return { ...folded("Text or a logo on one face", { element, show }), chooser };
}

/**
 * The body and the lettering of a die, or of all the dice of a set.
 * @param {string} id
 * @param {Declared} declared
 * @param {Editor} editor
 * @param {() => string[]} labels Those that can be chosen, with the likeliest first.
 */
export function lookForm(id, { model, lettering }, editor, labels) {
  const first = FIRST.flatMap((name) => [...model, ...lettering].filter((f) => f.name === name));
  const rest = (/** @type {Flag[]} */ flags) =>
    plainForm(
      id,
      flags.filter((flag) => !first.includes(flag) && isGeneral(flag)),
      editor,
    );
  const face = faceForm(`${id}-face`, lettering.filter(isByLabel), editor, labels);
  const all = [
    plainForm(id, first, editor),
    face,
    folded("More lettering, and colours", rest(lettering)),
    folded("More about the body and the print", rest(model)),
  ];
  const element = html("div", { class: "stack" }, ...all.map((one) => one.element));
  return {
    ...together(all, element),
    /** The label whose settings are on show, if any are. */
    chosen: () => (face.element.hasAttribute("open") ? face.chooser.value : null),
    /** @param {string} label */
    choose(label) {
      face.chooser.value = label;
      face.element.setAttribute("open", "");
      refresh();
      face.element.querySelector("input")?.focus();
    },
  };
}
