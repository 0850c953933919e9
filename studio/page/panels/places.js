// A puzzle on the stage: labels on corners or edges, and picking places for groups and pins.

import { shown } from "../current.js";
import { call, follower } from "../lib/api.js";
import { button, input, part } from "../lib/dom.js";
import { labelsOf, worded } from "../lib/labels.js";
import { counted } from "../lib/words.js";
import { isPuzzle, shapeRequest, signature } from "../requests.js";
import { mark, onPick, overlay } from "../stage/stage.js";
import { commit } from "../state/history.js";
import { onChange, refresh, state } from "../state/store.js";
import { running } from "./search.js";
import { vetted } from "./vetting.js";

/** @import { Shown } from "../current.js" */
/** @import { Label } from "../types.js" */

const PLAIN = { fill: "#ffffff", ink: "#000000" };
const PICKED = { fill: "#5b3fd6", ink: "#ffffff" };

/** @type {Record<string, string>} */
const NOUNS = { faces: "face", vertices: "corner", edges: "edge" };

/** The places that are shown as discs, in their order. */
const DISCS = /** @type {const} */ ([
  { places: "vertices", kind: "vertex" },
  { places: "edges", kind: "edge" },
]);

/**
 * How many of the problem's places are faces. They come first.
 * @param {Shown | null} view
 */
const facePlaces = (view) => (view && state.die.problem.on.includes("faces") ? view.labels.length : 0);

/** The places of the group that is being picked, and whose places they are. */
let group = /** @type {{of: string, places: number[]} | null} */ (null);
let faceSums = { of: "", sums: /** @type {number[]} */ ([]) };

const scope = () => `${state.die.id} ${state.die.problem.on}`;
const picked = () => (state.tab === "solve" && group?.of === scope() ? group.places : null);

/** Whether the stage shows places, and so a pick is no swap. */
export const showsPlaces = () => state.tab === "solve" && (isPuzzle(state.die) || !!picked());

/**
 * The numbering that answers the puzzle now in the form.
 * @param {Shown} view
 */
function answerTo({ scene }) {
  const { interim, solved, counted } = state.die;
  const [asked, answer] = [signature(state.die, scene), interim ?? solved];
  if (running?.route === "solve") {
    return labelsOf({ labels: running.progress?.labels ?? null, symbols: vetted?.symbols });
  }
  const paged = counted?.asked === asked && counted.report.numberings?.[counted.place ?? -1];
  if (paged) return worded(paged, counted.report.symbols);
  return answer?.asked === asked ? labelsOf(answer.report) : null;
}

/**
 * What groups and pins call a place.
 * @param {number} place
 */
const nameOf = (place) =>
  (state.die.problem.on === "faces" && shown()?.scene.faces[place].name) || `${place}`;

const addUp = follower(
  async (/** @type {{labels: Label[], on: string, id: string}} */ { labels, on }) => {
    const die = { ...shapeRequest(state.die), numbers: labels.join(",") };
    const { report } = await call("check", { die, on });
    faceSums = { of: `${labels}`, sums: report.families.face.sums };
    refresh();
  },
  // The labels are on show whether or not their sums are.
  () => {},
);

overlay("solve", (view) => {
  if (!showsPlaces()) return null;
  const [{ on }, labels] = [state.die.problem, picked() ? null : answerTo(view)];
  const word = (/** @type {number} */ place) => labels?.[place] ?? `#${nameOf(place)}`;
  if (on === "faces") return { words: view.labels.map((_, face) => word(face)) };
  const first = facePlaces(view);
  const sites = DISCS.filter(({ places }) => on.includes(places)).flatMap(({ kind }) =>
    view.scene[`${kind}_faces`].map((faces, site) => ({ kind, faces, site })),
  );
  const groups = sites.map((site, index) => {
    const colours = picked()?.includes(first + index) ? PICKED : PLAIN;
    return { ...site, sum: word(first + index), ...colours };
  });
  if (labels && vetted && !vetted.symbols && !first) addUp({ labels, on, id: view.id });
  const sums = labels && faceSums.of === `${labels}` && !first ? faceSums.sums : [];
  const words = view.scene.faces.map((_, face) =>
    face < first ? word(face) : face in sums ? `(${sums[face]})` : "",
  );
  return { words, discs: { family: sites[0].kind, groups } };
});

/** @param {Shown} view */
function hint(view) {
  const [noun, places] = [NOUNS[state.die.problem.on] ?? "place", picked()];
  if (places) return `Pick each ${noun} of the group: ${counted(places.length, noun)} so far.`;
  if (!answerTo(view)) return `Each ${noun} shows its name. Pick one to pin a label there.`;
  return vetted?.symbols || facePlaces(view) ? "" : "Each face shows its sum in brackets.";
}

onChange(() => {
  const [view, places] = [shown(), picked()];
  mark("grouped", places?.filter((place) => place < facePlaces(view)) ?? []);
  if (state.tab !== "solve" || !view) return;
  const finish = places?.length ? "Add the group" : "Cancel";
  button("pick-group").textContent = places ? finish : "Pick a group on the die";
  if (showsPlaces()) part("hint").textContent = hint(view);
});

/** @param {number} place */
function choose(place) {
  const places = picked();
  if (!showsPlaces() || running) return;
  if (places) {
    const others = places.filter((other) => other !== place);
    group = { of: scope(), places: places.includes(place) ? others : [...places, place] };
    return refresh();
  }
  const field = input("place-pins");
  field.value = `${field.value.trim()}${field.value.trim() && ", "}${nameOf(place)}=`;
  field.focus();
}

onPick((face) => face < facePlaces(shown()) && choose(face));
onPick((disc) => isPuzzle(state.die) && choose(facePlaces(shown()) + disc), "group");
button("pick-group").addEventListener("click", () => {
  const [places, { problem }] = [picked(), state.die];
  group = places ? null : { of: scope(), places: [] };
  if (!places?.length) return refresh();
  const line = `${input("group-name").value.trim() || "mine"}: ${places.map(nameOf).join(" ")}`;
  commit({ problem: { ...problem, groups: `${problem.groups.trim()}\n${line}`.trim() } });
});
