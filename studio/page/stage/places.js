// A puzzle's places as a row of buttons, since a disc is too small for a finger and takes no key.

import { html, indexAt, refill, set } from "../lib/dom.js";
import { rove } from "../panels/chips.js";

const NOUNS = { face: "Face", vertex: "Corner", edge: "Edge" };

export class PlaceRow {
  #element;

  /**
   * @param {HTMLElement} element
   * @param {(places: number[]) => void} light
   */
  constructor(element, light) {
    this.#element = element;
    rove(element);
    for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
      element.addEventListener(type, (event) => {
        const place = type === "pointerover" || type === "focusin" ? indexAt(event, "place") : null;
        light(place === null ? [] : [place]);
      });
    }
  }

  get #buttons() {
    return [...this.#element.querySelectorAll("button")];
  }

  /**
   * @param {import("./sites.js").Site[]} sites
   * @param {import("../types.js").Label[]} labels
   */
  show(sites, labels) {
    this.#element.hidden = sites.length === 0;
    if (this.#buttons.length !== sites.length) {
      const key = (/** @type {number} */ place) =>
        html("button", { "data-place": place, tabindex: place ? -1 : 0 });
      refill(this.#element, [...sites.keys()].map(key));
    }
    this.#buttons.forEach((key, place) => {
      const noun = NOUNS[sites[place].kind];
      set(key, { "aria-label": `${noun} ${place}: ${labels[place]}`, "data-name": `#${place}` });
      key.textContent = `${labels[place]}`;
    });
  }

  /**
   * @param {string} name
   * @param {number[]} places
   */
  mark(name, places) {
    this.#buttons.forEach((key, place) => key.classList.toggle(name, places.includes(place)));
  }

  /** @param {number} place */
  focus(place) {
    this.#buttons[place]?.focus();
  }
}
