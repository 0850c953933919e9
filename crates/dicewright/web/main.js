// The frame of the page: its tabs, its title, and undo.

import { openName, shown } from "./current.js";
import { redo, undo } from "./history.js";
import { button, part, set } from "./lib/dom.js";
import { complain } from "./lib/notice.js";
import { capitalised, counted } from "./lib/words.js";
import "./panels/edit.js";
import "./panels/make.js";
import "./panels/solve.js";
import "./panels/start.js";
import "./panels/tilt.js";
import { onChange, refresh, state, update } from "./store.js";

const TABS = ["start", "edit", "solve", "tilt", "make"];
const FIRST_DIE = "chessex-d20";

/** @type {Record<string, string>} */
const KINSHIP = {
  same: "the same as",
  mirror: "the mirror image of",
  complement: "the complement of",
  "mirror-complement": "the mirrored complement of",
};

function showTitle() {
  const view = shown();
  const { name, own } = view?.die ?? { name: state.die?.name ?? "", own: true };
  const title = own ? name : `Your d${view?.die.labels.length}`;
  part("title").textContent = title;
  document.title = state.tab === "start" ? "dicewright studio" : `${title} · dicewright studio`;
  part("subtitle").textContent = "";
  if (!view) return;
  const { shape, built_in } = view.report;
  const twins = built_in.filter(({ die }) => !own || die !== name).slice(0, 1);
  part("subtitle").textContent = [
    capitalised(shape.name.replace(/-(?=[a-z]+hedron$)/, " ")),
    counted(view.die.labels.length, "face"),
    ...twins.map(({ die, relation }) => `${KINSHIP[relation]} ${die}`),
  ].join(" · ");
}

onChange(() => {
  set(document.body, { "data-tab": state.tab });
  for (const tab of TABS) {
    set(button(`tab-${tab}`), { "aria-current": tab === state.tab && "page" });
    part(`panel-${tab}`).hidden = tab !== state.tab;
  }
  const wasHidden = part("bench").hidden;
  part("bench").hidden = state.tab === "start";
  if (wasHidden !== part("bench").hidden) scrollTo(0, 0);
  // The button that opened a die has just been hidden, and the focus would be lost with it.
  if (wasHidden && part("panel-start").contains(document.activeElement) && state.tab !== "start") {
    part("title").focus();
  }
  set(button("undo"), { "aria-disabled": `${state.past.length === 0}` });
  set(button("redo"), { "aria-disabled": `${state.future.length === 0}` });
  showTitle();
});

for (const tab of TABS) {
  button(`tab-${tab}`).addEventListener("click", async () => {
    if (tab !== "start" && !state.die) await openName(FIRST_DIE).catch(complain);
    if (state.die) update({ tab });
  });
}
button("undo").addEventListener("click", undo);
button("redo").addEventListener("click", redo);
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.matches(".text");
  const key = event.key.toLowerCase();
  if (isTyping || state.tab === "start" || !(event.ctrlKey || event.metaKey)) return;
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});

refresh();
