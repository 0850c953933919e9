// Swapping and pinning numbers.

import { shown } from "../current.js";
import { button, part } from "../lib/dom.js";
import { focusPlace, mark, onPick, placeAt } from "../stage/stage.js";
import { swap, togglePin } from "../state/history.js";
import { onChange, refresh, state } from "../state/store.js";
import "./balance.js";
import { picked } from "./places.js";

/** @type {{place: number, labels: import("../types.js").Label[]} | null} */
let choice = null;
let refusal = "";

const isActive = () => state.tab === "edit" || (state.tab === "solve" && !picked());

/** A choice lapses when the numbers move. */
const chosen = () =>
  isActive() && choice?.labels === state.die.labels ? choice?.place : undefined;

/** @param {number | undefined} place */
function choose(place) {
  choice = place === undefined ? null : { place, labels: state.die.labels };
  refusal = "";
  refresh();
}

/** @param {number | undefined} place */
function pin(place) {
  if (place === undefined) return;
  choose(undefined);
  togglePin(place);
}

onPick((place) => {
  const [first, die] = [chosen(), state.die];
  if (!isActive()) return;
  if (first === undefined || first === place) return choose(first === place ? undefined : place);
  const held = [first, place].find((either) => die.pins.includes(either));
  choose(held);
  if (held === undefined) return swap(first, place);
  refusal = `${die.labels[held]} is pinned. Unpin it to move it.`;
  refresh();
});

function showChoice() {
  const [place, die] = [chosen(), state.die];
  mark("chosen", place === undefined ? [] : [place]);
  button("pin").hidden = place === undefined;
  if (!isActive()) return;
  if (place === undefined) {
    const turning = shown()?.scene.vertices.length ? " Drag the die to turn it." : "";
    part("hint").textContent = `Pick two numbers to swap them.${turning}`;
    return;
  }
  const [label, isPinned] = [die.labels[place], die.pins.includes(place)];
  const next = isPinned ? `${label} is pinned.` : `Now pick the number to swap with ${label}.`;
  part("hint").textContent = refusal || next;
  button("pin").textContent = `${isPinned ? "Unpin" : "Pin"} ${label}`;
}

onChange(showChoice);

button("pin").addEventListener("click", () => {
  const place = chosen();
  pin(place);
  if (place !== undefined) focusPlace(place);
});
part("stage").addEventListener("keydown", (event) => {
  if (!isActive() || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "p") pin(placeAt(event) ?? chosen());
});
addEventListener("keydown", (event) => event.key === "Escape" && choose(undefined));
