// The files in a request. The page holds each as `{made}` or `{kept}` until it is sent.

import { bytesOf } from "../state/files.js";

/** @import { KeptFile } from "../state/files.js" */
/** @typedef {{name: string, text: string, isTheirs?: boolean}} Made `isTheirs` if the user has it already. */
/** @typedef {{made?: Made, kept?: KeptFile}} Source */

/**
 * What the command line must call a file, which could else be taken for a shape or a flag.
 * @param {string} name
 */
export const pathOf = (name) => (/^-|^[^.]*$/.test(name) ? `./${name}` : name);

/**
 * @param {string} name
 * @param {string} text
 */
export const made = (name, text, isTheirs = false) => ({ made: { name, text, isTheirs } });

/**
 * A copy of a request, with something else in place of each file.
 * @param {any} request
 * @param {(source: Source) => unknown} replace
 * @returns {any}
 */
export function withSources(request, replace) {
  if (request === null || typeof request !== "object") return request;
  if (request.made?.name || request.kept?.name) return replace(request);
  if (Array.isArray(request)) return request.map((item) => withSources(item, replace));
  const inner = Object.entries(request).map(([key, value]) => [key, withSources(value, replace)]);
  return Object.fromEntries(inner);
}

/**
 * @param {Source} source
 * @returns {Promise<{name: string, bytes: Uint8Array<ArrayBuffer>}>}
 */
export async function contentOf({ made, kept }) {
  if (kept) return { name: pathOf(kept.name), bytes: await bytesOf(kept) };
  return { name: `${made?.name}`, bytes: new TextEncoder().encode(made?.text) };
}

/**
 * A request as the routes take it.
 * @param {object} request
 * @returns {Promise<object>}
 */
export async function withBytes(request) {
  /** @type {[Source, object][]} */
  const gaps = [];
  const whole = withSources(request, (source) => gaps[gaps.push([source, {}]) - 1][1]);
  for (const [source, gap] of gaps) {
    const { name, bytes } = await contentOf(source);
    Object.assign(gap, { bytes: { name, bytes: [...bytes] } });
  }
  return whole;
}
