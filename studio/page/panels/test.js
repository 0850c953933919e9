// Recording rolls, and whether they show the die to be biased.

import { showCommand } from "../command.js";
import { shown } from "../current.js";
import { call, follower } from "../lib/api.js";
import { bind, button, find, html, offer, onFile, part, refill, set } from "../lib/dom.js";
import { areSymbols, ascending, worded } from "../lib/labels.js";
import { complain, dismiss, remarkItems, showFault } from "../lib/notice.js";
import { counted } from "../lib/words.js";
import { textOf } from "../opening.js";
import { dieRequest, fileSource, pathOf, shapeRequest } from "../requests.js";
import { onPick, overlay } from "../stage/stage.js";
import { commit } from "../state/history.js";
import { onChange, refresh, state } from "../state/store.js";
import { chart } from "./chart.js";

/** @import { Shown } from "../current.js" */
/** @import { Die } from "../state/die.js" */
/** @import { Label, Tested } from "../types.js" */

/** The rolls are saved with the rest of the page. This holds 100,000 of a d20. */
const MOST_MEGABYTES = 0.3;

const form = find("record", HTMLFormElement);

/** @type {(Tested & {id: string, isLog: boolean}) | null} */
let tested = null;
let fault = /** @type {unknown} */ (null);
let drawn = /** @type {unknown} */ (null);

const answer = () => (tested?.id === state.die.id ? tested : null);
const linesOf = (/** @type {string} */ text) => text.match(/\S(.*\S)?/g) ?? [];

const isPlainList = (/** @type {string} */ text) =>
  linesOf(text).every((line) => /^-?\d+$/.test(line) || state.die.labels.includes(line));

/** A symbol may hold a space. */
const entries = (/** @type {string} */ text) =>
  isPlainList(text) ? linesOf(text) : (text.match(/[^\s,;]+/g) ?? []);

/** Only a named shape with numbers can be tested without its layout. */
const hasOwnLayout = () => state.die.file !== null || areSymbols(state.die.labels);

/** A roll can be added to a plain list, but would spoil a tally or a sheet. */
const isLog = () => answer()?.isLog || isPlainList(state.die.rolls.text);

/**
 * @param {Partial<Die["rolls"]>} change
 * @param {string} [run]
 */
function change(change, run) {
  if ((change.text?.length ?? 0) > MOST_MEGABYTES * 1e6) {
    refresh();
    return complain(`the studio's limit for rolls is ${MOST_MEGABYTES} MB; use a tally`);
  }
  dismiss();
  commit({ rolls: { ...state.die.rolls, ...change } }, run);
}

/** @param {File} file */
export async function takeRolls(file) {
  change({ text: await textOf(file, MOST_MEGABYTES), name: file.name, column: "" });
}

/** @param {Label} label */
function tap(label) {
  const before = state.die.rolls.text.trimEnd();
  if (isLog()) change({ text: `${before}${before && "\n"}${label}\n` }, "tapping");
  else complain("a roll can only be added to a plain list", { beside: part("pad") });
}

/** @param {Shown} view */
function request({ report }) {
  const { die } = state;
  const { text, name, column, isLayoutKnown } = die.rolls;
  const bare = die.file ? shapeRequest(die) : { source: { name: report.shape.name } };
  const isKnown = !die.standIn && (isLayoutKnown || hasOwnLayout());
  return {
    die: isKnown ? dieRequest(die) : bare,
    rolls: fileSource(pathOf(name), text),
    column: column.trim() || null,
    ongoing: true,
    // One tap for each number would otherwise be refused, as it could be a list of counts.
    pool: isPlainList(text) && entries(text).length === new Set(die.labels).size,
  };
}

const judge = follower(
  async (/** @type {{id: string, text: string, request: object}} */ asked, overtaken) => {
    const { id, text, request } = asked;
    const found = text.trim() ? await call("test", request) : null;
    if (overtaken.aborted) return;
    tested = found && { ...found, id, isLog: found.report.rolls === entries(text).length };
    fault = null;
    refresh();
  },
  (error) => {
    [tested, fault] = [null, error];
    refresh();
  },
);

/** @param {Tested} result */
function showResult(result) {
  const { verdict, lines, plain, report } = result;
  set(part("finding"), { "data-verdict": report.verdict });
  part("finding-headline").textContent = verdict;
  part("finding-lines").replaceChildren(...lines.map((line) => html("li", {}, line)));
  part("finding-remarks").replaceChildren(...remarkItems({ plain }));
  part("chart").replaceChildren(chart(result));
}

/** @param {Label[]} labels */
function showPad(labels) {
  const distinct = [...new Set(ascending(labels))];
  if (part("pad").dataset.labels === `${distinct}`) return;
  part("pad").dataset.labels = `${distinct}`;
  const keys = distinct.map((label) => {
    const key = html("button", { "aria-label": `Rolled ${label}` }, `${label}`);
    key.addEventListener("click", () => tap(label));
    return key;
  });
  refill(part("pad"), keys);
}

// Where the layout is known, each face has its number's count and colour.
overlay("test", () => {
  const [result, { labels }] = [answer(), state.die];
  if (!result?.report.flaws) return null;
  const { numbers, symbols } = result.report;
  const rolled = worded(
    numbers.map(({ number }) => number),
    symbols,
  );
  const groups = labels.map((label, face) => {
    const index = rolled.indexOf(label);
    return {
      faces: [face],
      sum: numbers[index]?.count ?? 0,
      ...result.colours[index],
    };
  });
  return { words: labels, discs: { family: "rolls", groups } };
});

const showFields = bind(form, (fields) => change(fields, "typing"));

onChange(() => {
  const [view, result, { id, rolls, labels, standIn }] = [shown(), answer(), state.die];
  if (state.tab !== "test" || !view) return;
  const [asked, all] = [request(view), entries(rolls.text)];
  judge({ id, text: rolls.text, request: asked });
  showCommand({ rolls: { ...asked, rolls: { name: pathOf(rolls.name) } } });
  showFields(rolls);
  showFault(part("test-fault"), form, fault);
  showPad(labels);
  part("layout-field").hidden = standIn || hasOwnLayout();
  part("column-field").hidden = !rolls.column && isLog();
  part("finding").hidden = !result;
  for (const id of ["save-rolls", "clear-rolls"]) button(id).disabled = all.length === 0;
  button("take-back").disabled = all.length === 0 || !isLog();
  part("hint").textContent =
    all.length && isLog()
      ? `${counted(all.length, "roll")}; the last was ${all.at(-1)}.`
      : "Pick each number as you roll it.";
  if (result && result !== drawn) showResult(result);
  drawn = result;
});

onPick((face) => state.tab === "test" && tap(state.die.labels[face]));
button("take-back").addEventListener("click", () => {
  const { text } = state.die.rolls;
  change({ text: text.slice(0, text.lastIndexOf(entries(text).at(-1) ?? "")) }, "tapping");
});
button("clear-rolls").addEventListener("click", () => change({ text: "", column: "" }));
button("save-rolls").addEventListener("click", () =>
  offer(new Blob([state.die.rolls.text]), state.die.rolls.name),
);
onFile("choose-rolls", "rolls-file", (file) => takeRolls(file).catch(complain));
