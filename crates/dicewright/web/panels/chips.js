// A family's sums in a row, from the furthest under its target to the furthest over.

import { html } from "../lib/dom.js";

/**
 * @param {import("../types.js").Balance} balance
 * @param {"button" | "span"} tag
 */
export function chips({ groups }, tag) {
  const ordered = [...groups.entries()].sort(([, a], [, b]) => a.deviation - b.deviation);
  return ordered.map(([index, { sum, fill, ink }]) => {
    const chip = html(tag, { class: "chip", "data-group": index }, `${sum}`);
    Object.assign(chip.style, { background: fill, color: ink });
    return chip;
  });
}
