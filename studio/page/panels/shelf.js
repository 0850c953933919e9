// The user's own dice side by side, each with the verdict on its rolls and the size of its bias.

import { declarations } from "../forms/declared.js";
import { call, follower } from "../lib/api.js";
import { html, part, refill, set, svg } from "../lib/dom.js";
import { complain } from "../lib/notice.js";
import { dieTitle, percent, when } from "../lib/words.js";
import { openDie } from "../opening.js";
import { shelf, shelve, unshelve } from "../state/shelf.js";
import { onChange, state } from "../state/store.js";
import { rollsRequest } from "./records.js";

/** @import { Die } from "../state/die.js" */
/** @import { Tested } from "../types.js" */

/** A bar is full at a bias of this share. */
const LARGEST_BIAS = 0.5;

/** @type {Map<string, Tested | null>} By place on the shelf, which changes when the die does. */
const findings = new Map();

/** @param {Tested} tested */
function finding({ verdict, report, bias: { size, interval } }) {
  const words = html("small", { "data-verdict": report.verdict }, verdict);
  if (report.verdict === "too-few-rolls") return [words];
  const isBiased = report.verdict === "biased";
  const at = (/** @type {number} */ share) => 100 * Math.min(1, share / LARGEST_BIAS);
  const [low, high] = [isBiased ? interval[0] : 0, interval[1]];
  const bar = svg(
    "svg",
    { class: "bias", viewBox: "0 0 100 6", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("rect", { x: at(low), width: Math.max(1, at(high) - at(low)), height: 6 }),
    ...(isBiased ? [svg("rect", { class: "size", x: at(size) - 1, width: 1, height: 6 })] : []),
  );
  const figure = isBiased ? `${percent(size, 0)}, from ${percent(low, 0)} to` : "up to";
  return [words, html("small", { class: "quiet" }, `Bias ${figure} ${percent(high, 0)}`), bar];
}

/** @param {{time: number, thing: Die}} entry */
function row({ time, thing: die }) {
  const title = dieTitle(die);
  const detail = [...(title === die.name ? [] : [`From ${die.name}`]), when(time)];
  const words = [html("strong", {}, title), html("small", { class: "quiet" }, detail.join(" · "))];
  const isOpen = die.shelved === state.die.shelved;
  const open = html("button", { class: "saved", "aria-current": isOpen && "true" }, ...words);
  const remove = html("button", { class: "link", hidden: state.tab !== "start" }, "Remove");
  open.addEventListener("click", () => openDie(async () => die).catch(complain));
  remove.addEventListener("click", () => {
    const shelved = open.disabled ? shelve("die", die) : "";
    if (shelved === null) return complain("the browser has no room to put it back");
    unshelve("die", die);
    die = { ...die, shelved };
    open.disabled = !shelved;
    remove.textContent = shelved ? "Remove" : "Put it back";
  });
  return { element: html("li", {}, open, remove), open, die };
}

const fill = follower(async (/** @type {unknown[]} */ _, overtaken) => {
  const isStart = state.tab === "start";
  const all = shelf("die").filter(({ thing }) => isStart || thing.rolls.trim() || thing.title);
  // On Test, a die must not change its place as it is used.
  if (!isStart)
    all.sort((a, b) => dieTitle(a.thing).localeCompare(dieTitle(b.thing), "en", { numeric: true }));
  const rows = all.map(row);
  const show = () => {
    set(part(isStart ? "yours" : "tested"), { hidden: rows.length === 0 });
    refill(
      part(isStart ? "shelf" : "tested-shelf"),
      rows.map(({ element }) => element),
    );
  };
  if (isStart) show();
  for (const { die, open } of rows.filter(({ die }) => die.rolls.trim())) {
    const test = async () => call("test", rollsRequest(await declarations, die));
    if (!findings.has(die.shelved)) findings.set(die.shelved, await test().catch(() => null));
    if (overtaken.aborted) return;
    const tested = findings.get(die.shelved);
    open.append(...(tested ? finding(tested) : [html("small", {}, "Its rolls cannot be read.")]));
  }
  if (!isStart) show();
}, complain);

let visits = 0;
let lastTab = "";

function showShelf() {
  if (state.tab === "start" || state.tab === "test") fill([visits, state.die.shelved]);
}

onChange(() => {
  if (lastTab !== (lastTab = state.tab)) visits++;
  showShelf();
});
addEventListener("storage", () => {
  visits++;
  showShelf();
});
