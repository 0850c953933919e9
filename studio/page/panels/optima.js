// Counting the best numberings, and paging through them.

import { shown } from "../current.js";
import { button, onPress, part, set } from "../lib/dom.js";
import { worded } from "../lib/labels.js";
import { complain, dismiss } from "../lib/notice.js";
import { number } from "../lib/words.js";
import { question, signature } from "../requests.js";
import { commit, isOnDie, renumber } from "../state/history.js";
import { amend, state } from "../state/store.js";
import { goals } from "./problem.js";
import { running, search } from "./search.js";

/** @import { Shown } from "../current.js" */
/** @import { Counted } from "../types.js" */

/** The list is saved with the rest of the page, so it has to stay small. */
const MOST_LISTED = 200;

/** @param {Shown} view */
function request({ scene }) {
  const time_limit = Number(state.die.problem.seconds);
  const search = { ...question(state.die, scene), goals: goals(), time_limit };
  return { search, limit: MOST_LISTED };
}

/** @param {Shown} view */
function answer({ scene }) {
  const { counted } = state.die;
  return counted?.asked === signature(state.die, scene) ? counted : null;
}

function listed() {
  const { numberings = [], symbols } = state.die.counted?.report ?? {};
  return numberings.map((labels) => worded(labels, symbols));
}

/** Which of the list is on the die, or -1 until the user has paged to it. */
function place() {
  const paged = state.die.counted?.place ?? -1;
  return paged < 0 ? paged : listed().findIndex(isOnDie);
}

/** What tells the download of one page from another's. */
export const pageSuffix = () => (place() < 0 ? "" : `-${place() + 1}`);

/** @param {Shown} view */
export function countCommand(view) {
  if (running?.route !== "count" && !answer(view)) return null;
  const isLong = listed().length === MOST_LISTED;
  return { count: isLong ? { search: request(view).search } : request(view) };
}

async function count() {
  const view = shown();
  if (!view || running) return;
  const [asked, listing, known] = [signature(state.die, view.scene), request(view), answer(view)];
  const [{ id }, run] = [state.die, Symbol()];
  const keep = (/** @type {Counted} */ counted) =>
    (counted.report.exact || !known?.report.exact) &&
    commit({ die: { counted: { ...counted, asked } } }, "the count", { run });
  /**
   * A search that is ended from outside gives no report, so its last figure stands for one.
   * @param {object} request
   * @returns {Promise<Counted | null>}
   */
  async function counted(request) {
    let classes = "";
    const answer = await search("count", request, (progress) => (classes = progress.classes ?? ""));
    if (answer || !classes || state.die.id !== id || !shown()) return answer;
    const verdict = `Stopped: at least ${number(BigInt(classes))}, up to rotation and reflection.`;
    return { report: { exact: false, up_to_reflection: classes }, verdict };
  }
  dismiss();
  const first = await counted(listing);
  if (!first) return;
  keep(first);
  const { exact, numberings } = first.report;
  if (exact || numberings?.length !== MOST_LISTED) return;
  // A full list ends its count, so the rest is counted without one.
  const whole = await counted({ search: listing.search });
  if (whole) keep({ ...whole, report: { ...whole.report, numberings } });
}

/** @param {number} step */
async function turnPage(step) {
  const [all, { counted }] = [listed(), state.die];
  const next =
    (place() < 0 ? Math.min(step, 0) + all.length : place() + step + all.length) % all.length;
  if (!counted) return;
  renumber(all[next], "the paging", "paging");
  amend({ counted: { ...counted, place: next } });
}

/** @param {Shown} view */
export function showOptima(view) {
  const isCounting = running?.route === "count";
  const counted = isCounting ? null : state.die.counted;
  const isOld = counted !== null && !answer(view);
  set(part("optima"), { hidden: !isCounting && !counted, "data-old": isOld });
  part("counts").hidden = !counted?.report.total;
  part("count-old").hidden = !isOld;
  part("pager").hidden = !counted || isOld || listed().length === 0;
  const soFar = running?.progress?.classes;
  const progress = soFar ? `Counting: ${number(BigInt(soFar))} so far…` : "Proving the best first…";
  part("count-verdict").textContent = counted?.verdict ?? progress;
  if (!counted) return;
  const { exact, total = "0", up_to_rotation = "0", up_to_reflection } = counted.report;
  const figure = (/** @type {string} */ n) => `${exact ? "" : "at least "}${number(BigInt(n))}`;
  part("count-total").textContent = figure(total);
  part("count-rotation").textContent = figure(up_to_rotation);
  const of = `${exact && up_to_reflection === `${listed().length}` ? "" : "the first "}${listed().length}`;
  part("page").textContent = place() < 0 ? `Page through ${of}` : `${place() + 1} of ${of}`;
  set(part("page"), { class: place() < 0 && "quiet" });
}

onPress(button("count"), () => count().catch((error) => complain(error, { beside: part("run") })));
button("previous").addEventListener("click", () => turnPage(-1).catch(complain));
button("next").addEventListener("click", () => turnPage(1).catch(complain));
