// A family's sums in a row, from the furthest under its target to the furthest over.

import { html, set } from "../lib/dom.js";
import { ARROWS } from "../stage/turntable.js";

/**
 * Fills a row. Its buttons are used again, so that one which has the focus keeps it.
 * @param {HTMLElement} row
 * @param {import("../types.js").Balance} balance
 */
export function showChips(row, { groups }) {
  const ordered = [...groups.entries()].sort(([, a], [, b]) => a.deviation - b.deviation);
  if (row.children.length !== ordered.length) {
    const chip = (/** @type {number} */ i) =>
      html("button", { class: "chip", tabindex: i ? -1 : 0 });
    row.replaceChildren(...ordered.map((_, index) => chip(index)));
  }
  row.querySelectorAll("button").forEach((chip, place) => {
    const [index, { sum, fill, ink }] = ordered[place];
    set(chip, { "data-group": index });
    if (chip.textContent !== `${sum}`) chip.textContent = `${sum}`;
    Object.assign(chip.style, { backgroundColor: fill, color: ink });
  });
}

/**
 * Lets the arrow keys move along a row of buttons.
 * @param {HTMLElement} row
 */
export function rove(row) {
  row.addEventListener("keydown", (event) => {
    const [arrow, all] = [ARROWS[event.key], [...row.querySelectorAll("button")]];
    if (!arrow || event.altKey) return;
    event.preventDefault();
    all[all.findIndex((chip) => chip === event.target) + arrow[0] + arrow[1]]?.focus();
  });
}
