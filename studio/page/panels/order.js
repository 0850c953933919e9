// Make's settings, as the request for a file.

import { dieRequest, fileSource, pathOf } from "../requests.js";
import { bytesOf } from "../state/files.js";
import { bodyOf, letteringOf, optional, unless } from "./look.js";
import { styleOf } from "./style.js";

/** @import { Die, KeptFile } from "../state/die.js" */
/** @import { Scene } from "../types.js" */

/**
 * At a die's own size, the glue tabs are too small to fold.
 * @param {Scene} scene
 */
export const usualPaperSize = ({ size }) => Math.max(40, Math.round(2.5 * (size ?? 0)));

/**
 * The request for a kind of file. Settings that are as usual are left out, for a short command.
 * Each of the user's files stands as `{kept}`, for {@link withNames} or {@link withBytes}.
 * @param {Die} die
 * @param {Scene} scene
 * @param {string} format
 * @throws If a number is badly typed.
 */
export function order(die, scene, format) {
  const { make, style } = die;
  const look = style ? { style: styleOf(die) } : { lettering: letteringOf(die) };
  const common = { die: dieRequest(die), format, ...look };
  if (format === "svg" || format === "pdf") {
    const isModel = make.view === "paper";
    const sheet = isModel ? unless("a4", make.paper) : format === "pdf" ? make.paper : null;
    const size = isModel ? optional(make.paperSize, "paper model's size", "paper-size") : null;
    const request = {
      ...common,
      view: sheet ? make.view : unless("net", make.view),
      sums: unless("none", make.sums),
      paper: sheet,
      size: isModel ? (size ?? usualPaperSize(scene)) : null,
    };
    return { route: "draw", request };
  }
  // An STL file has one colour.
  const body = style ? {} : bodyOf({ ...make, inlay: make.inlay && format === "3mf" });
  return { route: "model", request: { ...common, ...body } };
}

/**
 * @param {object} request
 * @param {(file: KeptFile) => object} source
 * @returns {object}
 */
const withSources = (request, source) =>
  JSON.parse(JSON.stringify(request), (_, value) => (value?.kept ? source(value.kept) : value));

/** @param {object} request */
export const withNames = (request) => withSources(request, ({ name }) => ({ name: pathOf(name) }));

/** @param {object} request */
export async function withBytes(request) {
  /** @type {[KeptFile, object][]} */
  const gaps = [];
  const whole = withSources(request, (file) => gaps[gaps.push([file, {}]) - 1][1]);
  for (const [file, gap] of gaps) {
    Object.assign(gap, fileSource(pathOf(file.name), await bytesOf(file)));
  }
  return whole;
}
