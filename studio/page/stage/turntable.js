// Which way a die faces, and turning it by pointer, by keys or in an animation.

import { prefersStillness } from "../lib/dom.js";
import { cross, dot, middle, turned } from "./space.js";

/** @import { Scene, Vector } from "../types.js" */

const DEGREES = 180 / Math.PI;
const KEY_DEGREES = 15;
const DRAG_PIXELS = 5;
const TIP_MILLISECONDS = 340;

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * The face in front leans, and far enough that a cube does not look like a square.
 * @param {Scene} scene
 */
function lean({ faces }) {
  const degrees = faces.length <= 6 ? 22 : 5;
  return new DOMMatrix().rotate(degrees, 0, 0).rotate(0, -1.2 * degrees, 0);
}

/**
 * The turn that shows a face with its number upright.
 * @param {Scene} scene
 * @param {number} face
 */
export function facing(scene, face) {
  const { right, up } = scene.faces[face];
  const columns = [...right, 0, ...up, 0, ...cross(right, up), 0, 0, 0, 0, 1];
  return lean(scene).multiply(new DOMMatrix(columns).inverse());
}

/**
 * A share of the shortest turn from one direction to another.
 * @param {Vector} from
 * @param {Vector} to
 * @param {Vector} square The axis to use if they are in line.
 */
function swing(from, to, square) {
  const axis = cross(from, to);
  const degrees = Math.atan2(Math.hypot(...axis), dot(from, to)) * DEGREES;
  const about = Math.hypot(...axis) > 1e-6 ? axis : square;
  return (share = 1) => new DOMMatrix().rotateAxisAngle(...about, degrees * share);
}

export class Turntable {
  matrix = new DOMMatrix();
  #frame = 0;

  /**
   * @param {HTMLElement} element
   * @param {() => void} onTurn
   * @param {() => void} [onRest]
   */
  constructor(element, onTurn, onRest = () => {}) {
    this.onTurn = onTurn;
    this.onRest = onRest;
    element.addEventListener("pointerdown", (event) => this.#drag(element, event));
    element.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey) return;
      event.preventDefault();
      this.#push(arrow[0] * KEY_DEGREES, arrow[1] * KEY_DEGREES);
      this.onRest();
    });
  }

  /** @param {DOMMatrix} matrix */
  jumpTo(matrix) {
    cancelAnimationFrame(this.#frame);
    this.matrix = matrix;
    this.onTurn();
  }

  /**
   * Brings faces to the front by the shortest turn. From a neighbor, that is a tip over their edge.
   * @param {Scene} scene
   * @param {number[]} faces
   * @param {boolean} [upright] Also spins it until the first one's number is upright.
   */
  tipTo(scene, faces, upright = false) {
    const [from, began, { up }] = [this.matrix, performance.now(), scene.faces[faces[0]]];
    const aim = middle(faces.map((face) => cross(scene.faces[face].right, scene.faces[face].up)));
    const [front, top] = [turned(lean(scene), [0, 0, 1]), turned(lean(scene), [0, 1, 0])];
    const tip = swing(turned(from, aim), front, turned(from, up));
    const spin = swing(turned(tip().multiply(from), up), top, front);
    const step = () => {
      const elapsed = (performance.now() - began) / TIP_MILLISECONDS;
      const time = prefersStillness() ? 1 : Math.min(1, elapsed);
      const eased = time * time * (3 - 2 * time);
      this.jumpTo(
        spin(upright ? eased : 0)
          .multiply(tip(eased))
          .multiply(from),
      );
      this.#frame = requestAnimationFrame(time < 1 ? step : this.onRest);
    };
    step();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #push(right, down) {
    const turn = new DOMMatrix().rotateAxisAngle(down, right, 0, Math.hypot(right, down));
    this.jumpTo(turn.multiply(this.matrix));
  }

  /**
   * @param {HTMLElement} element
   * @param {PointerEvent} start
   */
  #drag(element, start) {
    if (start.button !== 0 || !start.isPrimary) return;
    const dragging = new AbortController();
    const options = { signal: dragging.signal };
    const degreesPerPixel = 200 / Math.min(element.clientWidth, element.clientHeight);
    let last = start;
    const move = (/** @type {PointerEvent} */ event) => {
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (!event.isPrimary || (last === start && Math.hypot(right, down) < DRAG_PIXELS)) return;
      // Capture also keeps the end of a drag from counting as a click on a face.
      element.setPointerCapture(event.pointerId);
      this.#push(right * degreesPerPixel, down * degreesPerPixel);
      last = event;
    };
    const end = () => {
      dragging.abort();
      if (last !== start) this.onRest();
    };
    // Or the browser takes a flick for a fling, and spends the next tap on stopping it.
    const keep = (/** @type {Event} */ event) => last !== start && event.preventDefault();
    element.addEventListener("touchmove", keep, { ...options, passive: false });
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", end, options);
    addEventListener("pointercancel", end, options);
  }
}
