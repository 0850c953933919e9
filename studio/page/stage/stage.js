// The open die and its net, and lighting up the faces of whatever is pointed at.

import { isSettled, shown } from "../current.js";
import { bind, button, html, indexAt, onPress, part, refill, set } from "../lib/dom.js";
import { ascending } from "../lib/labels.js";
import { familyName, number, working } from "../lib/words.js";
import { isPuzzle } from "../requests.js";
import { onChange, state, update } from "../state/store.js";
import { Net } from "./net.js";
import { PlaceRow } from "./places.js";
import { sitesOf } from "./sites.js";
import { cross, turned } from "./space.js";
import { Solid } from "./solid.js";
import { facing, Turntable } from "./turntable.js";

/** @import { Shown } from "../current.js" */
/** @import { Discs, Label } from "../types.js" */

/** @typedef {{words: Label[], discs?: Discs}} Overlay What is drawn in place of the sums. */

const ZOOMS = [1, 2, 4];
const PLAIN = { fill: "#ffffff", ink: "#000000" };
const stage = part("stage");
const row = new PlaceRow(part("places"), (places) => mark("lit", places));

/** @type {{solid: Solid, net: Net} | null} */
let figures = null;
/** @type {{view: Shown, family: string | undefined, labels: Label[], pins: number[], over: string} | null} */
let painted = null;
/** @type {{kind: "face" | "group", index: number} | null} */
let pointed = null;
let zoom = 0;

/** The places on show. Those that are no faces come last, and are drawn as discs. */
let sites = /** @type {import("./sites.js").Site[]} */ ([]);
const facePlaces = () => sites.filter(({ kind }) => kind === "face").length;

/** Other views of the die listen here for `turn`, and panels for a pick. */
export const events = new EventTarget();

export const turntable = new Turntable(
  part("solid"),
  () => {
    figures?.solid.turn(turntable.matrix);
    events.dispatchEvent(new Event("turn"));
  },
  () => update({ turn: [...turntable.matrix.toFloat64Array()] }),
);

/** @type {Record<string, (view: Shown) => Overlay | null>} */
const overlays = {};

/**
 * Lets a tab draw something else on the die.
 * @param {string} tab
 * @param {(view: Shown) => Overlay | null} make
 */
export function overlay(tab, make) {
  overlays[tab] = make;
}

/** @type {Overlay | null} */
let laidOver = null;

/** @param {(place: number) => void} listener */
export function onPick(listener) {
  events.addEventListener("pick", (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/**
 * The place that an event is on: a face, a disc or a button of the row.
 * @param {Event} event
 */
export function placeAt(event) {
  const [face, disc, first] = [indexAt(event, "face"), indexAt(event, "group"), facePlaces()];
  if (face !== null) return face < first ? face : null;
  return disc !== null && first < sites.length ? first + disc : indexAt(event, "place");
}

/** Whether the die shows its pins and any sums. */
const isEditable = () => state.tab === "edit" || state.tab === "solve";

/** The sums on show. Symbols have none. */
export function balance() {
  const all = isEditable() ? (shown()?.balance ?? []) : [];
  const named = (/** @type {string} */ name) => all.find(({ family }) => family === name);
  return named(state.family) ?? named("vertex");
}

/**
 * @param {string} name
 * @param {number[]} places
 */
export function mark(name, places) {
  const first = facePlaces();
  const discs = places.flatMap((place) => (place < first ? [] : place - first));
  for (const figure of Object.values(figures ?? {})) {
    figure.mark(
      name,
      places.filter((place) => place < first),
      discs,
    );
  }
  row.mark(name, places);
}

/**
 * Gives the keyboard to a place, or to the solid where the net is hidden.
 * @param {number} place
 */
export function focusPlace(place) {
  if (isPuzzle(state.die)) row.focus(place);
  else if (part("net").checkVisibility()) figures?.net.focus(place);
  else part("solid").focus();
}

/**
 * Lights up the sum of whichever `data-face` or `data-group` is pointed at inside an element.
 * @param {HTMLElement} element
 */
export function lightFrom(element) {
  const point = (/** @type {Event} */ event) => {
    if (isPuzzle(state.die)) return;
    const [group, face] = [indexAt(event, "group"), indexAt(event, "face")];
    const isOver = event.type === "pointerover" || event.type === "focusin";
    // A finger leaves as soon as it lifts, and there has been no time to read.
    if (!isOver && event instanceof PointerEvent && event.pointerType === "touch") return;
    const index = isOver ? (group ?? face) : null;
    pointed = index === null ? null : { kind: group === null ? "face" : "group", index };
    light();
  };
  for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
    element.addEventListener(type, point);
  }
}

/** A face stands for its opposite pair when those are on show, and otherwise for its neighbors. */
function pointedSum() {
  const [sums, target] = [balance(), pointed];
  if (!sums || !target) return null;
  const { family, groups } = sums;
  if (target.kind === "group") return { family, group: groups[target.index] };
  const pair = family === "opposite" && groups.find(({ faces }) => faces.includes(target.index));
  const neighbors = shown()?.balance.find((other) => other.family === "neighbor");
  return pair
    ? { family, group: pair }
    : { family: "neighbor", group: neighbors?.groups[target.index] };
}

function light() {
  const [sum, labels] = [pointedSum(), shown()?.labels];
  mark("lit", sum?.group?.faces ?? []);
  part("readout").textContent = sum?.group && labels ? working(sum.family, sum.group, labels) : "";
}

const showFamily = bind(part("families"), ({ family }) => {
  pointed = null;
  update({ family: `${family}` });
});

/** @param {Shown} view */
function build({ scene, labels, on }) {
  sites = sitesOf(scene, on);
  figures = { solid: new Solid(scene), net: new Net(scene) };
  [pointed, zoom] = [null, 0];
  part("solid-figure").replaceChildren(figures.solid.element);
  part("net").replaceChildren(figures.net.element);
  stage.classList.toggle("flat", scene.vertices.length === 0);
  const [highest] = sites[labels.indexOf(ascending(labels)[labels.length - 1])].faces;
  turntable.jumpTo(state.turn ? new DOMMatrix(state.turn) : facing(scene, highest));
}

/**
 * Labels on corners and edges are in discs, and a face with none shows their sum in brackets.
 * @param {Shown} view
 * @returns {Overlay}
 */
function puzzle({ scene, report }) {
  const [first, { labels }] = [facePlaces(), state.die];
  const groups = sites
    .slice(first)
    .map((site, disc) => ({ ...site, sum: labels[first + disc], ...PLAIN }));
  const sums = first ? [] : (report.families.face?.sums ?? []);
  const words = scene.faces.map((_, face) =>
    face < first ? labels[face] : face in sums ? `(${sums[face]})` : "",
  );
  return { words, discs: { family: groups[0].kind, groups } };
}

/** @param {Shown} view */
function paint(view) {
  const [sums, { labels, pins }] = [balance(), state.die];
  const { words, discs } = isPuzzle(state.die)
    ? puzzle(view)
    : (laidOver ?? { words: labels, discs: sums });
  row.show(isPuzzle(state.die) && isEditable() ? sites : [], labels);
  figures?.solid.paint(words, discs);
  figures?.net.paint(words, discs);
  const pinned = isEditable() ? pins : [];
  const spoken = (/** @type {number} */ face) => `${words[face]}` || `Face ${face}`;
  figures?.net.describe((face) => `${spoken(face)}${pinned.includes(face) ? ", pinned" : ""}`);
  stage.classList.toggle("plain", !sums);
  mark("pinned", pinned);
  light();
  if (!sums) return;
  showFamily({ family: sums.family });
  for (const choice of part("families").querySelectorAll("input")) {
    choice.disabled = !view.balance.some(({ family }) => family === choice.value);
  }
  const ramp = html("span", { class: "ramp" });
  ramp.style.background = `linear-gradient(90deg, ${sums.scale})`;
  refill(part("legend"), [`${number(sums.span)} under`, ramp, `${number(sums.span)} over`]);
  set(part("legend"), { "aria-label": `Colour scale of ${familyName(sums.family)}` });
}

function showZoom() {
  part("net").style.setProperty("--zoom", `${ZOOMS[zoom]}`);
  set(button("zoom-out"), { "aria-disabled": `${zoom === 0}` });
  set(button("zoom-in"), { "aria-disabled": `${zoom === ZOOMS.length - 1}` });
}

/**
 * Zooms about the picked face, or else the one nearest the middle, as a net has gaps.
 * @param {number} step
 */
function zoomBy(step) {
  const pane = part("net");
  const offset = (/** @type {Element} */ face) => {
    const [a, b] = [face, pane].map((element) => element.getBoundingClientRect());
    return [a.left + a.right - b.left - b.right, a.top + a.bottom - b.top - b.bottom];
  };
  const away = (/** @type {Element} */ face) => Math.hypot(...offset(face));
  const anchor =
    pane.querySelector(".chosen, .top") ??
    [...pane.querySelectorAll(".face")].reduce((a, b) => (away(b) < away(a) ? b : a));
  zoom = Math.max(0, Math.min(ZOOMS.length - 1, zoom + step));
  showZoom();
  const [right, down] = offset(anchor);
  pane.scrollBy(right / 2, down / 2);
}

onChange(() => {
  const [view, { labels, pins }] = [shown(), state.die];
  set(stage, { "aria-busy": `${!isSettled()}`, inert: !view });
  if (!view) return;
  laidOver = overlays[state.tab]?.(view) ?? null;
  const over = JSON.stringify([laidOver, isEditable()]);
  const next = { view, family: balance()?.family, labels, pins, over };
  if (Object.entries(next).every(([key, value]) => value === Object(painted)[key])) return;
  if (view.scene !== painted?.view.scene) build(view);
  painted = next;
  paint(view);
  showZoom();
});

lightFrom(stage);
button("zoom-in").addEventListener("click", () => zoomBy(1));
button("zoom-out").addEventListener("click", () => zoomBy(-1));
onPress(stage, (event) => {
  const detail = placeAt(event);
  if (detail !== null) events.dispatchEvent(new CustomEvent("pick", { detail }));
});
part("net").addEventListener("focusin", (event) => {
  const [scene, face] = [shown()?.scene, indexAt(event, "face")];
  if (!scene?.vertices.length || face === null || !isEditable()) return;
  const { right, up } = scene.faces[face];
  const isInView = turned(turntable.matrix, cross(right, up))[2] > 0.5;
  if (!isInView) turntable.tipTo(scene, [face], true);
});
