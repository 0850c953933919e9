// The places that take labels.

/** @typedef {{kind: "face" | "vertex" | "edge", site: number, faces: number[]}} Site */

/**
 * In their order: faces, then corners, then edges.
 * @param {import("../types.js").Scene} scene
 * @param {string} on
 * @returns {Site[]}
 */
export function sitesOf(scene, on) {
  const numbered = scene.faces.flatMap(({ bare }, face) => (bare ? [] : [[face]]));
  const all = /** @type {const} */ ([
    ["faces", "face", numbered],
    ["vertices", "vertex", scene.vertex_faces],
    ["edges", "edge", scene.edge_faces],
  ]);
  return all.flatMap(([places, kind, sites]) =>
    on.includes(places) ? sites.map((faces, site) => ({ kind, site, faces })) : [],
  );
}
