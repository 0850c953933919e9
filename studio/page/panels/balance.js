// How balanced the die is.

import { showCommand } from "../command.js";
import { shown } from "../current.js";
import { html, part } from "../lib/dom.js";
import { labelsOf } from "../lib/labels.js";
import { remarkItems } from "../lib/notice.js";
import { capitalised, counted, familyName, listed, number, range, sumName } from "../lib/words.js";
import { isPuzzle, placesRequest, signature } from "../requests.js";
import { balance, lightFrom } from "../stage/stage.js";
import { isOnDie } from "../state/history.js";
import { onChange, state } from "../state/store.js";
import { rove, showChips } from "./chips.js";

/** @import { Shown } from "../current.js" */
/** @import { Balance } from "../types.js" */

/** @type {unknown[]} */
let drawn = [];

/**
 * Why sums that are far apart can all be balanced.
 * @param {Balance} sums
 */
function targetsLine({ family, groups }) {
  const targets = [...new Map(groups.map(({ faces, target }) => [faces.length, target]))];
  if (targets.length < 2) return [];
  const each = targets.sort(([a], [b]) => a - b).map(([n, sum]) => `${number(sum)} for ${n} faces`);
  return [`A ${sumName(family)}'s target is ${listed(each)}.`];
}

/**
 * What is known of how good the die is, if it is as good as any.
 * @param {Shown} view
 */
function standingOf({ standing, scene }) {
  const { solved } = state.die;
  const isProven = solved?.report.status === "optimal" && solved.report.goals.length > 0;
  const isOurs = isOnDie(labelsOf(solved?.report)) && solved?.asked === signature(state.die, scene);
  const isSure = isProven && isOurs && !solved.isFromFile;
  return isSure ? "The best for your goals, proven" : standing;
}

function standInLine() {
  const { standIn, file } = state.die;
  if (!standIn) return "";
  if (isPuzzle(state.die))
    return "These numbers are stand-ins. Swap them, or find an answer in Solve.";
  const why = file ? "The file gave only a shape; no engraving is read." : "This is a bare shape.";
  return `${why} These numbers are stand-ins. Swap them to match your die, or find the best in Solve.`;
}

/** @param {Shown} view */
function showBalance(view) {
  const [{ report, plain }, standing] = [view, standingOf(view)];
  const families = Object.entries(report.families);
  const rows = families.map(([family, { sums, worst, misses, clashes }]) => {
    const pill = html("span", { class: `pill ${misses ? (standing ? "least" : "off") : "good"}` });
    pill.append(misses ? `${misses} of ${sums?.length} off` : "Balanced");
    const figures = sums
      ? [range(sums), number(worst), pill]
      : ["–", "–", counted(clashes, "like pair")];
    const cells = figures.map((cell) => html("td", {}, cell));
    const heading = html("th", { scope: "row" }, familyName(family));
    return html("tr", { "data-family": family }, heading, ...cells);
  });
  const excuse = families.some(([, { misses }]) => misses) ? " Even so, some sums are off." : "";
  part("standing").textContent = standing ? `${standing}.${excuse}` : "";
  const worth = state.die.standIn ? [] : view.worth;
  part("worth").replaceChildren(...worth.map((line) => html("li", {}, line)));
  part("stand-in").textContent = standInLine();
  part("balance").replaceChildren(...rows);
  part("targets").textContent = view.balance.flatMap(targetsLine).join(" ");
  part("moment").textContent = number(report.moment ?? 0, 3);
  part("holds").replaceChildren(...view.holds.map((rule) => html("li", {}, rule)));
  part("lopsidedness").hidden = report.moment === null;
  part("remarks").replaceChildren(...remarkItems(state.die.file ? null : { plain }));
}

onChange(() => {
  const [view, sums] = [shown(), balance()];
  if (state.tab !== "edit" || !view) return;
  showCommand({ check: placesRequest(state.die) });
  const content = [view, sums, state.die.solved, state.die.problem];
  if (content.every((item, index) => item === drawn[index])) return;
  drawn = content;
  showBalance(view);
  for (const id of ["sums-title", "sums"]) part(id).hidden = !sums;
  if (!sums) return;
  part("sums-title").textContent =
    `${capitalised(sumName(sums.family))}s, from most under to most over`;
  showChips(part("sums"), sums);
});

lightFrom(part("sums"));
rove(part("sums"));
