// An engraved die on a canvas, with its figures and its warnings.

import { html, refill, set } from "../lib/dom.js";
import { remarkItems } from "../lib/notice.js";
import { number } from "../lib/words.js";
import { Engraving } from "../stage/engraving.js";

/** @import { Preview } from "../types.js" */

export class Showcase {
  /** @type {Engraving | undefined} */
  #engraving;
  #holder;
  #figures;

  /**
   * @param {HTMLElement} holder It has the canvas.
   * @param {HTMLElement} figures
   */
  constructor(holder, figures) {
    this.#holder = holder;
    this.#figures = figures;
  }

  /** @param {"ready" | "busy" | "failed" | "none"} status */
  showStatus(status) {
    set(this.#holder, { "data-preview": status });
    if (status !== "busy") this.#figures.hidden = status !== "ready";
  }

  /**
   * @param {Preview} mesh
   * @param {DOMMatrix} turn
   */
  show(mesh, turn) {
    const { report, plain } = mesh;
    const length = (/** @type {number | null} */ value, places = 2) =>
      value === null ? "" : `${number(value, places)} mm`;
    const rows = Object.entries({
      Size: length(report.size),
      Volume: `${number(report.volume / 1000)} cm³`,
      "Digit height": length(report.digit_height),
      "Thinnest stroke": length(report.thinnest_stroke),
      "Thinnest wall": length(report.thinnest_wall),
      "Engraving moves the centre by": length(report.centre_shift, 4),
    }).flatMap(([name, text]) => (text ? [html("dt", {}, name), html("dd", {}, text)] : []));
    refill(this.#figures, [
      html("ul", { class: "remarks" }, ...remarkItems({ plain: { warnings: plain.warnings } })),
      html("dl", {}, ...rows),
      html("p", { class: "quiet" }, report.reading),
    ]);
    const canvas = /** @type {HTMLCanvasElement} */ (this.#holder.querySelector("canvas"));
    this.#engraving ??= new Engraving(canvas);
    this.#engraving.load(mesh);
    this.draw(turn);
    this.showStatus("ready");
  }

  /** @param {DOMMatrix} turn */
  draw(turn) {
    this.#engraving?.draw(turn);
  }
}
