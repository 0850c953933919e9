// Picking the places of a group, and showing the sums that a problem is about.

import { shown } from "../current.js";
import { button, html, indexAt, input, part, refill } from "../lib/dom.js";
import { counted, PLACES } from "../lib/words.js";
import { isPuzzle, placeName } from "../requests.js";
import { mark, onPick } from "../stage/stage.js";
import { onChange, refresh, state } from "../state/store.js";
import { rove } from "./chips.js";
import { changeProblem } from "./problem.js";
import { running } from "./search.js";
import { keepVetted, menu } from "./vetting.js";

/** The places of the group that is being picked, and whose places they are. */
let group = /** @type {{of: string, places: number[]} | null} */ (null);
let drawn = /** @type {unknown} */ (null);

const scope = () => `${state.die.id} ${state.die.problem.on}`;

/** The group so far, while one is being picked. A pick is then no swap. */
export const picked = () => (state.tab === "solve" && group?.of === scope() ? group.places : null);

/** @param {NonNullable<typeof menu>["about"]} about */
function showAbout(about) {
  const rows = (about ?? []).flatMap(({ title, groups }) => {
    const chips = groups.map(({ value }, index) =>
      html("button", { class: "chip", "data-sum": index, tabindex: index ? -1 : 0 }, `${value}`),
    );
    const row = html("div", { class: "chips", role: "toolbar", "aria-label": title }, ...chips);
    for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
      row.addEventListener(type, (event) => {
        const isOver = type === "pointerover" || type === "focusin";
        mark("lit", groups[(isOver ? indexAt(event, "sum") : null) ?? -1]?.places ?? []);
      });
    }
    rove(row);
    return [html("h2", { class: "minor" }, title), row];
  });
  refill(part("about"), rows);
}

onChange(() => {
  const [view, places, { die, tab }] = [shown(), picked(), state];
  mark("grouped", places ?? []);
  const isOwn =
    ["edit", "solve"].includes(tab) && (isPuzzle(die) || die.problem.groups.trim() !== "");
  part("about").hidden = !isOwn || !view;
  if (!view) return;
  if (isOwn) keepVetted(view);
  if (drawn !== (drawn = menu?.about)) showAbout(menu?.about ?? null);
  const [finish, noun] = [
    places?.length ? "Add the group" : "Cancel",
    PLACES[die.problem.on] ?? "place",
  ];
  button("pick-group").textContent = places ? finish : "Pick a group on the die";
  if (places)
    part("hint").textContent =
      `Pick each ${noun} of the group: ${counted(places.length, noun)} so far.`;
});

onPick((place) => {
  const places = picked();
  if (!places || running) return;
  const others = places.filter((other) => other !== place);
  group = { of: scope(), places: places.includes(place) ? others : [...places, place] };
  refresh();
});

button("pick-group").addEventListener("click", () => {
  const [places, view, { die }] = [picked(), shown(), state];
  group = places ? null : { of: scope(), places: [] };
  if (!places?.length || !view) return refresh();
  const names = places.map((place) => placeName(die, view.scene, place));
  const line = `${input("group-name").value.trim() || "mine"}: ${names.join(" ")}`;
  changeProblem({ groups: `${die.problem.groups.trim()}\n${line}`.trim() });
});
