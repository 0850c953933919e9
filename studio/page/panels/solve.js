// Running a search, and keeping its best as it goes.

import { designText } from "../answer.js";
import { showCommand } from "../command.js";
import { shown } from "../current.js";
import { offer } from "../lib/bytes.js";
import { button, find, onPress, part } from "../lib/dom.js";
import { labelsOf } from "../lib/labels.js";
import { complain, dismiss, onAction, tell } from "../lib/notice.js";
import { dieStem } from "../lib/words.js";
import { isPuzzle, placesRequest, signature } from "../requests.js";
import { onPick } from "../stage/stage.js";
import { commit, displaced, isOnDie, renumber } from "../state/history.js";
import { amend, onChange, state } from "../state/store.js";
import { countCommand, pageSuffix, showOptima } from "./optima.js";
import { isSound, showProblem } from "./problem.js";
import { abandon, running, search, stop } from "./search.js";
import { showVerdict } from "./verdict.js";
import { solveRequest, vet, vetted } from "./vetting.js";

/** @import { Shown } from "../current.js" */
/** @import { Goal, Label, Progress, Solved } from "../types.js" */

const CUT_SHORT = "The search ended before it gave its answer. This is the best that it had found.";

/** The die that any running search is for. */
let searched = "";
let isTouched = false;
let isStarting = false;

/**
 * Puts each better numbering on the die until the user touches it.
 * @param {symbol} run They are one step to undo.
 */
function follow(run) {
  let last = state.die.labels;
  isTouched = false;
  return (/** @type {Label[] | null} */ labels) => {
    if (!labels || isTouched || !isOnDie(last) || displaced(labels).length) return;
    renumber((last = labels), "the search", run);
  };
}

/**
 * Whether some values are further from an earlier answer's bounds than its own are.
 * @param {Goal[]} goals
 * @param {Goal[]} earlier
 */
function isWorse(goals, earlier) {
  const first = earlier.findIndex(
    ({ value }, index) => value !== null && value !== goals[index]?.value,
  );
  if (first < 0) return false;
  const [{ value, bound }, now] = [earlier[first], goals[first]?.value ?? Infinity];
  return Math.abs(now - bound) > Math.abs(Number(value) - bound);
}

async function solve() {
  const [view, { die }, run] = [shown(), state, Symbol()];
  if (!view || running || isStarting) return;
  const [asked, put] = [signature(die, view.scene), follow(run)];
  const earlier = [die.interim, die.solved].find((answer) => answer?.asked === asked)?.report;
  const isProven = ["optimal", "infeasible"].includes(earlier?.status ?? "");
  const isBehind = (/** @type {Goal[]} */ goals) => isWorse(goals, earlier?.goals ?? []);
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
    if (!labels || isBehind(goals)) return;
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
  if (!solved && latest && shown()?.on === view.on && state.die.id === die.id) keep(latest);
  if (!solved) return;
  const isOpen = ["feasible", "unknown"].includes(solved.report.status);
  if (isOpen && (isProven || isBehind(solved.report.goals))) {
    return tell("the earlier answer stays, as this search did no better");
  }
  put(labelsOf(solved.report));
  amend({ interim: die.interim });
  commit({ die: { solved: { ...solved, asked, start }, interim: null } }, "the search", { run });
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
  const isPiped = start && (!start.own || isPuzzle(die));
  const input = isPiped ? { check: placesRequest({ ...die, ...start }) } : undefined;
  showCommand({ solve: solveRequest(die, view, start) }, { input });
}

onChange(() => {
  if (searched !== (searched = `${state.die.id} ${state.die.problem.on}`)) abandon();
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
  const { solved, interim } = state.die;
  const isCurrent = !running && !interim && solved?.asked === signature(state.die, view.scene);
  const isProof = isCurrent && ["optimal", "infeasible"].includes(solved.report.status);
  button("certify").hidden = !isProof || !vetted?.certifiable;
  button("count").disabled = running !== null || !isSound();
});

onPick(() => (isTouched = true));
onPress(button("solve"), () =>
  (running ? stop() : solve()).catch((error) =>
    complain(error, { beside: state.tab === "solve" ? part("run") : null }),
  ),
);

// A certificate comes only from a search, so the search is run again.
onAction(button("certify"), async () => {
  const [view, { die }] = [shown(), state];
  if (!view || running) return;
  const answer = await search("certificate", solveRequest(die, view, die.solved?.start ?? null));
  if (answer) offer(answer.certificate, `${dieStem(die)}-certificate.json`);
});
onAction(button("save-answer"), async () => {
  const view = shown();
  if (view) offer(await designText(view), `${dieStem(state.die)}${pageSuffix()}.json`);
});
