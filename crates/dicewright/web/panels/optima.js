// Counting the best numberings, and paging through them.

import { shown } from "../current.js";
import { isOnDie, renumber } from "../history.js";
import { button, part, set } from "../lib/dom.js";
import { complain, dismiss } from "../lib/notice.js";
import { number } from "../lib/words.js";
import { state, update } from "../store.js";
import { goals, question, signature } from "./problem.js";
import { running, search } from "./search.js";

/** @import { Shown } from "../current.js" */
/** @import { Counted } from "../types.js" */

/** The list is saved with the rest of the page, so it has to stay small. */
const MOST_LISTED = 200;

/** @param {Shown} view */
function request(view) {
  const time_limit = Number(state.problem.seconds);
  return { search: { ...question(view), goals: goals(), time_limit }, limit: MOST_LISTED };
}

/** @param {Shown} view */
const answer = (view) => (state.counted?.asked === signature(view) ? state.counted : null);

const listed = () => state.counted?.report.numberings ?? [];

/** @param {Shown} view */
export function countCommand(view) {
  if (running?.route !== "count" && !answer(view)) return null;
  const isLong = listed().length === MOST_LISTED;
  return { count: isLong ? { search: request(view).search } : request(view) };
}

async function count() {
  const view = shown();
  if (!view || running) return;
  const [asked, listing] = [signature(view), request(view)];
  dismiss();
  update({ counted: null });
  /** @type {Counted | null} */
  const first = await search("count", listing);
  if (!first) return;
  update({ counted: { ...first, asked } });
  const { exact, numberings } = first.report;
  if (exact || numberings?.length !== MOST_LISTED) return;
  // A full list ends its count, so the rest is counted without one.
  /** @type {Counted | null} */
  const whole = await search("count", { search: listing.search });
  if (whole) update({ counted: { ...whole, report: { ...whole.report, numberings }, asked } });
}

/** @param {number} step */
function turnPage(step) {
  const [all, place] = [listed(), listed().findIndex(isOnDie)];
  renumber(all.at(place < 0 ? Math.min(step, 0) : (place + step) % all.length) ?? all[0]);
}

/** @param {Shown} view */
export function showOptima(view) {
  const isCounting = running?.route === "count";
  const counted = isCounting ? null : state.counted;
  const isOld = counted !== null && !answer(view);
  set(part("optima"), { hidden: !isCounting && !counted, "data-old": isOld, inert: isOld });
  part("counts").hidden = !counted;
  part("pager").hidden = !counted || listed().length === 0;
  const soFar = running?.progress?.classes;
  const progress = soFar ? `Counting: ${number(BigInt(soFar))} so far…` : "Proving the best first…";
  part("count-verdict").textContent = counted?.verdict ?? progress;
  if (!counted) return;
  const { exact, total, up_to_rotation, up_to_reflection } = counted.report;
  const figure = (/** @type {string} */ n) => `${exact ? "" : "at least "}${number(BigInt(n))}`;
  part("count-total").textContent = figure(total);
  part("count-rotation").textContent = figure(up_to_rotation);
  const place = listed().findIndex(isOnDie);
  const of = `${exact && up_to_reflection === `${listed().length}` ? "" : "the first "}${listed().length}`;
  part("page").textContent = place < 0 ? `Page through ${of}` : `${place + 1} of ${of}`;
  set(part("page"), { class: place < 0 && "quiet" });
}

button("count").addEventListener("click", () => count().catch(complain));
button("previous").addEventListener("click", () => turnPage(-1));
button("next").addEventListener("click", () => turnPage(1));
