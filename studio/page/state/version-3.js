// Stored state 3 had a hand-made form in place of uses of flags, and a style on each die in place
// of a set. A die's labels were always on its faces, and a puzzle's answer was only beside it.

import { labelsOf, worded } from "../lib/labels.js";
import { checkedDie, handedOn } from "./die.js";
import { withFile } from "./files.js";
import { blankSet } from "./set.js";

/** @import { Uses } from "../types.js" */
/** @import { Die } from "./die.js" */
/** @import { KeptFile } from "./files.js" */

/**
 * Those values that say anything.
 * @param {Record<string, any>} values Text, a switch, or a list of entries.
 * @returns {Uses}
 */
function usesOf(values) {
  const entries = Object.entries(values).map(([flag, value]) => {
    const all = value === true ? ["true"] : [value || []].flat();
    return [flag, all.filter((text) => text.trim())];
  });
  return Object.fromEntries(entries.filter(([, all]) => all.length));
}

/** @type {(usual: string, value?: string) => string | undefined} */
const unless = (usual, value) => (value === usual ? "" : value);

/** @param {any} old */
function lookOf({ make = {}, font, art = [] }) {
  /** @type {KeptFile[]} */
  let files = [];
  const path = (/** @type {KeptFile} */ file) => {
    const added = withFile(files, file);
    files = added.files;
    return added.name;
  };
  /** @param {(given: any) => string | null | undefined} read */
  const each = (read) =>
    art.flatMap((/** @type {any} */ one) => (read(one) ? [`${one.label}=${read(one)}`] : []));
  /** @param {any} given */
  const shift = ({ right, up }) =>
    (right || up) && [right, up].map((text) => (text || "0").replace(",", ".")).join(",");
  const bare = art.flatMap((/** @type {any} */ one) => (one.isBare ? [`${one.label}=`] : []));
  const { size, depth, edges, blank, counterweight, inlay, weight, thicken, pips, mirror } = make;
  const look = usesOf({
    ...{ size, depth, blank, counterweight, inlay, weight, thicken, pips, mirror },
    title: make.title,
    chamfer: edges === "chamfer" && (make.chamfer ?? "0.4"),
    round: edges === "round" && (make.round ?? "1"),
    bumpers: edges === "bumpers",
    margin: blank && make.margin,
    slicer: inlay && make.slicer,
    pose: unless("face", make.pose),
    font: font && path(font),
    "label-font": each((one) => one.font && path(one.font)),
    scale: [make.scale ?? "", ...each((one) => one.scale)],
    turn: [make.turn ?? "", ...each((one) => one.turn)],
    shift: [shift(make) ?? "", ...each(shift)],
    "d4-numbers": unless("corner", make.d4Numbers),
    mark: unless("dot", make.mark),
    "label-mark": each((one) => one.mark),
    numerals: unless("labels", make.numerals),
    text: [...bare, ...each((one) => !one.isBare && !one.logo && one.text)],
    logo: each((one) => !one.isBare && one.logo && path(one.logo)),
    "logo-ink": unless("auto", make.logoInk),
    "logo-page": make.logoPage,
  });
  return { look, files };
}

/** @param {any} old */
const setChoices = ({ make = {} }) =>
  usesOf({
    dice: unless("standard", make.set),
    layouts: unless("shop", make.layouts),
    enlarge: make.enlarge,
  });

/** @param {any} old The set that this die would have made. */
function setOf(old) {
  if (old.style) {
    const { name, text, files } = old.style;
    const named = files.map((/** @type {any} */ { path, file }) => ({ ...file, name: path }));
    return { ...blankSet(), id: old.id, name, text, files: named };
  }
  const { look, files } = handedOn(lookOf(old));
  return { ...blankSet(), id: old.id, changes: { "": { ...look, ...setChoices(old) } }, files };
}

/**
 * A puzzle's answer goes on its places, and the numbering of the faces is set aside.
 * @param {any} old A die, or what a link carries.
 */
export function withLabelsOnPlaces(old) {
  const { problem, labels, own, standIn, pins, route, counted, file } = old;
  const on = problem?.on ?? "faces";
  if (on === "faces") return old;
  const paged = counted?.report.numberings?.[counted.place];
  const report = [old.interim, old.solved].find((answer) => answer?.report.on === on)?.report;
  const answer = (paged && worded(paged, counted.report.symbols)) ?? labelsOf(report);
  const onFaces = { problem: {}, labels, own: !!own, standIn: !!standIn, pins, route: route ?? [] };
  const isOwn = file?.design.on === on && `${labelsOf(file.design)}` === `${answer}`;
  const numbering = { labels: answer ?? [], own: isOwn, standIn: !answer, pins: [], route: [] };
  return { ...old, ...numbering, aside: [onFaces] };
}

/**
 * @param {any} old
 * @returns {Die}
 * @throws If it is damaged.
 */
export function dieFromVersion3(old) {
  const { make = {}, rolls = {} } = old;
  const isModel = make.view === "paper";
  // The atlas now has another numbering under this name.
  const isOutdone = !old.file && /^balanced-(d120|disdyakis-triacontahedron)$/i.test(old.name);
  return checkedDie({
    ...withLabelsOnPlaces(isOutdone ? { ...old, own: false } : old),
    ...lookOf(old),
    picture: usesOf({
      view: unless("net", make.view),
      sums: unless("none", make.sums),
      paper: unless("a4", make.paper),
      size: isModel && make.paperSize,
    }),
    format: make.format ?? "stl",
    rolls: rolls.text ?? "",
    rollsName: rolls.name ?? "rolls.txt",
    reading: usesOf({ column: rolls.column }),
    isLayoutKnown: rolls.isLayoutKnown ?? false,
    keptSet: old.style || Object.keys(setChoices(old)).length ? setOf(old) : null,
  });
}

/**
 * @param {any} old
 * @returns {object} Stored state 4, which has still to be checked.
 */
export function fromVersion3(old) {
  /** @param {any[]} all The nearest to the open die is the last. */
  function steps(all = []) {
    let [whole, die] = [old.die, dieFromVersion3(old.die)];
    const step = (/** @type {any} */ fields) => {
      const [isAnother, nearer] = ["id" in fields, /** @type {any} */ (die)];
      whole = isAnother ? fields : { ...whole, ...fields };
      die = dieFromVersion3(whole);
      const differs = (/** @type {[string, unknown]} */ [name, value]) =>
        isAnother || (name !== "id" && JSON.stringify(value) !== JSON.stringify(nearer[name]));
      return { die: Object.fromEntries(Object.entries(die).filter(differs)) };
    };
    return all.toReversed().map(step).reverse();
  }
  const [die, set] = [dieFromVersion3(old.die), { ...setOf(old.die), id: blankSet().id }];
  return { ...old, die, set, past: steps(old.past), future: steps(old.future) };
}
