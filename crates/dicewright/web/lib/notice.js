// What went wrong, in a bar that stays until it is closed, and what is worth knowing.

import { button, html, part } from "./dom.js";
import { cause, sentence } from "./words.js";

/** @param {unknown} error */
export function complain(error) {
  part("notice-text").textContent = cause(error);
  part("notice").hidden = false;
}

export function dismiss() {
  part("notice").hidden = true;
}

/**
 * List items for every different warning and note.
 * @param {...(import("../types.js").Remarks | undefined)} reports
 */
export function remarkItems(...reports) {
  return /** @type {const} */ (["warnings", "notes"]).flatMap((kind) => {
    const all = new Set(reports.flatMap((report) => report?.[kind] ?? []));
    return [...all].map((line) => html("li", { class: kind }, sentence(line)));
  });
}

button("notice-close").addEventListener("click", dismiss);
