// The control for one setting, made from its declaration.

import { stemOf } from "../lib/bytes.js";
import { html, offerOptions, onFiles, refill, runOf } from "../lib/dom.js";
import { complain } from "../lib/notice.js";
import { capitalised } from "../lib/words.js";
import { isByLabel, parts } from "./declared.js";
import { put, takeFile, valueIn } from "./editor.js";

/** @import { Flag } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** @typedef {{element: HTMLElement, show: () => void}} Field */

/**
 * @typedef {object} Slot
 * @property {string} id
 * @property {Flag} flag
 * @property {Editor} editor
 * @property {() => string | null} label The one that it is for, if it is not for the whole.
 */

/** @type {Record<string, string>} */
const UNITS = { MM: ", mm", DEG: ", degrees", "X,Y": ", mm right and up", WxD: ", mm" };

/** @param {Slot} slot */
const own = ({ editor, flag, label }) => valueIn(editor.uses(), flag, label());

/** @param {Slot} slot What holds if it is left empty. */
const usual = ({ editor, flag, label }) => valueIn(editor.inherited(), flag, label());

/** @param {Slot} slot */
const hint = (slot) =>
  usual(slot) ?? (slot.label() === null ? (slot.flag.default ?? "") : "as the others");

/** @param {Slot} slot */
const marks = ({ id, flag }) => ({
  id,
  "data-setting": flag.name,
  "aria-describedby": `${id}-help`,
});

/**
 * @param {Slot} slot
 * @param {string} title
 * @returns {Field}
 */
function tickBox(slot, title) {
  const box = html("input", { type: "checkbox", ...marks(slot) });
  box.addEventListener("input", () => {
    const isUsual = box.checked === (usual(slot) === "true");
    put(slot.editor, slot.flag, null, isUsual ? null : `${box.checked}`);
  });
  const show = () => (box.checked = (own(slot) ?? usual(slot)) === "true");
  return { element: html("label", { class: "check" }, box, title), show };
}

/**
 * @param {Slot} slot
 * @param {string} title
 * @returns {Field}
 */
function typed(slot, title) {
  const { flag, editor, id } = slot;
  const isChoice = flag.choices.length > 0;
  const keys = flag.takes === "number" && flag.range[0] >= 0 && "decimal";
  const text = { class: "text", inputmode: keys, autocapitalize: "off", spellcheck: "false" };
  const control = html(isChoice ? "select" : "input", { ...marks(slot), ...(!isChoice && text) });
  control.addEventListener("input", (event) =>
    put(editor, flag, slot.label(), control.value || null, { run: runOf(event) }),
  );
  function show() {
    const value = own(slot) ?? "";
    if (control instanceof HTMLSelectElement) {
      const all = [...new Set([...flag.choices, value])].filter(Boolean);
      const first = hint(slot) ? `As usual: ${hint(slot).split(",")[0]}` : "As usual";
      offerOptions(control, [
        ["", first],
        ...all.map(/** @returns {[string, string]} */ (x) => [x, x]),
      ]);
    } else control.placeholder = hint(slot);
    if (control.value !== value) control.value = value;
  }
  return { element: html("div", {}, html("label", { for: id }, title), control), show };
}

/**
 * One file or, where each has a name of its own, any number.
 * @param {Slot} slot
 * @param {string} title
 * @returns {Field}
 */
function files(slot, title) {
  const { flag, editor, id } = slot;
  const isNamed = flag.repeats && !isByLabel(flag);
  const accept = flag.name.endsWith("font") ? ".ttf,.otf,.ttc,.woff,.woff2" : ".svg,.svgz";
  const chooser = html("input", { id: `${id}-file`, type: "file", accept, hidden: true });
  const verb = `Choose ${title.toLowerCase()}`;
  const choose = html("button", { type: "button", class: "link", ...marks(slot) }, verb);
  const list = html("span", { id: `${id}-name`, class: "chosen-files" });
  const element = html("div", { class: "file" }, choose, list, chooser);
  onFiles(choose, chooser, ([file]) =>
    takeFile(editor, flag.name, isNamed ? stemOf(file.name) : slot.label(), file).catch((error) =>
      complain(error, { beside: element }),
    ),
  );
  /** @param {[string | null, string]} entry */
  function chip([label, path]) {
    const text = isNamed ? `{${label}}` : path;
    const name = { type: "button", class: "chip", "aria-label": `Remove ${text}` };
    const remove = html("button", name, `${text} ×`);
    remove.addEventListener("click", () => {
      put(editor, flag, label, null);
      choose.focus();
    });
    return remove;
  }
  let drawn = "";
  function show() {
    const all = (editor.uses()[flag.name] ?? []).map((entry) => parts(flag, entry));
    const entries = all.filter(([label]) => isNamed || label === slot.label());
    const instead = slot.label() === null ? hint(slot) : "";
    if (drawn === (drawn = JSON.stringify([entries, instead]))) return;
    refill(list, entries.length ? entries.map(chip) : [instead]);
  }
  return { element, show };
}

/**
 * @param {Slot} slot
 * @param {boolean} [isOfFace] Whether it is one of a face's settings.
 * @returns {Field}
 */
export function field(slot, isOfFace = false) {
  const { name, takes, value, help, range } = slot.flag;
  const words = name.replace(/^label-/, "").replaceAll("-", " ");
  const title = (isOfFace ? `Its ${words}` : capitalised(words)) + (UNITS[value] ?? "");
  const make = takes === "switch" ? tickBox : takes.endsWith("file") ? files : typed;
  const { element, show } = make(slot, title);
  const limits = range.length ? `; from ${range[0]} to ${range[1]}` : "";
  const about = html("small", { id: `${slot.id}-help`, hidden: isOfFace }, help + limits);
  return { element: html("div", { class: "field" }, element, about), show };
}
