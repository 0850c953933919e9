// The frame of the page: its tabs, its title, and undo.

import { shown } from "./current.js";
import { button, part, set } from "./lib/dom.js";
import { complain, dismiss } from "./lib/notice.js";
import { capitalised, counted, dieTitle } from "./lib/words.js";
import { openLink } from "./link.js";
import { openName } from "./opening.js";
import "./panels/bring.js";
import "./panels/classics.js";
import "./panels/edit.js";
import "./panels/make.js";
import "./panels/saved.js";
import "./panels/solve.js";
import "./panels/start.js";
import "./panels/test.js";
import "./panels/tilt.js";
import { isPuzzle } from "./requests.js";
import { canGo, go } from "./state/history.js";
import { onChange, refresh, state, TABS, update } from "./state/store.js";

const FIRST_DIE = "chessex-d20";

/** @type {Record<string, string>} */
const KINSHIP = {
  same: "the same as",
  mirror: "the mirror image of",
  complement: "the complement of",
  "mirror-complement": "the mirrored complement of",
};

function showTitle() {
  const [view, { name, own, standIn, labels }] = [shown(), state.die];
  const title = dieTitle(state.die);
  part("title").textContent = title;
  document.title = state.tab === "start" ? "dicewright studio" : `${title} · dicewright studio`;
  part("subtitle").textContent = "";
  if (!view) return;
  const { shape, built_in } = view.report;
  const twins = built_in.filter(({ die }) => !own || die !== name).slice(0, 1);
  const remarks = standIn
    ? ["stand-in numbers"]
    : twins.map(({ die, relation }) => `${KINSHIP[relation]} ${die}`);
  part("subtitle").textContent = [
    capitalised(shape.name.replace(/-(?=[a-z]+hedron$)/, " ")),
    counted(labels.length, "face"),
    ...(state.tab === "solve" && isPuzzle(state.die) ? [] : remarks),
  ].join(" · ");
}

/** Each tab is a page to the browser, so that its Back button stays in the studio. */
function recordTab() {
  if (history.state?.tab === state.tab) return;
  history.pushState({ tab: state.tab }, "");
  dismiss();
}

onChange(() => {
  recordTab();
  set(document.body, { "data-tab": state.tab });
  for (const tab of TABS) {
    set(button(`tab-${tab}`), { "aria-current": tab === state.tab && "page" });
    set(part(`panel-${tab}`), { hidden: tab !== state.tab, inert: tab !== "start" && !shown() });
  }
  const wasHidden = part("bench").hidden;
  part("bench").hidden = state.tab === "start";
  if (wasHidden !== part("bench").hidden) scrollTo(0, 0);
  // The button that opened a die has just been hidden, and the focus would be lost with it.
  if (wasHidden && part("panel-start").contains(document.activeElement) && state.tab !== "start") {
    part("title").focus();
  }
  set(button("undo"), { "aria-disabled": `${!canGo("past")}` });
  set(button("redo"), { "aria-disabled": `${!canGo("future")}` });
  showTitle();
});

/** @param {string} tab */
function showTab(tab) {
  if (tab === "start" || state.die.name) update({ tab });
  else openName(FIRST_DIE, tab).catch(complain);
}

for (const tab of TABS) button(`tab-${tab}`).addEventListener("click", () => showTab(tab));
addEventListener("popstate", ({ state: page }) => {
  dismiss();
  if (TABS.includes(page?.tab)) showTab(page.tab);
});
button("undo").addEventListener("click", () => go("past"));
button("redo").addEventListener("click", () => go("future"));
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches(".text");
  const key = event.key.toLowerCase();
  if (isTyping || state.tab === "start" || !(event.ctrlKey || event.metaKey)) return;
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  go(key === "y" || event.shiftKey ? "future" : "past");
});

history.replaceState({ tab: state.tab }, "");
refresh();
openLink();
