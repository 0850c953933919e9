// The die unfolded. Its faces are buttons, and the arrow keys move between them.

import { indexAt, set } from "../lib/dom.js";
import { Figure } from "./figure.js";
import { clearance, distance, dot } from "./space.js";
import { ARROWS } from "./turntable.js";

/** @import { Scene } from "../types.js" */

export class Net extends Figure {
  #buttons;

  /** @param {Scene} scene */
  constructor(scene) {
    super(scene, (spot) => `${spot.group} ${spot.at.map((x) => Math.round(x * 20 + 0.123))}`);
    const corners = scene.faces.flatMap((face) => face.net);
    const margin = 0.75 * Math.max(...scene.faces.map(({ centre, net }) => clearance(centre, net)));
    const [[left, width], [top, height]] = [0, 1].map((axis) => {
      const values = corners.map((corner) => corner[axis]);
      const least = Math.min(...values) - margin;
      return [least, Math.max(...values) + margin - least];
    });
    const viewBox = [left, top, width, height].join(" ");
    set(this.element, { viewBox, role: "group", "aria-label": "The die unfolded" });
    this.#buttons = this.faces.flatMap(({ element }, face) =>
      scene.faces[face].bare ? [] : element,
    );
    for (const element of this.#buttons) set(element, { role: "button" });
    this.#letTabReach(0);
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {(face: number) => string} describe What a screen reader says for a face. */
  describe(describe) {
    this.#buttons.forEach((element, face) => set(element, { "aria-label": describe(face) }));
  }

  /** @param {number} face */
  focus(face) {
    this.#letTabReach(face);
    this.faces[face].element.focus();
  }

  /** @param {number} chosen */
  #letTabReach(chosen) {
    this.#buttons.forEach((element, face) => set(element, { tabindex: face === chosen ? 0 : -1 }));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [face, arrow] = [indexAt(event, "face"), ARROWS[event.key]];
    if (face === null || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      event.target?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
    if (!arrow) return;
    event.preventDefault();
    const from = this.scene.faces[face].centre;
    const costs = this.scene.faces.map(({ centre, bare }) => {
      const ahead = dot(centre, arrow) - dot(from, arrow);
      return !bare && ahead > 1e-6 ? distance(from, centre) ** 2 / ahead : Infinity;
    });
    const least = Math.min(...costs);
    if (least === Infinity) return;
    this.focus(costs.indexOf(least));
  }
}
