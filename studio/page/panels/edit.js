// Swapping and pinning numbers.

import { shown } from "../current.js";
import { button, indexAt, part } from "../lib/dom.js";
import { focusFace, mark, onPick } from "../stage/stage.js";
import { swap, togglePin } from "../state/history.js";
import { onChange, refresh, state } from "../state/store.js";
import "./balance.js";
import { showsPlaces } from "./places.js";

/** @type {{face: number, labels: import("../types.js").Label[]} | null} */
let choice = null;
let refusal = "";

const isActive = () => state.tab === "edit" || (state.tab === "solve" && !showsPlaces());

/** A choice lapses when the numbers move. */
const chosen = () => (isActive() && choice?.labels === state.die.labels ? choice?.face : undefined);

/** @param {number | undefined} face */
function choose(face) {
  choice = face === undefined ? null : { face, labels: state.die.labels };
  refusal = "";
  refresh();
}

/** @param {number | undefined} face */
function pin(face) {
  if (face === undefined) return;
  choose(undefined);
  togglePin(face);
}

onPick((face) => {
  const [first, die] = [chosen(), state.die];
  if (!isActive()) return;
  if (first === undefined || first === face) return choose(first === face ? undefined : face);
  const held = [first, face].find((either) => die.pins.includes(either));
  choose(held);
  if (held === undefined) return swap(first, face);
  refusal = `${die.labels[held]} is pinned. Unpin it to move it.`;
  refresh();
});

function showChoice() {
  const [face, die] = [chosen(), state.die];
  mark("chosen", face === undefined ? [] : [face]);
  button("pin").hidden = face === undefined;
  if (!isActive()) return;
  if (face === undefined) {
    const turning = shown()?.scene.vertices.length ? " Drag the die to turn it." : "";
    part("hint").textContent = `Pick two numbers to swap them.${turning}`;
    return;
  }
  const [label, isPinned] = [die.labels[face], die.pins.includes(face)];
  const next = isPinned ? `${label} is pinned.` : `Now pick the number to swap with ${label}.`;
  part("hint").textContent = refusal || next;
  button("pin").textContent = `${isPinned ? "Unpin" : "Pin"} ${label}`;
}

onChange(showChoice);

button("pin").addEventListener("click", () => {
  const face = chosen();
  pin(face);
  if (face !== undefined) focusFace(face);
});
part("stage").addEventListener("keydown", (event) => {
  if (!isActive() || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "p") pin(indexAt(event, "face") ?? chosen());
});
addEventListener("keydown", (event) => event.key === "Escape" && choose(undefined));
