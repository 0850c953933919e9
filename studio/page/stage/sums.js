// Where a family's sums are shown, in the coordinates of the net.

import { set, svg } from "../lib/dom.js";
import { between, clearance, distance, middle } from "./space.js";

/** @import { Discs, Point, Scene } from "../types.js" */

/**
 * One face's share of one sum.
 * @typedef {object} Spot
 * @property {number} group
 * @property {number} face
 * @property {Point} at Where the sum is written.
 * @property {number} radius
 * @property {number} reach How far its colour spreads over the face, or 0 for evenly.
 */

/** @param {string} family */
export const isWrittenOnFaces = (family) => family !== "vertex" && family !== "edge";

/**
 * @param {Scene} scene
 * @param {Discs} balance
 * @returns {Spot[]}
 */
export function spots(scene, { family, groups }) {
  const room = Math.min(...scene.faces.map(({ centre, net }) => clearance(centre, net)));
  const sides = scene.faces.map(({ net }) => distance(net[0], net[1])).sort((a, b) => a - b);
  const size = Math.max(...scene.vertices.map((vertex) => Math.hypot(...vertex)), 2.2 * room);
  const radius = Math.min(0.66 * room, 0.3 * sides[sides.length >> 1], 0.14 * size);
  return groups.flatMap(({ faces, site, kind = family }, group) =>
    (family === "neighbor" ? [group] : faces).map((face) => {
      const { net, vertices, centre } = scene.faces[face];
      const corner = (/** @type {number} */ vertex) => net[vertices.indexOf(vertex)];
      if (kind === "edge") {
        const at = middle(scene.edges[site ?? group].map(corner));
        return { group, face, radius: 0.8 * radius, at, reach: 1.5 * distance(at, centre) };
      }
      if (kind === "vertex") {
        const at = corner(site ?? group);
        return { group, face, radius, at, reach: 1.35 * distance(at, centre) };
      }
      const further = (/** @type {Point} */ a, /** @type {Point} */ b) =>
        distance(b, centre) > 1.001 * distance(a, centre) ? b : a;
      const at = between(centre, net.reduce(further), 0.6);
      return { group, face, radius: Math.min(radius, clearance(at, net)), at, reach: 0 };
    }),
  );
}

/**
 * Shows each disc that covers none of a lower rank, and hides all other badges.
 * @param {Badge[]} badges
 * @param {{badge: Badge, at: Point, radius: number, rank: number}[]} discs
 */
export function showUncrowded(badges, discs) {
  /** @type {typeof discs} */
  const kept = [];
  for (const disc of discs.toSorted((a, b) => a.rank - b.rank)) {
    const isClear = kept.every(({ at, radius }) => distance(at, disc.at) >= radius + disc.radius);
    if (isClear) kept.push(disc);
  }
  const seen = new Set(kept.map(({ badge }) => badge));
  for (const badge of badges) set(badge.element, { display: !seen.has(badge) && "none" });
}

/** A disc with a sum on it, drawn about the origin. */
export class Badge {
  #disc;
  #text = svg("text", { dy: "0.35em" });

  /** @param {Spot[]} shared The spots that it stands for. */
  constructor(shared) {
    this.spots = shared;
    this.#disc = svg("circle", { r: shared[0].radius, "stroke-width": shared[0].radius / 16 });
    const attributes = { class: "badge", "data-group": shared[0].group, "aria-hidden": "true" };
    this.element = svg("g", attributes, this.#disc, this.#text);
  }

  /** @param {Discs["groups"]} groups */
  write(groups) {
    const [{ group, radius }] = this.spots;
    const { sum, fill, ink } = groups[group];
    set(this.#disc, { fill });
    set(this.#text, { fill: ink, "font-size": radius * Math.min(1.08, 2.7 / `${sum}`.length) });
    if (this.#text.textContent !== `${sum}`) this.#text.textContent = `${sum}`;
  }
}
