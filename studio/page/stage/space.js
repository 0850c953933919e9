// Arithmetic on points, for drawing.

/** @import { Point, Vector } from "../types.js" */

/**
 * @template {number[]} T
 * @param {T} from
 * @param {T} to
 * @param {number} share
 */
export const between = (from, to, share) =>
  /** @type {T} */ (from.map((value, axis) => value + (to[axis] - value) * share));

/**
 * @template {number[]} T
 * @param {T[]} points
 */
export const middle = (points) =>
  points.reduce((mean, point, index) => between(mean, point, 1 / (index + 1)));

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);

/**
 * @param {Vector} a
 * @param {Vector} b
 * @returns {Vector}
 */
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/**
 * @param {DOMMatrix} matrix
 * @param {Vector} vector
 * @returns {Vector}
 */
export function turned(matrix, [x, y, z]) {
  const point = matrix.transformPoint({ x, y, z });
  return [point.x, point.y, point.z];
}

/**
 * How far a point is from the nearest side of a convex polygon.
 * @param {Point} point
 * @param {Point[]} corners
 */
export function clearance([x, y], corners) {
  const gaps = corners.map((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const area = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
    return Math.abs(area) / distance(from, to);
  });
  return Math.min(...gaps);
}

/**
 * The flat map that carries one polygon onto an affine image of it.
 * @param {Point[]} from
 * @param {Point[]} to
 */
export function mapOnto(from, to) {
  const frame = (/** @type {Point[]} */ corners) => {
    const [[x, y], [a, b]] = [middle(corners), corners];
    return new DOMMatrix([a[0] - x, a[1] - y, b[0] - x, b[1] - y, x, y]);
  };
  return frame(to).multiply(frame(from).inverse());
}
