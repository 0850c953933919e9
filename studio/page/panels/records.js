// Whose rolls they are: the kind of die, further dice like it, and files of one die or several.

import { declarations, fieldsOf } from "../forms/declared.js";
import { call } from "../lib/api.js";
import { bytesIn, stemOf, textOf } from "../lib/bytes.js";
import { button, html, part } from "../lib/dom.js";
import { freshKey } from "../lib/keys.js";
import { complain, onAction, tell } from "../lib/notice.js";
import { made, pathOf } from "../lib/sources.js";
import { counted, dieTitle, listed } from "../lib/words.js";
import { newDie, openDie, openSample } from "../opening.js";
import { dieRequest, isPuzzle, shapeRequest } from "../requests.js";
import { commit } from "../state/history.js";
import { shelf, shelve } from "../state/shelf.js";
import { amend, onChange, refresh, state, update } from "../state/store.js";

/** @import { Die } from "../state/die.js" */
/** @import { Declared } from "../types.js" */

/** The rolls are saved with the rest of the page. This holds 100,000 of a d20. */
export const MOST_CHARACTERS = 300_000;
const MOST_FILE_MEGABYTES = 4;

const KINDS = ["coin", "d4", "d6", "d8", "d10", "d00", "d12", "d20"];

/** @type {Set<File>} The files that wait to be told their die, or how they are to be read. */
const waiting = new Set();

/**
 * Whether the die has yet to be chosen. Rolls say nothing unless it is the right one.
 * @param {Die} die
 */
export const isUnchosen = (die) => !die.name || isPuzzle(die) || (die.isSample && !die.rolls);

/**
 * @param {Declared} all
 * @param {Die} die
 * @param {object} [rolls]
 * @throws If a number is badly typed.
 */
export function rollsRequest(all, die, rolls = made(pathOf(die.rollsName), die.rolls)) {
  const lines = die.rolls.trim().split(/\s+/);
  // One tap for each number would otherwise be refused, as it could be a list of counts.
  const isTapped = lines.length === new Set(die.labels).size && /^(-?\d+\n)+$/.test(die.rolls);
  return {
    die: die.standIn ? shapeRequest(die) : dieRequest(die),
    rolls,
    pool: isTapped,
    ...fieldsOf(all.rolls, die.reading),
    any_layout: !die.isLayoutKnown && !die.standIn,
    ongoing: true,
  };
}

/**
 * Another of the same kind, with a name of its own.
 * @param {Die} die
 * @param {Partial<Die>} fields
 * @returns {Die}
 */
function another(die, fields = {}) {
  const stem = dieTitle(die).replace(/ \d+$/, "");
  const taken = [die, ...shelf("die").map(({ thing }) => thing)].map(dieTitle);
  let copy = 2;
  while (taken.includes(`${stem} ${copy}`)) copy++;
  const fresh = {
    id: freshKey(),
    shelved: "",
    title: `${stem} ${copy}`,
    reading: {},
    keptSet: null,
  };
  return { ...die, ...fresh, rolls: "", rollsName: "rolls.txt", ...fields };
}

/**
 * Puts some dice on the shelf, and opens the first.
 * @param {Die[]} dice
 * @param {Partial<Die>} [left] Any change to the open die before it is left.
 */
function openAll(dice, left) {
  if (left) amend(left);
  const places = dice.toReversed().map((die) => shelve("die", die));
  if (places.includes(null))
    throw new Error("the browser has no room for them all; remove some of your dice");
  const first = { ...dice[0], shelved: `${places.at(-1)}` };
  return openDie(async () => first, "test");
}

/**
 * Each die of some rolls, which is refused if it cannot be read.
 * @param {Die} die
 * @param {object} source
 * @returns {Promise<{name: string, text: string}[]>}
 */
const split = async (die, source) =>
  (await call("split", rollsRequest(await declarations, { ...die, rolls: "" }, source))).dice;

/** @type {(die: Die, found: {name: string, text: string}[]) => Die[]} */
const diceOf = (die, found) =>
  found.map(({ name, text }) => another(die, { title: name, rolls: text }));

/** @param {File} file */
async function sourceOf(file) {
  const bytes = await bytesIn(file, MOST_FILE_MEGABYTES);
  return { bytes, source: { bytes: { name: file.name, bytes: [...bytes] } } };
}

/**
 * Whether a file could be the rolls of the open die, or of a common one.
 * @param {File} file
 */
export async function areRolls(file) {
  if (file.size > MOST_FILE_MEGABYTES * 1e6) return false;
  const { source: rolls } = await sourceOf(file);
  const common = [...KINDS, "d100"].map((name) => ({ source: { name } }));
  for (const die of [...(isUnchosen(state.die) ? [] : [dieRequest(state.die)]), ...common]) {
    // A file that needs a setting is rolls all the same.
    const isRead = await call("split", { die, rolls }).then(
      Boolean,
      ({ settings }) => settings?.length > 0,
    );
    if (isRead) return true;
  }
  return false;
}

/**
 * Rolls never take the place of others: a die that has some gets a twin for the new ones.
 * @param {File} file
 * @returns {Promise<string>} What was done.
 */
export async function takeRolls(file) {
  waiting.add(file);
  await (state.die.name ? update({ tab: "test" }) : openSample("test"));
  if (isUnchosen(state.die)) return `say which die ${file.name} has the rolls of`;
  const [{ die }, { bytes, source }] = [state, await sourceOf(file)];
  const found = await split(die, source);
  if (state.die.id !== die.id) throw new Error(`${file.name} was not used, as another die is open`);
  waiting.delete(file);
  if (found.length > 1) {
    await openAll(diceOf(die, found));
    return `${file.name} has ${counted(found.length, "die", "dice")}, which are now among yours`;
  }
  const isText = bytes.length <= MOST_CHARACTERS && !/\.(xlsx|ods)$/i.test(file.name);
  const fields = isText
    ? { rolls: await textOf(bytes), rollsName: file.name, reading: die.reading }
    : { rolls: found[0].text, rollsName: `${stemOf(file.name)}.txt`, reading: {} };
  if (!die.rolls.trim()) commit({ die: fields }, `opening ${file.name}`);
  else await openAll([another(die, { ...fields, title: stemOf(file.name) })]);
  return `${file.name} has the rolls of ${dieTitle(state.die)}`;
}

async function retry() {
  const outcomes = [];
  for (const file of [...waiting]) {
    outcomes.push(
      await takeRolls(file).then(
        (done) => ({ done }),
        ({ message }) => ({ fault: message }),
      ),
    );
  }
  tell(outcomes.flatMap((one) => ("done" in one ? one.done : [])).join("; "));
  const faults = outcomes.flatMap((one) => ("fault" in one ? one.fault : []));
  if (faults.length) complain(faults.join(". "));
}

/** @param {string} kind */
async function ownDie(kind) {
  const die = await newDie(kind === "d00" ? "d10" : kind);
  const tens = { labels: die.labels.map((_, face) => 10 * face), standIn: false };
  return { ...die, ...(kind === "d00" && tens), title: `My ${kind}` };
}

part("kinds").append(
  ...KINDS.map((kind) => {
    const choice = html("button", { type: "button" }, kind);
    onAction(choice, () => openDie(() => ownDie(kind), "test").then(retry));
    return choice;
  }),
);
onAction(button("this-die"), () => {
  amend({ isSample: false });
  return retry();
});
onAction(button("another-die"), () => openAll([another(state.die)], { isSample: false }));
onAction(button("split-rolls"), async () => {
  const { die } = state;
  await openAll(diceOf(die, await split(die, made(die.rollsName, die.rolls))));
});
onAction(button("retry-rolls"), retry);
button("drop-rolls").addEventListener("click", () => {
  waiting.clear();
  refresh();
});

onChange(() => {
  if (state.tab !== "test") return;
  const isAsking = isUnchosen(state.die);
  part("testing").hidden = isAsking;
  part("which-title").textContent = isAsking ? "Which die is it?" : "Test another kind of die";
  button("this-die").hidden = !isAsking || isPuzzle(state.die);
  button("this-die").textContent = `This ${state.die.name}`;
  part("waiting").hidden = waiting.size === 0;
  button("retry-rolls").textContent = `Read ${listed([...waiting].map(({ name }) => name))} again`;
});
