// The form that says what to solve.

import { bind, button, find, html, input, offerOptions, part, refill } from "../lib/dom.js";
import { ascending, compare, worded } from "../lib/labels.js";
import { complain, dismiss, showFault } from "../lib/notice.js";
import { commit, movePlaces, renumber, togglePin } from "../state/history.js";
import { refresh, state } from "../state/store.js";
import { fault, keepVetted, menu, titleOf, vetted } from "./vetting.js";

/** @import { Shown } from "../current.js" */
/** @import { Die } from "../state/die.js" */
/** @import { Label } from "../types.js" */

const form = find("problem", HTMLFormElement);
const family = find("rule-family", HTMLSelectElement);
const condition = find("rule-condition", HTMLSelectElement);
let drawn = "";

/** @type {Record<string, string>} */
const STEPS = { seconds: "the time limit", spare: "the spare labels" };

/**
 * @param {Partial<Die["problem"]>} change
 * @param {unknown} [run]
 */
export function changeProblem(change, run) {
  dismiss();
  if (change.on) return movePlaces(change.on);
  // A problem with groups has no default rules or goals, so those in force are written down.
  const held = "groups" in change && vetted ? { rules: rules(), goals: goals() } : {};
  const [field] = Object.keys(change);
  const problem = { ...state.die.problem, ...held, ...change };
  commit({ die: { problem } }, STEPS[field] ?? `the change to the ${field}`, { run });
}

const rules = () => state.die.problem.rules ?? vetted?.rules ?? [];
export const goals = () => state.die.problem.goals ?? vetted?.goals ?? [];
export const isSound = () => vetted !== null && fault === null;

/** The labels that the problem places, in order. */
const stock = () => ascending(worded(vetted?.labels ?? [], vetted?.symbols));

/** The usual rules, and any others that are in force. */
const allRules = () => [...new Set([...(menu?.rules ?? []).map(({ value }) => value), ...rules()])];

/**
 * @param {string} label
 * @param {[string, string][]} choices
 * @param {string} value
 * @param {(value: string) => void} onChoose
 */
function select(label, choices, value, onChoose) {
  const all = choices.some(([key]) => key === value) ? choices : [...choices, [value, value]];
  const options = all.map(([key, text]) => html("option", { value: key }, text));
  const element = html("select", { "aria-label": label }, ...options);
  element.value = value;
  element.addEventListener("change", () => onChoose(element.value));
  return element;
}

/**
 * @param {string} goal
 * @param {number} index
 */
function goalRow(goal, index) {
  const subjects = menu?.subjects ?? [];
  const own = subjects.find(({ choices }) => choices.some(({ value }) => value === goal));
  const choices = own?.choices ?? [{ value: goal, title: "as it stands" }];
  const put = (/** @type {string} */ value) => changeProblem({ goals: goals().with(index, value) });
  /** @param {string} title The measure stays, if the new subject has it. */
  function move(title) {
    const others = subjects.find((subject) => subject.title === title)?.choices ?? choices;
    const measure = choices.find(({ value }) => value === goal)?.title;
    put((others.find((other) => other.title === measure) ?? others[0]).value);
  }
  const [name, titles] = [`Goal ${index + 1}`, subjects.map(({ title }) => title)];
  const what = select(
    `${name}: what`,
    titles.map((title) => [title, title]),
    own?.title ?? titleOf(goal),
    move,
  );
  const how = select(
    `${name}: how`,
    choices.map(({ value, title }) => [value, title]),
    goal,
    put,
  );
  const remove = html(
    "button",
    { type: "button", class: "icon", "aria-label": `Remove ${name}` },
    "×",
  );
  remove.addEventListener("click", () => changeProblem({ goals: goals().toSpliced(index, 1) }));
  return html("li", {}, what, how, remove);
}

/** @param {string} rule */
function ruleRow(rule) {
  const box = html("input", { type: "checkbox", checked: rules().includes(rule) });
  const isKept = (/** @type {string} */ any) =>
    any === rule ? box.checked : rules().includes(any);
  box.addEventListener("change", () => changeProblem({ rules: allRules().filter(isKept) }));
  return html("label", { class: "check" }, box, titleOf(rule));
}

/**
 * @param {number} face
 * @param {Label} label
 */
function pinChip(face, label) {
  const attributes = { type: "button", class: "chip pinned", "aria-label": `Unpin ${label}` };
  const chip = html("button", attributes, `${label} ×`);
  chip.addEventListener("click", () => togglePin(face));
  return chip;
}

const chosenRule = () =>
  menu?.conditions[family.selectedIndex]?.choices[condition.selectedIndex]?.value ?? "";

const showFields = bind(form, changeProblem);

/** @param {Shown} view */
export function showProblem(view) {
  const { die } = state;
  keepVetted(view);
  showFields(die.problem);
  showFault(part("problem-fault"), form, fault);
  const canLay = isSound() && stock().length === die.labels.length;
  button("lay").hidden = !canLay || `${stock()}` === `${ascending(die.labels)}`;
  const families = menu?.conditions ?? [];
  offerOptions(
    family,
    families.map(({ title }) => [title, title]),
  );
  const conditions = families[family.selectedIndex]?.choices ?? [];
  offerOptions(
    condition,
    conditions.map(({ title }) => [title, title]),
  );
  part("rule-value-field").hidden = !chosenRule().endsWith("=");
  const pins = die.pins.map((face) => ({ face, label: die.labels[face] }));
  const words = [allRules().map(titleOf), goals().map(titleOf), menu?.subjects];
  if (drawn === (drawn = JSON.stringify([rules(), goals(), pins, words]))) return;
  refill(part("rules"), allRules().map(ruleRow));
  refill(part("goals"), goals().map(goalRow));
  const chips = pins.map(({ face, label }) => pinChip(face, label));
  refill(part("pins"), chips.length ? chips : ["None. Pick a number on the die to pin it there."]);
}

button("add-goal").addEventListener("click", () => {
  const subjects = menu?.subjects ?? [];
  const all = [
    ...subjects.map(({ choices }) => choices[0]),
    ...subjects.flatMap(({ choices }) => choices),
  ];
  const unused = all.find(({ value }) => !goals().includes(value));
  if (unused) changeProblem({ goals: [...goals(), unused.value] });
});

for (const choice of [family, condition]) choice.addEventListener("change", refresh);
button("add-rule").addEventListener("click", () => {
  const [start, value] = [
    chosenRule(),
    input("rule-value")
      .value.trim()
      .replace(/\s+to\s+/, ".."),
  ];
  if (start.endsWith("=") && !value) return input("rule-value").focus();
  const rule = start.endsWith("=") ? start + value : start;
  if (rule) changeProblem({ rules: [...new Set([...rules(), rule])] });
});

// Each new number takes the face of the old one of the same rank, so the layout stays as it was.
button("lay").addEventListener("click", () => {
  const [{ labels }, given] = [state.die, stock()];
  const ranked = [...labels.keys()].sort((a, b) => compare(labels[a], labels[b]));
  try {
    renumber(
      labels.map((_, face) => given[ranked.indexOf(face)]),
      "the new labels",
    );
    part("labels").focus();
  } catch (error) {
    complain(error, { beside: part("labels-help") });
  }
});
