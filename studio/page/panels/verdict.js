// What a search has found, and whether that still holds of the die.

import { button, html, part, set } from "../lib/dom.js";
import { labelsOf } from "../lib/labels.js";
import { complain, dismiss, remarks } from "../lib/notice.js";
import { counted, goalFigure, number } from "../lib/words.js";
import { signature } from "../requests.js";
import { isOnDie, renumber } from "../state/history.js";
import { state } from "../state/store.js";
import { running } from "./search.js";
import { titleOf } from "./vetting.js";

/** @import { Shown } from "../current.js" */
/** @import { Answer } from "../state/die.js" */
/** @import { Goal } from "../types.js" */

/** @type {Record<string, string>} */
const HEADLINES = {
  optimal: "Proven best",
  feasible: "Best so far, not proven",
  infeasible: "Proven impossible",
  unknown: "Nothing found yet",
};

const latest = () => state.die.interim ?? state.die.solved;

/** @param {Goal} goal */
function gauge({ goal, value, bound, proven }) {
  const share = value && bound ? Math.min(bound / value, value / bound) : 0;
  const label = "How near the bound is to the best";
  const bar = html("progress", { value: proven ? 1 : share, "aria-label": label });
  const best = value === null ? "none yet" : goalFigure(goal, value);
  const figures = proven ? `${best}, proven` : `best ${best}, bound ${goalFigure(goal, bound)}`;
  const words = [html("span", {}, titleOf(goal)), html("strong", {}, figures)];
  return html("li", { class: proven && "proven" }, ...words, bar);
}

/**
 * @param {Answer} answer
 * @param {boolean} isStale
 */
function headlineOf({ report: { status, goals }, isFromFile }, isStale) {
  if (isStale && status !== "feasible") return "An earlier answer";
  if (status === "unjudged") return "No verdict";
  const headline = status === "optimal" && !goals.length ? "Every rule is met" : HEADLINES[status];
  return `${headline ?? HEADLINES.unknown}${isFromFile ? ", says the file" : ""}`;
}

/** @param {{nodes?: number, seconds?: number}} stats */
function effort({ nodes = 0, seconds = 0 }) {
  if (!nodes && !seconds) return "";
  const time =
    seconds < 0.001 ? "under a millisecond" : `${number(seconds, seconds < 1 ? 3 : 1)} s`;
  return `Searched for ${time}${nodes ? `, ${counted(nodes, "node")}` : ""}.`;
}

/**
 * @param {Record<"headline" | "verdict" | "effort", string>} lines
 * @param {Goal[]} goals
 * @param {string[]} impossible
 */
function write(lines, goals, impossible) {
  // A screen reader speaks the headline whenever it is written.
  for (const [id, text] of Object.entries(lines)) {
    if (part(id).textContent !== text) part(id).textContent = text;
  }
  part("gauges").replaceChildren(...goals.map(gauge));
  part("impossible").replaceChildren(...impossible.map((line) => html("li", {}, line)));
}

/** @param {Shown} view */
export function showVerdict({ scene }) {
  const answer = latest();
  if (running?.route === "solve") {
    set(part("result"), { hidden: false, "data-status": "running", "data-old": false });
    const verdict = "The best is proven when the bound comes up to meet it.";
    const lines = { headline: "Searching…", verdict, effort: effort(running.progress ?? {}) };
    button("use").hidden = true;
    return write(lines, running.progress?.goals ?? [], []);
  }
  part("result").hidden = !answer;
  if (!answer) return;
  // An old answer fades but stays, or the form would jump under the pointer.
  const { status, labels, goals, stats } = answer.report;
  const isOld = answer.asked !== signature(state.die, scene);
  const isOnPlaces = (answer.report.on ?? "faces") === state.die.problem.on;
  const isOff = !!labels && isOnPlaces && !isOnDie(labelsOf(answer.report));
  set(part("result"), { "data-status": status, "data-old": isOld || isOff });
  const staleness = isOld
    ? "This answers the problem as it was before."
    : "The die now has another numbering.";
  const lines = {
    headline: headlineOf(answer, isOld || isOff),
    verdict: answer.verdict.replace(/^[\w ]+: (.)/, (_, first) => first.toUpperCase()),
    effort: isOld || isOff ? staleness : effort(stats),
  };
  write(lines, status === "infeasible" ? [] : goals, remarks(answer, "impossible"));
  button("use").hidden = !isOff;
}

button("use").addEventListener("click", () => {
  try {
    dismiss();
    renumber(labelsOf(latest()?.report) ?? state.die.labels, "putting the answer on the die");
    button("solve").focus();
  } catch (error) {
    complain(error, { beside: part("result") });
  }
});
