// Recording the open die's rolls, and whether they show it to be biased.

import { showCommand } from "../command.js";
import { shown } from "../current.js";
import { attempt, declarations, declared, outcome } from "../forms/declared.js";
import { dieEditor } from "../forms/editor.js";
import { plainForm } from "../forms/form.js";
import { call, fileFrom, follower } from "../lib/api.js";
import { offer } from "../lib/bytes.js";
import { bind, button, find, html, part, refill, set } from "../lib/dom.js";
import { ascending, worded } from "../lib/labels.js";
import { complain, dismiss, onAction, remarkItems, showFault } from "../lib/notice.js";
import { counted, dieStem } from "../lib/words.js";
import { onPick, overlay } from "../stage/stage.js";
import { commit } from "../state/history.js";
import { onChange, refresh, state } from "../state/store.js";
import { chart } from "./chart.js";
import { isUnchosen, MOST_CHARACTERS, rollsRequest } from "./records.js";

/** @import { Die } from "../state/die.js" */
/** @import { Label, Tested } from "../types.js" */

/** The page sets these itself, or has no use for them. */
const FIXED = ["ongoing", "any-layout", "score"];

/** @type {Record<string, string>} */
const STEPS = { rolls: "the change to the rolls", title: "the name", isLayoutKnown: "the layout" };

const form = find("record", HTMLFormElement);

/** @type {(Tested & {id: string, text: string}) | null} */
let tested = null;
let fault = /** @type {Error | null} */ (null);
let drawn = /** @type {unknown} */ (null);

/** @type {ReturnType<typeof plainForm> | undefined} */
let reading;
declarations.then((all) => {
  const flags = all.rolls.filter(({ name }) => !FIXED.includes(name));
  reading = plainForm("reading", flags, dieEditor("reading"));
  part("reading").append(reading.element);
});

const answer = () => (tested?.id === state.die.id ? tested : null);
const linesOf = (/** @type {string} */ text) => text.match(/\S(.*\S)?/g) ?? [];
const isRoll = (/** @type {string} */ line) =>
  /^-?\d+$/.test(line) || state.die.labels.includes(line);

/** A roll can be added to a list, with or without a heading, but would spoil a tally or a sheet. */
function takesTaps() {
  const [{ rolls }, last] = [state.die, answer()];
  // Taps may come faster than the answers.
  const known =
    last?.takes_taps && rolls.startsWith(last.text.trimEnd()) ? last.text.trimEnd() : "";
  return (
    linesOf(rolls.slice(known.length)).every(isRoll) ||
    (!!last?.takes_taps && last.text.startsWith(rolls))
  );
}

/**
 * @param {Partial<Die>} die
 * @param {string} what
 * @param {unknown} [run]
 */
function change(die, what, run) {
  if ((die.rolls?.length ?? 0) > MOST_CHARACTERS) {
    refresh();
    return complain("those are too many rolls to type or paste; drop them as a file");
  }
  dismiss();
  commit({ die }, what, { run });
}

/** @param {Label} label */
function tap(label) {
  const before = state.die.rolls.trimEnd();
  if (takesTaps()) change({ rolls: `${before}${before && "\n"}${label}\n` }, `a roll of ${label}`);
  else complain("a roll can only be added to a plain list", { beside: part("pad") });
}

const judge = follower(
  async (
    /** @type {{id: string, text: string} & ReturnType<typeof attempt<object>>} */ asked,
    overtaken,
  ) => {
    const { id, text } = asked;
    const found = text.trim() ? await call("test", outcome(asked)) : null;
    if (overtaken.aborted) return;
    [tested, fault] = [found && { ...found, id, text }, null];
    refresh();
  },
  (error) => {
    [tested, fault] = [null, /** @type {Error} */ (error)];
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
    const key = html("button", { type: "button", "aria-label": `Rolled ${label}` }, `${label}`);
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
    return { faces: [face], sum: numbers[index]?.count ?? 0, ...result.colours[index] };
  });
  return { words: labels, discs: { family: "rolls", groups } };
});

const showFields = bind(form, (fields, run) => change(fields, STEPS[Object.keys(fields)[0]], run));

onChange(() => {
  const [result, { die }, all] = [answer(), state, declared];
  if (state.tab !== "test" || !shown() || !all) return;
  part("hint").textContent = "";
  if (isUnchosen(die)) return showCommand(null);
  const [asked, last] = [attempt(() => rollsRequest(all, die)), linesOf(die.rolls).at(-1) ?? ""];
  judge({ id: die.id, text: die.rolls, ...asked });
  showCommand(asked.value ? { rolls: asked.value } : null);
  showFields(die);
  reading?.show();
  showFault(part("test-fault"), form, fault);
  showPad(die.labels);
  part("layout-field").hidden = die.standIn;
  part("finding").hidden = !result;
  button("split-rolls").hidden = !fault?.message.includes("several dice");
  for (const id of ["save-rolls", "clear-rolls"]) button(id).disabled = !last;
  const canTakeBack = isRoll(last) && takesTaps();
  button("take-back").disabled = !canTakeBack;
  part("hint").textContent =
    canTakeBack && result?.text === die.rolls
      ? `${counted(result.report.rolls, "roll")}; the last was ${last}. ${result.verdict}`
      : "Pick each number as you roll it.";
  if (result && result !== drawn) showResult(result);
  drawn = result;
});

onPick((face) => state.tab === "test" && !isUnchosen(state.die) && tap(state.die.labels[face]));
button("take-back").addEventListener("click", () =>
  change({ rolls: state.die.rolls.replace(/[^\n]*\s*$/, "") }, "taking a roll back"),
);
button("clear-rolls").addEventListener("click", () => change({ rolls: "" }, "clearing the rolls"));
onAction(button("save-rolls"), () =>
  offer(state.die.rolls, `${dieStem(state.die)}-${state.die.rollsName}`),
);
onAction(button("save-working"), () =>
  offer(answer()?.working ?? "", `${dieStem(state.die)}-chi-square.csv`),
);
for (const [kind, format] of Object.entries({ chart: "svg", handout: "pdf" })) {
  onAction(button(`save-${kind}`), async () => {
    const { die } = state;
    const rolls = { title: die.title.trim() || null, ...rollsRequest(await declarations, die) };
    offer(await fileFrom("chart", { rolls, format }), `${dieStem(die)}-${kind}.${format}`);
  });
}
