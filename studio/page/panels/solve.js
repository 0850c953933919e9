// Running a search, and keeping its best as it goes.

import { showCommand } from "../command.js";
import { shown } from "../current.js";
import { button, find, onPress, part } from "../lib/dom.js";
import { labelsOf } from "../lib/labels.js";
import { complain, dismiss } from "../lib/notice.js";
import { dieRequest, isPuzzle, signature } from "../requests.js";
import { onPick } from "../stage/stage.js";
import { displaced, isOnDie, renumber } from "../state/history.js";
import { amend, onChange, state } from "../state/store.js";
import { countCommand, showOptima } from "./optima.js";
import { isSound, showProblem } from "./problem.js";
import "./proofs.js";
import { abandon, running, search, stop } from "./search.js";
import { showVerdict } from "./verdict.js";
import { solveRequest, vet, vetted } from "./vetting.js";

/** @import { Shown } from "../current.js" */
/** @import { Label, Progress, Solved } from "../types.js" */

const CUT_SHORT = "The search ended before it gave its answer. This is the best that it had found.";

/** The die that any running search is for. */
let searched = "";
let isTouched = false;
let isStarting = false;

/** Puts each better numbering on the die, as one step to undo, until the user touches the die. */
function follow() {
  const run = Symbol();
  let last = state.die.labels;
  isTouched = false;
  return (/** @type {Label[] | null} */ labels) => {
    if (!labels || isPuzzle(state.die) || isTouched || !isOnDie(last) || displaced(labels).length)
      return;
    renumber((last = labels), run);
  };
}

async function solve() {
  const [view, { die }] = [shown(), state];
  if (!view || running || isStarting) return;
  const [asked, put] = [signature(die, view.scene), follow()];
  const isProven = die.solved?.asked === asked && die.solved.report.status === "optimal";
  dismiss();
  isStarting = true;
  const { start, symbols } = await vet(die, view).finally(() => (isStarting = false));
  if (state.die.id !== die.id) return;

  let latest = /** @type {Progress | null} */ (null);
  /** @param {Progress} progress */
  function hear(progress) {
    latest = progress;
    if (`${progress.labels}` !== `${state.die.interim?.report.labels}`) keep(progress);
  }
  /** @param {Progress} progress */
  function keep({ labels, goals, nodes, seconds }) {
    if (!labels) return;
    const report = {
      status: "feasible",
      on: die.problem.on,
      symbols,
      labels,
      goals,
      stats: { nodes, seconds },
    };
    if (!isProven) amend({ interim: { report, verdict: CUT_SHORT, asked, start } });
    put(labelsOf(report));
  }
  /** @type {Solved | null} */
  const solved = await search("solve", solveRequest(die, view, start), hear);
  // The bounds and the effort have moved on since the last better numbering.
  if (!solved && latest && state.die.id === die.id) keep(latest);
  if (!solved || (isProven && ["feasible", "unknown"].includes(solved.report.status))) return;
  put(labelsOf(solved.report));
  const counted = state.die.counted && { ...state.die.counted, place: undefined };
  amend({ solved: { ...solved, asked, start }, interim: null, counted });
}

/**
 * The command of the answer on the die, or else of the search that would be run next.
 * @param {Shown} view
 */
function showSolveCommand(view) {
  const { die } = state;
  const answer = die.interim ?? die.solved;
  const isAnswered =
    answer?.asked === signature(die, view.scene) && isOnDie(labelsOf(answer.report));
  const start = (isAnswered ? answer.start : vetted?.start) ?? null;
  const input =
    start && !start.own ? { check: { die: dieRequest({ ...die, ...start }) } } : undefined;
  showCommand({ solve: solveRequest(die, view, start) }, { input });
}

onChange(() => {
  if (searched !== state.die.id) abandon();
  searched = state.die.id;
  part("tab-solve").classList.toggle("busy", running !== null);
  const view = shown();
  if (state.tab !== "solve" || !view) return;
  showProblem(view);
  showVerdict(view);
  showOptima(view);
  const count = running?.route === "solve" ? null : countCommand(view);
  if (count) showCommand(count);
  else showSolveCommand(view);
  find("problem-fields", HTMLFieldSetElement).disabled = running !== null;
  button("solve").textContent = running ? "Stop" : "Find the best";
  button("solve").disabled = !running && !isSound();
  button("count").disabled = running !== null || !isSound();
});

onPick(() => (isTouched = true));
onPress(button("solve"), () =>
  (running ? stop() : solve()).catch((error) =>
    complain(error, { beside: state.tab === "solve" ? part("run") : null }),
  ),
);
