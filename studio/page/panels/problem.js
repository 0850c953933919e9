// The form that says what to solve.

import { shown } from "../current.js";
import { bind, button, find, html, input, part, refill } from "../lib/dom.js";
import { ascending, compare, worded } from "../lib/labels.js";
import { complain, dismiss, showFault } from "../lib/notice.js";
import {
  CONDITIONS,
  EXTREMES,
  familyName,
  goalParts,
  isWholeDie,
  MEASURES,
  ruleName,
  RULES,
} from "../lib/words.js";
import { isPuzzle } from "../requests.js";
import { commit, renumber, togglePin } from "../state/history.js";
import { amend, refresh, state } from "../state/store.js";
import { fault, keepVetted, vetted } from "./vetting.js";

/** @import { Shown } from "../current.js" */
/** @import { Die } from "../state/die.js" */
/** @import { Label } from "../types.js" */

const form = find("problem", HTMLFormElement);
const family = find("rule-family", HTMLSelectElement);
const condition = find("rule-condition", HTMLSelectElement);
let drawn = "";

/** @param {Partial<Die["problem"]>} change */
function change(change) {
  dismiss();
  const problem = { ...state.die.problem, ...change };
  if (!("on" in change)) return amend({ problem });
  // Other places have other families and another count, so the rest would mean something else.
  const cleared = { rules: null, goals: null, labels: "", groups: "", pins: "" };
  commit({ problem: { ...problem, ...cleared } });
}

const rules = () => state.die.problem.rules ?? vetted?.rules ?? [];
export const goals = () => state.die.problem.goals ?? vetted?.goals ?? [];
export const isSound = () => vetted !== null && fault === null;

/** The labels that the problem places, in order. */
const stock = () => ascending(worded(vetted?.labels ?? [], vetted?.symbols));

/** The usual rules, and any others that are in force. */
const allRules = () => [...new Set([...Object.keys(RULES), ...rules()])];

/** @type {Record<string, string[]>} */
const FAMILIES_ON = {
  faces: ["vertex", "neighbor", "opposite", "edge"],
  vertices: ["face", "edge", "neighbor", "opposite"],
  edges: ["face", "vertex", "neighbor", "opposite"],
};

/** The families of the problem's places, and then the user's own. */
function families() {
  const { on, groups } = state.die.problem;
  const has = (/** @type {string} */ name) =>
    on !== "faces" || name in (shown()?.report.families ?? {});
  const own = (groups.match(/^[^#:\n]+(?=:)/gm) ?? []).map((name) =>
    name.trim().toLowerCase().replaceAll(" ", "-"),
  );
  const builtIn = on.split(",").flatMap((kind) => FAMILIES_ON[kind]);
  return [...new Set([...builtIn.filter(has), ...own])];
}

/** What a goal can be about. */
function subjects() {
  const isDie = !isPuzzle(state.die) && !state.die.problem.spare && !vetted?.symbols;
  const hasCoordinates = !!shown()?.scene.vertices.length;
  const more = ["vertex+neighbor", ...(hasCoordinates ? ["moment", "odds"] : [])];
  return [...families(), ...(isDie ? more : [])];
}

/** @param {string[]} names */
const named = (names) =>
  names.map((key) => /** @type {[string, string]} */ ([key, familyName(key)]));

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
  const [subject, measure] = goalParts(goal);
  const put = (/** @type {string} */ of, /** @type {string} */ by) => {
    const [most, kind] = [by.startsWith("max:") ? "max:" : "", by.replace("max:", "")];
    change({ goals: goals().with(index, `${most}${of}:${isWholeDie(of) ? "squared" : kind}`) });
  };
  const [name, measures] = [`Goal ${index + 1}`, isWholeDie(subject) ? EXTREMES : MEASURES];
  const what = select(`${name}: what`, named(subjects()), subject, (of) => put(of, measure));
  const how = select(`${name}: how`, Object.entries(measures), measure, (by) => put(subject, by));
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
  box.addEventListener("change", () => change({ rules: allRules().filter(isKept) }));
  return html("label", { class: "check" }, box, ruleName(rule));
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

const showFields = bind(form, change);

/** @param {Shown} view */
export function showProblem(view) {
  const [{ report }, { die }] = [view, state];
  keepVetted(view);
  showFields(die.problem);
  showFault(part("problem-fault"), form, fault);
  const isPlain = !isPuzzle(die);
  const canLay = isSound() && isPlain && stock().length === die.labels.length;
  button("lay").hidden = !canLay || `${stock()}` === `${ascending(die.labels)}`;
  part("pins").hidden = !isPlain;
  const hasTypedPins = die.problem.pins !== "" || document.activeElement === input("place-pins");
  part("place-pins-field").hidden = isPlain && !hasTypedPins;
  input("labels").placeholder = die.problem.on === "faces" ? "Those on the die" : "From 1 up";
  part("rule-value-field").hidden = !condition.value.endsWith("=");
  const pins = die.pins.map((face) => ({ face, label: die.labels[face] }));
  const content = JSON.stringify([rules(), goals(), pins, subjects(), isPlain, report.rules]);
  if (content === drawn) return;
  drawn = content;
  const isUsual = (/** @type {string} */ rule) =>
    isPlain && !vetted?.symbols && rule.split(":")[0] in report.rules;
  const offered = allRules().filter((rule) => rules().includes(rule) || isUsual(rule));
  refill(part("rules"), offered.map(ruleRow));
  refill(part("goals"), goals().map(goalRow));
  const chosen = family.value;
  family.replaceChildren(...named(families()).map(([key, text]) => new Option(text, key)));
  if (families().includes(chosen)) family.value = chosen;
  const chips = pins.map(({ face, label }) => pinChip(face, label));
  refill(part("pins"), chips.length ? chips : ["None. Pick a number on the die to pin it there."]);
}

button("add-goal").addEventListener("click", () => {
  const usual = families().map((name) => `${name}:${vetted?.symbols ? "clashes" : "squared"}`);
  const unused = usual.find((goal) => !goals().includes(goal));
  change({ goals: [...goals(), unused ?? `${families()[0]}:worst`] });
});

condition.append(...Object.entries(CONDITIONS).map(([key, text]) => new Option(text, key)));
condition.addEventListener("change", refresh);
button("add-rule").addEventListener("click", () => {
  const value = condition.value.endsWith("=") ? input("rule-value").value.trim() : "";
  if (condition.value.endsWith("=") && !value) return input("rule-value").focus();
  const rule = family.value + condition.value + value.replace(/\s+to\s+/, "..");
  change({ rules: [...new Set([...rules(), rule])] });
});

// Each new number takes the face of the old one of the same rank, so the layout stays as it was.
button("lay").addEventListener("click", () => {
  const [{ labels }, given] = [state.die, stock()];
  const ranked = [...labels.keys()].sort((a, b) => compare(labels[a], labels[b]));
  try {
    renumber(labels.map((_, face) => given[ranked.indexOf(face)]));
    part("labels").focus();
  } catch (error) {
    complain(error, { beside: part("labels-help") });
  }
});
