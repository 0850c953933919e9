// The list of the user's own dice, on Start.

import { html, part, refill } from "../lib/dom.js";
import { complain } from "../lib/notice.js";
import { dieTitle } from "../lib/words.js";
import { openDie } from "../opening.js";
import { shelf, shelve, unshelve } from "../state/shelf.js";
import { onChange, state } from "../state/store.js";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
let wasOnStart = false;

/** @param {ReturnType<typeof shelf>[number]} entry */
function row({ time, die }) {
  const title = dieTitle(die);
  const detail = [...(title === die.name ? [] : [`From ${die.name}`]), WHEN.format(time)];
  const words = [html("strong", {}, title), html("small", { class: "quiet" }, detail.join(" · "))];
  const open = html("button", { class: "saved" }, ...words);
  const remove = html("button", { class: "link" }, "Remove");
  open.addEventListener("click", () => openDie(async () => die).catch(complain));
  remove.addEventListener("click", () => {
    const shelved = open.disabled ? shelve(die) : "";
    if (shelved === null) return complain("the browser has no room to put it back");
    unshelve(die);
    die = { ...die, shelved };
    open.disabled = !shelved;
    remove.textContent = shelved ? "Remove" : "Put it back";
  });
  return html("li", {}, open, remove);
}

function showShelf() {
  const entries = shelf();
  part("yours").hidden = entries.length === 0;
  refill(part("shelf"), entries.map(row));
}

onChange(() => {
  if (state.tab === "start" && !wasOnStart) showShelf();
  wasOnStart = state.tab === "start";
});
addEventListener("storage", () => wasOnStart && showShelf());
