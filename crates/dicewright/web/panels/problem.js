// The form that says what to solve.

import { ascending, shapeRequest, shown } from "../current.js";
import { togglePin } from "../history.js";
import { call, follower } from "../lib/api.js";
import { bind, button, find, html, part, refill } from "../lib/dom.js";
import { cause, familyName, GOAL_SUBJECTS, MEASURES, RULES } from "../lib/words.js";
import { refresh, state, update } from "../store.js";

/** @import { Shown } from "../current.js" */
/** @import { Problem } from "../store.js" */

/** The rules and goals in force, as the server fills in those that the user has left alone. */
let defaults = { rules: /** @type {string[]} */ ([]), goals: /** @type {string[]} */ ([]) };
/** Why the problem is refused. It is `null` until the server has first been asked. */
let fault = /** @type {string | null} */ (null);
let drawn = "";

/** @param {Partial<Problem>} change */
const change = (change) => update({ problem: { ...state.problem, ...change } });

const rules = () => state.problem.rules ?? defaults.rules;
export const goals = () => state.problem.goals ?? defaults.goals;
export const isSound = () => fault === "";

/**
 * The problem as a request, without its time limit.
 * @param {Shown} view
 */
export function question({ die, scene }) {
  const { rules, goals, labels } = state.problem;
  const own = ascending(die.labels);
  const isUsual = own.every((label, index) => label === index + 1);
  return {
    shape: shapeRequest(die),
    labels: labels.trim() || (isUsual ? null : own.join(",")),
    require: rules && (rules.join(",") || "none"),
    goals: goals?.length === 0 ? ["none"] : (goals ?? []),
    pins: die.pins.map((face) => `${scene.faces[face].name}=${die.labels[face]}`),
  };
}

/**
 * What tells whether a result answers the problem that is now in the form.
 * @param {Shown} view
 */
export const signature = (view) => JSON.stringify({ ...question(view), shape: null });

const vet = follower(
  async (/** @type {object} */ solve, overtaken) => {
    const answer = await call("command", { solve });
    if (!overtaken.aborted) [defaults, fault] = [answer, ""];
    refresh();
  },
  (error) => {
    fault = cause(error);
    refresh();
  },
);

/**
 * @param {string} label
 * @param {[string, string][]} choices
 * @param {string} value
 * @param {(value: string) => void} onChoose
 */
function select(label, choices, value, onChoose) {
  const options = choices.map(([key, text]) => html("option", { value: key }, text));
  const element = html("select", { "aria-label": label }, ...options);
  element.value = value;
  element.addEventListener("change", () => onChoose(element.value));
  return element;
}

/**
 * @param {string} goal
 * @param {number} index
 * @param {(subject: string) => boolean} applies
 */
function goalRow(goal, index, applies) {
  const [subject, measure] = goal.split(":");
  const put = (/** @type {string} */ of, /** @type {string} */ by) =>
    change({ goals: goals().with(index, `${of}:${of === "moment" ? "squared" : by}`) });
  const subjects = GOAL_SUBJECTS.filter(applies).map(
    (key) => /** @type {[string, string]} */ ([key, familyName(key)]),
  );
  const name = `Goal ${index + 1}`;
  const what = select(`${name}: what`, subjects, subject, (of) => put(of, measure));
  const how = select(`${name}: how`, Object.entries(MEASURES), measure, (by) => put(subject, by));
  how.disabled = subject === "moment";
  const remove = html(
    "button",
    { type: "button", class: "icon", "aria-label": `Remove ${name}` },
    "×",
  );
  remove.addEventListener("click", () => change({ goals: goals().toSpliced(index, 1) }));
  return html("li", {}, what, how, remove);
}

/** @param {string} rule */
function ruleRow(rule) {
  const box = html("input", { type: "checkbox", checked: rules().includes(rule) });
  const isKept = (/** @type {string} */ any) =>
    any === rule ? box.checked : rules().includes(any);
  box.addEventListener("change", () => change({ rules: Object.keys(RULES).filter(isKept) }));
  return html("label", { class: "check" }, box, RULES[rule]);
}

/**
 * @param {number} face
 * @param {number} label
 */
function pinChip(face, label) {
  const attributes = { type: "button", class: "chip pinned", "aria-label": `Unpin ${label}` };
  const chip = html("button", attributes, `${label} ×`);
  chip.addEventListener("click", () => togglePin(face));
  return chip;
}

const showFields = bind(find("problem", HTMLFormElement), change);

/** @param {Shown} view */
export function showProblem(view) {
  vet(question(view));
  showFields(state.problem);
  part("problem-fault").textContent = fault;
  const { report, die } = view;
  const pins = die.pins.map((face) => [face, die.labels[face]]);
  const content = JSON.stringify([rules(), goals(), pins, Object.keys(report.rules)]);
  if (content === drawn) return;
  drawn = content;
  const applies = (/** @type {string} */ name) => name.split("+").every((x) => x in report.rules);
  refill(part("rules"), Object.keys(RULES).filter(applies).map(ruleRow));
  refill(
    part("goals"),
    goals().map((goal, index) => goalRow(goal, index, applies)),
  );
  const chips = pins.map(([face, label]) => pinChip(face, label));
  refill(part("pins"), chips.length ? chips : ["None. Pick a number on the die to pin it there."]);
}

button("add-goal").addEventListener("click", () => {
  const usable = GOAL_SUBJECTS.filter((subject) => subject in (shown()?.report.rules ?? {}));
  const unused = usable.map((subject) => `${subject}:squared`).find((x) => !goals().includes(x));
  change({ goals: [...goals(), unused ?? "vertex:worst"] });
});
