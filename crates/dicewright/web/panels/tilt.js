// The tilt puzzle: the user's route and its score, and the best route as an animation.

import { showCommand } from "../command.js";
import { dieRequest, shown } from "../current.js";
import { call, follower } from "../lib/api.js";
import { bind, button, find, html, part, refill, set } from "../lib/dom.js";
import { cause, number } from "../lib/words.js";
import { mark, onPick, turntable } from "../stage/stage.js";
import { onChange, refresh, state, update } from "../store.js";

/** @import { Shown } from "../current.js" */
/** @typedef {{descents: number, ascents: number, tilts: number}} Tally */
/** @typedef {Tally & {faces: number[], proven: boolean, best_routes: string, best_routes_exact: boolean}} Best */
/** @typedef {Tally & {complete: boolean, first_missed: number | null}} Score */

const STEP_MILLISECONDS = 520;
const SHOWN_STEPS = 300;

/** A score comes with a search for the best route, which the page has already. */
const SCORING_SECONDS = 0.01;

/** @type {Best | null} */
let best = null;
/** @type {Score | null} */
let score = null;
/** @type {{faces: number[], reached: number, timer: number} | null} */
let show = null;
let [fault, puzzleKey, drawn] = ["", "", ""];

/** @param {unknown} error */
function blame(error) {
  fault = cause(error);
  refresh();
}

const findBest = follower(async (/** @type {object} */ request, overtaken) => {
  const answer = await call("tilt", request, overtaken);
  if (!overtaken.aborted) best = answer;
  refresh();
}, blame);

const judge = follower(async (/** @type {{score: string}} */ request, overtaken) => {
  const answer = request.score && (await call("tilt", { ...request, time_limit: SCORING_SECONDS }));
  if (!overtaken.aborted) score = answer || null;
  refresh();
}, blame);

/** The route on the die: the best one while that is playing, and otherwise the user's. */
const onDie = () => (show ? show.faces.slice(0, show.reached) : state.route);

/** @param {number | undefined} face */
function tipTo(face) {
  const scene = shown()?.scene;
  if (face !== undefined && scene?.vertices.length) turntable.tipTo(scene, face);
}

function endShow() {
  clearInterval(show?.timer);
  show = null;
}

/** @param {number[]} route */
function walk(route) {
  endShow();
  update({ route });
  tipTo(route.at(-1));
}

function playBest() {
  if (show || !best) return walk(state.route);
  const step = () => {
    if (!show || show.reached === show.faces.length) return walk(state.route);
    tipTo(show.faces[show.reached++]);
    refresh();
  };
  show = { faces: best.faces, reached: 0, timer: setInterval(step, STEP_MILLISECONDS) };
  step();
}

/** @param {Shown} view */
function reachable({ scene }) {
  const top = state.route.at(-1);
  if (show) return [];
  return top === undefined ? (best?.faces.slice(0, 1) ?? []) : scene.faces[top].neighbors;
}

function hint() {
  if (show) return `The best route, tilt ${show.reached - 1} of ${show.faces.length - 1}.`;
  if (state.route.length === 0) return "Pick any face to start on.";
  if (!score) return "";
  if (score.first_missed !== null) return `Next you need ${score.first_missed}.`;
  if (!score.complete) return "Now go back to where you began.";
  const cost = /** @type {keyof Tally} */ (state.puzzle.cost);
  const behind = best && (score[cost] - best[cost] || score.tilts - best.tilts);
  return behind === null || behind > 0
    ? "Complete. Can you do better?"
    : "Complete, and none is better known!";
}

/** @param {Shown} view */
function showRoute(view) {
  const [route, { labels }, moves] = [onDie(), view.die, reachable(view)];
  const content = JSON.stringify([route, labels, moves]);
  if (content === drawn) return;
  drawn = content;
  const steps = route.map((face, index) => {
    const isDescent = index > 0 && labels[face] < labels[route[index - 1]];
    return html("li", { class: isDescent && "descent" }, `${isDescent ? "↓" : ""}${labels[face]}`);
  });
  part("route").replaceChildren(...steps.slice(-SHOWN_STEPS));
  part("route").scrollTop = part("route").scrollHeight;
  const buttons = moves
    .toSorted((a, b) => labels[a] - labels[b])
    .map((face) => {
      const text = `${route.length ? "" : "Start on "}${labels[face]}`;
      const move = html("button", { "aria-label": route.length > 0 && `Tip onto ${text}` }, text);
      move.addEventListener("click", () => walk([...state.route, face]));
      return move;
    });
  refill(part("moves"), route.length && moves.length ? ["Tip onto", ...buttons] : buttons);
}

function showScores() {
  const cost = state.puzzle.cost === "ascents" ? "ascents" : "descents";
  part("cost-name").textContent = cost === "ascents" ? "Ascents" : "Descents";
  for (const [who, tally] of /** @type {const} */ ([
    ["your", score],
    ["best", best],
  ])) {
    part(`${who}-cost`).textContent = tally ? number(tally[cost]) : "–";
    part(`${who}-tilts`).textContent = tally ? number(tally.tilts) : "–";
  }
  const routes = BigInt(best?.best_routes ?? 0);
  const ways = routes === 1n ? "1 route" : `${number(routes)} routes`;
  const proof = `Proven best, and reached by ${best?.best_routes_exact ? "" : "at least "}${ways}.`;
  const known = best?.proven ? proof : "The best found in the time; it is not proven.";
  part("best-proof").textContent = best ? known : fault ? "" : "Looking for the best route…";
  part("tilt-fault").textContent = fault;
  button("play").disabled = !best;
  button("play").textContent = show ? "Stop the animation" : "Play the best route";
  for (const id of ["back", "restart"])
    set(button(id), { "aria-disabled": `${!state.route.length}` });
}

const showPuzzle = bind(find("puzzle", HTMLFormElement), (change) =>
  update({ puzzle: { ...state.puzzle, ...change } }),
);

onChange(() => {
  const view = state.tab === "tilt" ? shown() : null;
  if (!view) endShow();
  else {
    const { visit, cost, closed } = state.puzzle;
    const die = dieRequest(view.die);
    const puzzle = {
      die,
      visit: visit.trim() || null,
      closed,
      cost: cost === "descents" ? null : cost,
    };
    if (JSON.stringify(puzzle) !== puzzleKey) {
      [puzzleKey, best, score, fault] = [JSON.stringify(puzzle), null, null, ""];
      endShow();
    }
    const played = { ...puzzle, score: state.route.map((face) => view.die.labels[face]).join(",") };
    findBest(puzzle);
    judge(played);
    showCommand({ tilt: played.score && !show ? played : puzzle });
    showPuzzle(state.puzzle);
    showRoute(view);
    showScores();
    part("hint").textContent = hint();
  }
  mark("top", view ? onDie().slice(-1) : []);
  mark("reachable", view ? reachable(view) : []);
  const isWanted = (/** @type {number} */ face) => view?.die.labels[face] === score?.first_missed;
  mark("wanted", view && !show ? [...view.die.labels.keys()].filter(isWanted) : []);
});

onPick((face) => {
  const view = shown();
  if (state.tab !== "tilt" || !view || show) return;
  if (state.route.length === 0 || reachable(view).includes(face)) walk([...state.route, face]);
  else part("hint").textContent = "The die tips over an edge, so pick one of the outlined faces.";
});
button("back").addEventListener("click", () => walk(state.route.slice(0, -1)));
button("restart").addEventListener("click", () => walk([]));
button("play").addEventListener("click", playBest);
