// The tilt puzzle: the user's route and its score, beside the best.

import { showCommand } from "../command.js";
import { shown } from "../current.js";
import { call, follower } from "../lib/api.js";
import { bind, button, find, html, onPress, part, refill, set } from "../lib/dom.js";
import { compare } from "../lib/labels.js";
import { showFault } from "../lib/notice.js";
import { number } from "../lib/words.js";
import { dieRequest, isPuzzle } from "../requests.js";
import { mark, onPick, turntable } from "../stage/stage.js";
import { walk } from "../state/history.js";
import { amend, onChange, refresh, state } from "../state/store.js";
import { leave, pause, play, playback, step } from "./playback.js";

/** @import { Shown } from "../current.js" */
/** @typedef {{descents: number, ascents: number, tilts: number}} Tally */
/** @typedef {Tally & {faces: number[], proven: boolean, best_routes: string, best_routes_exact: boolean}} Best */
/** @typedef {Tally & {complete: boolean, first_missed: number | null}} Score */

/** @type {Record<string, string>} */
const AIMS = {
  descents: "Each tilt onto a lower number is a descent. Make as few as you can.",
  ascents: "Each tilt onto a higher number is an ascent. Make as few as you can.",
  tilts: "Use as few tilts as you can.",
};

const SHOWN_STEPS = 300;

/** A score comes with a search for the best route, which the page has already. */
const SCORING_SECONDS = 0.01;

/** @type {Best | null} */
let best = null;
/** @type {Score | null} */
let score = null;
let fault = /** @type {unknown} */ (null);
let [puzzleKey, drawn] = ["", ""];
/** The user's route, and the face on top, when the die was last drawn. */
let last = { route: state.die.route, top: state.die.route.at(-1) };

const form = find("puzzle", HTMLFormElement);

const isPlayed = () => state.tab === "tilt" && !isPuzzle(state.die);

/** @param {unknown} error */
function blame(error) {
  fault = error;
  refresh();
}

const findBest = follower(async (/** @type {object} */ request, overtaken) => {
  const answer = await call("tilt", request, overtaken);
  if (!overtaken.aborted) [best, fault] = [answer, null];
  refresh();
}, blame);

const judge = follower(async (/** @type {{score: string}} */ request, overtaken) => {
  const answer = request.score && (await call("tilt", { ...request, time_limit: SCORING_SECONDS }));
  if (!overtaken.aborted) [score, fault] = [answer || null, best ? null : fault];
  refresh();
}, blame);

/** The route on the die: the best one while that is being watched, and otherwise the user's. */
const onDie = () => (playback ? playback.faces.slice(0, playback.reached) : state.die.route);

/** @param {Shown} view */
function reachable({ scene }) {
  const top = state.die.route.at(-1);
  if (playback) return [];
  if (top === undefined) return best?.faces.slice(0, 1) ?? [];
  return scene.faces[top].neighbors.filter((face) => !scene.faces[face].bare);
}

function hint() {
  const { route, labels, puzzle } = state.die;
  if (playback) {
    return `The best route, tilt ${playback.reached - 1} of ${playback.faces.length - 1}.`;
  }
  if (route.length === 0) {
    return best ? `Start on ${labels[best.faces[0]]}, as the best route does.` : "";
  }
  if (!score) return "";
  if (score.first_missed !== null) return `Next you need ${score.first_missed}.`;
  if (!score.complete) return "Now go back to where you began.";
  const cost = /** @type {keyof Tally} */ (puzzle.cost);
  const behind = best && (score[cost] - best[cost] || score.tilts - best.tilts);
  return behind === null || behind > 0
    ? "Complete. Can you do better?"
    : "Complete, and none is better known!";
}

/** @param {Shown} view */
function showRoute(view) {
  const [route, { labels, puzzle }, moves] = [onDie(), state.die, reachable(view)];
  const content = JSON.stringify([route, labels, moves, puzzle.cost]);
  if (content === drawn) return;
  drawn = content;
  const steps = route.map((face, index) => {
    const rise = index && compare(labels[face], labels[route[index - 1]]);
    const arrow = { descents: rise < 0 && "↓", ascents: rise > 0 && "↑" }[puzzle.cost] || "";
    return html("li", { class: arrow !== "" && "costly" }, `${arrow}${labels[face]}`);
  });
  part("route").replaceChildren(...steps.slice(-SHOWN_STEPS));
  part("route").scrollTop = part("route").scrollHeight;
  const buttons = moves
    .toSorted((a, b) => compare(labels[a], labels[b]))
    .map((face) => {
      const text = `${route.length ? "" : "Start on "}${labels[face]}`;
      const move = html("button", { "aria-label": route.length > 0 && `Tip onto ${text}` }, text);
      onPress(move, () => walk([...state.die.route, face]));
      return move;
    });
  refill(part("moves"), route.length && moves.length ? ["Tip onto", ...buttons] : buttons);
}

function showScores() {
  const aim = state.die.puzzle.cost;
  const cost = aim === "ascents" ? "ascents" : "descents";
  part("aim").textContent = AIMS[aim];
  for (const id of ["cost-name", "your-cost", "best-cost"]) part(id).hidden = aim === "tilts";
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
  showFault(part("tilt-fault"), form, fault);
}

function showControls() {
  const isPlaying = playback !== null && playback.timer !== null;
  button("play").disabled = !best;
  button("play").textContent = isPlaying ? "Pause" : playback ? "Play on" : "Play the best route";
  button("forward").hidden = !playback;
  button("restart").textContent = playback ? "Your route" : "Restart";
  for (const id of ["back", "restart"]) {
    set(button(id), { "aria-disabled": `${!playback && !state.die.route.length}` });
  }
}

const showPuzzle = bind(form, (change) => amend({ puzzle: { ...state.die.puzzle, ...change } }));

/** @param {Shown} view */
function showTilt(view) {
  const { labels, route, puzzle: settings } = state.die;
  const { visit, cost, closed } = settings;
  const puzzle = {
    die: dieRequest(state.die),
    visit: visit.trim() || null,
    closed,
    cost: cost === "descents" ? null : cost,
  };
  if (JSON.stringify(puzzle) !== puzzleKey) {
    [puzzleKey, best, score, fault] = [JSON.stringify(puzzle), null, null, null];
    leave();
  }
  if (route !== last.route) leave();
  const top = onDie().at(-1);
  if (top !== undefined && top !== last.top && view.scene.vertices.length) {
    turntable.tipTo(view.scene, [top]);
  }
  last = { route, top };
  const played = { ...puzzle, score: route.map((face) => labels[face]).join(",") };
  findBest(puzzle);
  judge(played);
  showCommand({ tilt: played.score && !playback ? played : puzzle });
  showPuzzle(settings);
  showRoute(view);
  showScores();
  showControls();
  part("hint").textContent = hint();
}

onChange(() => {
  const [view, { labels }] = [isPlayed() ? shown() : null, state.die];
  if (view) showTilt(view);
  else leave();
  mark("top", view ? onDie().slice(-1) : []);
  mark("reachable", view ? reachable(view) : []);
  const isWanted = (/** @type {number} */ face) => labels[face] === score?.first_missed;
  mark("wanted", view && !playback ? [...labels.keys()].filter(isWanted) : []);
});

onPick((face) => {
  const [view, { route }] = [shown(), state.die];
  if (!isPlayed() || !view || playback) return;
  if (route.length === 0 || reachable(view).includes(face)) walk([...route, face]);
  else part("hint").textContent = "The die tips over an edge, so pick one of the outlined faces.";
});
button("back").addEventListener("click", () =>
  playback ? step(-1) : walk(state.die.route.slice(0, -1)),
);
button("forward").addEventListener("click", () => step(1));
onPress(button("restart"), () => {
  if (playback) leave();
  else walk([]);
  refresh();
});
onPress(button("play"), () => {
  if (playback && playback.timer !== null) pause();
  else if (best) play(best.faces);
  refresh();
});
