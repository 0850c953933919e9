// The die in three dimensions. It is convex, so hiding the faces that point away is enough.

import { set } from "../lib/dom.js";
import { Figure } from "./figure.js";
import { cross, dot, mapOnto, turned } from "./space.js";
import { isWrittenOnFaces, showUncrowded } from "./sums.js";

/** @import { Point, Scene, Vector } from "../types.js" */

/** @type {Vector} */
const LIGHT = [-0.38, 0.55, 0.74];

/** A sum shows while one of its faces is turned this far towards the viewer. */
const READABLE = 0.3;

/** The solid is drawn larger than the net, so the sums on its corners can be smaller. */
const PEG = 0.8;

/**
 * The symmetric matrix that foreshortens a disc as its face is, and leaves its writing level.
 * @param {Vector} normal
 */
const lying = ([x, y, z]) => [1 - (x * x) / (1 + z), (x * y) / (1 + z), 1 - (y * y) / (1 + z)];

export class Solid extends Figure {
  #matrix = new DOMMatrix();

  /** @param {Scene} scene */
  constructor(scene) {
    super(scene, (spot, family) => `${isWrittenOnFaces(family) ? spot.face : spot.group}`);
    const reach = 1.12 * Math.max(...scene.vertices.map((vertex) => Math.hypot(...vertex)), 1);
    const viewBox = [-reach, -reach, 2 * reach, 2 * reach].join(" ");
    set(this.element, { viewBox, class: "figure solid", "aria-hidden": "true" });
  }

  /** @override */
  placeBadges() {
    this.turn(this.#matrix);
  }

  /** @param {DOMMatrix} matrix */
  turn(matrix) {
    this.#matrix = matrix;
    if (!this.scene.vertices.length) return;
    const onScreen = this.scene.vertices.map((vertex) => {
      const [x, y] = turned(matrix, vertex);
      return /** @type {Point} */ ([x, -y]);
    });
    const placed = this.scene.faces.map(({ net, vertices, right, up }, face) => {
      const { element, shade } = this.faces[face];
      const normal = turned(matrix, cross(right, up));
      const map = mapOnto(
        net,
        vertices.map((vertex) => onScreen[vertex]),
      );
      const isSeen = normal[2] > 1e-4;
      set(element, { display: !isSeen && "none", transform: isSeen && `${map}` });
      set(shade, { "fill-opacity": 0.22 * (1 - dot(normal, LIGHT)) });
      return { map, normal };
    });
    const discs = this.badges.flatMap((badge) => {
      const { element, spots } = badge;
      const spot = spots.find(({ face }) => placed[face].normal[2] > READABLE);
      if (!spot) return [];
      const { map, normal } = placed[spot.face];
      const { x, y } = map.transformPoint({ x: spot.at[0], y: spot.at[1] });
      const [a, b, d] = spots.length === 1 ? lying(normal) : [PEG, 0, PEG];
      set(element, { transform: `matrix(${a} ${b} ${b} ${d} ${x} ${y})` });
      const radius = spot.radius * (spots.length === 1 ? normal[2] : PEG);
      return [{ badge, at: /** @type {Point} */ ([x, y]), radius, rank: Math.hypot(x, y) }];
    });
    showUncrowded(this.badges, discs);
  }
}
