// The frame of the page: its tabs, its title, and undo.

import { shown } from "./current.js";
import { button, part, set } from "./lib/dom.js";
import { complain, dismiss, remarkItems } from "./lib/notice.js";
import { capitalised, counted, dieTitle, listed, PLACES } from "./lib/words.js";
import { openLink } from "./link.js";
import { openSample } from "./opening.js";
import "./panels/bring.js";
import "./panels/classics.js";
import "./panels/drop.js";
import "./panels/edit.js";
import "./panels/odds.js";
import "./panels/shelf.js";
import "./panels/solve.js";
import "./panels/start.js";
import "./panels/test.js";
import "./panels/tilt.js";
import { isPuzzle } from "./requests.js";
import { canGo, go, movePlaces } from "./state/history.js";
import { needsDie, onChange, refresh, state, TABS, update } from "./state/store.js";

/** The tabs that have no meaning for a puzzle. */
const OF_DICE = ["odds", "tilt"];

/** @type {Record<string, string>} */
const KINSHIP = {
  same: "the same as",
  mirror: "the mirror image of",
  complement: "the complement of",
  "mirror-complement": "the mirrored complement of",
};

let warned = /** @type {unknown} */ (null);

function showTitle() {
  const [view, { name, own, standIn, labels, file, problem }] = [shown(), state.die];
  const isSet = state.tab === "set";
  const title = isSet ? "Your set" : dieTitle(state.die);
  part("title").textContent = title;
  document.title = state.tab === "start" ? "dicewright studio" : `${title} · dicewright studio`;
  part("subtitle").textContent = isSet ? state.set.name : "";
  for (const id of ["share", "warnings"]) part(id).hidden = isSet;
  if (warned !== (warned = file)) part("warnings").replaceChildren(...remarkItems(file));
  if (!view || isSet) return;
  const places = listed(problem.on.split(",").map((kind) => `${PLACES[kind]}s`));
  const { shape, built_in } = view.report;
  const twins = built_in.filter(({ die }) => !own || die !== name).slice(0, 1);
  const remarks = standIn
    ? ["stand-in numbers"]
    : twins.map(({ die, relation }) => `${KINSHIP[relation]} ${die}`);
  part("subtitle").textContent = [
    capitalised(shape.name.replace(/-(?=[a-z]+hedron$)/, " ")),
    counted(labels.length, "place", places),
    ...remarks,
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
  const isMoot = OF_DICE.includes(state.tab) && isPuzzle(state.die);
  part("panel-moot").hidden = !isMoot;
  for (const tab of TABS) {
    set(button(`tab-${tab}`), { "aria-current": tab === state.tab && "page" });
    set(part(`panel-${tab}`), {
      hidden: tab !== state.tab || isMoot,
      inert: needsDie(tab) && !shown(),
    });
  }
  part("stage").hidden = state.tab === "set";
  part("set-stage").hidden = state.tab !== "set";
  const wasHidden = part("bench").hidden;
  part("bench").hidden = state.tab === "start";
  if (wasHidden !== part("bench").hidden) scrollTo(0, 0);
  // The button that opened a die has just been hidden, and the focus would be lost with it.
  if (wasHidden && part("panel-start").contains(document.activeElement) && state.tab !== "start") {
    part("title").focus();
  }
  for (const [id, way] of /** @type {const} */ ([
    ["undo", "past"],
    ["redo", "future"],
  ])) {
    const what = state.tab === "tilt" ? "a move" : state[way].at(-1)?.what;
    set(button(id), {
      "aria-disabled": `${!canGo(way)}`,
      title: what && `${capitalised(id)} ${what}`,
    });
  }
  showTitle();
});

/** @param {string} tab */
function showTab(tab) {
  if (!needsDie(tab) || state.die.name) update({ tab });
  else openSample(tab).catch(complain);
}

for (const tab of TABS) button(`tab-${tab}`).addEventListener("click", () => showTab(tab));
addEventListener("popstate", ({ state: page }) => {
  dismiss();
  if (TABS.includes(page?.tab)) showTab(page.tab);
});
button("to-faces").addEventListener("click", () => movePlaces("faces"));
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
