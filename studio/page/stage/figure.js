// A drawing of a die's faces and sums. Each face is drawn in the coordinates of the net, so the net
// uses it as it is and the solid only has to move it into place.

import { set, svg } from "../lib/dom.js";
import { between, clearance } from "./space.js";
import { Badge, isWrittenOnFaces, showUncrowded, spots } from "./sums.js";

/** @import { Discs, Face, Label, Point, Scene } from "../types.js" */
/** @import { Spot } from "./sums.js" */

/** @param {Point[]} corners */
const points = (corners) => corners.join(" ");

let gradients = 0;

export class Figure {
  /** @type {Badge[]} */
  badges = [];
  /** @type {SVGElement[]} The paint of each sum, which all its faces share. */
  #paints = [];
  #paintLayer = svg("defs");
  #badgeLayer = svg("g");
  #family = "";
  #keyOf;

  /**
   * @param {Scene} scene
   * @param {(spot: Spot, family: string) => string} keyOf Spots with one key share a badge.
   */
  constructor(scene, keyOf) {
    this.scene = scene;
    this.#keyOf = keyOf;
    this.faces = scene.faces.map(drawFace);
    const faces = this.faces.map((face) => face.element);
    this.element = svg("svg", { class: "figure" }, this.#paintLayer, ...faces, this.#badgeLayer);
  }

  /**
   * @param {Label[]} labels None for a bare face.
   * @param {Discs} [balance] The sums to show, if any.
   */
  paint(labels, balance) {
    // A crystal has more corners and edges to put labels on than it has sums at.
    const isLaidOut =
      (balance?.family ?? "") === this.#family &&
      (balance?.groups.length ?? 0) === this.#paints.length;
    if (!isLaidOut) this.#layOut(balance);
    const scale = !balance ? 0.92 : isWrittenOnFaces(balance.family) ? 0.62 : 0.74;
    this.faces.forEach(({ element, numeral }, face) => {
      const text = `${labels[face] ?? ""}`;
      if (isLaidOut && element.dataset.label === text) return;
      const { centre, rise } = this.scene.faces[face];
      const [x, y] = between([0, 0], rise, scale);
      const outline = Object.hasOwn(this.scene.glyphs, text) && this.scene.glyphs[text];
      const size = Math.min(1.3, 2.6 / Math.max(1, text.length));
      const typed = { transform: "scale(1 -1)", dy: "0.35em", "font-size": size };
      set(element, { "data-label": text });
      set(numeral, { transform: `matrix(${-y} ${x} ${x} ${y} ${centre.join(" ")})` });
      numeral.replaceChildren(outline ? svg("path", { d: outline }) : svg("text", typed, text));
    });
    if (!balance) return;
    for (const badge of this.badges) badge.write(balance.groups);
    this.#paints.forEach((paint, group) => set(paint, { color: balance.groups[group].fill }));
  }

  /**
   * Gives a class to these faces and discs, and takes it from the rest.
   * @param {string} name
   * @param {number[]} faces
   * @param {number[]} [discs]
   */
  mark(name, faces, discs = []) {
    for (const { element, spots } of this.badges) {
      element.classList.toggle(name, discs.includes(spots[0].group));
    }
    const marked = new Set(faces);
    this.faces.forEach(({ element }, face) => element.classList.toggle(name, marked.has(face)));
  }

  /** Moves new badges into place. */
  placeBadges() {
    // A sum that is written in several places gives way to one that is not yet written.
    const copies = new Map();
    const discs = this.badges.map((badge) => {
      const [{ group, at, radius }] = badge.spots;
      copies.set(group, (copies.get(group) ?? 0) + 1);
      set(badge.element, { transform: `translate(${at.join(" ")})` });
      return { badge, at, radius, rank: copies.get(group) };
    });
    showUncrowded(this.badges, discs);
  }

  /** @param {Discs} [balance] */
  #layOut(balance) {
    this.#family = balance?.family ?? "";
    const all = balance ? spots(this.scene, balance) : [];
    for (const { tints } of this.faces) tints.replaceChildren();
    /** @type {Map<string, Spot[]>} */
    const shared = new Map();
    this.#paints = balance?.groups.map(() => drawPaint(!isWrittenOnFaces(balance.family))) ?? [];
    this.#paintLayer.replaceChildren(...this.#paints);
    for (const spot of all) {
      const key = this.#keyOf(spot, this.#family);
      shared.set(key, [...(shared.get(key) ?? []), spot]);
      const tint = drawTint(spot, this.scene.faces[spot.face].net, this.#paints[spot.group]);
      this.faces[spot.face].tints.append(tint);
    }
    this.badges = [...shared.values()].map((some) => new Badge(some));
    this.#badgeLayer.replaceChildren(...this.badges.map((badge) => badge.element));
    this.placeBadges();
  }
}

/**
 * Paint in whatever `color` it is given.
 * @param {boolean} fades Whether it thins out from the origin to a distance of 1, or is even.
 */
function drawPaint(fades) {
  const stops = (fades ? [0.7, 0.6, 0.28, 0] : [0.7]).map((opacity, index) =>
    svg("stop", { offset: index / 3, "stop-color": "currentColor", "stop-opacity": opacity }),
  );
  const shape = { id: `tint-${gradients++}`, cx: 0, cy: 0, r: 1, gradientUnits: "userSpaceOnUse" };
  return svg("radialGradient", shape, ...stops);
}

/**
 * A wash over a face.
 * @param {Spot} spot
 * @param {Point[]} corners
 * @param {SVGElement} paint
 */
function drawTint({ at: [x, y], reach }, corners, paint) {
  const unit = reach || 1;
  return svg("polygon", {
    points: points(corners.map(([a, b]) => [(a - x) / unit, (b - y) / unit])),
    transform: `translate(${x} ${y}) scale(${unit})`,
    fill: `url(#${paint.id})`,
  });
}

/**
 * @param {Face} face
 * @param {number} index
 */
function drawFace({ net, centre, bare }, index) {
  const polygon = (/** @type {string} */ name, corners = net) =>
    svg("polygon", { class: name, points: points(corners) });
  const [tints, numeral] = [svg("g", { class: "tints" }), svg("g", { class: "numeral" })];
  const inset = net.map((corner) => between(centre, corner, 0.84));
  const ring = set(polygon("ring", inset), { "stroke-width": 0.09 * clearance(centre, net) });
  const pin = polygon("pin", inset);
  const shade = set(polygon("shade"), { "fill-opacity": 0 });
  const layers = [
    polygon("body"),
    tints,
    polygon("glow"),
    pin,
    shade,
    polygon("rim"),
    ring,
    numeral,
  ];
  // With no index, a bare face cannot be picked.
  const element = svg(
    "g",
    { class: bare ? "bare" : "face", "data-face": !bare && index },
    ...layers,
  );
  return { element, tints, numeral, shade };
}
