// The first screen: the shop's d20 beside two better ones, and the gallery.

import { showCommand } from "../command.js";
import { call, follower, send } from "../lib/api.js";
import { button, find, html, indexAt, onPress, part } from "../lib/dom.js";
import { complain, resolve } from "../lib/notice.js";
import { capitalised, number, range, working } from "../lib/words.js";
import { openName, openSample } from "../opening.js";
import { Solid } from "../stage/solid.js";
import { facing, Turntable } from "../stage/turntable.js";
import { needsDie, onChange, state, update } from "../state/store.js";
import { rove, showChips } from "./chips.js";

/** @import { Catalogue, Check, Scene } from "../types.js" */

const RIVALS = { shop: "chessex-d20", perfect: "balanced-d20", steady: "steady-d20" };

/** @param {string} name */
async function solidOf(name) {
  /** @type {Scene} */
  const scene = await call("scene", { source: { name } });
  const labels = scene.labels ?? scene.faces.map((_, face) => face + 1);
  const front = facing(scene, labels.indexOf(Math.max(...labels)));
  return { solid: new Solid(scene), labels, front };
}

/**
 * @param {string} id
 * @param {string} name
 */
async function showRival(id, name) {
  if (part(`${id}-die`).hasChildNodes()) return;
  /** @type {Promise<Check>} */
  const checked = call("check", { die: { source: { name } } });
  const [{ solid, labels, front }, { report, balance }] = await Promise.all([
    solidOf(name),
    checked,
  ]);
  const corners = balance.filter(({ family }) => family === "vertex")[0];
  const summary = `Corner sums from ${range(report.families.vertex.sums ?? [])}`;
  solid.paint(labels, corners);
  part(`${id}-die`).replaceChildren(solid.element);
  const turntable = new Turntable(part(`${id}-die`), () => solid.turn(turntable.matrix));
  turntable.jumpTo(front);
  showChips(part(`${id}-sums`), corners);
  rove(part(`${id}-sums`));
  part(`${id}-range`).textContent = summary;
  const flaws = Object.values(report.flaws ?? {});
  const [mean, odds] = /** @type {const} */ (["mean", "odds"]).map((key) =>
    Math.max(...flaws.map((flaw) => flaw[key])),
  );
  part(`${id}-worth`).textContent =
    `A typical flaw can move its average roll by ${number(mean, 3)}, and your odds by ${number(100 * odds, 1)} points.`;
  const point = (/** @type {Event} */ event) => {
    const isOver = event.type === "pointerover" || event.type === "focusin";
    // A finger leaves as soon as it lifts, and there has been no time to read.
    if (!isOver && event instanceof PointerEvent && event.pointerType === "touch") return;
    const group = corners.groups[(isOver ? indexAt(event, "group") : null) ?? -1];
    const isChip = event.target instanceof HTMLButtonElement;
    if (group && isChip) turntable.tipTo(solid.scene, group.faces);
    solid.mark("lit", group?.faces ?? []);
    part("rivals-readout").textContent = group ? working("vertex", group, labels) : "";
  };
  for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
    part(id).addEventListener(type, point);
  }
}

/**
 * @param {string} name
 * @param {string} title
 * @param {string} detail
 */
function card(name, title, detail) {
  const picture = html("span", { class: "thumbnail" });
  const words = [html("strong", {}, title), html("small", {}, detail)];
  const element = html("button", { class: "card", "data-name": name }, picture, ...words);
  onPress(element, () => openName(name).catch(complain));
  const draw = async () => {
    const { solid, labels, front } = await solidOf(name);
    solid.paint(labels);
    solid.turn(front);
    picture.style.setProperty("--hue", `${(labels.length * 47 + 70) % 360}`);
    picture.replaceChildren(solid.element);
  };
  return { element, draw };
}

async function showGallery() {
  /** @type {Catalogue} */
  const { shapes, dice } = await (await send("shapes")).json();
  const isBalanced = (/** @type {{name: string}} */ die) => die.name.startsWith("balanced-");
  const spaced = (/** @type {string} */ name) => capitalised(name.replaceAll("-", " "));
  const byFaces = shapes.toSorted((a, b) => +!a.alias - +!b.alias || a.faces - b.faces);
  const balanced = byFaces.map(({ name, alias, faces }) => {
    const best = dice.find((die) => isBalanced(die) && die.shape === name);
    return card(best?.name ?? name, alias ?? `${faces} faces`, spaced(name));
  });
  const sold = dice
    .filter((die) => !isBalanced(die) && !die.name.startsWith("steady-"))
    .map(({ name, shape }) => card(name, name, spaced(shape)));
  part("gallery-shapes").replaceChildren(...balanced.map(({ element }) => element));
  part("gallery-dice").replaceChildren(...sold.map(({ element }) => element));
  // One at a time, so that a click never waits behind the pictures.
  for (const { draw } of [...balanced, ...sold]) await draw();
}

const fill = follower(
  async () => {
    await Promise.all(Object.entries(RIVALS).map(([id, name]) => showRival(id, name)));
    resolve("start");
    await showGallery();
  },
  (error) => complain(error, { topic: "start" }),
);

onChange(() => {
  if (state.tab !== "start") return;
  showCommand({ compare: { dice: Object.values(RIVALS).map((name) => ({ name })) } });
  fill("once");
});

/** What people come for: its tab, and the die that is shown there if none is open. */
const OFFERS = { set: ["set"], test: ["test"], best: ["solve"], puzzle: ["solve", "d6"] };

for (const [id, [tab, name]] of Object.entries(OFFERS)) {
  onPress(button(`offer-${id}`), async () => {
    if (id === "puzzle") find("classics", HTMLDetailsElement).open = true;
    if (state.die.name || !needsDie(tab)) update({ tab });
    else await openSample(tab, name).catch(complain);
  });
}
for (const [id, name] of Object.entries(RIVALS)) {
  onPress(button(`${id}-open`), () => openName(name).catch(complain));
}
